"""`slidegroup check`."""

from typing import Unpack

import slidegroup as sg
from slidegroup.api.reading import read_problems
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.formats.options import PuzzleOptions


@command
@options.positions
@options.goal
@options.flag("--explain", help="Show the whole proof, worked through on this board.")
@options.variant
@limited(threads=None)
@options.as_json
def check(
    given: tuple[str, ...],
    goal: str | None,
    explain: bool,
    budget: sg.Budget,
    as_json: bool,
    **variant: Unpack[PuzzleOptions],
) -> int:
    """Say whether a position can be solved, and why.

    PUZZLE may be left out for a rectangle. POSITION is one position or many: text, a file, or -
    for standard input. The exit status is 1 if any is unsolvable.

    Examples:
      slidegroup check "1 2 3/4 5 6/8 7 0" --explain
      slidegroup check m13 "(1 2)(3 4)"
    """
    all_solvable = True
    for start, target in read_problems(*given, goal=goal, **variant):
        verdict = sg.check(start, goal=target)
        all_solvable &= verdict.solvable
        argument = sg.explain(start, goal=verdict.goal).lines if explain else ()
        if as_json:
            answer = {"solvable": verdict.solvable, "reason": verdict.reason}
            terminal.say_json(answer | ({"explanation": "\n".join(argument)} if explain else {}))
        else:
            word = "Solvable" if verdict.solvable else "Unsolvable"
            terminal.say(*terminal.heading(start, verdict.goal), f"{word}. {verdict.reason}")
            if explain:
                terminal.say("", *argument)
    return 0 if all_solvable else 1

"""`slidegroup sequences`."""

from typing import Any

import click

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.model.path import Letters
from slidegroup.runtime.text import counted, shorten


@command
@click.option(
    "--moved", type=int, required=True, metavar="K", help="The most pieces to move or turn."
)
@click.option("--max-length", type=int, metavar="L", help="The most moves in a sequence.")
@click.option("--first", type=int, metavar="N", help="Stop after N sequences.")
@options.goal
@options.letters
@limited(threads=None)
@options.puzzle
@options.as_json
def sequences(
    puzzle: sg.Puzzle,
    moved: int,
    letters: Letters,
    budget: sg.Budget,
    as_json: bool,
    **bounds: Any,
) -> None:
    """List short sequences that move few pieces, one for each effect.

    Each sequence brings the hole back home. The shortest come first.

    Examples:
      slidegroup sequences m13 --moved 8 --first 5
      slidegroup sequences 3x3x3 --moved 3 --max-length 8
      slidegroup sequences 3x3x3 --moved 4 --generators R,U --max-length 12
    """
    count = 0
    found = sg.sequences(puzzle, moved, budget=budget, **bounds)
    try:
        for count, sequence in enumerate(found, 1):
            if as_json:
                terminal.say_json(sequence.to_dict(letters))
            else:
                terminal.say(
                    *["moves  pieces  sequence and cycles"] * (count == 1), _row(sequence, letters)
                )
    finally:
        # A search that was stopped has proved something too.
        reach = f"is proved complete up to {counted(found.complete_to, 'move')}"
        ending = f"The list {'is complete' if found.complete else reach}."
        (terminal.note if as_json else terminal.say)(f"{counted(count, 'sequence')}. {ending}")


def _row(sequence: sg.Sequence, letters: Letters) -> str:
    path = sequence.path
    moves = " = ".join(filter(None, [sequence.commutator, path.text(letters)]))
    length = f"{sequence.length}{' ' if sequence.optimal else '?'}"
    return f"{length:>6} {sequence.moved:6}  {moves}   {shorten(str(path.permutation), 200)}"

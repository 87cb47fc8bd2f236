"""`slidegroup group`."""

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.model.path import Letters


@command
@options.flag("--gap", help="Print only GAP statements that define the group as G.")
@options.letters
@options.goal
@options.as_latex
@limited(threads=None)
@options.puzzle
@options.as_json
def group(
    puzzle: sg.Puzzle,
    gap: bool,
    letters: Letters,
    goal: str | None,
    as_latex: bool,
    budget: sg.Budget,
    as_json: bool,
) -> None:
    """Find a puzzle's loop group, and show the proof.

    The loop group is all the permutations that moves can make with the hole ending at home.

    Examples:
      slidegroup group m13
      slidegroup group swap:petersen --gap > petersen.g
    """
    options.one_of(latex=as_latex, gap=gap)
    options.one_of(latex=as_latex, json=as_json)
    # The readers of positions are slow to load, and only a goal needs them.
    target = None if goal is None else sg.read_goal(puzzle, goal)
    board = target.target_puzzle if target else puzzle
    if gap and not as_json:
        terminal.say(sg.loop_group(board).to_gap())
        return
    report = sg.group_report(board, budget=budget)
    if as_json:
        script = {"gap": report.group.to_gap()} if gap else {}
        terminal.say_json(report.as_dict(letters) | script)
    else:
        terminal.say(sg.latex(report) if as_latex else report.text(letters))

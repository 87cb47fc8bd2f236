"""`slidegroup scramble`."""

from typing import Any

import click

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command


@command
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same positions.")
@click.option("--count", default=1, show_default=True, metavar="N", help="How many positions.")
@click.option("--depth", type=int, metavar="N", help="Exactly this many moves from the goal.")
@click.option("--walk", type=int, metavar="N", help="Play this many random moves from the goal.")
@options.flag("--distinct", help="Let no two positions look alike.")
@options.flag("--stickers", help="Print a twisty puzzle's colours, face by face.")
@options.goal
@limited()
@options.puzzle
@options.as_json
def scramble(
    puzzle: sg.Puzzle,
    count: int,
    walk: int | None,
    stickers: bool,
    budget: sg.Budget,
    as_json: bool,
    **kind: Any,
) -> None:
    """Print uniformly random solvable positions, one a line.

    With --depth, a large puzzle's positions may not be uniform, and a note then says so.

    Examples:
      slidegroup scramble 15 --count 10 --seed 1
      slidegroup scramble 15 --depth 10 --count 1000 --distinct
      slidegroup scramble pyraminx --walk 20 --json
      slidegroup scramble 8 --depth 25 | slidegroup solve -
    """
    drawn = sg.scrambles(puzzle, count, walk=walk, budget=budget, **kind)
    for position in drawn:
        if as_json:
            answer = {"position": str(position), "cycles": str(position.permutation)}
            answer |= {"stickers": position.stickers()} if stickers else {}
            moves = {} if drawn.path is None else {"moves": str(drawn.path)}
            terminal.say_json(answer | {"uniform": drawn.uniform} | moves)
        else:
            terminal.say(position.stickers() if stickers else str(position))
    if count and walk is None and not (drawn.uniform or as_json):
        terminal.note("The depth is exact, but the draw is by random walks, and is not uniform.")

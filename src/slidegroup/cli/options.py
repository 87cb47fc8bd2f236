"""The arguments and options that several commands share, as decorators."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

import click

import slidegroup as sg
from slidegroup.cli.parsing import Output
from slidegroup.formats.options import PuzzleOptions
from slidegroup.model.moves import Metric
from slidegroup.model.path import Letters
from slidegroup.runtime.errors import InputError

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


def choice(name: str, literal: object, help: str) -> Decorator:
    """An option that takes one of a Literal's strings; the first, unless given."""
    values = get_args(literal)
    return click.option(
        name, type=click.Choice(values), default=values[0], show_default=True, help=help
    )


def output(
    *names: str, metavar: str = "FILE", kind: type = str, resumes: bool = False, **settings: Any
) -> Decorator:
    """An option that names a file to write, which may be none of the command's other files."""
    return click.option(*names, type=Output(kind, resumes), metavar=metavar, **settings)


def together(*decorators: Decorator) -> Decorator:
    """One decorator that does the work of several, written one above another."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _at_most_two(context: click.Context, _: object, given: tuple[str, ...]) -> tuple[str, ...]:
    if len(given) > 2:
        context.fail(f'Got {len(given)} arguments. Put a position in quotes: "1 2 3/4 0 5".')
    return given


positions = click.argument(
    "given", metavar="[PUZZLE] POSITION", nargs=-1, required=True, callback=_at_most_two
)
goal = click.option(
    "--goal",
    metavar="GOAL",
    help="The position to reach: blank-first, spiral, row, fringe, or a board, "
    "in which tiles may repeat and ? stands for any tile.",
)
hole = click.option(
    "--hole", metavar="CELL", help="The hole's home: the cell that is empty in the goal."
)
metric = click.option(
    "--metric",
    type=click.Choice(get_args(Metric)),
    help="With multi, a push of several tiles or a power of a generator is one move. "
    "The default is multi for cubes, the Megaminx, and .tws and KPuzzle files; otherwise single.",
)
holes = click.option(
    "--holes", type=int, metavar="K", help="Use K holes, at home on the last K cells."
)
generators = click.option("--generators", metavar="U,F,R", help="Allow only these moves.")
inverses = flag("--inverses", help="Also play each move backwards, on a puzzle with no hole.")
# The options that vary a puzzle. They are the keys of `PuzzleOptions`.
variant = together(hole, holes, metric, generators, inverses)
letters = choice("--letters", Letters, "Whether U, D, L and R say how the tile moves, or the hole.")
cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address."
)
as_json = flag("--json", "as_json", help="Print one JSON object a line.")
as_csv = flag("--csv", "as_csv", help="Print CSV.")
as_latex = flag("--latex", "as_latex", help="Print LaTeX tables, ready to paste.")
spreadsheet = flag("--spreadsheet", help="In CSV, put ' before numbers that would be rounded.")


def puzzle(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add PUZZLE and the options that vary it, and give the command the `Puzzle` that they name.

    This goes below `limited`, so that reading the puzzle counts against the limits.
    """

    @wraps(command)
    def run(puzzle: str, **others: Any) -> Any:
        chosen = {key: others.pop(key) for key in PuzzleOptions.__annotations__}
        return command(puzzle=sg.read_puzzle(puzzle, **chosen), **others)

    return together(click.argument("puzzle"), variant)(run)


def one_of(**flags: object) -> None:
    """Refuse options that exclude each other, such as two formats of output."""
    if len(given := [f"--{name}" for name, value in flags.items() if value]) > 1:
        raise InputError(f"{given[0]} does not go with {given[1]}; choose one of them")

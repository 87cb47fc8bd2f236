"""The arguments and options that several commands share, as decorators."""

from collections.abc import Callable
from typing import Any, get_args

import click

from slidegroup.cli.parsing import Output
from slidegroup.model.moves import Metric
from slidegroup.model.path import Letters

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


def choice(name: str, literal: object, help: str) -> Decorator:
    """An option that takes one of a Literal's strings; the first, unless given."""
    values = get_args(literal)
    return click.option(
        name, type=click.Choice(values), default=values[0], show_default=True, help=help
    )


def output(*names: str, metavar: str = "FILE", kind: type = str, **settings: Any) -> Decorator:
    """An option that names a file to write, which may be none of the command's other files."""
    file = Output(readable=False, path_type=kind)
    return click.option(*names, type=file, metavar=metavar, **settings)


def together(*decorators: Decorator) -> Decorator:
    """One decorator that does the work of several, written one above another."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def time_limit(help: str = "Give up after this long.") -> Decorator:
    return click.option("--time-limit", type=float, metavar="SECONDS", help=help)


def resources(
    threads: str = "Cores to use; all, unless given.",
    memory: str = "Such as 500MB or 8G; else 70% of what is free.",
) -> Decorator:
    return together(
        click.option("--threads", type=int, metavar="N", help=threads),
        click.option("--memory", metavar="SIZE", help=memory),
    )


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
    help="blank-first, spiral, row, fringe, or a board: tiles may repeat, and ? is any.",
)
hole = click.option("--hole", metavar="CELL", help="The hole's home.")
metric = click.option(
    "--metric",
    type=click.Choice(get_args(Metric)),
    help="With multi, a push of several tiles or a power of a generator is one move. "
    "It is single, except for 2x2x2, .tws and KPuzzle files.",
)
holes = click.option("--holes", type=int, metavar="K", help="So many, at home on the last cells.")
generators = click.option("--generators", metavar="U,F,R", help="Keep only these moves.")
inverses = flag("--inverses", help="Also play each move backwards, on a puzzle with no hole.")
# A command takes these as `**variant: Unpack[PuzzleOptions]`, and passes them on whole.
variant = together(hole, holes, metric, generators, inverses)
letters = choice("--letters", Letters, "Whose direction U, D, L and R give.")
cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address."
)
as_json = flag("--json", "as_json", help="Print one JSON object a line.")
as_csv = flag("--csv", "as_csv", help="Print CSV.")
as_latex = flag("--latex", "as_latex", help="Print LaTeX tables, ready to paste.")
spreadsheet = flag("--spreadsheet", help="In CSV, put ' before numbers that would be rounded.")

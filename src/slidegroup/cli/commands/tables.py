"""`slidegroup tables`."""

from typing import TYPE_CHECKING

import click

import slidegroup as sg
from slidegroup.api.tables import TableMethod
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import Command
from slidegroup.runtime.text import aligned, shorten, size_text

if TYPE_CHECKING:
    from slidegroup.tables.store.cache import CachedTable


@click.group
def tables() -> None:
    """List, build or remove the tables kept on disk."""


@tables.command("list", cls=Command)
@options.as_json
def show(as_json: bool) -> None:
    """Show the tables in the cache."""
    from slidegroup.tables.store.cache import DISK_ALLOWANCE, cache_folder

    found = sg.list_tables()
    if as_json:
        for table in found:
            terminal.say_json(_described(table))
        return
    rows = [
        (shorten(table.puzzle, 30), table.contents, size_text(table.size), "kept" * table.kept)
        for table in sorted(found, key=lambda table: (table.puzzle, table.size))
    ]
    terminal.say(
        *aligned(rows, "<<><"),
        f"{size_text(sum(table.size for table in found))} in {cache_folder()}",
        f"Tables that `tables build` did not ask for take at most {size_text(DISK_ALLOWANCE)}.",
    )


@tables.command(cls=Command)
@options.goal
@options.choice("--method", TableMethod, "The method of solving that the tables are for.")
@limited()
@options.puzzle
@options.as_json
def build(
    puzzle: sg.Puzzle, goal: str | None, method: TableMethod, budget: sg.Budget, as_json: bool
) -> None:
    """Build and keep a puzzle's best tables.

    The tables take up to 1 GB, or are as large as --memory allows.

    Examples:
      slidegroup tables build 15
      slidegroup tables build 24 --memory 8GB
      slidegroup tables build cube.g --method fast
    """
    table = sg.build_tables(puzzle, goal=goal, method=method, budget=budget)
    if table is None:
        if not as_json:
            terminal.say(f"{shorten(puzzle.name)}: the fast method is ready, and needs no tables.")
    elif as_json:
        terminal.say_json(_described(table))
    else:
        terminal.say(f"{shorten(puzzle.name)}: {table.contents}, {size_text(table.size)}")


@tables.command(cls=Command)
@options.as_json
def clear(as_json: bool) -> None:
    """Remove every table and checkpoint. They are built again when needed."""
    freed = sg.clear_tables()
    if as_json:
        terminal.say_json({"freed": freed})
    else:
        terminal.say(f"Removed {size_text(freed)}.")


def _described(table: "CachedTable") -> dict[str, object]:
    return table._asdict() | {"path": str(table.path)}

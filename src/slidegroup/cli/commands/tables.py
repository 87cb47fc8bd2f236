"""`slidegroup tables`."""

from typing import TYPE_CHECKING

import typer

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.text import shorten, size_text

if TYPE_CHECKING:
    from slidegroup.tables.cache import CachedTable

tables = typer.Typer(no_args_is_help=True, help="List, build or remove the tables kept on disk.")


@tables.command("list")
def show(as_json: options.JsonOption = False) -> None:
    """Show the tables in the cache."""
    from slidegroup.tables.cache import DISK_ALLOWANCE, cache_folder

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
        *terminal.aligned(rows, "<<><"),
        f"{size_text(sum(table.size for table in found))} in {cache_folder()}",
        f"Tables that `tables build` did not ask for take at most {size_text(DISK_ALLOWANCE)}.",
    )


@tables.command()
def build(
    puzzle: options.PuzzleArgument,
    goal: options.GoalOption = None,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Build and keep a puzzle's best tables: up to 1 GB, or as large as --memory allows."""
    board = sg.read_puzzle(puzzle, hole=hole, metric=metric.chosen)
    with terminal.working(memory=memory, threads=threads) as budget:
        table = sg.build_tables(board, goal=goal, budget=budget)
    if as_json:
        terminal.say_json(_described(table))
    else:
        terminal.say(f"{shorten(board.name)}: {table.contents}, {size_text(table.size)}")


@tables.command()
def clear(as_json: options.JsonOption = False) -> None:
    """Remove every table and checkpoint. They are built again when needed."""
    freed = sg.clear_tables()
    if as_json:
        terminal.say_json({"freed": freed})
    else:
        terminal.say(f"Removed {size_text(freed)}.")


def _described(table: "CachedTable") -> dict[str, object]:
    return table._asdict() | {"path": str(table.path)}

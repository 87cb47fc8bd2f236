"""Positions as text."""

from slidegroup.errors import InputError
from slidegroup.families.rectangle import rectangle
from slidegroup.formats.puzzles import with_options
from slidegroup.groups.permutation import inverse, read_cycles
from slidegroup.model.goals import GOALS, named_goal
from slidegroup.model.position import Position, arrangement
from slidegroup.model.puzzle import Metric, Puzzle


def parse_positions(
    text: str,
    puzzle: Puzzle | None = None,
    *,
    hole: str | int | None = None,
    metric: Metric | None = None,
) -> list[Position]:
    """Every position in a text. With no puzzle, each is of the rectangle that its shape shows,
    which `hole` and `metric` then adjust."""
    positions = []
    for line in text.splitlines():
        rows = [row.split() for row in line.split("/")]
        board = puzzle or with_options(rectangle(len(rows), len(rows[0])), hole, metric)
        points = {label: point for point, label in enumerate(board.labels)}
        if line.startswith("("):
            tiles = inverse(read_cycles(line, points, board.degree))
        else:
            points = {"_": board.home, "0": board.home} | points
            tiles = tuple(points.get(token, -1) for row in rows for token in row)
        if sorted(tiles) != list(range(board.degree)):
            raise InputError(f"{line!r} is not a position of {board.name}")
        positions.append(arrangement(board, tiles))
    return positions


def parse_position(text: str, puzzle: Puzzle | None = None) -> Position:
    """The only position in a text."""
    (position,) = parse_positions(text, puzzle)
    return position


def parse_goal(text: str, puzzle: Puzzle) -> Position:
    """A goal's name, or a position."""
    name = text.lower().replace("snail", "spiral")
    return named_goal(puzzle, name) if name in GOALS else parse_position(text, puzzle)

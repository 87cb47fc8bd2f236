"""A position in any of its forms: a value, text, a file, or a list."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from slidegroup.formats.generators.scrambles import scrambles_in
from slidegroup.formats.positions.reader import parse_start
from slidegroup.formats.sources import read_argument
from slidegroup.formats.values import as_text
from slidegroup.groups.permutation import Permutation
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.text import ANY, quote

# The iterables are lists and NumPy arrays.
PositionLike = Position | Permutation | str | os.PathLike[str] | Iterable[Any]
Value = TypeVar("Value")


def read_value(given: object, parse: Callable[[str], Value], puzzle: Puzzle | None = None) -> Value:
    """A list may have the tiles of a `puzzle` as `Position.listing` writes them."""
    if isinstance(given, str | os.PathLike):
        return read_argument(given, parse)
    if puzzle and (lines := scrambles_in(given, puzzle)):
        return parse(lines)
    written = (
        {*puzzle.tile_names} if puzzle and (puzzle.marks or not puzzle.rule.rectangle) else set()
    )
    if quote(ANY) not in written:
        written.add(ANY)
    return parse(f"cycles: {given}" if isinstance(given, Permutation) else as_text(given, written))


def position_on(puzzle: Puzzle, given: PositionLike) -> Position:
    """One position of a known puzzle, which may be given by a goal's name."""
    if isinstance(given, Position):
        return given
    return read_value(given, lambda text: parse_start(text, puzzle), puzzle)

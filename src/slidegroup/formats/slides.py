"""The moves of several holes, as pairs of cells: `9-8 6-5`, or `[[9, 8], [6, 5]]`."""

from collections.abc import Iterator

from slidegroup.formats.hints import shown
from slidegroup.formats.words import QUOTED, name_of, whole_number
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote

_WORD = regex(rf"{QUOTED}|[^-\s()\[\]{{}},;>\u2192]++")


def read_slides(text: str, puzzle: Puzzle, place: int) -> Iterator[Move]:
    """In each pair, the hole on the first cell goes to the second."""
    words = list(map(name_of, _WORD.findall(text)))
    limits.require(len(words) // 2, limits.PATH_MOVES, "moves")
    number = {name: cell for cell, name in enumerate(puzzle.cells)}
    cells = [number.get(word, number.get(str(whole_number(word)), -1)) for word in checked(words)]
    if -1 in cells or len(cells) % 2:
        fault = f"{shown(words[cells.index(-1)])} is no cell" if -1 in cells else "one is left over"
        raise InputError(
            "with several holes, write each move as two cells, such as 9-8 for the hole on 9 "
            f"going to 8; here {fault}"
        )
    for count, (a, b) in enumerate(checked(zip(cells[::2], cells[1::2], strict=True)), 1):
        step = puzzle.one_hole.move(a, b)
        if not (move := step and puzzle.hole.move_of(place, step)):
            here, there = quote(puzzle.cells[a]), quote(puzzle.cells[b])
            fault = (
                "another hole is in the way" if step else f"no move leads from {here} to {there}"
            )
            if a not in puzzle.holes(place):
                fault = f"there is no hole on {here}"
            raise InputError(f"move {count:,} ({here}-{there}) is illegal: {fault}")
        yield move
        place = move.target

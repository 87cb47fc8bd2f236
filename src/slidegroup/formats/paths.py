"""Moves as text."""

import re

from slidegroup.errors import InputError
from slidegroup.model.path import Letters, Path
from slidegroup.model.puzzle import Puzzle


def parse_path(text: str, puzzle: Puzzle, start: int, letters: Letters = "tile") -> Path:
    """The moves in a text, played from the hole at the place `start`."""
    names = re.findall(r"[\w@]+", text)
    moves, place = [], start
    for name in names[names[:1] == [puzzle.places[start]] :]:
        move = puzzle.move(place, puzzle.places.index(name)) if name in puzzle.places else None
        if move is None:
            raise InputError(f"the hole cannot go from {puzzle.places[place]} to {name}")
        moves.append(move)
        place = move.target
    return Path(puzzle, start, tuple(moves))

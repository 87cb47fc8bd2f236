"""Paths on a lattice as directions: `R2ULD`, `r r u`, `right, up` or arrows."""

import re

from slidegroup.formats.hints import shown
from slidegroup.model.moves import Move
from slidegroup.model.path import Letters
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.regex import regex

_DIRECTION = r"up|down|left|right|[udlr\u2190-\u2193]"
_STEP = regex(rf"({_DIRECTION})\^?+(\d*+)|[^-\s,;.>\[\]'\"]", re.I | re.A)
_ARROWS = {"\u2191": "U", "\u2193": "D", "\u2190": "L", "\u2192": "R"}
_OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}
_EDGES = {"U": "top", "D": "bottom", "L": "left", "R": "right"}


def has_letters(text: str) -> bool:
    """Whether a text begins with a direction."""
    return re.match(rf"[\s\[\'\"]*+(?:{_DIRECTION})", text, re.I | re.A) is not None


def read_letters(text: str, puzzle: Puzzle, start: int, letters: Letters) -> list[Move]:
    """A count repeats a slide, or in the multi metric gives the length of one push."""
    try:
        return _follow(text, puzzle, start, letters)
    except InputError as error:
        other: Letters = "hole" if letters == "tile" else "tile"
        try:
            _follow(text, puzzle, start, other)
        except InputError:
            raise error from None
        raise InputError(
            f"{error.message}; these letters are legal as the {other}'s directions",
            advice=f"if that is what they are, use {argument('letters', other)}",
        ) from None


def _follow(text: str, puzzle: Puzzle, place: int, letters: Letters) -> list[Move]:
    moves: list[Move] = []
    known: dict[tuple[int, str], list[Move]] = {}
    for match in checked(_STEP.finditer(text)):
        key = place, match[0]
        if key not in known:
            known[key] = _step(match, puzzle, place, letters, len(moves))
        moves += known[key]
        place = moves[-1].target
        limits.require(len(moves), limits.PATH_MOVES, "moves")
    return moves


def _step(
    match: re.Match[str], puzzle: Puzzle, place: int, letters: Letters, done: int
) -> list[Move]:
    """The moves of one direction and its count."""
    where = f"{shown(match[0]) or repr(match[0])}, at character {match.start() + 1:,}"
    if not match[1]:
        raise InputError(f"expected U, D, L or R, perhaps with a count after it, but found {where}")
    count = int(match[2].lstrip("0")[:10] or 0) if match[2] else 1
    if count == 0:
        raise InputError(f"a count must be 1 or more ({where})")
    letter = _ARROWS.get(match[1], match[1][0].upper())
    direction = _OPPOSITE[letter] if letters == "tile" else letter
    assert puzzle.lattice
    # A push of the multi metric is one move, whatever its length.
    distance, repeats = (count, 1) if puzzle.metric == "multi" else (1, count)
    limits.require(0 if puzzle.rule.rectangle else done + repeats, limits.PATH_MOVES, "moves")
    moves: list[Move] = []
    for _ in checked(range(repeats)):
        target = puzzle.lattice.beside(place, direction, distance)
        # A long row has too many pushes to list, and on a ring two lead to each cell.
        options = (
            [puzzle.move(place, target)] if puzzle.rule.rectangle else puzzle.moves_from(place)
        )
        fitting = (m for m in options if m and m.target == target)
        # On a ring of two cells, either way is the same move.
        legal = [(direction, distance)] + [(_OPPOSITE[direction], 1)] * (
            puzzle.lattice.wraps and distance == 1
        )
        if not (move := next((m for m in fitting if puzzle.lattice.bearing(m) in legal), None)):
            fault = "would go over" if puzzle.rule.rectangle else "cannot go towards"
            raise InputError(
                f"move {done + len(moves) + 1:,} ({where}) is illegal: the hole is on cell "
                f"{puzzle.cells[place]}, and {fault} the {_EDGES[direction]} edge"
            )
        moves.append(move)
        place = target
    return moves

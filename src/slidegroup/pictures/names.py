"""How much of each name to write, and where: outwards from its cell, if nothing is in the way."""

import cmath
import math
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from slidegroup.pictures.placing import Edge
from slidegroup.runtime.text import shorten

LONGEST_NAME = 12

_SHORTEST_BROKEN = 8
_HALF_LETTER = 3.6
# An edge this many radians away is not in the way.
_CLEAR_ANGLE = 0.7
_TURNS = [math.tau * step / 24 for step in sorted(range(-11, 13), key=abs)]


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Each name in `LONGEST_NAME` letters at most, cut so that no two look alike.

    >>> [*short_names(["Department of History", "Department of Music", "Observatories"]).values()]
    ['De...History', 'De...Music', 'Observato...']
    """
    ordered = sorted(set(names))
    short = {name: name for name in ordered if len(name) <= LONGEST_NAME}
    taken, count = set(short), 0
    for before, name, after in zip(["", *ordered], ordered, [*ordered[1:], ""], strict=False):
        if name not in short:
            cut = _cut(name, max(_shared(name, before), _shared(name, after)))
            while cut in taken:
                number = f"#{(count := count + 1)}"
                cut = shorten(name, LONGEST_NAME - len(number)) + number
            short[name] = cut
            taken.add(cut)
    return short


def _shared(name: str, other: str) -> int:
    """How many letters they begin with alike."""
    return sum(takewhile(bool, map(str.__eq__, name, other)))


def _cut(name: str, shared: int) -> str:
    """Keeps the first letter that no other name has there, and the start of its word if it can."""
    if shared < LONGEST_NAME - 3:
        return shorten(name, LONGEST_NAME)
    room = LONGEST_NAME - 5
    start = max(name.rfind(" ", 0, shared) + 1, shared - room // 2)
    return f"{name[:2]}...{name[start : start + room]}"


def lines_of(name: str) -> list[str]:
    """A long name is broken after the space or the dots nearest its middle, to be written larger.

    >>> lines_of("De...History"), lines_of("Top left")
    (['De...', 'History'], ['Top ', 'left'])
    """
    breaks = [found.end() for found in re.finditer(r"( |\.\.\.)(?=\w)", name)]
    if len(name) < _SHORTEST_BROKEN or not breaks:
        return [name]
    middle = min(breaks, key=lambda end: abs(2 * end - len(name)))
    return [name[:middle], name[middle:]]


def name_spots(
    names: Sequence[str], points: Sequence[complex], edges: Sequence[Edge], distance: float
) -> list[complex]:
    """The middle of each name, for cells whose centres lie round the origin."""
    bearings: list[list[float]] = [[] for _ in points]
    for a, b in edges:
        bearings[a].append(cmath.phase(points[b] - points[a]))
        bearings[b].append(cmath.phase(points[a] - points[b]))
    spots = []
    for name, point, taken in zip(names, points, bearings, strict=True):
        others = [(other - point) / distance for other in points if other != point]
        way = _free_way(cmath.phase(point), taken, [other for other in others if abs(other) < 3])
        spots.append(point + distance * way + overhang(name) * max(-1.0, min(1.0, 1.6 * way.real)))
    return spots


def overhang(name: str) -> float:
    """How much further than a short name this one reaches to each side."""
    return max(0, min(len(name), LONGEST_NAME) - 2) * _HALF_LETTER


def _free_way(wanted: float, edges: Sequence[float], cells: Sequence[complex]) -> complex:
    """A unit step, as near the wanted angle as is clear of the edges and of other cells."""

    def merit(angle: float) -> tuple[bool, float]:
        unmistakable = all(abs(cmath.rect(1, angle) - cell) > 1.6 for cell in cells)
        gaps = (abs(math.remainder(angle - edge, math.tau)) for edge in edges)
        return unmistakable, min([_CLEAR_ANGLE, *gaps])

    return cmath.rect(1, max((wanted + turn for turn in _TURNS), key=merit))

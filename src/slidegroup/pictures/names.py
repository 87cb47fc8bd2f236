"""Where to write each cell's name: outwards from it, unless an edge or a cell is in the way."""

import cmath
import math
from collections.abc import Sequence

from slidegroup.pictures.markup import Point
from slidegroup.pictures.placing import Edge

LONGEST_NAME = 12

_HALF_LETTER = 3.6
# An edge this many radians away is not in the way.
_CLEAR_ANGLE = 0.7
_TURNS = [math.tau * step / 24 for step in sorted(range(-11, 13), key=abs)]


def name_spots(
    names: Sequence[str], centres: Sequence[Point], edges: Sequence[Edge], distance: float
) -> list[Point]:
    """The middle of each name, for centres that lie round the origin."""
    points = [complex(*centre) for centre in centres]
    bearings: list[list[float]] = [[] for _ in points]
    for a, b in edges:
        bearings[a].append(cmath.phase(points[b] - points[a]))
        bearings[b].append(cmath.phase(points[a] - points[b]))
    spots = []
    for name, point, taken in zip(names, points, bearings, strict=True):
        others = [(other - point) / distance for other in points if other != point]
        way = _free_way(cmath.phase(point), taken, [other for other in others if abs(other) < 3])
        spot = point + distance * way + overhang(name) * max(-1.0, min(1.0, 1.6 * way.real))
        spots.append((spot.real, spot.imag))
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

"""The lines of a design, drawn as in the M13 papers: a mark for each, joined to its points."""

import cmath
import math
from collections.abc import Sequence

from slidegroup.pictures.markup import Point, numbers

Line = tuple[int, ...]

_INNER_RING = 0.6


def place_marks(centres: Sequence[Point], lines: Sequence[Line]) -> list[Point]:
    """For points round the origin: marks in the gaps between them, or inside if too many."""
    points = [complex(*centre) for centre in centres]
    radius = max(map(abs, points))
    if len(lines) <= len(points):
        marks = [cmath.rect(radius, angle) for angle in _gap_angles(points, lines)]
    else:
        bearings = [cmath.phase(sum(points[cell] for cell in line)) for line in lines]
        marks = [0j] * len(lines)
        for rank, line in enumerate(sorted(range(len(lines)), key=bearings.__getitem__)):
            marks[line] = cmath.rect(_INNER_RING * radius, math.tau * (rank / len(lines) - 0.5))
    return [(mark.real, mark.imag) for mark in marks]


def spoke(mark: Point, centre: Point) -> str:
    """A path from a mark to a point, bowed inwards so that it clears the tiles between them."""
    a, b = complex(*mark), complex(*centre)
    apart = abs(cmath.phase(a * b.conjugate())) / math.pi
    on_rim = math.isclose(abs(a), abs(b), rel_tol=0.05)
    bow = (a + b) / 2 * (max(0.42, 1 - 2.6 * max(0.0, apart - 0.12) ** 0.8) if on_rim else 1)
    return f"M{numbers(*mark)}Q{numbers(bow.real, bow.imag, *centre)}"


def _gap_angles(points: Sequence[complex], lines: Sequence[Line]) -> list[float]:
    """Each line takes a gap between two of its points if it can, or else one beside a point."""
    ring = sorted(range(len(points)), key=lambda cell: cmath.phase(points[cell]))
    free = list(zip(ring, ring[1:] + ring[:1], strict=True))
    angles: dict[int, float] = {}
    for wanted in (2, 1, 0):
        for number, line in enumerate(lines):
            gap = next((gap for gap in free if len({*gap} & {*line}) >= wanted), None)
            if gap and number not in angles:
                free.remove(gap)
                angles[number] = cmath.phase(points[gap[0]] + points[gap[1]])
    return [angles[number] for number in range(len(lines))]

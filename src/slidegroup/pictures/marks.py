"""The lines of a design, drawn as in the M13 papers: a mark for each, joined to its points."""

import cmath
import math
from collections.abc import Sequence

from slidegroup.pictures.shapes import Segment

Line = tuple[int, ...]

_INNER_RING = 0.6


def place_marks(points: Sequence[complex], lines: Sequence[Line]) -> list[complex]:
    """The points lie round the origin. Marks go in the gaps between them, or inside if too many."""
    radius = max(map(abs, points))
    if len(lines) <= len(points):
        return [cmath.rect(radius, angle) for angle in _gap_angles(points, lines)]
    bearings = [cmath.phase(sum(points[cell] for cell in line)) for line in lines]
    marks = [0j] * len(lines)
    for rank, line in enumerate(sorted(range(len(lines)), key=bearings.__getitem__)):
        marks[line] = cmath.rect(_INNER_RING * radius, math.tau * (rank / len(lines) - 0.5))
    return marks


def spoke(mark: complex, point: complex) -> list[Segment]:
    """A path from a mark to a point, bowed inwards so that it clears the tiles between them."""
    apart = abs(cmath.phase(mark * point.conjugate())) / math.pi
    on_rim = math.isclose(abs(mark), abs(point), rel_tol=0.05)
    pull = (mark + point) * (max(0.42, 1 - 2.6 * max(0.0, apart - 0.12) ** 0.8) if on_rim else 1)
    return [("M", (mark,)), ("C", ((mark + pull) / 3, (point + pull) / 3, point))]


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

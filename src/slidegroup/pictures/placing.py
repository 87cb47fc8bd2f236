"""Finding a drawing for a board that came without one."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations
from random import Random

from slidegroup.pictures.shapes import Box

Edge = tuple[int, int]

# Comparing drawings takes time quadratic in the edges, so larger graphs get only one try.
_MOST_EDGES_COMPARED = 70
_TRIES = 12


def circle(size: int) -> list[complex]:
    """Points clockwise round the unit circle, the last at the top, as on a clock."""
    return [cmath.rect(1, math.tau * (step + 1) / size) * -1j for step in range(size)]


def find_centres(size: int, edges: Sequence[Edge]) -> list[complex]:
    """The clearest of some Kamada-Kawai layouts and the circle; always the same for one graph."""
    if size < 3 or not edges:
        return circle(size)
    # NetworkX has this layout too, but only with SciPy installed.
    import igraph

    graph = igraph.Graph(size, list(edges))

    def relaxed(start: Sequence[complex]) -> list[complex]:
        layout = graph.layout_kamada_kawai(seed=[[point.real, point.imag] for point in start])
        return _levelled([complex(x, y) for x, y in layout])

    first = relaxed(circle(size))
    if len(edges) > _MOST_EDGES_COMPARED:
        return max(first, circle(size), key=lambda centres: closest(centres) / _extent(centres))
    random = Random(0)
    starts = [random.sample(circle(size), size) for _ in range(_TRIES)]
    drawings = [first, *map(relaxed, starts), circle(size)]
    return max(drawings, key=lambda centres: round(_clarity(centres, edges), 4))


def closest(centres: Sequence[complex]) -> float:
    """The least distance between two centres."""
    return min((abs(a - b) for a, b in combinations(centres, 2)), default=math.inf)


def clearance(points: Sequence[complex], edges: Sequence[Edge]) -> float:
    """How near an edge comes to a centre that is not one of its ends."""
    nearest = math.inf
    for a, b in edges:
        along = points[b] - points[a]
        for cell, point in enumerate(points):
            if along and cell not in (a, b):
                share = min(1.0, max(0.0, ((point - points[a]) / along).real))
                nearest = min(nearest, abs(points[a] + share * along - point))
    return nearest


def _clarity(centres: Sequence[complex], edges: Sequence[Edge]) -> float:
    """A score that is greater where the tiles can be large and few edges cross."""
    room = min(closest(centres), 2 * clearance(centres, edges)) / _extent(centres)
    return room / math.sqrt(1 + _crossings(centres, edges))


def _crossings(points: Sequence[complex], edges: Sequence[Edge]) -> int:
    def separates(a: int, b: int, c: int, d: int) -> bool:
        across = (points[b] - points[a]).conjugate()
        return ((points[c] - points[a]) * across).imag * ((points[d] - points[a]) * across).imag < 0

    pairs = ((one, other) for one, other in combinations(edges, 2) if not {*one} & {*other})
    return sum(separates(*one, *other) and separates(*other, *one) for one, other in pairs)


def box_round(points: Sequence[complex], margin: float = 0, wider: float = 0) -> Box:
    """The box that holds the points with a margin, which at the sides is `wider` still."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    left, top = min(xs) - margin - wider, min(ys) - margin
    return left, top, max(xs) + margin + wider - left, max(ys) + margin - top


def _extent(centres: Sequence[complex]) -> float:
    return max(box_round(centres)[2:]) or 1.0


def _levelled(points: Sequence[complex]) -> list[complex]:
    """The points, turned so that a long drawing lies flat, and a round one takes the least room."""
    middle = sum(points) / len(points)

    def turned(angle: float) -> list[complex]:
        return [(point - middle) * cmath.rect(1, -angle) for point in points]

    def area(centres: Sequence[complex]) -> tuple[float, float]:
        width, height = box_round(centres)[2:]
        return round(width * height, 4), height

    moment = sum((point - middle) ** 2 for point in points)
    if abs(moment) > 0.1 * sum(abs(point - middle) ** 2 for point in points):
        return turned(cmath.phase(moment) / 2)
    return min((turned(math.radians(half / 2)) for half in range(360)), key=area)

"""Hungarian rings: two rings of beads, which cross at two of them."""

import math
from collections.abc import Sequence

from slidegroup.families.family import Family
from slidegroup.families.generated import generated, numbered, require_room
from slidegroup.groups.permutation import from_cycles
from slidegroup.model.drawing import Drawing
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError


def wreath(size: int) -> Puzzle:
    """The left ring is the first `size` cells. The rings share cell 1, and the cell a quarter of
    the way round from it, as the wreaths of Kaggle's Santa 2023 do."""
    if size < 4:
        raise InputError("each ring of a wreath has 4 beads or more")
    count, gap = 2 * size - 2, math.ceil(size / 4)
    require_room(count, 4)
    left, right = range(size), [0, *range(size, count - gap), gap, *range(count - gap, count)]
    moves = {"l": from_cycles([left[::-1]], count), "r": from_cycles([right[::-1]], count)}
    centres = _ring(left, gap, -1) | _ring([0, *right[:0:-1]], gap + 1, 1)
    drawing = Drawing(
        tuple(centres[cell] for cell in range(count)),
        tuple((ring[step - 1], cell) for ring in (left, right) for step, cell in enumerate(ring)),
    )
    return generated(f"wreath{size}", numbered(count, "bead"), moves, drawing=drawing)


def _ring(cells: Sequence[int], steps: int, side: int) -> dict[int, tuple[float, float]]:
    """A circle to one side, whose first cell is at (0, -1), and reaches (0, 1) after some steps."""
    half = math.pi * steps / len(cells)
    radius = 1 / math.sin(half)
    angles = (math.tau * step / len(cells) - half for step in range(len(cells)))
    points = (
        (side * radius * (math.cos(half) - math.cos(a)), radius * math.sin(a)) for a in angles
    )
    return dict(zip(cells, points, strict=True))


def _size(size: int) -> int:
    return 2 * size - 2


FAMILY = Family(
    name="wreath",
    title="Hungarian rings",
    rule="l turns the left ring by one bead, and r the right. The rings share two beads.",
    pattern=r"wreath[ :_]?(\d{1,40})",
    size=_size,
    build=wreath,
    largest="wreath50001",
    examples={"wreath12": "two rings of n beads, which share two"},
    rank=9,
    caption="Two rings of {}",
)

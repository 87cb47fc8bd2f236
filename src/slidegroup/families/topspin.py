"""TopSpin: counters on a ring, with a turntable that reverses four of them."""

from slidegroup.families.family import Family
from slidegroup.families.generated import generated, numbered, require_room
from slidegroup.model.drawing import Drawing
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError

_TURNTABLE = 4


def topspin(size: int) -> Puzzle:
    """`S` shifts each counter to the next cell, and `T` reverses the first four."""
    if size < _TURNTABLE:
        raise InputError(f"TopSpin has {_TURNTABLE} counters or more")
    require_room(size, 3)
    moves = {"S": (*range(1, size), 0), "T": (*range(_TURNTABLE)[::-1], *range(_TURNTABLE, size))}
    drawing = Drawing(turntable=tuple(range(_TURNTABLE)))
    return generated(f"topspin{size}", numbered(size, "counter"), moves, drawing=drawing)


FAMILY = Family(
    name="topspin",
    title="TopSpin",
    rule="S shifts the ring clockwise, and T reverses the four counters on the turntable.",
    pattern=r"top[ -]?spin[ :]?(\d{1,40})",
    size=int,
    build=topspin,
    largest="topspin100000",
    examples={"topspin20": "a ring of n, which S shifts; T reverses the first four"},
    rank=9,
    gallery=("topspin10", "topspin20"),
    caption="TopSpin with {}",
)

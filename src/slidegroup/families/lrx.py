"""LRX: a ring that shifts either way, and an exchange of its first two tiles."""

from slidegroup.families.family import Family
from slidegroup.families.generated import generated, numbered, require_room
from slidegroup.model.drawing import Drawing
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError


def lrx(size: int) -> Puzzle:
    """`L` takes the first tile to the end, `R` the last to the front, and `X` exchanges two."""
    if size < 3:
        raise InputError("LRX has 3 tiles or more")
    require_room(size, 3)
    moves = {
        "L": (size - 1, *range(size - 1)),
        "R": (*range(1, size), 0),
        "X": (1, 0, *range(2, size)),
    }
    return generated(f"lrx{size}", numbered(size), moves, drawing=Drawing(turntable=(0, 1)))


FAMILY = Family(
    name="lrx",
    title="LRX",
    rule="R shifts the ring clockwise, L shifts it back, and X exchanges the first two tiles.",
    pattern=r"lrx[ :]?(\d{1,40})",
    size=int,
    build=lrx,
    largest="lrx100000",
    examples={"lrx8": "a ring of n, which L and R shift; X exchanges the first two"},
    rank=9,
    caption="LRX with {}",
)

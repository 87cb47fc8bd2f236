"""A stack of pancakes, numbered from the top."""

from slidegroup.families.family import Family
from slidegroup.families.generated import generated, numbered, require_room
from slidegroup.model.drawing import Drawing
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError


def pancake(size: int) -> Puzzle:
    """The move `r3` reverses the top three."""
    if size < 2:
        raise InputError("a stack has 2 pancakes or more")
    require_room(size, size - 1)
    flips = {f"r{top}": (*range(top)[::-1], *range(top, size)) for top in range(2, size + 1)}
    return generated(
        f"pancake{size}", numbered(size, "pancake"), flips, drawing=Drawing(stacked=True)
    )


def _size(size: int) -> tuple[int, int]:
    return size, size * (size - 1) // 2


FAMILY = Family(
    name="pancake",
    title="Pancakes",
    rule="A spatula turns over the top of the stack: r3 reverses the top three.",
    pattern=r"pancakes?[ :]?(\d{1,40})",
    size=_size,
    build=pancake,
    largest="pancake3162",
    examples={"pancake9": "a stack of n, in which r3 reverses the top three"},
    rank=8,
    gallery=("pancake6", "pancake9"),
    caption="{} pancakes",
)

"""A stack of pancakes that are each burnt on one side."""

from slidegroup.families.family import Family
from slidegroup.families.generated import Cell, generated, require_room
from slidegroup.model.drawing import Drawing
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError


def burnt_pancake(size: int) -> Puzzle:
    """The move `r3` reverses the top three and turns each over, so it reverses their six faces."""
    if size < 1:
        raise InputError("a stack has 1 pancake or more")
    require_room(2 * size, size)
    tops = range(1, size + 1)
    flips = {f"r{top}": (*range(2 * top)[::-1], *range(2 * top, 2 * size)) for top in tops}
    cells = [Cell(str(number), 2, "pancake") for number in tops]
    return generated(f"burnt-pancake{size}", cells, flips, drawing=Drawing(stacked=True))


def _size(size: int) -> tuple[int, int]:
    return size, size * (size + 1)


FAMILY = Family(
    name="burnt-pancake",
    title="Burnt pancakes",
    rule="A spatula turns over the top of the stack: r3 reverses the top three, and turns each of "
    "them over. A pancake with a prime has its burnt side up.",
    pattern=r"burnt[ _-]?pancakes?[ :]?(\d{1,40})",
    size=_size,
    build=burnt_pancake,
    largest="burnt-pancake2236",
    examples={"burnt-pancake5": "a stack of n, in which a flip also turns each pancake over"},
    rank=8,
    caption="{} burnt pancakes",
)

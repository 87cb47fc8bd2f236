"""The Masterball and its kin: rows that turn round a globe, half of which can be flipped."""

from slidegroup.families.family import Family
from slidegroup.families.generated import generated, numbered, require_room
from slidegroup.groups.permutation import from_cycles
from slidegroup.model.lattice import Grid
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError


def globe(cuts: int, half: int) -> Puzzle:
    """There are `cuts` + 1 rows of 2 * `half` tiles, named as in Kaggle's Santa 2023.

    `r0` shifts the first row to the left. `f0` turns the `half` columns from the first upside down,
    but for a middle row, which stays where it is.
    """
    if cuts < 1 or half < 1:
        raise InputError("in globeAxB, which has A + 1 rows of 2B tiles, A and B must be 1 or more")
    rows, width = cuts + 1, 2 * half
    require_room(size := rows * width, 2 * rows + width)
    moves = {
        f"r{row}": from_cycles([range(row * width, (row + 1) * width)[::-1]], size)
        for row in range(rows)
    }
    outer = [row for row in range(rows) if 2 * row != cuts]
    for first in range(width):
        flipped = [row * width + (first + step) % width for row in outer for step in range(half)]
        moves[f"f{first}"] = from_cycles(zip(flipped, flipped[::-1], strict=True), size)
    return generated(f"globe{cuts}x{half}", numbered(size), moves, grid=Grid(rows, width))


def _size(cuts: int, half: int) -> tuple[int, int]:
    return (cuts + 1) * 2 * half, cuts * 2 * half * half


def _caption(puzzle: Puzzle) -> str | None:
    rows, columns = puzzle.lattice.shape if puzzle.lattice else (0, 0)
    is_globe = puzzle.name == f"globe{rows - 1}x{columns // 2}"
    return f"A globe of {rows} rows of {columns}" if is_globe else None


FAMILY = Family(
    name="globe",
    title="Globes",
    rule="r0 shifts the first row to the left, round the globe. f0 turns half of the globe, from "
    "the first column on, upside down.",
    pattern=r"globe[ :_]?(\d{1,20})[x/](\d{1,20})",
    size=_size,
    build=globe,
    examples={"globe3x4": "the Masterball: AxB has A + 1 rows of 2B tiles"},
    rank=9,
    caption=_caption,
)

"""The 15-puzzle and every other rectangle."""

import math
import re
from operator import mul

from slidegroup.families.family import Family
from slidegroup.model.lattice import Grid, Lattice
from slidegroup.model.moves import Metric
from slidegroup.model.pushes import Pushes, Rectangle
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_out
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import listed


def rectangle(rows: int, columns: int, metric: Metric = "single") -> Puzzle:
    """Cells 1 ... rows * columns, row by row, with the hole at home on the last."""
    _require_shape(rows, columns)
    grid, rule = Grid(rows, columns), Rectangle("single", Lattice(rows, columns))
    cells = tuple(map(str, checked(range(1, rows * columns + 1))))
    name, home = f"{rows}x{columns}", len(cells) - 1
    return Puzzle(name, cells, rule, home, "letters", grid=grid, _trusted=True).in_metric(metric)


def on_lattice(name: str, lattice: Lattice) -> Puzzle:
    """Plain slides between walls, or round a torus. A cell is named by its square, from 1."""
    _require_shape(lattice.rows, lattice.columns)
    cells = tuple(str(square + 1) for square in checked(lattice.squares))
    if not cells:
        raise InputError("the board has only walls")
    puzzle = Puzzle(
        name, cells, Pushes("single", lattice), len(cells) - 1, "letters", _trusted=True
    )
    if lattice.walls and len(reached := tree_out(puzzle)) < len(cells):
        apart = next(cell for number, cell in enumerate(cells) if number not in reached)
        raise InputError(
            f"the walls cut the board in two: no way leads from cell {apart} to cell {cells[-1]}"
        )
    return puzzle


def _require_shape(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        raise InputError("a rectangle needs at least one row and one column")
    limits.require(rows * columns, limits.CELLS, "cells")


def shapes_of(cells: int) -> list[str]:
    """The rectangles with so many cells, the squarest first."""
    sides = [side for side in range(math.isqrt(cells), 0, -1) if cells % side == 0]
    shapes = (shape for a in sides for shape in (f"{a}x{cells // a}", f"{cells // a}x{a}"))
    return list(dict.fromkeys(shapes))


def _shape(name: str) -> tuple[int, int] | None:
    """The rows and columns of `3x5`, `15` or `fifteen-puzzle`."""
    if match := re.fullmatch(r"(\d{1,40}) ?[x\u00d7*] ?(\d{1,40})", name):
        return int(match[1]), int(match[2])
    name = {"eight": "8", "fifteen": "15"}.get(name.removesuffix("-puzzle"), name)
    match = re.fullmatch(r"(\d{1,40})(?:[ -]?puzzle)?", name)
    return _square(int(match[1])) if match else None


def _square(tiles: int) -> tuple[int, int]:
    side = math.isqrt(tiles + 1)
    if side * side == tiles + 1:
        return side, side
    if side * side == tiles:
        advice = f"the {side}x{side} board is {tiles - 1} or {side}x{side}"
    elif tiles < 10**6:
        advice = f"give rows and columns, as in {listed(shapes_of(tiles + 1)[:2], last='or')}"
        advice += ", or did you mean m13?" * (tiles in (12, 13))
    else:
        advice = "give rows and columns, as in 3x5"
    raise InputError(f"no square board has {tiles} tiles; {advice}")


def _caption(puzzle: Puzzle) -> str | None:
    if not (grid := puzzle.classic_grid) or puzzle.marks:
        return None
    shape = f"{grid.rows} \N{MULTIPLICATION SIGN} {grid.columns} puzzle"
    title = f"{len(puzzle.cells) - 1}-puzzle" if grid.rows == grid.columns > 1 else shape
    return title + (": multi-tile moves" if grid.metric == "multi" else "")


FAMILY = Family(
    name="rectangle",
    title="Rectangles",
    rule="A tile beside the hole slides into it.",
    pattern=_shape,
    size=mul,
    build=rectangle,
    examples={
        "8": "the 3x3 board",
        "15": "the 4x4 board; also 24, 35 and so on",
        "3x5": "any rows and columns",
    },
    aliases=("fifteen",),
    rank=0,
    gallery=("3x3", "4x4", "5x5", "2x5"),
    caption=_caption,
)

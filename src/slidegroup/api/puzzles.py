"""The puzzles that have names, and those that a program makes from its own generators."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from slidegroup.analysis.rule_report import RuleReport, rule_report
from slidegroup.api.puzzle_reading import PuzzleLike, read_puzzle
from slidegroup.families import generated as no_hole
from slidegroup.families.registry import families
from slidegroup.groups.permutation import Images, read_cycles
from slidegroup.model.checks import check_cells
from slidegroup.model.lattice import Grid
from slidegroup.model.moves import Metric
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.numbers import described, whole
from slidegroup.runtime.text import quote, quote_move


class Listed(NamedTuple):
    """One entry of `named_puzzles`: the puzzle's `family`, its `name` and a `description`.

    `read_puzzle` takes the name. If the name has a number in it, other numbers work too.

    >>> named_puzzles()[1]
    Listed(family='rectangle', name='15', description='the 4x4 board; also 24, 35 and so on')
    """

    family: str
    name: str
    description: str


def named_puzzles() -> list[Listed]:
    """Return a list of the puzzles that have names.

    A family that comes in many sizes, such as the rectangles, is listed by a few examples.

    >>> "swap:petersen" in [entry.name for entry in named_puzzles()]
    True
    """
    return [Listed(family.name, *row) for family in families() for row in family.listing().items()]


def generated(
    name: str,
    cells: int | Iterable[str],
    generators: Mapping[str, str | Sequence[int]],
    *,
    grid: tuple[int, int] | None = None,
    metric: Metric = "single",
    inverses: bool = True,
) -> Puzzle:
    """Return a puzzle with no hole, whose moves are some named permutations.

    `cells` is a list of the cells' names, or a count of cells to be numbered from 1. `generators`
    maps each move's name to its permutation. Write that in cycles of the cells' names, or as a list
    whose entry i is the cell to which the tile on cell i goes, counting from 0.

    Each generator can also be played backwards, unless `inverses` is false. With `metric="multi"`,
    any power of a generator counts as one move. With `grid=(rows, columns)`, the board is printed,
    drawn and played in rows.

    >>> import slidegroup as sg
    >>> turns = sg.generated("turns", 6, {"A": "(1 2 5 4)", "B": [0, 2, 5, 3, 1, 4]}, grid=(2, 3))
    >>> print(sg.apply(turns, "A B'"), sg.loop_group(turns).order)
    4 3 6/5 1 2 120
    """
    if not isinstance(generators, Mapping) or not all(isinstance(g, str) and g for g in generators):
        raise InputError("generators must be a dict from the moves' names to their permutations")
    given = list(map(str, cells)) if isinstance(cells, Iterable) else None
    size = whole("cells", cells, least=1) if given is None else len(given)
    no_hole.require_room(size, len(generators))
    names = [cell.name for cell in no_hole.numbered(size)] if given is None else given
    if grid is not None and not (isinstance(grid, Sequence) and len(grid) == 2):
        raise InputError(f"grid must be the rows and the columns, not {described(grid)}")
    shape = grid and Grid(whole("grid", grid[0]), whole("grid", grid[1]))
    check_cells(names, 1, (), shape)
    moves = {
        quote_move(move): _images(move, written, names) for move, written in generators.items()
    }
    tiles = list(map(no_hole.Cell, names))
    puzzle = no_hole.generated(str(name), tiles, moves, inverses=bool(inverses), grid=shape)
    return read_puzzle(puzzle, metric=metric)


def _images(move: str, written: str | Sequence[int], cells: Sequence[str]) -> Images:
    if isinstance(written, str):
        return read_cycles(written, {quote(name): n for n, name in enumerate(cells)}, len(cells))
    entries = written if isinstance(written, Iterable) else ()
    images = tuple(whole(f"each entry of {quote(move)}", entry) for entry in entries)
    if sorted(images) != list(range(len(cells))):
        raise InputError(
            f"the generator {quote(move)} must be cycles, or a list with each number from 0 to "
            f"{len(cells) - 1:,} once"
        )
    return images


@public
def rule(puzzle: PuzzleLike, *, budget: Budget | None = None) -> RuleReport:
    """Return a `RuleReport`, which describes the moves of a puzzle. Print it to read it.

    It has the rule in words, the lines of a design or the edges of a graph, and every move.

    >>> rule("m13").lines[0], next(rule("pancake3").moves)["cycles"]
    (('1', '2', '6', '12'), '(1 2)')
    """
    with spending(budget):
        return rule_report(read_puzzle(puzzle))

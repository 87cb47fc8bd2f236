"""One small change that would make an unsolvable position solvable.

That is the plainest account of what is wrong, and often the very slip that somebody made in
copying a real puzzle. It is found by trying changes, so it needs no knowledge of the rule.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from slidegroup.groups.permutation import compose
from slidegroup.model.position import Position
from slidegroup.model.verdict import is_solvable
from slidegroup.runtime.budget import checked

# The changes that are tried are this many, over the number of points.
_MOST_WORK = 20_000


class Remedy(NamedTuple):
    words: str
    # The points of the pieces that it changes.
    points: list[int]


def remedy_for(position: Position, goal: Position) -> Remedy | None:
    puzzle = position.puzzle
    for cells, sources in checked(islice(_changes(position, goal), _MOST_WORK // puzzle.degree), 1):
        changed = compose([sources.get(p, p) for p in range(puzzle.degree)], position.tiles)
        if is_solvable(replace(position, tiles=changed).relative_to(goal)):
            return Remedy(_in_words(position, cells), sorted(sources))
    return None


def _changes(position: Position, goal: Position) -> Iterator[tuple[list[int], dict[int, int]]]:
    """Turns of one tile, and exchanges of two: the cells, and where each point's piece comes from.

    Tiles that are out of place come first.
    """
    puzzle, tiles = position.puzzle, position.tiles
    empty = set(puzzle.holes(position.place))
    fronts = sorted(set(puzzle.fronts) - empty, key=lambda p: (tiles[p] == goal.tiles[p], p))
    cells = [puzzle.cell_of(front) for front in fronts]
    for cell in cells:
        points = puzzle.points_of(cell)
        for turns in range(1, len(points)):
            yield [cell], {point: puzzle.turned(point, turns) for point in points}
    for pair in combinations(cells, 2):
        ones, others = map(puzzle.points_of, pair)
        if len(ones) == len(others):
            yield list(pair), dict(zip([*ones, *others], [*others, *ones], strict=True))


def _in_words(position: Position, cells: list[int]) -> str:
    puzzle = position.puzzle
    names = [puzzle.tile_names[position.tiles[puzzle.fronts[cell]]] for cell in cells]
    # A net shows no names.
    if len(cells) == 1:
        tile = "one piece" if puzzle.drawing.stickers else f"tile {names[0]}"
        return f"It could be if {tile} were turned where it lies."
    tiles = "two pieces" if puzzle.drawing.stickers else f"tiles {names[0]} and {names[1]}"
    return f"It could be if {tiles} changed places."

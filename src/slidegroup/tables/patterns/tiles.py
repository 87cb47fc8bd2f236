"""Which tiles pattern databases follow, and whether their distances can be added."""

from collections.abc import Sequence
from typing import NamedTuple

from slidegroup.groups.permutation import compose
from slidegroup.model.labelling import homes_of
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived
from slidegroup.runtime.traversal import search_tree
from slidegroup.tables.index.bases import pieces_of
from slidegroup.tables.symmetries import Viewpoint, viewpoints

# With more wild tiles than this for each named one, moving those aside is most of the work.
_MOST_WILD = 1 / 3


class Pattern(NamedTuple):
    """Some tiles, and the puzzle whose goal they are to reach."""

    puzzle: Puzzle
    tiles: tuple[int, ...]


class Orbit(NamedTuple):
    """Pieces that can take each other's cells. `tiles` has a face of each one that is followed."""

    tiles: list[int]
    pieces: int
    faces: int


def is_additive(puzzle: Puzzle) -> bool:
    """Whether a database counts only the moves of its own tiles, and not every move."""
    wild = len(puzzle.goal.free) - puzzle.goal.loose_holes
    return puzzle.is_sliding and wild <= _MOST_WILD * (puzzle.degree - puzzle.hole.count - wild)


@derived
def orbits_of(puzzle: Puzzle) -> list[Orbit]:
    """The pieces that move. Wild tiles are followed only where distances are added up."""
    holes = set(puzzle.goal.holes)
    if is_additive(puzzle):
        tiles = sorted(set(range(puzzle.degree)) - holes)
        return [Orbit(tiles, len(tiles), 1)]
    # Of the points that are fastened together one is followed, and a named one if there is any.
    found, orbits = pieces_of(puzzle), []
    points = sorted(range(puzzle.degree), key=lambda point: (point in puzzle.goal.free, point))
    followed = {found.anchors[point]: point for point in reversed(points)}.values()
    for orbit in found.orbits:
        stickers = set(orbit.stickers) - holes
        pieces = sorted(stickers.intersection(followed))
        if tiles := [tile for tile in pieces if tile not in puzzle.goal.free]:
            orbits.append(Orbit(tiles, len(pieces), len(stickers) // len(pieces)))
    return orbits


def pieces_in(puzzle: Puzzle, tiles: Sequence[int]) -> frozenset[int]:
    """The pieces that some tiles are faces of. Patterns of the same pieces are as good as equal."""
    return frozenset(tiles if puzzle.is_sliding else compose(tiles, pieces_of(puzzle).anchors))


def pattern_viewpoints(puzzle: Puzzle) -> list[Viewpoint]:
    """The symmetries that keep the goal, and that the puzzle's databases can be read through."""
    # A database that follows several holes has its own numbers for their places and moves.
    follows_holes = puzzle.hole.is_several and not is_additive(puzzle)
    return viewpoints(puzzle, True, 1) if follows_holes else viewpoints(puzzle, True)


def most_homes(puzzle: Puzzle) -> int:
    """The most points on which any one tile that is followed may end."""
    homes = homes_of(puzzle)
    return max(
        len(homes[puzzle.goal.colours[t]]) for orbit in orbits_of(puzzle) for t in orbit.tiles
    )


def region_of(puzzle: Puzzle, hole: int, free: set[int]) -> set[int]:
    """The cells that the hole can reach through free ones."""
    return set(search_tree(hole, lambda cell: free.intersection(puzzle.neighbours(cell))))

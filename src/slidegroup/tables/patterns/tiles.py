"""Which tiles pattern databases follow, and whether their distances can be added."""

from typing import NamedTuple

from slidegroup.model.labelling import homes_of
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived
from slidegroup.runtime.traversal import search_tree
from slidegroup.tables.index.bases import pieces_of
from slidegroup.tables.index.fibres import Orders

# With more wild tiles than this for each named one, moving those aside is most of the work.
_MOST_WILD = 1 / 3


class Pattern(NamedTuple):
    """Some tiles, in the runs of a fibre, and the puzzle whose goal they are to reach."""

    puzzle: Puzzle
    tiles: tuple[int, ...]
    fibre: Orders


class Orbit(NamedTuple):
    """Tiles that share their points: those that are followed, and how many pieces and faces."""

    tiles: list[int]
    pieces: int
    faces: int


def is_additive(puzzle: Puzzle) -> bool:
    """Whether a database counts only the moves of its own tiles, and not every move."""
    wild = len(puzzle.free) - puzzle.loose_holes
    return puzzle.is_sliding and wild <= _MOST_WILD * (puzzle.degree - puzzle.hole_count - wild)


@derived
def orbits_of(puzzle: Puzzle) -> list[Orbit]:
    """The tiles that move, one face of each piece. Wild ones are followed only to be added."""
    holes = set(puzzle.holes(puzzle.home))
    if is_additive(puzzle):
        tiles = sorted(set(range(puzzle.degree)) - holes)
        return [Orbit(tiles, len(tiles), 1)]
    # Of the points that are fastened together one is followed, and a named one if there is any.
    found, orbits = pieces_of(puzzle), []
    points = sorted(range(puzzle.degree), key=lambda point: (point in puzzle.free, point))
    followed = {found.anchors[point]: point for point in reversed(points)}.values()
    for orbit in found.orbits:
        stickers = set(orbit.stickers) - holes
        pieces = sorted(stickers.intersection(followed))
        if tiles := [tile for tile in pieces if tile not in puzzle.free]:
            orbits.append(Orbit(tiles, len(pieces), len(stickers) // len(pieces)))
    return orbits


def most_homes(puzzle: Puzzle) -> int:
    """The most points on which any one tile that is followed may end."""
    homes = homes_of(puzzle)
    return max(len(homes[puzzle.colours[t]]) for orbit in orbits_of(puzzle) for t in orbit.tiles)


def region_of(puzzle: Puzzle, hole: int, free: set[int]) -> set[int]:
    """The cells that the hole can reach through free ones."""
    return set(search_tree(hole, lambda cell: free.intersection(puzzle.neighbours(cell))))

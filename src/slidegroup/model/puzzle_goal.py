"""The goal of a puzzle: where the hole ends, which tiles are alike, and which do not matter."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from slidegroup.groups.permutation import Images
from slidegroup.model.holes import Hole
from slidegroup.runtime.text import ANY


@dataclass(frozen=True, eq=False)
class PuzzleGoal:
    """What counts as solved. A tile is numbered by the point on which the solved board has it.

    >>> import slidegroup as sg
    >>> goal = sg.read_puzzle("board:a a/b _").goal
    >>> goal.colours, goal.holes, goal.is_unique
    ((0, 0, 2, 3), (3,), False)
    """

    hole: Hole
    home: int
    degree: int
    # What the solved board shows on each point. It is empty if every tile has its cell's name.
    marks: tuple[str, ...]

    @cached_property
    def holes(self) -> tuple[int, ...]:
        """The points that are empty on the solved board. As tiles, these numbers are the holes."""
        return self.hole.points(self.home)

    @cached_property
    def colours(self) -> Images:
        """For each tile, the first tile that is like it. Several holes are alike too."""
        first: dict[str, int] = {}
        colours = list(range(self.degree))
        for tile, mark in enumerate(self.marks):
            if tile not in self._hole_set:
                colours[tile] = first.setdefault(mark, tile)
        for hole in self.holes if self.hole.is_several else ():
            colours[hole] = self.holes[0]
        return tuple(colours)

    @cached_property
    def free(self) -> frozenset[int]:
        """The points on which anything may end."""
        return frozenset(point for point, mark in enumerate(self.marks) if mark == ANY)

    @cached_property
    def loose_holes(self) -> int:
        """How many of the hole's points need not be at home in the end."""
        return len(self.free.intersection(self.holes))

    @cached_property
    def is_unique(self) -> bool:
        """Whether just one board is solved: no tiles are alike, and every hole has a home."""
        marks = [mark for point, mark in enumerate(self.marks) if point not in self._hole_set]
        return len(set(marks)) == len(marks) and not self.loose_holes

    @cached_property
    def is_permutation(self) -> bool:
        """Whether nothing at all is alike, not even holes, so that a position is a permutation."""
        return self.is_unique and not self.hole.is_several

    def accepts(self, tile: int, point: int) -> bool:
        """Whether a tile may end on a point. As holes are not tiles, they are accepted anywhere."""
        is_wild = tile in self.free and point in self.free
        return self.colours[tile] == self.colours[point] or is_wild or tile in self._hole_set

    def places(self) -> Iterator[int]:
        """The places at which the hole may end."""
        if not self.loose_holes:
            return iter([self.home])
        return self.hole.places_within(set(self.holes) - self.free, self.free)

    def tiles_ending_at(self, place: int) -> Images:
        """The solved board, once the hole has changed places with what is in its way."""
        old, new, tiles = self.holes, self.hole.points(place), list(range(self.degree))
        left, entered = sorted({*old} - {*new}), sorted({*new} - {*old})
        # Of several holes, one that stays keeps its mark, which says whether it is loose.
        moved = (entered, left) if self.hole.is_several else (new, old)
        for point, tile in (*zip(left, entered, strict=True), *zip(*moved, strict=True)):
            tiles[point] = tile
        return tuple(tiles)

    @cached_property
    def _hole_set(self) -> frozenset[int]:
        return frozenset(self.holes)

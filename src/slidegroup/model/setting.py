"""A position and its goal as an argument sees them, with the phrases that describe them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from slidegroup.groups.factor import Decomposed
from slidegroup.groups.group import Group
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import Images, abridged_cycles, compose, cycles_of, inverse
from slidegroup.model.loops import loop_group
from slidegroup.model.path import Path
from slidegroup.model.position import Goal, Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import closed, way_home
from slidegroup.runtime.text import ANY, counted, listed, shorten

Table = Sequence[Sequence[object]]
# An argument is paragraphs, each of which may be followed by tables.
Steps = Iterator[str | Table]

# A table with more columns or rows than this is left out.
MOST_SHOWN = 30


@dataclass(frozen=True)
class Setting:
    """Here a tile's number is that of the point where the goal has it."""

    position: Position
    goal: Position

    @cached_property
    def relative(self) -> Position:
        return self.position.relative_to(self.goal)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle whose solved position is the goal."""
        return self.relative.puzzle

    @cached_property
    def group(self) -> Group:
        return loop_group(self.puzzle)

    @property
    def way_home(self) -> Path:
        """Moves that take the hole to where the goal has it."""
        place = self.position.place
        return Path(self.puzzle, place, tuple(way_home(self.puzzle, place)))

    @cached_property
    def closed(self) -> Position:
        """The position after those moves."""
        return closed(self.relative)

    @cached_property
    def images(self) -> Images:
        """Where each tile is, once the hole is home."""
        return inverse(self.closed.tiles)

    @cached_property
    def colours(self) -> Images:
        """The colour on each point, once the hole is home."""
        return self.closed.colours

    @property
    def paths(self) -> str:
        """What makes the loop group, in words. With only one place, every path is closed."""
        return "closed paths" if self.puzzle.place_count > 1 else "the moves"

    @property
    def difference(self) -> str:
        """A clause that gives the permutation between the position and the goal."""
        cycles = abridged_cycles(self.images, self.puzzle.labels, 90)
        return f"the tiles differ from the goal by the permutation {cycles}"

    @property
    def group_aside(self) -> str:
        """` (the group M12)`, or nothing if the group's name is missing or is a long formula."""
        is_formula = any(isinstance(action, Decomposed) for _, action in self.group.factors)
        name = None if is_formula else self.group.name
        return f" (the group {shorten(name)})" if name else ""

    @property
    def membership(self) -> str:
        """A clause for a position that passes every test, where no simpler reason covers all."""
        order, made = abridged(self.group.order_powers), f"that {self.paths} make{self.group_aside}"
        if self.puzzle.goal.is_unique:
            return f"{self.difference}, one of the {order} {made}"
        return f"one of the {order} permutations {made} takes each tile to a cell of its kind"

    def ending_as(self, ending: Position) -> "Setting":
        """The same position, and the goal with its hole on another of the wildcards."""
        if ending.place == self.goal.place:
            return self
        tiles = compose(ending.tiles, self.goal.tiles)
        return Setting(self.position, Goal(self.goal.puzzle, tiles, ending.place, self.goal.free))

    def tile(self, tile: int) -> str:
        """A tile's name. Where some are alike or do not matter, it is the goal's mark for it."""
        if self.puzzle.goal.is_unique:
            return self.goal.puzzle.tile_names[self.goal.tiles[tile]]
        return self.puzzle.tile_names[tile]

    def tiles(self, tiles: Iterable[int]) -> str:
        return listed([self.tile(tile) for tile in tiles], 12)

    def cells(self, points: Iterable[int], last: str = "and") -> str:
        return listed(compose(tuple(points), self.puzzle.labels), 12, last=last)


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def plural_of(name: str) -> str:
    """`Rs`, `red tiles`."""
    if name == ANY:
        return "tiles that do not matter"
    return f"{name}s" if name.isupper() else f"{name} tiles"


def parity_text(images: Sequence[int], labels: Sequence[str]) -> str:
    """`the permutation (1 2 3)(4 5), which takes 2 + 1 = 3 swaps and so is odd`."""
    swaps = [len(cycle) - 1 for cycle in cycles_of(images)]
    if not swaps:
        return "the identity, which is even"
    terms = f"{' + '.join(map(str, swaps))} = " if 1 < len(swaps) <= 12 else ""
    return (
        f"the permutation {abridged_cycles(images, labels, 200)}, which takes "
        f"{terms}{counted(sum(swaps), 'swap')} and so is {'odd' if sum(swaps) % 2 else 'even'}"
    )

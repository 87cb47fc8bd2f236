"""What every argument starts from, and how its steps are laid out."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from slidegroup.groups.permutation import Images, abridged_cycles, cycles_of, inverse
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import closed, way_home
from slidegroup.runtime.text import counted, listed, quote, shorten

Table = Sequence[Sequence[object]]
# An argument is paragraphs, each of which may be followed by tables.
Steps = Iterator[str | Table]

# Columns or rows of a table, past which it is left out.
MOST_SHOWN = 30
_WIDTH = 96


@dataclass(frozen=True)
class Setting:
    """A position and its goal. A tile's number is that of the point where the goal has it."""

    position: Position
    goal: Position

    @cached_property
    def relative(self) -> Position:
        return self.position.relative_to(self.goal)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle, with the hole at home where the goal has it."""
        return self.relative.puzzle

    @cached_property
    def images(self) -> Images:
        """Where each tile is once the hole has been carried home."""
        return inverse(closed(self.relative).tiles)

    @cached_property
    def colours(self) -> Images:
        """The colour on each point, once the hole has been carried home."""
        return closed(self.relative).colours

    def tile(self, point: int) -> str:
        return self.goal.puzzle.tile_names[self.goal.tiles[point]]

    def tiles(self, points: Iterable[int]) -> str:
        return listed([self.tile(point) for point in points], 12)

    def cells(self, points: Iterable[int]) -> str:
        return listed([self.puzzle.labels[point] for point in points], 12)

    def bringing_hole_home(self) -> Steps:
        puzzle, place = self.puzzle, self.position.place
        if not puzzle.holes(place):
            return
        hole, is_, it = ("holes", "are", "them") if puzzle.hole.is_several else ("hole", "is", "it")
        if place == puzzle.home:
            yield (
                f"The {hole} {is_} where the goal has {it}, so only closed paths can solve the "
                "position."
            )
            return
        path = Path(puzzle, place, tuple(way_home(puzzle, place)))
        yield (
            f"Play {shorten(str(path))} to bring the {hole} to where the goal has {it}. Moves can "
            "be undone, so this changes no verdict, and from here only closed paths matter."
        )
        if len(puzzle.cells) <= MOST_SHOWN:
            yield [
                ["cell", *map(quote, puzzle.cells)],
                ["tile", *self.position.after(path.moves).listing()],
                ["goal", *self.goal.listing()],
            ]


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


def laid_out(steps: Steps) -> Iterator[str]:
    """Numbered paragraphs, with their tables indented beneath them."""
    number = 0
    for step in steps:
        if isinstance(step, str):
            number += 1
            lines = textwrap.wrap(step, _WIDTH, break_on_hyphens=False)
            yield from [f"{number}. {lines[0]}", *(f"   {line}" for line in lines[1:])]
        else:
            widths = [max(len(str(cell)) for cell in column) for column in zip(*step, strict=True)]
            for row in step:
                yield f"     {'  '.join(map(str.rjust, map(str, row), widths))}".rstrip()

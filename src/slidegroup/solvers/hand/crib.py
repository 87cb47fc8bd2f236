"""A by-hand method: stages that each bring one tile home and keep the earlier ones there."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from slidegroup.groups.permutation import Images, write_cycles
from slidegroup.model.labelling import classes_of
from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.text import counted, listed

_PAGE_WIDTH = 80


class Loop(NamedTuple):
    """A closed path to memorise, and where it sends each point."""

    moves: tuple[Move, ...]
    images: Images
    name: str = ""
    # Found by search, to stand for a sequence in a paper.
    reconstructed: bool = False


# Loops to play one after another.
Recipe = tuple[Loop, ...]


class Stage(NamedTuple):
    """One stage of a `Crib`, which brings `tile` home.

    For each other point on which the tile can be, `recipes` has the sequences to play in turn.
    """

    tile: int
    recipes: Mapping[int, Recipe]
    remark: str = ""

    @property
    def loops(self) -> list[Loop]:
        used = {loop for recipe in self.recipes.values() for loop in recipe}
        return sorted(used, key=lambda loop: (len(loop.name), loop.name))


@dataclass(frozen=True, repr=False)
class Crib:
    """A method of solving that a person can memorise. `str` gives it as a sheet to print.

    Each of its `stages` brings one tile home, and keeps the earlier ones there. `origin` is the
    sheet's opening text, which says where the method comes from.

    >>> from slidegroup.api.cribs import crib
    >>> method = crib("m13")
    >>> len(method.stages), method.worst, round(method.mean, 2)
    (5, 52, 30.03)
    """

    puzzle: Puzzle
    stages: tuple[Stage, ...]
    origin: str

    def __repr__(self) -> str:
        return f"<Crib for {self.puzzle.name} in {counted(len(self.stages), 'stage')}>"

    def __str__(self) -> str:
        puzzle = self.puzzle
        lines = [f"Solving {puzzle.name} by hand", "", *wrap(self.origin, _PAGE_WIDTH)]
        if puzzle.hole.is_several:
            homes = listed([puzzle.labels[hole] for hole in puzzle.goal.holes])
            lines += ["", f"First bring the holes to {homes}, by any route."]
            lines += ["The move a-b takes the hole on a to b."]
        elif len(puzzle.places) > 1:
            lines += ["", f"First bring the hole to {puzzle.places[puzzle.home]}, by any route."]
            lines += [_NOTATIONS.get(puzzle.notation, _NOTATIONS["walk"])]
        if puzzle.faces > 1:
            lines += ["A prime marks a cell on which the tile lies turned over."]
        if puzzle.goal.loose_holes and len(classes_of(puzzle)) > 1:
            lines += ["", *wrap(_OTHER_ENDINGS, _PAGE_WIDTH)]
        if self._has_choices:
            lines += ["", *wrap(_ALIKE, _PAGE_WIDTH)]
        for number, stage in enumerate(self.stages):
            lines += ["", *self._stage_lines(number, stage)]
        ending = "The other tiles are now home too." if self.stages else "That solves it."
        if self.stages:
            ending = "The other tiles do not matter." if puzzle.goal.free else ending
            mean = f"{'at most ' * self._has_choices}{self.mean:.1f}"
            ending += f" The stages take {mean} moves on average, {self.worst} at worst."
        return "\n".join([*lines, "", *wrap(ending, _PAGE_WIDTH)])

    @property
    def worst(self) -> int:
        """The most moves that the stages take on any position that has the hole at home.

        Where there is a choice between alike tiles, this is only an upper bound.
        """
        # Each choice of one case from every stage is exactly one position.
        return sum(max(map(length_of, stage.recipes.values())) for stage in self.stages)

    @property
    def mean(self) -> float:
        """The average number of moves, over the same positions as `worst`."""
        return sum(
            sum(map(length_of, stage.recipes.values())) / (len(stage.recipes) + 1)
            for stage in self.stages
        )

    def path(self, loop: Loop) -> Path:
        """The moves of one of the stages' sequences, as a `Path`."""
        return Path(self.puzzle, self.puzzle.home, loop.moves)

    @property
    def _has_choices(self) -> bool:
        colours = self.puzzle.goal.colours
        return any(colours.count(colours[stage.tile]) > 1 for stage in self.stages)

    def _stage_lines(self, number: int, stage: Stage) -> list[str]:
        labels, names = self.puzzle.labels, self.puzzle.tile_names
        kept = listed([names[earlier.tile] for earlier in self.stages[:number]])
        cell = f" to cell {labels[stage.tile]}" if names[stage.tile] != labels[stage.tile] else ""
        lines = [
            f"Stage {number + 1}: tile {names[stage.tile]}{cell}{kept and f', keeping {kept}'}"
        ]
        lines += [f"  {line}" for line in wrap(stage.remark, _PAGE_WIDTH - 2)]
        rows = [(loop.name, str(self.path(loop)), loop.images) for loop in stage.loops]
        calls, paths = (max(len(row[column]) for row in rows) for column in (0, 1))
        for name, path, images in rows:
            lines.append(f"  {name:{calls}} = {path:{paths}}  {write_cycles(images, labels)}")
        width = max(len(labels[point]) for point in stage.recipes)
        for point, recipe in sorted(stage.recipes.items()):
            lines.append(f"    if it is on {labels[point]:>{width}}: {recipe_text(recipe)}")
        return lines


_ALIKE = (
    "Of tiles that are alike, take any. If a later stage finds its tile on none of the cells that "
    "it lists, or the last tiles come out wrong, go back and take another."
)
_OTHER_ENDINGS = (
    "Some positions can be solved only with the hole ending elsewhere. This sheet is for the rest."
)
_NOTATIONS = {
    "letters": "A letter is the direction in which a tile slides.",
    "names": "A sequence lists moves by name.",
    "walk": "A sequence lists the places that the hole visits.",
}


def length_of(recipe: Recipe) -> int:
    return sum(len(loop.moves) for loop in recipe)


def runs_of(recipe: Recipe) -> Iterable[tuple[Loop, int]]:
    """Each loop, with how many times in a row it is played."""
    return ((loop, len(list(run))) for loop, run in groupby(recipe))


def repeats_text(times: int) -> str:
    return {1: "", 2: " twice", 3: " three times"}.get(times, f", {times} times")


def recipe_text(recipe: Recipe) -> str:
    """`3a twice, then 3b`."""
    return ", then ".join(loop.name + repeats_text(times) for loop, times in runs_of(recipe))


def named(loops: Iterable[Loop], stage: int) -> list[Loop]:
    """The loops of a stage, called 3a, 3b and so on."""
    return [
        loop._replace(name=f"{stage}{chr(ord('a') + number % 26) * (number // 26 + 1)}")
        for number, loop in enumerate(loops)
    ]

"""How a twisty puzzle is held.

Its generators keep some pieces on their cells, such as a cube's centres, and those *held* pieces
say which way round the puzzle is. A player has no such rule, and may turn the whole puzzle, or make
a turn that carries a held piece along. Each such turn is a generator and then a *rotation* of the
whole solid. So a player's moves come to a word in the generators, and one rotation at the end.

A puzzle that has been rotated becomes a position again by renaming its colours, so that the held
cells have their own pieces. No piece changes its place, so the generators still mean what the
player, who has not put the puzzle down, takes them to mean.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from slidegroup.groups.permutation import Images, compose, conjugate, inverse, order_of
from slidegroup.runtime.budget import checked

# Names of turns, each with its exponent.
Word = list[tuple[str, int]]
# A tip has three sides.
TIP_ORDER = 3


class Grip(NamedTuple):
    """What some moves do that the generators cannot: to the whole puzzle, and to its tips."""

    # An index into `Holding.rotations`.
    rotation: int = 0
    # The clockwise turns of each tip, before that rotation.
    tips: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Holding:
    """The turns that players make, and the stickers that they see, in terms of the generators."""

    generators: Mapping[str, Images]
    # Every rotation of the solid, with the identity first, and the indices of those with names.
    rotations: tuple[Images, ...]
    named_rotations: Mapping[str, int]
    # The players' other turns. Each is a word in generators and rotations about one axis.
    aliases: Mapping[str, Word]
    # The turns that answers are written in, if those are not the generators.
    spoken: tuple[str, ...]
    # For each point of a held cell, the points that the generators take it to.
    held: Mapping[int, frozenset[int]]
    # The side of the solid that each point is on, and each side's points as players list them.
    sides: tuple[str, ...]
    faces: Mapping[str, tuple[int, ...]]
    # The puzzle's own marks. Colours cannot be renamed under a goal that has others.
    marks: tuple[str, ...]
    # For the name of each tip's turn, the points of the corner under it, clockwise. In `faces`, the
    # sticker of a tip is the number of points plus the point under it.
    tips: Mapping[str, range] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """Every turn that a player may write."""
        turns = *self.spoken, *self.generators, *self.tips, *self.aliases, *self.named_rotations
        return list(dict.fromkeys(turns))

    def translated(self, word: Iterable[tuple[str, int]]) -> tuple[Word, Grip]:
        """A player's moves as generators, and what else they do. Other names stay as they are."""
        frame, found, tips = 0, Word(), [0] * len(self.tips)
        for name, exponent in checked(word):
            if name in self.tips:
                corner = self.rotations[frame].index(self.tips[name].start)
                tips[self._tip_on(corner)] += exponent
            elif name in self.generators or name in self.aliases or name in self.named_rotations:
                letters, frame = self._played(frame, name, exponent)
                found += letters
            else:
                found.append((name, exponent))
        return found, Grip(frame, tuple(turns % TIP_ORDER for turns in tips))

    def spelt(self, word: Iterable[tuple[str, int]]) -> Word:
        """Generators as a player writes them, who holds the puzzle differently after some."""
        frame, found = 0, Word()
        for generator, exponent in word:
            name = next(n for n in self.spoken if self._played(frame, n, 1)[0] == [(generator, 1)])
            found.append((name, exponent))
            frame = self._played(frame, name, exponent)[1]
        return found

    def rotated(self, tiles: Images, rotation: int) -> Images:
        """The position that a puzzle is in once it has been rotated."""
        return self.recoloured(compose(inverse(self.rotations[rotation]), tiles))

    def recoloured(self, tiles: Images) -> Images:
        """The same pieces with the colours that put the held ones at home, if any colours do."""
        for rotation in self.rotations:
            if all(rotation[tiles[point]] in home for point, home in self.held.items()):
                return compose(tiles, rotation)
        return tiles

    def tips_after(self, before: Sequence[int], grip: Grip) -> tuple[int, ...]:
        """How far each tip is turned after some moves. It is () if none is."""
        turns, rotation = [0] * len(self.tips), self.rotations[grip.rotation]
        for tip, points in enumerate(self.tips.values()):
            total = sum(before[tip : tip + 1]) + sum(grip.tips[tip : tip + 1])
            turns[self._tip_on(rotation[points.start])] = total % TIP_ORDER
        return tuple(turns) if any(turns) else ()

    def undoing(self, tips: Sequence[int]) -> str:
        """The turns that put the tips right."""
        turned = zip(self.tips, tips, strict=False)
        return " ".join(name + "'" * (turns == 1) for name, turns in turned if turns)

    def stickers(self, tiles: Images, tips: Sequence[int]) -> list[list[str]]:
        """The colours on each side, each named after the side that it belongs on."""
        colours = dict(enumerate(compose(tiles, self.sides)))
        for tip, points in enumerate(self.tips.values()):
            for face, point in enumerate(points):
                colours[len(tiles) + point] = colours[points[face - (tips[tip] if tips else 0)]]
        return [[colours[point] for point in points] for points in self.faces.values()]

    def _tip_on(self, point: int) -> int:
        return next(tip for tip, points in enumerate(self.tips.values()) if point in points)

    def _played(self, frame: int, name: str, exponent: int) -> tuple[Word, int]:
        """One turn, made when the puzzle has been rotated by `frame`, and the frame after it."""
        letters = Word()
        for part, times in self.aliases.get(name, [(name, 1)]):
            generator, _, order = self._step(frame, part)
            letters += [(generator, times * exponent)] if generator else []
            for _ in range(times * exponent % order):
                frame = self._step(frame, part)[1]
        return letters, frame

    def _step(self, frame: int, name: str) -> tuple[str, int, int]:
        """The generator, if any, that a turn comes to; the frame after it; and the turn's order."""
        if (frame, name) not in self._steps:
            rotation = self.rotations[frame]
            turn = self.generators.get(name) or self.rotations[self.named_rotations[name]]
            # Seen from the first frame, the turn is a generator and then some rotation.
            seen = conjugate(turn, inverse(rotation))
            generator = self.recoloured(seen)
            after = compose(compose(inverse(generator), seen), rotation)
            step = self._names.get(generator, ""), self._frames[after], order_of(turn)
            self._steps[frame, name] = step
        return self._steps[frame, name]

    @cached_property
    def _steps(self) -> dict[tuple[int, str], tuple[str, int, int]]:
        return {}

    @cached_property
    def _names(self) -> dict[Images, str]:
        return {images: name for name, images in self.generators.items()}

    @cached_property
    def _frames(self) -> dict[Images, int]:
        return {images: frame for frame, images in enumerate(self.rotations)}

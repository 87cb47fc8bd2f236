"""The outcomes of the tests in a certificate. Each can be told in a clause, or step by step."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from slidegroup.groups.colourings import factor_transporter, orbit_size
from slidegroup.groups.decomposition import Decomposition
from slidegroup.groups.extension import Extension
from slidegroup.groups.factor import Factor
from slidegroup.groups.permutation import Images, compose, inverse, is_even, restrict
from slidegroup.groups.standard import Giant
from slidegroup.groups.wreath import Wreath
from slidegroup.model.setting import MOST_SHOWN, Setting, Steps, parity_text, plural_of, sentence
from slidegroup.runtime.text import ANY, abbreviated, counted, shorten


@dataclass(frozen=True)
class Finding(ABC):
    setting: Setting

    @property
    def holds(self) -> bool:
        """Whether the position passed this test."""
        return False

    @abstractmethod
    def brief(self) -> str:
        """A clause in lower case, with no full stop."""

    def in_full(self) -> Steps:
        yield sentence(self.brief())


@dataclass(frozen=True)
class OfOrbit(Finding):
    """The orbit of a cell does not hold the tiles that the goal has there."""

    cell: int


class Stray(OfOrbit):
    """The tile on the cell belongs outside the orbit."""

    def brief(self) -> str:
        s, tile = self.setting, self.setting.closed.tiles[self.cell]
        reach = s.group.orbit(self.cell)
        # The orbit is the same whichever way the hole has come home, but the cell is not.
        now = "" if s.puzzle.hole.is_several else f"is on cell {s.cells([self.cell])} and "
        return (
            f"tile {s.tile(tile)} {now}belongs on {s.cells([tile])}, but {s.paths} "
            f"{'keep it on' if len(reach) > 1 else 'never move it from'} {s.cells(reach, 'or')}"
        )


@dataclass(frozen=True)
class Shortage(OfOrbit):
    """The orbit has too few tiles of some colour."""

    colour: int

    def brief(self) -> str:
        s, name = self.setting, self.setting.tile(self.colour)
        if len(orbit := s.group.orbit(self.cell)) == 1:
            found = s.tile(s.colours[self.cell])
            return f"cell {s.cells(orbit)} needs {name} but has {found}, which {s.paths} never move"
        held = compose(orbit, s.colours).count(self.colour)
        needed = compose(orbit, s.puzzle.goal.colours).count(self.colour)
        return (
            f"{s.paths} keep the tiles on cells {s.cells(orbit)} among themselves, and {name} is "
            f"on {held:,} of them, but the goal has it on {needed:,}"
        )


@dataclass(frozen=True)
class OfFactor(Finding):
    """Whether one factor of the loop group can put its own tiles right."""

    factor: Factor

    @cached_property
    def holds(self) -> bool:
        if self.setting.puzzle.goal.is_unique:
            return self.factor.holds(self.setting.images)
        return self.element is not None

    @cached_property
    def element(self) -> Images | None:
        """An element of the factor that does it, in the factor's own numbering."""
        s = self.setting
        return factor_transporter(self.factor, s.colours, s.puzzle.goal.colours)

    @property
    def now(self) -> list[str]:
        """The names of the tiles on the factor's points."""
        return [self.setting.tile(self.setting.colours[point]) for point in self.factor.support]

    @property
    def wanted(self) -> list[str]:
        return [self.setting.tile(point) for point in self.factor.support]

    @property
    def the_tiles(self) -> str:
        s, support = self.setting, self.factor.support
        is_all = len(support) == len(s.group.domain)
        return "the tiles" if is_all else f"the tiles on {s.cells(support)}"


class AnyOrder(OfFactor):
    """The factor is a symmetric group."""

    def brief(self) -> str:
        return f"{self.setting.paths} make every permutation of {self.the_tiles}"


class Parity(OfFactor):
    """No tiles are alike, and the factor has only even permutations; if it holds, all of them."""

    def brief(self) -> str:
        s, support = self.setting, self.factor.support
        where = "" if len(support) == len(s.group.domain) else f" on tiles {s.tiles(support)}"
        if self.holds:
            return (
                f"{s.difference}, which is even{where}, and {s.paths} make every even permutation"
            )
        return f"{s.difference}, which is odd{where}, and {s.paths} make only even ones"

    def in_full(self) -> Steps:
        s, (support, action) = self.setting, self.factor
        which = "just the" if isinstance(action, Giant) else "only"
        moved = parity_text(restrict(s.images, support), compose(support, s.puzzle.labels))
        yield sentence(
            f"{s.paths} make {which} even permutations of {self.the_tiles}. They have gone from "
            f"their cells in the goal by {moved}"
        )


class ParityOfAlike(OfFactor):
    """The factor is an alternating group, in which two alike tiles make up for any parity."""

    def brief(self) -> str:
        paths, matching = self.setting.paths, "matching alike tiles with their cells"
        if not self.holds:
            return (
                f"no two of {self.the_tiles} are alike, and they differ from the goal by an odd "
                f"permutation, but {paths} make only even ones"
            )
        if is_even(self._images()):
            return (
                f"{matching} from first to last gives an even permutation, and {paths} make every "
                "even permutation"
            )
        return (
            f"{matching} from first to last gives an odd permutation, and {paths} make only even "
            f"ones; but exchange {self._twins()[1]}, and it is even"
        )

    def in_full(self) -> Steps:
        even = sentence(f"{self.setting.paths} make just the even permutations of {self.the_tiles}")
        if self.wanted.count(ANY) > 1:
            yield (
                f"{even} Two of them do not matter, and exchanging those two turns an odd "
                "permutation into an even one, so the tiles that matter can be put anywhere."
            )
            return
        goal, images = [*_numbered(self.wanted)], self._images()
        note = "None are alike" if goal == self.wanted else "Number alike tiles from first to last"
        yield f"{even} {note}."
        if len(goal) <= MOST_SHOWN:
            yield [["tile", *_numbered(self.now)], ["goal", *goal]]
        yield f"The tiles have gone from their cells in the goal by {parity_text(images, goal)}."
        if not self.holds:
            yield "With no two tiles alike, nothing can change that."
        elif not is_even(images):
            name, twins = self._twins()
            a, b = goal.index(f"{name}#1"), goal.index(f"{name}#2")
            images[a], images[b] = images[b], images[a]
            yield (
                f"So exchange {twins}: let each end on the other's cell, which looks the same. "
                f"That gives {parity_text(images, goal)}."
            )

    def _images(self) -> list[int]:
        """Where each tile is, if alike tiles are numbered from first to last."""
        cell_of = {name: cell for cell, name in enumerate(_numbered(self.now))}
        return [cell_of[name] for name in _numbered(self.wanted)]

    def _twins(self) -> tuple[str, str]:
        """The name of the rarest alike tiles, and words for two of them."""
        counts = Counter(self.wanted)
        name = min(counts, key=lambda name: (counts[name] == 1, counts[name]))
        return name, f"{'the two' if counts[name] == 2 else 'two of the'} {plural_of(name)}"


class Turn(OfFactor):
    """The factor only rotates its tiles."""

    def brief(self) -> str:
        s, ring = self.setting, self.factor.support
        rule = f"{s.paths} only turn the tiles on {s.cells(ring)} round in that order"
        if self.element:
            return f"{rule}, and a turn of {counted(self.element[0], 'step')} puts them right"
        now, wanted = self.now, self.wanted
        if not s.puzzle.goal.is_unique:
            return (
                f"{rule}, but no turn of {shorten(' '.join(now))} gives {shorten(' '.join(wanted))}"
            )
        after = dict(pairwise([*wanted, wanted[0]]))
        tile, following = next((a, b) for a, b in pairwise([*now, now[0]]) if b != after[a])
        return (
            f"{rule}, but tile {tile} is followed by {following}, and in the goal by {after[tile]}"
        )


class Searched(OfFactor):
    """Some tiles are alike and the factor has no simple form, so its elements are searched."""

    def brief(self) -> str:
        s = self.setting
        if self.holds:
            return s.membership
        ways = orbit_size(replace(s.group, factors=(self.factor,)), s.puzzle.goal.colours)
        return (
            f"{s.paths}{s.group_aside} lay {self.the_tiles} in {abbreviated(ways)} ways that look "
            f"different, but a search shows that {shorten(' '.join(self.now))} is none of them"
        )

    def in_full(self) -> Steps:
        yield from super().in_full()
        if self.element and len(self.element) <= MOST_SHOWN:
            cells = compose(self.factor.support, self.setting.puzzle.labels)
            yield [
                ["tile", *self.now],
                ["is on", *cells],
                ["goes to", *compose(self.element, cells)],
            ]


class Forced(OfFactor):
    """Where the tiles of a base are decides where all the others must be."""

    def brief(self) -> str:
        if self.holds:
            return self.setting.membership
        s, (forced, depth), base = self.setting, self._forced(), self._base()
        fixed = f"tiles {s.tiles(base[:depth])} where they are"
        given = f"with {fixed if depth > 1 else f'tile {s.tile(base[0])} where it is'}"
        if depth < len(base):
            tile = base[depth]
            return (
                f"{given}, {s.paths} never put tile {s.tile(tile)} on {s.cells([s.images[tile]])}"
            )
        tile = next(tile for tile, cell in forced.items() if cell != s.images[tile])
        return (
            f"{given}, the rest are decided: tile {s.tile(tile)} would have to be on cell "
            f"{s.cells([forced[tile]])}, but it is on {s.cells([s.images[tile]])}"
        )

    def in_full(self) -> Steps:
        s, (forced, depth), base = self.setting, self._forced(), self._base()
        yield sentence(
            f"{s.paths} mix {len(forced):,} tiles together, and where they put {len(base)} of them "
            f"({s.tiles(base)}) decides where they put the rest"
        )
        yield from super().in_full()
        if depth == len(base):
            others = [tile for tile in forced if tile not in base]
            wrong = [tile for tile in others if forced[tile] != s.images[tile]]
            shown = others if len(others) <= MOST_SHOWN else (wrong or others)[:MOST_SHOWN]
            yield [
                ["tile", *map(s.tile, shown)],
                ["must be on", *(s.puzzle.labels[forced[tile]] for tile in shown)],
                ["is on", *(s.puzzle.labels[s.images[tile]] for tile in shown)],
            ]

    def _base(self) -> Images:
        return compose(self.factor.chain().base, self.factor.support)

    def _forced(self) -> tuple[dict[int, int], int]:
        """The element that agrees with the position on most tiles of the base, and on how many."""
        support = self.factor.support
        residue, depth = self.factor.chain().sift(local := restrict(self.setting.images, support))
        cells = compose(compose(inverse(residue), local), support)
        return dict(zip(support, cells, strict=True)), depth


class ByParts(OfFactor):
    """The factor is held part by part, and no ring or chain among the parts is in the way."""

    def brief(self) -> str:
        s, group = self.setting, self.factor.action
        if self.holds:
            return s.membership
        if isinstance(group, Extension):
            return self._by_blocks(group)
        assert isinstance(group, Decomposition)
        for inner, action in group.parts:
            points = compose(inner, self.factor.support)
            have, want = compose(points, s.colours), compose(points, s.puzzle.goal.colours)
            if isinstance(action, Wreath) and action.transporter(have, want) is None:
                return (
                    f"{s.paths} carry {len(points):,} tiles as {action.count:,} whole pieces, such "
                    f"as the one on {s.cells(points[: action.faces])}, and they cannot place and "
                    "turn those pieces so that they lie as they do here"
                )
        return (
            f"each set of pieces could be put right by itself, but {s.paths} keep laws that tie "
            f"the parities and twists of {self.the_tiles}, and this position breaks one"
        )

    def _by_blocks(self, group: Extension) -> str:
        s, support = self.setting, self.factor.support
        blocks = [compose(block, support) for block in group.blocks]
        homes = [sorted(compose(block, s.puzzle.goal.colours)) for block in blocks]
        for block in blocks:
            if sorted(compose(block, s.colours)) not in homes:
                return (
                    f"{s.paths} keep the tiles on {s.cells(sorted(block))} together, as one of "
                    f"{len(blocks)} blocks, but no block of the goal has just those tiles"
                )
        return (
            f"{s.paths} keep {len(blocks)} blocks of tiles together, and laws that tie the blocks' "
            "places to the parities and twists within them; this position breaks one"
        )

    def in_full(self) -> Steps:
        yield sentence(
            f"{self.setting.paths} make every even permutation of each large set of pieces, with "
            "any twists that add up to nothing. So only the parities, the sums of the twists and "
            "the places of the remaining tiles matter. Linear algebra shows that "
            f"{'some' if self.holds else 'no'} product of the moves matches all of those at once"
        )
        yield from super().in_full()


def _numbered(names: Sequence[str]) -> Iterator[str]:
    """The names, with `#1`, `#2` and so on after those that occur more than once."""
    counts, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield f"{name}#{seen[name]}" if counts[name] > 1 else name

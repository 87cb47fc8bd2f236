"""Siehler's "Depth and Symmetry in Conway's M13 Puzzle"."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, pairwise, permutations, product

import numpy as np

from slidegroup.analysis.playable import symmetry_group
from slidegroup.analysis.related_paths import mapped_path, reversed_path, rotated_path
from slidegroup.analysis.symmetry import DepthClass, SymmetryReport, closed_depths
from slidegroup.api.cribs import crib
from slidegroup.api.groups import loop_group
from slidegroup.api.positions import apply
from slidegroup.api.puzzle_reading import read_puzzle
from slidegroup.api.reading import read_path
from slidegroup.api.symmetry import m12_outer_automorphism, symmetry
from slidegroup.api.verdicts import check
from slidegroup.families.plane import lines_of
from slidegroup.groups.automorphisms import Automorphism, conjugators_keeping
from slidegroup.groups.group import Group
from slidegroup.groups.listing import Listing, listing_of
from slidegroup.groups.permutation import Permutation, cycles_of, inverse
from slidegroup.model.path import Path
from slidegroup.model.position import position_of
from slidegroup.model.puzzle import Puzzle
from slidegroup.papers.claims import Checker
from slidegroup.papers.products import element_orders, word
from slidegroup.solvers.hand.crib import Crib, length_of

HOME = 13


class Game(Checker):
    """What the checks share. Points are his numbers, 1 to 13."""

    @cached_property
    def puzzle(self) -> Puzzle:
        return read_puzzle("m13")

    @cached_property
    def group(self) -> Group:
        return loop_group(self.puzzle)

    @cached_property
    def plane(self) -> Group:
        return symmetry_group(self.puzzle)

    @cached_property
    def lines(self) -> list[set[int]]:
        return [{point + 1 for point in line} for line in lines_of(self.puzzle)]

    @cached_property
    def named(self) -> dict[str, Permutation]:
        return {name: self.made_by(path) for name, path in self.given["sequences"].items()}

    @cached_property
    def report(self) -> SymmetryReport:
        return symmetry(self.puzzle, budget=self.budget)

    def made_by(self, path: str) -> Permutation:
        return apply(self.puzzle, path).permutation

    def path(self, visits: Iterable[int]) -> Path:
        """The path through some points, or as much of it as the rule allows."""
        steps = pairwise(point - 1 for point in (HOME, *visits))
        moves = (move for step in steps if (move := self.puzzle.move(*step)))
        return Path(self.puzzle, self.puzzle.home, tuple(moves))

    def subgroup(self, names: str) -> Group:
        return self.group.subgroup(*(self.named[name] for name in names.split(", ")))

    @staticmethod
    def fixed(element: Permutation) -> set[int]:
        return {point + 1 for point, image in enumerate(element.images) if point == image}


class Geometry(Game):
    def plane_shape(self) -> tuple[int, list[int], list[int]]:
        meetings = {len(a & b) for a, b in combinations(self.lines, 2)}
        return len(self.lines), sorted(set(map(len, self.lines))), sorted(meetings)

    def line_through(self, *points: int) -> list[int]:
        (line,) = (line for line in self.lines if line >= set(points))
        return sorted(line)

    def played(self, path: str) -> str:
        return str(self.made_by(self.given["sequences"].get(path, path)))

    def tiles_on(self, path: str, points: list[int]) -> list[int]:
        return [apply(self.puzzle, path).tiles[point - 1] + 1 for point in points]

    def closed_under_products(self) -> bool:
        products = (self.made_by("[1]") * element for element in self.group.generators)
        return all(check(position_of(self.puzzle, inverse(p.images))) for p in products)

    def game_group(self) -> tuple[str | None, int, bool, int, bool]:
        group = self.group
        sharp = group.is_sharply_transitive
        return group.name, group.order, group.is_simple, group.transitivity, sharp

    def plane_group(self) -> tuple[int, bool, int]:
        return self.plane.order, self.plane.is_simple, self.plane.stabiliser(HOME).order

    def ovals(self) -> tuple[int, int]:
        fours = combinations(range(1, 14), 4)
        ovals = [four for four in fours if all(len(line & set(four)) < 3 for line in self.lines)]
        images = Listing(self.plane).elements[:, np.subtract(ovals[0], 1)]
        return sum(1 for oval in ovals for _ in permutations(oval)), len(np.unique(images, axis=0))

    def related_sequences(self, longest: int) -> bool:
        for length in range(1, longest):
            for visits in product(range(1, 14), repeat=length):
                path = self.path([*visits, HOME])
                element, backwards = path.permutation, reversed_path(path)
                related = [rotated_path(path, steps) for steps in range(1, len(path))]
                related += [mapped_path(path, renaming) for renaming in self.plane.generators]
                if backwards.permutation != element**-1 or any(
                    other.permutation.cycle_type != element.cycle_type for other in related
                ):
                    return False
        return True

    def rotated_home(self, sequence: str) -> str:
        path = read_path(self.puzzle, sequence)
        return f"a_{path.places.index(rotated_path(path, 1).places[0])}"

    def in_plane_group(self, path: str) -> bool:
        return self.played(path) in self.plane

    def reflections(self) -> int:
        axes = (axis for line in self.lines if HOME not in line for axis in permutations(line))
        return sum(
            (element := self.path([a, b, HOME, c, d, HOME]).permutation) in self.plane
            and (element.order, self.fixed(element)) == (2, {a, b, c, d, HOME})
            for a, b, c, d in axes
        )

    def deepest(self) -> tuple[int | None, int, bool | None]:
        report = self.report
        return report.greatest_depth, len(report.deepest or ()), report.deepest_form_group

    def generate_deepest(self, names: str) -> bool:
        return {g for g in self.subgroup(names) if g.order > 1} == set(self.report.deepest or ())

    def deepest_rotations(self) -> int:
        pencil = {frozenset(line) for line in self.lines if HOME in line}

        def parts(element: Permutation) -> set[frozenset[int]]:
            cycles = [{HOME, *(p + 1 for p in cycle)} for cycle in cycles_of(element.images)]
            return set(map(frozenset, [self.fixed(element), *cycles]))

        return sum(t in self.plane and parts(t) == pencil for t in self.report.deepest or ())

    def normalises(self, name: str, names: str) -> bool:
        by, group = self.named[name], self.subgroup(names)
        return all(by**-1 * element * by in group for element in group.generators)

    def order_generated(self, names: str) -> int:
        return self.subgroup(names).order

    def orders_generated(self, names: str) -> list[tuple[int, int]]:
        return element_orders(self.subgroup(names))

    def same_words(self, first: str, second: str) -> bool:
        return word(first, self.named) == word(second, self.named)

    def word_value(self, text: str) -> str:
        return str(word(text, self.named))

    def reported(self, figure: str) -> object:
        return getattr(self.report, figure)


class Depths(Game):
    @cached_property
    def listing(self) -> Listing:
        return listing_of(self.group)

    @cached_property
    def matching(self) -> list[Automorphism]:
        """Those with the printed images of theta, omega and z. Each is inner, or the dual game's
        automorphism and then an inner one."""
        listing, found = self.listing, []
        for first in (listing.rows, m12_outer_automorphism().table):
            by = listing.rows
            for name, image in self.given["images_under_F"].items():
                moved = first[listing.row(self.named[name])]
                by = by[listing.conjugates(moved, by) == listing.row(image)]
            found += [Automorphism(listing, listing.conjugates(first, each)) for each in by]
        return found

    def depth_keepers_are_plane(self) -> bool:
        depths = closed_depths(self.puzzle, self.budget)
        keepers = conjugators_keeping(self.listing, depths, self.budget)
        collineations = self.plane.stabiliser(HOME)
        return set(map(self.listing.permutation, keepers)) == set(collineations)

    def conjugators_into_deepest(self, name: str) -> int:
        listing = self.listing
        conjugates = listing.conjugates(listing.row(self.named[name]), listing.rows)
        return int(np.isin(conjugates, [listing.row(t) for t in self.report.deepest or ()]).sum())

    def outer_classes(self) -> tuple[int, bool]:
        total, inner = self.report.automorphisms or 0, self.report.inner_automorphisms or 1
        return total // inner, not m12_outer_automorphism().is_inner

    def relations(self, x: str, y: str) -> list[int]:
        named = {"x": self.group.permutation(x), "y": self.group.permutation(y)}
        return [word(text, named).order for text in self.given["relators"]]

    def matching_are_outer(self) -> list[bool]:
        return [not automorphism.is_inner for automorphism in self.matching]

    def image_under_f(self, name: str) -> str:
        return str(self.matching[0](self.named[name]))

    def image_is_deepest(self, name: str) -> bool:
        return self.matching[0](self.named[name]) in (self.report.deepest or ())

    def image_of_class(self, cycle_type: list[int]) -> list[tuple[int, ...]]:
        return [self.matching[0](element).cycle_type for element, _, _ in self._classes(cycle_type)]

    def class_count(self) -> int:
        return len(self.report.classes or ())

    def class_sizes(self, cycle_type: list[int]) -> list[int]:
        return [size for _, size, _ in self._classes(cycle_type)]

    def class_depths(self, cycle_type: list[int]) -> list[tuple[int, int]]:
        return [pair for _, _, depths in self._classes(cycle_type) for pair in depths.items()]

    def _classes(self, cycle_type: list[int]) -> Iterator[DepthClass]:
        classes = self.report.classes or ()
        return (each for each in classes if list(each.representative.cycle_type) == cycle_type)


class ByHand(Game):
    @cached_property
    def method(self) -> Crib:
        return crib(self.puzzle, budget=self.budget)

    def stage_lengths(self, stage: int) -> list[int]:
        return sorted(set(map(length_of, self.method.stages[stage - 1].recipes.values())))

    def stabiliser_order(self, points: list[int]) -> int:
        return self.group.stabiliser(*points).order

    def stabiliser_has_order(self, points: list[int], order: int) -> bool:
        return order in dict(element_orders(self.group.stabiliser(*points)))

    def stabiliser_orders(self, points: list[int]) -> list[tuple[int, int]]:
        return element_orders(self.group.stabiliser(*points))

    def shape(self, path: str) -> tuple[tuple[int, ...], list[int]]:
        element = self.made_by(path)
        return element.cycle_type, sorted(self.fixed(element) - {HOME})

    def sends(self, path: str, point: int) -> int:
        return int(self.made_by(path)(point))

    def reconstructions(self, stage: int) -> list[tuple[int, ...]]:
        loops = (loop for loop in self.method.stages[stage - 1].loops if loop.reconstructed)
        return sorted({self.method.path(loop).permutation.cycle_type for loop in loops})

    def most_covered(self) -> int:
        paths = (self.path([1, x, 5, 11, y, HOME]) for x, y in product(range(1, 13), repeat=2))
        fitting = (p.permutation for p in paths if self.fixed(p.permutation) >= {1, 3, 5})
        cycles = [{(g**power)(7) for power in (1, 2, 3)} for g in fitting if g.order == 4]
        return max(len((a | b | c) - {"7"}) for a, b, c in combinations(cycles, 3))

    def squares(self, points: list[int], path: str) -> bool:
        elements = self.group.stabiliser(*points)
        return {element**2 for element in elements if element.order == 4} == {self.made_by(path)}

    def positions_solved(self) -> int:
        """Follows the method from every closed position at once, replaying its moves."""
        cells = listing_of(self.group).elements.copy()
        for stage in self.method.stages:
            found_on = cells[:, stage.tile].copy()
            for point, recipe in stage.recipes.items():
                moves = tuple(move for loop in recipe for move in loop.moves)
                images = np.array(Path(self.puzzle, self.puzzle.home, moves).permutation.images)
                cells[found_on == point] = images[cells[found_on == point]]
        return int((cells == np.arange(self.puzzle.degree)).all(axis=1).sum())


class Checks(Geometry, Depths, ByHand):
    """A part for each third of the paper."""

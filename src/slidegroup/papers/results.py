"""This project's answers to the questions with which the papers end."""

from slidegroup.analysis import swapping
from slidegroup.analysis.duality import cube_cuts
from slidegroup.analysis.playable import symmetry_group
from slidegroup.analysis.symmetry import deepest_elements, move_elements
from slidegroup.api.groups import loop_group
from slidegroup.api.puzzle_reading import read_puzzle
from slidegroup.api.symmetry import cube_outer_automorphism
from slidegroup.groups.permutation import Permutation, inverse
from slidegroup.groups.set_stabiliser import count_keeping
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.papers.claims import Checker

CUBE = "swap:cube"


class Checks(Checker):
    def deepest(self, name: str) -> tuple[int, int, int]:
        puzzle = read_puzzle(name)
        elements, depth = deepest_elements(puzzle, self.budget)
        return depth, len(elements), loop_group(puzzle).subgroup(*elements).order

    def keeping_deepest(self, name: str) -> int:
        elements, _ = deepest_elements(read_puzzle(name), self.budget)
        return count_keeping(loop_group(name), [each.images for each in elements], self.budget)

    def keeping_depths(self, name: str) -> int:
        return count_keeping(loop_group(name), move_elements(read_puzzle(name)), self.budget)

    def moves_keeping_cuts(self) -> int:
        cube = read_puzzle(CUBE)
        halves = set(cube_cuts(cube).values())
        halves |= {frozenset(range(cube.degree)) - half for half in halves}
        played = (Path(cube, move.source, (move,)).permutation.images for move in cube.moves())
        return sum({frozenset(to[cell] for cell in h) for h in halves} == halves for to in played)

    def cuts_give_outer(self) -> bool:
        return not cube_outer_automorphism().is_inner

    def inverse_transposes(self) -> int:
        cube, outer = read_puzzle(CUBE), cube_outer_automorphism()

        def matrix(element: Permutation) -> list[list[int]]:
            affine = swapping.affine_map(Position(cube, inverse(element.images), cube.home))
            return affine.matrix if affine else []

        return sum(
            matrix(outer(element)) == list(map(list, zip(*matrix(element**-1), strict=True)))
            for element in loop_group(cube)
        )

    def symmetries_fixed(self) -> int:
        outer, symmetries = cube_outer_automorphism(), symmetry_group(read_puzzle(CUBE), True)
        return sum(outer(element) == element for element in symmetries)

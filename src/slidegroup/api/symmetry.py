"""Symmetries of the board and of the loop group, and paths related by them."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

from slidegroup.analysis.duality import cube_automorphism, dual_game_automorphism
from slidegroup.analysis.playable import playable_elements
from slidegroup.analysis.related_paths import mapped_path, relabelled, reversed_path, rotated_path
from slidegroup.analysis.symmetry import SymmetryReport, symmetry_of
from slidegroup.api.puzzle_reading import PuzzleLike, read_puzzle
from slidegroup.api.reading import read_path
from slidegroup.groups.automorphisms import Automorphism
from slidegroup.groups.permutation import Permutation, inverse
from slidegroup.model.loops import loop_group
from slidegroup.model.path import Path
from slidegroup.model.position import Position, solved
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.numbers import described
from slidegroup.solvers import choice

Carried = TypeVar("Carried", bound=Position | Path)


@public
def symmetry(puzzle: PuzzleLike, *, budget: Budget | None = None) -> SymmetryReport:
    """Return a `SymmetryReport` on the symmetries of a puzzle's board and of its loop group.

    It counts the automorphisms of the group, and those of them that keep the depth of every
    position. A figure that is past a limit or the `budget` is None, and the report's `left_out`
    says why.

    >>> report = symmetry("15")
    >>> report.board_automorphisms, report.fixing_hole, report.in_group, report.automorphisms
    (8, 2, 2, None)
    """
    with spending(budget) as running:
        return symmetry_of(read_puzzle(puzzle), running)


@public
def playable_symmetries(puzzle: PuzzleLike, *, budget: Budget | None = None) -> Iterator[Path]:
    """Yield a shortest `Path` for each symmetry of the board that can be played.

    A symmetry can be played if some path moves every tile as the symmetry does, and brings the hole
    back home. The empty path, for the identity, comes first. Each path takes an optimal solve,
    which can be slow on a large board.

    >>> sorted(len(path) for path in playable_symmetries("graph:theta0"))
    [0, 17, 26, 29]
    """
    with spending(budget) as running:
        board = read_puzzle(puzzle)

    def path_to(element: Permutation) -> Path:
        # Each tile must go where the symmetry sends it, and not just to a cell of its kind.
        goal = Position(board.plain, inverse(element.images), board.home)
        path = choice.solve(solved(board.plain), goal, "optimal", running).path
        return Path(board, path.start, path.moves)

    return running.over(map(path_to, playable_elements(board, running)))


@public
def reverse_path(puzzle: PuzzleLike, moves: Path | str) -> Path:
    """Return the `Path` that takes the hole through the same places in the opposite order.

    In most puzzles it undoes the given moves, but in slide-and-swap it may not.

    >>> print(reverse_path("m13", "[1,2,4,13]"))
    [4,2,1,13]
    """
    return reversed_path(read_path(puzzle, moves))


@public
def rotate_path(puzzle: PuzzleLike, moves: Path | str, steps: int = 1) -> Path:
    """Return the `Path` that makes the first `steps` moves last.

    The moves must bring the hole back to where it started. The result belongs to the same puzzle
    with another home for the hole: the place where the new path starts.

    >>> path = rotate_path("m13", "[1,2,4,13]")
    >>> path.places, path.permutation.cycle_type
    (('1', '2', '4', '13', '1'), (3, 3, 3))
    """
    return rotated_path(read_path(puzzle, moves), steps)


@public
def map_path(puzzle: PuzzleLike, moves: Path | str, symmetry: Permutation | str) -> Path:
    """Return the `Path` that some moves become when a symmetry of the board renames the cells.

    `symmetry` is a `Permutation` of the cells, or its cycles as text. If it moves the hole's home,
    the result belongs to the puzzle that has the new home. Raises `InputError` if the permutation
    is not a symmetry.

    >>> print(map_path("m13", "[1,2,4,13]", "(1 5 11)(6 9 8)(4 10 12)"))
    [5,2,10,13]
    """
    path = read_path(puzzle, moves)
    symmetry = symmetry if isinstance(symmetry, Permutation) else str(symmetry)
    return mapped_path(path, loop_group(path.puzzle).permutation(symmetry))


@public
def relabel(value: Carried, to: PuzzleLike, *, cells: Mapping[Any, Any] | None = None) -> Carried:
    """Return a `Position` or a `Path` on the puzzle `to`, which has other names for its cells.

    `cells` maps the old name of each cell to its new one. It may be left out between `m13`,
    `m13:applet` and `m13:cem`. Raises `InputError` if the renaming does not turn the moves of one
    puzzle into those of the other.

    >>> import slidegroup as sg
    >>> print(relabel(sg.read_path("m13:cem", "[0-11-7-9-8-3-0]"), "m13:applet"))
    [0-3-8-2-6-5-0]
    """
    if not isinstance(value, Position | Path):
        raise InputError(f"only a Position or a Path can be relabelled, not {described(value)}")
    if cells is not None and not isinstance(cells, Mapping):
        raise InputError(f"cells must be a dictionary of names, not {described(cells)}")
    names = cells and {str(old): str(new) for old, new in cells.items()}
    return cast(Carried, relabelled(value, read_puzzle(to), names))


def m12_outer_automorphism() -> Automorphism:
    """Return an outer `Automorphism` of M12, the loop group of `m13`.

    In the dual game, `m13-dual`, a path permutes both the points and the lines of the plane. The
    automorphism takes the one permutation to the other.

    >>> outer = m12_outer_automorphism()
    >>> outer.is_inner, outer("(5 9 6 12)(7 10 8 11)").cycle_type
    (False, (2, 2, 4, 4))
    """
    return dual_game_automorphism()


def cube_outer_automorphism() -> Automorphism:
    """Return an outer `Automorphism` of PSL(3,2), the loop group of `swap:cube`.

    The group permutes seven ways of cutting the cube in half, one for each tile. The automorphism
    takes a permutation of the tiles to the permutation of those cuts.

    >>> outer = cube_outer_automorphism()
    >>> print(outer.is_inner, outer("(2 4)(3 5)"))
    False (2 4)(3 5)
    """
    return cube_automorphism(read_puzzle("swap:cube"))

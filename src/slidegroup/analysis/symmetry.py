"""Siehler's analysis: which symmetries of a puzzle's group respect the depth of its positions.

The depth of a closed position is the fewest moves that solve it. An element of the group has the
depth of the position that it makes, so with alike tiles many elements have depth 0.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from slidegroup.analysis.playable import playable_count
from slidegroup.groups.automorphisms import Colours, conjugators_keeping, count_automorphisms
from slidegroup.groups.classes import class_leaders, classes_by_leader
from slidegroup.groups.generating_sets import count_inner, count_permuting
from slidegroup.groups.listing import Listing, is_listable, listing_of, too_many
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import Images, Permutation
from slidegroup.groups.set_stabiliser import count_keeping
from slidegroup.model.loops import loop_group
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.symmetries import board_symmetries
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.errors import InputError, OutOfMemory, OutOfTime
from slidegroup.tables.depths import depth_table

# The search for a board's symmetries cannot be interrupted, so it is limited. Rectangles need none.
CELL_LIMIT, SHIFT_LIMIT = 1_000, 1_000_000
# For a puzzle with one place, whose group need not be listed.
POSITION_LIMIT, DEEPEST_LIMIT = 500_000_000, 100_000
# Up to this order, listing the group is as quick as counting, and works for any group.
_FEW_ELEMENTS = 50_000
# Besides the listing itself: tables of rows, and the automorphisms found.
_BYTES_PER_ELEMENT = 250

# Some fields of a report. A finder yields each as soon as it has it, in case time runs out.
Figures = dict[str, Any]
Finder = Callable[[Puzzle, Budget], Iterator[Figures]]


class DepthClass(NamedTuple):
    """A conjugacy class of a loop group, with the depths of its elements.

    It has one `representative` element and its `size`. `depths[d]` of its elements make a position
    that needs d moves.
    """

    representative: Permutation
    size: int
    depths: dict[int, int]


@dataclass(frozen=True, repr=False)
class SymmetryReport(Tabular):
    """The result of `symmetry`. A figure that was not computed is None, and `left_out` says why.

    `board_automorphisms` counts the renamings of the cells that turn every move into a move.
    `fixing_hole` of those keep the goal, and `in_group` of these can be played.

    `classes` has the conjugacy classes of the loop group. `deepest` has the elements that need the
    most moves, which is `greatest_depth`. `deepest_form_group` says whether they form a group with
    the identity.

    `automorphisms` and `inner_automorphisms` count those of the loop group.
    `depth_preserving_inner` and `depth_preserving_outer` count the ones that keep the depth of
    every element, and `keeping_deepest` the ones that keep the deepest elements deepest.

    >>> from slidegroup.api.symmetry import symmetry
    >>> cube = symmetry("swap:cube")
    >>> cube.automorphisms, cube.depth_preserving_inner, cube.depth_preserving_outer
    (336, 6, 0)
    >>> cube.classes[1].depths
    {2: 3, 6: 6, 8: 6, 10: 6}
    """

    puzzle: Puzzle
    board_automorphisms: int
    fixing_hole: int
    in_group: int | None = None
    classes: tuple[DepthClass, ...] | None = None
    greatest_depth: int | None = None
    deepest: tuple[Permutation, ...] | None = None
    deepest_form_group: bool | None = None
    automorphisms: int | None = None
    inner_automorphisms: int | None = None
    depth_preserving_inner: int | None = None
    depth_preserving_outer: int | None = None
    keeping_deepest: int | None = None
    left_out: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<SymmetryReport on {self.puzzle.name}>"

    @property
    def deepest_decide(self) -> bool | None:
        """Whether every automorphism that keeps the deepest elements deepest keeps all depths.

        Siehler's Proposition 6 says that this is so for M13.
        """
        inner, outer = self.depth_preserving_inner, self.depth_preserving_outer
        if inner is None or outer is None or self.keeping_deepest is None:
            return None
        return self.keeping_deepest == inner + outer


def symmetry_of(puzzle: Puzzle, budget: Budget, listed: int = _FEW_ELEMENTS) -> SymmetryReport:
    """As much of the analysis as the budget allows. A group of order up to `listed` is listed."""
    if not puzzle.rule.rectangle:
        _require_searchable(puzzle.one_hole)
    budget.report("finding the board's symmetries")
    at_home = board_symmetries(puzzle, fixing_home=True)
    # Every symmetry keeps the goal of a Cayley graph, which spares a second search.
    everywhere = at_home if _is_cayley_graph(puzzle) else board_symmetries(puzzle)
    figures: Figures = {}
    left_out = []
    for what, find in _findings(puzzle, listed).items():
        budget.report(f"finding {what}")
        known = len(figures)
        try:
            for more in find(puzzle, budget):
                figures |= more
        except (OutOfTime, OutOfMemory) as stopped:
            left_out.append(f"{what}{' (in part)' * (len(figures) > known)}: {stopped}")
    return SymmetryReport(
        puzzle, everywhere.order, at_home.order, **figures, left_out=tuple(left_out)
    )


def move_elements(puzzle: Puzzle) -> set[Images]:
    """The moves of a puzzle with no hole as permutations, leaving out the identity."""
    paths = (Path(puzzle, move.source, (move,)) for move in puzzle.moves() if move.shifts)
    return {path.permutation.images for path in paths}


def deepest_elements(puzzle: Puzzle, budget: Budget) -> tuple[tuple[Permutation, ...], int]:
    """The deepest positions of a puzzle with one place, and their depth."""
    group = loop_group(puzzle)
    if group.order > POSITION_LIMIT:
        size = abridged(group.order_powers)
        raise OutOfMemory(f"there are {size} positions, and the limit is {POSITION_LIMIT:,}")
    table = depth_table(puzzle, budget)
    if (count := table.counts[-1]) > DEEPEST_LIMIT:
        raise OutOfMemory(f"{count:,} positions are deepest, and the limit is {DEEPEST_LIMIT:,}")
    elements = (position.permutation for position in checked(table.positions_at(table.radius)))
    return tuple(sorted(elements, key=lambda element: element.images)), table.radius


def closed_depths(puzzle: Puzzle, budget: Budget) -> Colours:
    """The depth of each row in the listing of the loop group."""
    elements = listing_of(loop_group(puzzle)).elements
    places = np.full(len(elements), puzzle.home)
    return np.asarray(depth_table(puzzle, budget).depths_of(places, elements), np.intp)


def _require_searchable(puzzle: Puzzle) -> None:
    limits.require(puzzle.degree, CELL_LIMIT, "cells to search for symmetries")
    shifts = 0
    for move in puzzle.moves():
        shifts += len(move.shifts)
        if shifts > SHIFT_LIMIT:
            raise InputError(
                f"the moves shift more than {SHIFT_LIMIT:,} tiles together, "
                "which is past the limit of the search for symmetries"
            )


def _is_cayley_graph(puzzle: Puzzle) -> bool:
    return puzzle.place_count == 1 and puzzle.goal.is_unique


def _findings(puzzle: Puzzle, listed: int) -> dict[str, Finder]:
    """The parts of the report, cheapest first, each with the words that say it was left out."""
    group = loop_group(puzzle)
    playable: dict[str, Finder] = {"which symmetries can be played": _playable}
    if not _is_cayley_graph(puzzle) or (is_listable(group) and group.order <= listed):
        return playable | {"classes, depths and automorphisms": _by_listing}
    return playable | {
        "the automorphisms that keep depths": _by_moves,
        "the deepest positions, and the automorphisms that keep them": _by_deepest,
        "the count of all automorphisms": _all_automorphisms,
        "classes": _only_classes,
    }


def _playable(puzzle: Puzzle, budget: Budget) -> Iterator[Figures]:
    if (count := playable_count(puzzle, budget)) is None:
        raise OutOfMemory("the symmetries and the loop group are both too large to list")
    yield {"in_group": count}


def _by_listing(puzzle: Puzzle, budget: Budget) -> Iterator[Figures]:
    """Depth is a colouring of the listed group, and automorphisms are tried against all of it."""
    listing, depths = _listed_depths(puzzle, budget)
    classes = _classes(listing, depths)
    is_deepest = depths == depths.max()
    deepest = tuple(map(listing.permutation, np.flatnonzero(is_deepest).tolist()))
    yield {"classes": classes} | _about_deepest(puzzle, deepest, int(depths.max()))
    centre = sum(size == 1 for _, size, _ in classes)
    inner = len(conjugators_keeping(listing, depths, budget)) // centre
    yield {"inner_automorphisms": len(listing) // centre, "depth_preserving_inner": inner}
    budget.report("finding the automorphisms that keep depths")
    yield {"depth_preserving_outer": count_automorphisms(listing, budget, depths) - inner}
    yield {"keeping_deepest": count_automorphisms(listing, budget, is_deepest.astype(np.intp))}
    budget.report("finding all the automorphisms")
    yield {"automorphisms": count_automorphisms(listing, budget)}


def _by_moves(puzzle: Puzzle, budget: Budget) -> Iterator[Figures]:
    """With one place and no tiles alike, a depth is the length of a word in the moves.

    So an automorphism keeps every depth exactly when it permutes the moves.
    """
    group, moves = loop_group(puzzle), move_elements(puzzle)
    inner = count_inner(group, moves, budget)
    yield {"depth_preserving_inner": inner}
    yield {"depth_preserving_outer": count_permuting(group, moves, budget) - inner}


def _by_deepest(puzzle: Puzzle, budget: Budget) -> Iterator[Figures]:
    deepest, depth = deepest_elements(puzzle, budget)
    yield _about_deepest(puzzle, deepest, depth)
    kept = [element.images for element in deepest]
    yield {"keeping_deepest": count_keeping(loop_group(puzzle), kept, budget)}


def _all_automorphisms(puzzle: Puzzle, budget: Budget) -> Iterator[Figures]:
    group = loop_group(puzzle)
    yield {"inner_automorphisms": group.order // group.centre.order}
    yield {"automorphisms": count_keeping(group, [], budget)}


def _only_classes(puzzle: Puzzle, budget: Budget) -> Iterator[Figures]:
    yield {"classes": _classes(*_listed_depths(puzzle, budget))}


def _listed_depths(puzzle: Puzzle, budget: Budget) -> tuple[Listing, Colours]:
    group = loop_group(puzzle)
    if not is_listable(group):
        raise OutOfMemory(too_many(group))
    budget.require_memory(group.order * (_BYTES_PER_ELEMENT + 4 * puzzle.degree), "the listing")
    return listing_of(group), closed_depths(puzzle, budget)


def _about_deepest(puzzle: Puzzle, deepest: tuple[Permutation, ...], depth: int) -> Figures:
    spanned = loop_group(puzzle).generated_by(element.images for element in deepest)
    form_group = spanned.order <= len(deepest) + 1
    return {"deepest": deepest, "greatest_depth": depth, "deepest_form_group": form_group}


def _classes(listing: Listing, depths: Colours) -> tuple[DepthClass, ...]:
    span = int(depths.max()) + 1
    pairs, counts = np.unique(class_leaders(listing) * span + depths, return_counts=True)
    by_leader: dict[int, dict[int, int]] = {}
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        by_leader.setdefault(pair // span, {})[pair % span] = count
    classes = classes_by_leader(listing).items()
    return tuple(DepthClass(*each, by_leader[leader]) for leader, each in classes)

"""The symmetries of the board that closed paths can make."""

import math
from collections.abc import Iterator
from dataclasses import replace

from slidegroup.groups.chain import Chain
from slidegroup.groups.factor import giant_factors
from slidegroup.groups.group import Group
from slidegroup.groups.listing import Listing, is_listable
from slidegroup.groups.permutation import Images, Permutation, from_cycles, is_even, restrict
from slidegroup.groups.standard import Giant
from slidegroup.model.loops import loop_group
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.symmetries import board_symmetries
from slidegroup.runtime.budget import Budget


def symmetry_group(puzzle: Puzzle, fixing_home: bool = False) -> Group:
    """The board's symmetries, as permutations of its points."""
    generators = board_symmetries(puzzle, fixing_home).generators
    everywhere = Group(puzzle.labels, tuple(range(puzzle.degree)), ())
    return everywhere.generated_by(symmetry.points for symmetry in generators)


def playable_elements(puzzle: Puzzle, budget: Budget) -> Iterator[Permutation]:
    """The symmetries that closed paths can make, the identity first.

    Either the loop group or the group of symmetries must be small enough to list.
    """
    groups = _with_holes_mixed(puzzle), symmetry_group(puzzle, fixing_home=True)
    smaller, larger = sorted(groups, key=lambda g: g.order if is_listable(g) else math.inf)
    listing, effects = Listing(smaller), set[object]()
    has_unseen = board_symmetries(puzzle, fixing_home=True).unseen > 1
    for row in range(len(listing)):
        budget.check()
        if (element := listing.permutation(row)) in larger:
            effect = _effect(puzzle, element.images) if has_unseen else row
            if effect not in effects:
                effects.add(effect)
                yield element


def _effect(puzzle: Puzzle, points: Images) -> object:
    """What a symmetry does to the cells and the moves, which is all that can be seen of it."""
    cells = tuple(puzzle.cell_of(points[front]) for front in puzzle.fronts)
    moves = (frozenset((points[a], points[b]) for a, b in move.shifts) for move in puzzle.moves())
    return cells, tuple(moves)


def playable_count(puzzle: Puzzle, budget: Budget) -> int | None:
    """How many symmetries closed paths can make, or None if there are too many to try."""
    group, board = _with_holes_mixed(puzzle), board_symmetries(puzzle, fixing_home=True)
    generators = [symmetry.points for symmetry in board.generators]
    if all(map(group.has, generators)):
        return board.order
    giants = [(part, action) for part, action in group.factors if isinstance(action, Giant)]
    is_giants = len(giants) == len(group.factors) and board.unseen == 1
    if is_giants and all(group.first_stray(g) is None for g in generators):
        # Only parities are in the way. Let each odd part flip a switch of its own.
        even = [part for part, giant in giants if giant.alternating]
        flips = (
            [(2 * n, 2 * n + 1) for n, part in enumerate(even) if not is_even(restrict(g, part))]
            for g in generators
        )
        switches = Chain(2 * len(even), [from_cycles(pairs, 2 * len(even)) for pairs in flips])
        return board.order // switches.order
    if is_listable(group) or is_listable(symmetry_group(puzzle, fixing_home=True)):
        return sum(1 for _ in playable_elements(puzzle, budget))
    return None


def _with_holes_mixed(puzzle: Puzzle) -> Group:
    """The loop group, in which several holes may also change places, as nobody can tell."""
    group = loop_group(puzzle)
    if not puzzle.hole.is_several:
        return group
    factors = (*group.factors, *giant_factors(puzzle.goal.holes, False))
    return replace(group, domain=tuple(range(puzzle.degree)), factors=factors)

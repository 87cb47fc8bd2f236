"""A few short closed paths that generate the loop group, or on a large board a part of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

from slidegroup.analysis.exchanges import loops_of_holes
from slidegroup.groups.chain import Chain
from slidegroup.groups.group import Group
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.model.loops import loop_group
from slidegroup.model.moves import net_shifts
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import moves_along, tree_out, way_home, way_out
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.traversal import search_tree, way_up

# On a board with more points than this, a list of short generators is too long to read.
_SMALL_BOARD = 40
_FEW = 4


def generating_loops(puzzle: Puzzle, budget: Budget) -> tuple[list[Path], Group]:
    """Closed paths, the shortest first, and the subgroup that they generate."""
    group = loop_group(puzzle)
    if not group.factors:
        return [], group
    if (rule := puzzle.generators) and puzzle.degree > _SMALL_BOARD:
        # They generate by definition, and finding spare ones would cost a chain for each.
        given = set(rule.in_play)
        return [Path(puzzle, 0, (move,)) for p, move in rule.moves.items() if p in given], group
    loops = _loops(puzzle, budget)
    chained = len(group.factors) == 1 and not isinstance(group.factors[0].action, Giant | Rotations)
    if puzzle.hole.is_several and puzzle.degree <= _SMALL_BOARD:
        chosen = sorted(_enough(group, loops), key=len)
        generated = _generated(group, chosen)
        return _without_spares(generated, chosen, budget), generated
    if puzzle.degree <= _SMALL_BOARD or chained:
        return _without_spares(group, _enough(group, sorted(loops, key=len)), budget), group
    nearest = list(islice(_distinct(loops), _FEW + 1))
    if len(nearest) <= _FEW and not puzzle.hole.is_several:
        return sorted(nearest, key=len), group
    return sorted(nearest[:_FEW], key=len), _generated(group, nearest[:_FEW])


def _loops(puzzle: Puzzle, budget: Budget) -> Iterator[Path]:
    """Closed paths that generate the group: for each move, go to it, make it and go home."""
    board = puzzle.graph
    if board and puzzle.hole.is_several:
        yield from checked(loops_of_holes(puzzle, board, _fundamental_cycles(board)), 1)
        return
    # A long row has a great many pushes, and those of one tile are enough.
    if board and (puzzle.is_sliding or puzzle.degree > _SMALL_BOARD):
        yield from (replace(loop, puzzle=puzzle) for loop in _fundamental_cycles(board))
        return
    for place in tree_out(puzzle):
        budget.check()
        for move in puzzle.moves_from(place):
            moves = (*way_out(puzzle, place), move, *way_home(puzzle, move.target))
            yield Path(puzzle, puzzle.home, moves)


def _fundamental_cycles(puzzle: Puzzle) -> Iterator[Path]:
    """On a graph, a closed path for each edge outside a spanning tree. The others do nothing."""
    # Only the first few cycles of a huge rectangle are wanted, so its tree stops near the hole.
    countdown = count(_SMALL_BOARD, -1)
    tree = search_tree(
        puzzle.home, puzzle.neighbours, lambda _: puzzle.rule.rectangle and not next(countdown)
    )
    done = set()
    for place in tree:
        done.add(place)
        for other in puzzle.neighbours(place):
            if other not in done and tree.get(other, place) != place:
                walk = [*way_up(tree, place)[::-1], *way_up(tree, other)]
                yield Path(puzzle, puzzle.home, tuple(moves_along(puzzle, walk)))


def _distinct(loops: Iterable[Path]) -> Iterator[Path]:
    """The loops that move something, leaving out any that repeats or undoes an earlier one."""
    seen: set[frozenset[tuple[int, int]]] = {frozenset()}
    for loop in loops:
        holes = loop.puzzle.holes(loop.start)
        effect = frozenset((a, b) for a, b in net_shifts(loop.moves) if a not in holes)
        if effect not in seen:
            seen |= {effect, frozenset((b, a) for a, b in effect)}
            yield loop


def _enough(group: Group, loops: Iterable[Path]) -> list[Path]:
    """Each loop that enlarges the group of those before it."""
    chosen: list[Path] = []
    so_far = group.generated_by([])
    for loop in loops:
        if not so_far.has(loop.permutation.images):
            chosen.append(loop)
            so_far = _generated(group, chosen)
            if so_far.order == group.order:
                break
    return chosen


def _without_spares(group: Group, loops: list[Path], budget: Budget) -> list[Path]:
    for spare in loops[:-1]:
        budget.check()
        others = [loop for loop in loops if loop is not spare]
        if _order_generated(group, others) == group.order:
            loops = others
    return loops


def _order_generated(group: Group, loops: Sequence[Path]) -> int:
    if all(isinstance(action, Chain) for _, action in group.factors):
        # The whole group needed a chain, so looking for a better way to hold a part is wasted.
        return Chain(len(group.labels), (loop.permutation.images for loop in loops)).order
    return _generated(group, loops).order


def _generated(group: Group, loops: Sequence[Path]) -> Group:
    return group.generated_by(loop.permutation.images for loop in loops)

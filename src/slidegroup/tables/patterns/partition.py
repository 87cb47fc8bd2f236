"""Splitting the tiles into patterns. Tiles with nearby homes get in each other's way most."""

import math
from collections.abc import Iterable
from itertools import chain, permutations, zip_longest
from random import Random

from slidegroup.groups.permutation import compose
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.traversal import levels_of, search_tree
from slidegroup.tables.patterns.tiles import is_additive, orbits_of, pattern_viewpoints, pieces_in

# At most this many estimates are stored side by side.
MOST_VIEWS = 4
_MANY_SYMMETRIES = 6
_ADJACENT = 20.0
# The last moves of any solution pass through the cells beside the hole's home.
_BESIDE_HOME = 8.0
# What it costs a later partition to put two tiles together again.
_TOGETHER_BEFORE = 3.0
# Fills a pattern that has room left.
_NO_TILE = -1


def partition(puzzle: Puzzle, size: int, *, compact: bool = True) -> list[tuple[int, ...]]:
    """Sets of up to `size` tiles: disjoint if they are to be added, and otherwise a few full ones.

    An orbit or a colour that fits in a set is kept in one. Making the sets `compact` takes time,
    and does not change their sizes. With several holes the search is much larger, and seldom has a
    symmetry to give it more views. So further partitions follow, each unlike those before it.
    """
    runs = _packed((orbit.tiles for orbit in orbits_of(puzzle)), size)
    if is_additive(puzzle):
        chosen = _disjoint(puzzle, runs[0], size, compact, [])
        if puzzle.hole.is_several and puzzle.goal.is_unique and 1 < size < len(runs[0]):
            for _ in range(MOST_VIEWS - 1):
                chosen += _disjoint(puzzle, runs[0], size, compact, chosen)
        return [tuple(sorted(tiles)) for tiles in chosen]
    by_run, symmetries = [], pattern_viewpoints(puzzle)
    for sets in (_disjoint(puzzle, run, size, compact, []) for run in runs):
        filled = ([*dict.fromkeys([*tiles, *chain(*sets)])][:size] for tiles in sets)
        by_run.append([tuple(sorted(tiles)) for tiles in filled])
    most = MOST_VIEWS
    if len(symmetries) >= _MANY_SYMMETRIES:
        # The images of one set take no room, and do as well as other sets would.
        most = min(most, len(runs))
        images = [seen.points for seen in symmetries]
        for each in by_run:
            each.sort(key=lambda ts: -len({pieces_in(puzzle, compose(ts, to)) for to in images}))
    elif len(symmetries) > 1:
        # A set that has few tiles of its own adds less than a mirror image.
        most = min(most, max(2, int(len(runs[0]) / size + 0.5)))
    return [*dict.fromkeys(filter(None, chain(*zip_longest(*by_run))))][:most]


def _packed(parts: Iterable[list[int]], size: int) -> list[list[int]]:
    """Pack some parts into sets of up to `size`: the largest first, each where it first fits."""
    bins: list[list[int]] = []
    for part in sorted(parts, key=len, reverse=True):
        if roomy := next((tiles for tiles in bins if len(tiles) + len(part) <= size), None):
            roomy += part
        else:
            bins.append(part[:])
    return bins


def _disjoint(
    puzzle: Puzzle, tiles: list[int], size: int, compact: bool, earlier: list[list[int]]
) -> list[list[int]]:
    alike: dict[int, list[int]] = {}
    for tile in tiles:
        alike.setdefault(puzzle.goal.colours[tile], []).append(tile)
    compact &= puzzle.hole.is_on_cells and 1 < size < len(tiles)
    parts = (part for same in alike.values() for part in _runs(same, size))
    sets = _packed([*parts][:: -1 if compact else 1], size)
    if not compact:
        return sets
    slots = [*chain(*([*each, *[_NO_TILE] * (size - len(each))] for each in sets[:-1])), *sets[-1]]
    lone = {same[0] for same in alike.values() if len(same) == 1}
    weights = _closeness(puzzle)
    for a, b in chain(*(permutations(each, 2) for each in earlier)):
        weights[a][b] -= _TOGETHER_BEFORE
    slots = _annealed(slots, lone, size, weights)
    return [[tile for tile in run if tile != _NO_TILE] for run in _runs(slots, size)]


def _runs(tiles: list[int], size: int) -> list[list[int]]:
    return [tiles[start : start + size] for start in range(0, len(tiles), size)]


def _closeness(puzzle: Puzzle) -> list[list[float]]:
    """For each two tiles, how much it is worth to keep them together. A row ends in `_NO_TILE`."""
    board, weights = puzzle.one_hole, []
    beside_home = {cell for hole in puzzle.goal.holes for cell in board.neighbours(hole)}
    for cell in range(puzzle.degree):
        checkpoint()
        distance = levels_of(search_tree(cell, board.neighbours))
        row = (
            _ADJACENT * (distance[other] == 1)
            + _BESIDE_HOME * (cell != other and {cell, other} <= beside_home)
            - distance[other]
            for other in range(puzzle.degree)
        )
        weights.append([*row, 0])
    return weights


def _annealed(tiles: list[int], lone: set[int], size: int, weights: list[list[float]]) -> list[int]:
    """Reorder the `lone` tiles, by simulated annealing, so that each run of `size` weighs most."""
    random, best, best_score, score = Random(0), tiles[:], 0.0, 0.0
    # Larger tables deserve a longer look: this takes a small share of their building time.
    rounds, steps = 2 ** max(0, size - 3), 2500
    for step in range(min(rounds, 12) * steps):
        heat = 0.6 * _ADJACENT * (1 - step % steps / steps) + 0.1
        i, j = (int(random.random() * len(tiles)) for _ in range(2))
        if i // size == j // size or tiles[i] not in lone or tiles[j] not in lone:
            continue
        a, b = weights[tiles[i]], weights[tiles[j]]
        change = sum(b[t] - a[t] for t in tiles[i - i % size :][:size])
        change += sum(a[t] - b[t] for t in tiles[j - j % size :][:size]) - 2 * a[tiles[j]]
        if change >= 0 or random.random() < math.exp(change / heat):
            tiles[i], tiles[j] = tiles[j], tiles[i]
            score += change
            if score > best_score:
                best, best_score = tiles[:], score
    return best

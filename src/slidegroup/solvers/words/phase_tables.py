"""The tables that steer one phase, made from the colouring that the phase must restore.

A *coordinate* follows some sets of tiles, and numbers the ways that they can lie. The simplest ones
follow a single set: one colour, or two colours together. On the cube these turn out to be the
twists, the flips and the slice. Simple coordinates are joined for as long as the result can be
listed. A *table* has the moves needed for each pair of values of two coordinates. A last table
has them for all the coordinates at once, but only near the goal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from slidegroup.groups.chain import Chain
from slidegroup.groups.pieces import find_pieces
from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget, checkpoint
from slidegroup.solvers.near_pairs import with_new_keys
from slidegroup.solvers.words.phase_kernels import UNREACHED, Phase, explore, spread
from slidegroup.solvers.words.subgroups import Subgroup, may_follow
from slidegroup.solvers.words.turns import Turns

# The most values of a simple coordinate and of a joined one, which is read faster if it is small.
_MOST_SIMPLE, _MOST_JOINED = 250_000, 50_000
_TABLES, _ROOM_FOR_A_COLUMN = 4, 24
# A table that is this many times smaller than it may be is not worth the time to read it.
_WORTH_READING = 32
# Colours are also followed in pairs, in an orbit that has no more than so many of several tiles.
_MOST_COLOURS_PAIRED = 8
# The table of nearby positions gets one more layer while it has room for the turns from every
# position so far, so many times over.
_ROOM_TO_GROW, _DEEPEST_NEARBY, _BYTES_TO_LIST_NEARBY = 6, 24, 16

Sets = tuple[tuple[int, ...], ...]


class _Coordinate(NamedTuple):
    """Its values are numbered as they were found, so the solved one is 0."""

    sets: Sets
    weights: Array
    keys: Array
    steps: Array

    @property
    def size(self) -> int:
        return len(self.keys)


@dataclass(frozen=True, eq=False)
class _Simple:
    """A coordinate that follows one set of tiles, and the orbit in which they lie."""

    coordinate: _Coordinate
    orbit: int


def build_phase(
    turns: Turns, played: Sequence[int], goal: Subgroup | Array, entries: int, budget: Budget
) -> Phase:
    """The phase in which some turns lead into a subgroup, or just restore some colours.

    Each of its tables has at most so many entries.
    """
    numbers, inside = np.array(played), goal.turns if isinstance(goal, Subgroup) else ()
    colours = goal.orbits if isinstance(goal, Subgroup) else goal
    needs_sifting = isinstance(goal, Subgroup) and not goal.is_told_by_orbits
    images, cost = turns.images[numbers].astype(np.int16), turns.cost[numbers]
    pairs = _pairs_of_coordinates(images, colours, entries, budget)
    sizes = [row.size * column.size for row, column in pairs]
    budget.require_memory(2 * sum(sizes) + _BYTES_TO_LIST_NEARBY * entries, "the tables of a phase")
    backwards = np.searchsorted(numbers, turns.inverse[numbers])
    depths = [_table(row, column, backwards, cost, budget) for row, column in pairs]
    families = turns.family[numbers].tolist()
    follows = np.array([[may_follow(turns, f, g) for g in families] for f in families])
    coordinates = [coordinate for pair in pairs for coordinate in pair]
    return Phase(
        turns=numbers,
        cost=cost,
        images=images,
        is_inside=np.isin(numbers, inside),
        follows=follows,
        table_start=np.cumsum([0, *sizes[:-1]]),
        depths=np.concatenate(depths),
        # A lone table sees all the coordinates already.
        nearby=_nearby(coordinates, backwards, cost, entries if len(pairs) > 1 else 1, budget),
        colours=colours.astype(np.int64),
        **_packed(coordinates, turns.degree),
        **(_sifting(turns, played, inside) if needs_sifting else _sifting(turns, (), ())),
    )


def _pairs_of_coordinates(
    images: Array, colours: Array, entries: int, budget: Budget
) -> list[tuple[_Coordinate, _Coordinate]]:
    """The coordinates of each table, the largest table first. They differ as much as they can."""
    distinct: dict[bytes, _Simple] = {}
    for orbit, tiles in _simple_sets(images, colours):
        budget.check()
        if (found := _coordinate(images, (tiles,), entries)) and found.size > 1:
            distinct.setdefault(found.steps.tobytes(), _Simple(found, orbit))
    simple = sorted(distinct.values(), key=lambda each: -each.coordinate.size)
    pairs: dict[frozenset[_Simple], tuple[_Coordinate, _Coordinate]] = {}
    uses, random, tries = Counter[_Simple](), Random(0), 0
    while len(pairs) < _TABLES and tries < 2 * _TABLES:
        simple.sort(key=uses.__getitem__)
        row, column, covered = _filled(images, simple, entries)
        if len(covered) < len(simple) and row.size * column.size < entries // _WORTH_READING:
            # The first one leaves no room for the others, so its table would tell little.
            del simple[0]
            continue
        uses.update(covered)
        pairs.setdefault(frozenset(covered), (row, column))
        random.shuffle(simple)
        tries += 1
    return sorted(pairs.values(), key=lambda pair: -pair[0].size * pair[1].size)


def _filled(
    images: Array, simple: list[_Simple], entries: int
) -> tuple[_Coordinate, _Coordinate, list[_Simple]]:
    """Two coordinates for one table, from as many of the simple ones as fit, and which those are.

    Where it can, the second follows other orbits than the first. Tiles of one orbit get in each
    other's way, so many pairs of their values never occur.
    """
    row = column = _coordinate(images, (), 1)
    assert row is not None and column is not None
    covered, orbits, too_large = list[_Simple](), set[int](), set[tuple[int, int]]()
    for each in sorted(simple, key=lambda each: each.orbit != simple[0].orbit):
        room = min(_MOST_JOINED, entries // _ROOM_FOR_A_COLUMN) if covered else entries
        if joined := _joined(images, row, each, max(room, row.size), too_large):
            row = joined if joined.size > row.size else row
            covered.append(each)
            orbits.add(each.orbit)
    too_large.clear()
    for each in sorted((s for s in simple if s not in covered), key=lambda s: s.orbit in orbits):
        if joined := _joined(images, column, each, entries // row.size, too_large):
            column = joined if joined.size > column.size else column
            covered.append(each)
    return row, column, covered


def _joined(
    images: Array, old: _Coordinate, new: _Simple, most: int, too_large: set[tuple[int, int]]
) -> _Coordinate | None:
    """Finding that two do not fit is slow. Once a lone tile has not, no other like it is tried."""
    checkpoint()
    kind = new.orbit, new.coordinate.size
    joined = (
        None if kind in too_large else _coordinate(images, old.sets + new.coordinate.sets, most)
    )
    if joined is None and len(new.coordinate.weights) == 1:
        too_large.add(kind)
    return joined


def _simple_sets(images: Array, colours: Array) -> Iterator[tuple[int, tuple[int, ...]]]:
    """In each orbit, the tiles of one colour, or of two. One sticker stands for a lone piece."""
    pieces = find_pieces(images.shape[1], map(enumerate, images.tolist()))
    followed = set()
    for orbit in pieces.orbits:
        by_colour = defaultdict(list)
        for sticker in orbit.stickers:
            by_colour[colours[sticker]].append(sticker)
        for tiles in by_colour.values():
            if len(tiles) > 1 or pieces.anchors[tiles[0]] not in followed:
                yield orbit.leader, tuple(tiles)
            if len(tiles) == 1:
                followed.add(pieces.anchors[tiles[0]])
        large = [tiles for tiles in by_colour.values() if len(tiles) > 1]
        if len(by_colour) > 2 and len(large) <= _MOST_COLOURS_PAIRED:
            yield from ((orbit.leader, (*one, *other)) for one, other in combinations(large, 2))


def _coordinate(images: Array, sets: Sets, most: int) -> _Coordinate | None:
    """None if the sets can lie in more than so many ways."""
    most = min(most, _MOST_SIMPLE)
    # A key is a sum of random numbers, one for each set on each point.
    homes = np.array([tile for tiles in sets for tile in tiles], np.int64)
    random = np.random.default_rng([*map(len, sets), *homes.tolist()])
    weights = random.integers(1 << 62, size=(len(sets), images.shape[1]))
    weights = np.repeat(weights, np.array([len(tiles) for tiles in sets], np.int64), axis=0)
    keys, steps = np.empty(most, np.int64), np.empty((most, len(images)), np.int32)
    size = explore(images, weights, homes, keys, steps)
    return _Coordinate(sets, weights, keys[:size].copy(), steps[:size].copy()) if size else None


def _in_order_of_keys(coordinate: _Coordinate) -> tuple[Array, int]:
    """Its steps and its solved value, when the values are numbered by their keys."""
    order = np.argsort(coordinate.keys)
    rank = np.argsort(order).astype(np.int32)
    return rank[coordinate.steps[order]], int(rank[0])


def _table(
    row: _Coordinate, column: _Coordinate, backwards: Array, cost: Array, budget: Budget
) -> Array:
    """A search outwards from the goal, one depth at a time."""
    (rows, goal_row), (columns, goal_column) = map(_in_order_of_keys, (row, column))
    rows, columns = (np.ascontiguousarray(steps[:, backwards].T) for steps in (rows, columns))
    depths = np.full((row.size, column.size), UNREACHED, np.uint8)
    depths[goal_row, goal_column] = deepest = 0
    for depth in range(UNREACHED):
        budget.check()
        if spread(depths, depth, rows, columns, cost):
            deepest = depth
        elif depth > deepest + cost.min() and not (depths[depths > depth] < UNREACHED).any():
            break
    return depths.ravel()


def _nearby(
    coordinates: list[_Coordinate], backwards: Array, cost: Array, entries: int, budget: Budget
) -> Array:
    """A hash table with the depths of the positions near the goal, and one more for all others.

    Positions that share an entry leave the least of their depths there, so it is a lower bound.
    """
    table = np.full(1 << entries.bit_length() - 1, UNREACHED, np.uint8)
    mask, goal = len(table) - 1, np.zeros((len(coordinates), 1), np.int32)
    steps = [np.ascontiguousarray(each.steps[:, backwards].T) for each in coordinates]

    def keys_of(values: Array) -> Array:
        return np.asarray(sum(c.keys[row] for c, row in zip(coordinates, values, strict=True)))

    def layer(depth: int) -> Iterator[Array]:
        """The coordinates one turn further out than those listed, in a batch for each turn."""
        for turn in np.flatnonzero(cost <= depth):
            budget.check()
            inner = zip(steps, layers[depth - cost[turn]], strict=True)
            yield np.array([step[turn][row] for step, row in inner])

    # Each layer has a column of coordinates for each position.
    layers, seen = [goal], keys_of(goal)
    while len(layers) < _DEEPEST_NEARBY and len(seen) * len(cost) * _ROOM_TO_GROW < len(table):
        values = np.hstack([goal, *layer(len(layers))])
        seen, new = with_new_keys(seen, keys_of(values))
        layers.append(values[:, new])
    # The last layer is most of the work, and is not kept.
    table[:] = len(layers) + 1
    for values in layer(len(layers)):
        table[keys_of(values) & mask] = len(layers)
    for depth, values in reversed([*enumerate(layers)]):
        table[keys_of(values) & mask] = depth
    return table


def _packed(coordinates: list[_Coordinate], degree: int) -> dict[str, Array]:
    """The fields of `Phase` from `tracked` to `steps`."""
    shape = len(coordinates), max(len(each.weights) for each in coordinates)
    tracked, weights = np.full(shape, -1, np.int64), np.zeros((*shape, degree), np.int64)
    for number, each in enumerate(coordinates):
        tracked[number, : len(each.weights)] = [tile for tiles in each.sets for tile in tiles]
        weights[number, : len(each.weights)] = each.weights
    first = np.cumsum([0, *(each.size for each in coordinates)])
    keys = np.concatenate([np.sort(each.keys) for each in coordinates])
    steps = np.concatenate([_in_order_of_keys(each)[0] for each in coordinates])
    return {"tracked": tracked, "weights": weights, "first": first, "keys": keys, "steps": steps}


def _sifting(turns: Turns, played: Sequence[int], inside: Sequence[int]) -> dict[str, Array]:
    """The subgroup's stabiliser chain, on one sticker of each piece: the last fields of `Phase`."""
    pieces = find_pieces(turns.degree, map(enumerate, turns.generators(played)))
    base = sorted({pieces.anchors[point] for orbit in pieces.orbits for point in orbit.stickers})
    part = Chain(turns.degree, turns.generators(inside), base)
    undo_row = np.full((len(part.levels), turns.degree), -1, np.int64)
    undo: list[tuple[int, ...]] = []
    for number, level in enumerate(part.levels):
        for point, back in level.inverses.items():
            undo_row[number, point] = len(undo)
            undo.append(back)
    rows = np.array(undo, np.int16).reshape(-1, turns.degree)
    return {"base": np.array(part.base, np.int64), "undo_row": undo_row, "undo": rows}

"""Pattern databases: for a few tiles at a time, the moves that they need to get home.

On a sliding puzzle a database counts only the moves of its own tiles, so disjoint ones add up. With
one hole it also knows which region of the board that is in: it is *zero-aware*, as in Clausecker
and Reinefeld's "Zero-aware pattern databases with 1-bit compression for sliding tile puzzles".

Where a move shifts several tiles, or many tiles are wild, a database counts every move, and a
search takes the greatest. Either way a tile is home on any point of its colour.
"""

import gc
import math
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from slidegroup.groups.permutation import Images
from slidegroup.model.arrays import Array, MoveArrays, arrays_of, move_arrays
from slidegroup.model.labelling import endings, homes_of
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import OutOfMemory
from slidegroup.tables.index import arrangements
from slidegroup.tables.index.fibres import distinct
from slidegroup.tables.index.steps import Index, build_index
from slidegroup.tables.patterns.automaton import build_automaton
from slidegroup.tables.patterns.catalogue import catalogue
from slidegroup.tables.patterns.coding import Coding, coding_of
from slidegroup.tables.patterns.costs import TableSize, pattern_bytes
from slidegroup.tables.patterns.locality import nearby_order, row_length, transpose
from slidegroup.tables.patterns.partition import partition
from slidegroup.tables.patterns.tiles import Pattern, is_additive, region_of
from slidegroup.tables.store.table_files import Stored
from slidegroup.tables.sweep.search import Sweep

# Columns of the array `patterns`. In each plane, a pattern's bit for layout L and arrangement A is
# number OFFSET + L * LAYOUT_STRIDE + A * ARRANGEMENT_STRIDE. Its layouts are those from FIRST to
# LAST, and its goal is on SIDE. Its SIZE tiles come last.
OFFSET, LAYOUT_STRIDE, ARRANGEMENT_STRIDE, FIRST, LAST, SIDE, SIZE, TILES = range(8)
# Sequences that the automaton looks at for each second that the databases take, and at most.
# On the 5x5, four times as many spare a tenth of the nodes, and more only cost misses in the cache.
_AUTOMATON_RATE = 40_000
_AUTOMATON_EFFORT, _CATALOGUE_AUTOMATON_EFFORT = 250_000, 1_000_000
# A catalogue has at most so many patterns. It chooses them from random partitions: one for each
# so many of its bytes, up to a limit.
_MOST_PATTERNS, _BYTES_A_TRY, _MOST_TRIES = 150, 5000, 8000
# A search keeps a distance in 15 bits.
FARTHEST = 32_000


@derived
def arrows_of(puzzle: Puzzle) -> MoveArrays:
    """The moves from which the databases' steps are made.

    Databases that add up ignore several holes: one hole stands for them all, and it jumps to any
    free cell by way of an extra place.
    """
    if not puzzle.hole.is_several or not is_additive(puzzle):
        return move_arrays(puzzle)
    hub = puzzle.degree
    jumps = [Move(*ends, ()) for cell in range(hub) for ends in ((cell, hub), (hub, cell))]
    return arrays_of(sorted([*puzzle.one_hole.moves(), *jumps]), hub + 1, None)


def columns_of(puzzle: Puzzle) -> Array:
    """For each of `arrows_of`, its column in the table of steps.

    In a layout of a sliding puzzle, only one of an edge's two arrows can move a tracked tile.
    """
    arrows, edges = arrows_of(puzzle), dict[frozenset[int], int]()
    if not is_additive(puzzle):
        return np.subtract(np.arange(len(arrows.target)), arrows.first[arrows.source])
    ends = map(frozenset, zip(arrows.source.tolist(), arrows.target.tolist(), strict=True))
    return np.array([puzzle.degree not in e and edges.setdefault(e, len(edges)) for e in ends], int)


def patterns_in(stored: Stored, puzzle: Puzzle) -> list[Pattern]:
    """The pattern of each stored database."""
    rows = zip(stored.about["homes"], stored.arrays["patterns"].tolist(), strict=True)
    return [Pattern(puzzle.with_home(home), tuple(row[TILES:][: row[SIZE]])) for home, row in rows]


def build_databases(puzzle: Puzzle, size: TableSize, budget: Budget) -> Stored:
    """A puzzle's databases of one size, and its automaton."""
    with budget.in_force():
        first = [Pattern(puzzle, tiles) for tiles in partition(puzzle, size.tiles)]
        shape = "-".join(str(len(each.tiles)) for each in first)
        shape = shape if len(first) < 9 else f"{size.tiles}-{size.tiles}-..."
        contents = f"{'a catalogue of' if size.is_catalogue else shape} pattern databases"
        budget.report(f"Building {contents}")
        automaton, coding = _automaton(puzzle, size, budget), coding_of(puzzle, size.tiles)
        indexes, databases = _indexed(first, size, budget)
        arrays = _swept(indexes, databases, coding, contents, budget)
        arrays |= {"automaton": automaton, **_joined(indexes, puzzle)}
    if size.is_catalogue:
        most = arrays["patterns"][:, SIZE].max()
        contents = f"{len(databases)} pattern databases of up to {most} tiles"
    homes = [each.pattern.puzzle.home for each in databases]
    about = {"puzzle": puzzle.name[:200], "contents": contents, "homes": homes}
    # The `usual` databases come first, and are whole partitions that serve any position.
    return Stored(about | {"usual": len(first), "coding": coding}, arrays)


def _automaton(puzzle: Puzzle, size: TableSize, budget: Budget) -> Array:
    most = _CATALOGUE_AUTOMATON_EFFORT if size.is_catalogue else _AUTOMATON_EFFORT
    effort = min(most, int(size.seconds * _AUTOMATON_RATE) + 2000)
    automaton = build_automaton(puzzle, effort, False, budget)
    if effort >= _AUTOMATON_RATE:
        # Its sequences refer to each other, and take tens of megabytes that the databases need.
        gc.collect()
    return automaton


class _Database(NamedTuple):
    """A pattern, the number of the index that has its layouts, and the layout of one goal."""

    pattern: Pattern
    which: int
    goal: int


def _indexed(
    first: list[Pattern], size: TableSize, budget: Budget
) -> tuple[list[Index], list[_Database]]:
    """The databases to build, with the indexes that they share. A catalogue takes what fits."""
    puzzle, indexes, databases = first[0].puzzle, list[Index](), list[_Database]()
    wanted, room = iter(first), math.inf
    if size.is_catalogue:
        # Each pattern also takes time whenever a position's views are chosen.
        cost = cache(lambda tiles: pattern_bytes(puzzle, tiles) + size.stored / _MOST_PATTERNS)
        tries, room = min(size.stored // _BYTES_A_TRY, _MOST_TRIES), size.stored
        wanted = islice(catalogue(puzzle, first, size.largest, tries, cost), _MOST_PATTERNS)
    bits, step_words = coding_of(puzzle, size.tiles).planes, int(columns_of(puzzle).max()) + 4
    for pattern in wanted:
        if pattern not in first and pattern_bytes(puzzle, len(pattern.tiles)) > room:
            continue
        more = indexes[:]
        which, goal = _index_for(pattern, more, budget)
        words = more[which].words * bits + (which == len(indexes)) * step_words
        if (needed := 8 * len(more[which].rows) * words) <= room or pattern in first:
            indexes, room = more, room - needed
            databases.append(_Database(pattern, which, goal))
    return indexes, databases


def _index_for(pattern: Pattern, indexes: list[Index], budget: Budget) -> tuple[int, int]:
    """The number of an index that has a pattern's goals, added if need be, and a goal's layout."""
    (puzzle, tiles), fibre = pattern, distinct(len(pattern.tiles))
    rows = [_row_of(puzzle, tiles, ending.tiles, ending.place) for ending in endings(puzzle)]
    for number, index in enumerate(indexes):
        if index.fibre == fibre:
            found = [np.flatnonzero((index.rows == row).all(1)) for row in checked(rows, 1)]
            if all(map(len, found)):
                return number, int(found[0][0])
    indexes.append(build_index(arrows_of(puzzle), rows, fibre, is_additive(puzzle), 0, budget))
    return len(indexes) - 1, 0


def _swept(
    indexes: list[Index], databases: list[_Database], coding: Coding, contents: str, budget: Budget
) -> dict[str, Array]:
    """The distances of all the databases in one array of planes, and the rows that describe it."""
    firsts = np.cumsum([0, *(len(index.rows) for index in indexes)])
    is_transposed = is_additive(databases[0].pattern.puzzle)
    orders = [_order_of(index, is_transposed) for index in indexes]
    lengths = [row_length(len(order)) if is_transposed else len(order) for order in orders]
    words = [lengths[each.which] * indexes[each.which].words for each in databases]
    starts, planes = np.cumsum([0, *words]), np.zeros((sum(words), coding.planes), np.int64)
    table = np.zeros((len(databases), TILES + arrangements.MOST_ORDERED), np.int64)
    for number, ((target, tiles), which, goal) in enumerate(databases):
        index, first, start = indexes[which], firsts[which], starts[number]
        line = f"Building {contents}: {number + 1} of {len(databases)}"
        swept = own = planes[start : starts[number + 1]]
        if is_transposed:
            swept = np.zeros((len(index.rows) * index.words, coding.planes), np.int64)
        sweep = Sweep(index, *_seeds(target, index, tiles, goal), target.is_reversible)
        _fill(swept, sweep, coding, line, budget)
        del sweep
        if is_transposed:
            transpose(swept, orders[which], own)
        strides = (1, lengths[which]) if is_transposed else (64 * index.words, 1)
        table[number, : TILES + len(tiles)] = (
            *(64 * start - first * strides[0], *strides, first, firsts[which + 1]),
            *(index.sides[goal], len(tiles), *tiles),
        )
    return {"patterns": table, "planes": planes}


def _order_of(index: Index, is_transposed: bool) -> Array:
    """An index's layouts, in the order in which a search numbers them."""
    return nearby_order(index.rows) if is_transposed else np.arange(len(index.rows))


def _row_of(puzzle: Puzzle, tiles: tuple[int, ...], board: Images, place: int) -> list[int]:
    """The layout of some tiles, given the tile on each point and the hole's place."""
    cells = sorted(map(board.index, tiles))
    if is_additive(puzzle):
        free = set(range(puzzle.degree)) - set(cells)
        place = min(region_of(puzzle, place, free) if not puzzle.hole.is_several else free)
    return [place, *cells]


def _seeds(puzzle: Puzzle, index: Index, tiles: tuple[int, ...], start: int) -> tuple[Array, Array]:
    """The layouts and codes at distance 0: each tile is home, and the hole is where it may end."""
    homes, colour_on = homes_of(puzzle), np.full(puzzle.degree, -1, np.int16)
    wanted = [puzzle.goal.colours[tile] for tile in tiles]
    for colour in wanted:
        colour_on[homes[colour]] = colour
    places, colours = index.rows[:, 0], colour_on[index.rows[:, 1:]]
    is_goal = (np.sort(colours, axis=1) == sorted(wanted)).all(axis=1)
    if not is_additive(puzzle):
        is_goal &= np.isin(places, list(puzzle.goal.places()))
    elif (colour_on >= 0).sum() == len(tiles) and not puzzle.goal.loose_holes:
        # The tiles end on just these cells, so the hole's region is known.
        is_goal &= places == places[start]
    layouts, seeds = np.flatnonzero(is_goal), []
    slots = arrangements.sequences(index.fibre.parts)
    for shown in np.unique(colours[layouts], axis=0):
        codes = np.flatnonzero((shown[slots] == wanted).all(axis=1))
        alike = layouts[(colours[layouts] == shown).all(axis=1)]
        seeds.append([np.repeat(alike, len(codes)), np.tile(codes, len(alike))])
    layouts, codes = np.concatenate(seeds, axis=1)
    return layouts, codes


def _fill(planes: Array, sweep: Sweep, coding: Coding, line: str, budget: Budget) -> None:
    total = int(sweep.missing.sum(dtype=np.int64)) + int(sweep.layer.gains.sum(dtype=np.int64))
    seen = 0
    for distance in range(1, FARTHEST):
        seen += int(sweep.layer.gains.sum(dtype=np.int64))
        budget.report(line, seen / total)
        if not sweep.advance(budget, planes, coding.code(distance)):
            return
    raise OutOfMemory(
        f"pattern databases hold distances up to {FARTHEST:,} moves, and this puzzle needs more"
    )


def shuffled_fives() -> Array:
    """For each shuffle of five distinct tiles and each of 64 bits, the bit that it goes to."""
    padded = np.pad(arrangements.shuffled_bits(), [(0, 0), (0, 64 - arrangements.WORD)])
    return padded.astype(np.uint8)


def _joined(indexes: list[Index], puzzle: Puzzle) -> dict[str, Array]:
    """The indexes as a search wants them, with their layouts numbered in one sequence.

    A step has a row of `reorderings` in its low bits, and its new layout above them. That row says,
    for each word of the layout, which word it goes to and by which shuffle. Steps take half a word
    each where that is enough, since a search waits less for a smaller table.

    A layout is found by its *signature*: the sum of a random number for the hole's place and one
    for each of its cells. The signatures of each index are sorted.
    """
    columns, places = columns_of(puzzle), len(arrows_of(puzzle).first)
    total = sum(len(index.rows) for index in indexes)
    shift = (sum(len(index.cosets) for index in indexes) - 1).bit_length()
    kind: type = np.int32 if total << shift <= 2**31 else np.int64
    steps: Array = np.full((total, columns.max() + 1), -1, kind)
    reorderings = np.zeros((1 << shift, max(index.words for index in indexes)), np.int32)
    terms = np.random.default_rng(0).integers(2**63, size=(2, max(places, puzzle.degree)))
    signatures, by_signature, sides, first, offset = [], [], [], 0, 0
    for index in indexes:
        odd = arrangements.parities()[index.shuffles][..., None]
        words = 2 * index.cosets[..., None] + (odd ^ np.arange(2))
        images = (index.shuffles[..., None] << 16 | words << 6).reshape(-1, index.words)
        reorderings[offset : offset + len(images), : index.words] = images
        order = _order_of(index, is_additive(puzzle))
        numbers: Array = (first + np.argsort(order)).astype(kind)
        packed = numbers[index.targets] << shift | offset + index.rearrangements
        steps[numbers[index.sources], columns[index.arrows]] = packed
        sums = terms[0, index.rows[:, 0]] + sum(terms[1, cells] for cells in index.rows.T[1:])
        ascending, layouts = np.unique(sums, return_index=True)
        assert len(ascending) == len(sums), "no two layouts share a signature"
        signatures.append(ascending)
        by_signature.append(numbers[layouts].astype(np.int32))
        sides.append(index.sides[order])
        first, offset = first + len(sums), offset + len(images)
    return {
        "steps": steps,
        "reorderings": reorderings,
        "terms": terms,
        "signatures": np.concatenate(signatures),
        "by_signature": np.concatenate(by_signature),
        "sides": np.concatenate(sides),
    }

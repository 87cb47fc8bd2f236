"""Pattern databases made ready for a search, with the symmetries that get more out of them.

A database holds the distances of whatever tiles belong on some set of cells. Seen through a
symmetry of the board, it therefore serves for other tiles too, or for a goal with the hole
elsewhere. Where distances add up, any look-ups that take in each tile once make a view.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain, islice
from typing import NamedTuple

import numpy as np

from slidegroup.groups.permutation import Images, compose, inverse
from slidegroup.model.arrays import Array
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import Stopped
from slidegroup.solvers.optimal.entries import NO_NOTES, Ranking, Tables, find_entries
from slidegroup.tables.index.fibres import distinct
from slidegroup.tables.patterns.costs import TableSize
from slidegroup.tables.patterns.covers import can_be_turned, exact_covers, mask_of, symmetries_of
from slidegroup.tables.patterns.databases import (
    TILES,
    arrows_of,
    columns_of,
    patterns_in,
    shuffled_fives,
    stored_patterns,
)
from slidegroup.tables.patterns.partition import MOST_VIEWS
from slidegroup.tables.patterns.tiles import Pattern, is_additive, region_of
from slidegroup.tables.store.table_files import Stored

_MOST_COVERS = 3000
_MOST_CHOSEN = 32


class Lookup(NamedTuple):
    """A pattern by number, the cell as which it sees each cell, and the tiles that it follows."""

    pattern: int
    seen: Images
    tiles: tuple[int, ...]


View = tuple[Lookup, ...]


class Heuristic(NamedTuple):
    """Some views, as arrays for the kernels. A position's estimate is the greatest of theirs."""

    tables: Tables
    ranking: Ranking

    def entries(self, position: Position) -> Array:
        """The position's entry in each look-up."""
        boards, places = np.array([position.tiles]), np.array([position.place])
        return find_entries(*self, boards, places, NO_NOTES).ravel()


class Candidates(NamedTuple):
    """Views to choose from, and a heuristic that reads each of their look-ups by itself.

    A row of `members` has the numbers of one view's look-ups. A short row is filled up with the
    number after the last look-up's.
    """

    views: list[View]
    members: Array
    lookups: Heuristic


class Databases:
    """Stored databases, and the ways to read them."""

    def __init__(self, puzzle: Puzzle, stored: Stored):
        self._puzzle, self._arrays, self._about = puzzle, stored.arrays, stored.about
        self._patterns, self._views = patterns_in(stored, puzzle), dict[int, list[View]]()
        self._candidates: dict[int, Candidates] = {}
        self._chosen: dict[tuple[tuple[View, ...], int], Heuristic] = {}

    @cached_property
    def usual_views(self) -> list[View]:
        """The stored partitions, each through the symmetries that keep the goal; no two alike."""
        puzzle, partitions = self._puzzle, [list[int]()]
        tiles = puzzle.degree - puzzle.hole.count if is_additive(puzzle) else 1
        sizes = (len(pattern.tiles) for pattern in self._patterns[: self._about["usual"]])
        for number, total in enumerate(accumulate(sizes)):
            partitions[-1].append(number)
            if total % tiles == 0:
                partitions.append([])
        views: dict[frozenset[object], View] = {}
        for seen in symmetries_of(puzzle, fixing_home=True):
            for numbers in partitions[:-1]:
                view = tuple(self._lookup(number, seen) for number in numbers)
                views.setdefault(frozenset(mask_of(each.tiles) for each in view), view)
        return list(views.values())[:MOST_VIEWS]

    @cached_property
    def usual(self) -> Heuristic:
        return self.heuristic(self.usual_views)

    def views(self, home: int) -> list[View]:
        """Every view for the goal that has the hole at `home`."""
        if home not in self._views:
            self._views[home] = self._find_views(home)
        return self._views[home]

    def candidates(self, home: int) -> Candidates:
        if home not in self._candidates:
            views = self.views(home)
            numbers = {each: n for n, each in enumerate(dict.fromkeys(chain(*views)))}
            members = np.full((len(views), max(map(len, views))), len(numbers))
            for row, view in zip(members, views, strict=True):
                row[: len(view)] = [numbers[lookup] for lookup in view]
            lookups = self.heuristic([(each,) for each in numbers], home)
            self._candidates[home] = Candidates(views, members, lookups)
        return self._candidates[home]

    def chosen(self, views: tuple[View, ...], home: int) -> Heuristic:
        """The heuristic of some views. They may come from another machine, so they are checked."""
        if (heuristic := self._chosen.get((views, home))) is None:
            if any(view not in self.views(home) for view in views):
                raise Stopped("a worker's pattern databases differ: give all the same slidegroup")
            if len(self._chosen) > _MOST_CHOSEN:
                self._chosen.clear()
            self._chosen[views, home] = heuristic = self.heuristic(views, home)
        return heuristic

    def heuristic(self, views: Sequence[View], home: int | None = None) -> Heuristic:
        """The greatest of some views, which are read in turn, for the goal with a `home`."""
        puzzle, arrays, moves = self._puzzle, self._arrays, arrows_of(self._puzzle)
        lookups, adds = [*chain(*views)], is_additive(puzzle)
        rows = arrays["patterns"][[lookup.pattern for lookup in lookups]]
        view_of = np.repeat(np.arange(len(views)), list(map(len, views)))
        owners = np.zeros((len(views), puzzle.degree), np.int64)
        for number, lookup in enumerate(lookups):
            rows[number, TILES : TILES + len(lookup.tiles)] = lookup.tiles
            owners[view_of[number], list(lookup.tiles) if adds else slice(None)] = number
        seen_cells, columns = np.array([lookup.seen for lookup in lookups]), columns_of(puzzle)
        is_by_cell = adds or bool(puzzle.rule.rectangle and not puzzle.hole.is_several)
        if is_by_cell:
            column = np.zeros((len(moves.first), len(moves.first)), np.int64)
            column[moves.source, moves.target] = columns
            columns = column[seen_cells[:, self._ends[:, 0]], seen_cells[:, self._ends[:, 1]]]
        tables = Tables(
            arrays["automaton"],
            arrays["steps"],
            arrays["reorderings"],
            shuffled_fives().ravel(),
            arrays["planes"],
            rows,
            owners,
            np.broadcast_to(columns, (len(lookups), len(self._ends))).astype(np.int64, order="C"),
            (self._ends * adds).astype(np.uint8),
            _changes(arrays["planes"].shape[1]),
        )
        ranking = Ranking(
            *(arrays["terms"], arrays["signatures"], arrays["by_signature"], arrays["sides"]),
            *(view_of, seen_cells, distinct(max(len(each.tiles) for each in lookups)).bits),
            *(moves.first if adds else moves.first[:0], moves.target),
            min(puzzle.holes(puzzle.home if home is None else home)) if is_by_cell else -1,
        )
        return Heuristic(tables, ranking)

    @cached_property
    def _ends(self) -> Array:
        return np.array([self._puzzle.hole.step_of(move)[:2] for move in self._puzzle.moves()])

    def _lookup(self, number: int, seen: Images) -> Lookup:
        return Lookup(number, seen, compose(self._patterns[number].tiles, inverse(seen)))

    def _find_views(self, home: int) -> list[View]:
        puzzle = self._puzzle
        if not can_be_turned(puzzle):
            return self.usual_views
        by_mask: dict[int, Lookup] = {}
        for number, pattern in enumerate(self._patterns):
            homes = _homes_of(pattern)
            for seen in symmetries_of(puzzle, fixing_home=False):
                if seen[home] in homes:
                    lookup = self._lookup(number, seen)
                    by_mask.setdefault(mask_of(lookup.tiles), lookup)
        if not is_additive(puzzle):
            return [(lookup,) for lookup in by_mask.values()]
        cells = (1 << puzzle.degree) - 1 - (1 << home)
        covers = exact_covers(cells, list(by_mask), len(self.usual_views[0]))
        return [tuple(map(by_mask.__getitem__, cover)) for cover in islice(covers, _MOST_COVERS)]


def databases_for(puzzle: Puzzle, size: TableSize, budget: Budget) -> Databases:
    """The databases of one size, built if need be."""
    loaded = stored_patterns(puzzle, size, budget)
    return loaded.prepare(Databases, lambda: Databases(puzzle, loaded.stored))


def _homes_of(pattern: Pattern) -> set[int]:
    """The homes of the hole that a database serves for: it knows only the hole's region."""
    puzzle = pattern.puzzle
    if not is_additive(puzzle):
        return {puzzle.home}
    return region_of(puzzle, puzzle.home, set(range(puzzle.degree)).difference(pattern.tiles))


def _changes(planes: int) -> Array:
    """The change in a distance, from its two low bits before a step and its stored bits after."""
    if planes > 2:
        return np.zeros(0, np.int64)
    changes = np.zeros((4, 4), np.int64)
    for old in range(4):
        for change in (-1, 1) if planes == 1 else (-1, 0, 1):
            changes[old, (old + change) % 4 >> 2 - planes] = change
    return changes.ravel()

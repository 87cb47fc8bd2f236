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

from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.arrays import Array
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import Stopped
from slidegroup.solvers.optimal.entries import NO_NOTES, Ranking, Tables, find_entries
from slidegroup.tables.index.fibres import distinct
from slidegroup.tables.patterns.coding import Coding
from slidegroup.tables.patterns.costs import TableSize
from slidegroup.tables.patterns.covers import exact_covers, mask_of
from slidegroup.tables.patterns.databases import (
    TILES,
    arrows_of,
    columns_of,
    patterns_in,
    shuffled_fives,
)
from slidegroup.tables.patterns.partition import MOST_VIEWS
from slidegroup.tables.patterns.tiles import (
    Pattern,
    is_additive,
    pattern_viewpoints,
    pieces_in,
    region_of,
)
from slidegroup.tables.sizes import stored_tables
from slidegroup.tables.store.cache import Loaded
from slidegroup.tables.store.table_files import Stored
from slidegroup.tables.symmetries import Viewpoint, can_go_backwards, viewpoints

# The usual views, where each is a single look-up.
_MOST_USUAL = 8
_MOST_COVERS = 3000
_MOST_CHOSEN = 32


class Lookup(NamedTuple):
    """A pattern by number, the symmetry through which it is read, and the tiles that it follows."""

    pattern: int
    seen: Viewpoint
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
        self._coding = Coding(*stored.about["coding"])
        self._candidates: dict[int, Candidates] = {}
        self._chosen: dict[tuple[tuple[View, ...], int], Heuristic] = {}

    @cached_property
    def _symmetric_views(self) -> list[View]:
        """The stored partitions, each through the symmetries that keep the goal; no two alike."""
        puzzle, partitions = self._puzzle, [list[int]()]
        tiles = puzzle.degree - puzzle.hole.count if is_additive(puzzle) else 1
        sizes = (len(pattern.tiles) for pattern in self._patterns[: self._about["usual"]])
        for number, total in enumerate(accumulate(sizes)):
            partitions[-1].append(number)
            if total % tiles == 0:
                partitions.append([])
        views: dict[frozenset[object], View] = {}
        for seen in pattern_viewpoints(puzzle):
            for numbers in partitions[:-1]:
                view = tuple(self._lookup(number, seen) for number in numbers)
                views.setdefault(frozenset(pieces_in(puzzle, each.tiles) for each in view), view)
        return list(views.values())

    @cached_property
    def usual_views(self) -> list[View]:
        """The few views that serve any position, when none are chosen for it."""
        if is_additive(self._puzzle):
            return self._symmetric_views[:MOST_VIEWS]
        # Each next view is the one that has least in common with any before it.
        left = {view: pieces_in(self._puzzle, view[0].tiles) for view in self._symmetric_views}
        chosen: dict[View, frozenset[int]] = {}
        # With many moves, few children get past the first views, so later ones cost little.
        most = min(max(MOST_VIEWS, self._arrays["automaton"].shape[1] // 2), _MOST_USUAL)

        def likeness(view: View) -> list[int]:
            return sorted((len(left[view] & other) for other in chosen.values()), reverse=True)

        while left and len(chosen) < most:
            view = min(left, key=likeness)
            chosen[view] = left.pop(view)
        return list(chosen)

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
            lookups = self.heuristic([(each,) for each in numbers])
            self._candidates[home] = Candidates(views, members, lookups)
        return self._candidates[home]

    def chosen(self, views: tuple[View, ...], home: int) -> Heuristic:
        """The heuristic of some views. They may come from another machine, so they are checked."""
        if (heuristic := self._chosen.get((views, home))) is None:
            if any(view not in self.views(home) for view in views):
                raise Stopped(
                    "a worker has other pattern databases than this machine; "
                    "install the same version of slidegroup on every worker"
                )
            if len(self._chosen) > _MOST_CHOSEN:
                self._chosen.clear()
            self._chosen[views, home] = heuristic = self.heuristic(views)
        return heuristic

    def heuristic(self, views: Sequence[View]) -> Heuristic:
        """The greatest of some views, which are read in turn."""
        puzzle, arrays, moves = self._puzzle, self._arrays, arrows_of(self._puzzle)
        lookups, adds = [*chain(*views)], is_additive(puzzle)
        rows = arrays["patterns"][[lookup.pattern for lookup in lookups]]
        view_of = np.repeat(np.arange(len(views)), list(map(len, views)))
        owners = np.zeros((len(views), puzzle.degree), np.int64)
        for number, lookup in enumerate(lookups):
            rows[number, TILES : TILES + len(lookup.tiles)] = lookup.tiles
            owners[view_of[number], list(lookup.tiles) if adds else slice(None)] = number
        seen_cells = np.array([lookup.seen.points for lookup in lookups])
        seen_places, columns = np.array([each.seen.places for each in lookups]), columns_of(puzzle)
        if not puzzle.hole.is_several:
            columns = columns[[lookup.seen.moves for lookup in lookups],]
        elif adds:
            # One hole stands for them all, so a place is any empty cell, and a move is its slide.
            column = np.zeros((len(moves.first), len(moves.first)), np.int64)
            column[moves.source, moves.target] = columns
            columns = column[seen_cells[:, self._ends[:, 0]], seen_cells[:, self._ends[:, 1]]]
            holes = [puzzle.holes(place)[0] for place in range(puzzle.place_count)]
            seen_places = seen_cells.take(holes, axis=1)
        else:
            columns = np.tile(columns, (len(lookups), 1))
            seen_places = np.tile(np.arange(puzzle.place_count), (len(lookups), 1))
        tables = Tables(
            arrays["automaton"],
            arrays["steps"],
            arrays["reorderings"],
            shuffled_fives().ravel(),
            arrays["planes"],
            rows,
            owners,
            columns.astype(np.int64, order="C"),
            (self._ends * adds).astype(np.uint8),
            self._coding.changes(),
        )
        ranking = Ranking(
            *(arrays["terms"], arrays["signatures"], arrays["by_signature"]),
            arrays["sides"][: None if self._coding.is_two_sided else 0],
            *(view_of, seen_cells, seen_places),
            distinct(max(len(each.tiles) for each in lookups)).bits,
            *(moves.first if adds else moves.first[:0], moves.target),
        )
        return Heuristic(tables, ranking)

    @cached_property
    def _ends(self) -> Array:
        return np.array([self._puzzle.hole.step_of(move)[:2] for move in self._puzzle.moves()])

    def _lookup(self, number: int, seen: Viewpoint) -> Lookup:
        return Lookup(number, seen, compose(self._patterns[number].tiles, inverse(seen.points)))

    def _find_views(self, home: int) -> list[View]:
        puzzle = self._puzzle
        if not can_go_backwards(puzzle):
            return self._symmetric_views
        lookups: dict[frozenset[int], Lookup] = {}
        for number, pattern in enumerate(self._patterns):
            homes = _homes_of(pattern)
            for seen in viewpoints(puzzle, keeping_goal=False):
                if seen.places[home] in homes:
                    lookup = self._lookup(number, seen)
                    lookups.setdefault(pieces_in(puzzle, lookup.tiles), lookup)
        if not is_additive(puzzle):
            return [(lookup,) for lookup in lookups.values()]
        by_mask = {mask_of(tiles): lookup for tiles, lookup in lookups.items()}
        cells = (1 << puzzle.degree) - 1 - (1 << home)
        covers = exact_covers(cells, list(by_mask), len(self.usual_views[0]))
        return [tuple(map(by_mask.__getitem__, cover)) for cover in islice(covers, _MOST_COVERS)]


def databases_for(puzzle: Puzzle, size: TableSize, budget: Budget) -> Databases:
    """The databases of one size, built if need be."""
    return databases_in(stored_tables(puzzle, size, budget), puzzle)


def databases_in(loaded: Loaded, puzzle: Puzzle) -> Databases:
    return loaded.prepare(Databases, lambda: Databases(puzzle, loaded.stored))


def _homes_of(pattern: Pattern) -> set[int]:
    """The homes of the hole that a database serves for: it knows only the hole's region."""
    puzzle = pattern.puzzle
    if not is_additive(puzzle):
        return {puzzle.home}
    return region_of(puzzle, puzzle.home, set(range(puzzle.degree)).difference(pattern.tiles))

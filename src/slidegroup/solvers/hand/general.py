"""A by-hand method for any small puzzle: a few loops for each step down a stabiliser chain."""

import heapq
import math
from collections.abc import Sequence
from itertools import count

from slidegroup.model.loops import loop_group
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_out
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.traversal import levels_of
from slidegroup.solvers.hand.bidirectional import BidirectionalSearch, too_large
from slidegroup.solvers.hand.crib import Crib, Loop, Recipe, Stage, length_of, named

POINT_LIMIT = 64
_MOST_PLACES = 5_000
# One more loop is worth memorising if it cuts a stage's moves to this share.
_WORTH_LEARNING = 0.8
_MOST_TRIED = 12

_ORIGIN = (
    "Each stage brings one tile home and keeps the earlier ones there. Its sequences were found "
    "by search. The cycle (a b c) says that the tile on a goes to b."
)


def general_crib(puzzle: Puzzle, budget: Budget) -> Crib:
    group = loop_group(puzzle)
    if not group.factors:
        return Crib(puzzle, (), "No closed path moves a tile, so there is nothing to memorise.")
    if puzzle.degree > POINT_LIMIT:
        kind = "cells" if puzzle.faces == 1 else "stickers"
        raise too_large(puzzle, f"it has more than {POINT_LIMIT} {kind}")
    if puzzle.hole.is_several and puzzle.place_count > _MOST_PLACES:
        raise too_large(puzzle, f"its holes can lie in more than {_MOST_PLACES:,} ways")
    search = BidirectionalSearch(puzzle, budget)
    stages: list[Stage] = []
    for tile in _farthest_first(puzzle):
        orbit = group.orbit(tile)
        sources = len(orbit) - 1
        if tile in puzzle.goal.free or len({puzzle.goal.colours[point] for point in orbit}) < 2:
            continue
        budget.report(f"finding sequences for tile {puzzle.tile_names[tile]}")
        kept = [stage.tile for stage in stages]
        pool: dict[int, Loop] = {}
        for length in count(1):
            pool = search.fetching(tile, length, kept) | pool
            if len(_recipes(tile, list(pool.values()))) == sources:
                break
        loops = named(_few(tile, list(pool.values()), sources, budget), len(stages) + 1)
        stages.append(Stage(tile, _recipes(tile, loops)))
        group = group.stabiliser(puzzle.labels[tile])
    return Crib(puzzle, tuple(stages), _ORIGIN)


def _farthest_first(puzzle: Puzzle) -> list[int]:
    """The points, farthest from the hole's home first, so that the last need only short loops."""
    distance = levels_of(tree_out(puzzle))
    nearest = {
        point: steps for place, steps in reversed(distance.items()) for point in puzzle.holes(place)
    }
    return sorted(range(puzzle.degree), key=lambda point: -nearest.get(point, 0))


def _few(tile: int, pool: Sequence[Loop], sources: int, budget: Budget) -> list[Loop]:
    """Choose loops one at a time, until every case is covered and one more would save little."""

    def shortfall(loops: list[Loop]) -> tuple[int, int]:
        budget.check()
        recipes = _recipes(tile, loops)
        return sources - len(recipes), sum(map(length_of, recipes.values()))

    chosen: list[Loop] = []
    while True:
        uncovered, moves = shortfall(chosen)
        # Loops for the cases that are now served worst are the likeliest to help.
        served = {point: length_of(recipe) for point, recipe in _recipes(tile, chosen).items()}
        likely = sorted(pool, key=lambda loop: -served.get(loop.images.index(tile), math.inf))
        extended = min(([*chosen, loop] for loop in likely[:_MOST_TRIED]), key=shortfall)
        if not uncovered and shortfall(extended)[1] > _WORTH_LEARNING * moves:
            return chosen
        chosen = extended


def _recipes(tile: int, loops: Sequence[Loop]) -> dict[int, Recipe]:
    """The fewest moves, in these loops, that bring a tile home from each point: by Dijkstra."""
    recipes: dict[int, Recipe] = {}
    queue: list[tuple[int, int, Recipe]] = [(0, tile, ())]
    while queue:
        moves, point, recipe = heapq.heappop(queue)
        if point not in recipes:
            recipes[point] = recipe
            for loop in loops:
                if loop.images[point] != point:
                    source = loop.images.index(point)
                    heapq.heappush(queue, (moves + len(loop.moves), source, (loop, *recipe)))
    del recipes[tile]
    return recipes

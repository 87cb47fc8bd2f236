"""Solving as a person would: bring the hole home, then one tile at a time by memorised loops."""

from collections.abc import Sequence

from slidegroup.families.plane import plane_labelling
from slidegroup.groups.colourings import transporter
from slidegroup.groups.permutation import compose
from slidegroup.model.labelling import labelled
from slidegroup.model.loops import loop_group
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import way_home
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.runtime.text import listed
from slidegroup.solvers.hand.crib import Crib, Stage, length_of, repeats_text, runs_of
from slidegroup.solvers.hand.general import general_crib
from slidegroup.solvers.hand.siehler import siehler_crib
from slidegroup.solvers.solution import Found, Step


def solve_by_hand(position: Position, budget: Budget, goal: Position | None = None) -> Found:
    """If the position's tiles were renamed after a `goal`, the steps use their real names."""
    puzzle, steps = position.puzzle, []
    names = compose(goal.tiles, goal.puzzle.tile_names) if goal else puzzle.tile_names
    if puzzle.goal.loose_holes:
        # The holes may have to end somewhere other than at home.
        start = labelled(position)
        assert start is not None
        puzzle = puzzle.with_home(start.puzzle.home)
        position = Position(puzzle, start.tiles, start.place)
    crib, labels = crib_of(puzzle, budget=budget), puzzle.labels
    if position.is_solved:
        return Found([], 0, ())
    if moves := tuple(way_home(puzzle, position.place)):
        homes = listed([labels[hole] for hole in puzzle.goal.holes])
        who = (
            f"holes go home to {homes}"
            if puzzle.hole.is_several
            else f"hole goes home to {puzzle.places[puzzle.home]}"
        )
        steps.append(Step("Hole", f"The {who}: {Path(puzzle, position.place, moves)}", moves))
        position = position.after(moves)
    for number, stage in enumerate(crib.stages, 1):
        point = _source(position, crib.stages[:number])
        for loop, times in runs_of(stage.recipes.get(point, ())):
            tile, position = position.tiles[point], position.after(loop.moves * times)
            source, point = point, position.tiles.index(tile)
            description = (
                f"Tile {names[stage.tile]} goes from {labels[source]} to {labels[point]}: "
                f"play {loop.name} = {crib.path(loop)}{repeats_text(times)}"
                f"{' (a reconstruction)' if loop.reconstructed else ''}"
            )
            steps.append(Step(f"Stage {number}", description, loop.moves * times))
    return Found([move for step in steps for move in step.moves], 1, tuple(steps))


def _source(position: Position, stages: Sequence[Stage]) -> int:
    """The point from which the last of some stages fetches its tile.

    Of alike tiles it takes the one with the shortest recipe that leaves the rest solvable.
    """
    puzzle, (tile, recipes, _) = position.puzzle, stages[-1]
    if puzzle.goal.is_unique:
        return position.tiles.index(tile)
    rest = loop_group(puzzle).stabiliser(*(puzzle.labels[stage.tile] for stage in stages))

    def will_do(point: int) -> bool:
        after = position.after(move for loop in recipes.get(point, ()) for move in loop.moves)
        return transporter(rest, after.colours, puzzle.goal.colours) is not None

    points = [tile, *sorted(recipes, key=lambda point: length_of(recipes[point]))]
    return next(
        p for p in points if position.colours[p] == puzzle.goal.colours[tile] and will_do(p)
    )


@derived
def crib_of(puzzle: Puzzle, *, budget: Budget) -> Crib:
    """Siehler's method where the rule and the goal are those of M13; otherwise the general one."""
    cells = puzzle.goal.is_permutation and plane_labelling(puzzle)
    return siehler_crib(puzzle, cells, budget) if cells else general_crib(puzzle, budget)

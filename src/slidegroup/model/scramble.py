"""Uniformly random solvable positions."""

from bisect import bisect_right
from itertools import accumulate
from random import Random

from slidegroup.groups.permutation import compose
from slidegroup.model.labelling import classes_of
from slidegroup.model.loops import loop_group
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import carried


def random_position(puzzle: Puzzle, random: Random) -> Position:
    """A uniform element of the loop group, with the hole then taken to a uniform place.

    Every position that looks different is as likely as any other.
    """
    tiles = loop_group(puzzle).random_element(random).images
    if puzzle.goal.loose_holes:
        classes = classes_of(puzzle)
        totals = list(accumulate(classes.values()))
        chosen = list(classes)[bisect_right(totals, random.randrange(totals[-1]))]
        tiles = compose(tiles, chosen.tiles)
    return carried(Position(puzzle, tiles, puzzle.home), random.randrange(puzzle.place_count))


def shown_for(relative: Position, goal: Position | None) -> Position:
    """The position to show a user: as `renamed_for`, but tiles that do not matter stay `?`."""
    return relative if goal is None or goal.free else renamed_for(relative, goal)


def renamed_for(relative: Position, goal: Position) -> Position:
    """Undo `Position.relative_to`: give the tiles the names that they have in the goal."""
    return Position(goal.puzzle, compose(relative.tiles, goal.tiles), relative.place)

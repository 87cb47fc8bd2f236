"""Uniformly random solvable positions."""

from random import Random

from slidegroup.groups.permutation import compose
from slidegroup.model.loops import loop_group
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import way_out


def random_position(puzzle: Puzzle, random: Random) -> Position:
    """A uniform element of the loop group, with the hole then taken to a uniform place."""
    closed = Position(puzzle, loop_group(puzzle).random_element(random).images, puzzle.home)
    return closed.after(way_out(puzzle, random.randrange(len(puzzle.places))))


def renamed_for(relative: Position, goal: Position) -> Position:
    """The position that stands to `goal` as `relative` stands to its own solved position."""
    return Position(goal.puzzle, compose(relative.tiles, goal.tiles), relative.place)

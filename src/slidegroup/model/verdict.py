"""Whether a position can reach a goal, with a reason that a person can follow."""

from collections.abc import Iterable
from dataclasses import dataclass

from slidegroup.model.goals import GOALS, named_goal
from slidegroup.model.invariants import in_words_of, why_moves_fail
from slidegroup.model.labelling import as_read, labelled
from slidegroup.model.path import Path
from slidegroup.model.position import Position, solved
from slidegroup.model.reasons import (
    reason_by_tiles,
    reason_by_zones,
    why_colours_differ,
    why_colours_match,
)
from slidegroup.model.routes import closed, way_home
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.text import listed, shorten


@dataclass(frozen=True)
class Verdict(Tabular):
    """True or false as the position can be solved or not.

    >>> import slidegroup as sg
    >>> verdict = sg.check("m13", "(1 2)")
    >>> verdict.solvable, "odd" in verdict.reason
    (False, True)
    """

    position: Position
    goal: Position
    solvable: bool
    reason: str

    def __bool__(self) -> bool:
        return self.solvable


def is_solvable(position: Position) -> bool:
    return labelled(position) is not None


def judge(position: Position, goal: Position | None = None) -> Verdict:
    """With no goal, the solved position is assumed, and other usual goals are pointed out."""
    target = goal or solved(position.puzzle)
    relative = position.relative_to(goal) if goal else position
    puzzle, names = relative.puzzle, target.puzzle.tile_names
    if relative.is_solved:
        return Verdict(position, target, True, "It is the goal already.")

    def tiles(points: Iterable[int]) -> str:
        return listed([names[target.tiles[point]] for point in points])

    if puzzle.goal.is_unique and puzzle.hole.is_several:
        solvable, reason = reason_by_zones(relative, tiles)
    elif puzzle.goal.is_unique:
        solvable, reason = reason_by_tiles(closed(relative), tiles)
    else:
        here = closed(as_read(relative))
        solvable = is_solvable(here)
        reason = (why_colours_match if solvable else why_colours_differ)(here)
        if puzzle.goal.loose_holes and not solvable:
            reason += "; no other cell on which the hole may end does better"
        if puzzle.hole.is_several and relative.place != puzzle.home:
            reason = f"once the holes have been brought home, {reason}"
    if puzzle.generators:
        failure = None if solvable else why_moves_fail(relative, puzzle.generators)
        reason = failure or in_words_of(puzzle, reason)
    if not puzzle.hole.is_several and relative.place != puzzle.home:
        carried = Path(puzzle, relative.place, tuple(way_home(puzzle, relative.place)))
        reason = f"once {shorten(str(carried))} has brought the hole home, {reason}"
    reason = f"{reason[0].upper()}{reason[1:]}."
    if not solvable and goal is None and puzzle.classic_grid and not puzzle.marks:
        others = [name for name in GOALS if _can_reach(position, name, target)]
        if others:
            reason += f" It can be solved if the goal is {listed(others, last='or')}."
    return Verdict(position, target, solvable, reason)


def _can_reach(position: Position, name: str, besides: Position) -> bool:
    goal = named_goal(position.puzzle, name)
    return goal != besides and is_solvable(position.relative_to(goal))

"""What every algorithm assumes of a puzzle. One that a user builds is checked for it, once."""

from collections.abc import Sequence

from slidegroup.model.holes import Hole
from slidegroup.model.lattice import Grid, Lattice
from slidegroup.model.pushes import Rectangle
from slidegroup.model.puzzle_goal import PuzzleGoal
from slidegroup.model.rules import Rule
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import ANY, HOLE, printable, shorten
from slidegroup.runtime.traversal import search_tree

MOST_HOLES = 1000


def check_cells(cells: Sequence[str], faces: int, each: Sequence[int], grid: Grid | None) -> None:
    if faces < 1 or not 0 < len(set(cells)) == len(cells):
        raise InputError(
            "a puzzle needs one cell or more, all with different names, and one face or more"
        )
    if each and (len(each) != len(cells) or min(each) < 1 or max(each) != faces):
        raise InputError(
            "`cell_faces` must give each cell 1 face or more, and its greatest must equal `faces`"
        )
    if grid and (min(grid[:2]) < 1 or grid.rows * grid.columns != len(cells)):
        raise InputError(f"{len(cells):,} cells do not fill a grid of {grid.rows}x{grid.columns}")


def checked_rule(rule: Rule, hole: Hole, degree: int, grid: Grid | None) -> Rule:
    """The rule, or a `Rectangle` in its place if it has just the cells and the moves of one.

    The moves must permute the points and carry the hole, which must never be stranded.
    """
    places, points = range(hole.place_count), range(degree)
    arriving: list[list[int]] = [[] for _ in places]
    for place in places:
        for number, move in enumerate(rule(place), 1):
            where, onward = f"move {number} from place {place}", dict(move.shifts)
            if move.source != place or move.target not in places:
                raise InputError(
                    f"{where} must have the source {place}, and a target from 0 to {places[-1]}"
                )
            is_permutation = sorted(onward) == sorted(b for _, b in move.shifts)
            if not is_permutation or not all(a in points and a != b for a, b in move.shifts):
                raise InputError(f"the shifts of {where} must permute the points that they move")
            if tuple(onward.get(a, a) for a in hole.points(place)) != hole.points(move.target):
                raise InputError(f"the shifts of {where} must take the hole to its target")
            arriving[move.target].append(place)
    for neighbours in (rule.neighbours, arriving.__getitem__):
        if len(search_tree(0, neighbours)) < len(places):
            raise InputError("the hole must be able to get from every place to every other")
    if not (grid and hole.is_on_cells):
        return rule
    rectangle = Rectangle(grid.metric, Lattice(grid.rows, grid.columns))
    are_same = (
        hole.names[cell] == str(cell + 1) and rule(cell) == rectangle(cell) for cell in places
    )
    return rectangle if all(are_same) else rule


def check_holes(name: str, rule: Rule, hole: Hole, count: int) -> None:
    """The rule for one hole must also serve for so many."""
    if count == 1:
        return
    name, cells = printable(shorten(name)), hole.place_count
    if not (hole.is_on_cells and (rule.lattice or rule.is_sliding)):
        raise InputError(f"{name} cannot have {count:,} holes: only plain slides allow several")
    if not 0 < count < cells:
        raise InputError(f"{name} has room for 1 to {cells - 1:,} holes, not {count:,}")
    limits.require(count, MOST_HOLES, "holes")


def check_goal(goal: PuzzleGoal) -> None:
    if not 0 <= goal.home < goal.hole.place_count:
        raise InputError(f"the home must be a place from 0 to {goal.hole.place_count - 1}")
    empty = {point for point, mark in enumerate(goal.marks) if mark == HOLE}
    if goal.marks and (len(goal.marks) != goal.degree or empty != {*goal.holes} - goal.free):
        raise InputError(
            f"`marks` must have a mark for each point, with {HOLE} or {ANY} at the hole's home "
            f"and {HOLE} nowhere else"
        )

"""Recognising the projective plane of order 3, however it is labelled."""

from collections.abc import Collection, Iterable
from itertools import combinations

from slidegroup.families.m13 import m13
from slidegroup.groups.permutation import Images
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle

Line = frozenset[int]


def lines_of(puzzle: Puzzle) -> set[Line]:
    """The sets of points that single moves disturb."""
    return {frozenset(point for point, _ in move.shifts) for move in puzzle.moves()}


def plane_labelling(puzzle: Puzzle) -> Images | None:
    """If the rule is that of M13, the cell for each of Siehler's points, with home as his 13."""
    if puzzle.degree != 13 or puzzle.own_places is not None:
        return None
    cells = siehler_points(lines_of(puzzle), puzzle.home)
    if cells is None:
        return None
    theirs = {move.effect for move in puzzle.moves()}
    ours = {
        Move(cells[source], cells[target], tuple((cells[a], cells[b]) for a, b in shifts)).effect
        for source, target, shifts, _ in m13().moves()
    }
    return cells if ours == theirs else None


def siehler_points(lines: Collection[Line], home: int) -> Images | None:
    """If some lines form the plane, an isomorphism onto it from Siehler's that sends 13 home."""
    points = frozenset().union(*lines)
    if not len(lines) == len(points) == 13 or any(len(line) != 4 for line in lines):
        return None
    if any(len(a & b) != 1 for a, b in combinations(lines, 2)):
        return None
    plane = m13()
    pairs = zip(_constructed(lines_of(plane), plane.home), _constructed(lines, home), strict=True)
    return tuple(point for _, point in sorted(pairs))


def _constructed(lines: Iterable[Line], first: int) -> list[int]:
    """The points in an order that any two planes share, up to an isomorphism.

    It starts with an oval, four points with no three on a line. Each later point is where two
    lines through earlier points meet.
    """
    through = {(a, b): line for line in lines for a in line for b in line}
    points = [first]
    for point in sorted({a for a, _ in through} - {first}):
        if not any(point in through[pair] for pair in combinations(points, 2)):
            points.append(point)
    while len(points) < 13:
        known = dict.fromkeys(through[pair] for pair in combinations(points, 2))
        points = list(dict.fromkeys(points + [min(a & b) for a, b in combinations(known, 2)]))
    return points

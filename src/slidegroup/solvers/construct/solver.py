"""The choice of a method that always finishes."""

from slidegroup.model.labelling import labelled
from slidegroup.model.moves import Move, play
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget, checked
from slidegroup.solvers.construct.factors import solve_by_factors
from slidegroup.solvers.construct.graphs import solve_graph
from slidegroup.solvers.construct.pebbles import solve_pebbles
from slidegroup.solvers.construct.pushes import moves_of
from slidegroup.solvers.construct.rectangles import solve_rectangle


def construct(position: Position, budget: Budget) -> list[Move]:
    """Some solution of any solvable position."""
    puzzle = position.puzzle
    if position.is_solved:
        return []
    if not puzzle.goal.is_unique:
        start = labelled(position)
        assert start is not None
        return until_solved(position, construct(start, budget))
    if puzzle.hole.is_several:
        return moves_of(position, solve_pebbles(position, budget))
    if grid := puzzle.rule.rectangle:
        return solve_rectangle(position, grid, budget)
    if puzzle.is_sliding:
        return solve_graph(position, budget)
    if puzzle.graph:
        slides = solve_graph(Position(puzzle.graph, position.tiles, position.place), budget)
        return moves_of(position, (move[:2] for move in slides))
    return solve_by_factors(position, budget)


def until_solved(position: Position, moves: list[Move]) -> list[Move]:
    """A solution, cut where it first meets the goal."""
    puzzle, colours, place = position.puzzle, list(position.colours), position.place
    wanted, free = puzzle.goal.colours, puzzle.goal.free
    wrong = {p for p, colour in enumerate(colours) if colour != wanted[p] and p not in free}
    for number, move in enumerate(checked(moves)):
        if not wrong and (place == puzzle.home or puzzle.goal.loose_holes):
            return moves[:number]
        play(colours, [move])
        place = move.target
        for point, _ in move.shifts:
            if colours[point] == wanted[point]:
                wrong.discard(point)
            elif point not in free:
                wrong.add(point)
    return moves

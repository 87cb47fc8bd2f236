"""Solving plain slides with several holes on any connected graph, in the manner of Push and Rotate.

Cells are filled and locked from the outside in, so the rest stay connected and hold every hole. A
tile goes home by *pushing* what is ahead of it into a hole. If all the holes are behind it, it
*steps aside* to let some through. Failing that, it is exchanged with the tile ahead: in a solvable
position those two share a zone, as one of them has to pass the other.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from slidegroup.model.gathering import Slide
from slidegroup.model.position import Position, solved
from slidegroup.model.zones import cycle_of
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.traversal import search_tree, way_up
from slidegroup.solvers.construct.exchanges import exchange
from slidegroup.solvers.construct.pebble_board import PebbleBoard, backwards

_MOST_DEGREE_OF_A_NEAR_TREE = 2.2


def solve_pebbles(position: Position, budget: Budget) -> list[Slide]:
    puzzle, graph = position.puzzle, position.puzzle.graph
    assert graph is not None
    neighbours = [[*dict.fromkeys(graph.neighbours(cell))] for cell in range(graph.degree)]
    board = PebbleBoard(position, neighbours, budget)
    if ring := cycle_of(puzzle):
        _turn_ring(board, ring)
        return board.slides
    # The holes end on the last cells to be left, so aim for the goal as it is once they are there.
    outward = [*search_tree(_last_cell(neighbours, graph.home), neighbours.__getitem__)]
    goal = PebbleBoard(solved(puzzle), neighbours, budget)
    centre, locked = set(outward[: puzzle.hole.count]), set[int]()
    for cell in reversed(outward[: puzzle.hole.count]):
        goal.vacate(cell, (), centre)
    for cell in reversed(outward[puzzle.hole.count :]):
        budget.check()
        _carry(board, board.cell_of[goal.tiles[cell]], cell, locked)
        locked.add(cell)
    return _cancelled(board.slides + backwards(goal.slides))


def _last_cell(neighbours: Sequence[Sequence[int]], home: int) -> int:
    """The cell towards which the board is filled.

    In a graph that is nearly a tree, holes must be fetched for every tile, so the ways are kept
    short by filling towards the middle of a longest path.
    """
    if sum(map(len, neighbours)) > _MOST_DEGREE_OF_A_NEAR_TREE * len(neighbours):
        return home
    tree = search_tree(
        next(reversed(search_tree(home, neighbours.__getitem__))), neighbours.__getitem__
    )
    way = way_up(tree, next(reversed(tree)))
    return way[len(way) // 2]


def _carry(board: PebbleBoard, source: int, target: int, locked: set[int]) -> None:
    if source == target:
        return
    tree = search_tree(
        target, lambda cell: [c for c in board.neighbours[cell] if c not in locked], source.__eq__
    )
    way = way_up(tree, source)
    for index, (cell, ahead) in enumerate(pairwise(way)):
        if not board.advance((cell,), ahead, locked) and not _step_aside(board, way, index, locked):
            exchange(board, cell, ahead)


def _step_aside(board: PebbleBoard, way: Sequence[int], index: int, locked: set[int]) -> bool:
    """Take the tile on `way[index]` one step on, by backing into the last side branch.

    While it waits there, the way is cleared as far as the next one.
    """

    def sides(step: int) -> list[int]:
        taken = way[max(step - 1, 0) : step + 2]
        return [c for c in board.neighbours[way[step]] if c not in locked and c not in taken]

    start, room = len(board.slides), len(board.holes)
    forks = (step for step in range(index, max(index - room, -1), -1) if sides(step))
    if (last := next(forks, None)) is None:
        return False
    limit = min(last + room, len(way)) - 1
    end = next((step + 1 for step in range(index + 1, limit) if sides(step)), limit)
    bay = min(sides(last), key=lambda cell: cell not in board.holes)
    retreat = [*reversed(way[last : index + 1]), bay]
    if last < index:
        # The bay must get its hole before the tile is on the fork, where it would block the way.
        board.vacate(bay, retreat[:1], retreat, locked)
    if all(board.advance((a,), b, locked) for a, b in pairwise(retreat)):
        cleared: list[int] = []
        for cell in way[last : end + 1]:
            if not board.vacate(cell, (bay,), cleared, locked):
                break
            cleared.append(cell)
        if len(cleared) > index + 1 - last:
            board.play(zip(way[last : index + 2], [bay, *cleared], strict=False))
            return True
    board.take_back(start)
    return False


def _turn_ring(board: PebbleBoard, ring: Sequence[int]) -> None:
    """No tile passes another, so all that is open is how many laps they make together."""
    size, number = len(ring), {cell: index for index, cell in enumerate(ring)}
    places = [index for index, cell in enumerate(ring) if cell not in board.holes]
    homes = [number[board.tiles[ring[index]]] for index in places]
    to_go = [
        home + size * (home < homes[0]) - place for home, place in zip(homes, places, strict=True)
    ]
    laps = min(range(-2, 2), key=lambda laps: sum(abs(steps + laps * size) for steps in to_go))
    left = {place: steps + laps * size for place, steps in zip(places, to_go, strict=True)}
    waiting = list(places)
    while waiting:
        if steps := left.get(place := waiting.pop()):
            step = 1 if steps > 0 else -1
            if (ahead := (place + step) % size) not in left:
                board.play([(ring[ahead], ring[place])])
                left[ahead] = left.pop(place) - step
                waiting += [(place - step) % size, ahead]


def _cancelled(slides: Sequence[Slide]) -> list[Slide]:
    """Drop each slide that is taken back before anything else happens on its two cells."""
    kept: dict[int, Slide] = {}
    history: dict[int, list[int]] = defaultdict(list)
    for number, slide in enumerate(checked(slides)):
        here, there = history[slide[0]], history[slide[1]]
        if here and there and here[-1] == there[-1]:
            del kept[here.pop()], there[-1]
        else:
            kept[number] = slide
            here.append(number)
            there.append(number)
    return list(kept.values())

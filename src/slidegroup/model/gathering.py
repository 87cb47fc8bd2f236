"""Taking several holes from one place to another, along a spanning tree of the board.

Where the holes start and end decides how many tiles must cross each edge of the tree, and in which
direction. Call the edges that bring tiles to a cell its inlets, and the others its outlets. Tiles
leave a cell in a fixed order: first its own, then those from each inlet in turn. They fill each
outlet in turn. So the final board can be found in about linear time (`gathered`), however many
slides it takes to get there (`gathering`).
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial

from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.runtime.traversal import search_tree

# Where a hole is, and the neighbouring cell to which it goes.
Slide = tuple[int, int]


class Flow:
    """How many tiles cross each edge (`crossing`), and the cells that they pass (`cells`).

    Each cell is listed after all those that send it tiles. A cell's inlets and outlets are sorted
    with the busiest last, so that the longest queue of tiles never has to be copied.
    """

    def __init__(self, puzzle: Puzzle, source: int, target: int):
        self.holes, self.ends = set(puzzle.holes(source)), set(puzzle.holes(target))
        rising = Counter(self.ends - self.holes)
        rising.subtract(self.holes - self.ends)
        tree = _subtree(puzzle, list(rising))
        self.crossing: dict[tuple[int, int], int] = {}
        for cell, parent in checked(reversed(tree.items())):
            if count := rising[cell]:
                rising[parent] += count
                self.crossing[(cell, parent) if count > 0 else (parent, cell)] = abs(count)
        self.cells = [cell for cell in reversed(tree) if rising[cell] > 0]
        self.cells += [cell for cell in tree if rising[cell] <= 0]
        self.inlets = defaultdict[int, list[int]](list)
        self.outlets = defaultdict[int, list[int]](list)
        for a, b in sorted(self.crossing, key=self.crossing.__getitem__):
            self.outlets[a].append(b)
            self.inlets[b].append(a)


def gathered(position: Position, place: int) -> Position:
    """The position after the slides of `gathering`, found without playing them."""
    puzzle, tiles = position.puzzle, list(position.tiles)
    flow, queues = Flow(puzzle, position.place, place), dict[tuple[int, int], deque[int]]()
    for cell in checked(flow.cells):
        arrivals = [queues.pop((inlet, cell)) for inlet in flow.inlets[cell]]
        queue = arrivals.pop() if arrivals else deque()
        for earlier in reversed(arrivals):
            queue.extendleft(reversed(earlier))
        if cell not in flow.holes:
            queue.appendleft(tiles[cell])
        if cell not in flow.ends:
            tiles[cell] = queue.pop()
        for outlet in flow.outlets[cell]:
            count = flow.crossing[cell, outlet]
            is_last = count == len(queue)
            queues[cell, outlet] = (
                queue if is_last else deque(queue.popleft() for _ in range(count))
            )
    for cell, hole in zip(puzzle.holes(place), puzzle.goal.holes, strict=True):
        tiles[cell] = hole
    return Position(puzzle, tuple(tiles), place)


def gathering(puzzle: Puzzle, source: int, target: int) -> Iterator[Slide]:
    """The slides that take the holes from one place to another."""
    flow = Flow(puzzle, source, target)
    waiting = sorted(flow.holes)
    while waiting:
        if (hole := waiting.pop()) not in flow.holes or not flow.inlets[hole]:
            continue
        if (cell := flow.inlets[hole][0]) not in flow.holes and flow.outlets[cell][0] == hole:
            yield hole, cell
            flow.holes ^= {hole, cell}
            flow.crossing[cell, hole] -= 1
            if not flow.crossing[cell, hole]:
                del flow.inlets[hole][0], flow.outlets[cell][0]
            waiting += [*flow.outlets[hole][:1], cell]


def _subtree(puzzle: Puzzle, cells: list[int]) -> dict[int, int]:
    """The part of the spanning tree that joins some cells to its root, parents first."""
    board = puzzle.graph
    assert board is not None
    parent_of, tree = _parents(board), {board.home: board.home}
    for cell in cells:
        branch = []
        while cell not in tree:
            branch.append((cell, cell := parent_of(cell)))
        tree.update(reversed(branch))
    return tree


@derived
def _parents(board: Puzzle) -> Callable[[int], int]:
    if board.rule.rectangle:
        return partial(_towards, board.home, board.rule.rectangle.columns)
    return search_tree(board.home, board.neighbours).__getitem__


def _towards(home: int, columns: int, cell: int) -> int:
    """The next cell towards home on a rectangle. This saves searching a large board."""
    step = 1 if cell // columns == home // columns else columns
    return cell + step if cell < home else cell - step

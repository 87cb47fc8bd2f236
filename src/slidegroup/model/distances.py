"""A tile's distance: how many moves must shift it before it lies on one of its homes.

The other tiles and the hole are ignored, so the distance is a lower bound. Where one tile slides
at a time the distances add up, and on a rectangle their sum is the Manhattan distance. Elsewhere
their sum is divided by `most_tiles_shifted`.

The functions here measure the tiles of one position, in plain Python, so that they start at once.
Their breadth-first search keeps a bit for each of many searches in one integer, so that measuring a
thousand tiles costs little more than measuring one. `distance_table` serves many positions.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from slidegroup.model.labelling import homes_of
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked, checkpoint

# Work is counted in machine words. Following one step of a tile costs about as much as this many.
WORDS_PER_STEP = 40


def most_tiles_shifted(puzzle: Puzzle) -> int:
    """The most tiles that one move shifts, and at least 1."""
    if puzzle.is_sliding:
        return 1
    if grid := puzzle.rule.rectangle:
        return max(grid.rows, grid.columns, 2) - 1
    board = puzzle.one_hole
    return max((len(_tile_shifts(board, move)) for move in board.moves()), default=0) or 1


def sliding_distance(puzzle: Puzzle) -> Callable[[int, int], int]:
    """For a sliding puzzle, a function of a tile and a cell. It searches only near that cell."""
    goal, grid = puzzle.goal, puzzle.rule.rectangle

    @cache
    def distance(tile: int, cell: int) -> int:
        if goal.accepts(tile, cell):
            return 0
        if grid and goal.is_unique:
            (r, c), (s, d) = divmod(tile, grid.columns), divmod(cell, grid.columns)
            return abs(r - s) + abs(c - d)
        waves = enumerate(_waves({cell: 1}, puzzle.rule.neighbours))
        return next(far for far, wave in waves if any(goal.accepts(tile, c) for c in wave))

    return distance


def tile_distances(position: Position, work: int) -> list[int]:
    """The distance of each tile that is astray. Once the work is spent, the rest are too low."""
    puzzle, homes = position.puzzle, homes_of(position.puzzle)
    astray = [
        (point, colour)
        for point, colour in enumerate(position.colours)
        if not puzzle.goal.accepts(colour, point)
    ]
    steps = tile_steps(puzzle, work // WORDS_PER_STEP)
    bits = {colour: bit for bit, colour in enumerate({colour for _, colour in astray})}
    rounds = work // (1 + len(steps) * (WORDS_PER_STEP + len(bits) // 64))
    if not rounds:
        return [1] * len(astray)
    distances = []
    for far, wave in enumerate(islice(_from_homes([homes[c] for c in bits], steps), rounds)):
        left = [(p, colour) for p, colour in astray if not wave.get(p, 0) >> bits[colour] & 1]
        distances += [far] * (len(astray) - len(left))
        if not (astray := left):
            break
    # No wave has reached the tiles that are left.
    return distances + [far + 1 for _ in astray]


def _waves(
    start: Mapping[int, int], onward: Callable[[int], Iterable[int]]
) -> Iterator[Mapping[int, int]]:
    """For each distance in turn, the points that some searches first reach, with their bits."""
    seen, wave = defaultdict(int, start), start
    while wave:
        yield wave
        reached = defaultdict[int, int](int)
        for point, searches in checked(wave.items()):
            for other in onward(point):
                reached[other] |= searches
        wave = {}
        for point, searches in reached.items():
            if (both := seen[point] | searches) != seen[point]:
                wave[point], seen[point] = both ^ seen[point], both
        checkpoint()


def _from_homes(
    homes: Sequence[Iterable[int]], steps: Iterable[tuple[int, int]]
) -> Iterator[Mapping[int, int]]:
    """One search from each set of homes, backwards along the steps that tiles can take."""
    start, before = defaultdict[int, int](int), defaultdict[int, list[int]](list)
    for bit, points in enumerate(homes):
        for point in points:
            start[point] |= 1 << bit
    for source, target in steps:
        before[target].append(source)
    return _waves(start, before.__getitem__)


def tile_steps(puzzle: Puzzle, most: float = float("inf")) -> set[tuple[int, int]]:
    """The pairs of points between which some move takes a tile. It stops once past the most."""
    board, steps = puzzle.one_hole, set[tuple[int, int]]()
    for move in board.moves():
        steps.update(_tile_shifts(board, move))
        if len(steps) > most:
            break
    return steps


def _tile_shifts(puzzle: Puzzle, move: Move) -> list[tuple[int, int]]:
    holes = puzzle.holes(move.source)
    return [shift for shift in move.shifts if shift[0] not in holes]

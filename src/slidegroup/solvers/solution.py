"""What solvers return."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from slidegroup.model.holding import TIP_ORDER
from slidegroup.model.moves import Move, play
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.display import Drawable
from slidegroup.runtime.text import HOLE, counted, shorten


class Step(NamedTuple):
    """One step of a solution by hand.

    `stage` names the stage of the method, such as "Stage 2". `description` says in a sentence which
    tile goes where, and by which sequence. `moves` are the moves that do it.
    """

    stage: str
    description: str
    moves: tuple[Move, ...]


class Found(NamedTuple):
    """A method's answer for a position whose goal is the solved one, not yet replayed."""

    moves: Sequence[Move]
    lower_bound: int
    steps: tuple[Step, ...] = ()
    nodes: int = 0


@dataclass(frozen=True, repr=False)
class Solution(Drawable):
    """A way from the position `start` to the position `goal`, checked by playing it.

    `path` holds the moves. It is proved that no solution has fewer than `lower_bound` moves, so the
    solution is `optimal` if it has just that many. `steps` explains a solution by the method
    `hand`, and is empty for any other. `nodes` is how many positions an optimal search expanded.

    >>> import slidegroup as sg
    >>> solution = sg.solve("1 2 3/4 0 6/7 5 8")
    >>> solution.length, solution.optimal, str(solution.path), solution.path.places
    (2, True, 'UL', ('5', '8', '9'))
    """

    start: Position
    goal: Position
    path: Path
    lower_bound: int
    steps: tuple[Step, ...] = ()
    nodes: int = 0

    def __repr__(self) -> str:
        proved = ", optimal" if self.optimal else ""
        return f"<Solution in {counted(self.length, 'move')}{proved}: {shorten(str(self.path))}>"

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.path)

    @property
    def optimal(self) -> bool:
        """True if it is proved that no solution is shorter. False means only that it is not."""
        return self.length == self.lower_bound

    @property
    def tiles(self) -> tuple[str, ...]:
        """The name of the tile that each move slides. It is empty for a puzzle with no hole.

        Where a move pushes several tiles, this names the one farthest from the hole, which is the
        one that a player pushes.

        >>> import slidegroup as sg
        >>> sg.solve("1 2 3/4 0 6/7 5 8").tiles
        ('5', '8')
        """
        puzzle, board, tiles = self.start.puzzle, list(self.start.tiles), []
        for move in self.path.moves:
            # The tile in question lies where the hole is about to be.
            emptied = {*puzzle.holes(move.target)}.difference(puzzle.holes(move.source))
            if puzzle.hole.exists:
                tiles.append(puzzle.tile_names[board[min(emptied)]] if emptied else HOLE)
            play(board, [move])
        return tuple(tiles)

    @property
    def tips(self) -> str:
        """The turns that put a Pyraminx's tips right. They are no part of `path` or `length`."""
        rule = self.start.puzzle.generators
        if not (rule and rule.holding):
            return ""
        turns = zip_longest(self.start.tips, self.goal.tips, fillvalue=0)
        return rule.holding.undoing([(start - goal) % TIP_ORDER for start, goal in turns])

    def to_dict(self, letters: Letters = "tile") -> dict[str, Any]:
        """The solution as a dictionary, just as the command `solve` prints it in JSON.

        `letters` says whether U, D, L and R give the direction of the `tile` or of the `hole`.

        >>> import slidegroup as sg
        >>> sg.solve("1 2/0 3").to_dict()  # doctest: +NORMALIZE_WHITESPACE
        {'solvable': True, 'length': 1, 'optimal': True, 'lower_bound': 1,
         'path': ['3', '4'], 'moves': 'L'}
        """
        described = {
            "solvable": True,
            "length": self.length,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            **path_as_dict(self.path, letters),
        }
        if (rule := self.start.puzzle.generators) and rule.holding and rule.holding.tips:
            described["tips"] = self.tips
        if self.steps:
            puzzle = self.start.puzzle
            described["steps"] = [
                {
                    "stage": stage,
                    "description": description,
                    "moves": Path(puzzle, moves[0].source, moves).text(letters) if moves else "",
                }
                for stage, description, moves in self.steps
            ]
        return described


def path_as_dict(path: Path, letters: Letters = "tile") -> dict[str, Any]:
    """A path as JSON has it: the places that the hole visits, and the moves as they are written."""
    if path.puzzle.hole.is_several:
        return {"slides": [*map(list, path.slides)], "moves": path.text()}
    return {"path": list(path.places), "moves": path.text(letters)}


def replayed(start: Position, goal: Position, found: Found) -> Solution:
    """The `Solution` of a method's answer, once its moves are seen to be legal and to work."""
    puzzle, moves = start.puzzle, tuple(found.moves)
    distinct = dict(zip(map(id, moves), moves, strict=True)).values()
    # A solution in hand is not lost to a budget that has just ended.
    with Budget().in_force():
        legal = all(map(puzzle.has_move, distinct))
    if (
        not legal
        or not start.after(moves).relative_to(goal).is_solved
        or found.lower_bound > len(moves)
    ):
        raise AssertionError(
            f"slidegroup's solution of {shorten(str(start), 500)} failed its check, and was not "
            "given; that is a fault in slidegroup, so please report it with the puzzle"
        )
    # A player's turns may leave the puzzle another way round, which only the usual goal allows.
    is_usual = puzzle.generators and puzzle.holding and goal.is_solved and not goal.free
    spelling = puzzle.generators.spelling(moves) if puzzle.generators and is_usual else ""
    path = Path(puzzle, start.place, moves, spelling=spelling)
    return Solution(start, goal, path, found.lower_bound, found.steps, found.nodes)

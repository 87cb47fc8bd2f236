"""The puzzles that requests name, with their pictures and depth tables; links to them."""

from contextlib import suppress
from functools import cached_property
from itertools import product
from threading import Semaphore
from typing import TYPE_CHECKING, NamedTuple, cast
from urllib.parse import urlencode

from slidegroup.formats.options import link_options, with_options
from slidegroup.formats.positions import parse_goal, parse_position
from slidegroup.model.path import Path
from slidegroup.model.position import Goal, Position, solved
from slidegroup.pictures.subjects import Subject
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import recall, remember
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.locks import acquired
from slidegroup.web.description import Json, describe_board, playable_puzzle, require_playable
from slidegroup.web.scrambles import page_table

if TYPE_CHECKING:
    from slidegroup.tables.depths import DepthTable

LINK_VERSION = 1

_LOCAL = "local:"


class PuzzleSpec(NamedTuple):
    """How a link or a request names a puzzle and its goal. Empty text is the usual choice."""

    puzzle: str
    hole: str = ""
    metric: str = ""
    goal: str = ""
    generators: str = ""
    holes: str = ""
    inverses: str = ""


class LoadedPuzzle:
    """A puzzle and its goal. `target` is the puzzle that positions relative to the goal are in."""

    def __init__(self, goal: Position) -> None:
        self.goal, self.puzzle, self.nbytes = goal, goal.puzzle, 3 * goal.puzzle.nbytes
        self.target_puzzle = goal.target_puzzle
        self._building = Semaphore()

    @cached_property
    def description(self) -> Json:
        return describe_board(self.goal)

    @property
    def table(self) -> "DepthTable | None":
        """The depth table, if it is in memory."""
        return cast("DepthTable | None", recall((self, "depths")))

    def position(self, text: str) -> Position:
        if text.strip():
            return parse_position(text, self.puzzle)
        return Position(self.puzzle, self.goal.tiles, self.goal.place)

    def depths(self, budget: Budget) -> "DepthTable | None":
        """The depth table, if it is small enough to build unasked."""
        if table := self.table:
            return table
        with acquired(self._building, budget, "Counting depths"):
            table = page_table(self.target_puzzle, budget)
        return table and remember((self, "depths"), lambda: table)


class Loader:
    """Loads what requests name, which may be the puzzle that the server was started with."""

    def __init__(self, goal: Position | None = None, photo: str | None = None) -> None:
        self.photo = photo
        self._given = goal.puzzle if goal else None
        self.first = PuzzleSpec("m13") if goal is None else self._spec(goal)

    def ready(self, spec: PuzzleSpec) -> LoadedPuzzle | None:
        """The puzzle, if it is loaded already; this never takes long."""
        return cast("LoadedPuzzle | None", recall((self, spec)))

    def load(self, spec: PuzzleSpec) -> LoadedPuzzle:
        return remember((self, spec), lambda: self._build(spec))

    def _build(self, spec: PuzzleSpec) -> LoadedPuzzle:
        if not spec.puzzle.startswith(_LOCAL):
            puzzle = playable_puzzle(spec.puzzle)
        elif self._given and spec.puzzle == self._local_name():
            puzzle = self._given
        else:
            raise InputError(
                "this link is to a puzzle from a file; "
                "give that file to `slidegroup play`, and open the link again"
            )
        puzzle = with_options(puzzle, **link_options(spec._asdict()))
        require_playable(puzzle)
        return LoadedPuzzle(parse_goal(spec.goal, puzzle) if spec.goal else solved(puzzle))

    def _spec(self, goal: Position) -> PuzzleSpec:
        """By its own name if any server could build it from that, so that links can be shared."""
        puzzle = goal.puzzle
        require_playable(puzzle)
        written = str(Goal(puzzle, goal.tiles, goal.place, goal.target_puzzle.goal.free))
        goal_text = "" if goal.target_puzzle == puzzle and goal.is_solved else written
        is_one = not puzzle.hole.is_several
        home = (puzzle.places[puzzle.home], "") if is_one else ("", str(puzzle.hole.count))
        choices = ("", ",".join(puzzle.generators.chosen)) if puzzle.generators else ("",)
        specs = [
            PuzzleSpec(puzzle.name, hole, metric, "", chosen, holes, inverses)
            for (hole, holes), metric, chosen, inverses in product(
                (("", ""), home), ("", puzzle.metric), choices, ("", "1")
            )
        ]
        for spec in specs:
            with suppress(InputError):
                if self._build(spec).puzzle == puzzle:
                    return spec._replace(goal=goal_text)
        # A goal may name the tiles itself.
        for spec in (spec._replace(goal=written) for spec in specs):
            with suppress(InputError):
                if self._build(spec).target_puzzle == goal.target_puzzle:
                    return spec
        return PuzzleSpec(self._local_name(), goal=goal_text)

    def _local_name(self) -> str:
        """The digest keeps a link from being replayed on another rule of the same name."""
        assert self._given is not None
        return f"{_LOCAL}{self._given.fingerprint[:12]}"


def fragment(spec: PuzzleSpec, subject: Subject) -> str:
    """The end of a URL that opens the subject's start, with its moves ready to be played.

    static/link.js reads it, and writes the same form during play.
    """
    start, goal, moves = subject
    fields = {"v": str(LINK_VERSION), **spec._asdict()}
    if (start.tiles, start.place) != (goal.tiles, goal.place):
        fields["position"] = str(start)
    if moves:
        fields |= {"moves": Path(start.puzzle, start.place, moves).text(), "at": "0"}
    return "#" + urlencode({key: value for key, value in fields.items() if value}, safe=":/,@")

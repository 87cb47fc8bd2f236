"""What the page can ask. Text from a request is only ever parsed, never taken as a file's name."""

from contextlib import suppress
from random import Random
from threading import Semaphore
from typing import TYPE_CHECKING, get_args

from slidegroup.api.reviews import review
from slidegroup.formats.paths import parse_path
from slidegroup.model.labelling import position_count
from slidegroup.model.loops import loop_group
from slidegroup.model.scramble import renamed_for
from slidegroup.pictures.subjects import Subject
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, Unsolvable
from slidegroup.runtime.locks import acquired
from slidegroup.runtime.numbers import whole
from slidegroup.runtime.text import abbreviated
from slidegroup.solvers import choice
from slidegroup.solvers.solution import Solution
from slidegroup.web.description import (
    Json,
    choices,
    describe_play,
    describe_position,
    describe_verdict,
)
from slidegroup.web.export import game_page
from slidegroup.web.lessons import MOST_TAUGHT, lesson
from slidegroup.web.loader import LoadedPuzzle, Loader, PuzzleSpec
from slidegroup.web.painted import describe_painted
from slidegroup.web.scrambles import MOST_DEPTH, unsolved_position
from slidegroup.web.searches import best_solution

if TYPE_CHECKING:
    from slidegroup.tables.depths import DepthTable

SEARCHES_AT_ONCE = 2
_WAITING = "Waiting for other searches to end"

# A position this short is read in less time than a thread takes to start.
_SHORT_TEXT = 500
# A player waits no longer than this for a review's proofs.
_REVIEW_SECONDS = 8.0


class Answers:
    """One method for each route. Each takes the request's fields and a running budget."""

    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._searches = Semaphore(SEARCHES_AT_ONCE)

    def open(self, fields: Json, budget: Budget) -> Json:
        """A board, with a position on it and moves from there."""
        spec = self._spec(fields)
        loaded = self._loader.load(spec)
        start, written = loaded.position(_text(fields, "position")), _text(fields, "moves")
        moves = parse_path(written, loaded.puzzle, start.place).moves if written.strip() else ()
        return {
            "naming": spec._asdict(),
            "board": loaded.description,
            **describe_play(start, moves),
            **describe_verdict(start, loaded.goal),
            "picture": self._loader.photo if spec == self._loader.first else None,
        }

    def facts(self, fields: Json, budget: Budget) -> Json:
        """The group, and the number of positions at each depth where that is known."""
        loaded = self._loader.load(self._spec(fields))
        group, table = loop_group(loaded.target_puzzle), loaded.depths(budget)
        return {
            "name": group.name,
            "order": abbreviated(group.order),
            "positions": abbreviated(position_count(loaded.target_puzzle)),
            "transitivity": group.transitivity,
            "counts": table and table.counts,
            "teachable": 1 < group.order <= MOST_TAUGHT,
        }

    def scramble(self, fields: Json, budget: Budget) -> Json:
        """A uniformly random unsolved position, or one that needs a given depth or about that."""
        loaded, depth = self._loader.load(self._spec(fields)), fields.get("depth")
        known: Json = {}
        if depth is None:
            position = unsolved_position(loaded.target_puzzle, Random())
        elif table := loaded.depths(budget):
            depth = whole("the depth", depth, 0, table.radius)
            position, known = table.sample(depth, Random()), {"length": depth, "lower_bound": depth}
        else:
            from slidegroup.analysis.levels import position_near_depth

            depth = whole("the depth", depth, 0, MOST_DEPTH)
            with acquired(self._searches, budget, _WAITING):
                found = position_near_depth(loaded.target_puzzle, depth, Random(), budget)
            position, known = found.start, _describe_solution(found)
        return {"start": describe_position(renamed_for(position, loaded.goal)), **known}

    def hint(self, fields: Json, budget: Budget) -> Json:
        """How many moves are left, and at least the first of them."""
        loaded = self._loader.load(self._spec(fields))
        if table := loaded.depths(budget):
            with suppress(Unsolvable):
                return _looked_up(loaded, table, _text(fields, "position"))
        return self.solve({**fields, "method": "auto"}, budget)

    def instant_hint(self, fields: Json) -> Json | None:
        """The hint, if it is only a look-up in a table that is ready."""
        loaded, text = self._loader.ready(self._spec(fields)), _text(fields, "position")
        if loaded and (table := loaded.table) and len(text) <= _SHORT_TEXT:
            with suppress(Unsolvable):
                return _looked_up(loaded, table, text)
        return None

    def solve(self, fields: Json, budget: Budget) -> Json:
        """A whole solution. If time runs out, it is the best that was found."""
        loaded = self._loader.load(self._spec(fields))
        position, asked = loaded.position(_text(fields, "position")), _text(fields, "method")
        methods: tuple[choice.Method, ...] = get_args(choice.Method)
        method = next((name for name in methods if name == (asked or "auto")), None)
        if method is None:
            raise InputError(f"the method must be one of {', '.join(methods)}")
        if not (verdict := describe_verdict(position, loaded.goal))["solvable"]:
            return verdict
        if method != "hand" and (table := loaded.depths(budget)):
            path = table.path(position.relative_to(loaded.goal))
            return _describe_solution(Solution(position, loaded.goal, path, len(path)))
        with acquired(self._searches, budget, _WAITING):
            solution = best_solution(position, loaded.goal, method, budget)
        stages = {"stages": lesson(solution, budget)} if method == "hand" else {}
        return _describe_solution(solution) | stages

    def review(self, fields: Json, budget: Budget) -> Json:
        """The moves left at the start and after each move of a game, and the shortest line."""
        loaded = self._loader.load(self._spec(fields))
        start = loaded.position(_text(fields, "position"))
        path = parse_path(_text(fields, "moves"), loaded.puzzle, start.place)
        if not (verdict := describe_verdict(start, loaded.goal))["solvable"]:
            return verdict
        with acquired(self._searches, budget, _WAITING):
            share = budget.within(_REVIEW_SECONDS)
            game = review(loaded.puzzle, start, path, goal=loaded.goal, budget=share)
        shortest = choices(loaded.puzzle, game.line().moves)
        return verdict | {"distances": game.distances, "proved": game.proved, "choices": shortest}

    def export(self, fields: Json, budget: Budget) -> Json:
        """The text of a file that plays from a position with no server."""
        loaded = self._loader.load(self._spec(fields))
        start = loaded.position(_text(fields, "position"))
        return {"page": game_page(Subject(start, loaded.goal))}

    def painted(self, fields: Json, budget: Budget) -> Json:
        """The position that has a colour on each sticker, or the stickers that are wrong."""
        return describe_painted(self._loader.load(self._spec(fields)).goal, fields.get("colours"))

    def _spec(self, fields: Json) -> PuzzleSpec:
        spec = PuzzleSpec(*(_text(fields, key).strip() for key in PuzzleSpec._fields))
        return spec if spec.puzzle else self._loader.first


def _text(fields: Json, key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise InputError(f"{key} must be a string")
    return value


def _looked_up(loaded: LoadedPuzzle, table: "DepthTable", text: str) -> Json:
    relative = loaded.position(text).relative_to(loaded.goal)
    depth, move = table.depth(relative), table.next_move(relative)
    first = choices(loaded.puzzle, [move] if move else [])
    return {"solvable": True, "length": depth, "lower_bound": depth, "choices": first}


def _describe_solution(solution: Solution) -> Json:
    return {
        "solvable": True,
        "length": solution.length,
        "lower_bound": solution.lower_bound,
        "choices": choices(solution.start.puzzle, solution.path.moves),
    }

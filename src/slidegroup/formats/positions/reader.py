"""From text to positions and goals, each with its puzzle."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Unpack
from urllib.parse import parse_qsl

from slidegroup.families.rectangle import rectangle
from slidegroup.formats.generators.choosing import with_generators
from slidegroup.formats.generators.scrambles import scrambled
from slidegroup.formats.hints import located, shown
from slidegroup.formats.options import PuzzleOptions, link_options, with_options
from slidegroup.formats.paths import parse_path
from slidegroup.formats.positions.boards import Boards
from slidegroup.formats.positions.fitting import check_facts, check_rows, shape_of, trim_lists
from slidegroup.formats.positions.labels import Entry, Fact
from slidegroup.formats.positions.names import goal_named, is_goal_name
from slidegroup.formats.positions.tiles import WrongTiles
from slidegroup.formats.positions.written import written, written_goal
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.formats.skipped import listening, one_reading
from slidegroup.formats.words import name_of, whole_number
from slidegroup.model.path import Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError, argument

# A position, and its goal if the text gives one.
Problem = tuple[Position, Position | None]


def parse_problems(
    text: str,
    puzzle: Puzzle | None = None,
    goal: str | None = None,
    **options: Unpack[PuzzleOptions],
) -> list[Problem]:
    """Every position in a text, with the goal that the text gives it.

    With no puzzle, each is of the rectangle that its shape shows, which the options then adjust.
    The text of another `goal` serves only to name the tiles.
    """
    if game := parse_link(text, puzzle, **options):
        start, target, path, played = game
        return [(start.after(path.moves[:played]), target)]
    if puzzle and puzzle.generators and goal:
        puzzle, goal = parse_goal(goal, puzzle).puzzle, None
    with one_reading():
        return list(_Reading(options, goal).problems(Entry("text", [], text=text), puzzle))


def parse_position(text: str, puzzle: Puzzle | None = None) -> Position:
    """The only position in a text."""
    return without_goals([only(parse_problems(text, puzzle))])[0]


def without_goals(problems: Sequence[Problem]) -> list[Position]:
    """For a caller that has no use for a goal, and so must refuse any but the usual one."""
    if any(goal and not goal.is_solved for _, goal in problems):
        raise InputError(
            "a goal is given with the position, but this takes only a position; "
            "remove the goal, or pass the whole text to solve or check"
        )
    return [start for start, _ in problems]


def only(problems: Sequence[Problem]) -> Problem:
    if len(problems) > 1:
        raise InputError(f"expected one position, but there are {len(problems):,}")
    return problems[0]


def parse_start(text: str, puzzle: Puzzle) -> Position:
    """A position, which may be given by a goal's name."""
    if not is_goal_name(text):
        return parse_position(text, puzzle)
    goal = goal_named(text, puzzle)
    return Position(puzzle, goal.tiles, goal.place)


def parse_goal(text: str, puzzle: Puzzle) -> Position:
    """A goal's name, or a position. One with other tiles, holes or walls is of its own puzzle."""
    if is_goal_name(text):
        return goal_named(text, puzzle)
    if puzzle.generators:
        # The readers of definitions are slow to load, and only their puzzles need them.
        from slidegroup.formats.generators.patterns import pattern_goal

        if goal := pattern_goal(text, puzzle):
            return goal
    if _link_fields(text):
        return parse_position(text, puzzle)
    board = written_goal(text, puzzle)
    if board.kind == "text":
        return parse_goal(board.text, puzzle)
    boards = Boards(puzzle)
    trim_lists([board], boards.size, partial(_fitted, boards=boards))
    return _fitted(board, boards, is_goal=True)


def parse_link(
    text: str, puzzle: Puzzle | None = None, **options: Unpack[PuzzleOptions]
) -> tuple[Position, Position | None, Path, int] | None:
    """The start, the goal and the moves of a link to a game, and how many have been played."""
    if not (fields := _link_fields(text)):
        return None
    if fields["puzzle"].startswith("local:") and not puzzle:
        raise InputError("this link is to a puzzle from a file; name that file before the link")
    with located("in the link"):
        if puzzle:
            _check_link(fields, puzzle)
        else:
            options |= link_options(fields)
            puzzle = with_options(parse_puzzle(fields["puzzle"], files=False), **options)
        goal = parse_goal(fields["goal"], puzzle) if "goal" in fields else None
        start = goal or solved(puzzle)
        if "position" in fields:
            start = parse_position(fields["position"], start.puzzle)
        path = parse_path(fields.get("moves", ""), start.puzzle, start.place)
        played = whole_number(fields.get("at", str(len(path))))
        if played is None or played > len(path):
            raise InputError(f"`at` must be a number of moves, from 0 to {len(path):,}")
    return start, goal, path, played


def _link_fields(text: str) -> dict[str, str]:
    """The fields of a link to a game of slidegroup's; none for any other text."""
    match = re.fullmatch(r"\s*+<?(?:[a-z]++://[^\s#]*+)?#([^\s>]++)>?\s*+", text)
    fields = dict(parse_qsl(match[1])) if match else {}
    if "puzzle" in fields and fields.get("v", "1") != "1":
        raise InputError("this link was made by another version of slidegroup, and needs that one")
    return fields if "puzzle" in fields else {}


def _check_link(fields: dict[str, str], puzzle: Puzzle) -> None:
    """A link that is given with a puzzle must be to that puzzle."""
    keys = [
        key for key in ("puzzle", "metric") if not fields.get(key, "local:").startswith("local:")
    ]
    check_facts([Fact(key, fields[key].strip(), 0) for key in keys], solved(puzzle))
    if (names := fields.get("generators")) and with_generators(puzzle, names) != puzzle:
        raise InputError(
            "the game has other moves", advice=f"use {argument('generators', shown(names))}"
        )
    if fields.get("hole", puzzle.places[puzzle.home]) != puzzle.places[puzzle.home]:
        raise InputError(
            "the game's hole has another home",
            advice=f"use {argument('hole', shown(fields['hole']))}",
        )


class _Reading:
    """The reading of one text. Its boards share their puzzles and goals, which are slow to make."""

    def __init__(self, options: PuzzleOptions, goal: str | None) -> None:
        # A goal that is given apart from the text names the tiles, whatever goals the text has.
        self._given = goal
        self._rectangle = cache(lambda *shape: with_options(rectangle(*shape), **options))
        self._named = cache(lambda name: with_options(parse_puzzle(name, files=False), **options))
        self._boards = cache(Boards)
        self._goal, self._aim = cache(parse_goal), cache(_aim)

    def problems(self, source: Entry, puzzle: Puzzle | None, depth: int = 0) -> Iterator[Problem]:
        """Those in the text of a record, which is `depth` records deep and may have a goal."""
        limits.require(depth, limits.NESTING, "levels of records")
        name = next((fact.value for fact in source.facts if fact.key == "puzzle"), None)
        puzzle = puzzle or (self._named(name) if name else None)
        aim = self._aim(self._given or source.goal, puzzle)
        boards = written(source.text, puzzle, aim.words if aim else ())
        for board in boards:
            board.facts, board.goal = [*source.facts, *board.facts], board.goal or source.goal
        size = self._boards(puzzle).size if puzzle else None
        trim_lists(boards, size, partial(self._position, puzzle=puzzle))
        for count, board in enumerate(checked(boards, 16), 1):
            with located(f"line {board.number}" * (len(boards) > 1)):
                if board.kind == "text":
                    with one_reading(line=board.number):
                        yield from self.problems(board, puzzle, depth + 1)
                    continue
                start = self._position(board, puzzle, (count, len(boards) * (count == 1)))
                with located("the goal"):
                    goal = self._goal(board.goal, start.puzzle) if board.goal else None
            yield start, goal

    def _position(
        self, board: Entry, puzzle: Puzzle | None, counts: Sequence[int] = ()
    ) -> Position:
        aim = self._aim(goal := self._given or board.goal, puzzle)
        if puzzle and puzzle.generators and aim:
            # Moves and cycles change the solved board, so they must begin from the goal's tiles.
            puzzle = self._goal(goal, puzzle).puzzle
        puzzle = puzzle or self._rectangle(*shape_of(board, aim))
        return _fitted(board, self._boards(puzzle, tuple(aim.words) if aim else ()), counts)


def _aim(goal: str, puzzle: Puzzle | None) -> Entry | None:
    """The board of a goal, if it lists tiles. What it skips is reported when it is parsed."""
    if not goal or is_goal_name(goal) or _link_fields(goal):
        return None
    with listening(lambda _: None), located("the goal"):
        board = written_goal(goal, puzzle)
    if board.kind == "text":
        return _aim(board.text, puzzle)
    return board if board.kind in ("list", "board") else None


def _fitted(
    board: Entry, boards: Boards, counts: Sequence[int] = (), is_goal: bool = False
) -> Position:
    """The position that an entry stands for, once its puzzle is known."""
    puzzle, words = boards.puzzle, board.words
    check_rows(board, puzzle)
    if board.kind == "table":
        cells, words = board.rows
        tile_on = dict(zip(map(name_of, cells), words, strict=False))
        if sorted(map(name_of, cells)) != sorted(puzzle.cells):
            raise InputError(f"the line of cells must name each cell of {shown(puzzle.name)} once")
        words = [tile_on[cell] for cell in puzzle.cells] if len(words) == len(cells) else words
    try:
        if board.kind == "moves":
            position = scrambled(board.text, puzzle)
        elif board.kind == "stickers":
            from slidegroup.formats.generators.stickers import parse_stickers

            position = parse_stickers(board.text, puzzle)
        elif board.kind == "cycles":
            position = boards.tiles.from_cycles(board.text)
        else:
            position = boards.goal_position(words) if is_goal else boards.position(words)
    except WrongTiles as error:
        places = (line.where(error.word) for line in board.lines if board.lines[1:] or line.breaks)
        with located(next(filter(None, places), "")):
            raise
    check_facts(board.facts, position, counts)
    if (holding := position.puzzle.holding) and not position.free:
        # The pieces may have been listed with the puzzle another way round.
        return replace(position, tiles=holding.recoloured(position.tiles))
    return position

"""The positions of a text as they are written, before they are fitted to any puzzle."""

import math
import re
from collections.abc import Sequence

from slidegroup.families.rectangle import rectangle
from slidegroup.formats.generators.scrambles import is_scramble
from slidegroup.formats.hints import refuse_foreign, shown, two_readings
from slidegroup.formats.positions.boards import Boards, as_board, named_board
from slidegroup.formats.positions.grouping import written_positions
from slidegroup.formats.positions.labels import Entry
from slidegroup.formats.positions.markup import FOREIGN, without_markup
from slidegroup.formats.positions.names import is_goal_name, unknown_goal
from slidegroup.formats.positions.vocabulary import is_whole, vocabulary_of
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError


def written(text: str, puzzle: Puzzle | None, goal: Sequence[str] | None) -> list[Entry]:
    """The positions of a text, whose tiles a `goal` may name. With None, the text is a goal."""
    refuse_foreign(text, FOREIGN)
    text = without_markup(text)
    if puzzle and puzzle.generators:
        from slidegroup.formats.generators.patterns import patterns_in
        from slidegroup.formats.generators.stickers import gathered

        text = patterns_in(text, puzzle)
        text = gathered(text, puzzle, puzzle.holding) if puzzle.holding else text
    boards = written_positions(text, tiles := vocabulary_of(text, puzzle, goal))
    bare = [board for board in boards if board.kind == "moves" and not board.label]
    if puzzle and bare[1:] and not is_scramble(" ".join(b.text for b in bare), puzzle, tiles.has):
        advice = "put `moves:` in front of each scramble, or all the tiles on one line"
        raise two_readings("this", "a scramble a line", "the rows of one board", advice)
    return boards


def goal_text(text: str, puzzle: Puzzle | None = None) -> str:
    """The text itself, unless it is a word that is no goal's name, nor tiles run together."""
    word = text.strip()
    if re.fullmatch(r"[a-zA-Z]{2}[a-zA-Z.-]*+", word) and not is_goal_name(word):
        could_fit = puzzle and (puzzle.generators or len(word) == len(puzzle.cells))
        if not could_fit and not is_whole(word):
            raise unknown_goal(word)
    return text


def parse_board(text: str) -> Puzzle:
    """The rectangle whose solved position a text shows."""
    board = written_goal(text, None)
    if board.kind == "text":
        return parse_board(board.text)
    words, side = board.words, math.isqrt(len(board.words))
    if board.kind not in ("list", "board") or not words or len(set(map(len, board.rows))) > 1:
        raise InputError("write a board as rows of equal length, with / or a new line between them")
    if board.kind == "list" and not re.search(r"[\s,;]", text.strip()) and not is_whole(words):
        raise InputError(f"{shown(text)} is one word; put / between the rows of a board")
    is_square = board.kind == "list" and side * side == len(words)
    shape = (side, side) if is_square else (len(board.rows), len(board.rows[0]))
    return as_board(named_board(Boards(rectangle(*shape)).shown_by(words).puzzle, words))


def written_goal(text: str, puzzle: Puzzle | None) -> Entry:
    """The one board of a goal's text, whose tiles may have any names, and may repeat."""
    first, *others = written(goal_text(text, puzzle), puzzle, None)
    if others or first.goal:
        raise InputError(
            f"expected one board, but there are {len(others) + 1 + bool(first.goal):,}"
        )
    return first

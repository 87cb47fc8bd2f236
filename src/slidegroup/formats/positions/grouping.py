"""Where one board ends and the next begins, and which boards are goals.

A file may hold a board a line, or boards one below another, with or without blank lines between
boards or between rows. Rows of one board share no tile, and different boards do: that decides.
Where tiles may be alike, the count of cells decides instead.
"""

import math
import re
from collections.abc import Sequence
from itertools import compress
from operator import ne, not_

from slidegroup.formats.hints import shown, two_readings
from slidegroup.formats.positions.entries import entries_of, shares_tiles
from slidegroup.formats.positions.labels import Entry, Fact, Rows, mentions_goal, role_of, sides_in
from slidegroup.formats.positions.vocabulary import (
    BLANKS,
    Vocabulary,
    is_whole,
    lines_with_hash_cells,
)
from slidegroup.formats.skipped import skip
from slidegroup.formats.words import lines_of, name_of, words_of
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked, checkpoint
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import HOLE


def written_positions(text: str, tiles: Vocabulary) -> list[Entry]:
    """The positions in a text, each with the goal and the facts that the text gives it."""
    entries = entries_of(list(lines_of(text, lines_with_hash_cells(text, tiles))), tiles)
    _mark_sizes(entries)
    _unpack([entry for entry in entries if entry.kind in ("row", "list", "board")], tiles)
    boards: list[Entry] = []
    headings: list[Entry] = []
    index = 0
    while index < len(entries):
        checkpoint()
        entry, end = entries[index], index + 1
        if entry.kind in ("heading", "size"):
            headings.append(entry)
        else:
            end = _end_of_board(entries, index, tiles) if entry.kind == "row" else end
            boards.append(_board(entries[index:end], headings, boards))
            headings = []
        index = end
    for heading in headings:
        _check_last_line(heading, boards, tiles)
        boards[-1].facts += heading.facts
    if not boards:
        raise InputError("there is no position to read: the input is empty")
    return _with_goals(boards)


def _mark_sizes(entries: Sequence[Entry]) -> None:
    """Find the lines of one or two numbers that give the size of the board below them."""
    below: list[str] = []
    for index in checked(range(len(entries))[::-1]):
        entry = entries[index]
        words = [word for word in entry.rows[0][:10] if word] if entry.kind == "row" else []
        are_numbers = 0 < len(words) < 3 and all(re.fullmatch(r"0?[1-9]\d{0,3}", w) for w in words)
        if are_numbers and _is_size(list(map(int, words)), entries, index, below):
            fact = Fact("shape" if words[1:] else "size", "x".join(words), entry.number)
            entry.kind, entry.facts = "size", [fact]
        elif entry.rows or entry.kind == "heading":
            below = entry.words


def _is_size(numbers: list[int], entries: Sequence[Entry], index: int, below: list[str]) -> bool:
    """Whether some numbers cannot be a row of the board whose next row is `below`."""
    entry, above = entries[index], entries[index - 1]
    if len(numbers) == 1:
        if len(below) == 1:
            # One digit may be the size of packed rows.
            return numbers[0] < 10 and len(below[0]) > 2
        # With an empty cell for the hole, it could be a row of two.
        return len(below) > (2 if "" in entry.words else 1)
    is_first, cells = (
        not index or entry.lines[0].after_gap or above.kind != "row",
        math.prod(numbers),
    )
    if len(below) == 2:
        # `3 2` above three rows of two looks like a row, but that its tiles come again.
        rest = entries[index + 1 : index + 1 + cells // 2] if is_first and 2 in numbers else []
        words = [word for row in rest for word in row.words]
        return len(words) == cells and "2" in words and is_whole(words)
    ends_board = not is_first and len(above.words) == 2
    return (
        len(below) > 2
        and len(below) in (*numbers, cells)
        and not ends_board
        and all(entry.words[:2])
    )


def _unpack(entries: Sequence[Entry], tiles: Vocabulary) -> None:
    """Split the words that are several cells: `8-6-7`, `867254301` or `867 254 301`."""
    # Only a board that is written downwards has so many different lines of one character.
    is_column = len({e.rows[0][0] for e in entries if [*map(len, e.rows[0][:2])] == [1]}) >= 8
    for entry in checked(entries):
        for row in entry.rows:
            # A board has one hole, so where it has more dashes, they part its cells.
            dashes = r"-.*-" if len(entries) == len(entry.rows) == 1 else r"-.*-|^\w\w?-\w\w?$"
            if len(row) >= 5 and row[1] == "-" and set(row[1::2]) == {"-"}:
                row[:] = row[::2]
            elif len(row) == 1 and re.search(dashes, row[0]) and not tiles.has(row[0]):
                row[:] = row[0].replace("---", "-_-").split("-")
        names = [name_of(word) for word in entry.rows[0][:13] if not tiles.has(word)]
        is_even = 1 < len(names) == len(entry.rows[0]) and {*map(len, names)} == {len(names[0])}
        if is_even and len(names[0]) > 2 and len(entry.rows) == 1 and _is_one_board("".join(names)):
            entry.kind, entry.rows = "board", [[name] for name in names]
        words = [row[0] for row in entry.rows if len(row) == 1 and not tiles.has(row[0])]
        if not is_column and len(words) == len(entry.rows) and all(name_of(w)[1:] for w in words):
            entry.rows = [_characters(name_of(word)) for word in words]


def _is_one_board(letters: str) -> bool:
    return len(set(letters)) == len(letters) and is_whole(letters)


def _characters(word: str) -> list[str]:
    """One cell a character; or two, if there are more digits than could differ."""
    limits.require(len(word), limits.CELLS, "cells")
    if word.isdecimal() and len(word) >= 18 and len(word) % 2 == 0 and len(set(word)) > 8:
        return [word[start : start + 2] for start in range(0, len(word), 2)]
    return list(word[2:] if word.startswith("0x") and len(word) > 4 else word)


def _end_of_board(entries: Sequence[Entry], start: int, tiles: Vocabulary) -> int:
    """The index of the first entry that is not a row of the board that begins at `start`."""
    cells: list[str] = []
    seen: set[str] = set()
    has_empty_cell = is_damaged = False
    for index in range(start, len(entries)):
        checkpoint()
        entry, above = entries[index], entries[index - 1]
        if entry.kind != "row" or (cells and role_of(entry.label)):
            return index
        row = [word for word in entry.rows[0] if word]
        # Of all the empty cells, one at most is the hole. The others are margins.
        count = len(cells) + (has_empty_cell and seen.isdisjoint(("0", HOLE)))
        is_apart = entry.lines[0].after_gap
        if not cells:
            ends = False
        elif tiles.size and (count == tiles.size or (count > tiles.size and index == start + 1)):
            ends = True
        elif tiles.repeats:
            # Blank lines part boards, unless they part every row.
            ends = is_apart and index > start + 1 and not above.lines[0].after_gap
        elif shares_tiles(seen, row):
            ends = True
        else:
            next_tiles = _until_gap(entries, index) if is_apart else set(row)
            is_repeat = not seen.isdisjoint(next_tiles - BLANKS)
            ends = not is_damaged and (is_repeat or len(entry.rows[0]) != len(above.rows[0]))
            if ends and not (is_whole([*cells, ""][:count]) and (is_repeat or seen & BLANKS)):
                ends, is_damaged = False, True
        if ends:
            return index
        cells += row
        seen.update(row)
        has_empty_cell = has_empty_cell or len(row) < len(entry.rows[0])
        limits.require(len(cells) - 1, limits.CELLS, "cells")
    return len(entries)


def _until_gap(entries: Sequence[Entry], start: int) -> set[str]:
    """The words of the rows from one to the next blank line or heading."""
    words = set(entries[start].rows[0])
    for entry in map(entries.__getitem__, range(start + 1, len(entries))):
        if entry.kind != "row" or entry.lines[0].after_gap:
            break
        words.update(entry.rows[0])
    return words


def _board(parts: Sequence[Entry], headings: Sequence[Entry], earlier: Sequence[Entry]) -> Entry:
    """The rows of one board as one entry, with what the headings above it say."""
    board = parts[0]
    labels = [entry.label for entry in (*headings, *parts) if entry.label]
    board.facts = [fact for entry in (*headings, *parts) for fact in entry.facts]
    for entry in (*headings, *parts):
        kind, text = (
            ("a title", entry.text) if entry.kind == "heading" else ("a label", entry.label)
        )
        is_used = role_of(entry.label) or text.lower() in ("position", "cycles", "moves")
        if text and not is_used:
            skip(kind, entry.number, text)
            board.facts += sides_in(text, entry.number)
    if board.kind == "row":
        board.lines = [entry.lines[0] for entry in parts]
        board.kind, board.rows = "board" if parts[1:] else "list", [e.rows[0] for e in parts]
    if board.kind == "board":
        board.rows = _without_margins(board.rows)
    board.label = next(filter(role_of, reversed(labels)), " ".join(labels))
    if earlier:
        _relate(earlier[-1], headings, board)
    return board


def _relate(above: Entry, headings: Sequence[Entry], board: Entry) -> None:
    """Pass on a shape that is stated once, and refuse two boards that could be cut otherwise."""
    are_lists = above.kind == board.kind == "list" and len(above.words) == len(board.words)
    if are_lists and not board.facts:
        board.facts = [fact for fact in above.facts if fact.key not in ("size", "puzzle", "hole")]
    first = [*headings, board][0]
    if first.lines[0].after_gap or role_of(first.label):
        return
    if headings and not above.label and re.fullmatch(r"[\w.-]++", first.text.strip()):
        # A title of one word could be a damaged board, unless the boards above have titles too.
        raise _stray(first)
    are_stacked = not headings and not board.label and above.lines[1:] and board.lines[1:]
    are_as_wide = are_stacked and len(above.rows[0]) == len(board.rows[0])
    if are_as_wide and len(above.rows) != len(board.rows):
        advice = "put a blank line between boards of different sizes"
        raise two_readings(f"line {board.number}", "a board's first row", "a later one", advice)


def _check_last_line(heading: Entry, boards: Sequence[Entry], tiles: Vocabulary) -> None:
    """Below the last board there may be remarks, but nothing that could be a damaged position."""
    words = words_of(heading.text)
    is_prose = words[1:] and (
        heading.lines[0].after_gap or not any(map(tiles.could_be_tile, words))
    )
    is_remark = not words or is_prose or ":" in heading.text
    if not boards or heading.kind == "size" or role_of(heading.label) or not is_remark:
        raise _stray(heading)
    if words:
        skip("a remark", heading.number, heading.text)


def _stray(entry: Entry) -> InputError:
    return InputError(
        f"line {entry.number} ({shown(entry.lines[0].text)}) is neither a position nor the "
        "heading of one; if it is a remark, put # before it"
    )


def _with_goals(boards: list[Entry]) -> list[Entry]:
    """One goal is for every position. Several must take turns with their positions."""
    roles = [role_of(board.label) if board.label else "" for board in boards]
    has_start = "start" in roles
    is_goal = [role == "goal" or (role == "result" and has_start) for role in roles]
    goals, starts = list(compress(boards, is_goal)), list(compress(boards, map(not_, is_goal)))
    titled = [board for board in starts if board.label and not role_of(board.label)]
    unclear = [b for b in titled if mentions_goal(b.label) or (has_start and not goals)]
    if 0 < len(unclear) < len(boards):
        what = f"the board under {shown(unclear[0].label, 40)}, on line {unclear[0].number},"
        advice = "head a goal with just Goal:, or put # before the heading"
        raise two_readings(what, "a goal", "another position", advice)
    if not starts or not goals:
        return boards
    take_turns = len(goals) == len(starts) and all(map(ne, is_goal[::2], is_goal[1::2]))
    if len(goals) > 1 and not take_turns:
        raise InputError(
            f"there are {len(goals):,} goals, the second on line {goals[1].number}; "
            "give one for all the positions, or one beside each"
        )
    texts = list(map(_as_text, goals))
    for index, start in enumerate(starts):
        if start.goal:
            raise InputError(f"lines {start.number} and {goals[0].number} both give a goal")
        start.goal = texts[index % len(goals)]
        start.facts += goals[index % len(goals)].facts
    return starts


def _as_text(goal: Entry) -> str:
    """A goal is read again by itself, once the puzzle of its position is known."""
    rows = [" ".join(word or HOLE for word in row) for row in goal.rows]
    if goal.kind == "table":
        return f"cell {rows[0]}\ntile {rows[1]}"
    if goal.kind == "list":
        return ",".join(goal.words)
    if goal.kind == "board":
        return "/".join(rows) + "/"
    return goal.text if goal.kind == "text" else f"{goal.kind}: {goal.text}"


def _without_margins(rows: Rows) -> Rows:
    """Drop the empty cells about a board, which indenting or a wider sheet has left."""
    if not any("" in row for row in rows):
        return rows
    filled = [[index for index, word in enumerate(row) if word] for row in rows]
    left = min((indices[0] for indices in filled if indices), default=0)
    right = max((indices[-1] for indices in filled if indices), default=0)
    trimmed = [row[left : right + 1] for row in rows]
    # More than the hole may be empty where tabs have been repeated to line the columns up.
    tight = [list(filter(None, row)) for row in rows]
    is_lined_up = sum(row.count("") for row in trimmed) > 1 and len({*map(len, tight)}) == 1
    return tight if is_lined_up else trimmed

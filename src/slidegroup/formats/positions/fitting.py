"""A written position's shape: from its rows, its puzzle or a stated size. All three must agree."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from slidegroup.families.rectangle import shapes_of
from slidegroup.formats.hints import shown, two_readings
from slidegroup.formats.positions.labels import Entry, Fact
from slidegroup.formats.positions.vocabulary import is_hole_mark, is_whole
from slidegroup.formats.skipped import skip
from slidegroup.formats.words import name_of, whole_number
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.text import HOLE, counted, listed

# The words that a list may have before and after its tiles, and what they would be.
_MARGINS = {
    (1, 0): "a numbered line",
    (0, 1): "a board and its length",
    (1, 1): "a numbered line with a length",
}


def trim_lists(boards: Sequence[Entry], size: int | None, read: Callable[[Entry], object]) -> None:
    """Take the words that are no cells off the ends of plain lists, such as their lines' numbers.

    The lists of one length all lose the same words. Every way is tried on the first few of them,
    and the one that `read` accepts most often is taken.
    """
    odd: dict[int, list[Entry]] = {}
    for board in boards:
        if board.kind == "list":
            board.rows = [words := _without_spare_gaps(board.rows[0], size)]
            if len(words) > 4 and not _is_full(len(words), size):
                odd.setdefault(len(words), []).append(board)
    for lists in odd.values():
        # A list that is a whole board as it stands is never cut.
        if all(is_whole(board.words) for board in lists[:20]):
            continue
        scores = Counter[tuple[int, int]]()
        for margins in [(2, 0)] if _stated_shape(lists[0]) else _MARGINS:
            for board in lists[:20]:
                with suppress(InputError):
                    scores[margins] += margins == (2, 0) or bool(read(_trimmed(board, *margins)))
        best = [margins for margins, score in scores.items() if score == max(scores.values())]
        if best[1:]:
            advice = "put a line of headings above the columns, or a colon after a line's number"
            readings = _MARGINS[best[0]], _MARGINS[best[1]]
            raise two_readings(f"line {lists[0].number}", *readings, advice)
        # With no puzzle, a number at the end is more likely a mistyped tile of a longer board.
        for left, right in best if size or not any(right for _, right in best) else ():
            for board in lists:
                words, cut = board.words, _trimmed(board, left, right)
                board.rows, board.facts = cut.rows, cut.facts
                for word in words[: left % 2] + words[len(words) - right :]:
                    skip("a number beside a board", board.number, word)


def _stated_shape(board: Entry) -> str:
    """`2x8`, if a list is those two numbers and then a whole board of that size."""
    words = board.words
    rows, columns = (whole_number(word) or 0 for word in words[:2])
    is_stated = min(rows, columns) > 1 and rows * columns == len(words) - 2 and is_whole(words[2:])
    return f"{rows}x{columns}" if is_stated else ""


def _trimmed(board: Entry, left: int, right: int) -> Entry:
    words, facts = board.words, board.facts
    if left == 2:
        facts = [*facts, Fact("shape", _stated_shape(board) or "0x0", board.number)]
    return Entry("list", board.lines, [words[left : len(words) - right]], facts=facts)


def _without_spare_gaps(words: list[str], size: int | None) -> list[str]:
    """An empty cell at either end of a list is the hole only if the board needs one."""
    filled = [index for index, word in enumerate(words) if word]
    if not filled or len(filled) == len(words):
        return words
    inner = words[filled[0] : filled[-1] + 1]
    if inner.count("") > 1 and _is_full(len(filled), size):
        return [words[index] for index in filled]
    if "" in inner or _is_full(len(inner), size) or not _is_full(len(inner) + 1, size):
        return inner
    if not words[0] and not words[-1]:
        raise InputError("the first and last cells are both empty; write the hole as _")
    return [*inner, ""] if words[0] else ["", *inner]


def shape_of(board: Entry, goal: Entry | None) -> tuple[int, int]:
    """The rectangle of a board whose puzzle is not named."""
    count = len(board.words)
    if board.kind not in ("board", "list"):
        raise InputError("this does not show its puzzle; name it first, as in m13 or 4x4")
    if board.kind == "board":
        check_rows(board, None)
        if len(board.rows[0]) == 1 and len(board.lines) > 4 and _is_full(count, None):
            side = math.isqrt(count)
            shapes = f"{side}x{side}", f"{count}x1"
            raise two_readings("a board of one cell a line", *shapes, "name the puzzle first")
        return len(board.rows), len(board.rows[0])
    stated = {
        fact.key: fact.numbers
        for fact in board.facts
        if fact.value[:1].isdecimal() and fact.key not in ("puzzle", "hole")
    }
    rows, columns = stated.get("shape", stated.get("rows", (0,)) + stated.get("columns", (0,)))
    if rows or columns:
        return rows or count // columns, columns or count // rows
    if goal and goal.kind == "board" and len(goal.words) == count:
        return len(goal.rows), len(goal.rows[0])
    sizes = [fact.numbers[0] for fact in board.facts if fact.key == "size"]
    a, b = stated.get("sides") or (sizes if len(sizes) == 2 else (0, 0))
    if a != b and a * b == count:
        advice = "name the puzzle first, or put / between the rows"
        raise two_readings(f"{a} by {b}", f"{a} rows of {b}", f"{b} rows of {a}", advice)
    if not _is_full(count, None):
        choices = listed(shapes_of(count) + ["m13"] * (count == 13), 12, "or")
        hint = f"; if the hole is left out, write it as {HOLE}" * _is_full(count + 1, None)
        if _is_full(count - 1, None) and is_whole(board.words[:-1]):
            hint = f"; if the last column ({shown(board.words[-1])}) is a length, name the puzzle"
        raise InputError(
            f"a list of {count:,} cells does not show the board's shape; name the puzzle first "
            f"({choices}), or put / between the rows{hint}"
        )
    return math.isqrt(count), math.isqrt(count)


def check_rows(board: Entry, puzzle: Puzzle | None) -> None:
    """The rows of a rectangle must be equally long, and be those of its puzzle if that is named."""
    rows, grid = board.rows, puzzle and puzzle.lattice
    if board.kind != "board" or (puzzle and not grid):
        return
    widths = Counter(map(len, rows))
    if len(widths) > 1:
        width = grid.columns if grid else widths.most_common(1)[0][0]
        number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != width)
        has_gap = not any(is_hole_mark(name_of(word)) for word in board.words)
        raise InputError(
            f"row {number} ({shown(' '.join(row), 30)}) has {counted(len(row), 'cell')}, "
            f"and not {width}" + f"; if a gap is the hole, write it as {HOLE}" * has_gap
        )
    if puzzle and grid and (len(rows), len(rows[0])) != grid.shape and min(len(rows), *widths) > 1:
        raise InputError(
            f"the position has {counted(len(rows), 'row')} of {len(rows[0])} cells, "
            f"but {shown(puzzle.name)} has {counted(grid.rows, 'row')} of {grid.columns}"
        )


def check_facts(facts: Sequence[Fact], position: Position, counts: Sequence[int] = ()) -> None:
    """Hold a board to what its text says. A lone number may also be one of some `counts`."""
    puzzle = position.puzzle
    cells, shape = len(puzzle.cells), puzzle.lattice.shape if puzzle.lattice else ()
    sizes = sorted(fact.numbers[0] for fact in facts if fact.key == "size")
    for fact in facts:
        value = fact.value.lower()
        if fact.key == "hole":
            # It may say which cell the hole is on, from 0 or 1, but not give it another symbol.
            if value not in (str(position.place), str(position.place + 1)):
                raise InputError(
                    f"line {fact.line} declares the hole to be {shown(fact.value)}; "
                    f"remove that, and write the hole as {HOLE}"
                )
        elif fact.key == "metric":
            if (metric := "multi" if value in ("multi", "mtm") else "single") != puzzle.metric:
                raise InputError(
                    "this is for another metric", advice=f"use {argument('metric', metric)}"
                )
        elif fact.key == "puzzle":
            # The puzzle is not built to compare it, as a text may name a vast one.
            is_square = puzzle.rule.rectangle and len(set(shape)) == 1
            if value != puzzle.name.lower() and not (is_square and value == str(cells - 1)):
                raise InputError(
                    f"this is a position of {shown(fact.value)}, not of {shown(puzzle.name)}"
                )
        elif fact.key == "size" and sizes == sorted(shape):
            continue
        elif not _fits(fact, cells, shape):
            if fact.key != "size" or fact.numbers[0] not in counts:
                noun = f" {fact.key}" * (fact.key in ("rows", "columns"))
                raise InputError(
                    f"the size line says {fact.value}{noun} (line {fact.line}), "
                    f"but the board is {shown(puzzle.name)}"
                )
            skip("a count of boards", fact.line, fact.value)


def _fits(fact: Fact, cells: int, shape: tuple[int, ...]) -> bool:
    if fact.key == "size":
        return fact.numbers[0] in (cells, cells - 1) or shape == fact.numbers * 2
    if fact.key == "shape":
        return sorted(fact.numbers) == sorted(shape) if shape else math.prod(fact.numbers) == cells
    # Sides come from a title, which may be about anything.
    return fact.key == "sides" or fact.numbers == (shape[:1] if fact.key == "rows" else shape[1:])


def _is_full(count: int, size: int | None) -> bool:
    """Whether so many cells fill the puzzle, or a square if no puzzle is named."""
    return count == size if size else count > 0 and math.isqrt(count) ** 2 == count

"""twsearch's definitions, which grew out of ksolve's."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from slidegroup.formats.generators.orbits import (
    Definition,
    Orbit,
    Slot,
    Slots,
    check_permutation,
    check_row,
)
from slidegroup.formats.hints import located, shown, suggestion
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

Line = tuple[int, list[str]]

# How many words follow each keyword; a sequence may have more.
KEYWORDS = {
    "Name": 1, "Set": 3, "Solved": 0, "StartState": 0,
    "Move": 1, "MoveTransformation": 1, "MoveAlias": 2, "MoveSequence": 2,
}  # fmt: skip
_UNSUPPORTED = {
    "Illegal": "every move must be playable in every position",
    "Block": "every move must be playable in every position",
    "Ignore": "give alike pieces one number in Solved, and write ? for an orientation",
    "ForbiddenPairs": "the search finds redundant moves for itself",
    "ForbiddenGroups": "the search finds redundant moves for itself",
    "MoveLimits": "a move may be played any number of times",
}
# twsearch takes a move of such a name for a turn of the whole puzzle, which is not played.
_ROTATION = regex(r"[xyz][2']?|[A-Z_]+v")


def parse_twsearch(text: str) -> Puzzle:
    """The puzzle of a .tws file.

    >>> parse_twsearch("Set P 3 1\\nSolved\\nEnd\\nMove R\\nP\\n2 3 1\\nEnd").generators.defined
    {'R': (2, 0, 1)}
    """
    definition, lines, moves, has_solved = Definition(1), lines_in(text), list[str](), False
    for number, (keyword, *words) in lines:
        is_block = keyword in ("Solved", "StartState", "Move", "MoveTransformation")
        with located(f"line {number}"):
            _check_heading(keyword, words, has_solved)
        slots = read_block(lines, definition.orbits, number, keyword) if is_block else {}
        with located(f"line {number}"):
            if keyword == "Set":
                definition.add_orbit(Orbit(words[0], *map(_number, words[1:])))
            elif keyword in ("Solved", "StartState"):
                definition.first, has_solved = int(keyword == "Solved"), True
                definition.set_solved(slots)
            elif is_block:
                definition.add_move(words[0], slots)
            elif keyword != "Name":
                definition.add_derived(words[0], " ".join(words[1:]), partial(_fault, number))
        if keyword.startswith("Move") and keyword != "MoveAlias":
            moves.append(words[0])
    if not definition.orbits or not moves:
        raise InputError(f"the definition has no {'Move' if definition.orbits else 'Set'}")
    return definition.puzzle([move for move in moves if not _ROTATION.fullmatch(move)] or moves)


def lines_in(text: str) -> Iterator[Line]:
    """The words of each line that has any outside its comment."""
    for number, line in enumerate(checked(text.splitlines()), 1):
        if words := re.sub(r"(?<!\S)#.*", "", line).split():
            yield number, words


def _check_heading(keyword: str, words: list[str], has_solved: bool) -> None:
    if keyword in _UNSUPPORTED:
        raise InputError(f"{keyword} is not supported: {_UNSUPPORTED[keyword]}")
    if keyword not in KEYWORDS:
        hint = suggestion(keyword, KEYWORDS, "expected Name, Set, Solved or Move")
        raise InputError(f"{shown(keyword)} is not supported{hint}")
    wanted, may_run_on = KEYWORDS[keyword], keyword in ("Name", "MoveSequence")
    if len(words) < wanted or (len(words) > wanted and not may_run_on):
        raise InputError(f"{keyword} takes {wanted} words after it, and has {len(words):,}")
    if has_solved != keyword.startswith("Move"):
        raise InputError(f"{keyword} is out of place: put the sets first, then Solved, then moves")


def read_block(
    lines: Iterator[Line], orbits: Mapping[str, Orbit], start: int, keyword: str
) -> Slots:
    """Up to its End: for each set that it names, a row of pieces and perhaps one of turns."""
    rows: dict[str, list[Line]] = {}
    for number, words in lines:
        if words == ["End"]:
            return {name: _slots(orbits[name], rows[name], keyword) for name in rows}
        with located(f"line {number}"):
            if len(words) == 1 and words[0] in orbits:
                if words[0] in rows:
                    raise InputError(f"{shown(words[0])} is given twice in this {keyword}")
                rows[words[0]] = [(number, words)]
            elif words[0] in KEYWORDS:
                break
            elif not re.match(r"[-\d?]", words[0]):
                raise InputError(f"there is no set {shown(' '.join(words))}")
            elif not rows or len(last := rows[next(reversed(rows))]) == 3:
                raise InputError("these numbers need the name of their set above them")
            else:
                last.append((number, words))
    raise _fault(start, f"this {keyword} has no End")


def _slots(orbit: Orbit, rows: list[Line], keyword: str) -> list[Slot]:
    if len(rows) == 1:
        raise _fault(rows[0][0], f"{shown(orbit.name)} has no numbers below it")
    first, is_move = int(keyword in ("Solved", "Move", "Scramble")), keyword.startswith("Move")
    with located(f"line {rows[1][0]}"):
        pieces = list(map(_number, rows[1][1]))
        if is_move:
            check_permutation(pieces, orbit, first)
        check_row(pieces, orbit, "pieces", range(first, first + limits.CELLS))
    number, words = rows[2] if rows[2:] else (0, ["0"] * orbit.size)
    with located(f"line {number}"):
        turns = [0 if word == "?" and not is_move else _number(word) for word in words]
        check_row(turns, orbit, "orientations", range(orbit.faces))
    if keyword == "Move":
        # It gives each turn with the slot that the piece leaves.
        turns = [turns[piece - 1] for piece in pieces]
    entries = zip(pieces, turns, words, strict=True)
    return [Slot(piece - first, turn, int(word == "?")) for piece, turn, word in entries]


def _fault(line: int, message: str) -> InputError:
    return InputError(f"line {line}: {message}")


def _number(word: str) -> int:
    if word == "?":
        raise InputError("? is supported only for an orientation in the solved position")
    if not word.isdecimal() or len(word) > 9:
        raise InputError(f"expected a whole number of at most 9 digits, and found {shown(word)}")
    return int(word)

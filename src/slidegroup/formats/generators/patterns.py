"""Positions in the forms that go with a definition: twsearch's scrambles, and KPatterns."""

from collections.abc import Iterator
from itertools import groupby

from slidegroup.formats.generators import kpuzzle, twsearch
from slidegroup.formats.generators.documents import load
from slidegroup.formats.generators.orbits import Orbit, Slot, Slots, check_moduli, faces_of
from slidegroup.formats.hints import located, shown
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote

# In place of a piece's number: whichever piece the solved position has there.
_SOLVED = -1
_BLOCKS = ("Scramble", "ScrambleState", "StartState")
# ksolve's settings. One that asks for anything but what slidegroup does anyway is refused.
_SETTINGS = ("Slack", "QTM", "HTM", "MaxDepth", "MoveLimits", "RandomScramble")
_SCRAMBLES = regex(
    rf"(?:\s*+#.*)*+\s*+(?:(?:Scramble(?:State|Alg)?|StartState)[ \t]++[^\s:=]"
    rf"|(?:{'|'.join(_SETTINGS)})\s)"
)
_KPATTERN = regex(r'\s*+\{\s*+"[^"]*+"\s*+:\s*+\{\s*+"(?:pieces|orientation)')


def patterns_in(text: str, puzzle: Puzzle) -> str:
    """The patterns of a text, each on a line as a listing or as moves; else the text."""
    lines = []
    for where, pattern in _patterns(text, puzzle):
        with located(where):
            lines.append(pattern if isinstance(pattern, str) else _listing(pattern, puzzle))
    return "\n".join(lines) or text


def pattern_goal(text: str, puzzle: Puzzle) -> Position | None:
    """The goal of a pattern that makes some pieces alike, or leaves their orientations free."""
    patterns = [pattern for _, pattern in _patterns(text, puzzle)]
    if len(patterns) != 1 or isinstance(slots := patterns[0], str):
        return None
    check_moduli(slots, _orbits(puzzle)[0])
    marks = list(puzzle.tile_names)
    for cell, name, slot, ways in _pieces(slots, puzzle):
        points = puzzle.points_of(cell)
        marks[points.start : points.stop] = faces_of(
            name, slot.turns, slot.modulus or ways, len(points)
        )
    is_own = sorted(marks) == sorted(puzzle.tile_names)
    return None if is_own else solved(puzzle.amended(marks=tuple(marks)))


def _orbits(puzzle: Puzzle) -> tuple[dict[str, Orbit], dict[str, list[int]]]:
    """Each orbit of the file that defined a puzzle, and its cells."""
    names = puzzle.generators.orbits if puzzle.generators else ()
    runs = {name: list(run) for name, run in groupby(range(len(names)), names.__getitem__)}
    return {n: Orbit(n, len(run), len(puzzle.points_of(run[0]))) for n, run in runs.items()}, runs


def _patterns(text: str, puzzle: Puzzle) -> Iterator[tuple[str, Slots | str]]:
    """Each pattern's line, and its slots or its moves."""
    orbits, runs = _orbits(puzzle)
    if orbits and _KPATTERN.match(text):
        yield "", kpuzzle.read_pattern(load(text), orbits)
    lines = twsearch.lines_in(text if orbits and _SCRAMBLES.match(text) else "")
    for number, (keyword, *values) in lines:
        metric = {"QTM": "single", "HTM": "multi"}.get(keyword)
        if keyword == "ScrambleAlg":
            moves: list[str] = []
            while (words := next(lines, (0, []))[1]) not in ([], ["End"]):
                moves += words
            if not words:
                raise InputError(f"line {number}: this ScrambleAlg has no End")
            yield "", f"moves: {' '.join(moves) or '()'}"
        elif keyword in _BLOCKS:
            # In a set that is left out, twsearch has the solved pieces, and every orientation 0.
            home = {name: [Slot(_SOLVED)] * len(run) for name, run in runs.items()}
            yield f"line {number}", {**home, **twsearch.read_block(lines, orbits, number, keyword)}
        elif metric != puzzle.metric and [keyword, *values] != ["Slack", "0"]:
            remedy = "; remove that setting" if keyword in _SETTINGS else ""
            raise InputError(
                f"line {number}: {shown(keyword)} is not supported here{remedy}",
                advice=f"or use {argument('metric', metric)}" if remedy and metric else "",
            )


def _pieces(slots: Slots, puzzle: Puzzle) -> Iterator[tuple[int, str, Slot, int]]:
    """For each slot: its cell, its piece's name, itself, and how many orientations look different.

    A piece is named as its orbit's cells are.
    """
    (orbits, runs), known = _orbits(puzzle), set(puzzle.tile_names)
    for orbit, row in slots.items():
        own, faces = puzzle.cells[runs[orbit][0]], orbits[orbit].faces
        for cell, slot in zip(runs[orbit], row, strict=True):
            name = quote(f"{own[:-1]}{slot.piece + int(own[-1])}")
            if slot.piece == _SOLVED:
                name = puzzle.tile_names[puzzle.fronts[cell]].rstrip("'")
            yield (
                cell,
                name,
                slot,
                sum(name + "'" * face in known for face in range(faces)) or faces,
            )


def _listing(slots: Slots, puzzle: Puzzle) -> str:
    """An orbit that is left out is solved."""
    names = [puzzle.tile_names[front] for front in puzzle.fronts]
    for cell, name, slot, ways in _pieces(slots, puzzle):
        if slot.modulus not in (0, ways):
            raise InputError(
                f"only the definition or the goal can say that the orientation of {name} does "
                "not matter"
            )
        names[cell] = name + "'" * (slot.turns % ways)
    return " ".join(names)

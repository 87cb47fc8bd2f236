"""Permutations in cycles, as GAP writes them: bare, assigned to names, in lists or in a group."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from slidegroup.families.generated import Cell, generated, letter_names, require_room
from slidegroup.formats.hints import shown, suggestion, two_readings
from slidegroup.formats.scanner import Scanner
from slidegroup.groups.permutation import Images, compose, from_cycles, power
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

_NUMBER = r"\d{1,18}+(?!\d)"
_CYCLE = rf"\(\s*+(?:{_NUMBER}(?:(?:\s*+,)?+\s*+{_NUMBER})*+\s*+)?\)"
_CYCLES = rf"{_CYCLE}(?:\s*+{_CYCLE})*+"
# An exponent is one token, even in brackets: `a^(2)` is a power, and no conjugate by a cycle.
_POWER = rf"\^\s*+(?:\(\s*+-?\s*+{_NUMBER}\s*+\)|-?\s*+{_NUMBER})"
# So are the cycles of one permutation, and a name with the sign that assigns to it.
_TOKEN = regex(rf"(\s++)|{_CYCLES}|{_POWER}|\w++(?:\s*+:?=)?|\S")
_COMMENT_OR_PROMPT = regex(r"#.*|gap>|^>", re.M)
# GAP breaks a long line with a backslash, even within a word.
_BROKEN_LINE = regex(r"^(?:.*\\\n)++.*", re.M)
_TUPLE = regex(r"\((\s*+\d{1,9}(?:\s*+,\s*+\d{1,9})++)\s*+\)")
_GROUPS = ("Group", "GroupByGenerators", "GroupWithGenerators", "PermutationGroup")
# The list in which PuzzleGeometry's files give each set of alike points.
_ALIKE = "ip"
# Points in all the permutations that are worked out on the way.
_MOST_WORK = 20_000_000


@dataclass(frozen=True, eq=False)
class _Permutation:
    """Point n is at index n, and those past the end are fixed."""

    images: Images
    name: str = ""

    def on(self, degree: int) -> Images:
        return (*self.images, *range(len(self.images), degree))


class _Group(NamedTuple):
    generators: list[_Permutation]


_Value = _Permutation | _Group | list["_Value"] | int


class _Statement(NamedTuple):
    line: int
    name: str
    value: _Value


def parse_gap(text: str) -> Puzzle:
    """The group's generators if there is a group, else the list's, else every permutation.

    >>> parse_gap("r := (1,2,3); G := Group(r, (1,2));").generators.chosen
    ('r', 'a')
    """
    text = _COMMENT_OR_PROMPT.sub(lambda match: " " * len(match[0]), text)
    # The line breaks move to the end, so that later lines keep their numbers.
    text = _BROKEN_LINE.sub(lambda m: m[0].replace("\\\n", "") + "\n" * m[0].count("\n"), text)
    _refuse_tuples(text)
    reader = _Reader(text)
    statements = list(reader.statements())
    alike = [statement for statement in statements if statement.name == _ALIKE]
    chosen = _generators([s for s in statements if s.name != _ALIKE])
    named = {name: p for name, p in reader.values.items() if isinstance(p, _Permutation)}
    spare = letter_names(sum(not p.name for p in chosen), taken=reader.values)
    playing = {p.name or next(spare): p for p in chosen}
    # PuzzleGeometry writes the move U as M_U.
    short = {re.sub(r"^(?:M_)+(?=.)", "", name): p for name, p in playing.items()}
    playing = short if len(short) == len(playing) else playing
    defined = playing | named | playing
    sets = _alike_sets(alike[-1]) if alike else []
    end = max([0, *(len(p.images) for p in defined.values()), *(max(s) + 1 for s in sets)])
    # SymPy and Sage's users may count from 0.
    first = int(all(p.on(1)[0] == 0 for p in defined.values()))
    require_room(end - first, len(defined))
    cells = [Cell(str(point)) for point in range(first, end)]
    marks = {str(point): str(min(points)) for points in sets for point in points}
    return generated(
        "",
        cells,
        {name: tuple(q - first for q in p.on(end)[first:]) for name, p in defined.items()},
        chosen=list(playing),
        marks=[marks.get(cell.name, cell.name) for cell in cells],
    )


def _refuse_tuples(text: str) -> None:
    """Python writes the images of 0, 1 and 2 as `(1, 0, 2)`, which is also a cycle of them all."""
    rows = [list(map(int, row.split(","))) for row in _TUPLE.findall(text)]
    if not rows or re.search(r":=|Group|\)\s*+[(*^]", text) or text.count("(") > len(rows) + 1:
        return
    points = sorted(rows[0])
    is_full = points in ([*range(len(points))], [*range(1, len(points) + 1)])
    # As images, points in order would move nothing. Only Python's own lists might begin so.
    is_cycle = points in rows and (points[0] == 1 or len(rows) == 1)
    # GAP begins each cycle with its least point.
    is_cycle = is_cycle or all(row[0] == 1 == points[0] for row in rows)
    if is_full and not is_cycle and all(sorted(row) == points for row in rows) and len(points) > 2:
        advice = "use [square brackets] for images from 0, or leave out the commas for a cycle"
        raise two_readings(shown(str(tuple(rows[0]))), "a list of images", "one cycle", advice)


def _generators(statements: list[_Statement]) -> list[_Permutation]:
    for kind, plural in ((_Group, "groups"), (list, "lists of generators")):
        found = [s for s in statements if isinstance(s.value, kind)]
        if len(found) > 1:
            raise InputError(
                f"line {found[1].line}: there are several {plural}, the first on line "
                f"{found[0].line}; a puzzle is just one"
            )
        bare = [s for s in statements if not s.name and isinstance(s.value, _Permutation)]
        if found and bare:
            raise InputError(
                f"line {bare[0].line}: this permutation has no name, and is not among the "
                f"generators of line {found[0].line}"
            )
        if found:
            return _permutations(found[0].value, found[0].line)
    return [p for line, _, value in statements for p in _permutations(value, line)]


def _permutations(value: _Value, line: int) -> list[_Permutation]:
    if isinstance(value, _Group):
        return value.generators
    entries = value if isinstance(value, list) else [value]
    permutations = [entry for entry in entries if isinstance(entry, _Permutation)]
    if len(permutations) < len(entries):
        raise InputError(f"line {line}: expected permutations, in cycles such as (1,2,3)(4,5)")
    return permutations


def _alike_sets(statement: _Statement) -> list[list[int]]:
    rows = statement.value if isinstance(statement.value, list) else [0]
    sets = [_points(row) for row in rows]
    points = [point for row in sets for point in row]
    if not all(sets) or len(set(points)) < len(points):
        raise InputError(f"line {statement.line}: `{_ALIKE}` must list disjoint lists of points")
    return sets


def _points(value: _Value) -> list[int]:
    """The entries of a list of numbers from 1; none, of anything else."""
    entries = value if isinstance(value, list) else []
    points = [entry for entry in entries if isinstance(entry, int) and entry > 0]
    return points if len(points) == len(entries) else []


class _Reader(Scanner):
    """By recursive descent. It knows products, powers, lists and the calls that make a group."""

    def __init__(self, text: str) -> None:
        super().__init__(text, _TOKEN)
        self.values: dict[str, _Value] = {}
        self._work, self._is_assigned = 0, False

    def statements(self) -> Iterator[_Statement]:
        while self.token:
            if self.accept(";", ","):
                continue
            line, name = self.line, self.token.rstrip(":=").strip()
            self._is_assigned = self.token.endswith("=") and name.isidentifier()
            if self._is_assigned and name in self.values:
                raise self.fault(f"{shown(name)} is defined twice")
            name = name if self._is_assigned and self.take() else ""
            value = self._product(0)
            if isinstance(value, int):
                raise InputError(f"line {line}: expected a permutation, and not a number")
            if name and isinstance(value, _Permutation):
                value = _Permutation(value.images, name)
            if name:
                self.values[name] = value
            yield _Statement(line, name, value)

    def _spend(self, steps: int) -> None:
        checkpoint()
        self._work += steps
        if self._work > _MOST_WORK:
            raise self.fault(f"working this out is past the limit of {_MOST_WORK:,} steps")

    def _product(self, depth: int) -> _Value:
        value = self._power(depth)
        while self.accept("*"):
            value = self._times(value, self._power(depth))
        return value

    def _power(self, depth: int) -> _Value:
        """`a^-1`, or the conjugate `a^b`."""
        value = self._atom(depth)
        while self.token.startswith("^"):
            base = self._permutation(value)
            self._spend(5 + len(base.images))
            if exponent := re.sub(r"[\s^()]", "", self.take()):
                value = _Permutation(power(base.images, int(exponent)))
            else:
                by = self._permutation(self._atom(depth))
                value = self._times(self._times(_Permutation(power(by.images, -1)), base), by)
        return value

    def _times(self, first: _Value, second: _Value) -> _Permutation:
        a, b = self._permutation(first), self._permutation(second)
        self._spend(degree := max(len(a.images), len(b.images)))
        return _Permutation(compose(a.on(degree), b.on(degree)))

    def _permutation(self, value: _Value) -> _Permutation:
        if not isinstance(value, _Permutation):
            raise self.fault("only permutations can be multiplied or raised to a power")
        return value

    def _atom(self, depth: int) -> _Value:
        self._spend(5)
        if depth > limits.NESTING:
            raise self.fault(f"brackets are past the limit of {limits.NESTING} levels")
        if self.token.isdecimal() and len(self.token) <= 18:
            return int(self.take())
        if self.accept("["):
            return self._entries("]", depth)
        if self.accept("("):
            if len(entries := self._entries(")", depth)) != 1:
                raise self.fault("the points of a cycle must be whole numbers")
            return entries[0]
        if self.token.startswith("("):
            return self._cycles(may_wrap=depth > 0 or self._is_assigned)
        if not self.token.isidentifier():
            raise self.expected("a permutation, such as (1,2,3)(4,5)")
        if self.token in self.values:
            return self.values[self.take()]
        if self.token not in (*_GROUPS, "PermList"):
            advice = "a file may hold only cycles, their products and powers, lists and Group(...)"
            hint = suggestion(self.token, [*self.values, "Group"], advice)
            raise self.fault(f"{shown(self.token)} is not defined, or not supported{hint}")
        return self._call(depth)

    def _call(self, depth: int) -> _Value:
        line, name = self.line, self.take()
        if not self.accept("("):
            raise self.expected(f"permutations in brackets after {name}")
        given = self._entries(")", depth)
        only = given[0] if len(given) == 1 else given
        if name in _GROUPS:
            return _Group(_permutations(only, line))
        if not (images := _points(only)) or sorted(images) != list(range(1, len(images) + 1)):
            raise InputError(f"line {line}: PermList needs a list of the numbers from 1 to some n")
        return _Permutation((0, *images))

    def _entries(self, closing: str, depth: int) -> list[_Value]:
        entries = []
        while not self.accept(closing):
            entries.append(self._product(depth + 1))
            if not self.accept(",") and self.token != closing:
                raise self.expected(f"a comma or {closing}")
        return entries

    def _cycles(self, may_wrap: bool) -> _Permutation:
        """Cycles side by side are one permutation. GAP wraps a long one over several lines."""
        if not may_wrap and (wrap := re.search(r"\)[^\S\n]*+\n\s*+", self.token)):
            line = self.line + self.token.count("\n", 0, wrap.end())
            advice = "put a comma between generators, or each generator on just one line"
            readings = "another generator", "more cycles of the one above"
            raise two_readings(f"line {line}", *readings, advice)
        self._spend(5 * sum(map(self.token.count, "(, ")))
        cycles = [[*map(int, re.findall(r"\d+", part))] for part in self.token.split(")")[:-1]]
        uses = Counter(chain(*cycles))
        if repeated := [point for point, count in uses.items() if count > 1]:
            raise self.fault(
                f"{repeated[0]} is repeated in one permutation, whose cycles must be disjoint; "
                "put a comma between generators, and * in a product"
            )
        require_room(max(uses, default=0), 1)
        self._spend(degree := max(uses, default=0) + 1)
        self.take()
        return _Permutation(from_cycles(cycles, degree))

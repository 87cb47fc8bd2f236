"""Permutations. Products act left to right, and the cycle (a b c) sends a to b.

Algorithms work on `Images`, a plain tuple whose entry p is where point p goes. Users get a
`Permutation`, which adds the points' labels.
"""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import index, itemgetter
from typing import Any, TypeVar

from slidegroup.runtime.budget import checked
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote, shorten, unescaped

Images = tuple[int, ...]
# A number for each point. Points with the same number look alike.
Colouring = Sequence[int]
Entry = TypeVar("Entry")

_CYCLE_TOKEN = regex(r"""[()]|"(?:[^"\\]|\\.)*+"'*|[^\s,()]+""")


def identity(degree: int) -> Images:
    return tuple(range(degree))


def compose(first: Sequence[int], second: Sequence[Entry]) -> tuple[Entry, ...]:
    """`first`, then `second`; or the entries of any sequence at some indices."""
    if len(first) < 2:
        return tuple(second[point] for point in first)
    product: tuple[Entry, ...] = itemgetter(*first)(second)
    return product


def inverse(images: Sequence[int]) -> Images:
    sources = [0] * len(images)
    for point, image in enumerate(images):
        sources[image] = point
    return tuple(sources)


def conjugate(element: Sequence[int], by: Sequence[int]) -> Images:
    """An element with its points renamed: the inverse of `by`, it, and `by`."""
    return compose(compose(inverse(by), element), by)


def cycles_of(images: Sequence[int]) -> list[tuple[int, ...]]:
    """The cycles longer than one point, each from its least point, in order."""
    seen = bytearray(len(images))
    cycles = []
    for start, point in enumerate(images):
        if seen[start] or point == start:
            continue
        cycle = [start]
        while point != start:
            seen[point] = True
            cycle.append(point)
            point = images[point]
        cycles.append(tuple(cycle))
    return cycles


def cycle_through(start: int, images: Sequence[int] | Mapping[int, int]) -> tuple[int, ...]:
    """A point, its image, the image of that, and so on until the point would come again."""
    cycle, point = [start], images[start]
    while point != start:
        cycle.append(point)
        point = images[point]
    return tuple(cycle)


def from_cycles(cycles: Iterable[Sequence[int]], degree: int) -> Images:
    """The permutation with these disjoint cycles."""
    images = list(range(degree))
    for cycle in cycles:
        for step, point in enumerate(cycle):
            images[cycle[step - 1]] = point
    return tuple(images)


def is_even(images: Sequence[int]) -> bool:
    """Count the swaps that sort it. An array keeps a million points in the processor's cache."""
    onward, swaps = array("i", images), 0
    for start, point in enumerate(onward):
        while point != start:
            onward[point], point = point, onward[point]
            swaps += 1
    return swaps % 2 == 0


def power(images: Sequence[int], exponent: int) -> Images:
    result = list(images)
    for cycle in cycles_of(images):
        for step, point in enumerate(cycle):
            result[point] = cycle[(step + exponent) % len(cycle)]
    return tuple(result)


def order_of(images: Sequence[int]) -> int:
    return math.lcm(*map(len, cycles_of(images)))


def restrict(images: Sequence[int], support: Sequence[int]) -> Images:
    """The action on a set of points that it keeps, renumbered in the order given."""
    local = {point: number for number, point in enumerate(support)}
    return tuple(local[images[point]] for point in support)


def restrict_all(elements: Iterable[Images], support: Sequence[int]) -> list[Images]:
    """`restrict` for each of some permutations, with the points renumbered only once."""
    local = {point: index for index, point in enumerate(support)}
    return [tuple([local[images[point]] for point in support]) for images in checked(elements, 16)]


def assembled(degree: int, parts: Iterable[tuple[Sequence[int], Images]]) -> Images:
    """The reverse of `restrict`: one permutation, from its actions on some disjoint supports."""
    images = list(range(degree))
    for support, local in parts:
        for point, image in zip(support, local, strict=True):
            images[point] = support[image]
    return tuple(images)


def side_by_side(*permutations: Images) -> Images:
    """One permutation that makes each of these on a run of points of its own."""
    starts = accumulate(map(len, permutations), initial=0)
    return tuple([at + p for at, images in zip(starts, permutations, strict=False) for p in images])


def write_cycles(images: Sequence[int], labels: Sequence[str]) -> str:
    """`(1 4 2)(5 11 9)`, or `()` for the identity."""
    cycles = (" ".join(labels[point] for point in cycle) for cycle in cycles_of(images))
    return "".join(f"({cycle})" for cycle in cycles) or "()"


def abridged_cycles(images: Sequence[int], labels: Sequence[str], limit: int) -> str:
    """`write_cycles`, shortened to a limit without reading the rest of a long permutation."""
    text, seen = "", set()
    for start, point in enumerate(images):
        if point != start and start not in seen:
            text += f"({labels[start]}"
            while point != start and len(text) <= limit:
                text += f" {labels[point]}"
                seen.add(point)
                point = images[point]
            text += ")"
            if len(text) > limit:
                break
    return shorten(text, limit) or "()"


def read_cycles(text: str, points: Mapping[str, int], degree: int) -> Images:
    """Read disjoint cycles, with spaces or commas; `points` gives the point of each label."""
    cycles: list[list[int]] = []
    inside = False
    seen: set[int] = set()
    for match in _CYCLE_TOKEN.finditer(text):
        token, where = match.group(), f"at character {match.start() + 1} of the cycles"
        if (token == "(") == inside:
            raise InputError(f"expected {'a name or )' if inside else '('} {where}")
        if token == "(":
            cycles.append([])
        elif token != ")":
            point = points.get(token, points.get(_usual_spelling(token)))
            if point is None:
                raise InputError(f"there is no cell {shorten(token)} ({where})")
            if point in seen:
                raise InputError(f"{token} is repeated {where}; cycles must be disjoint")
            seen.add(point)
            cycles[-1].append(point)
        inside = token != ")"
    if inside or not cycles:
        raise InputError(f"the cycles {shorten(text)!r} need a closing bracket")
    return from_cycles(cycles, degree)


def _usual_spelling(token: str) -> str:
    """The label that a token means, if it is quoted without need, unquoted, escaped or padded."""
    name = token.rstrip("'")
    primes = token[len(name) :]
    if name.isdecimal():
        return (name.lstrip("0") or "0") + primes
    is_quoted = len(name) > 1 and name[0] == name[-1] == '"'
    return quote(unescaped(name[1:-1] if is_quoted else name)) + primes


def is_permutation(value: object) -> bool:
    """Whether a value is one of our permutations, or one of SymPy's."""
    return isinstance(value, Permutation) or hasattr(value, "array_form")


def _labels_in(text: str) -> tuple[str, ...]:
    """The points of some cycles: every number up to the greatest, or else the names in them."""
    names = [_usual_spelling(name) for name in _CYCLE_TOKEN.findall(text) if name not in "()"]
    if not all(name.isdecimal() and len(name) < 7 for name in names):
        return tuple(sorted(set(names)))
    numbers = [1, *map(int, names)]
    return tuple(map(str, range(min(numbers), max(numbers) + 1)))


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Permutation(Tabular):
    """A permutation of labelled points.

    Make one from cycles, such as `"(1 2 3)"`, from one of SymPy's permutations, or from a list of
    the images of the points 0, 1, 2 and so on. `labels` gives the points their names.

    `a * b` is a followed by b, `a ** -1` is the inverse, and `a(label)` is where a point goes. Two
    permutations are equal if they move the same labels in the same way, whatever other points they
    have.

    >>> import slidegroup as sg
    >>> turn = sg.apply("m13", "[1,2,4,13]").permutation
    >>> print(turn**-1, turn.order, turn.cycle_type, turn("1"))
    (1 2 4)(5 9 11)(6 12 10) 3 (3, 3, 3) 4
    >>> (sg.Permutation("(1 2 3)") * sg.Permutation("(3 4)")).cycles
    (('1', '2', '4', '3'),)
    """

    images: Images
    labels: tuple[str, ...]

    def __init__(self, images: Any, labels: Iterable[str] | None = None):
        # The algorithms pass two tuples, which need no checking.
        if type(images) is not tuple or type(labels) is not tuple:
            images, labels = _read(images, None if labels is None else tuple(map(str, labels)))
        object.__setattr__(self, "images", images)
        object.__setattr__(self, "labels", labels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Permutation):
            return NotImplemented
        if self.labels == other.labels:
            return self.images == other.images
        return self._moved() == other._moved()

    def __hash__(self) -> int:
        return hash(frozenset(self._moved().items()))

    def __call__(self, label: str | int) -> str:
        """Return the label of the point to which a point goes."""
        if str(label) not in self.labels:
            raise InputError(f"there is no point {shorten(str(label))}")
        return self.labels[self.images[self.labels.index(str(label))]]

    def __mul__(self, other: "Permutation") -> "Permutation":
        if not isinstance(other, Permutation):
            return NotImplemented
        labels = self.labels
        if other.labels != labels:
            labels = tuple(dict.fromkeys(labels + other.labels))
        return Permutation(compose(self.on(labels).images, other.on(labels).images), labels)

    def __pow__(self, exponent: int) -> "Permutation":
        return Permutation(power(self.images, exponent), self.labels)

    def __str__(self) -> str:
        return write_cycles(self.images, self.labels)

    def __repr__(self) -> str:
        return f"<Permutation {abridged_cycles(self.images, self.labels, 200)}>"

    def on(self, labels: tuple[str, ...]) -> "Permutation":
        """Return the same permutation on other labels, which must include all that it moves."""
        if labels == self.labels:
            return self
        moved, points = self._moved(), {label: point for point, label in enumerate(labels)}
        if unknown := [label for label in moved if label not in points]:
            raise InputError(f"there is no point {shorten(unknown[0])}")
        return Permutation(tuple(points[moved.get(label, label)] for label in labels), labels)

    def _moved(self) -> dict[str, str]:
        return {self.labels[a]: self.labels[b] for a, b in enumerate(self.images) if a != b}

    @property
    def cycles(self) -> tuple[tuple[str, ...], ...]:
        """The cycles longer than one point, as tuples of labels."""
        return tuple(compose(cycle, self.labels) for cycle in cycles_of(self.images))

    @property
    def order(self) -> int:
        """How many times the permutation must be repeated to change nothing."""
        return order_of(self.images)

    @property
    def is_even(self) -> bool:
        """Whether it is the product of an even number of swaps."""
        return is_even(self.images)

    @property
    def cycle_type(self) -> tuple[int, ...]:
        """The lengths of the cycles longer than one point, ascending."""
        return tuple(sorted(map(len, cycles_of(self.images))))


def _read(given: Any, labels: tuple[str, ...] | None) -> tuple[Images, tuple[str, ...]]:
    """The images and the labels of a permutation in any form. A list's points count from 0."""
    if isinstance(given, Permutation):
        given = given.on(labels or given.labels)
        return given.images, given.labels
    if isinstance(given, str):
        labels = _labels_in(given) if labels is None else labels
        points = {label: point for point, label in enumerate(labels)}
        return read_cycles(given, points, len(labels)), labels
    try:
        images = tuple(map(index, getattr(given, "array_form", given)))
    except TypeError:
        images = (-1,)
    if sorted(images) != list(range(len(images))):
        raise InputError(
            "a permutation must be cycles, such as '(1 2 3)', or a list that has each number "
            "from 0 once, such as [1, 2, 0]"
        )
    labels = tuple(map(str, range(len(images)))) if labels is None else labels
    if any(image != point for point, image in enumerate(images[len(labels) :], len(labels))):
        raise InputError(
            f"the permutation has {len(images):,} points, but there are only {len(labels):,} labels"
        )
    return (*images[: len(labels)], *range(len(images), len(labels))), labels

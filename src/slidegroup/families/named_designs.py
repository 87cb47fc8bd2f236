"""Designs known by name: three small ones, and three series on binary vectors.

In a series, a point is named by the number whose binary digits are its vector. Every block is
four vectors with sum zero, and theta is the quadratic form v1 v2 + v3 v4 + ...
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

from slidegroup.families.design import design
from slidegroup.families.family import Family, as_read, board_caption
from slidegroup.families.m13 import m13
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

Block = tuple[int, int, int, int]

# The next size of each family has too many blocks for the limit on a rule's size.
_MOST_BITS = 8

DESIGN_NAMES = {
    "fano-complement": "7 points: the complements of the Fano plane's lines",
    "pg(2,3)": "13 points: the projective plane of M13",
    "ag(2,4)": "16 points: the affine plane of order 4",
    "boolean3": "2^m points: the sets of four vectors with sum zero",
    "symplectic3+": "the vectors on a quadric of plus type, in 2m dimensions",
    "symplectic3-": "the same, of minus type",
    "affine2": "4^m points: the Boolean blocks on which a quadratic form sums to zero",
}
_SERIES = regex(r"(boolean|symplectic|affine)[ :]?\(?(\d{1,9}),? ?([+-]?)\)?")


def named_design(name: str) -> Puzzle | None:
    if build := _BLOCKS.get(name.replace(" ", "")):
        blocks = [list(map(str, block)) for block in build()]
        return design(f"design:{name.replace(' ', '')}", blocks)
    if not (match := _SERIES.fullmatch(name)):
        return None
    family, size, sign = match[1], int(match[2]), match[3]
    if (family == "symplectic") != bool(sign):
        example = f"symplectic{size}+ or symplectic{size}-" if not sign else f"{family}{size}"
        raise InputError(f"write that design as {example}")
    # With m = 2, the six vectors of the minus kind hold no block.
    least, most = 2 + (sign == "-"), _MOST_BITS if family == "boolean" else _MOST_BITS // 2
    if not least <= size <= most:
        raise InputError(f"in the design {family}M{sign}, M must be from {least} to {most}")
    names = [str(vector) for vector in range(2**_MOST_BITS)]
    blocks = [[names[vector] for vector in block] for block in _series(family, size, sign)]
    return design(f"design:{family}{size}{sign}", blocks)


def design_size(text: str) -> tuple[int, int]:
    """Lower bounds on the points of a design in a series, and on the tiles that its moves shift."""
    if not (match := _SERIES.fullmatch(text[:100].strip().lower())):
        return 0, 0
    m = min(int(match[2]), 32)
    points = {"boolean": 2**m, "affine": 4**m, "symplectic": (4**m - 2**m) // 2}[match[1]]
    return points, points**3 // 3


def _affine_plane() -> list[list[int]]:
    """The lines of the plane over GF(4), whose elements add by exclusive or."""

    def times(a: int, b: int) -> int:
        return (a + b - 2) % 3 + 1 if a and b else 0

    field = range(4)
    sloping = [[4 * x + (times(m, x) ^ c) for x in field] for m in field for c in field]
    return sloping + [[4 * x + y for y in field] for x in field]


_BLOCKS: dict[str, Callable[[], list[list[int]]]] = {
    "fano-complement": lambda: [[(i + step) % 7 + 1 for step in (2, 4, 5, 6)] for i in range(7)],
    "pg(2,3)": lambda: [[point + 1 for point in line] for line in m13().drawing.lines],
    "ag(2,4)": _affine_plane,
}


def _series(family: str, m: int, sign: str) -> Iterator[Block]:
    """The blocks of a design in one of the three series.

    A Boolean design has every block on the 2^m vectors, and a trivial loop group. A symplectic one
    has only the vectors of length 2m whose theta is 0 (plus) or 1 (minus), and its group is
    O+(2m,2) or O-(2m,2). An affine one has the blocks whose thetas sum to 0, and gives Sp(2m,2).
    """
    if family == "boolean":
        return _zero_sums(range(2**m))
    theta = [_theta(vector) for vector in range(4**m)]
    if family == "symplectic":
        return _zero_sums([v for v, value in enumerate(theta) if value == "+-".index(sign)])
    return (block for block in _zero_sums(range(4**m)) if sum(theta[v] for v in block) % 2 == 0)


def _theta(vector: int) -> int:
    first_of_each_pair = int("01" * _MOST_BITS, 2)
    return (vector & vector >> 1 & first_of_each_pair).bit_count() % 2


def _zero_sums(points: Sequence[int]) -> Iterator[Block]:
    present = set(points)
    for a, b, c in checked(combinations(points, 3)):
        if (d := a ^ b ^ c) > c and d in present:
            yield a, b, c, d


FAMILY = Family(
    name="design",
    title="Conway's rule",
    rule="Any tile slides into the hole, and the other two tiles of each block through both swap.",
    reads="design",
    build=as_read,
    size=design_size,
    examples={f"design:{name}": about for name, about in DESIGN_NAMES.items()},
    rank=5,
    heading="Conway's rule on a design",
    forms={"design:FILE": "one block a line, nested lists, or a GAP record"},
    gallery=("design:fano-complement",),
    caption=partial(
        board_caption,
        "design",
        "Conway's rule",
        "Your design",
        {"fano-complement": "Fano complement"},
    ),
)

"""The geometry of convex solids: rotations, cuts by planes, and nets; and three solids."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

Vector = Sequence[float]
# What lies no further along a direction than some distance.
HalfSpace = tuple[Vector, float]

NEARLY = 1e-9
# How much of its size each side keeps on a net, so that there are gaps between them.
_SHRUNK = 0.94


class Solid(NamedTuple):
    """Each side has a name, and lies 1 from the middle."""

    normals: Mapping[str, Vector]
    # In the sequence in which players list the sides.
    colours: Mapping[str, str]
    # On the net each side hangs from another, but for the one that faces the player.
    hinges: Mapping[str, str]
    # The sides that meet at the top.
    top: Sequence[str]

    def towards(self, sides: Sequence[str]) -> Vector:
        """The direction in which some sides meet; 0 if they are opposite."""
        total: Vector = 0, 0, 0
        for side in sides:
            total = _along(total, _unit(self.normals[side]), 1)
        return _unit(total)

    def part(self, side: str, cuts: Sequence[HalfSpace]) -> list[Vector]:
        """The corners of what some cuts leave of a side."""
        normal = self.towards([side])
        spoke = _unit(cross(normal, (1, 2, 4)))
        corners = [_along(normal, rotated(spoke, normal, n * math.tau / 3), 9) for n in range(3)]
        for cut in (
            *((self.towards([other]), 1) for other in self.normals if other != side),
            *cuts,
        ):
            corners = _clipped(corners, *cut)
        return corners

    def on_net(self, side: str, point: Vector) -> tuple[float, float]:
        """Where a point of a side lies once the solid is unfolded, with y downwards."""
        normal = self.towards([side])
        point = _along(normal, _along(point, normal, -1), _SHRUNK)
        while side in self.hinges:
            side, own = self.hinges[side], normal
            normal = self.towards([side])
            cosine = dot(own, normal)
            hinge = [(a + b) / (1 + cosine) for a, b in zip(own, normal, strict=True)]
            swung = rotated(_along(point, hinge, -1), cross(own, normal), math.acos(cosine))
            point = _along(hinge, swung, 1)
        right = _unit(cross(self.towards(self.top), normal))
        return dot(point, right), dot(point, cross(right, normal))


def rotated(vector: Vector, axis: Vector, angle: float) -> Vector:
    """Anticlockwise for one who looks down the axis, by Rodrigues's formula."""
    unit = _unit(axis)
    along = dot(unit, vector) * (1 - math.cos(angle))
    return [
        own * math.cos(angle) + across * math.sin(angle) + part * along
        for own, across, part in zip(vector, cross(unit, vector), unit, strict=True)
    ]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _unit(vector: Vector) -> Vector:
    (x, y, z), length = vector, math.hypot(*vector) or 1
    return x / length, y / length, z / length


def _along(start: Vector, direction: Vector, distance: float) -> Vector:
    (x, y, z), (dx, dy, dz) = start, direction
    return x + dx * distance, y + dy * distance, z + dz * distance


def _clipped(corners: Sequence[Vector], direction: Vector, distance: float) -> list[Vector]:
    """Sutherland and Hodgman's step."""
    kept = []
    for a, b in pairwise([*corners, *corners[:1]]):
        first, second = dot(a, direction) - distance, dot(b, direction) - distance
        if first < NEARLY:
            kept.append(a)
        if min(first, second) < -NEARLY and max(first, second) > NEARLY:
            kept.append(_along(a, _along(b, a, -1), first / (first - second)))
    return kept


def _dodecahedron() -> dict[str, Vector]:
    """U is on top. Five sides lie round it, and five more, between those, round D."""
    upper, lower = ("F", "L", "BL", "BR", "R"), ("FL", "DL", "B", "DR", "FR")
    normals: dict[str, Vector] = {"U": (0, 1, 0), "D": (0, -1, 0)}
    for ring, height, start in ((upper, 1, 0), (lower, -1, 0.5)):
        for step, side in enumerate(ring):
            normals[side] = _unit(
                rotated((0, height, 2), (0, 1, 0), -(start + step) * math.tau / 5)
            )
    return normals


_WHITE, _YELLOW, _GREEN = "#f7f7f4", "#ffd93b", "#22b35e"
_BLUE, _RED, _ORANGE = "#2f74e8", "#e5383b", "#ff9125"
# x is to the right, y up, and z towards the player.
CUBE = Solid(
    {
        "U": (0, 1, 0),
        "D": (0, -1, 0),
        "F": (0, 0, 1),
        "B": (0, 0, -1),
        "R": (1, 0, 0),
        "L": (-1, 0, 0),
    },
    {"U": _WHITE, "R": _RED, "F": _GREEN, "D": _YELLOW, "L": _ORANGE, "B": _BLUE},
    hinges={"U": "F", "D": "F", "L": "F", "R": "F", "B": "R"},
    top="U",
)
TETRAHEDRON = Solid(
    {"F": (1, 1, 1), "D": (1, -1, -1), "L": (-1, -1, 1), "R": (-1, 1, -1)},
    {"F": _GREEN, "L": _RED, "R": _BLUE, "D": _YELLOW},
    hinges={"D": "F", "L": "F", "R": "F"},
    top="FLR",
)
DODECAHEDRON = Solid(
    _dodecahedron(),
    {"U": _WHITE, "F": "#1c8a48", "R": _RED, "BR": _BLUE, "BL": _YELLOW, "L": "#9350cf"}
    | {"D": "#a3a8af", "B": "#a4e84a", "DL": _ORANGE, "FL": "#8fd6f7", "FR": "#f3ecb0"}
    | {"DR": "#ff9fd0"},
    # Two flowers, round F and round B, which FR and DR join.
    hinges=dict.fromkeys(("U", "L", "FL", "FR", "R"), "F")
    | {"DR": "FR", "B": "DR"}
    | dict.fromkeys(("D", "DL", "BL", "BR"), "B"),
    top="U",
)

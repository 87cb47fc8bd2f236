"""The one description of a picture. svg.py, tikz.py and figures.py (PDF and PNG) each write it.

A point is a complex number, whose imaginary part grows downwards. Colours are `#rrggbb` or `none`.
Every line has round ends and corners.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

# Left, top, width and height.
Box = tuple[float, float, float, float]
# As in SVG: M (move) and L (line) have one point, C (curve) has three, and Z (close) has none.
Segment = tuple[str, tuple[complex, ...]]


class Pose(NamedTuple):
    """Where something is drawn, how many degrees it is turned, and whether it shows."""

    spot: complex = 0j
    angle: float = 0
    shows: bool = True


class Slab(NamedTuple):
    """An upright rectangle with round corners, which may be so round that it is a circle."""

    middle: complex
    # From the middle to the bottom right corner.
    half: complex
    radius: float = 0


class Outline(NamedTuple):
    """The page's style sheet gives it the colours of its `role` in the dark theme."""

    form: Slab | list[Segment]
    fill: str = "none"
    stroke: str = "none"
    width: float = 0
    role: str | None = None


class Label(NamedTuple):
    """Upright text, with the middle of its baseline on a point."""

    text: str
    point: complex
    size: float
    fill: str
    is_bold: bool = False


class Layer(NamedTuple):
    """Shapes that are placed together. Only SVG keeps the last three fields: the page finds a
    layer by its `role` and its `data`, and `motion` holds the elements that animate it."""

    shapes: Sequence["Shape"]
    pose: Pose = Pose()
    role: str | None = None
    data: Mapping[str, str] | None = None
    motion: str = ""


Shape = Outline | Label | Layer


class Sheet(NamedTuple):
    """A whole picture: the part of the plane that it shows, and its shapes, the lowest first."""

    title: str
    box: Box
    pixels_a_unit: float
    shapes: Sequence[Shape]

    def flattened(self, scale: float) -> tuple[complex, list[Outline | Label]]:
        """The far corner and the shapes that show, measured from the top left corner in pixels
        times `scale`."""
        unit = scale * self.pixels_a_unit
        origin = -unit * complex(*self.box[:2])
        return unit * complex(*self.box[2:]), list(_placed(self.shapes, origin, unit))


def disc(radius: float, middle: complex = 0j) -> Slab:
    return Slab(middle, complex(radius, radius), radius)


def slab(box: Box, radius: float = 0) -> Slab:
    half = complex(*box[2:]) / 2
    return Slab(complex(*box[:2]) + half, half, radius)


def polyline(first: complex, *others: complex, closed: bool = False) -> list[Segment]:
    return [("M", (first,)), *(("L", (point,)) for point in others), *[("Z", ())] * closed]


def _placed(shapes: Iterable[Shape], origin: complex, unit: complex) -> Iterator[Outline | Label]:
    """The shapes, with each point z moved to `origin + unit * z`."""
    for shape in shapes:
        match shape:
            case Layer(pose=Pose(spot, angle, True)):
                turned = unit * cmath.rect(1, math.radians(angle))
                yield from _placed(shape.shapes, origin + unit * spot, turned)
            case Label(point=point, size=size):
                yield shape._replace(point=origin + unit * point, size=abs(unit) * size)
            case Outline(Slab(middle, half, radius), width=width):
                moved = Slab(origin + unit * middle, abs(unit) * half, abs(unit) * radius)
                yield shape._replace(form=moved, width=abs(unit) * width)
            case Outline(list(segments), width=width):
                path = [(kind, tuple(origin + unit * z for z in zs)) for kind, zs in segments]
                yield shape._replace(form=path, width=abs(unit) * width)

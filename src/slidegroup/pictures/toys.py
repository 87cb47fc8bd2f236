"""Puzzles with no hole as their players know them: stickers on a net, a stack, and a track."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slidegroup.model.drawing import Sticker
from slidegroup.pictures.colours import Palette
from slidegroup.pictures.shapes import Outline, Pose, Segment, Slab, polyline

PANCAKE_HEIGHT = 34
_NARROWEST, _WIDEST = 70, 420
_NET_WIDTH = 760


class Patch(NamedTuple):
    """A sticker's pose, and before it is posed its outline and the middle of each facet."""

    pose: Pose
    outline: list[Segment]
    middles: list[complex]
    # Its corners on the net.
    corners: list[complex]


def patches_of(stickers: Sequence[Sticker]) -> list[Patch]:
    """A patch's angle is that of its first corner, so its outline fits wherever it is moved."""
    xs = [x for sticker in stickers for facet in sticker.facets for x, _ in facet]
    scale, patches = _NET_WIDTH / (max(xs) - min(xs)), []
    for sticker in stickers:
        facets = [[complex(*corner) * scale for corner in facet] for facet in sticker.facets]
        corners = [corner for facet in facets for corner in facet]
        middle = sum(corners) / len(corners)
        angle = cmath.phase(corners[0] - middle)
        upright = [[(z - middle) * cmath.rect(1, -angle) for z in facet] for facet in facets]
        outline = [segment for facet in upright for segment in polyline(*facet, closed=True)]
        middles = [sum(facet) / len(facet) for facet in upright]
        patches.append(Patch(Pose(middle, math.degrees(angle)), outline, middles, corners))
    return patches


def pancake_width(number: int, count: int) -> float:
    return _NARROWEST + (_WIDEST - _NARROWEST) * number / max(1, count - 1)


def pancake(width: float, fill: str, crust: str) -> Outline:
    half = complex(width, PANCAKE_HEIGHT - 4) / 2
    return Outline(Slab(0j, half, half.imag), fill, crust, 2)


def plate(bottom: complex, ink: str) -> Outline:
    half, top = _WIDEST / 2 + 26, bottom + (PANCAKE_HEIGHT / 2 + 3) * 1j
    corners = [top + z for z in (-half, half, half - 30 + 14j, 30 - half + 14j)]
    return Outline(polyline(*corners, closed=True), ink, ink, 4)


def track_centres(count: int, turntable: Sequence[int], pitch: float) -> list[complex]:
    """Clockwise round an oval, with the turntable at the top. A short track is a circle."""
    straight = max(0.0, (count - math.tau * len(turntable) * 0.4) / 2)
    straight *= straight >= len(turntable) - 1
    radius = (count - 2 * straight) / math.tau if straight else 0.5 / math.sin(math.pi / count)
    bend, middle = count / 2 - straight, sum(turntable) / len(turntable)
    centres = []
    for cell in range(count):
        half, along = divmod((cell - middle + straight / 2) % count, count / 2)
        swung = max(0.0, along - straight) / bend * math.pi
        spot = min(along, straight) - straight / 2 + cmath.rect(radius, swung - math.pi / 2)
        centres.append(spot * (-pitch if half else pitch))
    return centres


def track(
    centres: Sequence[complex], turntable: Sequence[int], radius: float, palette: Palette
) -> Iterator[Outline]:
    """The groove that the counters run in, and a wider band round those on the turntable."""
    groove, band = polyline(*centres, closed=True), polyline(*(centres[c] for c in turntable))
    yield Outline(groove, "none", palette.socket, 2 * radius + 12, "track")
    yield Outline(band, "none", palette.rule, 2 * radius + 26, "turntable")

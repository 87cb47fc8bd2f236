"""A path as an animated SVG, which needs no script and so plays inside an <img>."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from slidegroup.model.moves import Move, play
from slidegroup.model.position import Position
from slidegroup.pictures.board import board_sheet
from slidegroup.pictures.colours import COLOUR, Palette
from slidegroup.pictures.geometry import Geometry, geometry_of
from slidegroup.pictures.shapes import Pose, Sheet
from slidegroup.pictures.svg import element, numbers, points
from slidegroup.runtime import limits

MOST_SHIFTS = 100_000

# In moves: the rests at the start and the end of the loop, and the share of a move spent moving.
_REST_BEFORE, _REST_AFTER, _MOVING = 1.5, 3.0, 0.75
_BOW = 0.16
_FRAMES = 6


class _Frame(NamedTuple):
    time: float
    spot: complex
    opacity: float
    angle: float = 0


def animated_sheet(
    start: Position,
    moves: Sequence[Move],
    goal: Position | None = None,
    seconds_per_move: float | None = None,
    caption: str = "",
    palette: Palette = COLOUR,
) -> Sheet:
    """The moves played from `start`, over and over. A viewer that cannot animate shows `start`."""
    limits.require(sum(len(move.shifts) for move in moves), MOST_SHIFTS, "shifts to animate")
    geometry, length = geometry_of(start.puzzle), _REST_BEFORE + len(moves) + _REST_AFTER
    pace = seconds_per_move or min(0.4 if geometry.square else 1, max(0.03, 60 / (len(moves) or 1)))
    motions = {
        piece: _motion([*frames, frames[-1]._replace(time=length)], length, pace)
        for piece, frames in _journeys(start, moves, geometry).items()
    }
    return board_sheet(start, goal, geometry, palette, motions, caption)


def _journeys(
    start: Position, moves: Sequence[Move], geometry: Geometry
) -> dict[int, list[_Frame]]:
    """The frames of each piece that moves."""
    puzzle, board = start.puzzle, list(start.tiles)
    holes, cell = puzzle.goal.holes, puzzle.cell_of
    journeys: dict[int, list[_Frame]] = defaultdict(list)
    for step, move in enumerate(moves):
        carried = [(a, b) for a, b in move.shifts if board[a] not in holes]
        tracks = {(cell(a), cell(b)) for a, b in carried}
        for a, b in carried:
            frames, source, target = journeys[board[a]], *(geometry.pose(puzzle, p) for p in (a, b))
            if not frames:
                frames.append(_Frame(0, source.spot, source.shows, source.angle))
            source, swaps = source._replace(angle=frames[-1].angle), (cell(b), cell(a)) in tracks
            frames += _trip(geometry, source, target, _REST_BEFORE + step, swaps)
        play(board, [move])
    return journeys


def _trip(
    geometry: Geometry, start: Pose, end: Pose, began: float, swaps: bool
) -> Iterator[_Frame]:
    """A piece's part in one move, which starts and ends gently. Tiles that swap bow out to pass."""
    a, b = start.spot, end.spot
    stride, turn = geometry.stride(a, b), math.remainder(end.angle - start.angle, 360)
    if abs(a + stride - b) > 1:
        # It fades out over one edge of a torus, and in over the other.
        for time, spot in ((0, a), (0.5, a + stride / 2), (0.5, b - stride / 2), (1, b)):
            yield _Frame(began + _MOVING * time, spot, time != 0.5)
        return
    count = 1 if geometry.square else _FRAMES
    for frame in range(count + 1):
        time = frame / count
        share = time * time * (3 - 2 * time)
        spot = a + (b - a) * complex(share, swaps * 4 * _BOW * share * (1 - share))
        opacity = start.shows + (end.shows - start.shows) * share
        yield _Frame(began + _MOVING * time, spot, opacity, start.angle + turn * share)


def _motion(frames: Sequence[_Frame], length: float, seconds_per_move: float) -> str:
    """The SVG elements that take a piece through its frames, in a loop `length` moves long."""
    times, spots, opacities, angles = zip(*frames, strict=True)
    timing = {
        "keyTimes": ";".join(_share(time / length) for time in times),
        "dur": f"{length * seconds_per_move:.3f}s",
        "repeatCount": "indefinite",
    }
    transform = partial(element, "animateTransform", attributeName="transform", **timing)
    motion = transform(type="translate", values=";".join(map(points, spots)))
    if any(angles):
        motion += transform(type="rotate", values=";".join(map(numbers, angles)), additive="sum")
    if min(opacities) < 1:
        shown = ";".join(map(numbers, opacities))
        motion += element("animate", attributeName="opacity", values=shown, **timing)
    return motion


def _share(value: float) -> str:
    """A share of the loop, written without an exponent, which SVG does not allow in key times."""
    return f"{value:.7f}".rstrip("0").rstrip(".")

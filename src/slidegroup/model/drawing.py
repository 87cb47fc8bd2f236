"""What a family knows about how its board should look. No rule depends on it."""

from dataclasses import dataclass
from typing import NamedTuple

Polygon = tuple[tuple[float, float], ...]


class Sticker(NamedTuple):
    """How one point of a twisty puzzle is drawn on its net.

    If a move takes one sticker to another, the two have the same shape and list their corners in
    the same order, so that a picture can move one onto the other.
    """

    colour: str
    facets: tuple[Polygon, ...]


@dataclass(frozen=True)
class Drawing:
    """Hints for pictures, by cell number. A rectangle needs none."""

    # At any scale, with y downwards. If there are none, the picture places the cells itself.
    centres: tuple[tuple[float, float], ...] = ()
    edges: tuple[tuple[int, int], ...] = ()
    # The blocks of a design, such as the lines of the plane.
    lines: tuple[tuple[int, ...], ...] = ()
    # One for each point.
    stickers: tuple[Sticker, ...] = ()
    # Whether the cells lie one below another, and each tile is wider than the last.
    stacked: bool = False
    # If there are any, the cells lie round a track, and these on a turntable.
    turntable: tuple[int, ...] = ()

"""What a family knows about how its board should look. No rule depends on it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Drawing:
    """Hints for pictures, by cell number. A rectangle needs none."""

    # At any scale, with y downwards. Empty where the picture should find a layout itself.
    centres: tuple[tuple[float, float], ...] = ()
    edges: tuple[tuple[int, int], ...] = ()
    # The blocks of a design, such as the lines of the plane.
    lines: tuple[tuple[int, ...], ...] = ()

"""Colours. A tile's colour tells where it belongs, so a solved board is a rainbow."""

import cmath
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from slidegroup.model.lattice import Lattice
from slidegroup.model.puzzle import Puzzle

Style = Literal["colour", "monochrome"]

# Red, green and blue, each up to 255.
Paint = tuple[float, ...]

# For a tile that may end anywhere.
PLAIN: Paint = (212, 215, 222)

# For a tile with an ordinary name, among tiles that are named after colours.
_NO_COLOUR: Paint = (236, 226, 205)

# Round the colour wheel, each light enough to carry dark text.
_WHEEL = (
    (255, 148, 134), (255, 184, 108), (250, 218, 104), (170, 221, 124), (104, 216, 180),
    (108, 204, 240), (146, 176, 255), (196, 160, 252), (248, 154, 208),
)  # fmt: skip
_NAMED = {
    **dict(zip(("red", "orange", "yellow", "green", "teal"), _WHEEL, strict=False)),
    **dict(zip(("cyan", "blue", "purple", "pink"), _WHEEL[5:], strict=True)),
    "white": (250, 250, 247),
}
_STICKERS = {
    "white": (255, 255, 255), "yellow": (255, 220, 0), "orange": (255, 140, 0),
    "red": (230, 30, 30), "green": (0, 170, 70), "blue": (0, 90, 255),
    "light green": (150, 230, 90), "light blue": (130, 210, 255), "purple": (140, 50, 200),
    "pink": (255, 140, 200), "grey": (150, 150, 150), "cream": (245, 235, 180),
}  # fmt: skip


class Palette(NamedTuple):
    """A style's colours. In monochrome a tile is white, or grey if it may end anywhere."""

    paper: str
    ink: str
    faint: str
    rule: str
    socket: str
    wall: str
    plastic: str
    is_monochrome: bool = False

    def light(self, shade: Paint) -> str:
        if self.is_monochrome:
            return "#c8c8c8" if shade == PLAIN else self.paper
        return colour(shade)

    def ink_on(self, shade: Paint) -> str:
        red, green, blue = shade
        is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 125
        return "#ffffff" if is_dark and not self.is_monochrome else self.ink

    def dark(self, shade: Paint, brightness: float) -> str:
        """For a tile's edge, or its back."""
        return self.ink if self.is_monochrome else colour(shade, brightness)


COLOUR = Palette("#fdfcf9", "#1d2433", "#667085", "#a3abba", "#eceae4", "#59647a", "#20252f")
MONOCHROME = Palette(
    "#ffffff", "#000000", "#404040", "#808080", "#e4e4e4", "#404040", "#000000", True
)
PALETTES: dict[Style, Palette] = {"colour": COLOUR, "monochrome": MONOCHROME}


def palette_of(puzzle: Puzzle) -> list[str]:
    """The colours of a puzzle's stickers, each once."""
    return list(dict.fromkeys(sticker.colour for sticker in puzzle.drawing.stickers))


def colour_name(sticker: str) -> str:
    """The everyday name that is nearest to a sticker's colour, such as red for `#e5383b`."""
    return min(_STICKERS, key=lambda name: math.dist(_STICKERS[name], bytes.fromhex(sticker[1:])))


def initial_of(sticker: str) -> str:
    """What stands for a sticker's colour in monochrome. It has two letters where one is taken."""
    name = colour_name(sticker)
    return {"pink": "Pk", "grey": "Gy"}.get(name) or "".join(w[0].upper() for w in name.split())


def paint(hue: float) -> Paint:
    """The colour that lies a share of the way round the wheel."""
    index, rest = divmod(hue % 1 * len(_WHEEL), 1)
    pairs = zip(_WHEEL[int(index) % len(_WHEEL)], _WHEEL[int(index + 1) % len(_WHEEL)], strict=True)
    return tuple(a + (b - a) * rest for a, b in pairs)


def colour(shade: Paint, brightness: float = 1.0) -> str:
    return "#" + "".join(f"{round(part * brightness):02x}" for part in shade)


def paints_of(puzzle: Puzzle, hues: Sequence[float]) -> list[Paint]:
    """The colour of each tile: the hue of its home, or of the first tile that is alike.

    A tile that is named after a colour has that. If there are only a few kinds of tile, their hues
    are spread round the whole wheel, to tell them apart.
    """
    kinds = [puzzle.cell_of(first) for first in puzzle.goal.colours]
    paints = {kind: paint(hues[kind]) for kind in set(kinds)}
    unnamed = puzzle.goal.free.union(puzzle.goal.holes)
    named = [kinds[front] for front in puzzle.fronts if front not in unnamed]
    words = {kind: puzzle.tile_names[puzzle.fronts[kind]].lower() for kind in named}
    if asked := _paints_called(words):
        # The other tiles must not be taken for one of those colours.
        paints |= dict.fromkeys(words, _NO_COLOUR) | asked
    elif 3 * len(words) <= 2 * len(named):
        paints |= {kind: paint(number / len(words)) for number, kind in enumerate(words)}
    plain = unnamed if puzzle.marks else ()
    return [PLAIN if tile in plain else paints[kind] for tile, kind in enumerate(kinds)]


def _paints_called(words: dict[int, str]) -> dict[int, Paint]:
    """The colours of those words that are CSS's names for them.

    The usual colours come in soft shades, unless that would confuse them with another, such as
    red with salmon. An initial, as in `r g b`, counts only if every word is a usual colour.
    """
    soft = {name[0]: shade for name, shade in reversed(_NAMED.items())} | _NAMED
    if len({soft[word] for word in words.values() if word in soft}) == len(words):
        return {kind: soft[word] for kind, word in words.items()}
    if not any(word.isalpha() and len(word) > 2 for word in words.values()):
        return {}
    from PIL import ImageColor

    names = {kind: word for kind, word in words.items() if word in ImageColor.colormap}
    is_soft = all(name in _NAMED for name in names.values())
    return {
        kind: _NAMED[name] if is_soft else ImageColor.getrgb(name) for kind, name in names.items()
    }


def hues_by_fringe(lattice: Lattice) -> list[float]:
    """One hue for each row or column, in the sequence that people put them in place."""
    top = left = 0
    bands: dict[tuple[int, int], int] = {}
    while top < lattice.rows and left < lattice.columns:
        band = top + left
        if lattice.rows - top >= lattice.columns - left:
            bands |= {(top, column): band for column in range(left, lattice.columns)}
            top += 1
        else:
            bands |= {(row, left): band for row in range(top, lattice.rows)}
            left += 1
    span = max(top + left - 2, 1)
    return [bands[divmod(square, lattice.columns)] / span * 2 / 3 for square in lattice.squares]


def hues_by_bearing(centres: Sequence[complex]) -> list[float]:
    """Hues evenly spread, clockwise from the top round the origin."""

    def bearing(cell: int) -> tuple[float, float]:
        return round(cmath.phase(centres[cell] * 1j) / math.tau, 3) % 1, -abs(centres[cell])

    rank = {cell: count for count, cell in enumerate(sorted(range(len(centres)), key=bearing))}
    return [rank[cell] / len(centres) for cell in range(len(centres))]

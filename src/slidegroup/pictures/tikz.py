"""A picture as TikZ, to paste into a paper or to `\\input`."""

from slidegroup.pictures.shapes import Label, Outline, Sheet, Slab
from slidegroup.pictures.tex import escaped
from slidegroup.runtime import limits

# TeX holds a whole picture in its memory, whose size is fixed.
MOST_SHAPES = 8_000

# In points: a pixel, and the most that fits the text of the `article` class.
_PIXEL, _WIDEST, _TALLEST = 0.45, 325, 500
_FONT_SIZE = 10
_STEPS = {"M": "{}", "L": "-- {}", "C": ".. controls {} and {} .. {}", "Z": "-- cycle"}


def tikz_of(sheet: Sheet) -> str:
    width, height = (sheet.pixels_a_unit * length for length in sheet.box[2:])
    corner, shapes = sheet.flattened(min(_PIXEL, _WIDEST / width, _TALLEST / height))
    limits.require(len(shapes), MOST_SHAPES, "shapes in a TikZ picture")
    used = [shape.fill for shape in shapes] + [s.stroke for s in shapes if isinstance(s, Outline)]
    colours = [colour for colour in dict.fromkeys(used) if colour != "none"]
    font = rf"\normalfont\fontsize{{{_FONT_SIZE}}}{{{_FONT_SIZE}}}\selectfont"
    return "\n".join(
        [
            r"% Needs \usepackage{tikz}. For another size, put it in a \scalebox or \resizebox.",
            r"\begin{tikzpicture}[x=1pt, y=-1pt, line cap=round, line join=round,",
            rf"    every node/.style={{anchor=base, inner sep=0pt, font={font}}}]",
            *(rf"  \definecolor{{{_name(c)}}}{{HTML}}{{{c[1:].upper()}}}" for c in colours),
            rf"  \useasboundingbox (0,0) rectangle {_point(corner)};",
            *(_outline(shape) if isinstance(shape, Outline) else _label(shape) for shape in shapes),
            r"\end{tikzpicture}",
        ]
    )


def _outline(outline: Outline) -> str:
    options = [f"fill={_name(outline.fill)}"] * (outline.fill != "none")
    if outline.stroke != "none":
        options += [f"draw={_name(outline.stroke)}", f"line width={outline.width:.2f}pt"]
    if not isinstance(outline.form, Slab):
        steps = (_STEPS[kind].format(*map(_point, points)) for kind, points in outline.form)
        return rf"  \path[{', '.join(options)}] {' '.join(steps)};"
    middle, half, radius = outline.form
    if half == complex(radius, radius):
        form = f"{_point(middle)} circle[radius={radius:.2f}pt]"
    else:
        form = f"{_point(middle - half)} rectangle {_point(middle + half)}"
        options += [f"rounded corners={radius:.2f}pt"] * bool(radius)
    return rf"  \path[{', '.join(options)}] {form};"


def _label(label: Label) -> str:
    options = f"text={_name(label.fill)}, scale={label.size / _FONT_SIZE:.3f}"
    words = r"\bfseries " * label.is_bold + escaped(label.text)
    return rf"  \node[{options}] at {_point(label.point)} {{{words}}};"


def _point(point: complex) -> str:
    return f"({round(point.real, 2) + 0.0:g},{round(point.imag, 2) + 0.0:g})"


def _name(colour: str) -> str:
    return f"sg{colour[1:]}"

"""A picture as SVG. Text and attributes are always escaped, so a name can never become markup."""

from html import escape

from slidegroup.pictures.shapes import Label, Layer, Shape, Sheet, Slab
from slidegroup.runtime.text import printable

_FONTS = "Inter, system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


def svg_of(sheet: Sheet) -> str:
    return element(
        "svg",
        element("title", text(sheet.title)),
        *map(_written, sheet.shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=numbers(*sheet.box),
        width=max(1, round(sheet.box[2] * sheet.pixels_a_unit)),
        height=max(1, round(sheet.box[3] * sheet.pixels_a_unit)),
        role="img",
        font_family=_FONTS,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _written(shape: Shape) -> str:
    if isinstance(shape, Layer):
        spot, angle, shows = shape.pose
        return element(
            "g",
            *map(_written, shape.shapes),
            shape.motion,
            class_=shape.role,
            transform=f"translate({points(spot)})" + f" rotate({numbers(angle)})" * bool(angle),
            opacity=None if shows else 0,
            **{f"data_{name}": value for name, value in (shape.data or {}).items()},
        )
    if isinstance(shape, Label):
        words, point, size, fill, is_bold = shape
        place = {"x": point.real or None, "y": point.imag, "font_weight": 600 if is_bold else None}
        return element("text", text(words), **place, font_size=size, fill=fill)
    paint: dict[str, str | float | None] = {"class_": shape.role, "fill": shape.fill}
    paint |= {"stroke": shape.stroke, "stroke_width": shape.width} if shape.width else {}
    if not isinstance(shape.form, Slab):
        return element("path", d="".join(kind + points(*zs) for kind, zs in shape.form), **paint)
    middle, half, radius = shape.form
    if half == complex(radius, radius):
        return element("circle", cx=middle.real, cy=middle.imag, r=radius, **paint)
    corner = middle - half
    box = {"x": corner.real, "y": corner.imag, "width": 2 * half.real, "height": 2 * half.imag}
    return element("rect", **box, rx=radius, **paint)


def element(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """An element round some markup. `class_` is written `class`, and `font_size` `font-size`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: str) -> str:
    """Words as markup: pure ASCII, with the characters that XML forbids spelt out."""
    return escape(printable(words)).encode("ascii", "xmlcharrefreplace").decode()


def numbers(*values: float) -> str:
    """Coordinates, to a tenth of a unit."""
    return " ".join(f"{round(value, 1) + 0.0:g}" for value in values)


def points(*spots: complex) -> str:
    return " ".join(numbers(spot.real, spot.imag) for spot in spots)


def _value(value: str | float) -> str:
    return text(value) if isinstance(value, str) else f"{round(value, 2) + 0.0:g}"

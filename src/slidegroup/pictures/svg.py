"""Writing SVG. Text and attributes are always escaped, so a name can never become markup."""

from html import escape

from slidegroup.runtime.text import printable

Point = tuple[float, float]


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


def _value(value: str | float) -> str:
    return text(value) if isinstance(value, str) else f"{round(value, 2) + 0.0:g}"

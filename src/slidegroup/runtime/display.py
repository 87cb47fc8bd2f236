"""What values of the lower layers need from the upper ones: drawing them, and reading moves.

They may not import those layers, so the package's `__init__` fills in the functions here.
"""

from collections.abc import Callable
from typing import Any


class Drawable:
    """Jupyter asks for `_repr_svg_`. The package's `__init__` says what draws it."""

    _draw: Callable[["Drawable"], str | None]

    def _repr_svg_(self) -> str | None:
        return Drawable._draw(self)


class Tabular:
    """Shown as tables, or as a formula. The package's `__init__` says what writes those."""

    _write: Callable[["Tabular", str], str | None]

    def _repr_html_(self) -> str | None:
        return Tabular._write(self, "html")

    def _repr_latex_(self) -> str | None:
        return Tabular._write(self, "latex")


class MoveReader:
    """`read(moves, puzzle, place)` gives the `Path` of some text, or of a list of names."""

    read: Callable[..., Any]

"""Solve, study and play sliding puzzles, twisty puzzles and other permutation puzzles.

The names listed in `__init__.pyi` are the public library; the modules behind them may change.
"""

import lazy_loader

from slidegroup.runtime.display import Drawable as _Drawable
from slidegroup.runtime.display import MoveReader as _MoveReader
from slidegroup.runtime.display import Tabular as _Tabular

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _draw(shown):
    from slidegroup.pictures.drawing import for_jupyter

    return for_jupyter(shown)


def _write(shown, form):
    from slidegroup.pictures.reports import for_jupyter

    return for_jupyter(shown, form)


def _read_moves(moves, puzzle, place):
    from slidegroup.api.reading import path_from

    return path_from(moves, puzzle, place)


_MoveReader.read = _read_moves
_Drawable._draw = _draw
_Tabular._write = _write

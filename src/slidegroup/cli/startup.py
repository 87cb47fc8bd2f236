"""Savings that suit a command, which has its process to itself, and would not suit a library."""

import gc
import sys


def collect_seldom() -> None:
    """At Python's usual pace, looking for garbage takes half the time on a large graph."""
    gc.set_threshold(50_000, 3, 3)


def hide_matplotlib() -> None:
    """igraph imports Matplotlib where it can, which takes longer than most of our commands."""
    # None in this table is Python's own way to make an import fail.
    sys.modules.setdefault("matplotlib", None)  # type: ignore[arg-type]


def load_matplotlib() -> None:
    """Import it after all, for a command that draws. Like Numba, it is charged to no limit."""
    from slidegroup.runtime.budget import clock
    from slidegroup.runtime.errors import import_extra

    if sys.modules.get("matplotlib") is None:
        sys.modules.pop("matplotlib", None)
    with clock.paused():
        import_extra("matplotlib.figure", "plot")

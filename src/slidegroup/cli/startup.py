"""A saving that suits a command, which has its process to itself, and would not suit a library.

igraph imports Matplotlib where it can, which takes longer than most of our commands.
"""

import sys


def hide_matplotlib() -> None:
    # None in this table is Python's own way to make an import fail.
    sys.modules.setdefault("matplotlib", None)  # type: ignore[arg-type]


def reveal_matplotlib() -> None:
    if sys.modules.get("matplotlib") is None:
        sys.modules.pop("matplotlib", None)

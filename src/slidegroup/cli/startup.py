"""Savings that suit a command, which has its process to itself, and would not suit a library."""

import importlib
import sys


def import_igraph_without_plotting() -> None:
    """igraph imports Matplotlib where it can, which takes longer than most of our commands."""
    if "matplotlib" in sys.modules:
        return
    # None in this table is Python's own way to make an import fail.
    sys.modules["matplotlib"] = None  # type: ignore[assignment]
    try:
        importlib.import_module("igraph")
    finally:
        del sys.modules["matplotlib"]

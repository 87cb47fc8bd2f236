"""Puzzle names."""

import math
import re

from slidegroup.errors import InputError
from slidegroup.families.dual import dual_m13
from slidegroup.families.m13 import m13
from slidegroup.families.rectangle import rectangle
from slidegroup.families.signed import signed_m13
from slidegroup.families.slides import slides
from slidegroup.families.swap import slide_and_swap
from slidegroup.formats.graphs import parse_graph
from slidegroup.model.puzzle import Metric, Puzzle


def parse_puzzle(name: str, *, files: bool = True) -> Puzzle:
    """The puzzle of a name. With `files` false, no file is opened, nor standard input read."""
    lower = name.lower()
    family, _, rest = name.partition(":")
    if match := re.fullmatch(r"(\d+)x(\d+)", lower):
        return rectangle(int(match[1]), int(match[2]))
    if lower.isdecimal():
        side = math.isqrt(int(lower) + 1)
        return rectangle(side, side)
    if lower in ("m13", "m13:applet", "m13:cem"):
        return m13(rest or "siehler")
    if lower == "m13-signed":
        return signed_m13()
    if lower == "m13-dual":
        return dual_m13()
    if family in ("graph", "swap"):
        return (slides if family == "graph" else slide_and_swap)(parse_graph(rest))
    raise InputError(f"there is no puzzle {name!r}")


def with_options(puzzle: Puzzle, hole: str | int | None, metric: Metric | None) -> Puzzle:
    """The puzzle with another home for the hole, or another way of counting moves."""
    if metric == "multi" and not puzzle.grid:
        raise InputError(f"the multi metric is for rectangles, and {puzzle.name} is not one")
    if metric and puzzle.grid and metric != puzzle.grid.metric:
        puzzle = rectangle(puzzle.grid.rows, puzzle.grid.columns, metric).with_home(puzzle.home)
    if hole is None:
        return puzzle
    if str(hole) not in puzzle.places:
        raise InputError(f"{puzzle.name} has no cell {hole} for the hole")
    return puzzle.with_home(puzzle.places.index(str(hole)))

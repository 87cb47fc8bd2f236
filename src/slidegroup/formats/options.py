"""What may be changed of any puzzle: its holes, and how its moves are counted."""

from collections.abc import Mapping, Sequence
from typing import TypedDict, cast

from slidegroup.formats.generators.choosing import with_generators, with_inverses
from slidegroup.formats.hints import shown
from slidegroup.formats.words import name_of, whole_number
from slidegroup.model.moves import Metric
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote


class PuzzleOptions(TypedDict, total=False):
    """What may be given beside a puzzle's name: the keywords of `with_options`."""

    hole: str | int | None
    metric: Metric | None
    generators: str | Sequence[str] | None
    holes: int | None
    inverses: bool


def link_options(fields: Mapping[str, str]) -> PuzzleOptions:
    """The options among the fields of a link to a game, or of a request from the page."""
    given = {key: fields[key] for key in PuzzleOptions.__annotations__ if fields.get(key)}
    inverses = {"inverses": given["inverses"] == "1"} if "inverses" in given else {}
    return cast("PuzzleOptions", {**given, **inverses})


def with_options(
    puzzle: Puzzle,
    hole: str | int | None = None,
    metric: Metric | None = None,
    generators: str | Sequence[str] | None = None,
    holes: int | str | None = None,
    inverses: bool = False,
) -> Puzzle:
    """The puzzle with another home for the hole, more holes, other moves or another metric."""
    name = shown(puzzle.name)
    if metric not in (None, "single", "multi"):
        raise InputError(f"the metric must be single or multi, not {shown(str(metric))}")
    puzzle = puzzle.in_metric(metric) if metric else puzzle
    puzzle = puzzle if generators is None else with_generators(puzzle, generators)
    puzzle = with_inverses(puzzle) if inverses else puzzle
    if holes is not None and not (holes := whole_number(str(holes))):
        raise InputError("the number of holes must be a whole number from 1")
    if hole is None and holes in (None, puzzle.hole.count if puzzle.marks else None):
        return _unambiguous(puzzle)
    if not puzzle.hole.exists:
        raise InputError(f"{name} has no hole")
    if puzzle.marks or (hole is not None and max(holes or 1, puzzle.hole.count) > 1):
        raise InputError(f"the holes of {name} are placed by its goal; give a goal to change them")
    if hole is None:
        return with_holes(puzzle, holes or 0)
    word = str(hole)
    for spelling in (word, name_of(word), word.upper(), str(whole_number(word))):
        if spelling in puzzle.places:
            return puzzle.with_home(puzzle.places.index(spelling))
    first, last = quote(puzzle.places[0]), quote(puzzle.places[-1])
    raise InputError(
        f"{name} has no cell {shown(word)} for the hole; its places run from {first} to {last}"
    )


def with_holes(puzzle: Puzzle, count: int) -> Puzzle:
    """With holes at home on the last cells."""
    size = len(puzzle.cells)
    if count == 1 and puzzle.own_places is not None:
        return puzzle
    if count > size:
        raise InputError(f"{shown(puzzle.name)} cannot have {count:,} holes")
    return _unambiguous(puzzle.with_holes(range(size - count, size)))


def _unambiguous(puzzle: Puzzle) -> Puzzle:
    if (
        puzzle.hole.is_several
        and puzzle.metric == "multi"
        and puzzle.lattice
        and puzzle.lattice.wraps
    ):
        raise InputError(
            "a torus with several holes can use only the single metric: a move is written as two "
            "cells, and two pushes would join them, one each way round the torus"
        )
    return puzzle

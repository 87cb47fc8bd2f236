"""The arguments and options that several commands share."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from slidegroup.errors import InputError
from slidegroup.model.path import Letters
from slidegroup.model.puzzle import Metric


class MetricName(StrEnum):
    single = "single"
    multi = "multi"

    @property
    def chosen(self) -> Metric:
        return "multi" if self is MetricName.multi else "single"


class LettersName(StrEnum):
    tile = "tile"
    hole = "hole"

    @property
    def chosen(self) -> Letters:
        return "hole" if self is LettersName.hole else "tile"


PuzzleArgument = Annotated[
    str, typer.Argument(metavar="PUZZLE", help="15, 3x5, m13, swap:cube ... (see `puzzles`).")
]
FirstArgument = Annotated[
    str,
    typer.Argument(
        metavar="[PUZZLE]", help="15, 3x5, m13, swap:cube ... A rectangle's may be left out."
    ),
]
PositionArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="POSITION",
        help="One position or many: text, a file, or - for standard input.",
        show_default=False,
    ),
]
GoalOption = Annotated[
    str | None,
    typer.Option("--goal", metavar="GOAL", help="blank-last, blank-first, spiral, or a position."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
HoleOption = Annotated[str | None, typer.Option("--hole", metavar="CELL", help="The hole's home.")]
MetricOption = Annotated[
    MetricName,
    typer.Option("--metric", help="With multi, pushing several tiles in a line is one move."),
]
LettersOption = Annotated[
    LettersName, typer.Option("--letters", help="Whose direction U, D, L and R give.")
]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="Cores to use; all, unless given.")
]
MemoryOption = Annotated[
    str | None,
    typer.Option("--memory", metavar="SIZE", help="Such as 500MB or 8G; else 70% of what is free."),
]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address."),
]


def read_size(text: str) -> int:
    """Bytes, from `2GB`, `1.5g` or `512MiB`."""
    match = re.fullmatch(r"(\d{1,30}(?:\.\d{0,30})?) ?(?:([kmgtp])(i?))?b?", text.strip().lower())
    if not match:
        raise InputError(f"--memory {text!r} is not a size; write it as 500MB or 8GB")
    unit: int = (1024 if match[3] else 1000) ** " kmgtp".index(match[2] or " ")
    return int(float(match[1]) * unit)

"""What a long search has proved, kept in the cache so that it outlives the process.

Paths are searched in lexicographic order, and the first shortest solution survives every heuristic
and every automaton. So one path tells how far an iteration has got, whatever tables go on with it.
"""

import hashlib
import os
import time
from bisect import bisect_left, bisect_right
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array, numbered_moves
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.runtime.files import remove_drafts
from slidegroup.solvers.optimal.conjugates import conjugate, conjugate_position
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.tables.patterns.costs import partition_sizes
from slidegroup.tables.store import table_files
from slidegroup.tables.store.cache import cache_folder

_PREFIX = "sg-proof1-"


class Mark(NamedTuple):
    """How far an iteration has got: no solution within the bound begins with `path` or before it.

    Those paths are a `share` of the iteration, and each passed the bound by `excess` or more.
    """

    bound: int
    is_backwards: bool
    path: tuple[int, ...]
    excess: int
    share: float

    def passed(self, prefixes: Array) -> int:
        """How many of some sorted paths have nothing below them that is still to be searched."""
        if prefixes.shape[1] >= len(self.path):
            return bisect_right(prefixes, self.path, key=lambda p: tuple(p[: len(self.path)]))
        return bisect_left(prefixes, self.path[: prefixes.shape[1]], key=tuple)


class Checkpoint:
    """The file in which the search for one position is saved, at most once in so many seconds."""

    def __init__(self, position: Position, proof: Proof, seconds_between: float):
        self._position, self._proof, self._seconds_between = position, proof, seconds_between
        self._saved_at, self._exists, self._spent_before = time.monotonic(), False, 0.0

    def restore(self) -> Mark | None:
        """Add to the proof what an earlier run saved. A damaged file is ignored."""
        stored, proof = table_files.read(self._path, Budget(), mapped=False), self._proof
        if stored is None or stored.about.get("name") != self._path.stem:
            return None
        about, puzzle, self._exists = stored.about, self._position.puzzle, True
        proof.lower_bound = max(proof.lower_bound, about["lower_bound"])
        if len(stored.arrays["best"]):
            moves = numbered_moves(puzzle)
            proof.offer([moves[number] for number in stored.arrays["best"]])
        # The earlier run's work still counts towards larger tables.
        self._spent_before = about["spent"]
        proof.account.spent[conjugate(puzzle).puzzle.fingerprint] += about["spent"]
        mark = about["mark"] and Mark(*about["mark"])
        return mark._replace(path=tuple(mark.path)) if mark else None

    def save(self, mark: Mark | None, *, is_last: bool = False) -> None:
        """Save if that is due, so a short search leaves nothing. A failing disk is ignored."""
        is_due = time.monotonic() - self._saved_at >= self._seconds_between
        if not (self._exists if is_last else is_due):
            return
        proof, puzzle = self._proof, self._position.puzzle
        about = {
            "name": self._path.stem,
            "puzzle": puzzle.name[:200],
            "contents": f"checkpoint of a solve, at {proof.lower_bound} moves",
            "lower_bound": proof.lower_bound,
            "spent": self._spent_before + proof.spent,
            "mark": mark,
        }
        with suppress(OSError), Budget().in_force() as budget:
            numbers = {move: number for number, move in enumerate(puzzle.moves())}
            best = np.array([numbers[move] for move in proof.best or ()], np.int64)
            self._path.parent.mkdir(parents=True, exist_ok=True)
            remove_drafts(self._path)
            table_files.write(self._path, table_files.Stored(about, {"best": best}), budget)
        self._saved_at, self._exists = time.monotonic(), True

    @cached_property
    def _path(self) -> Path:
        return _path_for(self._position)


def remove_checkpoint(position: Position) -> None:
    """Remove what any earlier run saved of a position, once that is solved by whatever route."""
    with suppress(OSError):
        # Listing the folder is much quicker than working out the file's name.
        has_any = any(name.startswith(_PREFIX) for name in os.listdir(cache_folder()))
        if has_any and partition_sizes(position.puzzle):
            _path_for(position).unlink()


def _path_for(position: Position) -> Path:
    """Users' checkpoints are found by this digest, so its text must never change."""
    facts = (
        f"('{each.puzzle.fingerprint}', {each.tiles}, {each.place}, {_moves_text(each.puzzle)})"
        for each in (position, conjugate_position(position))
    )
    digest = hashlib.sha256(f"[{', '.join(facts)}]".encode()).hexdigest()[:32]
    return cache_folder() / f"{_PREFIX}{digest}.checkpoint"


@derived
def _moves_text(puzzle: Puzzle) -> str:
    """A checkpoint speaks of moves by their numbers, and a fingerprint may ignore their order."""
    return str([(move.source, move.target, move.shifts, move.name) for move in puzzle.moves()])

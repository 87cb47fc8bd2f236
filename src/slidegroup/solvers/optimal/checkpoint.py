"""What a long search has proved, kept in the cache so that it outlives the process.

Paths are searched in lexicographic order, and the first shortest solution survives every heuristic
and every automaton. So one path tells how far an iteration has got, whatever tables go on with it.
"""

import hashlib
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import numbered_moves
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.files import remove_drafts, remove_quietly
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.tables.store import table_files
from slidegroup.tables.store.cache import cache_folder

_SECONDS_BETWEEN = 10.0


class Mark(NamedTuple):
    """No solution within the bound begins with `path` or with an earlier one.

    Those paths are a `share` of the iteration, and passed its bound by `excess` at least.
    """

    bound: int
    is_backwards: bool
    path: tuple[int, ...]
    excess: int
    share: float


class Checkpoint:
    """Of the search for a position, which works on a `conjugate` of it."""

    def __init__(self, position: Position, conjugate: Position, proof: Proof):
        self._position, self._conjugate, self._proof = position, conjugate, proof
        self._saved_at, self._exists, self._spent_before = time.monotonic(), False, 0.0

    def restore(self) -> Mark | None:
        """Add to the proof what an earlier run left. A damaged file is as none."""
        stored, proof = table_files.read(self._path, Budget(), mapped=False), self._proof
        if stored is None or stored.about.get("name") != self._path.stem:
            return None
        about, puzzle, self._exists = stored.about, self._position.puzzle, True
        proof.lower_bound = max(proof.lower_bound, about["lower_bound"])
        if len(stored.arrays["best"]):
            moves = numbered_moves(puzzle)
            proof.offer([moves[number] for number in stored.arrays["best"]])
        # The tables that it had earned are earned still.
        self._spent_before = about["spent"]
        proof.account.spent[self._conjugate.puzzle.fingerprint] += about["spent"]
        mark = about["mark"] and Mark(*about["mark"])
        return mark._replace(path=tuple(mark.path)) if mark else None

    def save(self, mark: Mark | None, *, is_last: bool = False) -> None:
        """Now and then, so a short search leaves nothing. A failing disk only loses the file."""
        if time.monotonic() - self._saved_at < _SECONDS_BETWEEN and not (is_last and self._exists):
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

    def remove(self) -> None:
        if self._exists:
            remove_quietly(self._path)

    @cached_property
    def _path(self) -> Path:
        """A fingerprint ignores the order of the moves, by which a file speaks of them."""
        facts = [
            (each.puzzle.fingerprint, each.tiles, each.place, [*map(tuple, each.puzzle.moves())])
            for each in (self._position, self._conjugate)
        ]
        digest = hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
        return cache_folder() / f"sg-proof1-{digest}.checkpoint"

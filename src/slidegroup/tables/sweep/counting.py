"""Choosing how to count a puzzle's positions by depth in memory.

A sweep has a bit for every position that exists, so it is best for a whole count. A list holds only
the positions that have been reached. It is best for the first layers of a large puzzle, and for a
puzzle whose positions hardly share the words of a sweep.
"""

from pathlib import Path

from slidegroup.model.labelling import position_count
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, OutOfMemory, argument
from slidegroup.runtime.text import shorten
from slidegroup.tables.index.bases import Base, base_of, plain_base
from slidegroup.tables.store.cache import cache_folder
from slidegroup.tables.store.checkpoints import Checkpoint, count_name
from slidegroup.tables.sweep.classes import ClassCount, can_count_classes
from slidegroup.tables.sweep.costs import (
    LARGEST_ON_DISK,
    VAST,
    fits_an_index,
    require_few_places,
    require_room,
    sweep_bytes,
)
from slidegroup.tables.sweep.count import Layers
from slidegroup.tables.sweep.first_layers import ListCount
from slidegroup.tables.sweep.whole import SweepCount

# Up to this many bytes, a sweep that stops early is quicker than listing each position.
_SMALL_SWEEP = 200_000_000
# A whole count is made by classes if a sweep would take more than this for each position.
_SPARSE_BYTES = 30


def count_in_memory(
    puzzle: Puzzle, direction: Direction, max_depth: int | None, path: Path | None, budget: Budget
) -> Layers:
    """The counts up to a depth, or all. The checkpoint is at `path`, or else in the cache."""
    if path and not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no such folder")

    def file_of(kind: str, checksum: int | None = None) -> Checkpoint:
        name = count_name(kind, puzzle, direction, checksum)
        if path:
            return Checkpoint(path, "file", name, puzzle, direction)
        # A count to a depth must not finish with the file of a whole count, and remove it.
        stem = name if max_depth is None else f"{name}-to{max_depth}"
        return Checkpoint(cache_folder() / f"{stem}.checkpoint", "cache", name, puzzle, direction)

    size, on_disk = sweep_bytes(puzzle), f"{argument('work', 'FOLDER')} counts on disk"
    sweeps = {} if size == VAST else _bases(puzzle)
    files = {base: file_of("sweep", checksum) for checksum, base in sweeps.items()}
    begun = [base for base, file in files.items() if file.is_begun]
    by_classes = can_count_classes(puzzle) and not file_of("list").is_begun
    list_file = file_of("classes" if by_classes else "list")
    if not begun and _is_better_listed(puzzle, max_depth, size, budget):
        try:
            listing = ClassCount if by_classes else ListCount
            return listing(puzzle, direction, max_depth, budget).run(list_file)
        except OutOfMemory as error:
            if size > budget.memory_allowed:
                error.advice = on_disk if fits_an_index(puzzle) else ""
                raise
    require_few_places(puzzle, puzzle.place_count)
    try:
        require_room(size, f"counting every position of {shorten(puzzle.name)}", budget)
    except OutOfMemory as error:
        fewer = f"{argument('max_depth')} counts only the first layers"
        error.advice = f"{on_disk}; {fewer}" if size <= LARGEST_ON_DISK else fewer
        raise
    # A sweep cannot go on from a list, so it begins again.
    if list_file.is_begun:
        list_file.remove()
    base = begun[0] if begun else base_of(puzzle)
    return SweepCount(puzzle, direction, max_depth, base, budget).run(files[base])


def _bases(puzzle: Puzzle) -> dict[int | None, Base]:
    """The bases that a sweep's checkpoint may have, each by the checksum in that one's name."""
    base = base_of(puzzle)
    if not puzzle.goal.is_unique:
        return {base.checksum: base}
    # Users' files leave out the checksum for this base, so the rule must never change.
    usual = base if puzzle.generators else plain_base(puzzle)
    return {None: usual} if base == usual else {None: usual, base.checksum: base}


def _is_better_listed(puzzle: Puzzle, max_depth: int | None, size: int, budget: Budget) -> bool:
    if size <= min(_SMALL_SWEEP, budget.memory_allowed):
        return False
    if max_depth is not None:
        return True
    is_sparse = size <= LARGEST_ON_DISK and size > _SPARSE_BYTES * position_count(puzzle)
    return is_sparse and can_count_classes(puzzle) and puzzle.is_reversible

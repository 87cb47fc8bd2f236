"""The kernels that list layouts.

A layout is a row: the hole's place, the cells of the *ordered* tiles ascending, and then the cell
of each *labelled* tile, with each run of alike ones ascending too. A piece whose twist is in the
fibre has the front of its cell instead. With `regions`, the place is the least cell that the hole
can reach without moving a tracked tile, and only the moves of tracked tiles are steps.
"""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array, MoveArrays
from slidegroup.runtime.compiled import at, inlined, kernel

# Entries of the cursor: layouts expanded, listed, and entered in the hash table.
EXPANDED, LISTED, HASHED = range(3)


class Columns(NamedTuple):
    """What a row holds after the place: `ordered` tiles, or a twisted piece for each of `weights`.

    Each row of `alike` is the first column of a run, and the one past its last. `fronts` and
    `faces` are those of `Pieces`.
    """

    ordered: int
    alike: Array
    weights: Array
    fronts: Array
    faces: Array


@inlined
def sort_cells(rows: Array, row: int, ordered: int) -> int:
    """Sort the ordered tiles' cells in a row, and return the code of their arrangement."""
    code, weight = 0, 1
    for index in range(1, ordered):
        weight *= index
        cell = rows[row, index + 1]
        slot = index
        while slot > 0 and rows[row, slot] > cell:
            rows[row, slot + 1] = rows[row, slot]
            slot -= 1
        rows[row, slot + 1] = cell
        code += (index - slot) * weight
    return code


@inlined
def _sort_run(rows: Array, row: int, start: int, end: int) -> None:
    for column in range(start + 1, end):
        cell, slot = rows[row, column], column
        while slot > start and rows[row, slot - 1] > cell:
            rows[row, slot] = rows[row, slot - 1]
            slot -= 1
        rows[row, slot] = cell


@inlined
def flood(first: Array, target: Array, blocked: Array, start: int, region: Array) -> int:
    """List the cells that the hole can reach, with the least in front; return how many."""
    region[0], size, done, least = start, 1, 0, 0
    blocked[start] = 1
    while done < size:
        for arrow in range(first[at(region[done])], first[at(region[done] + 1)]):
            cell = target[at(arrow)]
            region[at(size)] = cell
            size += 1 - blocked[at(cell)]
            blocked[at(cell)] = 1
        done += 1
    for index in range(size):
        blocked[at(region[index])] = 0
        least = index if region[index] < region[at(least)] else least
    region[0], region[least] = region[least], region[0]
    return size


@kernel
def slot_of_row(rows: Array, slots: Array, row: int) -> int:
    """The slot of the hash table that holds a row's equal, or the empty one that would."""
    mixed = 0
    for column in range(rows.shape[1]):
        mixed = (mixed + rows[at(row), column]) * 0x2545F4914F6CDD1D
    slot = mixed >> 32 & (len(slots) - 1)
    while slots[at(slot)]:
        differences = 0
        for column in range(rows.shape[1]):
            differences |= rows[at(slots[at(slot)] - 1), column] ^ rows[at(row), column]
        if not differences:
            break
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@kernel
def find_firsts(rows: Array, slots: Array, firsts: Array) -> None:
    """For each row, the number of the first that equals it. `slots` is an empty hash table."""
    for row in range(len(rows)):
        slot = slot_of_row(rows, slots, row)
        if not slots[slot]:
            slots[slot] = row + 1
        firsts[row] = slots[slot] - 1


@kernel
def list_layouts(
    arrows: MoveArrays,
    columns: Columns,
    regions: bool,
    rows: Array,
    slots: Array,
    first_step: Array,
    steps: Array,
    cursor: Array,
    stop: int,
    quota: int,
) -> None:
    """Expand layouts breadth first, up to number `stop` or a `quota` of work.

    The caller leaves room for that much. Unless `steps` is empty, each step gets a row there: the
    layout that it leads to, the code of its rearrangement, and its arrow.
    """
    first, target, first_shift, shifted, image = arrows
    ordered, alike, weights, fronts, faces = columns
    blocked = np.zeros(len(first), np.int64)
    region, next_region = np.zeros(len(first), np.int64), np.zeros(len(first), np.int64)
    layout, listed = cursor[EXPANDED], cursor[LISTED]
    while cursor[HASHED] < listed and quota > 0:
        slots[slot_of_row(rows, slots, cursor[HASHED])] = cursor[HASHED] + 1
        cursor[HASHED] += 1
        quota -= 1
    while layout < min(listed, stop) and quota > 0:
        step = first_step[layout] if len(steps) else 0
        region[0], size = rows[layout, 0], 1
        if regions:
            for column in range(1, rows.shape[1]):
                blocked[rows[layout, column]] = 1
            size = flood(first, target, blocked, region[0], region)
        for index in range(size):
            hole = region[index]
            for arrow in range(first[hole], first[hole + 1]):
                place = target[arrow]
                if regions:
                    # An arrow that shifts nothing only joins regions.
                    if not blocked[place] or first_shift[arrow] == first_shift[arrow + 1]:
                        continue
                    blocked[hole], blocked[place] = 1, 0
                    flood(first, target, blocked, place, next_region)
                    blocked[hole], blocked[place] = 0, 1
                    place = next_region[0]
                rows[listed, 0] = place
                for column in range(1, rows.shape[1]):
                    old = new = np.int64(rows[layout, column])
                    for shift in range(first_shift[arrow], first_shift[arrow + 1]):
                        new = image[at(shift)] if shifted[at(shift)] == old else new
                    rows[listed, column] = new
                code = sort_cells(rows, listed, ordered)
                for piece in range(len(weights)):
                    code += weights[piece] * faces[rows[listed, piece + 1]]
                    rows[listed, piece + 1] = fronts[rows[listed, piece + 1]]
                for run in range(len(alike)):
                    _sort_run(rows, listed, alike[run, 0], alike[run, 1])
                slot = slot_of_row(rows, slots, listed)
                if not slots[slot]:
                    listed += 1
                    slots[slot] = listed
                if len(steps):
                    steps[step, 0], steps[step, 1], steps[step, 2] = slots[slot] - 1, code, arrow
                    step += 1
                quota -= 1
        if regions:
            for column in range(1, rows.shape[1]):
                blocked[rows[layout, column]] = 0
        layout += 1
        if len(steps):
            first_step[layout] = step
        cursor[EXPANDED], cursor[LISTED], cursor[HASHED] = layout, listed, listed

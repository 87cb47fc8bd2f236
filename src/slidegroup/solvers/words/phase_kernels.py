"""The inner loops of a phase: numbering a coordinate, filling a table, and the search itself."""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel

UNREACHED = 255


class Phase(NamedTuple):
    """All that the search of one phase reads. Here the phase's turns are numbered from 0."""

    # For each turn: its number in `Turns`, its cost, where it sends each point, and whether it lies
    # in the subgroup that is sought. `follows[a, b]` says whether b may come straight after a.
    turns: Array
    cost: Array
    images: Array
    is_inside: Array
    follows: Array
    # Coordinate c follows the tiles `tracked[c]`. With tile j on point p, `weights[c, j, p]` is
    # added to its key. Its sorted keys run from `first[c]` to `first[c + 1]`, and its value is the
    # index of its key among them. `steps` has a row for each key: the value after each turn.
    tracked: Array
    weights: Array
    first: Array
    keys: Array
    steps: Array
    # Table t is read by the coordinates 2t and 2t + 1, and starts at `table_start[t]` of `depths`.
    table_start: Array
    depths: Array
    # The phase has ended when each tile is on a point of its own colour, and the position sifts
    # through the subgroup's stabiliser chain: `undo[undo_row[k, p]]` takes p back to `base[k]`.
    colours: Array
    base: Array
    undo_row: Array
    undo: Array


class Starts(NamedTuple):
    """The positions from which a phase sets out. `where[i, tile]` is the point of a tile."""

    where: Array
    length: Array
    last_family: Array
    # Filled in by `locate`: the coordinates, and the most moves that any table asks for.
    coordinates: Array
    estimate: Array


class Stack(NamedTuple):
    """A depth-first search that has paused. `cursor` has its start, its depth and its finds."""

    cursor: Array
    # For each depth: the rows of `steps`, the moves to go, the turn made, and those still to try.
    coordinates: Array
    moves_left: Array
    path: Array
    choices: Array
    choice_count: Array


class Finds(NamedTuple):
    """For each solution of a phase: its start, its turns up to a -1, and the position reached."""

    start: Array
    path: Array
    where: Array


@kernel
def explore(images: Array, weights: Array, homes: Array, keys: Array, steps: Array) -> int:
    """Number the ways that some tiles can lie, and return how many; or 0 if `keys` is too short."""
    most, tiles = len(keys), len(homes)
    mask = 1
    while mask < 2 * most:
        mask = 2 * mask + 1
    slots = np.zeros(mask + 1, np.int32)
    where = np.zeros((most, tiles), np.int16)
    keys[0] = 0
    for j in range(tiles):
        where[0, j] = homes[j]
        keys[0] += weights[j, homes[j]]
    slots[keys[0] & mask] = count = 1
    done = 0
    while done < count:
        for turn in range(len(images)):
            key = 0
            for j in range(tiles):
                key += weights[j, at(images[turn, at(where[done, j])])]
            slot = key & mask
            while slots[slot] and keys[slots[slot] - 1] != key:
                slot = (slot + 1) & mask
            if not slots[slot]:
                if count == most:
                    return 0
                for j in range(tiles):
                    where[count, j] = images[turn, where[done, j]]
                keys[count] = key
                count += 1
                slots[slot] = count
            steps[done, turn] = slots[slot] - 1
        done += 1
    return count


@kernel
def spread(depths: Array, depth: int, rows: Array, columns: Array, cost: Array) -> int:
    """Lower the entries that are one turn from those of a depth, and return how many have it.

    `rows[turn]` and `columns[turn]` give the two coordinates from which a turn leads here.
    """
    here, total = np.zeros(depths.shape[1], np.int32), 0
    for row in range(depths.shape[0]):
        count = 0
        for column in range(depths.shape[1]):
            here[at(count)] = column
            count += depths[row, column] == depth
        total += count
        for turn in range(len(cost) if count else 0):
            source, further = at(rows[turn, row]), min(depth + cost[turn], UNREACHED - 1)
            for index in range(count):
                other = at(columns[turn, at(here[index])])
                depths[source, other] = min(depths[source, other], further)
    return total


@kernel
def locate(phase: Phase, starts: Starts) -> None:
    """Work out the coordinates and the estimate of each start."""
    first, keys, tracked, weights = phase.first, phase.keys, phase.tracked, phase.weights
    where, coordinates = starts.where, starts.coordinates
    for start in range(len(where)):
        for c in range(len(tracked)):
            key = 0
            for j in range(tracked.shape[1]):
                if tracked[c, j] < 0:
                    break
                key += weights[c, j, at(where[start, at(tracked[c, j])])]
            low, size = first[c], first[c + 1] - first[c]
            while size > 1:
                half = size >> 1
                low += half * (keys[at(low + half)] <= key)
                size -= half
            coordinates[start, c] = low - first[c]
        estimate = 0
        for table in range(len(phase.table_start)):
            width = first[2 * table + 2] - first[2 * table + 1]
            entry = coordinates[start, 2 * table] * width + coordinates[start, 2 * table + 1]
            estimate = max(estimate, phase.depths[phase.table_start[table] + entry])
        starts.estimate[start] = estimate


@inlined
def _has_arrived(
    where: Array, colours: Array, base: Array, undo_row: Array, undo: Array, sifted: Array
) -> bool:
    """The tables see only a few tiles each, so a position that they all pass is checked in full."""
    for tile in range(len(where)):
        if colours[at(where[tile])] != colours[tile]:
            return False
    for level in range(len(base)):
        sifted[level] = where[base[level]]
    for level in range(len(base)):
        if sifted[level] != base[level]:
            row = undo_row[level, sifted[level]]
            if row < 0:
                return False
            for later in range(level + 1, len(base)):
                sifted[later] = undo[at(row), at(sifted[later])]
    return True


@kernel
def search(
    phase: Phase, starts: Starts, family: Array, total: int, stack: Stack, finds: Finds, nodes: int
) -> int:
    """Go on listing the solutions that bring the whole length to exactly `total`.

    It returns the nodes that are left when those are spent, `finds` is full, or the last start has
    been searched. No solution ends with a turn of the subgroup: the next phase can make that.
    """
    cost, follows, is_inside, images = phase.cost, phase.follows, phase.is_inside, phase.images
    first, steps, table_start, depths = phase.first, phase.steps, phase.table_start, phase.depths
    cursor, coordinates, moves_left, path, choices, choice_count = stack
    length, estimate, last_family = starts.length, starts.estimate, starts.last_family
    start, depth, found = cursor[0], cursor[1], cursor[2]
    sifted = np.zeros(len(phase.base), np.int64)
    while nodes > 0 and found < len(finds.start):
        while depth >= 0 and choice_count[at(depth)] == 0:
            depth -= 1
        if depth >= 0:
            here, depth = at(depth), depth + 1
            choice_count[here] -= 1
            turn = path[here] = choices[here, at(choice_count[here])]
            left = moves_left[here] - cost[at(turn)]
            for c in range(coordinates.shape[1]):
                coordinates[at(depth), c] = first[c] + steps[at(coordinates[here, c]), at(turn)]
        else:
            start += 1
            while start < len(length) and length[start] + estimate[start] > total:
                start += 1
            if start >= len(length):
                break
            depth, left = 0, total - length[start]
            for c in range(coordinates.shape[1]):
                coordinates[0, c] = first[c] + starts.coordinates[start, c]
        here, count, nodes = at(depth), 0, nodes - 1
        if left == 0:
            where = finds.where[found]
            for tile in range(len(where)):
                where[tile] = starts.where[start, tile]
            for step in range(depth):
                turn = finds.path[found, step] = path[step]
                for tile in range(len(where)):
                    where[tile] = images[at(turn), at(where[tile])]
            finds.path[found, depth], finds.start[found] = -1, start
            found += _has_arrived(
                where, phase.colours, phase.base, phase.undo_row, phase.undo, sifted
            )
        # The turns are filtered by one table at a time, and with no branch that depends on an
        # entry, so that the processor can wait for many entries at once. The last is tried first.
        for turn in range(len(cost) - 1 if left else -1, -1, -1):
            choices[here, at(count)] = turn
            is_open = (
                follows[at(path[depth - 1]), turn] if depth else family[turn] != last_family[start]
            )
            count += is_open & (cost[at(turn)] + is_inside[at(turn)] <= left)
        for table in range(len(table_start) if count else 0):
            row, column = at(coordinates[here, 2 * table]), at(coordinates[here, 2 * table + 1])
            origin, width, kept = table_start[table], first[2 * table + 2] - first[2 * table + 1], 0
            for index in range(count):
                turn = choices[here, at(kept)] = choices[here, at(index)]
                entry = origin + steps[row, at(turn)] * width + steps[column, at(turn)]
                kept += depths[at(entry)] + cost[at(turn)] <= left
            count = kept
        moves_left[here], choice_count[here] = left, count
    cursor[0], cursor[1], cursor[2] = start, depth, found
    return nodes

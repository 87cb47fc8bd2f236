"""The inner loops of a phase: numbering a coordinate, filling a table, and the search itself."""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel

UNREACHED = 255
# The search makes about so many turns together.
BATCH = 512
# The columns of a node. Its rows of `steps`, one for each coordinate, start at the last.
PARENT, TURN, MOVES_LEFT, ROWS = range(4)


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
    # This table is read by the low bits of the sum of all the keys. It sees what the others see
    # together, but only near the goal.
    nearby: Array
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
    """A depth-first search that has paused. `cursor` has its next start, depth and finds."""

    cursor: Array
    # For each depth: a batch of nodes, how many those are, and how many have been dealt with.
    # The parent of a node at depth 0 is its start.
    nodes: Array
    size: Array
    taken: Array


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


@inlined
def _trace(
    images: Array, origins: Array, nodes: Array, depth: int, node: int, path: Array, where: Array
) -> int:
    """Write the turns that lead to a node, and the position there. Return the node's start."""
    path[depth] = -1
    for step in range(depth, 0, -1):
        path[step - 1] = nodes[step, node, TURN]
        node = nodes[step, node, PARENT]
    start: int = nodes[0, node, PARENT]
    for tile in range(len(where)):
        where[tile] = origins[start, tile]
    for step in range(depth):
        for tile in range(len(where)):
            where[tile] = images[at(path[step]), at(where[tile])]
    return start


@inlined
def _take_starts(
    starts: Starts, first: Array, total: int, start: int, roots: Array
) -> tuple[int, int]:
    """Make a batch of the next starts that may be solved in `total` moves.

    Returns how many it has, and the start at which the next batch begins.
    """
    length, estimate, coordinates, count = starts.length, starts.estimate, starts.coordinates, 0
    while start < len(length) and count < BATCH:
        if length[start] + estimate[start] <= total:
            roots[count, PARENT], roots[count, MOVES_LEFT] = start, total - length[start]
            for c in range(coordinates.shape[1]):
                roots[count, ROWS + c] = first[c] + coordinates[start, c]
            count += 1
        start += 1
    return count, start


@inlined
def _make_children(phase: Phase, batch: Array, room: Array, count: int, children: Array) -> int:
    """Of the turns listed in `room`, make those that every table allows, and return how many.

    The turns are filtered by one table at a time, the last being `nearby`. All the entries are read
    before any is used, or else each would wait for the one before.
    """
    first, steps, table_start, depths = phase.first, phase.steps, phase.table_start, phase.depths
    keys, nearby, coordinates = phase.keys, phase.nearby, len(phase.tracked)
    parents, turns, lefts, needed, chosen = room[0], room[1], room[2], room[3], room[4]
    for table in range(len(table_start) + 1):
        if table < len(table_start):
            c, origin = ROWS + 2 * table, table_start[table]
            width = first[2 * table + 2] - first[2 * table + 1]
            for index in range(count):
                node, turn = at(parents[index]), at(turns[index])
                row = steps[at(batch[node, at(c)]), turn]
                column = steps[at(batch[node, at(c + 1)]), turn]
                needed[index] = depths[at(origin + row * width + column)]
        else:
            for index in range(count):
                node, turn, key = at(parents[index]), at(turns[index]), 0
                for k in range(coordinates):
                    key += keys[at(first[k] + steps[at(batch[node, at(ROWS + k)]), turn])]
                needed[index] = nearby[at(key & len(nearby) - 1)]
        kept = 0
        for index in range(count):
            chosen[at(kept)] = index
            kept += needed[index] <= lefts[index]
        for index in range(kept):
            old = at(chosen[index])
            parents[index], turns[index], lefts[index] = parents[old], turns[old], lefts[old]
        count = kept
    for index in range(count):
        parent, last = parents[index], turns[index]
        children[index, PARENT], children[index, TURN] = parent, last
        children[index, MOVES_LEFT] = lefts[index]
        for k in range(coordinates):
            value = steps[at(batch[at(parent), at(ROWS + k)]), at(last)]
            children[index, at(ROWS + k)] = first[k] + value
    return count


@kernel
def search(
    phase: Phase, starts: Starts, family: Array, total: int, stack: Stack, finds: Finds, work: int
) -> int:
    """Go on listing the solutions that bring the whole length to exactly `total`.

    It returns the nodes of `work` that are left when those are spent, `finds` is full, or the last
    start has been searched. No solution ends with a turn of the subgroup: the next phase can make
    that. Nodes are expanded in batches, so that the processor can wait for many entries of a table
    at once. The solutions still come in the order of a plain depth-first search.
    """
    cost, follows, is_inside = phase.cost, phase.follows, phase.is_inside
    cursor, nodes, size, taken = stack
    start, depth, found, last_family = cursor[0], cursor[1], cursor[2], starts.last_family
    sifted = np.zeros(len(phase.base), np.int64)
    # The turns that may yet be made: from which node, which turn, and the moves left after it.
    # Two more rows are for `_make_children` to work in.
    room = np.zeros((5, nodes.shape[1]), np.int64)
    parents, turns, lefts = room[0], room[1], room[2]
    while work > 0 and found < len(finds.start):
        while depth >= 0 and taken[depth] == size[depth]:
            depth -= 1
        here, count = at(depth), 0
        if depth < 0:
            count, start = _take_starts(starts, phase.first, total, start, nodes[0])
            if not count:
                break
        elif not nodes[here, taken[here], MOVES_LEFT]:
            path, where = finds.path[found], finds.where[found]
            finds.start[found] = _trace(
                phase.images, starts.where, nodes, depth, taken[here], path, where
            )
            found += _has_arrived(
                where, phase.colours, phase.base, phase.undo_row, phase.undo, sifted
            )
            taken[here], work = taken[here] + 1, work - 1
            continue
        else:
            while taken[here] < size[here] and count < BATCH:
                node = taken[here]
                left, last = nodes[here, node, MOVES_LEFT], nodes[here, node, TURN]
                if not left:
                    break
                barred = -1 if depth else last_family[nodes[0, node, PARENT]]
                for turn in range(len(cost)):
                    spot = at(count)
                    parents[spot], turns[spot], lefts[spot] = node, turn, left - cost[turn]
                    is_open = follows[at(last), turn] if depth else family[turn] != barred
                    count += is_open & (cost[turn] + is_inside[turn] <= left)
                taken[here], work = node + 1, work - 1
            count = _make_children(phase, nodes[here], room, count, nodes[depth + 1])
        depth += 1
        size[depth], taken[depth] = count, 0
    cursor[0], cursor[1], cursor[2] = start, depth, found
    return work

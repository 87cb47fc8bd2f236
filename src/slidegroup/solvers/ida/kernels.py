"""The kernels of the search.

A *view* is one estimate: the sum of some databases, looked up on the board as it is or through a
symmetry. A *look-up* is one database in one view. A node is a row of words:

    0     the automaton's state, the last arrow, the tile that it moved, and the parent's slot
    1     each view's estimate, in 16 bits
    2...  for each look-up, its distance, layout, word and bit
    then  the tile on each cell, a byte each

The search goes depth first over *batches* of nodes. Each stage runs over a whole batch and
prefetches what the next stage reads, so the waits for memory overlap.
"""

from typing import NamedTuple

import numpy as np

from slidegroup.compiled import at, copy_line, inlined, kernel, prefetch
from slidegroup.tables.arrows import Array
from slidegroup.tables.automaton import ARROW_SHIFT
from slidegroup.tables.layout_kernel import flood, sort_cells
from slidegroup.tables.patterns import FIRST, LAST, OFFSET, SIDE, SIZE, TILES, WORDS

STATE_MASK, TILE_SHIFT, PARENT_SHIFT = (1 << ARROW_SHIFT) - 1, 40, 48
LAYOUT_SHIFT, DISTANCE_SHIFT = 16, 48
# Entries of a walk's cursor. STOP is the depth whose nodes are handed back; EXCESS is the least
# amount by which a node has passed the bound.
DEPTH, BOUND, STOP, EXCESS, EXPANDED, EXPANDED_BEFORE = range(6)
# How a call ends, if not with a number of nodes at depth STOP.
PAUSED, EXHAUSTED = 0, -1
NO_EXCESS = 1 << 20


class Tables(NamedTuple):
    """The databases and how they are read. `lookups` has a row of `patterns` for each look-up."""

    automaton: Array
    steps: Array
    reorderings: Array
    shuffled_bits: Array
    planes: Array
    lookups: Array
    # By view and tile, the look-up that the tile's move changes; by view and arrow, the column.
    owners: Array
    columns: Array
    # The cells that each arrow exchanges, where estimates add up.
    ends: Array
    # By the two low bits of the old distance and the bits stored, the change; empty if all are.
    changes: Array


class Finder(NamedTuple):
    """What it takes to find a position's layouts from nothing."""

    keys: Array
    by_row: Array
    sides: Array
    views: Array
    seen_cells: Array
    first: Array
    target: Array
    parities: Array


class Walk(NamedTuple):
    """A search in progress. Depth d has the nodes `nodes[d, slots[d, i]]` for i < `waiting[d]`."""

    nodes: Array
    node_bytes: Array
    slots: Array
    waiting: Array
    cursor: Array
    paths: Array


@inlined
def _stepped(entry: int, step: int, reorderings: Array, shuffled_bits: Array) -> int:
    """The layout, word and bit that a step leads to."""
    moved = np.int64(reorderings[at((step & 0xFFFFFFFF) + (entry >> 6 & 1023))])
    bit = np.int64(shuffled_bits[at((moved >> 16 << 6) + (entry & 63))])
    return int(step >> 32 << LAYOUT_SHIFT | moved & 0xFFFF | bit)


@inlined
def _layout(entry: int) -> int:
    return entry >> LAYOUT_SHIFT & 0xFFFFFFFF


@inlined
def _word(entry: int, lookups: Array, lookup: int) -> int:
    """The row of the planes that holds an entry's bits."""
    start = lookups[at(lookup), OFFSET] + _layout(entry) * lookups[at(lookup), WORDS]
    return int(start + (entry >> 6 & 1023))


@inlined
def _stored(planes: Array, word: int, bit: int) -> int:
    code = planes[at(word), 0] >> bit & 1
    if planes.shape[1] > 1:
        for plane in range(1, planes.shape[1]):
            code |= (planes[at(word), plane] >> bit & 1) << plane
    return int(code)


@inlined
def _change(distance: int, code: int, changes: Array) -> int:
    return int(changes[at(4 * (distance & 3) + code)] if len(changes) else code - distance)


@kernel
def _follow(tables: Tables, lookup: int, entry: int, column: int) -> int:
    """An entry after the step in a column, or -1 if its layout has no such step."""
    step = tables.steps[_layout(entry), column]
    if step < 0:
        return -1
    moved = _stepped(entry, step, tables.reorderings, tables.shuffled_bits)
    code = _stored(tables.planes, _word(moved, tables.lookups, lookup), moved & 63)
    distance = entry >> DISTANCE_SHIFT
    return moved | (distance + _change(distance, code, tables.changes)) << DISTANCE_SHIFT


@kernel
def _find_entry(tables: Tables, finder: Finder, lookup: int, cells: Array, place: int) -> int:
    """A look-up's entry for the position with the hole at a place and each tile on its cell."""
    about, seen = tables.lookups[lookup], finder.seen_cells[finder.views[lookup]]
    size, key = about[SIZE], np.zeros((1, finder.keys.shape[1]), np.int64)
    for slot in range(size):
        key[0, slot + 1] = seen[cells[about[TILES + slot]]]
    code, key[0, 0] = sort_cells(key, 0, size), place
    if len(tables.changes):
        blocked, region = np.zeros(len(seen), np.int64), np.zeros(len(seen) + 1, np.int64)
        for slot in range(size):
            blocked[key[0, slot + 1]] = 1
        flood(finder.first, finder.target, blocked, seen[place], region)
        key[0, 0] = region[0]
    low, high = about[FIRST], about[LAST] - 1
    while low < high:
        middle, column = (low + high) // 2, 0
        while column < size and finder.keys[middle, column] == key[0, column]:
            column += 1
        if finder.keys[middle, column] < key[0, column]:
            low = middle + 1
        else:
            high = middle
    layout, word = np.int64(finder.by_row[low]), code // 120 * 2 + finder.parities[code % 120]
    entry = layout << LAYOUT_SHIFT | word << 6 | code % 120 // 2
    distance = _stored(tables.planes, _word(entry, tables.lookups, lookup), entry & 63)
    if len(tables.changes):
        # Only the low bits are stored, so count the steps of a walk downhill to the goal.
        if tables.planes.shape[1] == 1:
            distance = 2 * distance + (finder.sides[layout] ^ about[SIDE])
        lower, distance, column = entry | (distance + 32_000) << DISTANCE_SHIFT, 0, np.int64(0)
        while column < tables.steps.shape[1]:
            if tables.steps[_layout(lower), column] >= 0:
                beside = _follow(tables, lookup, lower, column)
                if beside >> DISTANCE_SHIFT < lower >> DISTANCE_SHIFT:
                    lower, distance, column = beside, distance + 1, -1
            column += 1
    return int(entry | distance << DISTANCE_SHIFT)


@kernel
def plant(
    tables: Tables, finder: Finder, walk: Walk, tiles: Array, place: int, prefixes: Array
) -> int:
    """Make the walk's first nodes: a position after each of some paths. Returns its estimate."""
    nodes, node_bytes = walk.nodes[0], walk.node_bytes[0]
    board, cells = 8 * (2 + len(tables.lookups)), np.zeros(len(tiles), np.int64)
    for cell in range(len(tiles)):
        cells[tiles[cell]], node_bytes[0, board + cell] = cell, tiles[cell]
    nodes[0, 0], nodes[0, 1] = place * tables.automaton.shape[1], 0
    for lookup in range(len(tables.lookups)):
        nodes[0, 2 + lookup] = _find_entry(tables, finder, lookup, cells, place)
        nodes[0, 1] += nodes[0, 2 + lookup] >> DISTANCE_SHIFT << 16 * finder.views[lookup]
    estimate = 0
    for view in range(len(tables.owners)):
        estimate = max(estimate, nodes[0, 1] >> 16 * view & 0xFFFF)
    for slot in range(len(prefixes) - 1, -1, -1):
        for word in range(nodes.shape[1]):
            nodes[slot, word] = nodes[0, word]
        for arrow in prefixes[slot]:
            moves = tables.automaton[nodes[slot, 0] // tables.automaton.shape[1]]
            for move in moves:
                if move >> ARROW_SHIFT == arrow:
                    nodes[slot, 0] = move & STATE_MASK
            tile = node_bytes[slot, board + tables.ends[arrow, 1]]
            node_bytes[slot, board + tables.ends[arrow, 0]] = tile
            for view in range(len(tables.owners)):
                lookup = tables.owners[view, tile]
                old = nodes[slot, 2 + lookup]
                new = _follow(tables, lookup, old, tables.columns[view, arrow])
                nodes[slot, 1] += (new >> DISTANCE_SHIFT) - (old >> DISTANCE_SHIFT) << 16 * view
                nodes[slot, 2 + lookup] = new
        walk.slots[0, slot] = slot
    walk.waiting[0] = len(prefixes)
    return estimate


@kernel
def advance(tables: Tables, walk: Walk, batch: int, quota: int, deepen_below: int) -> int:
    """Search until `quota` more nodes are expanded, the tree ends, or nodes reach depth STOP.

    In the last case, the result is their number, and each has a row of `paths`: the slot of its
    first node, and its arrows. After a tree of fewer than `deepen_below` nodes, the next deeper
    one is started without returning.
    """
    (
        automaton,
        steps,
        reorderings,
        shuffled_bits,
        planes,
        lookups,
        owners,
        columns,
        ends,
        changes,
    ) = tables
    _, _, slots, waiting, cursor, paths = walk
    depths, room, stride = walk.nodes.shape
    nodes, node_bytes, moves = walk.nodes.ravel(), walk.node_bytes.ravel(), automaton.ravel()
    board, fan = 8 * (2 + len(lookups)), automaton.shape[1]
    headers, spots = np.empty(room + 1, np.int64), np.empty(room, np.int64)
    entries, addresses = np.empty(room, np.int64), np.empty(room, np.int64)
    depth, excess, end = cursor[DEPTH], cursor[EXCESS], cursor[EXPANDED] + quota
    result = PAUSED
    while cursor[EXPANDED] < end:
        if not waiting[depth]:
            if depth:
                depth -= 1
                continue
            small = cursor[EXPANDED] - cursor[EXPANDED_BEFORE] < deepen_below
            if not small or cursor[BOUND] + excess >= depths:
                result = EXHAUSTED
                break
            cursor[BOUND] = cursor[STOP] = cursor[BOUND] + excess
            cursor[EXPANDED_BEFORE], excess, waiting[0] = cursor[EXPANDED], NO_EXCESS, 1
        if depth == cursor[STOP]:
            result, waiting[depth] = waiting[depth], 0
            for number in range(result):
                slot = slots[depth, number]
                for level in range(depth, 0, -1):
                    header = nodes[(level * room + slot) * stride]
                    paths[number, level], slot = (
                        header >> ARROW_SHIFT & 0xFFFF,
                        header >> PARENT_SHIFT,
                    )
                paths[number, 0] = slot
            break

        # The moves that the automaton allows, listed without a branch to mispredict.
        left = waiting[depth]
        taken = left if left <= batch else min(batch, left // 2)
        here, there, count = depth * room * stride, (depth + 1) * room * stride, 0
        for number in range(left - taken, left):
            parent = slots[at(depth), at(number)]
            state = nodes[at(here + parent * stride)] & STATE_MASK
            for turn in range(fan):
                move = moves[at(state + turn)]
                headers[at(count)] = move | parent << PARENT_SHIFT
                count += move >= 0
        waiting[depth] = left - taken
        cursor[EXPANDED] += taken
        depth += 1

        # Each child starts as a copy of its parent, with one tile moved.
        for slot in range(count):
            header, child = headers[slot], there + slot * stride
            parent, arrow = here + (header >> PARENT_SHIFT) * stride, header >> ARROW_SHIFT & 0xFFFF
            tile = node_bytes[at(8 * parent + board + ends[at(arrow), 1])]
            copy_line(nodes, parent, child)
            for line in range(8, stride, 8):
                copy_line(nodes, parent + line, child + line)
            node_bytes[at(8 * child + board + ends[at(arrow), 0])] = tile
            nodes[at(child)] = header | np.int64(tile) << TILE_SHIFT
            slots[at(depth), slot] = slot

        # Each view drops the children that it shows to be too far from the goal.
        allowed = cursor[BOUND] - depth
        for view in range(len(owners)):
            for number in range(count):
                child = there + slots[at(depth), number] * stride
                header = nodes[at(child)]
                lookup = owners[view, at(header >> TILE_SHIFT & 255)]
                address = _layout(nodes[at(child + 2 + lookup)]) * steps.shape[1]
                address += columns[view, at(header >> ARROW_SHIFT & 0xFFFF)]
                prefetch(steps, address)
                spots[number], addresses[number] = child << 16 | lookup, address
            flat_steps = steps.ravel()
            for number in range(count):
                child, lookup = spots[number] >> 16, spots[number] & 0xFFFF
                step = flat_steps[at(addresses[number])]
                entry = _stepped(nodes[at(child + 2 + lookup)], step, reorderings, shuffled_bits)
                address = _word(entry, lookups, lookup)
                prefetch(planes, address * planes.shape[1])
                entries[number], addresses[number] = entry, address
            kept = 0
            for number in range(count):
                child, lookup = spots[number] >> 16, spots[number] & 0xFFFF
                distance = nodes[at(child + 2 + lookup)] >> DISTANCE_SHIFT
                code = _stored(planes, addresses[number], entries[number] & 63)
                change = _change(distance, code, changes)
                nodes[at(child + 2 + lookup)] = (
                    entries[number] | distance + change << DISTANCE_SHIFT
                )
                estimates = nodes[at(child + 1)] + (change << 16 * view)
                nodes[at(child + 1)] = estimates
                over = (estimates >> 16 * view & 0xFFFF) - allowed
                slots[at(depth), at(kept)] = slots[at(depth), number]
                kept += over <= 0
                excess = min(excess, (over - 1 & NO_EXCESS - 1) + 1)
            count = kept
        waiting[depth] = count
    cursor[DEPTH], cursor[EXCESS] = depth, excess
    return int(result)

"""The kernels of the search with pattern databases.

A node is a row of words, here with their fields from the high bits to the low:

    HEADER       the parent's place among its depth's nodes (24), the last arrow (16), and the
                 automaton's state (24)
    ENTRIES...   one for each look-up, as in `entries`
    then         each view's estimate (16 each)
    then         the tile on each cell, a byte each

Take 1 2 3/_ 4 5, with databases for the tiles 2, 3, 5 and for 1, 4. Each gives distance 1, so the
estimate and the first bound are 2. Arrow 8 slides tile 4, which steps the second look-up from
layout 34 to 32. The bit stored there, the distance's second, is 0: the distance has fallen to 0,
and the child is kept. Arrow 7 slides tile 1, to layout 36, whose bit is 1: the distance is 2, the
estimate 3, and at depth 1 that child is dropped with an excess of 2.

The search goes depth first over *batches* of nodes. Each stage of `advance` runs over a whole batch
and prefetches what the next stage reads, so the waits for memory overlap. A view is read only for
the children that the views before it have kept, and only those that all keep are written out.

The nodes of each depth are met in the lexicographic order of their paths. So the solution that is
found first is the same whatever the views, and one path can tell how far a search has got.
"""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, copy_line, inlined, kernel, prefetch, shared
from slidegroup.solvers.optimal.entries import (
    Tables,
    bit_of,
    change_from,
    distance_in,
    plus_distance,
    stepped,
    stored_bits,
    unpack_entry,
)
from slidegroup.tables.patterns.automaton import ARROW_SHIFT

HEADER, ENTRIES = range(2)
LEAST_BATCH = 40
# Entries of a stack's cursor. STOP is the depth whose nodes are handed back; EXCESS is the least
# amount by which a node has passed the bound.
DEPTH, BOUND, STOP, EXCESS, EXPANDED = range(5)
# How a call ends, if not with a number of nodes at depth STOP.
PAUSED, EXHAUSTED = 0, -1
NO_EXCESS = 1 << 20


class Stack(NamedTuple):
    """A search in progress. Depth d has its nodes at the words `pending[d]`.

    Those from `taken[d]` up to `made[d]` are still to be expanded. `expanded` counts by bound.
    """

    nodes: Array
    node_bytes: Array
    pending: Array
    taken: Array
    made: Array
    cursor: Array
    paths: Array
    expanded: Array

    @property
    def nbytes(self) -> int:
        return self.nodes.nbytes


def node_words(tables: Tables) -> int:
    """The words of one node, rounded up to whole lines of the processor's cache."""
    _, board = node_offsets(tables.lookups, tables.owners)
    return int(board + (tables.owners.shape[1] + 7) // 8 + 7) // 8 * 8


@shared
def node_offsets(lookups: Array, owners: Array) -> tuple[int, int]:
    """The words of a node at which its estimates start, and its board."""
    return ENTRIES + len(lookups), ENTRIES + len(lookups) + (len(owners) + 3) // 4


@inlined
def _pack_header(move: int, parent: int) -> int:
    """`move` is an entry of the automaton. `parent` is where that node starts: a multiple of 8."""
    return move | parent << 37


@inlined
def _unpack_header(header: int) -> tuple[int, int, int]:
    """The parent, the arrow and the state. An entry of the automaton has the last two."""
    return header >> 40 << 3, header >> ARROW_SHIFT & 0xFFFF, header & (1 << ARROW_SHIFT) - 1


@inlined
def _estimate(estimates: int, view: int) -> int:
    """A view's estimate, from the word that holds it, which is number `view >> 2`."""
    return estimates >> 16 * (view & 3) & 0xFFFF


@inlined
def _plus_estimate(estimates: int, view: int, change: int) -> int:
    return estimates + (change << 16 * (view & 3))


@inlined
def _pack_child(parent: int, arrow: int, tile: int, number: int) -> int:
    """`parent` is as in a header, and `number` is the child's place in its batch."""
    return parent << 37 | number << 24 | arrow << 8 | tile


@inlined
def _unpack_child(child: int) -> tuple[int, int, int, int]:
    return child >> 40 << 3, child >> 8 & 0xFFFF, child & 255, child >> 24 & 0xFFFF


@kernel
def set_root(
    stack: Stack, owners: Array, views: Array, entries: Array, tiles: Array, state: int
) -> int:
    """Make a position the stack's one first node. Returns its estimate."""
    node, node_bytes = stack.nodes[0, 0], stack.node_bytes[0, 0]
    (estimates, board), estimate = node_offsets(entries, owners), 0
    for word in range(len(node)):
        node[word] = 0
    for cell in range(len(tiles)):
        node_bytes[8 * board + cell] = tiles[cell]
    for lookup in range(len(entries)):
        view, word = views[lookup], estimates + (views[lookup] >> 2)
        node[ENTRIES + lookup] = entries[lookup]
        node[word] = _plus_estimate(node[word], view, distance_in(entries[lookup]))
        estimate = max(estimate, _estimate(node[word], view))
    node[HEADER], stack.pending[0, 0], stack.taken[0], stack.made[0] = state, 0, 0, 1
    return estimate


@kernel
def follow_prefixes(tables: Tables, stack: Stack, prefixes: Array) -> None:
    """Replace the root by the node after each of some paths."""
    nodes, node_bytes, fan = stack.nodes[0], stack.node_bytes[0], tables.automaton.shape[1]
    estimates, board = node_offsets(tables.lookups, tables.owners)
    flat_planes, width = tables.planes.reshape(-1), tables.planes.shape[1]
    for slot in range(len(prefixes) - 1, -1, -1):
        for word in range(nodes.shape[1]):
            nodes[slot, word] = nodes[0, word]
        for arrow in prefixes[slot]:
            for move in tables.automaton[nodes[slot, HEADER] // fan]:
                if move >= 0 and _unpack_header(move)[1] == arrow:
                    nodes[slot, HEADER] = _unpack_header(move)[2]
            tile = node_bytes[slot, 8 * board + tables.ends[arrow, 1]]
            node_bytes[slot, 8 * board + tables.ends[arrow, 0]] = tile
            for view in range(len(tables.owners)):
                lookup, word = tables.owners[view, tile], estimates + (view >> 2)
                old = nodes[slot, ENTRIES + lookup]
                step = tables.steps[unpack_entry(old)[0], tables.columns[lookup, arrow]]
                new = stepped(old, step, tables.reorderings, tables.shuffled_bits)
                code = stored_bits(flat_planes, bit_of(new, tables.lookups, lookup), width)
                change = change_from(distance_in(old), code, tables.changes)
                nodes[slot, ENTRIES + lookup] = plus_distance(new, change)
                nodes[slot, word] = _plus_estimate(nodes[slot, word], view, change)
        stack.pending[0, slot] = slot * nodes.shape[1]
    stack.made[0] = len(prefixes)


@inlined
def _trace(nodes: Array, pending: Array, count: int, depth: int, stride: int, paths: Array) -> None:
    """For some nodes at one depth, write the number of each one's first node, and its arrows."""
    for number in range(count):
        node = pending[depth, number]
        for level in range(depth, 0, -1):
            parent, paths[number, level], _ = _unpack_header(nodes[node + HEADER])
            node = (level - 1) * pending.shape[1] * stride + parent
        paths[number, 0] = node // stride


@kernel
def advance(tables: Tables, stack: Stack, quota: int, deepen_below: int) -> int:
    """Search until `quota` more nodes are expanded, the tree ends, or nodes reach depth STOP.

    In the last case the result is their number, and they are traced in `paths`. After a tree of
    fewer than `deepen_below` nodes, the next deeper one is started without returning.
    """
    automaton, steps, reorderings, shuffled_bits, planes, lookups = tables[:6]
    owners, columns, ends, changes = tables[6:]
    _, _, pending, taken, made, cursor, paths, expanded = stack
    depths, room, stride = stack.nodes.shape
    # Numba would compile a function of its own for each `ravel`.
    nodes, node_bytes = stack.nodes.reshape(-1), stack.node_bytes.reshape(-1)
    moves, flat_steps, flat_planes = automaton.reshape(-1), steps.reshape(-1), planes.reshape(-1)
    (estimates, board), fan, views = node_offsets(lookups, owners), automaton.shape[1], len(owners)
    # For each child of the batch: its header, and its new entry in each view.
    headers, entries = np.empty(room, np.int64), np.empty((views, room), np.int64)
    # The children that are still `alive`, packed, and what one stage hands to the next for each.
    alive, owned = np.empty(room, np.int64), np.empty(room, np.int64)
    held, found = np.empty(room, np.int64), np.empty(room, np.int64)

    def list_moves(start: int, depth: int, first: int, last: int) -> int:
        """A header for each move that the automaton allows, with no branch to mispredict."""
        count = 0
        for number in range(first, last):
            parent = pending[at(depth), at(number)]
            state, before = _unpack_header(nodes[at(parent + HEADER)])[2], count
            # A row's forbidden moves come last, so the next node's moves are written over them.
            for turn in range(fan):
                move = moves[at(state + turn)]
                headers[at(before + turn)] = _pack_header(move, parent - start)
                count += move >= 0
        for child in range(count):
            parent, arrow, _ = _unpack_header(headers[child])
            tile = node_bytes[at(8 * (start + parent + board) + ends[at(arrow), 1])]
            alive[child] = _pack_child(parent, arrow, tile, child)
        return count

    def find_steps(start: int, view: int, count: int) -> None:
        """The look-up that each child's move changes, and where its step is."""
        for number in range(count):
            parent, arrow, tile, _ = _unpack_child(alive[number])
            lookup = owners[view, at(tile)]
            entry = nodes[at(start + parent + ENTRIES + lookup)]
            address = unpack_entry(entry)[0] * steps.shape[1] + columns[at(lookup), at(arrow)]
            prefetch(flat_steps, address)
            owned[number], held[number], found[number] = lookup, entry, address

    def take_steps(count: int) -> None:
        """Each child's new entry, and where its stored bits are."""
        for number in range(count):
            entry = stepped(held[number], flat_steps[at(found[number])], reorderings, shuffled_bits)
            bit = bit_of(entry, lookups, owned[number])
            prefetch(flat_planes, (bit >> 6) * planes.shape[1])
            held[number], found[number] = entry, bit

    def read_distances(start: int, view: int, count: int, width: int) -> None:
        """Complete each child's entry, and find its estimate."""
        for number in range(count):
            (parent, _, _, child), entry = _unpack_child(alive[number]), held[number]
            code = stored_bits(flat_planes, found[number], width)
            change = change_from(distance_in(entry), code, changes)
            entries[view, at(child)] = plus_distance(entry, change)
            word = nodes[at(start + parent + estimates + (view >> 2))]
            found[number] = _estimate(word, view) + change

    def prune(allowed: int, count: int, excess: int) -> tuple[int, int]:
        """Keep alive the children that are within the bound.

        As part of the last stage, this would make each read of a table wait for the one before.
        """
        kept = 0
        for number in range(count):
            alive[at(kept)] = alive[number]
            kept += found[number] <= allowed
            # As an unsigned number, a child that is not over the bound is far over it.
            excess = min(excess, at(found[number] - allowed - 1))
        return kept, excess

    def make_children(start: int, depth: int, count: int) -> None:
        """Each is a copy of its parent, with one tile moved, and one entry of each view."""
        for number in range(count):
            parent, arrow, tile, child = _unpack_child(alive[number])
            parent, child, node = start + parent, at(child), start + (room + number) * stride
            prefetch(moves, _unpack_header(headers[child])[2])
            copy_line(nodes, parent, node)
            for line in range(8, stride, 8):
                copy_line(nodes, parent + line, node + line)
            nodes[at(node + HEADER)], pending[at(depth), number] = headers[child], node
            node_bytes[at(8 * (node + board) + ends[at(arrow), 0])] = tile
            for view in range(views):
                slot, word = ENTRIES + owners[view, at(tile)], at(node + estimates + (view >> 2))
                change = distance_in(entries[view, child]) - distance_in(nodes[at(parent + slot)])
                nodes[at(node + slot)] = entries[view, child]
                nodes[word] = _plus_estimate(nodes[word], view, change)

    depth, excess, end = cursor[DEPTH], at(cursor[EXCESS] - 1), cursor[EXPANDED] + quota
    result = PAUSED
    while cursor[EXPANDED] < end:
        if taken[depth] == made[depth]:
            if depth:
                depth -= 1
                continue
            deeper = cursor[BOUND] + np.int64(excess) + 1
            if deeper >= depths or expanded[cursor[BOUND]] >= deepen_below:
                result = EXHAUSTED
                break
            cursor[BOUND] = cursor[STOP] = deeper
            excess, taken[0] = at(NO_EXCESS - 1), 0
        if depth == cursor[STOP]:
            result = taken[depth] = made[depth]
            _trace(nodes, pending, result, depth, stride, paths)
            break
        # A small batch goes deep sooner, and a large one is quicker once the search is long.
        first, batch = taken[depth], min(room // fan, LEAST_BATCH + (cursor[EXPANDED] >> 8))
        left, start = made[depth] - first, depth * room * stride
        taken[depth] += left if left <= batch else min(batch, left // 2)
        cursor[EXPANDED] += taken[depth] - first
        expanded[cursor[BOUND]] += taken[depth] - first
        count = list_moves(start, depth, first, taken[depth])
        depth += 1
        for view in range(views):
            find_steps(start, view, count)
            take_steps(count)
            if planes.shape[1] == 1:
                # As a constant, the usual width costs no inner loop.
                read_distances(start, view, count, 1)
            else:
                read_distances(start, view, count, planes.shape[1])
            count, excess = prune(cursor[BOUND] - depth, count, excess)
        make_children(start, depth, count)
        taken[depth], made[depth] = 0, count
    cursor[DEPTH], cursor[EXCESS] = depth, np.int64(excess) + 1
    return int(result)

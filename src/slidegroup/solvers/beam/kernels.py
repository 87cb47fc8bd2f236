"""The compiled loops of the beam search.

A beam search is a breadth-first search that keeps only the best few positions of each depth. One
step has three parts. `expand` lists the children of every position in the beam, and asks the score
what each is worth. `select` keeps the best of them that have not been seen before, and `prune`
makes those the new beam.

No position is stored. The beam's positions are the *leaves* of a tree of moves, and there is only
one board, which walks round that tree. To go from one leaf to the next, it takes moves back as far
as their *fork*, the depth at which their paths part, and then plays the next leaf's *branch*.
Neighbouring leaves are close relatives, so this takes a few moves, however large the board is. The
moves that all the leaves share are the *trunk*, and are never taken back.

Whatever else is needed of a position is a sum over its tiles, and is kept up from the few tiles
that a move shifts: its score, a hash that tells it from other positions, and the number of ways in
which it misses the target. When that number is 0, the search is over.

Moves and places are those of a board with one hole. Where there are several, a leaf's place is
that of the hole that moved last, and the others are looked up when their turn comes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slidegroup.runtime.compiled import at, inlined, kernel
from slidegroup.solvers.beam.moves import (
    FIRST_SHIFT,
    FIRST_SWAP,
    SOURCE,
    TARGET,
    UNDOER,
    Indices,
    Longs,
    MoveTable,
    Shorts,
    play_moves,
)
from slidegroup.solvers.beam.score import Scores, borrowed, change, look

# What `BeamTree.counts` holds: the search's state, and then its limits.
DEPTH, LEAVES, TRUNK, BEST_DEPTH, BEST_SCORE, SAVED, NODES, SOLVED = range(8)
WIDTH, FANOUT, PATIENCE, QUOTA = range(8, 12)
# A row of `BeamTree.leaves` or `BeamTree.children`. A leaf has a fork where a child has a parent.
# The rating, by which children are chosen, also has the pull on the hole, and crowding.
SCORE, KEY, MISPLACED, LEAD, MOVE, PARENT, RATING = range(7)
FORK = PARENT
# The rating of a child that has been selected.
KEPT = -(2**62)
# A row of `Target.tiles`.
ZOBRIST, REQUIRED, COLOUR = range(3)
# The colours of holes, and of tiles that do not matter.
HOLE, WILD = -1, -2
# Holes within so many steps work together. Only a few others are tried, and at a higher toll.
_NEAR, _FAR_RIVALS, _FAR_TOLLS = 3, 3, 6


class DistanceTable(NamedTuple):
    """A tile needs `steps[rows[q] + columns[p]]` shifts to get from point p to point q."""

    steps: Shorts
    rows: Indices
    columns: Indices
    # The first point that is empty at each place.
    hole_points: Indices


class Target(NamedTuple):
    """What a search is to reach, and how it may move the holes.

    The search ends when each REQUIRED point has a tile of that point's COLOUR, and `needed` holes
    are on places that are marked in `endings`. Positions are told apart by Zobrist hashing, so a
    tile whose ZOBRIST key is 0 is ignored.

    The tiles that are `holes` are listed only if there are several. They are the `movers`, unless
    the board `is_sparse`: most holes then have no tile beside them, so the tiles are the movers. At
    each depth `rivals` of them are looked at, and may move instead of the last one, for a `toll`.

    If there is a `pull`, the hole is drawn towards the tile `lead`, by so much for each step.

    A child is rated worse by `crowding` times the logarithm of the number of leaves at its parent's
    place. That keeps the beam from staking everything on one part of the board.
    """

    tiles: Longs
    point_keys: Longs
    place_keys: Longs
    endings: Longs
    needed: int
    holes: Indices
    movers: Indices
    is_sparse: bool
    rivals: int = 0
    toll: int = 0
    lead: int = 0
    pull: int = 0
    crowding: int = 0


class BeamTree(NamedTuple):
    """A search in progress. `trail` holds the moves that have been played on `board`."""

    board: Indices
    # Where each mover is. It is kept up only for several holes.
    points: Indices
    trail: Indices
    best_trail: Indices
    leaves: Longs
    children: Longs
    # The leaves' branches, one after another: a row for this depth and a row for the next.
    branches: Indices
    scratch: NDArray[np.int32]
    seen: Longs
    # How many leaves are at each place. It is all zeros between two steps.
    crowds: Indices
    counts: Longs


@kernel
def advance(
    moves: MoveTable, distances: DistanceTable, target: Target, score: Scores, tree: BeamTree
) -> bool:
    """Search until the QUOTA of nodes has been counted. Returns True if the search is over.

    It gives up at the end of the trail, or PATIENCE moves after its best score.
    """
    counts = tree.counts
    while counts[NODES] < counts[QUOTA]:
        if counts[DEPTH] >= min(len(tree.trail), counts[BEST_DEPTH] + counts[PATIENCE]):
            return True
        count = expand(moves, distances, target, score, tree)
        best = select(tree, count, counts[WIDTH]) if count else -1
        if best < 0:
            return True
        prune(tree, count, best)
    return False


@kernel
def expand(
    moves: MoveTable, distances: DistanceTable, target: Target, score: Scores, tree: BeamTree
) -> int:
    """Visit each leaf and list its children. Returns their number, or 0 on finding a solution."""
    moves, distances, target, score, tree = borrowed((moves, distances, target, score, tree))
    first_from, table, shifts, swaps, simple = moves
    steps, rows, columns, hole_points = distances
    tiles, point_keys, place_keys, endings, _, _, movers, is_sparse = target[:8]
    rivals, toll, lead, pull, crowding = target[8:]
    board, points, trail, _, leaves, children, branches, _, _, crowds, counts = tree
    depth, played, trunk, leaf_count = counts[DEPTH], counts[TRUNK], counts[DEPTH], counts[LEAVES]
    several, branch, fanout = len(movers) > 0, branches[depth % 2], counts[FANOUT]
    # Where a mover is before its move, and after it. A tile goes the other way from its hole.
    first_end, last_end = (TARGET, SOURCE) if is_sparse else (SOURCE, TARGET)
    read = count = nodes = 0
    for leaf in range(leaf_count if crowding else 0):
        crowds[table[leaves[leaf, MOVE], last_end]] += 1
    # One more turn of the loop takes the board back to the trunk.
    for leaf in range(leaf_count + 1):
        # Walk to the leaf: back to its fork, and out along its branch.
        fork = leaves[leaf, FORK] if leaf < leaf_count else trunk
        while played > fork:
            played -= 1
            move = trail[at(played)]
            if simple:
                _swap(board, swaps[move, 0], swaps[move, 1])
            else:
                for swap in range(table[move + 1, FIRST_SWAP] - 1, table[move, FIRST_SWAP] - 1, -1):
                    _swap(board, swaps[at(swap), 0], swaps[at(swap), 1])
            if several:
                points[board[table[move, first_end]]] = table[move, first_end]
        if leaf == leaf_count:
            break
        trunk = min(trunk, fork) if leaf else trunk
        while played < depth:
            move = trail[at(played)] = branch[at(read)]
            played, read = played + 1, read + 1
            if simple:
                _swap(board, swaps[move, 0], swaps[move, 1])
            else:
                for swap in range(table[move, FIRST_SWAP], table[move + 1, FIRST_SWAP]):
                    _swap(board, swaps[at(swap), 0], swaps[at(swap), 1])
            if several:
                points[board[table[move, last_end]]] = table[move, last_end]
        look(score, board)

        # Score the moves of whatever moved last, and then those of its rivals.
        first = worst = count
        last, undoer = table[leaves[leaf, MOVE], last_end], table[leaves[leaf, MOVE], UNDOER]
        handicap = int(crowding * np.log(np.float32(1 + crowds[last]))) if crowding else 0
        for turn in range(1 + rivals):
            place = points[movers[(depth * _FAR_RIVALS + turn) % len(movers)]] if turn else last
            price = 0
            if turn:
                is_near = steps[rows[place] + columns[last]] <= _NEAR
                if place == last or (turn > _FAR_RIVALS and not is_near):
                    continue
                price = toll if is_near else _FAR_TOLLS * toll
            for outward in range(first_from[place], first_from[place + 1]):
                onward = table[outward, UNDOER] if is_sparse else outward
                if onward == undoer or (several and _is_blocked(moves, tiles, board, onward)):
                    continue
                nodes += 1
                rise = change(score, moves, board, onward)
                value = leaves[leaf, SCORE] + price + rise
                is_full = count - first == fanout
                if is_full and value >= children[worst, SCORE]:
                    continue
                stays = table[onward, TARGET] == table[onward, SOURCE]
                if stays and rise == 0 and _is_idle(moves, tiles, board, onward):
                    continue
                # A leaf keeps its FANOUT best children, so a better one replaces the worst.
                child, count = (worst, count) if is_full else (count, count + 1)
                children[at(child), SCORE], children[at(child), MOVE] = value, onward
                if count - first == fanout:
                    for other in range(first, count):
                        worst = other if children[other, SCORE] > children[worst, SCORE] else worst

        # Work out the hash of each child that is left, and see if it meets the target.
        for child in range(at(first), at(count)):
            move = at(children[child, MOVE])
            place, ahead = table[move, SOURCE], table[move, TARGET]
            misplaced = leaves[leaf, MISPLACED] + endings[place] - endings[ahead]
            key = leaves[leaf, KEY] + place_keys[ahead] - place_keys[place]
            lead_point = leaves[leaf, LEAD]
            for shift in range(table[move, FIRST_SHIFT], table[move + 1, FIRST_SHIFT]):
                a, b = shifts[shift, 0], shifts[shift, 1]
                tile = board[a]
                key += tiles[tile, ZOBRIST] * (point_keys[b] - point_keys[a])
                misplaced += tiles[a, REQUIRED] * (tiles[tile, COLOUR] == tiles[a, COLOUR])
                misplaced -= tiles[b, REQUIRED] * (tiles[tile, COLOUR] == tiles[b, COLOUR])
                lead_point = b if tile == lead else lead_point
            if misplaced == 0:
                trail[depth], counts[SOLVED] = move, True
                return 0
            children[child, RATING] = children[child, SCORE] + handicap
            if pull:
                apart = steps[rows[lead_point] + columns[hole_points[ahead]]]
                children[child, RATING] += pull * np.int64(apart)
            children[child, KEY], children[child, MISPLACED] = key, misplaced
            children[child, LEAD], children[child, PARENT] = lead_point, leaf
    for leaf in range(leaf_count if crowding else 0):
        crowds[table[leaves[leaf, MOVE], last_end]] = 0
    counts[TRUNK] = trunk
    counts[NODES] += nodes
    return count


@kernel
def rescore(moves: MoveTable, score: Scores, tree: BeamTree, values: Longs) -> None:
    """Give each leaf its value by another score. `values` has a zero for each depth."""
    moves, score, tree = borrowed((moves, score, tree))
    table, swaps = moves.table, moves.swaps
    board, trail, leaves, counts = tree.board, tree.trail, tree.leaves, tree.counts
    depth, played, read = counts[DEPTH], counts[TRUNK], 0
    counts[BEST_SCORE] = np.iinfo(np.int64).max
    for leaf in range(counts[LEAVES] + 1):
        while played > (leaves[leaf, FORK] if leaf < counts[LEAVES] else counts[TRUNK]):
            played -= 1
            move = trail[played]
            for swap in range(table[move + 1, FIRST_SWAP] - 1, table[move, FIRST_SWAP] - 1, -1):
                _swap(board, swaps[swap, 0], swaps[swap, 1])
        if leaf < counts[LEAVES]:
            while played < depth:
                move = trail[played] = tree.branches[depth % 2, read]
                look(score, board)
                values[played + 1] = values[played] + change(score, moves, board, move)
                play_moves(table, swaps, board, trail[played : played + 1])
                played, read = played + 1, read + 1
            leaves[leaf, SCORE] = values[depth]
            counts[BEST_SCORE] = min(counts[BEST_SCORE], values[depth])


@inlined
def _swap(board: Indices, a: int, b: int) -> None:
    board[a], board[b] = board[b], board[a]


@kernel
def _is_blocked(moves: MoveTable, tiles: Longs, board: Indices, move: int) -> bool:
    """A move needs a hole where it starts, and that hole cannot push another."""
    found = tiles[board[moves.table[move, SOURCE]], COLOUR] != HOLE
    for shift in range(moves.table[move, FIRST_SHIFT], moves.table[move + 1, FIRST_SHIFT]):
        found |= tiles[board[moves.shifts[shift, 0]], COLOUR] == HOLE
    return bool(found)


@kernel
def _is_idle(moves: MoveTable, tiles: Longs, board: Indices, move: int) -> bool:
    """True if a move shifts tiles only among their like, as a flip of one colour does."""
    for shift in range(moves.table[move, FIRST_SHIFT], moves.table[move + 1, FIRST_SHIFT]):
        a, b = moves.shifts[shift, 0], moves.shifts[shift, 1]
        if tiles[board[a], ZOBRIST] != tiles[board[b], ZOBRIST]:
            return False
    return True


@kernel
def select(tree: BeamTree, count: int, width: int) -> int:
    """Mark as KEPT the best children that have not been seen before. Returns the lowest scoring.

    The children are sorted into buckets by their ratings, which takes time in proportion to their
    number. The table of hashes that have been seen is small, and forgets the old ones.
    """
    children, seen, heads, links = tree.children, tree.seen, tree.scratch[0], tree.scratch[1]
    low = high = children[0, RATING]
    for child in range(count):
        low, high = min(low, children[child, RATING]), max(high, children[child, RATING])
    coarseness = 0
    while (high - low) >> coarseness >= min(len(heads), 4 * count + 16, 4096):
        coarseness += 1
    buckets = ((high - low) >> coarseness) + 1
    for bucket in range(buckets):
        heads[bucket] = -1
    for child in range(count):
        bucket = (children[child, RATING] - low) >> coarseness
        links[child], heads[bucket] = heads[bucket], child
    best = -1
    for bucket in range(buckets):
        child = heads[bucket]
        while child >= 0:
            key = children[child, KEY]
            slot = (key >> 32) & (len(seen) - 1)
            if seen[slot] != key:
                seen[slot], children[child, RATING] = key, KEPT
                best = child if best < 0 or children[child, SCORE] < children[best, SCORE] else best
                width -= 1
                if not width:
                    return best
            child = links[child]
    return best


@kernel
def prune(tree: BeamTree, count: int, best: int) -> None:
    """Make the kept children the leaves, and save the best one's trail if its score is a record."""
    _, _, trail, best_trail, leaves, children, branches, scratch, _, _, counts = tree
    depth, fork, forks = counts[DEPTH], counts[TRUNK], scratch[1]
    old, new = branches[depth % 2], branches[1 - depth % 2]
    for leaf in range(counts[LEAVES]):
        forks[leaf] = leaves[leaf, FORK]
    leaf = read = written = kept = 0
    for child in range(count):
        if children[child, RATING] != KEPT:
            continue
        while leaf <= children[child, PARENT]:
            step = int(forks[leaf])
            fork = min(fork, step) if leaf else fork
            while step < depth:
                trail[at(step)] = old[at(read)]
                step, read = step + 1, read + 1
            leaf += 1
        trail[depth] = children[child, MOVE]
        if child == best and children[child, SCORE] < counts[BEST_SCORE]:
            for step in range(counts[SAVED], depth + 1):
                best_trail[step] = trail[step]
            counts[BEST_SCORE], counts[BEST_DEPTH] = children[child, SCORE], depth + 1
            counts[SAVED] = counts[TRUNK]
        # In the rare case that the branches outgrow their room, the last leaves are lost.
        if written + depth + 1 - fork > len(new):
            continue
        for column in range(FORK):
            leaves[kept, column] = children[child, column]
        leaves[kept, FORK] = fork
        while fork <= depth:
            new[at(written)] = trail[at(fork)]
            fork, written = fork + 1, written + 1
        kept, fork = kept + 1, depth
    counts[DEPTH], counts[LEAVES] = depth + 1, kept

"""Finding short words that cycle three pieces and leave all the others alone.

Two searches are tried. If two permutations both move just one piece, their commutator is such a
3-cycle; that is checked for each turn against each conjugate of a turn, and is enough for cubes.
For any cluster that is still without one, a few families are drawn at random, and all their short
words are compared. Two that differ on only three pieces make a 3-cycle: one, then the other undone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.turns import Turns, Word

# Of a family with many turns that are one move, only those nearest to no turn at all are used.
_TURNS_OF_A_FAMILY = 4
_FAMILIES_DRAWN, _MOST_DRAWS, _WORDS_COMPARED = 3, 60, 500
# Once a draw is fruitful, so many more are tried with one of its families replaced.
_MOST_VARIATIONS = 300


def commutators(turns: Turns, clusters: Sequence[Cluster]) -> dict[Cluster, list[Word]]:
    """For each cluster, the 3-cycles of the form `a · x y x' · a' · x y' x'`, or with no x."""
    fronts = np.concatenate([cluster.riders[:: cluster.faces, 0] for cluster in clusters])
    owners = [cluster for cluster in clusters for _ in range(cluster.pieces)]
    basic = [_basic_turns(turns, family) for family in range(len(turns.families))]
    is_moved = turns.images[[family[1] for family in turns.families]] != np.arange(turns.degree)
    moved_pieces = np.concatenate(
        [is_moved[:, cluster.riders[:: cluster.faces]].any(axis=2) for cluster in clusters], axis=1
    )
    piece_of = np.zeros(turns.degree, np.int64)
    for number, (cluster, front) in enumerate(zip(owners, fronts, strict=True)):
        piece_of[cluster.riders[cluster.riders[:, 0] == front]] = number
    # Each shared piece adds one to `shared`, and its own number to `which`.
    ones = moved_pieces.astype(np.float32)
    numbered, back = ones * np.arange(len(owners), dtype=np.float32), turns.inverse.tolist()
    found: dict[Cluster, list[Word]] = defaultdict(list)
    for setup in [[], *([x] for family in basic for x in family)]:
        checkpoint()
        conjugates = ones[:, piece_of[turns.after(fronts, setup)]].T
        shared, which, undo = ones @ conjugates, numbered @ conjugates, turns.backwards(setup)
        for first, second in np.argwhere(shared == 1).tolist():
            found[owners[int(which[first, second])]] += (
                [a, *setup, y, *undo, back[a], *setup, back[y], *undo]
                for a, y in product(basic[first], basic[second])
            )
    return found


def near_misses(turns: Turns, cluster: Cluster) -> list[Word]:
    """Words that move only three of a cluster's pieces, and nothing else. There may be none."""
    moved = (turns.images != np.arange(turns.degree)).sum(axis=1)
    kinds = defaultdict(list)
    for number, family in enumerate(turns.families):
        if (cluster.action[family[1]] != np.arange(cluster.slots)).any():
            kinds[turns.orders[number], moved[family[1]]].append(number)
    random, tried = Random(0), set[frozenset[int]]()
    for _ in range(_MOST_DRAWS):
        # A kind of family that is rare is as likely to be needed as one that is common.
        drawn = frozenset(map(random.choice, random.choices([*kinds.values()], k=_FAMILIES_DRAWN)))
        if drawn not in tried and (words := list(_near_misses(turns, cluster, drawn))):
            others = {
                drawn - {old} | {new}
                for kind in kinds.values()
                for old, new in product(drawn.intersection(kind), set(kind) - drawn)
            }
            for other in sorted(others, key=sorted)[:_MOST_VARIATIONS]:
                words += _near_misses(turns, cluster, other)
            return words
        tried.add(drawn)
    return []


def _near_misses(turns: Turns, cluster: Cluster, families: frozenset[int]) -> Iterator[Word]:
    letters = [turn for family in sorted(families) for turn in _basic_turns(turns, family)]
    layer: list[tuple[Word, Array]] = [([], np.arange(turns.degree, dtype=np.int32))]
    reached = {layer[0][1].tobytes(): layer[0]}
    while layer and len(reached) < _WORDS_COMPARED:
        checkpoint()
        longer = (([*word, x], turns.images[x][images]) for word, images in layer for x in letters)
        layer = [each for each in longer if reached.setdefault(each[1].tobytes(), each) is each]
    words, images = (
        [word for word, _ in reached.values()],
        np.array([i for _, i in reached.values()]),
    )
    pairs = np.empty((len(words), 2), np.int64)
    # The cluster's own points come last, as a difference anywhere else ends a comparison at once.
    outside = np.setdiff1d(np.arange(turns.degree), cluster.riders)
    ordered = np.ascontiguousarray(images[:, np.concatenate([outside, cluster.riders[:, 0]])])
    for one, other in pairs[: _pairs_that_differ(ordered, len(outside), 3 * cluster.faces, pairs)]:
        yield turns.tidied(words[one] + turns.backwards(words[other]))


def _basic_turns(turns: Turns, family: int) -> list[int]:
    powers, order = turns.families[family], turns.orders[family]
    single = [exponent for exponent, turn in powers.items() if turns.cost[turn] == 1]
    nearest = sorted(single, key=lambda exponent: min(exponent, order - exponent))
    return [powers[exponent] for exponent in nearest[:_TURNS_OF_A_FAMILY]]


@kernel
def _pairs_that_differ(rows: Array, same: int, differences: int, pairs: Array) -> int:
    """List the pairs of rows that start with `same` equal entries, and differ in just so many."""
    found = 0
    for one in range(len(rows)):
        for other in range(one):
            count = column = 0
            while count <= differences and column < rows.shape[1]:
                if rows[one, column] != rows[other, column]:
                    count += 1 if column >= same else differences + 1
                column += 1
            if count == differences and found < len(pairs):
                pairs[found, 0], pairs[found, 1] = one, other
                found += 1
    return found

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
from slidegroup.solvers.near_pairs import NearPairs, hashes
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
    # Two words are of one kind if they do the same outside the cluster.
    outside = np.delete(images, cluster.riders.ravel(), axis=1)
    kinds = np.unique(hashes(outside), return_inverse=True)[1]
    slots = cluster.slots_after(images)[:, :: cluster.faces].astype(np.uint8)
    pairs: set[tuple[int, int]] = set()
    for ones, others in NearPairs(slots, slots, (kinds, kinds), radius=3):
        is_cycle = (others < ones) & ((slots[ones] != slots[others]).sum(axis=1) == 3)
        pairs.update(zip(ones[is_cycle].tolist(), others[is_cycle].tolist(), strict=True))
    for one, other in sorted(pairs)[: len(words)]:
        yield turns.tidied(words[one] + turns.backwards(words[other]))


def _basic_turns(turns: Turns, family: int) -> list[int]:
    powers, order = turns.families[family], turns.orders[family]
    single = [exponent for exponent, turn in powers.items() if turns.cost[turn] == 1]
    nearest = sorted(single, key=lambda exponent: min(exponent, order - exponent))
    return [powers[exponent] for exponent in nearest[:_TURNS_OF_A_FAMILY]]

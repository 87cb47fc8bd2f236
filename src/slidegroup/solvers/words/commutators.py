"""Finding short words that cycle three pieces and leave all the others alone.

There are four searches, the quickest first. Each gives words for as many clusters as it can.

1. If two permutations both move just one piece, their commutator is such a 3-cycle. That is checked
   for each turn against each conjugate of a turn, and is enough for most clusters of a cube.
2. Two permutations that differ on only three pieces make a 3-cycle: one, then the other undone. A
   few families are drawn at random, and all their short words are compared. This suits globes.
3. The conjugates of one turn are compared in the same way, which reaches longer words.
4. Commutators and powers of words that move little are taken, in the hope that they move less.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, product
from random import Random
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checked, checkpoint
from slidegroup.solvers.near_pairs import NearPairs, hashes, with_new_keys
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.turns import Turns, Word

# Of a family with many turns that are one move, only those nearest to no turn at all are used.
_TURNS_OF_A_FAMILY = 4
_FAMILIES_DRAWN, _MOST_DRAWS, _WORDS_COMPARED = 3, 60, 500
# Once a draw is fruitful, so many more are tried with one of its families replaced.
_MOST_VARIATIONS = 300
# Conjugates are listed up to about so many images together, for each of so many turns.
_MOST_IMAGES, _MOST_TURNS_CONJUGATED = 3_000_000, 6
_MOST_PAIRS, _MOST_COMMUTATORS = 400, 4000
# Shrinking tries so many pairs of its fittest words, and repeats a result up to so many times.
# It allows longer and longer words until it succeeds.
_SHRINKING_TRIALS, _PARENTS, _MOST_REPEATS, _LONGEST_SETUP = 400, 8, 30, 6
_LONGEST_WORDS = (80, 160, 160, 320, 320, 640, 640, 1280, 1280, 1280)

Found = dict[Cluster, list[Word]]


class _Known(NamedTuple):
    word: Word
    images: Array
    length: int


def commutators(turns: Turns, clusters: Sequence[Cluster]) -> Found:
    """For each cluster, the 3-cycles of the form `a · x y x' · a' · x y' x'`, or with no x.

    The pieces of any cluster that is not listed may be moved as well.
    """
    fronts = np.concatenate([cluster.riders[:: cluster.faces, 0] for cluster in clusters])
    owners = np.repeat(np.arange(len(clusters)), [cluster.pieces for cluster in clusters])
    basic = [_basic_turns(turns, family) for family in range(len(turns.families))]
    is_moved = turns.images[[family[1] for family in turns.families]] != np.arange(turns.degree)
    moved_pieces = np.concatenate(
        [is_moved[:, cluster.riders[:: cluster.faces]].any(axis=2) for cluster in clusters], axis=1
    )
    piece_of = np.zeros(turns.degree, np.int64)
    pieces = (piece for cluster in clusters for piece in cluster.riders[:: cluster.faces])
    for number, points in enumerate(pieces):
        piece_of[points] = number
    # In a product with `ones`, each shared piece adds one. With `numbered`, it adds its own number.
    ones = moved_pieces.astype(np.float32)
    numbered, back = ones * np.arange(len(owners), dtype=np.float32), turns.inverse.tolist()
    setups, rows = [[], *([x] for family in basic for x in family)], []
    for number, setup in enumerate(setups):
        checkpoint()
        conjugates = ones[:, piece_of[turns.after(fronts, setup)]].T
        first, second = np.nonzero(ones @ conjugates == 1)
        which = (numbered @ conjugates)[first, second].astype(np.int64)
        rows.append(np.column_stack([owners[which], np.full(len(first), number), first, second]))
    # A large cube has millions, so they are sampled before they are written out.
    hits = np.random.default_rng(0).permutation(np.concatenate(rows))
    hits = hits[np.lexsort([hits[:, 1] > 0, hits[:, 0]])]
    starts = np.searchsorted(hits[:, 0], np.arange(len(clusters) + 1))
    found: Found = {}
    for cluster, (start, end) in checked(zip(clusters, pairwise(starts), strict=True), 1):
        words = (
            [a, *setups[x], y, *undo, back[a], *setups[x], back[y], *undo]
            for _, x, first, second in hits[start:end][:_MOST_COMMUTATORS].tolist()
            for undo in [[back[turn] for turn in setups[x]]]
            for a, y in product(basic[first], basic[second])
        )
        found[cluster] = list(islice(words, _MOST_COMMUTATORS))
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


def near_conjugates(turns: Turns, cluster: Cluster) -> list[Word]:
    """Words of the same kind, each from two conjugates of one of the turns that move least."""
    is_touching = (cluster.action != np.arange(cluster.slots)).any(axis=1)
    families = [f for f, family in enumerate(turns.families) if is_touching[family[1]]]
    letters = [turn for family in families for turn in _basic_turns(turns, family)]
    moved = (turns.images[letters] != np.arange(turns.degree)).sum(axis=1)
    thinnest = {turns.family[x]: x for x, n in zip(letters, moved, strict=True) if n == min(moved)}
    enough, found = 2 + _MOST_IMAGES // (turns.degree * len(letters)), list[Word]()

    def conjugate(x: int, old: Array) -> Array:
        return np.asarray(turns.images[x][old[:, turns.images[turns.inverse[x]]]])

    for turn in list(thinnest.values())[:_MOST_TURNS_CONJUGATED]:
        setups, images = _reached(
            turns.images[turn], letters, conjugate, max(enough, len(letters) + 2)
        )
        for one, other in _three_apart(cluster, images):
            setup = turns.tidied(setups[one] + turns.backwards(setups[other]))
            found.append([turn, *setup, *turns.backwards([*setup, turn])])
        if not found:
            break
    return found


def by_shrinking(turns: Turns, clusters: Sequence[Cluster]) -> Found:
    """Longer words, from commutators and powers of words that move less and less.

    It stops soon after it has words for any one of the clusters.
    """
    random, home = Random(0), np.arange(turns.degree, dtype=np.int32)
    letters = [t for family in range(len(turns.families)) for t in _basic_turns(turns, family)]
    owner, piece = np.full((2, turns.degree), -1)
    for number, cluster in enumerate(clusters):
        owner[cluster.riders] = number
        piece[cluster.riders] = np.arange(cluster.slots)[:, None] // cluster.faces
    # For each number of points moved, the shortest word known that moves some piece of a cluster.
    best: dict[int, _Known] = {}
    found: Found = defaultdict(list)
    sizes = {3 * cluster.riders.shape[1] for cluster in clusters}

    def note(word: Word, images: Array, longest: int) -> None:
        length = turns.length(word)
        most, powers = min(_MOST_REPEATS, longest // length), images[None]
        while len(powers) < most:
            powers = np.concatenate([powers, powers[-1][powers]])
        counts = np.count_nonzero(powers[:most] != home, axis=1).tolist()
        for times, moved in enumerate(counts, 1):
            is_best = moved not in best or times * length < best[moved].length
            if not (is_best or moved in sizes):
                continue
            power = powers[times - 1]
            if len(leaving := np.flatnonzero(piece[power] != piece)):
                cluster = clusters[owner[leaving[0]]]
                is_three = moved == len(leaving) == 3 * cluster.riders.shape[1]
                if is_three and (power[power[power]] == home).all():
                    found[cluster].append(word * times)
                if is_best:
                    tidy = turns.tidied(word * times)
                    best[moved] = _Known(tidy, power, turns.length(tidy))

    for letter in letters:
        note([letter], turns.images[letter], _LONGEST_WORDS[0])
    for longest in _LONGEST_WORDS:
        for _ in checked(range(_SHRINKING_TRIALS), 64):
            fittest = sorted(best, key=lambda moved: moved**2 * best[moved].length)[:_PARENTS]
            (first, one, _), (second, other, _) = map(
                best.__getitem__, random.choices(fittest, k=2)
            )
            # On a large ring, a few single moves would never bring far pieces together.
            drawn = letters if random.randrange(2) else range(len(turns))
            setup = random.choices(drawn, k=random.randint(1, _LONGEST_SETUP))
            moved_by = turns.after(home, setup)
            second = [*setup, *second, *turns.backwards(setup)]
            other = np.argsort(moved_by)[other[moved_by]]
            commutator = [*first, *second, *turns.backwards(first), *turns.backwards(second)]
            note([*first, *setup], moved_by[one], longest)
            note([*first, *second], other[one], longest)
            note(commutator, np.argsort(one[other])[other[one]], longest)
        if found:
            break
    return {
        c: [*map(turns.tidied, sorted(each, key=turns.length)[:_PARENTS])]
        for c, each in found.items()
    }


def _near_misses(turns: Turns, cluster: Cluster, families: frozenset[int]) -> Iterator[Word]:
    letters = [turn for family in sorted(families) for turn in _basic_turns(turns, family)]
    home = np.arange(turns.degree, dtype=np.int32)
    words, images = _reached(home, letters, lambda x, old: turns.images[x][old], _WORDS_COMPARED)
    for one, other in _three_apart(cluster, images):
        yield turns.tidied(words[one] + turns.backwards(words[other]))


def _reached(
    start: Array, letters: Word, step: Callable[[int, Array], Array], enough: int
) -> tuple[list[Word], Array]:
    """A shortest word for each permutation that is a few steps from one, and those permutations."""
    words: list[Word] = [[]]
    layers, keys = [start[None]], hashes(start[None])
    while len(layers[-1]) and len(words) < enough:
        checkpoint()
        size, first = len(layers[-1]), len(words) - len(layers[-1])
        longer = np.concatenate([step(x, layers[-1]) for x in letters])
        keys, new = with_new_keys(keys, hashes(longer))
        words += [[*words[first + row % size], letters[row // size]] for row in new.tolist()]
        layers.append(longer[new])
    return words, np.concatenate(layers)


def _three_apart(cluster: Cluster, images: Array) -> list[tuple[int, int]]:
    """The earliest pairs of permutations that differ only on three pieces of a cluster."""
    # Two are of one kind if they do the same outside the cluster.
    outside = np.delete(images, cluster.riders.ravel(), axis=1)
    kinds = np.unique(hashes(outside), return_inverse=True)[1]
    slots = cluster.slots_after(images)[:, :: cluster.faces].astype(np.uint8)
    pairs: set[tuple[int, int]] = set()
    for ones, others in NearPairs(slots, slots, (kinds, kinds), radius=3):
        is_cycle = (others < ones) & ((slots[ones] != slots[others]).sum(axis=1) == 3)
        pairs.update(zip(ones[is_cycle].tolist(), others[is_cycle].tolist(), strict=True))
    return sorted(pairs, key=lambda pair: (sum(pair), pair))[:_MOST_PAIRS]


def _basic_turns(turns: Turns, family: int) -> list[int]:
    powers, order = turns.families[family], turns.orders[family]
    single = [exponent for exponent, turn in powers.items() if turns.is_given[turn]]
    nearest = sorted(single, key=lambda exponent: min(exponent, order - exponent))
    return [powers[exponent] for exponent in nearest[:_TURNS_OF_A_FAMILY]]

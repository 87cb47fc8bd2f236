"""A stabiliser chain whose transversals carry short words.

This is Minkwitz's method: sift many short words, keep the shortest for each entry, and drop
whatever grows too long on the way.
"""

from itertools import count
from random import Random

from slidegroup.groups.factor import Factor
from slidegroup.groups.permutation import Images, identity, restrict
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.construct.words import Alphabet, Element, Word

_LEAST_ROUNDS, _SIFTS_PER_ROUND = 4, 250
# A letter is copied a few times in a product.
_BYTES_PER_LETTER, _BYTES_PER_IMAGE = 32, 40


class ShortChain:
    """For each base point, a short loop that brings each point of its orbit to it."""

    def __init__(self, alphabet: Alphabet, factor: Factor, budget: Budget):
        self._alphabet, self._support, self.nbytes = alphabet, factor.support, 0
        degree, chain = len(factor.support), factor.chain()
        self._levels = {point: {point: Element((), identity(degree))} for point in chain.base}
        loops = alphabet.generators(self._support, budget)
        generators = [Element(g.word, restrict(g.images, self._support)) for g in loops]
        self._fill(generators, sum(len(level.transversal) for level in chain.levels), budget)

    def word_for(self, wanted: Images, budget: Budget) -> Word:
        """Sifting the inverse of an element multiplies it by a word for the element."""
        element = self._alphabet.inverse(Element((), restrict(wanted, self._support)))
        for point, level in self._levels.items():
            budget.check()
            element = self._alphabet.product(element, level[element.images[point]])
        return element.word

    def _fill(self, generators: list[Element], entries: int, budget: Budget) -> None:
        """The limit on length grows without end, so every entry is found at last."""
        random, product = Random(0), self._alphabet.product
        sifts = min(_SIFTS_PER_ROUND, 3 * entries)
        longest = 8 * len(generators[-1].word)
        for generator in generators:
            self._sift(generator, longest, budget)
        for round_ in count(1):
            for _ in range(sifts):
                word = random.choices(generators, k=random.randint(2, 3 + round_))
                self._sift(product(*word), longest, budget)
            # Products within a level are the Schreier generators of the next.
            for level in self._levels.values():
                loops = list(level.values())
                for _ in range(min(2 * len(loops) ** 2, sifts // 4)):
                    self._sift(product(*random.choices(loops, k=2)), longest, budget)
            self._close_orbits(longest, budget)
            if round_ >= _LEAST_ROUNDS and sum(map(len, self._levels.values())) == entries:
                return
            longest += 1 + longest // 4

    def _sift(self, loop: Element, longest: int, budget: Budget) -> None:
        budget.check()
        alphabet = self._alphabet
        for point, level in self._levels.items():
            image = loop.images[point]
            if image == point:
                continue
            known = level.get(image)
            if known is None:
                self._make_room_for(loop, budget)
            if known is None or len(loop.word) < len(known.word):
                level[image] = alphabet.inverse(loop)
            if known is None or len(loop.word) + len(known.word) > longest:
                return
            loop = alphabet.product(loop, known)

    def _close_orbits(self, longest: int, budget: Budget) -> None:
        """Fill gaps in each level from its own entries and the deeper ones, which fix its point."""
        deeper: list[Element] = []
        for level in reversed(self._levels.values()):
            deeper = sorted([*deeper, *level.values()], key=lambda loop: len(loop.word))
            for mover in deeper:
                budget.check()
                for start, end in enumerate(mover.images):
                    if start not in level and end in level:
                        loop = self._alphabet.product(mover, level[end])
                        if len(loop.word) <= longest:
                            self._make_room_for(loop, budget)
                            level[start] = loop

    def _make_room_for(self, loop: Element, budget: Budget) -> None:
        """Where elements have a huge order, each new word can be twice as long as the last."""
        limits.require(len(loop.word), limits.PATH_MOVES, "moves in one word of a stabiliser chain")
        self.nbytes += _BYTES_PER_LETTER * len(loop.word) + _BYTES_PER_IMAGE * len(loop.images)
        budget.require_memory(self.nbytes, "the table of words")

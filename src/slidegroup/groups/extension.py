"""A group that permutes a few large blocks, held as a decomposition and its few cosets.

TopSpin with an even ring and an odd window is an example. Its tiles fall into two blocks, which
a turn of the ring exchanges. No giant permutes the whole orbit, but the elements that keep the
blocks form a normal subgroup, the kernel, which has a giant on each.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from slidegroup.groups.chain import Chain, common_elements
from slidegroup.groups.decomposition import Decomposition
from slidegroup.groups.imprimitivity import Blocks, block_numbers, on_blocks, smallest_blocks
from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.parts import find_parts
from slidegroup.groups.permutation import (
    Colouring,
    Images,
    compose,
    identity,
    inverse,
    restrict_all,
)
from slidegroup.groups.pieces import commuting_turns
from slidegroup.runtime.budget import checked

# Smaller blocks are left to a stabiliser chain, which is quick for them.
_LEAST_BLOCK = 20
_MOST_COSETS = 120


class Extension:
    """`cosets` has one element of the group for each way in which it permutes the blocks."""

    def __init__(
        self,
        generators: Sequence[Images],
        blocks: Blocks,
        cosets: dict[Images, Images],
        kernel: Decomposition,
    ):
        self.degree, self.generators = kernel.degree, list(generators)
        self.blocks, self.cosets, self.kernel = blocks, cosets, kernel
        self._numbers = block_numbers(blocks, self.degree)

    @property
    def order(self) -> int:
        return self.kernel.order * len(self.cosets)

    def order_powers(self) -> Counter[int]:
        return self.kernel.order_powers() + prime_powers(len(self.cosets))

    def __contains__(self, images: Images) -> bool:
        coset = self.cosets.get(on_blocks(images, self.blocks, self._numbers))
        return coset is not None and compose(images, inverse(coset)) in self.kernel

    def random_element(self, random: Random) -> Images:
        return compose(self.kernel.random_element(random), random.choice([*self.cosets.values()]))

    def transporter(self, have: Colouring, want: Colouring) -> Images | None:
        found = (self._transporter_in(coset, have, want) for coset in self.cosets.values())
        return next(filter(None, found), None)

    def orbit_powers(self, colours: Colouring) -> Counter[int]:
        keeping = sum(bool(self._transporter_in(c, colours, colours)) for c in self.cosets.values())
        return self.kernel.orbit_powers(colours) + prime_powers(len(self.cosets) // keeping)

    def central(self) -> list[Images]:
        """Generators of the centre. It lies in the kernel, as `extension_of` has made sure."""
        turns = list(commuting_turns(self.degree, self.generators))
        return common_elements(Chain(self.degree, self.kernel.central()), turns)

    def _transporter_in(self, coset: Images, have: Colouring, want: Colouring) -> Images | None:
        rest = self.kernel.transporter(compose(inverse(coset), have), want)
        return None if rest is None else compose(coset, rest)


def extension_of(generators: Sequence[Images], rest: Sequence[int]) -> Extension | None:
    """The group as an extension, if that spares some of the points in `rest` a chain."""
    degree = len(generators[0])
    blocks = [b for orbit in orbits_of(rest, generators) for b in _few_blocks(orbit, generators)]
    numbers, still = block_numbers(blocks, degree), identity(len(blocks))
    turns = commuting_turns(degree, generators)
    if not blocks or any(on_blocks(turn, blocks, numbers) != still for turn in turns):
        return None
    # By Schreier's lemma, the products that lead to a coset which is known generate the kernel.
    cosets, queue, kernel = {still: identity(degree)}, [identity(degree)], dict[Images, None]()
    for element in checked(queue, 1):
        for product in (compose(element, generator) for generator in generators):
            known = cosets.setdefault(on_blocks(product, blocks, numbers), product)
            if known is product:
                queue.append(product)
            else:
                kernel[compose(product, inverse(known))] = None
        if len(cosets) > _MOST_COSETS:
            return None
    parts, remaining = find_parts(list(kernel))
    if len(remaining) == len(rest):
        return None
    return Extension(generators, blocks, cosets, Decomposition(list(kernel), parts, remaining))


def _few_blocks(orbit: Sequence[int], generators: Sequence[Images]) -> Blocks:
    """The first system of large blocks that is met by joining the smallest ones, if any is."""
    blocks: Blocks = [(point,) for point in orbit]
    moves = restrict_all(generators, orbit)
    while len(orbit) >= 2 * _LEAST_BLOCK and (joined := smallest_blocks(moves)):
        numbers = block_numbers(joined, len(blocks))
        moves = [on_blocks(move, joined, numbers) for move in moves]
        is_large = len(joined[0]) >= _LEAST_BLOCK
        blocks = [sum(compose(each, blocks), ()) for each in joined]
        if is_large:
            return blocks
    return []

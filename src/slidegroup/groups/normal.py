"""Normal subgroups, found without listing any elements."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from slidegroup.groups.chain import Chain
from slidegroup.groups.imprimitivity import block_numbers, on_blocks
from slidegroup.groups.permutation import Images, compose, conjugate, inverse, side_by_side

_MOST_FOR_COMPLEMENTS = 10_000
_COMPLEMENT_TRIALS = 60


def normal_closure(group: Chain, elements: Iterable[Images]) -> Chain:
    """The least normal subgroup that holds some elements."""
    closure, pending = Chain(group.degree, []), list(elements)
    for element in pending:
        if closure.order < group.order and closure.add(element):
            pending += [conjugate(element, by) for by in group.generators]
    return closure


def image_and_kernel(group: Chain, blocks: Sequence[Sequence[int]]) -> tuple[Chain, list[Images]]:
    """The action on some sets of points that the group permutes, and generators of its kernel."""
    degree, numbers = group.degree, block_numbers(blocks, group.degree)
    tops = [on_blocks(generator, blocks, numbers) for generator in group.generators]
    image = Chain(len(blocks), tops)
    if image.order == group.order:
        return image, []
    both = map(side_by_side, group.generators, tops)
    chain = Chain(degree + len(blocks), both, [degree + block for block in image.base])
    return image, [each[:degree] for each in chain.stabiliser_generators(len(image.base))]


def find_complement(group: Chain, normal: Sequence[Images]) -> list[Images] | None:
    """A complement of a normal subgroup, if a short search in a small group finds one.

    Each generator of the group in turn is multiplied by an element of the subgroup, so that those
    chosen so far generate none of its elements but the identity.
    """
    if group.order > _MOST_FOR_COMPLEMENTS or not normal:
        return None
    subgroup = Chain(group.degree, normal)
    growing, trials = Chain(group.degree, normal), iter(range(_COMPLEMENT_TRIALS))
    needed = [(g, growing.order // subgroup.order) for g in group.generators if growing.add(g)]

    def extended(chosen: list[Images]) -> list[Images] | None:
        if len(chosen) == len(needed):
            return chosen
        generator, order = needed[len(chosen)]
        for element, _ in zip(subgroup.elements(), trials, strict=False):
            longer = [*chosen, compose(generator, element)]
            if Chain(group.degree, longer).order == order and (found := extended(longer)):
                return found
        return None

    return extended([])


def derived_subgroup(group: Chain) -> Chain:
    pairs = combinations(group.generators, 2)
    return normal_closure(group, (compose(inverse(a), conjugate(a, b)) for a, b in pairs))


def perfect_core(group: Chain) -> Chain:
    """The end of the derived series. Every automorphism keeps it."""
    while (smaller := derived_subgroup(group)).order < group.order:
        group = smaller
    return group

"""Quotients of a decomposed group, as permutations of fewer points. Names are built from them."""

from collections.abc import Sequence
from itertools import accumulate

from slidegroup.groups.chain import Chain
from slidegroup.groups.decomposition import Decomposition
from slidegroup.groups.permutation import (
    Images,
    identity,
    is_even,
)
from slidegroup.groups.standard import Rotations
from slidegroup.groups.wreath import Wreath, places_of


def without_twists(group: Decomposition) -> list[Images]:
    """What the generators do to whole pieces, and to the points that have a chain."""
    return [
        _side_by_side(
            [
                places_of(local, action.faces) if isinstance(action, Wreath) else local
                for (_, action), local in zip(group.parts, group.by_part(generator), strict=True)
                if not isinstance(action, Rotations)
            ]
        )
        for generator in group.generators
    ]


def parities_and_rest(group: Decomposition) -> list[Images]:
    """What the generators do to the points that have a chain, with a switch for each parity."""
    return [
        _side_by_side(
            [
                local if isinstance(action, Chain) else (0, 1) if is_even(local) else (1, 0)
                for (_, action), local in zip(group.parts, group.by_part(generator), strict=True)
            ]
        )
        for generator in group.generators
    ]


def is_member_untwisted(group: Decomposition, generator: Images) -> bool:
    """If this holds for every generator, the elements with no twists are a complement."""
    plain = [
        untwisted(local, action.faces)
        if isinstance(action, Wreath)
        else identity(action.degree)
        if isinstance(action, Rotations)
        else local
        for (_, action), local in zip(group.parts, group.by_part(generator), strict=True)
    ]
    return group.obeys_laws(plain)


def untwisted(images: Images, faces: int) -> Images:
    """The same permutation of the pieces, in which each face goes to the face of its own number."""
    return tuple(image - image % faces + point % faces for point, image in enumerate(images))


def _side_by_side(permutations: Sequence[Images]) -> Images:
    starts = accumulate(map(len, permutations), initial=0)
    return tuple([at + p for at, images in zip(starts, permutations, strict=False) for p in images])

"""The small group of the ways in which one piece can lie in its place."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from slidegroup.groups.chain import Chain
from slidegroup.groups.permutation import Images, compose, identity
from slidegroup.runtime.traversal import search_tree

# The twists are listed one by one, so there is a limit on their number times the faces.
MOST_ENTRIES = 400_000


def twist_group(faces: int, twists: Iterable[Images]) -> Chain | None:
    """The group that some twists generate, or None if it has too many elements to list."""
    generators: list[Images] = []
    elements: Collection[Images] = {identity(faces)}
    for twist in twists:
        if twist not in elements:
            generators.append(twist)
            # A large group could take long to put in a chain, and is soon seen to be large here.
            if len(elements := _first_elements(generators)) * faces > MOST_ENTRIES:
                return None
    return Chain(faces, generators)


def coordinates(group: Chain, ignored: Chain) -> tuple[list[int], Mapping[Images, Images]]:
    """Numbers for each twist that add up when twists are multiplied, and their moduli.

    They tell apart the cosets of `ignored`, which must hold the commutators. Each step takes a
    twist of the greatest order that is new, and that meets the earlier ones only in `ignored`.
    """
    moduli: list[int] = []
    known: dict[Images, Images] = dict.fromkeys(ignored.elements(), ())
    while len(known) < group.order:
        best = [identity(group.degree)]
        for twist in group.elements():
            powers = _powers_outside(twist, known)
            if len(powers) > len(best) and compose(powers[-1], twist) in ignored:
                best = powers
                if len(best) * len(known) == group.order:
                    break
        moduli.append(len(best))
        known = {
            compose(element, step): (*numbers, times)
            for element, numbers in known.items()
            for times, step in enumerate(best)
        }
    return moduli, known


def _first_elements(moves: Sequence[Images]) -> Collection[Images]:
    """The elements that some twists generate, or just enough of them to pass the limit."""
    faces = len(moves[0])
    room, start = count(MOST_ENTRIES // faces, -1), identity(faces)
    return search_tree(start, lambda g: [compose(g, h) for h in moves], lambda _: not next(room))


def _powers_outside(twist: Images, subgroup: Collection[Images]) -> list[Images]:
    """The identity, and the powers of a twist before the first that is in a subgroup."""
    powers = [identity(len(twist))]
    while (following := compose(powers[-1], twist)) not in subgroup:
        powers.append(following)
    return powers

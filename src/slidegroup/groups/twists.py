"""The small group of the ways in which one piece can lie in its place."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from slidegroup.groups.permutation import Images, compose, conjugate, identity, inverse
from slidegroup.runtime.budget import checkpoint

# The twists are listed one by one, so there is a limit on their number times the faces.
MOST_ENTRIES = 400_000


class Twists:
    """A group of permutations of a piece's faces, with all its elements listed."""

    def __init__(self, faces: int):
        self.faces = faces
        self.generators: list[Images] = []
        self.elements = {identity(faces): None}

    def __len__(self) -> int:
        return len(self.elements)

    def grow(self, twists: Iterable[Images], normal_in: Sequence[Images] = ()) -> bool:
        """Add twists and their conjugates by `normal_in`. False if they are too many to list."""
        pending = list(twists)
        for twist in pending:
            if twist in self.elements:
                continue
            self.generators.append(twist)
            pending += [conjugate(twist, by) for by in normal_in]
            queue = list(self.elements)
            for element in queue:
                checkpoint()
                for product in (compose(element, each) for each in self.generators):
                    if product not in self.elements:
                        self.elements[product] = None
                        queue.append(product)
                if len(queue) * self.faces > MOST_ENTRIES:
                    return False
        return True

    def normal_subgroup(self, twists: Iterable[Images]) -> "Twists":
        subgroup = Twists(self.faces)
        subgroup.grow(twists, self.generators)
        return subgroup

    @cached_property
    def derived(self) -> "Twists":
        """The subgroup that the commutators generate. It is trivial if the twists commute."""
        pairs = ((a, b) for a in self.generators for b in self.generators)
        return self.normal_subgroup(compose(inverse(a), conjugate(a, b)) for a, b in pairs)

    def central(self) -> list[Images]:
        """Generators of the centre."""
        centre = Twists(self.faces)
        centre.grow(z for z in self.elements if all(conjugate(z, g) == z for g in self.generators))
        return centre.generators

    def coordinates(self, ignored: "Twists") -> tuple[list[int], Mapping[Images, Images]]:
        """Numbers for each twist that add up when twists are multiplied, and their moduli.

        They tell apart the cosets of `ignored`, which must hold the commutators. Each step takes a
        twist of the greatest order that is new, and that meets the earlier ones only in `ignored`.
        """
        moduli: list[int] = []
        known: dict[Images, Images] = dict.fromkeys(ignored.elements, ())
        while len(known) < len(self):
            best = [identity(self.faces)]
            for twist in self.elements:
                powers = _powers_outside(twist, known)
                if len(powers) > len(best) and compose(powers[-1], twist) in ignored.elements:
                    best = powers
                    if len(best) * len(known) == len(self):
                        break
            moduli.append(len(best))
            known = {
                compose(element, step): (*numbers, times)
                for element, numbers in known.items()
                for times, step in enumerate(best)
            }
        return moduli, known


def _powers_outside(twist: Images, subgroup: Collection[Images]) -> list[Images]:
    """The identity, and the powers of a twist before the first that is in a subgroup."""
    powers = [identity(len(twist))]
    while (following := compose(powers[-1], twist)) not in subgroup:
        powers.append(following)
    return powers

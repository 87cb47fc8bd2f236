"""A group held as parts and the laws that tie them, which needs no long stabiliser chain.

Each part has a few *characters*, such as the parity of its pieces and the sum of their twists. They
add up when elements are multiplied. `parts` proves that the group holds every element whose
characters are all 0 and that leaves the remaining points still. So whether any element belongs to
the group depends only on its characters and on what it does to those points.

The remaining points get a stabiliser chain, which carries the characters along. An element's
*charge* is its characters, less those of the chain's element that matches it on those points. The
element is in the group exactly when its charge lies in one span of vectors, `allowed`.

So most questions are answered part by part, as if there were no laws. Linear algebra then mends
the charge, with changes that do not spoil the answer, such as an exchange of two alike pieces.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from slidegroup.groups.chain import Chain
from slidegroup.groups.linear import Combinations, Span, Vector
from slidegroup.groups.orders import product_of
from slidegroup.groups.parts import Part
from slidegroup.groups.permutation import (
    Colouring,
    Images,
    assembled,
    compose,
    identity,
    order_of,
    power,
)
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.groups.wreath import Wreath
from slidegroup.runtime.budget import checked

_GOALS_REMEMBERED = 16


class Change(NamedTuple):
    """An element of one part, given by that part's number."""

    part: int
    images: Images


class Menders(NamedTuple):
    """Changes that keep a colouring, and the sums of their charges."""

    changes: Sequence[Change]
    sums: Combinations


class Decomposition:
    """The group of some generators. `find_parts` gives its parts and the `rest` of its points."""

    def __init__(self, generators: Sequence[Images], parts: Sequence[Part], rest: Sequence[int]):
        self.degree, self.generators = len(generators[0]), list(generators)
        self._menders: dict[Images, Menders] = {}
        self._part_of, self._number = [0] * self.degree, [0] * self.degree
        for index, support in enumerate([*(part.support for part in parts), rest]):
            for number, point in enumerate(support):
                self._part_of[point], self._number[point] = index, number
        self.parts = list(parts)
        sizes = [() if isinstance(action, Chain) else action.moduli for _, action in parts]
        self.moduli = [modulus for moduli in sizes for modulus in moduli]
        # The first column of each part's characters.
        self.columns = [*accumulate(map(len, sizes), initial=0)]
        # In the chain, each character is a dial: a ring of extra points that turns by its value.
        self._dials = [*accumulate(self.moduli, initial=len(rest))]
        with_dials = [self._with_dials(generator, rest) for generator in checked(generators, 1)]
        self._carrier = Chain(self._dials[-1], with_dials, riders=sum(self.moduli))
        self.allowed = Span(self.moduli, map(self._read_dials, self._carrier.leftovers))
        if rest:
            self.parts.append(Part(tuple(rest), self._carrier.without_riders()))
        self._still = [identity(len(part.support)) for part in self.parts]

    @cached_property
    def order(self) -> int:
        return product_of(self.order_powers())

    def order_powers(self) -> Counter[int]:
        if self.is_only_rings:
            return self.allowed.order_powers
        powers: Counter[int] = Counter()
        for _, action in self.parts:
            powers.update(action.order_powers())
        return powers + self.allowed.order_powers - self._free_menders.sums.reach_powers

    @property
    def is_only_rings(self) -> bool:
        """If so, the group is abelian, and is the same as the span `allowed`."""
        return all(isinstance(action, Rotations) for _, action in self.parts)

    def __contains__(self, images: Images) -> bool:
        if list(compose(images, self._part_of)) != self._part_of:
            return False
        return self.obeys_laws(self.by_part(images))

    def by_part(self, images: Images) -> list[Images]:
        """What a permutation does to each part, which it must keep."""
        return [self._local(images, part.support) for part in self.parts]

    def obeys_laws(self, elements: Sequence[Images]) -> bool:
        """Whether one permutation for each part makes an element of the group."""
        charge = self._total_charge(elements)
        return charge is not None and charge in self.allowed

    def independent_sets(self) -> list[list[Part]]:
        """The parts, in sets that no law joins. The group is the direct product over these."""
        owners = [n for n, ends in enumerate(pairwise(self.columns)) for _ in range(*ends)]
        ties = [{owners[column] for column in row} for row in self.allowed.basis()]
        last, action = len(self.parts) - 1, self.parts[-1].action
        for generator in action.generators if isinstance(action, Chain) else ():
            charge = self.allowed.reduced(self.charge(last, generator) or {})
            ties.append({last, *(owners[column] for column in charge)})
        sets = [{number} for number in range(len(self.parts))]
        for tie in ties:
            apart = [each for each in sets if each.isdisjoint(tie)]
            sets = [*apart, tie.union(*(each for each in sets if not each.isdisjoint(tie)))]
        return [[self.parts[number] for number in sorted(each)] for each in sets]

    def allowed_without_parities(self) -> Span:
        """The allowed charges in which every set of pieces is permuted evenly."""
        rows = self.allowed.basis()
        parities = {
            column
            for column, (_, action) in zip(self.columns, self.parts, strict=False)
            if isinstance(action, Giant | Wreath)
        }
        on_parities = [{c: value for c, value in row.items() if c in parities} for row in rows]
        sums = Combinations(Span(self.moduli), on_parities, math.lcm(*self.moduli))
        terms = ([(times, rows[n]) for n, times in each.items()] for each in sums.relations())
        return Span(self.moduli, (self.allowed.combined(*each) for each in terms))

    def random_element(self, random: Random) -> Images:
        """It is uniform, because all the elements with one charge are mended in the same way."""
        elements = [action.random_element(random) for _, action in self.parts]
        element = self._mended(elements, self._free_menders)
        assert element is not None, "with no colours to keep, any charge can be mended"
        return element

    def transporter(self, have: Colouring, want: Colouring) -> Images | None:
        elements = []
        for support, action in checked(self.parts, 16):
            element = action.transporter(compose(support, have), compose(support, want))
            if element is None:
                return None
            elements.append(element)
        return self._mended(elements, self._menders_of(want))

    def orbit_powers(self, colours: Colouring) -> Counter[int]:
        """The count for the parts alone, divided by the number of charges that the colours show."""
        powers = self._menders_of(colours).sums.reach_powers
        for support, action in checked(self.parts, 16):
            powers.update(action.orbit_powers(compose(support, colours)))
        return powers - self._free_menders.sums.reach_powers

    def central(self) -> list[Images]:
        """Generators of the centre: the elements of the parts' centres that obey the laws."""
        changes = [
            Change(n, z) for n, (_, action) in enumerate(self.parts) for z in action.central()
        ]
        period = math.lcm(*self.moduli, *(order_of(change.images) for change in changes))
        relations = self._sums(changes, period).relations()
        return [self._changed(self._still, changes, counts) for counts in checked(relations, 1)]

    def charge(self, part: int, images: Images) -> Vector | None:
        """The charge of an element of one part, or None if the part has no such element."""
        action = self.parts[part].action
        if isinstance(action, Chain):
            dials = range(len(images), self._carrier.degree)
            residue, _ = self._carrier.sift((*images, *dials))
            is_member = residue[: len(images)] == identity(len(images))
            return self._read_dials(residue) if is_member else None
        if (values := action.characters(images)) is None:
            return None
        return {column: value for column, value in enumerate(values, self.columns[part]) if value}

    def _total_charge(self, elements: Iterable[Images]) -> Vector | None:
        terms = []
        for part, element in enumerate(elements):
            if element == self._still[part]:
                continue
            if (charge := self.charge(part, element)) is None:
                return None
            terms.append((1, charge))
        return self.allowed.combined(*terms)

    def _local(self, images: Images, support: Sequence[int]) -> Images:
        return compose(compose(support, images), self._number)

    def _with_dials(self, generator: Images, rest: Sequence[int]) -> Images:
        images = [*self._local(generator, rest), *range(len(rest), self._dials[-1])]
        for part, (support, _) in enumerate(self.parts):
            if compose(support, generator) != support:
                charge = self.charge(part, self._local(generator, support))
                assert charge is not None, "a part holds all that the moves do to it"
                for column, value in charge.items():
                    start, end = self._dials[column : column + 2]
                    images[start:end] = [*range(start + value, end), *range(start, start + value)]
        return tuple(images)

    def _read_dials(self, images: Images) -> Vector:
        starts = enumerate(self._dials[:-1])
        return {column: images[at] - at for column, at in starts if images[at] != at}

    @cached_property
    def _free_menders(self) -> Menders:
        return self._menders_of([0] * self.degree)

    def _menders_of(self, colours: Colouring) -> Menders:
        """They are remembered, as a solver asks about many positions with one goal."""
        if (menders := self._menders.get(key := tuple(colours))) is None:
            changes = [
                Change(number, keeper)
                for number, (support, action) in enumerate(checked(self.parts, 16))
                for keeper in action.keepers(compose(support, colours))
            ]
            menders = Menders(changes, self._sums(changes, math.lcm(*self.moduli)))
            if len(self._menders) >= _GOALS_REMEMBERED:
                self._menders.clear()
            self._menders[key] = menders
        return menders

    def _sums(self, changes: Sequence[Change], period: int) -> Combinations:
        return Combinations(self.allowed, [self.charge(*each) or {} for each in changes], period)

    def _mended(self, elements: Sequence[Images], menders: Menders) -> Images | None:
        """An element for each part, made into one of the group by the menders, if they can."""
        counts = menders.sums.cancelling(self._total_charge(elements) or {})
        return None if counts is None else self._changed(elements, menders.changes, counts)

    def _changed(
        self, start: Sequence[Images], changes: Sequence[Change], counts: Vector
    ) -> Images:
        elements = list(start)
        for number, times in counts.items():
            part, change = changes[number]
            elements[part] = compose(elements[part], power(change, times))
        supports = (part.support for part in self.parts)
        return assembled(self.degree, zip(supports, elements, strict=True))

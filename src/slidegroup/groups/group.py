"""A permutation group on labelled points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import TYPE_CHECKING, Any

from slidegroup.groups.composition import composition_factors
from slidegroup.groups.export import gap_script, sympy_group
from slidegroup.groups.factor import Factor
from slidegroup.groups.imprimitivity import smallest_blocks
from slidegroup.groups.naming import name_of
from slidegroup.groups.notation import TRIVIAL, direct_terms
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import Images, Permutation, assembled
from slidegroup.groups.product import DirectProduct
from slidegroup.groups.standard import Giant
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import shorten

if TYPE_CHECKING:
    from slidegroup.groups.classes import ConjugacyClass


@dataclass(frozen=True, eq=False, repr=False)
class Group(DirectProduct, Tabular):
    """A group of permutations of labelled points, such as `loop_group` returns.

    `in` tests an element, which may be written in cycles. Iterating gives every element, and `len`
    is the order if that is less than 2**63. Two groups are equal if they have the same elements.

    >>> import slidegroup as sg
    >>> m12 = sg.loop_group("m13")
    >>> m12.order, m12.transitivity, m12.stabiliser(1).name
    (95040, 5, 'M11')
    >>> "(1 4 2)(5 11 9)(6 10 12)" in m12
    True
    """

    def __repr__(self) -> str:
        name = shorten(self.name or "with no name")
        return f"<Group {name} of order {abridged(self.order_powers)}>"

    def __len__(self) -> int:
        return self.order

    def __bool__(self) -> bool:
        # Python would ask `len`, which fails for an order past 2**63.
        return True

    def __iter__(self) -> Iterator[Permutation]:
        """The elements, the identity first. They are made as they are asked for."""
        degree, supports = len(self.labels), [factor.support for factor in self.factors]
        # Like the wheels of an odometer, the first factor runs through its elements fastest.
        wheels = [_elements(factor) for factor in self.factors]
        shown = [next(wheel) for wheel in wheels]
        while True:
            yield Permutation(assembled(degree, zip(supports, shown, strict=True)), self.labels)
            for number, factor in enumerate(self.factors):
                if (following := next(wheels[number], None)) is not None:
                    shown[number] = following
                    break
                wheels[number] = _elements(factor)
                shown[number] = next(wheels[number])
            else:
                return

    @cached_property
    def name(self) -> str | None:
        """A name such as `A15`, `M12`, `C3^6 : S7` or `trivial`, or None if none is proved."""
        named = [(len(support), name_of(action) or "") for support, action in self.factors]
        if not all(name for _, name in named):
            return None
        if len(named) < 2:
            return named[0][1] if named else TRIVIAL
        terms = (direct_terms(name) for _, name in sorted(named, reverse=True))
        return " x ".join(term for each in terms for term in each)

    @property
    def orbits(self) -> tuple[tuple[str, ...], ...]:
        """The labels, in sets that the group moves among themselves. A fixed point is alone."""
        orbits: dict[int, list[str]] = {}
        for point in self.domain:
            orbits.setdefault(self.orbit_leaders[point], []).append(self.labels[point])
        return tuple(map(tuple, orbits.values()))

    @property
    def transitivity(self) -> int:
        """The greatest k such that any k points can be sent to any k points, in order.

        It is 0 if the group has several orbits.
        """
        if len(self.factors) == 1 and len(self.factors[0].support) == len(self.domain):
            return self.factors[0].transitivity()
        return int(len(self.domain) == 1)

    @property
    def is_sharply_transitive(self) -> bool:
        """Whether just one element sends any k points to any k, where k is the transitivity."""
        if not self.transitivity:
            return False
        return all(
            isinstance(action, Giant) or action.order == math.perm(action.degree, self.transitivity)
            for _, action in self.factors
        )

    @cached_property
    def blocks(self) -> tuple[tuple[str, ...], ...] | None:
        """Sets of labels that the group always moves as wholes, as small as they can be.

        It is None if the group is primitive, or is not transitive.
        """
        if not (self.transitivity and self.factors):
            return None
        support, action = self.factors[0]
        if isinstance(action, Giant) or (blocks := smallest_blocks(action.generators)) is None:
            return None
        in_order = sorted(sorted(support[point] for point in block) for block in blocks)
        return tuple(tuple(self.labels[point] for point in block) for block in in_order)

    @property
    def is_primitive(self) -> bool:
        """Whether the group is transitive, and has no `blocks`."""
        return self.transitivity > 0 and self.blocks is None

    def conjugacy_classes(self) -> tuple["ConjugacyClass", ...]:
        """Return a `ConjugacyClass` for each class, sorted by the order of their elements.

        Raises `InputError` if the group is too large to list. The limit is 2,000,000 elements, or
        fewer on more than 20 points.

        >>> import slidegroup as sg
        >>> [size for _, size in sg.loop_group("swap:cube").conjugacy_classes()]
        [1, 21, 56, 42, 24, 24]
        """
        from slidegroup.groups.classes import classes_by_leader
        from slidegroup.groups.listing import listing_of

        return tuple(classes_by_leader(listing_of(self)).values())

    @cached_property
    def composition_factors(self) -> dict[str, int]:
        """The simple groups that this one is built from, each with how often it occurs.

        The largest comes first.

        >>> import slidegroup as sg
        >>> sg.loop_group("2x2x2").composition_factors
        {'A7': 1, 'C3': 6, 'C2': 1}
        """
        return composition_factors(action for _, action in self.factors)

    @property
    def is_simple(self) -> bool:
        """Whether the group has exactly two normal subgroups: itself and the trivial one."""
        return len(self.factors) == 1 and sum(self.composition_factors.values()) == 1

    @cached_property
    def centre(self) -> "Group":
        """The subgroup of the elements that commute with all the others.

        >>> import slidegroup as sg
        >>> sg.loop_group("m13-signed").centre
        <Group C2 of order 2>
        """
        factors = (central for factor in self.factors for central in factor.centre())
        return Group(self.labels, self.domain, tuple(factors))

    def to_gap(self) -> str:
        """Return GAP code that defines this group as `G`, and the name of point i as `labels[i]`.

        >>> import slidegroup as sg
        >>> print(sg.loop_group("2x2").to_gap())
        labels := ["1", "2", "3", "4"];;
        G := Group([(1, 2, 3)], ());;
        """
        return gap_script(self.labels, self.factors)

    def to_sympy(self) -> Any:
        """Return this group as a SymPy `PermutationGroup`, whose point i is `labels[i]`.

        This needs SymPy, which the extra `slidegroup[sympy]` installs.

        >>> import slidegroup as sg
        >>> sg.loop_group("swap:cube").to_sympy().order()
        168
        """
        return sympy_group(len(self.labels), self.factors)

    def subgroup(self, *generators: Any) -> "Group":
        """Return the subgroup generated by some elements, lists of elements or groups.

        They may be SymPy's, whose point i is `labels[i]`, so this is the way back from `to_sympy`.
        Raises `InputError` if an element is not in this group.

        >>> import slidegroup as sg
        >>> group = sg.loop_group("swap:cube")
        >>> group.subgroup(group.to_sympy().sylow_subgroup(7))
        <Group C7 of order 7>
        """
        elements: list[Permutation] = []
        for given in generators:
            listing = getattr(given, "generators", given)
            elements += map(
                self.permutation, listing if type(listing) in (list, tuple) else [given]
            )
        for element in elements:
            if not self.has(element.images):
                raise InputError(f"{shorten(str(element))} is not in the group")
        return self.generated_by(element.images for element in elements)

    def stabiliser(self, *labels: str | int) -> "Group":
        """Return the subgroup that fixes each of some points, as a group on the other points."""
        if unknown := [label for label in labels if str(label) not in self._points]:
            raise InputError(f"there is no point {shorten(str(unknown[0]))}")
        fixed = {self._points[str(label)] for label in labels}
        parts = (factor.stabiliser(fixed) for factor in self.factors)
        domain = tuple(point for point in self.domain if point not in fixed)
        return Group(self.labels, domain, tuple(factor for part in parts for factor in part))


def _elements(factor: Factor) -> Iterator[Images]:
    """Every element of a factor, on its own points, the identity first."""
    degree = len(factor.support)
    if isinstance(factor.action, Giant):
        return filter(factor.action.__contains__, permutations(range(degree)))
    return factor.chain().elements()

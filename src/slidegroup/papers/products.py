"""Products of permutations as the papers write them: the rightmost factor acts first."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import reduce

from slidegroup.families.graph import naturally_sorted
from slidegroup.groups.group import Group
from slidegroup.groups.permutation import Permutation

_FACTOR = re.compile(r"(?:\((.*?)\)|(\w+))(?:\^(-?\d+))?")


def factors(text: str, labels: tuple[str, ...]) -> list[Permutation]:
    """The powers of cycles in `(1 2 3)^2(3,4)`, in the order in which they act."""
    written = reversed(_FACTOR.findall(text))
    return [Permutation(f"({cycle})", labels) ** int(power or 1) for cycle, _, power in written]


def product(text: str, labels: tuple[str, ...] = ()) -> Permutation:
    """A product of cycles, on some labels or else on those that it mentions."""
    labels = labels or naturally_sorted(re.findall(r"\w+", re.sub(r"\^-?\d+", "", text)))
    return reduce(Permutation.__mul__, factors(text, labels), Permutation("()", labels))


def word(text: str, named: Mapping[str, Permutation]) -> Permutation:
    """A word in named elements, such as `(x y)^3 y^-1`."""
    powers = (
        (named[name] if name else word(inner, named)) ** int(exponent or 1)
        for inner, name, exponent in reversed(_FACTOR.findall(text))
    )
    return reduce(Permutation.__mul__, powers)


def element_orders(group: Group) -> list[tuple[int, int]]:
    """Each order that an element has, with how many have it."""
    return sorted(Counter(element.order for element in group).items())

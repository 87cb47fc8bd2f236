"""Names for primitive groups that are simple, or nearly so, or affine."""

import re

from slidegroup.groups.chain import Chain
from slidegroup.groups.composition import simple_factors
from slidegroup.groups.normal import perfect_core
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.permutation import order_of
from slidegroup.groups.simple import linear_order


def is_affine(group: Chain) -> bool:
    """Whether a primitive group is the translations of a vector space, with some linear maps.

    Otherwise it has a transitive normal subgroup that is a product of simple groups, and the
    stabiliser of a point lacks one of their composition factors.
    """
    if len(prime_powers(group.degree)) > 1:
        return False
    stabiliser = Chain(group.degree, group.stabiliser_generators(1))
    whole, part = (sorted(s.name for s in simple_factors(each)) for each in (group, stabiliser))
    return whole == part


def affine_name(group: Chain, stabiliser: str) -> str | None:
    """The usual name of an affine group, if it has one, given the name of a point's stabiliser."""
    ((prime, dimension),) = prime_powers(group.degree).items()
    if group.order == group.degree * linear_order(dimension, prime):
        return f"AGL({dimension},{prime})"
    # An irreducible cyclic group of this order is the multiplicative group of a field.
    return f"AGL(1,{group.degree})" if stabiliser == f"C{group.degree - 1}" else None


def almost_simple_name(group: Chain) -> str | None:
    """For a primitive group that is not affine, if it lies between a simple group and its Aut."""
    core = perfect_core(group)
    factors = simple_factors(core)
    if len(factors) != 1 or factors[0].powers != core.order_powers():
        return None
    name, index = factors[0].name, group.order // core.order
    if index == 1:
        return name
    if name == "A6":
        # The three groups between A6 and its automorphism group differ in their elements' orders.
        orders = set(map(order_of, group.elements()))
        between = "S6" if 6 in orders else "PGL(2,9)" if 10 in orders else "M10"
        return between if index == 2 else "PGammaL(2,9)"
    if (name, group.degree) == ("A5", 6):
        return "PGL(2,5)"
    if name.startswith("A"):
        return f"S{name[1:]}"
    if line := re.fullmatch(r"PSL\(2,(\d+)\)", name.replace("(3,2)", "(2,7)")):
        field = int(line[1])
        ((prime, power),) = prime_powers(field).items()
        diagonal = 2 if prime > 2 else 1
        # Over a field of odd degree, only one outer automorphism has order 2. Over the others,
        # PGL(2,q) is told by its action on the line: two points have a cyclic stabiliser.
        if index == diagonal and (power % 2 or _two_points_cycle_the_rest(group, field)):
            return f"PGL(2,{field})"
        if index == diagonal * power:
            return f"PGammaL(2,{field})"
    return f"{name} . C{index}" if sum(prime_powers(index).values()) == 1 else None


def _two_points_cycle_the_rest(group: Chain, field: int) -> bool:
    return group.degree == field + 1 and field - 1 in map(order_of, group.elements(2))

"""Names for groups, from invariants that determine them up to isomorphism."""

import math
from itertools import combinations

from slidegroup.groups.chain import Chain
from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.permutation import compose, order_of, restrict
from slidegroup.groups.standard import Giant, Rotations

# By degree, degree of transitivity and order. Each triple belongs to just one permutation group.
_MULTIPLY_TRANSITIVE = {
    (6, 3, 120): "PGL(2,5)",
    (7, 2, 168): "PSL(3,2)",
    (11, 4, 7920): "M11",
    (12, 3, 7920): "M11",
    (12, 5, 95040): "M12",
}


def name_of(action: Giant | Rotations | Chain) -> str | None:
    """The name of a group, or None where its invariants do not settle one."""
    if isinstance(action, Rotations):
        return f"C{action.degree}"
    if isinstance(action, Giant):
        if action.degree <= (3 if action.alternating else 2):
            return f"C{action.degree}"
        return f"{'A' if action.alternating else 'S'}{action.degree}"
    if _is_cyclic(action):
        return f"C{action.order}"
    for orbit in orbits_of(range(action.degree), action.generators):
        # A group is isomorphic to its action on an orbit if that has the same order.
        on_orbit = Chain(len(orbit), [restrict(g, orbit) for g in action.generators])
        if on_orbit.order == action.order and (name := _transitive_name(on_orbit)):
            return name
    return None


def transitivity_of(action: Giant | Rotations | Chain) -> int:
    """The greatest k such that any k of the points can be sent to any k."""
    if isinstance(action, Giant):
        return action.degree - (2 if action.alternating else 0)
    if isinstance(action, Rotations):
        return 2 if action.degree == 2 else 1
    sizes = [len(level.transversal) for level in action.levels] + [1]
    return next((k for k, size in enumerate(sizes) if size != action.degree - k), action.degree)


def _transitive_name(chain: Chain) -> str | None:
    everything = math.factorial(chain.degree)
    if 2 * chain.order >= everything:
        return name_of(Giant(chain.degree, chain.order < everything))
    return _MULTIPLY_TRANSITIVE.get((chain.degree, transitivity_of(chain), chain.order))


def _is_cyclic(chain: Chain) -> bool:
    """An abelian group is cyclic exactly when its exponent is its order."""
    return (
        all(compose(a, b) == compose(b, a) for a, b in combinations(chain.generators, 2))
        and math.lcm(*map(order_of, chain.generators)) == chain.order
    )

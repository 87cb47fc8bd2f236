"""Matching colourings in a group that is known only by its stabiliser chain."""

from collections.abc import Sequence

from slidegroup.groups.levels import Level
from slidegroup.groups.orbits import orbit_of
from slidegroup.groups.permutation import Colouring, Images, compose
from slidegroup.runtime.budget import checkpoint

# For each depth of a chain, the orbits of the subgroup that fixes so many base points.
Orbits = Sequence[Sequence[Images]]


class Backtrack:
    """Chooses the image of one base point after another.

    What is left of the chain keeps its orbits, so a choice is dropped as soon as one of those
    orbits has the wrong colours.
    """

    def __init__(self, levels: Sequence[Level], orbits: Orbits, have: Colouring, want: Colouring):
        self._levels, self._have, self._want = levels, tuple(have), want
        self._orbits = [
            [(orbit, sorted(compose(orbit, have))) for orbit in each] for each in orbits
        ]

    def completed(self, depth: int, element: Images) -> Images | None:
        """A transporter that agrees with an element on the first `depth` base points."""
        checkpoint()
        wanted = compose(element, self._want)
        if wanted == self._have:
            return element
        if any(sorted(compose(orbit, wanted)) != colours for orbit, colours in self._orbits[depth]):
            return None
        level = self._levels[depth]
        steps = (s for p, s in level.transversal.items() if wanted[p] == self._have[level.point])
        return next(
            filter(None, (self.completed(depth + 1, compose(s, element)) for s in steps)), None
        )


def colour_stabiliser(
    levels: Sequence[Level], orbits: Orbits, colours: Colouring
) -> tuple[list[Images], int]:
    """Generators of the subgroup that keeps a colouring, and that subgroup's order.

    It works from the end of the chain up. A base image needs no search if the elements found so
    far already reach it, or reach it from an image that has failed.
    """
    search, found, order = Backtrack(levels, orbits, colours, colours), list[Images](), 1
    for depth, level in reversed(list(enumerate(levels))):
        reached, failed = {level.point}, set[int]()
        for point, step in level.transversal.items():
            if point in reached or point in failed or colours[point] != colours[level.point]:
                continue
            if element := search.completed(depth + 1, step):
                found.append(element)
                reached = set(orbit_of(level.point, found))
            else:
                failed.update(orbit_of(point, found))
        order *= len(reached)
    return found, order

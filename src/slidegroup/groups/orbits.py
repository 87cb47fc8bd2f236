"""The orbits of some permutations, and the sets of them that move no common point."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from slidegroup.groups.permutation import Images
from slidegroup.runtime.budget import checked
from slidegroup.runtime.traversal import search_tree


def orbit_of(point: int, generators: Sequence[Images]) -> list[int]:
    """The points that `point` can be sent to, nearest first."""
    return list(search_tree(point, lambda source: [images[source] for images in generators]))


def orbits_of(points: Iterable[int], generators: Sequence[Images]) -> list[tuple[int, ...]]:
    """The orbits that meet `points`, each sorted."""
    orbits = connected_sets(points, lambda source: [images[source] for images in generators])
    return [tuple(sorted(orbit)) for orbit in orbits]


def connected_sets(
    points: Iterable[int], neighbours: Callable[[int], Iterable[int]]
) -> Iterator[list[int]]:
    """The components of a graph that meet `points`, each with its nearest points first."""
    seen: set[int] = set()
    for point in points:
        if point not in seen:
            seen.update(component := list(search_tree(point, neighbours)))
            yield component


def independent_parts(generators: Iterable[Images]) -> list[tuple[set[int], list[Images]]]:
    """Sort generators into sets that move no common point: the factors of a direct product."""
    parts: list[tuple[set[int], list[Images]]] = []
    for generator in checked(generators, 1):
        moved = {point for point, image in enumerate(generator) if point != image}
        if met := [part for part in parts if not moved.isdisjoint(part[0])]:
            support, members = met[0]
            for other in met[1:]:
                parts.remove(other)
                support |= other[0]
                members += other[1]
            support |= moved
            members.append(generator)
        elif moved:
            parts.append((moved, [generator]))
    return parts

"""One level of a stabiliser chain."""

from typing import NamedTuple

from slidegroup.groups.permutation import Images


class Level(NamedTuple):
    """The subgroup that fixes the earlier base points, and where it can send the next one."""

    point: int
    # For each place that the point can go to, an element that sends it there; and their inverses.
    transversal: dict[int, Images]
    inverses: dict[int, Images]
    generators: list[Images]

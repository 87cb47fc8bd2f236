"""One level of a stabiliser chain."""

from dataclasses import dataclass, field

from slidegroup.groups.permutation import Images


@dataclass
class Level:
    """The subgroup that fixes the earlier base points, and where it can send the next one."""

    point: int
    transversal: dict[int, Images]
    inverses: dict[int, Images]
    generators: list[Images] = field(default_factory=list)

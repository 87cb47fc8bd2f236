"""The loop group of a puzzle."""

from slidegroup.api.reading import PuzzleLike, read_puzzle
from slidegroup.groups.group import Group
from slidegroup.model import loops


def loop_group(puzzle: PuzzleLike) -> Group:
    """The group of what closed paths do to the tiles.

    >>> loop_group("swap:cube")
    <Group PSL(3,2) of order 168>
    """
    return loops.loop_group(read_puzzle(puzzle))

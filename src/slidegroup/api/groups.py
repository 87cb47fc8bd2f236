"""The loop group of a puzzle."""

from slidegroup.analysis import group_report as report
from slidegroup.analysis.group_report import GroupReport
from slidegroup.api.puzzle_reading import PuzzleLike, read_puzzle
from slidegroup.groups.group import Group
from slidegroup.model import loops
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending


@public
def loop_group(puzzle: PuzzleLike, *, budget: Budget | None = None) -> Group:
    """Return the `Group` of the permutations that moves can make, with the hole ending at home.

    This *loop group* decides what can be solved. A position with the hole at home can be solved
    exactly when its permutation is in the group. Tiles that look alike are treated as different.

    >>> loop_group("swap:cube")
    <Group PSL(3,2) of order 168>
    """
    with spending(budget):
        return loops.loop_group(read_puzzle(puzzle))


@public
def group_report(puzzle: PuzzleLike, *, budget: Budget | None = None) -> GroupReport:
    """Return a `GroupReport` on the loop group of a puzzle. Print it to read it.

    It has the group, the proof of what the group is, the number of positions that can be solved,
    and some short paths that generate the group.

    >>> report = group_report("2x2")
    >>> report.group.name, report.positions, [str(loop) for loop in report.loops]
    ('C3', 12, ['RDLU'])
    """
    with spending(budget) as running:
        return report.group_report(read_puzzle(puzzle), running)

"""Whether a position can reach a goal, with a reason that a person can follow."""

from dataclasses import dataclass

from slidegroup.model.certificate import certify
from slidegroup.model.goals import GOALS, named_goal
from slidegroup.model.labelling import labelled
from slidegroup.model.position import Position, solved
from slidegroup.model.setting import Setting
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.text import listed


@dataclass(frozen=True)
class Verdict(Tabular):
    """The result of `check`: whether a `position` can reach a `goal`, and the `reason`.

    A verdict is true exactly when `solvable` is, so it can be used in an `if`.

    >>> import slidegroup as sg
    >>> verdict = sg.check("m13", "(1 2)")
    >>> verdict.solvable, "odd" in verdict.reason
    (False, True)
    """

    position: Position
    goal: Position
    solvable: bool
    reason: str

    def __bool__(self) -> bool:
        return self.solvable


def is_solvable(position: Position) -> bool:
    return labelled(position) is not None


def judge(position: Position, goal: Position | None = None) -> Verdict:
    """With no goal, the solved position is assumed, and other usual goals are pointed out."""
    target = goal or solved(position.puzzle)
    setting = Setting(position, target)
    if setting.relative.is_solved:
        return Verdict(position, target, True, "It is the goal already.")
    certificate = certify(setting)
    solvable, reason, puzzle = certificate.solvable, certificate.brief(), position.puzzle
    if not solvable and goal is None and puzzle.classic_grid and not puzzle.marks:
        others = [name for name in GOALS if _can_reach(position, name, target)]
        if others:
            reason += f" It can be solved if the goal is {listed(others, last='or')}."
    return Verdict(position, target, solvable, reason)


def _can_reach(position: Position, name: str, besides: Position) -> bool:
    goal = named_goal(position.puzzle, name)
    return goal != besides and is_solvable(position.relative_to(goal))

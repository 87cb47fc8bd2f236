"""The argument behind a verdict, with the user's own board in it. One file a kind of argument."""

from dataclasses import dataclass

from slidegroup.analysis.explanations.by_colours import by_colours
from slidegroup.analysis.explanations.by_components import by_components
from slidegroup.analysis.explanations.by_group import by_group
from slidegroup.analysis.explanations.by_invariant import by_invariant
from slidegroup.analysis.explanations.by_snake import by_snake
from slidegroup.analysis.explanations.by_swaps import by_swaps
from slidegroup.analysis.explanations.by_zones import by_zones
from slidegroup.analysis.explanations.setting import Setting, laid_out
from slidegroup.analysis.swapping import is_slide_and_swap
from slidegroup.model.invariants import broken_invariant, in_words_of
from slidegroup.model.verdict import Verdict


@dataclass(frozen=True, repr=False)
class Explanation:
    """A verdict, and its argument in `lines` for a fixed-width font. Print it to read it.

    >>> import slidegroup as sg
    >>> print(explanation_of(sg.check("m13", "(1 2)")).lines[-1])
    So the position cannot be solved.
    """

    verdict: Verdict
    lines: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join(self.lines)


def explanation_of(verdict: Verdict) -> Explanation:
    """The argument is chosen by what the rule is, whatever the puzzle is called."""
    setting = Setting(verdict.position, verdict.goal)
    rule = setting.puzzle.generators
    if rule and (invariant := broken_invariant(setting.relative, rule)):
        steps = by_invariant(invariant, rule)
    elif not setting.puzzle.goal.is_unique:
        steps = by_colours(setting)
    elif setting.puzzle.hole.is_several:
        steps = by_zones(setting)
    elif setting.puzzle.rule.rectangle:
        steps = by_snake(setting)
    elif setting.puzzle.graph:
        steps = by_components(setting)
    elif is_slide_and_swap(setting.puzzle):
        steps = by_swaps(setting)
    else:
        steps = by_group(setting)
    steps = (in_words_of(setting.puzzle, s) if isinstance(s, str) else s for s in steps)
    conclusion = f"So the position {'can' if verdict.solvable else 'cannot'} be solved."
    return Explanation(verdict, (*laid_out(steps), conclusion))

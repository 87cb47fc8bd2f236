"""The certificate of a verdict: the one place that works out why a position can be solved, or not.

The hole is first carried home, which changes no verdict. Two tests follow, and the first that
fails is the whole certificate:

1. Each orbit of the loop group must hold the tiles that the goal wants there.
2. Each direct factor of the loop group must be able to put its own tiles right.

If a puzzle of generators fails, a reason that needs no group is preferred where there is one: a
piece that cannot reach its home, or a broken law of parities or twists (`invariants.py`).

Each test gives a `Finding`, which can be told briefly or in full. `Verdict.reason` is the brief
form, and `analysis/explanations` sets the full form among the theory of the puzzle's rule.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from slidegroup.groups.chain import Chain
from slidegroup.groups.decomposition import Decomposition
from slidegroup.groups.extension import Extension
from slidegroup.groups.factor import Factor
from slidegroup.groups.permutation import compose, cycles_of, is_even, restrict
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.model import findings
from slidegroup.model.findings import Finding
from slidegroup.model.invariants import obstacle_to_moves
from slidegroup.model.labelling import ending_for
from slidegroup.model.setting import Setting, sentence
from slidegroup.runtime.text import shorten

# Where no simple law is broken, a stabiliser chain can name a tile that is wrong. On more points
# than this it would take too long to build.
_MOST_FOR_A_CHAIN = 100


class Certificate(NamedTuple):
    """One finding that fails, or else one that holds for each factor whose tiles are not right."""

    setting: Setting
    findings: tuple[Finding, ...]

    @property
    def solvable(self) -> bool:
        return all(finding.holds for finding in self.findings)

    def brief(self) -> str:
        """The reason, in one sentence."""
        setting, puzzle = self.setting, self.setting.puzzle
        if len(self.findings) == 1:
            reason = self.findings[0].brief()
        else:
            reason = setting.membership if self.findings else "every tile is in its place"
        if puzzle.goal.loose_holes and not self.solvable:
            reason += "; no other cell on which the hole may end does better"
        if setting.position.place == puzzle.home:
            return sentence(reason)
        there = f"to {setting.cells(puzzle.goal.holes)}" if puzzle.goal.loose_holes else "home"
        if puzzle.hole.is_several:
            return f"Once the holes have been brought {there}, {reason}."
        return f"Once {shorten(str(setting.way_home))} has brought the hole {there}, {reason}."


def certify(setting: Setting) -> Certificate:
    """If the hole may end in several places, the certificate is for the first that will do.

    >>> import slidegroup as sg
    >>> certificate = certify(Setting(sg.read_position("m13", "(1 2)"), sg.apply("m13", "")))
    >>> certificate.solvable, [type(finding).__name__ for finding in certificate.findings]
    (False, ['Parity'])
    """
    if setting.puzzle.goal.loose_holes and (found := ending_for(setting.closed)):
        setting = setting.ending_as(found[0])
    return examine(setting)


def examine(setting: Setting) -> Certificate:
    """The certificate for a goal whose hole must end at its home."""
    passed = []
    for finding in _tests(setting):
        if not finding.holds:
            rule = setting.puzzle.generators
            return Certificate(setting, ((rule and obstacle_to_moves(setting, rule)) or finding,))
        passed.append(finding)
    return Certificate(setting, tuple(passed))


def _tests(setting: Setting) -> Iterator[Finding]:
    """Each test assumes that the earlier ones have passed."""
    group, goal, have = setting.group, setting.puzzle.goal, setting.colours
    if not goal.is_unique:
        leaders = group.orbit_leaders
        held, needed = (Counter(zip(leaders, c, strict=True)) for c in (have, goal.colours))
        if lacking := needed - held:
            cell, colour = min(lacking, key=lambda pair: (pair[1] in goal.free, pair))
            yield findings.Shortage(setting, cell, colour)
    elif (stray := group.first_stray(setting.images)) is not None:
        yield findings.Stray(setting, setting.images[stray])
    for factor in group.factors:
        if any(have[point] != goal.colours[point] for point in factor.support):
            yield _test_of(setting, factor)


def _test_of(setting: Setting, factor: Factor) -> Finding:
    """The simplest kind of argument that settles one factor."""
    (support, action), is_unique = factor, setting.puzzle.goal.is_unique
    if isinstance(action, Rotations):
        return findings.Turn(setting, factor)
    if isinstance(action, Giant):
        if not action.alternating:
            return findings.AnyOrder(setting, factor)
        return (findings.Parity if is_unique else findings.ParityOfAlike)(setting, factor)
    if isinstance(action, Chain) and (ring := _ring_of(action)):
        return findings.Turn(setting, Factor(compose(ring, support), Rotations(len(ring))))
    is_odd = is_unique and not is_even(restrict(setting.images, support))
    if is_odd and all(map(is_even, action.generators)):
        return findings.Parity(setting, factor)
    if isinstance(action, Decomposition):
        tests = (
            _test_of(setting, Factor(compose(inner, support), part))
            for inner, part in action.parts
            if isinstance(part, Rotations | Chain)
        )
        test = next((test for test in tests if not test.holds), findings.ByParts(setting, factor))
        is_small = is_unique and len(support) <= _MOST_FOR_A_CHAIN
        if not (is_small and isinstance(test, findings.ByParts) and not test.holds):
            return test
    if isinstance(action, Extension):
        return findings.ByParts(setting, factor)
    return (findings.Forced if is_unique else findings.Searched)(setting, factor)


def _ring_of(chain: Chain) -> tuple[int, ...] | None:
    """The points in turn, if the group only rotates them."""
    cycles = (cycle for generator in chain.generators for cycle in cycles_of(generator))
    is_small = chain.order == chain.degree
    return next((c for c in cycles if len(c) == chain.degree), None) if is_small else None

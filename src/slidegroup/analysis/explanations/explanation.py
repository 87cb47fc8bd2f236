"""A verdict's certificate in full, with the user's own board in it and the theory of its rule."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from slidegroup.analysis.explanations.backgrounds import background_of
from slidegroup.analysis.explanations.by_snake import by_snake
from slidegroup.analysis.explanations.by_swaps import by_vectors, undoing
from slidegroup.analysis.group_proofs import MOST_CASES
from slidegroup.analysis.swapping import cube_vectors, is_slide_and_swap
from slidegroup.model.certificate import Certificate, certify, examine
from slidegroup.model.findings import OfFactor, OfOrbit
from slidegroup.model.labelling import classes_of, ending_for
from slidegroup.model.setting import MOST_SHOWN, Setting, Steps, plural_of
from slidegroup.model.verdict import Verdict
from slidegroup.runtime.text import ANY, aligned, counted, listed, quote, shorten

_WIDTH = 96


@dataclass(frozen=True, repr=False)
class Explanation:
    """The result of `explain`: a `verdict`, and the `lines` of the argument for it.

    Print it to read it. Its tables need a font of fixed width.

    >>> import slidegroup as sg
    >>> print(explanation_of(sg.check("m13", "(1 2)")).lines[-1])
    So the position cannot be solved.
    """

    verdict: Verdict
    lines: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join(self.lines)


def explanation_of(verdict: Verdict) -> Explanation:
    steps = _argument(Setting(verdict.position, verdict.goal))
    conclusion = f"So the position {'can' if verdict.solvable else 'cannot'} be solved."
    return Explanation(verdict, (*_laid_out(steps), conclusion))


def _argument(setting: Setting) -> Steps:
    """Two rules have a classical argument of their own, which is easier to check by hand."""
    puzzle = setting.puzzle
    if grid := puzzle.classic_grid:
        yield from by_snake(setting, grid)
        return
    if puzzle.goal.is_permutation and is_slide_and_swap(puzzle):
        yield from undoing(puzzle, setting.position.place)
        if vectors := cube_vectors(puzzle):
            yield from by_vectors(setting, vectors)
            return
    yield from _kinds_of_tile(setting)
    certificate = certify(setting)
    if not puzzle.goal.loose_holes:
        yield from _in_full(certificate)
    elif certificate.solvable:
        empty = setting.cells(certificate.setting.puzzle.goal.holes)
        yield f"A hole may end on a {ANY} too. Aim to leave {empty} empty."
        yield from _in_full(certificate)
    else:
        yield from _every_ending(setting)


def _in_full(certificate: Certificate, with_theory: bool = True) -> Steps:
    setting, findings = certificate
    background = background_of(setting)
    yield from _bringing_hole_home(setting)
    # An obstacle that the generators show by themselves needs no word about their group.
    if with_theory and all(isinstance(finding, OfOrbit | OfFactor) for finding in findings):
        yield from background.introduction()
    if any(isinstance(finding, OfFactor) for finding in findings) and setting.group.orbits[1:]:
        yield f"Each set of cells that {setting.paths} mix holds the tiles that the goal has there."
    for finding in findings[:MOST_CASES]:
        if isinstance(finding, OfFactor):
            yield from background.about(finding.factor)
        elif isinstance(finding, OfOrbit):
            yield from background.confinement(finding.cell)
        yield from finding.in_full()
    if findings[MOST_CASES:]:
        yield "The other sets of tiles that mix pass the same tests."
    elif not findings:
        yield "The board now meets the goal."


def _every_ending(setting: Setting) -> Steps:
    """Why a position fails wherever among the wildcards its hole ends."""
    classes = classes_of(setting.puzzle)
    yield f"A hole may end on a {ANY} too. " + (
        "Moves lead from any board that meets the goal to any other, so one of them decides."
        if len(classes) == 1
        else f"The boards that meet the goal fall into {len(classes):,} classes, and moves lead "
        "from any board to the others of its class. So it is enough to try one of each."
    )
    found = filter(None, map(ending_for, islice(classes, MOST_CASES)))
    for number, (ending, _) in enumerate(found):
        empty = setting.cells(setting.puzzle.holes(ending.place))
        yield f"Try to leave {empty} empty{' instead' * bool(number)}."
        yield from _in_full(examine(setting.ending_as(ending)), with_theory=not number)
    if len(classes) > MOST_CASES:
        yield "The others fail the same tests."


def _kinds_of_tile(setting: Setting) -> Steps:
    puzzle, holes = setting.puzzle, set(setting.puzzle.goal.holes)
    fronts = [] if puzzle.goal.is_unique else [p for p in puzzle.fronts if p not in holes]
    counts = Counter(puzzle.marks[front].rstrip("'") for front in fronts)
    if alike := [f"{n:,} {plural_of(name)}" for name, n in counts.items() if n > 1 and name != ANY]:
        yield f"Alike tiles may end on one another's cells. There are {listed(alike, 12)}."
    if ANY in counts:
        yield (
            f"The goal leaves {counted(counts[ANY], 'tile')} unnamed. Such a tile is written "
            f"{ANY}, and may end on any cell that is marked {ANY}."
        )


def _bringing_hole_home(setting: Setting) -> Steps:
    puzzle, hole = setting.puzzle, setting.puzzle.hole
    is_, it = ("are", "them") if hole.is_several else ("is", "it")
    if path := setting.way_home:
        yield (
            f"Play {shorten(str(path))} to bring the {hole.noun} to where the goal has {it}. Moves "
            "can be undone, so this changes no verdict, and from here only closed paths matter."
        )
        if len(puzzle.cells) <= MOST_SHOWN:
            yield [
                ["cell", *map(quote, puzzle.cells)],
                ["tile", *setting.position.after(path.moves).listing()],
                ["goal", *setting.goal.listing()],
            ]
    elif hole.exists:
        yield (
            f"The {hole.noun} {is_} where the goal has {it}, so only closed paths can solve the "
            "position."
        )


def _laid_out(steps: Steps) -> Iterator[str]:
    """Numbered paragraphs, with their tables indented beneath them."""
    number = 0
    for step in steps:
        if isinstance(step, str):
            number += 1
            lines = textwrap.wrap(step, _WIDTH, break_on_hyphens=False)
            yield from [f"{number}. {lines[0]}", *(f"   {line}" for line in lines[1:])]
        else:
            yield from aligned(step, indent=5)

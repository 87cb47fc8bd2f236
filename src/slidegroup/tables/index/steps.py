"""The index: every layout, and for each move from it, a *step* to a layout and a rearrangement."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slidegroup.model.arrays import Array, MoveArrays
from slidegroup.runtime.budget import Budget
from slidegroup.tables.index.fibres import Fibre
from slidegroup.tables.index.layouts import Enumeration


@dataclass(frozen=True)
class Index:
    """The steps of layout L are numbered from `first_step[L]` up to `first_step[L + 1]`."""

    fibre: Fibre
    rows: Array
    # The parity of each layout's distance from the starts, and whether every step changes it.
    sides: Array
    bipartite: bool
    first_step: Array
    targets: Array
    arrows: Array
    # Each step's row of `cosets` and `shuffles`. Row 0 leaves the arrangement alone.
    rearrangements: Array
    cosets: Array
    shuffles: Array

    @property
    def words(self) -> int:
        """The words of one layout."""
        return self.fibre.words

    @property
    def sources(self) -> Array:
        """The layout that each step starts from."""
        return np.repeat(np.arange(len(self.rows), dtype=np.int32), np.diff(self.first_step))


def build_index(
    arrows: MoveArrays,
    starts: ArrayLike,
    fibre: Fibre,
    regions: bool,
    expected: int,
    budget: Budget,
    alike: Sequence[range] = (),
) -> Index:
    """The index of everything that can be reached from some layouts, which come first, sorted."""
    layouts = Enumeration(
        arrows, starts, fibre, alike=alike, regions=regions, with_steps=True, expected=expected
    )
    while layouts.add_layer(budget):
        budget.report(f"Indexing: {layouts.bounds[-1]:,} layouts")
    first_step, steps = layouts.steps
    targets, codes, step_arrows = (np.ascontiguousarray(column) for column in steps.T)
    used = np.union1d(codes, np.zeros(1, np.int32))
    rearrangements = np.searchsorted(used, codes).astype(np.int32)
    layers = np.diff(layouts.bounds)
    sides = np.repeat(np.arange(len(layers)) % 2, layers).astype(np.uint8)
    bipartite = bool((np.repeat(sides, np.diff(first_step)) != sides[targets]).all())
    return Index(
        fibre,
        layouts.rows,
        sides,
        bipartite,
        first_step,
        targets,
        step_arrows,
        rearrangements,
        *fibre.coset_moves(used),
    )

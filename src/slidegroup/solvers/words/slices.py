"""Slices: turns that move less than the puzzle's own, made of two of those.

Where a puzzle turns whole blocks, as a large cube does in its players' notation, every move shifts
some of every cluster, and no short commutator is a 3-cycle. But a block with a smaller block turned
back is one layer. Searching with those layers, at two moves each, finds the usual 3-cycles. The
thickest blocks are kept as well, as two of them stand in for a middle layer that does not turn.
"""

import numpy as np

from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.solvers.words.turns import Turns


@derived
def in_slices(turns: Turns) -> Turns:
    """Turns of the same group, each family as thin as another can make it; or just the same."""
    moved = turns.images != np.arange(turns.degree)
    supports = moved[[family[1] for family in turns.families]].astype(np.float32)
    sizes = supports.sum(axis=1)
    is_inside = (supports @ supports.T == sizes) & (sizes < sizes[:, None])
    rows, made_of, is_changed = [], [], False
    for turn in checked(np.flatnonzero(turns.is_given).tolist(), 1):
        family, word = int(turns.family[turn]), [turn]
        for inner in sorted(np.flatnonzero(is_inside[family]).tolist(), key=lambda f: -sizes[f]):
            points = np.flatnonzero(supports[inner])
            # The power of the inner block that moves its points just as this turn does.
            alike = (
                other
                for other in turns.families[inner].values()
                if np.array_equal(turns.images[other, points], turns.images[turn, points])
            )
            if (same := next(alike, None)) is not None:
                word, is_changed = [turn, int(turns.inverse[same])], True
                break
        is_thickest = len(word) > 1 and not is_inside[:, family].any()
        for kept in [word, [turn]] if is_thickest else [word]:
            rows.append(turns.after(np.arange(turns.degree), kept))
            made_of.append(tuple(turns.spelt(kept)))
    return Turns(np.array(rows), made_of) if is_changed else turns

"""Other ways to give each tile a home, where the goal has alike tiles or wildcards.

Phases bring every tile to one home. Any choice of homes that the moves can reach will do, so they
set out from many choices at once, and some are much nearer than the rest.
"""

from random import Random

import numpy as np

from slidegroup.groups.colourings import transporter
from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.arrays import Array
from slidegroup.model.labelling import position_count
from slidegroup.model.loops import loop_group
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived

_MOST_DOUBLINGS = 15


@derived
def relabellings(puzzle: Puzzle) -> Array:
    """Elements of the group that leave the goal looking the same. Row 0 is the identity."""
    group, colours, random = loop_group(puzzle), puzzle.goal.colours, Random(0)
    rows = np.arange(puzzle.degree, dtype=np.int16)[None]
    count = group.order // position_count(puzzle)
    for _ in checked(range(min(_MOST_DOUBLINGS, 2 * (count - 1).bit_length())), 1):
        # A random element, and then one that puts the colours back.
        there = group.random_element(random).images
        back = transporter(group, compose(inverse(there), colours), colours)
        assert back is not None
        rows = np.concatenate([rows, rows[:, compose(there, back)]])
    return rows[np.sort(np.unique(rows.view(f"V{2 * puzzle.degree}"), return_index=True)[1])]

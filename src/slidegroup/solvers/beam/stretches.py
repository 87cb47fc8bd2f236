"""Shortening a solution by solving stretches of it afresh."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np

from slidegroup.runtime.errors import Stopped
from slidegroup.solvers.beam.kernels import HOLE
from slidegroup.solvers.beam.moves import Indices, Longs
from slidegroup.solvers.beam.scorings import Scoring
from slidegroup.solvers.beam.search import Beam


def shortened(
    start: Longs, moves: Indices, cuts: Sequence[int], beam: Beam, scoring: Scoring, backwards: bool
) -> list[Indices]:
    """The stretches between some cuts, each no longer than it was. Those not reached stay as is.

    `start` has the colour on each point before the first of all the moves.
    """
    space, stretches = beam.space, [moves[first:last] for first, last in pairwise(cuts)]
    oriented = space.backwards if backwards else np.asarray
    board = space.points.copy()
    space.play(board, moves[: cuts[0]])
    with suppress(Stopped):
        for index, stretch in enumerate(stretches):
            before = start[board]
            space.play(board, stretch)
            colours = before if backwards else start[board]
            # Another way of equal length is welcome too, as it gives the next cuts something new.
            found = solved_again(oriented(stretch), colours, beam, scoring, len(stretch))
            stretches[index] = stretch if found is None else oriented(found)
    return stretches


def solved_again(
    stretch: Indices,
    colours: Longs,
    beam: Beam,
    scoring: Scoring,
    depth: int,
    width: int = 0,
    onward: Indices | None = None,
) -> Indices | None:
    """Up to `depth` moves that do what a stretch does, which leaves `colours` on the points.

    With `onward`, the tile that the stretch leaves on each point is to go to that entry instead.
    """
    space = beam.space
    after = space.points.copy()
    space.play(after, stretch)
    # Each tile is named after the point where it is to end.
    board = np.empty_like(after)
    board[after] = space.points if onward is None else onward
    start, end = space.moves[stretch[0]].source, space.moves[stretch[-1]].target
    endings = np.flatnonzero(colours == HOLE).tolist() if space.puzzle.graph else [end]
    objective = scoring.objective(space, space.target(colours, endings))
    moves, solved = beam.search(board, start, objective, depth, depth, width)
    return moves if solved else None

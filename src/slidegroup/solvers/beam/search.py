"""Running a beam search: its memory, and its share of the time. `kernels` says how it works."""

import math
from random import Random

import numpy as np

from slidegroup.solvers.beam import kernels
from slidegroup.solvers.beam.kernels import BeamTree, Target
from slidegroup.solvers.beam.moves import Indices
from slidegroup.solvers.beam.space import Objective, SearchSpace
from slidegroup.solvers.beam.time_share import TimeShare

_NODES_BETWEEN_CHECKS = 50_000
# What setting a search up costs, besides a little for each point.
_NODES_TO_START = 500
_MOVES_PER_BRANCH = 24
_MOST_WORK_PER_DEPTH = 1_500_000
_STAGES = 12


class Beam:
    """Room for searches up to some width and depth, for one thread.

    A leaf keeps its `fanout` best children. `SearchSpace.branching` says how many it can have.
    """

    def __init__(self, space: SearchSpace, width: int, depth: int, share: TimeShare, fanout: int):
        self.space, self.width, self.share, self._fanout = space, width, share, fanout
        self._random = Random(0)
        self.tree = BeamTree(
            board=np.empty(space.puzzle.degree, np.uint32),
            points=np.empty(space.puzzle.degree, np.uint32),
            trail=np.empty(depth, np.uint32),
            best_trail=np.empty(depth, np.uint32),
            leaves=np.empty((width, kernels.FORK + 1), np.int64),
            children=np.empty((width * fanout, kernels.RATING + 1), np.int64),
            branches=np.empty((2, width * _MOVES_PER_BRANCH + 4 * depth), np.uint32),
            scratch=np.empty((2, max(width * fanout, 4096)), np.int32),
            seen=np.zeros(max(8192, 4 << width.bit_length()), np.int64),
            crowds=np.zeros(len(space.flat), np.uint32),
            counts=np.zeros(kernels.QUOTA + 1, np.int64),
        )

    def search(
        self, board: Indices, place: int, goal: Objective, depth: int, patience: int, width: int = 0
    ) -> tuple[Indices, bool]:
        """The moves to the target and True, or else those to the best position that was met.

        It looks up to `depth` moves ahead, and no more than `patience` past the best score.
        """
        tree = self.planted(board, place, goal.target, depth)
        if not tree.leaves[0, kernels.MISPLACED]:
            return tree.trail[:0].copy(), True
        counts, over, stage, width = tree.counts, False, math.inf, width or self.width
        quota = 1 + int(_NODES_BETWEEN_CHECKS / goal.node_cost)
        quota = min(quota, width * len(board) // 2) if goal.at_stage else quota
        counts[kernels.WIDTH :] = width, self._fanout, patience, quota
        self.share.count(_NODES_TO_START + len(board) // 4)
        tables = self.space.move_table, self.space.distances
        while not over:
            goal, stage = self.staged(goal, tree, stage)
            counts[kernels.NODES] = 0
            over = kernels.advance(*tables, goal.target, goal.score, tree)
            self.share.count(int(counts[kernels.NODES] * goal.node_cost))
            if self.share.is_late:
                counts[kernels.WIDTH] = min(counts[kernels.WIDTH], max(8, self.width // 32))
        if counts[kernels.SOLVED]:
            return tree.trail[: counts[kernels.DEPTH] + 1].copy(), True
        return tree.best_trail[: counts[kernels.BEST_DEPTH]].copy(), False

    def staged(self, goal: Objective, tree: BeamTree, stage: float) -> tuple[Objective, float]:
        """The objective that suits the leaves, and its stage, which never goes up again.

        A stage is the share of the tiles that are astray, rounded to the middle of a range.
        """
        if not goal.at_stage:
            return goal, stage
        count, required = tree.counts[kernels.LEAVES], goal.target.tiles[:, kernels.REQUIRED]
        misplaced = tree.leaves[: count : 1 + count // 16, kernels.MISPLACED].mean()
        reached = (min(_STAGES * misplaced // (1 + required.sum()), _STAGES - 1) + 0.5) / _STAGES
        if reached >= stage:
            return goal, stage
        goal = goal.at_stage(goal, reached)
        values = np.zeros(tree.counts[kernels.DEPTH] + 1, np.int64)
        kernels.rescore(self.space.move_table, goal.score, tree, values)
        return goal, reached

    def planted(self, board: Indices, place: int, target: Target, depth: int) -> BeamTree:
        """A tree whose one leaf is a position."""
        tree = self.tree._replace(trail=self.tree.trail[:depth])
        colours, holes = target.tiles[:, kernels.COLOUR], target.holes
        if len(holes):
            tree.points[board] = self.space.points
        ended = target.endings[tree.points[holes] if len(holes) else place].sum()
        misplaced = target.tiles[colours[board] != colours, kernels.REQUIRED].sum()
        misplaced += target.needed - ended
        tree.board[:], tree.counts[:], tree.crowds[:] = board, 0, 0
        # A fresh key makes what earlier searches have seen harmless.
        key, lead_point = self._random.getrandbits(63), np.argmax(board == target.lead)
        tree.leaves[0] = 0, key, misplaced, lead_point, len(self.space.moves) + place, 0
        tree.counts[kernels.LEAVES] = 1
        return tree


def bytes_per_width(fanout: int) -> int:
    return 8 * _MOVES_PER_BRANCH + 112 + 64 * fanout


def widest(space: SearchSpace, fanout: int, memory: int) -> int:
    """The greatest width that fits in some memory, and whose every depth is soon done."""
    work = fanout * space.node_cost + space.branching() - min(fanout, space.branching())
    return min(memory // bytes_per_width(fanout), max(_MOST_WORK_PER_DEPTH // work, 1024))

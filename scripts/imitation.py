"""What the training scripts share: a score learns from its own beam searches.

In each layer of a search, the scores are read as a softmax over the leaves. The leaf to be favoured
is an ancestor of the solution or, to lessen the noise, of the best leaf some layers on. Each step
of Adam raises it above a rival that is drawn from the softmax.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit

from slidegroup.runtime.budget import Budget
from slidegroup.solvers.beam import kernels
from slidegroup.solvers.beam.kernels import MOVE, SCORE
from slidegroup.solvers.beam.moves import TARGET, UNDOER, play_moves
from slidegroup.solvers.beam.search import Beam
from slidegroup.solvers.beam.time_share import TimeShare

PATIENCE = 60


class Adam:
    def __init__(self, size):
        self._moments, self._steps = np.zeros((2, size)), 0

    def step(self, slopes):
        """How far each parameter is to go down, at a rate of 1."""
        self._steps += 1
        decays = np.array([[0.8], [0.995]])
        self._moments += (1 - decays) * (np.array([slopes, slopes**2]) - self._moments)
        mean, square = self._moments / (1 - decays**self._steps)
        return mean / (np.sqrt(square) + 3)


def lessons(space, goal, board, place, width, depth, unit, options, random):
    """Search from a board. Returns pairs of boards, the stage of each pair, and if it solved.

    A pair has a favoured board and a rival. Its stage is that of the score that ranked them.
    A difference of `unit` in the score makes a leaf e times as likely.
    """
    beam, layers = beam_of(space, max(width, options.last_width), depth)
    tree = beam.planted(board, place, goal.target, depth)
    tree.counts[kernels.FANOUT] = space.branching()
    stage, stages, last, winner = math.inf, np.empty(depth), -1, -1
    while last < 0:
        goal, stage = beam.staged(goal, tree, stage)
        stages[tree.counts[kernels.DEPTH] :] = stage
        until = tree.counts[kernels.DEPTH] + (len(board) // 6 if goal.at_stage else depth)
        tables = space.move_table, space.distances, goal.target, goal.score
        last, winner = search(*tables, tree, width, layers, until)
    solved = winner >= 0
    if goal.at_stage and not solved:
        # A score that only had to beat its own records could learn to lead anywhere. So a search
        # that has failed counts up to the leaf that came nearest to the goal.
        misplaced = layers.misplaced[: tree.counts[kernels.DEPTH], 0]
        last = int(misplaced.argmin()) + 1
        winner = layers.misplaced[last - 1, 1]
    drawn = [
        draw(space.move_table, board, layers, last, winner, unit, options.horizon, random)
        for _ in range(options.pairs)
    ]
    pairs, depths = map(np.concatenate, zip(*drawn, strict=True))
    return pairs, stages[depths], solved


@cache
def beam_of(space, width, depth):
    sizes, misplaced = np.zeros(depth, np.int64), np.zeros((depth, 2), np.int64)
    layers = Layers(sizes, misplaced, *np.zeros((3, depth, width), np.int32))
    return Beam(space, width, depth, TimeShare(Budget()), space.branching()), layers


class Layers(NamedTuple):
    """The leaves at each depth of a search: how many, and each one's score, move and parent.

    A row of `misplaced` has the fewest tiles that any leaf has astray, and the number of that leaf.
    """

    sizes: np.ndarray
    misplaced: np.ndarray
    scores: np.ndarray
    moves: np.ndarray
    parents: np.ndarray


@njit(cache=True)
def search(moves, distances, target, score, tree, width, layers, until):
    """Record a search. Returns the number of layers, and the last one's leaf to be favoured.

    Both are -1 if the search has only paused, at the depth `until`.
    """
    counts, children = tree.counts, tree.children
    while counts[kernels.DEPTH] < min(len(tree.trail), counts[kernels.BEST_DEPTH] + PATIENCE):
        if counts[kernels.DEPTH] == until:
            return -1, -1
        depth, count = counts[kernels.DEPTH], kernels.expand(moves, distances, target, score, tree)
        if counts[kernels.SOLVED]:
            leaves = np.arange(layers.sizes[depth - 1])
            for leaf in leaves:
                if (lineage(layers, depth - 1, leaf) == tree.trail[:depth]).all():
                    return depth, leaf
        best = kernels.select(tree, count, width) if count else -1
        if best < 0:
            break
        size = 0
        for child in range(count):
            if children[child, kernels.RATING] == kernels.KEPT:
                layers.scores[depth, size] = children[child, SCORE]
                layers.moves[depth, size] = children[child, MOVE]
                layers.parents[depth, size] = children[child, kernels.PARENT]
                misplaced = children[child, kernels.MISPLACED]
                if not size or misplaced < layers.misplaced[depth, 0]:
                    layers.misplaced[depth, 0], layers.misplaced[depth, 1] = misplaced, size
                size += 1
        kernels.prune(tree, count, best)
        layers.sizes[depth] = size
        if size != counts[kernels.LEAVES]:
            break
    return counts[kernels.BEST_DEPTH], -1


@njit(cache=True)
def lineage(layers, depth, leaf):
    trail, moves, parents = np.empty(depth + 1, np.uint32), layers.moves, layers.parents
    for layer in range(depth, -1, -1):
        trail[layer], leaf = moves[layer, leaf], parents[layer, leaf]
    return trail


@njit(cache=True)
def draw(moves, start, layers, last, favoured, unit, horizon, random):
    """Go back through the layers, and return a pair of leaves from each, and their depths."""
    depths = np.empty(last, np.int64)
    pairs, count = np.empty((last, 2, len(start)), np.uint32), 0
    # Every leaf is a close relative of one line of descent, whose boards are worked out first.
    line, boards = np.zeros(last + 1, np.int64), np.empty((last + 1, len(start)), np.uint32)
    for depth in range(last - 1, 0, -1):
        line[depth - 1] = layers.parents[depth, line[depth]]
    trail = np.empty(last, np.uint32)
    for depth in range(last + 1):
        for cell in range(len(start)):
            boards[depth, cell] = boards[depth - 1, cell] if depth else start[cell]
        if depth:
            trail[0] = layers.moves[depth - 1, line[depth - 1]]
            play_moves(moves.table, moves.swaps, boards[depth], trail[:1])
    for depth in range(last - 1, 0, -1):
        scores = layers.scores[depth, : layers.sizes[depth]]
        if favoured >= 0:
            odds = np.cumsum(np.exp((scores.min() - scores) / unit))
            rival = np.searchsorted(odds, random.random() * odds[-1])
            if rival != favoured:
                for side in range(2):
                    leaf, fork = rival if side else favoured, depth
                    while fork >= 0 and leaf != line[fork]:
                        trail[fork], leaf = layers.moves[fork, leaf], layers.parents[fork, leaf]
                        fork -= 1
                    board = pairs[count, side]
                    for cell in range(len(board)):
                        board[cell] = boards[fork + 1, cell]
                    play_moves(moves.table, moves.swaps, board, trail[fork + 1 : depth + 1])
                depths[count], count = depth, count + 1
        if favoured < 0 or random.random() * horizon < 1:
            favoured = scores.argmin()
        favoured = layers.parents[depth, favoured]
    return pairs[:count], depths[:count]


@njit(cache=True)
def walk(moves, board, place, length, random):
    """Play random moves, of which none undoes the one before unless it must. Returns the place."""
    trail, undoer = np.empty(length, np.uint32), -1
    for step in range(length):
        first, end = moves.first_from[place], moves.first_from[place + 1]
        move = random.integers(first, end)
        while move == undoer and end - first > 1:
            move = random.integers(first, end)
        trail[step], place, undoer = move, moves.table[move, TARGET], moves.table[move, UNDOER]
    play_moves(moves.table, moves.swaps, board, trail)
    return place

"""Learn the weights of the fast method's score for lattices, on random boards of its own.

`imitation.py` says how. The weights are tied, so that the eight symmetries of a square keep the
score.
"""

import argparse
import time
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from imitation import Adam, lessons, walk
from llvmlite import ir
from numba import int64, njit, void
from numba.extending import intrinsic

import slidegroup as sg
from slidegroup.solvers.beam.kernels import HOLE
from slidegroup.solvers.beam.network import BLIND, SLOTS, Weights, afresh, code_of, tile_features
from slidegroup.solvers.beam.neurons import (
    AROUND_CELL,
    EMPTY,
    REACH,
    SCORE_UNIT,
    WEIGHT_UNIT,
)
from slidegroup.solvers.beam.score import look
from slidegroup.solvers.beam.scorings import ByWindows, windows_of
from slidegroup.solvers.beam.space import SearchSpace
from slidegroup.solvers.beam.vectors import CHANNELS

SHAPES = ["3x8", "4x7", "5x5", "5x10", "8x8", "9x9", *["6x6", "10x10"] * 2, *["7x7"] * 5]
SYMMETRIES = [np.diag(signs)[::turn] for signs in product((1, -1), repeat=2) for turn in (1, -1)]
FILTERS = CHANNELS // len(SYMMETRIES)


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="such as src/slidegroup/solvers/beam/weights.npz")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=12_000)
    parser.add_argument("--batch", type=int, default=4, help="boards in each step")
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--last-width", type=int, default=96)
    parser.add_argument("--horizon", type=float, default=20)
    parser.add_argument("--rate", type=float, default=0.008)
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("--shapes", nargs="*", default=SHAPES)
    return parser.parse_args()


class Gradient(NamedTuple):
    """Of the loss, by each weight as the search has them, and by each entry of the tiles' costs."""

    inputs: np.ndarray
    windows: np.ndarray
    costs: np.ndarray
    conflict: np.ndarray


@njit(cache=True)
def teach(pairs, score, networks, gradient):
    """Add the gradient of each favoured board's score, less that of its rival's."""
    for pair in pairs:
        for side in range(2):
            look(networks[side], pair[side])
            add_tiles(pair[side], score[0], score[1], 1 - 2 * side, gradient)
        add_windows(networks, gradient)


@njit(cache=True)
def add_tiles(board, tile_costs, conflicts, sign, gradient):
    rows, columns, (_, colours, lines, squares, _) = tile_costs.rows, tile_costs.columns, conflicts
    _, _, by_costs, by_conflict = gradient
    for cell, tile in enumerate(board):
        if colours[tile] == HOLE:
            continue
        by_costs[rows[tile] + columns[cell]] += sign
        for axis in 0, 1:
            line = lines[cell, axis]
            if lines[tile, axis] == line:
                for along in range(lines[cell, 1 - axis]):
                    other = board[squares[along, line] if axis else squares[line, along]]
                    if lines[other, axis] == line and colours[other] != HOLE:
                        by_conflict[0] += sign * (other > tile)


@intrinsic
def add_positive(_context, totals, _total, sums, _window, _sign):
    """`totals[total] += sign * maximum(sums[window], 0)`, as one vector, with rows counted flat."""

    def generate(target, builder, signature, arguments):
        long, short = (ir.VectorType(ir.IntType(bits), CHANNELS) for bits in (32, 16))
        addresses = []
        for at, row in (0, long), (2, short):
            data = target.make_array(signature.args[at])(target, builder, arguments[at]).data
            addresses.append(
                builder.gep(builder.bitcast(data, row.as_pointer()), [arguments[at + 1]])
            )
        total, added = (builder.load(address, align=2) for address in addresses)
        added = builder.select(builder.icmp_signed(">", added, short(None)), added, short(None))
        is_added = builder.icmp_signed(">", arguments[4], ir.IntType(64)(0))
        added = builder.sext(builder.select(is_added, added, builder.neg(added)), long)
        builder.store(builder.add(total, added), addresses[0], align=2)
        return target.get_dummy_value()

    return void(totals, int64, sums, int64, int64), generate


@njit(cache=True)
def add_windows(networks, gradient):
    """Windows that the two networks agree on cancel. The channels' signs and scale come later."""
    touches, ours, our_sums = networks[0].touches, networks[0].inputs, networks[0].sums
    theirs, their_sums = networks[1].inputs, networks[1].sums
    by_inputs, by_windows, differs = (
        gradient.inputs,
        gradient.windows,
        np.zeros(len(our_sums), np.bool_),
    )
    for which in np.flatnonzero(ours != theirs):
        for k in range(AROUND_CELL):
            differs[touches[which, k, 0]] = True
    for window in np.flatnonzero(differs):
        add_positive(by_windows, window, our_sums, window, 1)
        add_positive(by_windows, window, their_sums, window, -1)
    for which in range(len(ours)):
        for k in range(AROUND_CELL):
            window, slot = touches[which, k, 0], touches[which, k, 1]
            if differs[window]:
                add_positive(by_inputs, ours[which] * BLIND + slot, our_sums, window, 1)
                add_positive(by_inputs, theirs[which] * BLIND + slot, their_sums, window, -1)


class Model:
    """The free parameters, of which each weight is a sum of a few."""

    def __init__(self, random):
        ways = np.argwhere(np.ones((2 * REACH + 1,) * 2)) - REACH
        side = 2 * REACH + 1
        code, view, slot, kind, turn = np.indices((EMPTY, 2, AROUND_CELL, FILTERS, 8))
        code = np.array([code_of(ways @ each) for each in SYMMETRIES])[turn, code]
        slot = np.array([(SLOTS @ each + 1) @ (3, 1) for each in SYMMETRIES])[turn, slot]
        # Besides its own parameter, a weight shares one with all codes of its row, and its column.
        shares = code, EMPTY + code // side, EMPTY + side + code % side, 0 * code + EMPTY + 2 * side
        shape = 2, FILTERS, AROUND_CELL + 1, EMPTY + 2 * side + 1
        self._inputs = np.array(
            [np.ravel_multi_index((view, kind, slot, share), shape).ravel() for share in shares]
        )
        edges = np.ravel_multi_index((view, kind, AROUND_CELL, code), shape)[:, :, 0]
        self._edges = edges.swapaxes(0, 1).ravel()
        self.values = np.append(random.normal(0, 0.03, shape), [0.7, -0.3, 0.4, 2.0, 0.8])
        self.values[self._edges] += 0.3
        self._adam = Adam(len(self.values))

    def weights(self):
        inputs = self.values[self._inputs].sum(axis=0).reshape(EMPTY, BLIND, CHANNELS)
        edges = self.values[self._edges].reshape(2, EMPTY, CHANNELS)
        inputs, edges = (np.rint(WEIGHT_UNIT * rows).astype(np.int16) for rows in (inputs, edges))
        return Weights(inputs, edges, self.values[-5:-1].copy(), self.values[-1])

    def slopes(self, gradient, space):
        scale = np.repeat([2, -2], CHANNELS // 2) / WEIGHT_UNIT
        edges = np.zeros((2, EMPTY, CHANNELS))
        windows = gradient.windows.reshape(2, -1, CHANNELS) * scale
        np.add.at(edges, (slice(None), windows_of(space).edge_codes), windows)
        inputs = (gradient.inputs[:EMPTY] * scale).ravel()
        slopes = np.bincount(self._edges, edges.ravel(), len(self.values))
        for share in self._inputs:
            slopes += np.bincount(share, inputs, len(self.values))
        features = tile_features(space.distances.steps, space.lengths[0])
        slopes[-5:] = *(features @ gradient.costs), *gradient.conflict
        return slopes

    def step(self, slopes, rate):
        change = rate * self._adam.step(slopes)
        change[-5:] *= 2
        self.values -= change


@cache
def space_of(shape):
    return SearchSpace(sg.read_puzzle(shape))


def random_board(space, random):
    """A board, its hole's place and its hole's home. Half are uniform; the rest are less mixed."""
    cells, board = space.puzzle.degree, space.points.copy()
    home = int(random.integers(cells) if random.random() < 0.5 else cells - 1)
    if random.random() < 0.5:
        length = int(cells**2 * random.uniform(0.1, 1.5))
    else:
        # Two shuffles that differ by an exchange are of opposite parities.
        tiles = np.delete(space.points, home)
        order = random.permutation(cells - 1)
        if np.triu(order[:, None] > order).sum() % 2:
            order[[0, 1]] = order[[1, 0]]
        board[tiles], length = tiles[order], 2 * cells + int(random.integers(2))
    return board, walk(space.move_table, board, home, length, random), home


def train(options):
    random = np.random.default_rng(options.seed)
    model, started, failures = Model(random), time.process_time(), 0
    for step in range(options.steps):
        done = step / options.steps
        # A poor score solves only small boards.
        shape = str(random.choice(options.shapes)) if step >= 200 else "5x5"
        space, weights = space_of(shape), model.weights()
        width = round(options.width * (options.last_width / options.width) ** done)
        blank = windows_of(space).network(weights)
        gradient = Gradient(
            np.zeros((EMPTY + 1, BLIND, CHANNELS), np.int32),
            np.zeros(blank.sums.shape, np.int32),
            np.zeros(len(space.distances.steps)),
            np.zeros(1),
        )
        depth = space.puzzle.degree * sum(space.lattice.shape)
        for _ in range(options.batch):
            board, place, home = random_board(space, random)
            colours = np.where(space.points == home, HOLE, space.points.astype(np.int64))
            goal = ByWindows(weights=weights).objective(space, space.target(colours, [home]))
            pairs, _, solved = lessons(
                space, goal, board, place, width, depth, SCORE_UNIT, options, random
            )
            teach(pairs, goal.score, (afresh(blank, colours), afresh(blank, colours)), gradient)
            failures += not solved
        model.step(model.slopes(gradient, space), options.rate * (1 - done))
        if (step + 1) % max(1, options.steps // 10) == 0:
            np.savez_compressed(options.output, **model.weights()._asdict())
            seconds = time.process_time() - started
            print(f"step {step + 1:,}: {seconds:.0f} s, {failures} boards unsolved", flush=True)
            failures = 0


if __name__ == "__main__":
    train(arguments())

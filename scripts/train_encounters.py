"""Learn the weights of the fast method's score for graphs, on random graphs of its own.

`imitation.py` says how. Slides are trained on graphs of several degrees and shapes, with one hole
or many. The weights for moves that shift several tiles are trained on slide-and-swap.
"""

import argparse
import time
from functools import cache

import networkx as nx
import numba
import numpy as np
from imitation import Adam, lessons, walk
from llvmlite import ir

import slidegroup as sg
from slidegroup.runtime.compiled import at, intrinsic
from slidegroup.solvers.beam.encounters import (
    CODES,
    HOLE_FAR,
    KNOTS,
    MIRRORED,
    UNIT,
    WEIGHT_UNIT,
    Weights,
    blend,
)
from slidegroup.solvers.beam.kernels import HOLE
from slidegroup.solvers.beam.score import borrowed, look
from slidegroup.solvers.beam.scorings import ByEncounters, edge_windows_of
from slidegroup.solvers.beam.space import SearchSpace
from slidegroup.solvers.beam.vectors import CHANNELS, aligned_rows

SHARE_WITH_SEVERAL_HOLES = 0.25


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule", choices=["graph", "swap"])
    parser.add_argument("output", help="such as src/slidegroup/solvers/beam/encounters-one.npz")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--width", type=int, default=24)
    parser.add_argument("--last-width", type=int, default=48)
    parser.add_argument("--horizon", type=float, default=50)
    parser.add_argument("--rate", type=float, default=0.03)
    parser.add_argument("--network-rate", type=float, default=0.008)
    parser.add_argument("--pairs", type=int, default=3)
    return parser.parse_args()


def graphs(rule, seed):
    halves = range(15, 55, 3) if rule == "graph" else np.geomspace(12, 60, 60).astype(int).tolist()
    found = [
        nx.random_regular_graph(3, 2 * half, seed + number * (rule == "swap"))
        for number, half in enumerate(halves)
    ]
    if rule == "graph":
        found += [nx.random_regular_graph(4, 60, seed), nx.grid_2d_graph(6, 8)]
        found += [nx.hexagonal_lattice_graph(4, 4), nx.circular_ladder_graph(20)]
        found += [nx.random_regular_graph(5, 50, seed), nx.grid_graph((3, 4, 5))]
        found += [nx.triangular_lattice_graph(6, 12), nx.watts_strogatz_graph(70, 4, 0.4, seed)]
        sizes = (50, 75), (70, 105), (60, 120), (80, 190)
        sparse = (nx.gnm_random_graph(vertices, edges, seed) for vertices, edges in sizes)
        found += [
            graph.subgraph(max(nx.biconnected_components(graph), key=len)) for graph in sparse
        ]
    return [nx.convert_node_labels_to_integers(g) for g in found if nx.is_connected(g)]


@intrinsic
def add_positive(_context, totals, _row, sums, _window):
    """Add the positive channels of sums[window] to totals[row], as one vector."""

    def generate(target, builder, _signature, arguments):
        long, short = (ir.VectorType(ir.IntType(bits), CHANNELS) for bits in (32, 16))
        total, row = (
            builder.gep(
                builder.bitcast(target.make_array(kind)(target, builder, array).data, pointer),
                [index],
            )
            for kind, pointer, array, index in (
                (totals, long.as_pointer(), *arguments[:2]),
                (sums, short.as_pointer(), *arguments[2:]),
            )
        )
        row, zero = builder.load(row, align=2), short(None)
        row = builder.sext(builder.select(builder.icmp_signed(">", row, zero), row, zero), long)
        builder.store(builder.add(builder.load(total, align=4), row), total, align=4)
        return target.get_dummy_value()

    return numba.void(totals, numba.int64, sums, numba.int64), generate


@numba.njit(cache=True)
def tally(boards, others, network, slots, totals, tiles):
    """Go through the boards, and add up what each has where it differs from the other of its pair.

    `totals` gets the positive sums of the windows in which each code is, and `tiles` counts each
    tile on each cell. `slots[w]` lists the slots of window w and their cells, padded with -1.
    """
    network, slots, totals = borrowed((network, slots, totals))
    differs = np.zeros(len(slots), np.bool_)
    for number in range(len(boards)):
        board = boards[number]
        look(network, board)
        for cell in range(len(board)):
            if board[cell] != others[number, cell]:
                tiles[board[cell], cell] += 1
                for slot in range(network.first_slot[cell], network.first_slot[cell + 1]):
                    differs[network.windows[slot]] = True
        for window in range(len(slots)):
            for index in range(slots.shape[1] if differs[window] else 0):
                slot, cell = slots[window, index, 0], slots[window, index, 1]
                if slot >= 0:
                    code = network.codes[board[at(cell)], at(slot)]
                    add_positive(totals, code, network.sums, window)
            differs[window] = False


@cache
def slots_of(graph):
    windows = graph.encounters(np.arange(len(graph.apart))).windows
    slots = np.full((windows.max() + 1, np.bincount(windows).max(), 2), -1)
    for window, rows in enumerate(slots):
        own = np.flatnonzero(windows == window)
        rows[: len(own)] = np.column_stack((own, graph.cells[own]))
    return slots


def slopes_of(pairs, graph, network, homes):
    """How the favoured boards' scores grow with each weight, less how their rivals' do."""
    size = pairs.shape[2]
    totals = aligned_rows(2, 2 * CODES, 2).view(np.int32).reshape(2, 2 * CODES, CHANNELS)
    tiles, boards = np.zeros((2, size, size), np.int32), pairs.swapaxes(0, 1).copy()
    for side in 0, 1:
        tally(boards[side], boards[1 - side], network, slots_of(graph), totals[side], tiles[side])
    totals, tiles = totals[0] - totals[1], tiles[0] - tiles[1]
    signs = np.repeat([2, -2], CHANNELS // 2) / WEIGHT_UNIT
    homeward = graph.apart[homes].min(axis=0).clip(max=HOLE_FAR)
    hole = np.bincount(homeward, tiles[homes].sum(axis=0), HOLE_FAR + 1)
    tiles[homes] = 0
    tile = graph.features @ np.bincount(graph.kinds, tiles.ravel(), graph.features.shape[1])
    return signs * (totals[:CODES] + totals[CODES:, MIRRORED]), tile, hole


def slopes_by_knot(pairs, stages, graph, network, weights, homes):
    """Each pair is judged by the weights of its own stage, which is a blend of two knots."""
    totals = [np.zeros(each.shape) for each in weights]
    for stage in np.unique(stages):
        network = network.weighted(weights.at(stage).inputs)
        slopes = slopes_of(pairs[stages == stage], graph, network, homes)
        for total, each in zip(totals, slopes, strict=True):
            total += np.multiply.outer(blend(stage), each)
    return totals


class Learner:
    """One array of weights. A knot's row is the sum of a part that all share, and its own part."""

    def __init__(self, start):
        self._parts = np.zeros((1 + len(KNOTS), *np.shape(start)))
        self._parts[0] = start
        self._adam = Adam(self._parts.size)

    @property
    def rows(self):
        return self._parts[0] + self._parts[1:]

    def learn(self, slopes, rate):
        steps = self._adam.step(np.append(slopes.sum(axis=0), slopes)).reshape(self._parts.shape)
        steps[1:] /= 4
        self._parts -= rate * steps


def train(options):
    random, started, failures = np.random.default_rng(options.seed), time.process_time(), 0
    edges = (",".join(f"{a}-{b}" for a, b in g.edges) for g in graphs(options.rule, options.seed))
    spaces = [SearchSpace(sg.read_puzzle(f"{options.rule}:{each}")) for each in edges]
    inputs = random.normal(0.03, 0.05, (CODES, CHANNELS))
    starts = inputs, [1, 0, 0, 0, 0, 1, 0.5], np.zeros(HOLE_FAR + 1)
    rates = options.network_rate, options.rate, options.rate
    learners = [Learner(start) for start in starts]
    for step in range(options.steps):
        done, space = step / options.steps, spaces[random.integers(len(spaces))]
        width = round(options.width * (options.last_width / options.width) ** done)
        size, board = len(space.points), space.points.copy()
        has_several = options.rule == "graph" and random.random() < SHARE_WITH_SEVERAL_HOLES
        count = int((0.6 * size) ** random.random()) + 1 if has_several else 1
        colours, homes = np.arange(size), random.choice(size, count, replace=False)
        colours[homes] = HOLE
        weights = Weights(*(learner.rows for learner in learners))
        scoring = ByEncounters(crowding=0, weights=weights)
        goal = scoring.objective(space, space.target(colours, homes.tolist()))
        # Short walks give the ends of solutions, which a search from far away may not reach.
        place = walk(
            space.move_table, board, int(homes[0]), int(size * 200 ** random.random()), random
        )
        pairs, stages, solved = lessons(
            space, goal, board, place, width, 30 * size, UNIT, options, random
        )
        slopes = slopes_by_knot(
            pairs, stages, edge_windows_of(space), goal.terms[0], weights, homes
        )
        for learner, each, rate in zip(learners, slopes, rates, strict=True):
            learner.learn(each, rate * (1 - done))
        failures += not solved
        if (step + 1) % max(1, options.steps // 10) == 0:
            rounded = {name: rows.astype(np.float16) for name, rows in weights._asdict().items()}
            np.savez_compressed(options.output, **rounded)
            seconds = time.process_time() - started
            print(f"step {step + 1:,}: {seconds:.0f} s, {failures} boards unsolved", flush=True)
            failures = 0


if __name__ == "__main__":
    train(arguments())

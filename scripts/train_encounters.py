"""Learn the weights of the fast method's score for graphs, on random graphs of its own.

`imitation.py` says how. Slides are trained on graphs of several degrees and shapes. The weights for
moves that shift several tiles are trained on slide-and-swap.
"""

import argparse
import time

import networkx as nx
import numpy as np
from imitation import Adam, lessons, walk
from numba import njit

import slidegroup as sg
from slidegroup.solvers.beam.encounters import CODES, HOLE_FAR, KNOTS, UNIT, Weights, blend
from slidegroup.solvers.beam.kernels import HOLE
from slidegroup.solvers.beam.scorings import ByEncounters, links_of
from slidegroup.solvers.beam.space import SearchSpace


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule", choices=["graph", "swap"])
    parser.add_argument("output", help="such as src/slidegroup/solvers/beam/encounters-one.npz")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--last-width", type=int, default=64)
    parser.add_argument("--horizon", type=float, default=50)
    parser.add_argument("--rate", type=float, default=0.03)
    parser.add_argument("--pairs", type=int, default=3)
    return parser.parse_args()


def graphs(rule, seed):
    found = [nx.random_regular_graph(3, size, seed) for size in range(30, 130, 6)]
    if rule == "graph":
        found += [nx.random_regular_graph(4, 60, seed), nx.grid_2d_graph(6, 8)]
        found += [nx.hexagonal_lattice_graph(4, 4), nx.circular_ladder_graph(20)]
        sparse = (nx.gnm_random_graph(size, 3 * size // 2, seed) for size in (50, 70))
        found += [
            graph.subgraph(max(nx.biconnected_components(graph), key=len)) for graph in sparse
        ]
    return [nx.convert_node_labels_to_integers(g) for g in found if nx.is_connected(g)]


@njit(cache=True)
def slopes_of(pairs, blends, term, features, kinds, home, homeward):
    """How the favoured boards' scores grow with each weight, less how their rivals' do."""
    size, knots = pairs.shape[2], blends.shape[1]
    links = np.zeros((knots, CODES, CODES))
    tile, hole = np.zeros((knots, len(features))), np.zeros((knots, HOLE_FAR + 1))
    for number in range(len(pairs)):
        differs = pairs[number, 0] != pairs[number, 1]
        for knot in np.flatnonzero(blends[number]):
            for side in range(2):
                board, amount = pairs[number, side], blends[number, knot] * (1 - 2 * side)
                for cell in range(size):
                    if not differs[cell]:
                        continue
                    if board[cell] == home:
                        hole[knot, homeward[cell]] += amount
                    else:
                        for row in range(len(features)):
                            kind = kinds[board[cell] * size + cell]
                            tile[knot, row] += amount * features[row, kind]
                    for end in range(term.first[cell], term.first[cell + 1]):
                        other, opposite = term.facing[end, 0], term.facing[end, 1]
                        a, b = term.codes[board[cell], end], term.codes[board[other], opposite]
                        links[knot, a, b] += amount
                        links[knot, b, a] += 0 if differs[other] else amount
    return links, tile, hole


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
        steps[1:] /= 2
        self._parts -= rate * steps


def train(options):
    random, started, failures = np.random.default_rng(options.seed), time.process_time(), 0
    edges = (",".join(f"{a}-{b}" for a, b in g.edges) for g in graphs(options.rule, options.seed))
    spaces = [SearchSpace(sg.read_puzzle(f"{options.rule}:{each}")) for each in edges]
    starts = np.zeros((CODES, CODES)), [0, 0, 0, 0, 0, 0.7, 1], np.zeros(HOLE_FAR + 1)
    learners = [Learner(start) for start in starts]
    for step in range(options.steps):
        done, space = step / options.steps, spaces[random.integers(len(spaces))]
        width = round(options.width * (options.last_width / options.width) ** done)
        size, board = len(space.points), space.points.copy()
        colours, home = np.arange(size), int(random.integers(size))
        colours[home] = HOLE
        weights = Weights(*(learner.rows for learner in learners))
        scoring = ByEncounters(crowding=0, slack=0, weights=weights)
        goal = scoring.objective(space, space.target(colours, [home]))
        # Short walks give the ends of solutions, which a search from far away may not reach.
        place = walk(space.move_table, board, home, int(size * 200 ** random.random()), random)
        pairs, solved = lessons(space, goal, board, place, width, 30 * size, UNIT, options, random)
        blends = blend((pairs != space.points).mean(axis=(1, 2)))
        links = links_of(space)
        homeward = links.apart[home].clip(max=HOLE_FAR)
        slopes = slopes_of(
            pairs, blends, goal.terms[0], links.features, links.kinds, home, homeward
        )
        for learner, each in zip(learners, slopes, strict=True):
            learner.learn(each, options.rate * (1 - done))
        failures += not solved
        if (step + 1) % max(1, options.steps // 10) == 0:
            rounded = {name: rows.round(3) for name, rows in weights._asdict().items()}
            np.savez_compressed(options.output, **rounded)
            seconds = time.process_time() - started
            print(f"step {step + 1:,}: {seconds:.0f} s, {failures} boards unsolved", flush=True)
            failures = 0


if __name__ == "__main__":
    train(arguments())

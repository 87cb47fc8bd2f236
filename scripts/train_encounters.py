"""Learn the weights of the fast method's score for graphs, on random graphs of its own.

`imitation.py` says how. Slides are trained on graphs of several degrees and shapes. The weights for
moves that shift several tiles are trained on slide-and-swap.
"""

import argparse
import time

import networkx as nx
import numpy as np
from imitation import Adam, lessons, walk

import slidegroup as sg
from slidegroup.solvers.beam.encounters import CODES, UNIT, Weights, tile_features
from slidegroup.solvers.beam.kernels import HOLE
from slidegroup.solvers.beam.scorings import ByEncounters, links_of
from slidegroup.solvers.beam.space import SearchSpace


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule", choices=["graph", "swap"])
    parser.add_argument("output", help="such as src/slidegroup/solvers/beam/encounters-one.npz")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--last-width", type=int, default=128)
    parser.add_argument("--horizon", type=float, default=15)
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


def slopes_of(space, goal, pairs):
    """How the favoured boards' scores grow with each weight, less how their rivals' do."""
    (steps, links), (lengths, which), size = links_of(space), space.soft_lengths, len(space.points)
    by_costs, by_links, codes = np.zeros(size**2), np.zeros(CODES**2), goal.terms[0].codes
    for boards, sign in (pairs[:, 0], 1), (pairs[:, 1], -1):
        by_costs += sign * np.bincount((boards * size + space.points).ravel(), minlength=size**2)
        ends = codes[boards[:, links.cells], np.arange(len(links.cells))].astype(np.int64)
        by_links += sign * np.bincount(
            (ends * CODES + ends[:, links.opposite]).ravel(), None, CODES**2
        )
    by_costs *= np.repeat(goal.tile_costs.weights, size)
    return np.append(by_links, tile_features(steps.ravel(), lengths[which]) @ by_costs)


def train(options):
    random, started, failures = np.random.default_rng(options.seed), time.process_time(), 0
    edges = (",".join(f"{a}-{b}" for a, b in g.edges) for g in graphs(options.rule, options.seed))
    spaces = [SearchSpace(sg.read_puzzle(f"{options.rule}:{each}")) for each in edges]
    values = np.append(np.zeros(CODES**2), [0, 0, 0, 0, 0, 0.7, 1.0])
    adam = Adam(len(values))
    weights = Weights(values[: CODES**2].reshape(CODES, CODES), values[CODES**2 :])
    for step in range(options.steps):
        done, space = step / options.steps, spaces[random.integers(len(spaces))]
        width = round(options.width * (options.last_width / options.width) ** done)
        size, board = len(space.points), space.points.copy()
        colours, home = np.arange(size), int(random.integers(size))
        colours[home] = HOLE
        goal = ByEncounters(crowding=0, weights=weights).objective(
            space, space.target(colours, [home])
        )
        # Short walks give the ends of solutions, which a search from far away may not reach.
        place = walk(space.move_table, board, home, int(size * 50 ** random.random()), random)
        pairs, solved = lessons(space, goal, board, place, width, 30 * size, UNIT, options, random)
        values -= options.rate * (1 - done) * adam.step(slopes_of(space, goal, pairs))
        failures += not solved
        if (step + 1) % max(1, options.steps // 10) == 0:
            np.savez_compressed(options.output, **weights._asdict())
            seconds = time.process_time() - started
            print(f"step {step + 1:,}: {seconds:.0f} s, {failures} boards unsolved", flush=True)
            failures = 0


if __name__ == "__main__":
    train(arguments())

"""How many random moves scramble slide-and-swap on the cube?

python examples/mixing.py

The cube's graph is bipartite, so a walk that always moves never forgets the parity of its length.
This is the lazy walk, which stays where it is half of the time.
"""

import networkx as nx
import numpy as np

import slidegroup as sg

graph = sg.state_graph("swap:cube")
moves = nx.to_numpy_array(graph)
size = len(moves)
step = (np.eye(size) + moves / moves.sum(axis=1, keepdims=True)) / 2

# The first node is the goal. By symmetry, every other start mixes just as quickly.
chances, steps = np.eye(size)[0], 0
while np.abs(chances - 1 / size).sum() / 2 > 1 / 4:
    chances, steps = chances @ step, steps + 1
print(f"On {size:,} positions, the lazy walk comes within 1/4 of uniform in {steps} steps.")

cube = sg.arrays("swap:cube")
ends = cube.walks(10_000, steps // 2, seed=1).boards[:, -1]
print(f"After {steps // 2} moves the mean depth is {cube.distances(ends).mean():.1f};", end=" ")
print(f"over all positions it is {sg.depths('swap:cube').mean:.1f}.")

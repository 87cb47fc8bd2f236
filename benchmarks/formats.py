"""Reading: time against the size of a board, and graph6 against NetworkX.

python benchmarks/formats.py
"""

from random import Random

import networkx as nx
from harness import report, seconds

from slidegroup.formats.graphs import parse_graph, parse_graph_line
from slidegroup.formats.positions import parse_problems


def board_seconds(side, mark=" "):
    tiles = list(map(str, Random(1).sample(range(side * side), side * side)))
    text = "\n".join(mark.join(tiles[row : row + side]) for row in range(0, len(tiles), side))
    return seconds(lambda: parse_problems(text))


def compare(what, ours, theirs):
    taken = seconds(ours)
    report(f"{what}: NetworkX's time over ours", seconds(theirs) / taken, detail=f"{taken:.3f} s")


def main():
    small, large = board_seconds(250), board_seconds(1000)
    report("Time a cell, 1000x1000 over 250x250", large / small / 16, detail=f"{large:.2f} s")
    report("1000x1000 as CSV over plain rows", board_seconds(1000, ",") / large)
    code = nx.to_graph6_bytes(nx.circular_ladder_graph(1000), header=False).strip()
    compare(
        "graph6, 2,000 vertices",
        lambda: parse_graph_line(code.decode()),
        lambda: nx.from_graph6_bytes(code),
    )
    lines = list(nx.generate_edgelist(nx.circular_ladder_graph(5000), data=False))
    compare(
        "Edge list, 10,000 vertices",
        lambda: parse_graph("\n".join(lines)),
        lambda: nx.parse_edgelist(lines),
    )


if __name__ == "__main__":
    main()

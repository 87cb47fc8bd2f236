"""Depth tables and counts, against breadth-first search with a dictionary."""

import json
from collections import Counter
from random import Random

import pytest
from plain import distances

import slidegroup as sg
from slidegroup.tables.sweep.first_layers import first_layers

SMALL = [
    *(sg.read_puzzle(name) for name in ("1x1", "1x5", "2x2", "2x3", "3x2")),
    sg.read_puzzle("2x3", hole=2),
    sg.read_puzzle("2x3", metric="multi"),
    *(sg.read_puzzle(f"graph:{g}") for g in ("theta0", "FQhV?", "F?q`o", "DhC", "cycle9", "E~~w")),
    *(sg.read_puzzle(f"swap:{g}") for g in ("tetrahedron", "k33", "prism", "cube")),
    sg.read_puzzle("swap:prism", hole=3),
    sg.read_puzzle("design:symplectic2+"),
]


def histogram(depths):
    counts = Counter(depths)
    return tuple(counts[depth] for depth in range(max(counts) + 1))


@pytest.mark.parametrize("direction", ["to", "from"])
@pytest.mark.parametrize("puzzle", SMALL, ids=repr)
def test_every_position_has_its_true_depth(puzzle, direction):
    true = distances(puzzle, direction)
    table = sg.depth_table(puzzle, direction=direction)
    assert {p: d for d in range(table.radius + 1) for p in table.positions_at(d)} == true
    for position in Random(0).sample(list(true), min(25, len(true))):
        path = table.path(position)
        assert table.depth(position) == len(path) == true[position]
        if direction == "to":
            assert position.after(path.moves).is_solved
            assert table.next_move(position) == (path.moves or [None])[0]
        else:
            assert sg.apply(puzzle, path) == position


@pytest.mark.parametrize("direction", ["to", "from"])
@pytest.mark.parametrize("puzzle", [*SMALL, sg.read_puzzle("swap:GCZJd_")], ids=repr)
def test_counts_and_antipodes(puzzle, direction):
    true = distances(puzzle, direction)
    depths = sg.depths(puzzle, direction=direction)
    assert depths.complete
    assert depths.counts == histogram(true.values())
    closed = Counter(d for position, d in true.items() if position.place == puzzle.home)
    assert depths.closed_counts == tuple(closed[d] for d in range(depths.radius + 1))
    assert set(depths.antipodes) == {p for p, d in true.items() if d == depths.radius}
    layers = first_layers(puzzle, direction, 1000, sg.Budget())
    assert (*layers.counts, *layers.closed_counts) == depths.counts + depths.closed_counts


@pytest.mark.parametrize(
    ("name", "metric", "last"),
    [
        ("3x4", "single", (5390, 1115, 86, 18)),
        ("2x5", "multi", (30, 8, 5, 1)),
        ("m13", "single", (344925, 733500, 90852, 8)),
        ("m13-signed", "single", (11674, 108, 12, 1)),
        ("swap:petersen", "single", (595885, 156877, 2232, 4)),
    ],
)
def test_published_counts(name, metric, last):
    assert sg.depths(sg.read_puzzle(name, metric=metric)).counts[-4:] == last


@pytest.mark.parametrize("name", ["3x4", "pancake10"])
def test_threads_change_nothing(name):
    """These have layers that are large enough to be shared out."""
    assert sg.depths(name, budget=sg.Budget(threads=3)) == sg.depths(
        name, budget=sg.Budget(threads=1)
    )


@pytest.mark.parametrize("cells", [63, 64, 65, 255, 256, 257])
def test_sizes_where_packed_numbers_would_overflow(cells):
    assert sg.depths(f"1x{cells}").counts == (1,) * cells
    lollipop = [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2), *((v, v + 1) for v in range(3, cells - 1))]
    puzzle = sg.read_puzzle(lollipop, rule="graph", hole=cells - 1)
    assert sg.depths(puzzle).counts == histogram(distances(puzzle).values())


def test_first_layers_of_large_puzzles():
    assert sg.depths("5x5", max_depth=10).counts[-3:] == (862, 1904, 4538)
    part = sg.depths("3x3", max_depth=4)
    assert (part.counts, part.complete, part.antipodes) == ((1, 2, 4, 8, 16), False, ())
    assert sg.depths("2x2", max_depth=6).complete


@pytest.mark.parametrize("name", ["swap:prism", "swap:cube", "swap:GCY^B_", "2x3"])
def test_joint_table(name):
    puzzle = sg.read_puzzle(name)
    back, out = distances(puzzle, "to"), distances(puzzle, "from")
    both = sg.compare_directions(puzzle)
    assert both.joint == Counter((back[p], out[p]) for p in back)
    assert both.largest_gap == max(abs(back[p] - out[p]) for p in back)
    assert (len(both.path_to), len(both.path_from)) == (back[both.position], out[both.position])
    assert abs(len(both.path_to) - len(both.path_from)) == both.largest_gap


def test_samples_are_uniform_at_their_depth():
    puzzle, random = sg.read_puzzle("swap:cube"), Random(1)
    seen = Counter(sg.scramble(puzzle, depth=10, seed=random) for _ in range(1800))
    assert set(seen) == {p for p, d in distances(puzzle).items() if d == 10}
    assert min(seen.values()) > 65
    assert max(seen.values()) < 135


@pytest.mark.parametrize(
    ("name", "depth", "goal"),
    [("15", 0, None), ("15", 31, "spiral"), ("5x5", 18, None), ("swap:heawood", 12, None)],
)
def test_scrambles_of_large_puzzles_have_exactly_their_depth(name, depth, goal):
    position = sg.scramble(name, depth=depth, seed=3, goal=goal)
    assert sg.solve(position, goal=goal, method="optimal").length == depth
    assert sg.scramble(name, depth=depth, seed=3, goal=goal) == position


def test_refusals(cli):
    assert "the deepest lie at 31" in cli("scramble", "8", "--depth", 32).err
    for arguments in (["5x5"], ["3x4", "--memory", "1MB"], ["255x257"], ["5x5", "--max-depth", 60]):
        outcome = cli("depth", *arguments)
        assert (outcome.status, outcome.out) == (3, "")
        assert "memory" in outcome.err
    for arguments in (["1x65536"], ["256x256", "--max-depth", 2]):
        outcome = cli("depth", *arguments)
        assert (outcome.status, "limit of 65,535 cells" in outcome.err) == (2, True)
    with pytest.raises(sg.Unsolvable):
        sg.depth_table("2x2").depth("2 1/3 0")


def test_command_writes_each_format(cli, tmp_path):
    (answer,) = cli("depth", "2x2", "--json", "--output", tmp_path / "d.csv").answers
    assert (answer["counts"], answer["antipodes"]) == ([1, 2, 2, 2, 2, 2, 1], ["_ 3/2 1"])
    assert (tmp_path / "d.csv").read_text().startswith("depth,positions,closed\n0,1,1\n1,2,0\n")
    text = cli("depth", "2x2", "--output", tmp_path / "d.json", "--plot", tmp_path / "d.png").out
    assert "Greatest depth 6, mean 3.000" in text
    assert json.loads((tmp_path / "d.json").read_text()) == answer
    assert (tmp_path / "d.png").read_bytes().startswith(b"\x89PNG")
    assert cli("depth", "2x2", "--plot", tmp_path / "none" / "d.png").status == 2


@pytest.mark.parametrize("name", ["50x50", "swap:prism900", "7x7x7"])
@pytest.mark.parametrize("call", [sg.depths, sg.depth_table, sg.compare_directions])
def test_a_vast_puzzle_is_refused_though_its_size_has_thousands_of_digits(name, call):
    with pytest.raises(sg.OutOfMemory):
        call(name)

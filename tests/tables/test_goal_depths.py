"""Depths with alike tiles, wildcards, several holes and twisted pieces, against plain search."""

import math
from collections import Counter
from random import Random

import pytest
from boards import holeless
from plain import distances
from symmetric_puzzles import random_twist

import slidegroup as sg
from slidegroup.families.rectangle import on_lattice
from slidegroup.model.holes import Place
from slidegroup.model.labelling import position_count
from slidegroup.model.lattice import Lattice
from slidegroup.tables.index import bases
from slidegroup.tables.index.fibres import Orders, Twists
from slidegroup.tables.sweep.classes import ClassCount, can_count_classes
from slidegroup.tables.sweep.costs import depth_table_bytes, sweep_bytes
from slidegroup.tables.sweep.first_layers import first_layers

BOARDS = [
    *map(sg.read_puzzle, ["2x3", "2x4", "1x5", "torus2x3", "swap:k33", "swap:cube", "m13"]),
    *map(sg.read_puzzle, ["graph:theta0", "graph:cycle6", "graph:0-1,1-2,2-0,2-3,3-4,4-5,5-3"]),
    sg.read_puzzle("2x4", metric="multi"),
    on_lattice("walled", Lattice(3, 3, walls=(2,))),
]


def random_goal(board, random):
    holes = random.sample(range(board.degree), random.choice([1, 2, 3]) if board.graph else 1)
    palette = random.choice(
        ["ab", "abc?", "a??", "aaaaaabcd", "aaaaaaab", "abcdefg", "abcdefghijk?"]
    )
    marks = [random.choice("__?" if cell in holes else palette) for cell in range(board.degree)]
    return board.with_holes(holes).amended(marks=tuple(marks))


def small(draw, most=1500):
    while position_count(puzzle := draw()) > most:
        pass
    return puzzle


def check_against_plain_search(puzzle, direction, random):
    true = distances(puzzle, direction)
    depths, table = (work(puzzle, direction=direction) for work in (sg.depths, sg.depth_table))
    assert dict(enumerate(depths.counts)) == Counter(true.values())
    closed = Counter(depth for position, depth in true.items() if position.place == puzzle.home)
    assert Counter(dict(enumerate(depths.closed_counts))) == closed
    deepest = {position for position, depth in true.items() if depth == depths.radius}
    assert len(set(depths.antipodes) & deepest) == min(1000, len(deepest))
    layers = first_layers(puzzle, direction, 1000, sg.Budget())
    assert (tuple(layers.counts), set(layers.deepest)) == (depths.counts, deepest)
    if can_count_classes(puzzle):
        classes = ClassCount(puzzle, direction, None, sg.Budget()).run()
        assert classes[:2] == layers[:2]
        assert Counter(classes.deepest) == Counter(deepest)
    for depth in (0, min(3, table.radius)):
        assert Counter(map(true.get, set(table.positions_at(depth)))) == {
            depth: table.counts[depth]
        }
        assert true[table.sample(depth, random)] == depth
    for position in random.sample(list(true), min(10, len(true))):
        path = table.path(position)
        assert table.depth(position) == len(path) == true[position]
        back = [move.inverse() for move in reversed(path.moves)]
        assert position.after(path.moves if direction == "to" else back).is_solved
        assert path.start == (path.moves[0].source if path.moves else position.place)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_random_goals(board):
    random = Random(board.name)
    for direction in ("to", "from", "to"):
        check_against_plain_search(small(lambda: random_goal(board, random)), direction, random)


@pytest.mark.parametrize(
    ("name", "marks"), [("3x3", "aabbbccc_"), ("swap:cube", "_aabbccd"), ("2x4", "abbcc???")]
)
def test_every_fibre_gives_the_same_depths(name, marks, monkeypatch):
    puzzle = sg.read_puzzle(name).amended(marks=tuple(marks))
    choices = list(bases._with_orders(puzzle, bases._telling_colours(puzzle)))
    assert any(base.fibre.inner < len(base.fibre.parts) for base in choices)
    for base in choices:
        for module in ("sweep.whole", "sweep.costs", "depths"):
            monkeypatch.setattr(f"slidegroup.tables.{module}.base_of", lambda *_, b=base, **__: b)
        sg.clear_tables()
        check_against_plain_search(puzzle, "to", Random(0))


def test_a_coset_may_take_several_words():
    puzzle = sg.read_puzzle("4x4").amended(marks=tuple("aaaaabbbbbccccc_"))
    assert bases.base_of(puzzle).fibre == Orders((5, 5), 2)
    depths = sg.depths(puzzle)
    assert sum(depths.counts) == math.factorial(16) // 120**3
    assert list(depths.counts[:15]) == first_layers(puzzle, "to", 14, sg.Budget()).counts


def test_memory_follows_the_positions_that_look_different():
    colours = sg.read_puzzle("4x4").amended(marks=tuple("aabbaabbccddccd_"))
    for puzzle in (colours, sg.read_puzzle("3x4").with_holes([10, 11])):
        assert sweep_bytes(puzzle) < position_count(puzzle) / 3
    assert depth_table_bytes(sg.read_goal("15", "row").target_puzzle) < 10_000_000


def test_first_layers_with_more_places_than_can_be_listed():
    large, cut = (sg.read_puzzle(f"{n}x{n}") for n in (30, 7))
    large, cut = (b.with_holes(range(b.degree - 3, b.degree)) for b in (large, cut))
    assert sg.depths(large, max_depth=4).counts == sg.depths(cut, max_depth=4).counts
    with pytest.raises(sg.InputError, match="65,535 ways for the holes"):
        sg.depths(large)


def test_joint_table_with_wildcards():
    puzzle = sg.read_puzzle("swap:cube").amended(marks=tuple("??a?bc??"))
    back, out = distances(puzzle, "to"), distances(puzzle, "from")
    both = sg.compare_directions(puzzle)
    assert both.joint == Counter((back[p], out[p]) for p in back)
    assert (len(both.path_to), len(both.path_from)) == (back[both.position], out[both.position])


def test_a_goal_keeps_the_names_of_the_tiles(cli):
    table, goal = sg.depth_table("8", goal="spiral"), sg.read_goal("8", "spiral")
    assert (table.sample(0), table.depth("1 2 3/_ 8 4/7 6 5")) == (goal, 1)
    for position in sg.depths("8", goal="spiral").antipodes[:3]:
        assert position.after(table.path(position).moves) == goal
        assert table.depth(position) == 30
    row = sg.depth_table("8", goal="row")
    assert (row.counts[0], row.depth("1 2 _/8 7 3/6 5 4")) == (6, 1)
    assert row.depth(sg.scramble("8", goal="row", depth=12, seed=1)) == 12
    assert cli("depth", "8", "--goal", "row", "--json").answers[0]["counts"] == list(row.counts)


@pytest.mark.parametrize(
    ("name", "last", "layouts"),
    [
        ("pyraminx", (166276, 2457, 32), 360),
        ("skewb", (1455856, 81028, 90), 4320),
        ("2x2x2", (1887748, 623800, 2644), 5040),
    ],
)
def test_published_counts_of_twisty_puzzles(name, last, layouts):
    depths, table = sg.depths(name), sg.depth_table(name)
    assert depths.counts[-3:] == table.counts[-3:] == last
    assert len(table.addresses.rows) == table.addresses.base.layouts == layouts
    for position in (depths.antipodes[-1], table.sample(11, Random(0))):
        assert len(path := table.path(position)) == 11
        assert position.after(path.moves).is_solved


def twisty(random):
    """Random moves on orbits of pieces with two to four faces, known only by their stickers."""
    orbits = [(random.randint(1, 4), random.randint(1, 4)) for _ in range(random.randint(1, 3))]
    moves = []
    for number in range(random.randint(1, 3)):
        images = random_twist(orbits, random)
        shifts = tuple((a, b) for a, b in enumerate(images) if a != b)
        moves.append(sg.Move(0, 0, shifts, f"m{number}"))
    cells = tuple(map(str, range(len(images))))
    return sg.Puzzle("twisty", cells, lambda _: moves, 0, "names", own_places=(Place("", ()),))


def test_a_depth_is_sampled_where_arrangements_fill_whole_words():
    """Six flips take all 64 bits, so some words are negative numbers."""
    turn = tuple((sticker + 2) % 12 for sticker in range(12))
    table = sg.depth_table(holeless(turn, (1, 0, *range(2, 12))))
    for depth, count in enumerate(table.counts):
        drawn = {table.sample(depth, Random(seed)) for seed in range(8 * count)}
        assert drawn == set(table.positions_at(depth)) and len(drawn) == count
    back, out = (distances(table.puzzle, direction) for direction in ("to", "from"))
    assert sg.compare_directions(table.puzzle).joint == Counter((back[p], out[p]) for p in back)


def test_random_twisty_puzzles():
    random, fibres = Random(0), Counter()
    for number in range(40):
        puzzle = small(lambda: twisty(random))
        if number % 2:
            marks = (random.choice([cell, cell, "a", "?"]) for cell in puzzle.cells)
            puzzle = puzzle.amended(marks=tuple(marks))
        fibres[type(bases.base_of(puzzle).fibre), puzzle.goal.is_unique] += 1
        check_against_plain_search(puzzle, random.choice(["to", "from"]), random)
    assert min(fibres[Twists, True], fibres[Twists, False]) > 5

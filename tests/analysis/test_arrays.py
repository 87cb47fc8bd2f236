"""Arrays of boards, against breadth-first search and against the calls for one position."""

from collections import Counter

import numpy as np
import pytest
from plain import distances
from policies import heuristic_for
from showcase import MIXED
from small_puzzles import each_puzzle

import slidegroup as sg
from slidegroup.analysis.arrays import depths
from slidegroup.model.verdict import is_solvable
from slidegroup.solvers.optimal.entries import distances_of, find_entries


def shuffled(space, count):
    """Boards whose tiles have changed places and turned over, solvable or not."""
    random, puzzle, positions = np.random.default_rng(1), space.puzzle, []
    for position in space.decode(space.sample(count, seed=2)):
        tiles, empty = list(position.tiles), {*map(puzzle.cell_of, puzzle.holes(position.place))}
        cells = [puzzle.points_of(c) for c in range(len(puzzle.cells)) if c not in empty]
        for _ in range(2):
            a, b = (cells[index] for index in random.integers(len(cells), size=2))
            if len(a) == len(b):
                one, other = tiles[a.start : a.stop], tiles[b.start : b.stop]
                tiles[a.start : a.stop], tiles[b.start : b.stop] = other, one[1:] + one[:1]
        positions.append(sg.Position(puzzle, tuple(tiles), position.place))
    return positions


def agrees_with_single_calls(space, positions):
    boards = space.encode(positions)
    assert space.decode(boards) == positions
    assert [[space.names[n] for n in row] for row in boards] == [p.listing() for p in positions]
    verdicts = [is_solvable(position.relative_to(space.goal)) for position in positions]
    assert space.solvable(boards).tolist() == verdicts
    after, rows, moves = space.neighbours(boards)
    puzzle, steps = space.puzzle, list(space.puzzle.one_hole.moves())
    wanted = [
        (position.after([move]), row, puzzle.hole.step_of(move))
        for row, position in enumerate(positions)
        for move in puzzle.moves_from(position.place)
    ]
    assert list(zip(space.decode(after), rows, [steps[m] for m in moves], strict=True)) == wanted


@each_puzzle
def test_every_kind_of_puzzle_agrees_with_a_plain_search(puzzle):
    space, truth = sg.arrays(puzzle), distances(puzzle)
    agrees_with_single_calls(space, mixed := shuffled(space, 40))
    boards = space.encode(positions := [*truth, *mixed])
    exact = space.distances(boards)
    assert exact.tolist() == [truth.get(position, -1) for position in positions]
    for size in (0, 1, None):
        bounds = space.heuristic(boards, size)
        assert (bounds <= exact).all() and ((bounds < 0) == (exact < 0)).all()


@each_puzzle
def test_samples_are_uniform(puzzle):
    space, count = sg.arrays(puzzle), len(distances(puzzle))
    boards, times = np.unique(space.sample(30 * count, seed=1), axis=0, return_counts=True)
    assert set(space.decode(boards)) == set(distances(puzzle))
    assert ((times - 30) ** 2 / 30).sum() < count + 5 * (2 * count) ** 0.5


@pytest.mark.parametrize(
    "puzzle, goal",
    [
        ("15", "spiral"),
        ("15", "fringe"),
        ("3x3", "r g r/g b _/g r b"),
        ("m13", "a a a a a a b b b b b b _"),
        ("m13-signed", None),
        ("m13-dual", None),
        ("pyraminx", None),
        (MIXED, None),
        (sg.read_puzzle("7x7", holes=9), None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_larger_puzzles_and_other_goals(puzzle, goal):
    space = sg.arrays(puzzle, goal=goal)
    assert space.solvable(space.sample(50, seed=1)).all()
    agrees_with_single_calls(space, shuffled(space, 15))


@pytest.mark.parametrize("goal", [None, "blank-first", "spiral", "row", "a a b/b c c/d d _"])
def test_the_heuristic_lies_between_manhattan_and_the_truth(goal, monkeypatch):
    space = sg.arrays("8", goal=goal)
    boards = space.sample(2000, seed=1)
    exact, manhattan = space.distances(boards), space.heuristic(boards, 0)
    assert (space.heuristic(boards, 3) <= exact).all()
    assert manhattan.mean() < space.heuristic(boards, 3).mean()
    monkeypatch.setattr(depths, "depth_table_seconds", lambda *_: np.inf)
    assert (space.distances(boards[:10]) == exact[:10]).all()
    assert [sg.solve(p, goal=space.goal).length for p in space.decode(boards[:10])] == [*exact[:10]]


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_the_heuristic_is_the_searchs_own(metric):
    space = sg.arrays(puzzle := sg.read_puzzle("3x4", metric=metric))
    heuristic, boards = heuristic_for(puzzle, 3), space.sample(500, seed=1)
    positions = list(space.decode(boards))
    alone = np.column_stack([heuristic.entries(position) for position in positions])
    for entries, value in zip(alone.T, space.heuristic(boards, 3), strict=True):
        assert value == np.bincount(heuristic.ranking.views, distances_of(entries)).max()
    # There may be room to remember only some of the distances.
    tiles, places = np.array([p.tiles for p in positions]), np.array([p.place for p in positions])
    assert (find_entries(*heuristic, tiles, places, np.zeros(500, np.uint8)) == alone).all()


def test_known_values():
    korf = [[14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3]]
    assert sg.arrays("15", goal="blank-first").heuristic(korf, 0) == [41]
    eight = sg.arrays("8")
    counts = Counter(eight.distances(eight.sample(20_000, seed=1)).tolist())
    assert counts[24] / 20_000 == pytest.approx(24_047 / 181_440, rel=0.05)


def test_arrays_as_people_have_them():
    space = sg.arrays("2x3")
    boards = space.sample(5, seed=1)
    assert (boards == space.sample(5, seed=1)).all() and (boards != space.sample(5, seed=2)).any()
    kinds = [boards.astype(kind) for kind in (np.uint8, np.uint64, np.float32, ">i4")]
    for same in (*kinds, boards.tolist(), boards.reshape(5, 2, 3), np.asfortranarray(boards)):
        assert (space.distances(same) == space.distances(boards)).all()
    assert space.solvable([]).shape == space.heuristic(space.sample(0)).shape == (0,)
    assert space.neighbours([]).boards.shape == (0, 6)


@pytest.mark.parametrize(
    "row, words",
    [
        ([1, 2, 3, 3], "row 20000: it has 3 too often, and 0 is missing"),
        ([1, 2, 4, 0], "row 20000: 4, in column 2, is no tile"),
        ([1, 2, -1, 0], "row 20000: -1, in column 2"),
        ([1, 2, 259, 0], "row 20000: 259"),
        ([1, 2.5, 3, 0], "row 20000: 2.5"),
        ([1, np.nan, 3, 0], "row 20000: nan"),
        ([1, 2, 3], "row 20000 has another shape"),
    ],
)
def test_a_bad_row_is_named(row, words):
    space = sg.arrays("2x2")
    for ask in (space.solvable, space.distances, space.heuristic, space.neighbours, space.decode):
        with pytest.raises(sg.InputError, match=words):
            # So many rows fill more than one batch.
            ask([[1, 2, 3, 0]] * 20_000 + [row, [1, 2, 0, 3]])


def test_other_faults_are_told():
    space = sg.arrays("2x2")
    for ask, words in [
        (lambda: space.solvable([1, 2, 3, 0]), r"shape \(4,\)"),
        (lambda: space.solvable([list("1230")]), "str"),
        (lambda: space.heuristic([[1, 2, 3, 0]], -1), "0 or more"),
        (lambda: sg.arrays("60x60"), "limit is 2,500"),
    ]:
        with pytest.raises(sg.InputError, match=words):
            ask()
    with pytest.raises(sg.OutOfMemory):
        sg.arrays("2x2", budget=sg.Budget(memory=10**6)).sample(10**7)

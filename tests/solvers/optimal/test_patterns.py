"""The databases that are chosen for goals, several holes and generators, and their limits."""

from random import Random

import numpy as np
import pytest
from boards import holeless, marked
from policies import BUDGET, heuristic_for

import slidegroup as sg
from slidegroup.model.position import solved
from slidegroup.solvers.optimal.tree import Tree
from slidegroup.tables.patterns import databases
from slidegroup.tables.patterns.coding import coding_of
from slidegroup.tables.patterns.costs import partition_sizes
from slidegroup.tables.patterns.locality import row_length, transpose
from slidegroup.tables.patterns.partition import partition


def estimate(position, size):
    heuristic = heuristic_for(position.puzzle, size)
    return Tree(heuristic, position, 0, BUDGET).bound


def samples(puzzle):
    table = sg.depth_table(puzzle)
    return [(table.sample(depth, Random(depth)), depth) for depth in range(table.radius + 1)]


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("holes", [[8], [7, 8]])
def test_a_database_of_all_the_named_tiles_is_exact(holes, metric):
    puzzle = marked("3x3", "123??????", holes, metric=metric)
    assert all(estimate(position, 3) == depth for position, depth in samples(puzzle))
    assert sg.build_tables(puzzle).contents == "3 pattern databases"


@pytest.mark.parametrize("name", ["pyraminx", "pancake8", "topspin8"])
def test_databases_of_generators_never_overestimate(name):
    for position, depth in samples(sg.read_puzzle(name)):
        assert min(depth, 2) <= estimate(position, 4) <= depth


@pytest.mark.parametrize("size", range(4, 9))
def test_a_colour_stays_in_one_pattern(size):
    puzzle = marked("15", "aabbaabbccddccd_")
    colours = [{puzzle.marks[tile] for tile in tiles} for tiles in partition(puzzle, size)]
    assert sorted(colour for each in colours for colour in each) == [*"abcd"]
    assert (coding_of(puzzle, size).planes, coding_of(puzzle, 3).planes) == (1, 2)


def test_several_holes_get_several_views():
    puzzle = sg.read_puzzle("3x3").with_holes([7, 8])
    assert len(heuristic_for(puzzle, 4).tables.owners) > 1
    assert all(estimate(position, 4) <= depth for position, depth in samples(puzzle))


def test_a_pattern_keeps_to_one_orbit_and_one_face_of_each_piece():
    puzzle = sg.read_puzzle("pyraminx")
    for tiles in partition(puzzle, 4):
        cells = {puzzle.cell_of(tile) for tile in tiles}
        assert len(cells) == 4
        assert len({len(puzzle.points_of(cell)) for cell in cells}) == 1


def test_pieces_are_found_where_the_rule_names_none():
    pairs = holeless((2, 3, 4, 5, 0, 1), (3, 2, 1, 0, 4, 5))
    assert partition(pairs, 8) == [(0, 2, 4)]


@pytest.mark.parametrize(("layouts", "words", "planes"), [(1, 2, 1), (64, 2, 2), (1100, 84, 2)])
def test_a_transposed_database_has_every_bit_in_its_new_place(layouts, words, planes):
    def bits(array, *shape):
        return np.unpackbits(array.reshape(*shape, planes, 1).view(np.uint8), -1, bitorder="little")

    random = np.random.default_rng(layouts)
    swept = random.integers(-(2**63), 2**63, (layouts * words, planes))
    order, new = random.permutation(layouts), np.zeros((row_length(layouts) * words, planes), int)
    transpose(swept, order, new)
    # Both then have the axes plane, word, bit and layout.
    expected = bits(swept, layouts, words)[order].transpose(2, 1, 3, 0)
    found = bits(new, words, 64, -1).transpose(3, 0, 1, 2, 4).reshape(planes, words, 64, -1)
    assert (found[..., :layouts] == expected).all()


def test_past_the_limit_on_moves_the_search_is_plain():
    puzzle = sg.read_puzzle("5x5").with_holes(range(21, 25))
    position = solved(puzzle)
    for _ in range(12):
        position = position.after(puzzle.moves_from(position.place)[:1])
    assert partition_sizes(puzzle) == []
    assert sg.solve(position, method="optimal").optimal
    with pytest.raises(sg.InputError, match="65,536 moves"):
        sg.build_tables(puzzle)


def test_a_distance_past_what_a_search_holds_is_refused(monkeypatch):
    monkeypatch.setattr(databases, "FARTHEST", 10)
    with pytest.raises(sg.OutOfMemory, match="distances up to 10"):
        heuristic_for(marked("graph:cycle12", "a???????????", [11]), 1)

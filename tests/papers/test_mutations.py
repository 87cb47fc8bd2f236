"""Every check that is not circular can fail: some fault in a rule or in the library breaks it.

A check that merely raises does not count. It must compute a value, and a wrong one.
"""

import importlib
import pkgutil
from itertools import chain
from unittest import mock

import numpy as np
import pytest

import slidegroup as sg
from slidegroup import papers
from slidegroup.groups.automorphisms import Automorphism
from slidegroup.model.moves import Move, exchange
from slidegroup.papers import claims
from slidegroup.runtime.cache import forget_all

# A fault is called in place of a function, with that function before its arguments.


def only_slides(real, hole, cell, pairs):
    return real(hole, cell, [(hole, cell)])


def relabelled(real, name, blocks):
    swapped = {"1": "2", "2": "1", "3": "9", "9": "3"}
    return real(name, [[swapped.get(point, point) for point in block] for block in blocks])


def never_swaps(real, hole, cell, shifts):
    return exchange(hole, cell, [(hole, cell)])


def also_swaps_corners(real, grid, hole):
    extra = ((0, 3), (3, 0)) * (hole == 15)
    return [Move(move.source, move.target, move.shifts + extra) for move in real(grid, hole)]


def with_a_diagonal(real, grid, hole):
    return chain(real(grid, hole), [exchange(0, 5, [(0, 5)])] * (hole == 0))


def misjudged(real, *arguments):
    verdict = real(*arguments)
    return sg.Verdict(verdict.position, verdict.goal, not verdict.solvable, "")


def made_inner(real):
    listing = real().listing
    return Automorphism(listing, listing.conjugates(listing.rows, 1))


def without_last_stage(real, checks):
    crib = real(checks)
    return type(crib)(crib.puzzle, crib.stages[:-1], "")


def with_another_dictionary(real, name):
    return real(name)._replace(given={"dictionary": range(13)})


def takes_generators(real, puzzle, budget):
    return sg.loop_group(puzzle).generators, 11


def inverted(real, *arguments):
    return real(*arguments) ** -1


def but_last(real, *arguments):
    return real(*arguments)[:-1]


# What is replaced, the fault, and the checks that must then fail in each of some papers.
MUTATIONS = [
    ("families.design.exchange", only_slides, "blog", "generated whole_group"),
    ("model.puzzle.Puzzle.moves_from", but_last, "blog", "move_counts"),
    ("families.m13.design", relabelled, "blog",
     "line_through cem_is_plane dictionary_keeps_lines counters"),
    ("papers.claims.load_paper", with_another_dictionary, "blog", "translated"),
    ("families.design.exchange", only_slides, "siehler",
     "plane_shape closed_under_products game_group plane_group stage_lengths stabiliser_order "
     "sends"),
    ("families.m13.design", relabelled, "siehler",
     "line_through played tiles_on in_plane_group normalises order_generated orders_generated "
     "same_words word_value shape squares"),
    ("model.puzzle.Puzzle.move", lambda real, puzzle, a, b: real(puzzle, a, b) if b else None,
     "siehler", "reflections"),
    ("papers.siehler.reversed_path", lambda real, path: path, "siehler", "related_sequences"),
    ("papers.siehler.symmetry_group", lambda real, puzzle: real(puzzle, True), "siehler", "ovals"),
    ("groups.group.Group.stabiliser", lambda real, group, *points: real(group, *points[:2]),
     "siehler", "stabiliser_has_order stabiliser_orders"),
    ("groups.permutation.Permutation.__pow__", lambda real, a, power: real(a, abs(power) % 3),
     "siehler", "relations most_covered"),
    ("tables.depths.DepthTable.depths_of", lambda real, *given: np.roll(real(*given), 1),
     "siehler",
     "deepest generate_deepest deepest_rotations conjugators_into_deepest reported "
     "depth_keepers_are_plane image_is_deepest class_depths"),
    ("analysis.symmetry.classes_by_leader", lambda real, rows: dict([*real(rows).items()][:-1]),
     "siehler", "class_count class_sizes"),
    ("papers.siehler.m12_outer_automorphism", made_inner, "siehler",
     "outer_classes matching_are_outer"),
    ("groups.automorphisms.Automorphism.__call__", lambda real, _, element: element, "siehler",
     "image_under_f image_of_class"),
    ("papers.siehler.ByHand.method", without_last_stage, "siehler", "positions_solved"),
    ("families.swap.Move", never_swaps, "swap",
     "played_on_cube played_on_figure reverse_undoes group_order not_alternating intransitive "
     "without_three_cycle imprimitive cube_group orders_generated"),
    ("papers.swap.cubic_graphs", but_last, "swap", "graph_counts narrow_graphs"),
    ("model.puzzle.Puzzle.neighbours", but_last, "swap", "two_common_neighbours"),
    ("analysis.swapping.cube_vectors", lambda *_: (0, 1, 2, 3, 4, 5, 7, 6), "swap",
     "affine_moves linear_maps matrix"),
    ("analysis.swapping.shortest_undo",
     lambda real, game, move: sg.reverse_path(game, sg.Path(game, move.source, (move,))), "swap",
     "every_move_undone distances_differ"),
    ("papers.swap.way_out", lambda *_: [], "swap", "home_is_immaterial"),
    ("model.pushes.Rectangle.make_moves", also_swaps_corners, "drakeley chapple",
     "generator inverse_generator slides parity_decides"),
    ("model.pushes.Rectangle.make_moves", also_swaps_corners, "drakeley",
     "after word three_cycles_played"),
    ("model.pushes.Rectangle.make_moves", with_a_diagonal, "drakeley chapple", "generator_count"),
    ("model.pushes.Rectangle.make_moves", with_a_diagonal, "drakeley", "neighbours_differ"),
    ("api.verdicts.judge", misjudged, "drakeley chapple", "solvable"),
    ("api.verdicts.judge", misjudged, "drakeley", "connected"),
    ("analysis.snake.Snake.cells", lambda real, snake: real(snake)[::-1], "drakeley",
     "snapshot snapshot_cycles hole_cell row_to_start to_start"),
    ("analysis.snake.Snake.cells", lambda *_: tuple(range(16)), "chapple",
     "from_start makes_board"),
    ("model.position.play", lambda real, board, moves: real(board, moves[:-1]), "drakeley chapple",
     "standardised"),
    ("model.path.Path.permutation", inverted, "drakeley", "normalising normalising_row"),
    ("model.path.Path.text", lambda real, path: real(path, "hole"), "drakeley", "directions"),
    ("groups.product.factorise", lambda real, generators: real([*generators][:1]),
     "drakeley chapple", "consecutive_generate generated"),
    ("groups.permutation.Permutation.__mul__", lambda real, a, b: real(b, a), "drakeley chapple",
     "product"),
    ("groups.permutation.Permutation.__mul__", lambda real, a, b: b, "drakeley", "hole_ends_on"),
    ("groups.permutation.Permutation.__mul__", lambda real, a, b: b, "chapple",
     "cycles_as_transpositions same_products transpositions_as_adjacent"),
    ("groups.permutation.cycles_of", but_last, "chapple", "cycle_form"),
    ("papers.chapple.is_even", lambda real, images: images[0] < 2, "chapple", "even_and_odd"),
    ("papers.results.deepest_elements", takes_generators, "results", "deepest keeping_deepest"),
    ("model.puzzle.Puzzle.moves", lambda real, puzzle: [*real(puzzle)][1:], "results",
     "keeping_depths"),
    ("families.swap.Move", never_swaps, "results", "moves_keeping_cuts"),
    ("papers.results.cube_outer_automorphism", made_inner, "results",
     "cuts_give_outer inverse_transposes symmetries_fixed"),
]  # fmt: skip


@pytest.fixture
def mutate(monkeypatch, tmp_path):
    """What is computed under a fault is kept from every other test."""

    def replace(name, fault):
        real = pkgutil.resolve_name(f"slidegroup.{name}")
        function = getattr(real, "fget", None) or getattr(real, "func", real)

        def faulty(*arguments):
            return fault(function, *arguments)

        forget_all()
        return mock.patch(f"slidegroup.{name}", faulty if function is real else property(faulty))

    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path))
    yield replace
    forget_all()


def is_wrong(finding):
    return finding.status == "failed" and not str(finding.computed).startswith("no value")


@pytest.mark.parametrize(
    ("name", "fault", "names", "checks"), MUTATIONS, ids=[row[3].split()[0] for row in MUTATIONS]
)
def test_a_fault_fails_its_checks(name, fault, names, checks, mutate):
    modules = {each: importlib.import_module(f"slidegroup.papers.{each}") for each in names.split()}
    with mutate(name, fault):
        for each, module in modules.items():
            paper = claims.load_paper(each)
            checker = module.Checks(paper.given, sg.Budget())
            for check in checks.split():
                findings = (c.tested_by(checker) for c in paper.claims if c.check == check)
                assert any(map(is_wrong, findings)), f"{each}.{check}"


@pytest.mark.parametrize("name", papers.PAPERS)
def test_every_check_has_a_fault_or_is_marked_circular(name):
    checks = {claim.check for claim in claims.load_paper(name).claims if not claim.circular}
    assert checks == {c for *_, names, row in MUTATIONS if name in names for c in row.split()}


def test_a_failed_claim_fails_the_command(cli, mutate):
    with mutate("families.design.exchange", only_slides):
        outcome = cli("reproduce", "blog")
    assert (outcome.status, outcome.err) == (1, "")
    assert outcome.out.count("FAILED") >= 5

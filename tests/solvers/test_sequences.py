"""Sequences that move few pieces, against a plain search of every position."""

from itertools import product
from random import Random

import numpy as np
import pytest
from random_puzzles import KINDS, MARKINGS

import slidegroup as sg
from slidegroup.model.labelling import position_count
from slidegroup.solvers.near_pairs import NearPairs


def pieces_moved(position):
    puzzle = position.puzzle
    wanted, shown = puzzle.goal.colours, position.colours
    wrong = (p for p in range(puzzle.degree) if shown[p] != wanted[p] and p not in puzzle.goal.free)
    return len(set(map(puzzle.cell_of, wrong)))


def by_brute_force(puzzle, moved, longest):
    """The fewest moves that make each closed position with few pieces astray."""
    lengths = {sg.apply(puzzle, []): 0}
    queue = list(lengths)
    for position in queue:
        for move in puzzle.moves_from(position.place) if lengths[position] < longest else ():
            if (after := position.after(move)) not in lengths:
                lengths[after] = lengths[position] + 1
                queue.append(after)
    closed = (position for position in lengths if position.place == puzzle.home)
    return {each: lengths[each] for each in closed if 0 < pieces_moved(each) <= moved}


def agrees(puzzle, moved, longest):
    found = sg.sequences(puzzle, moved, max_length=longest)
    listed = [(sg.apply(puzzle, each.path), each) for each in found]
    wanted = by_brute_force(puzzle, moved, longest or 1000)
    assert {after: each.length for after, each in listed} == wanted
    assert [each.length for _, each in listed] == sorted(wanted.values())
    for after, each in listed:
        assert each.moved == pieces_moved(after)
        assert sg.apply(puzzle, each.commutator or each.path) == after
    assert found.complete or found.complete_to == longest
    return listed


@pytest.mark.parametrize("seed", range(3 * len(KINDS)))
def test_random_puzzles(seed, tmp_path):
    random, kind = Random(seed), list(KINDS.values())[seed // 3]
    marking = list(MARKINGS.values())[seed % 3]
    while position_count(puzzle := marking(random, *kind(random, tmp_path))[1]) > 1500:
        pass
    agrees(puzzle, random.randint(2, 5), random.choice([None, 5, 8]))


@pytest.mark.parametrize(
    ("name", "goal", "moved", "longest"),
    [
        ("4x4", None, 3, 10),
        ("3x3", "fringe", 2, 10),
        ("m13", None, 8, 4),
        ("swap:petersen", None, 3, 10),
        ("2x2x2", None, 5, 4),
        ("pancake7", None, 2, 5),
        ("board:a a b/b c c/_ d _", None, 2, 6),
    ],
)
def test_larger_puzzles_that_meet_in_the_middle(name, goal, moved, longest):
    assert agrees(
        sg.read_goal(name, goal).target_puzzle if goal else sg.read_puzzle(name), moved, longest
    )


@pytest.mark.parametrize("radius", [0, 1, 3, 20])
def test_near_pairs_are_those_that_comparing_every_pair_gives(radius):
    random = np.random.default_rng(radius)
    first, second = (random.integers(0, 2, (count, 13), np.uint8) for count in (900, 700))
    kinds = random.integers(0, 2, 900), random.integers(0, 2, 700)
    near = ((first[:, None] != second).sum(axis=2) <= radius) & np.equal.outer(*kinds)
    found = np.zeros_like(near)
    for ones, others in NearPairs(first, second, kinds, radius):
        found[ones, others] = True
    assert (found == near).all()


def test_every_commutator_of_two_turns_is_written_as_one():
    puzzle = sg.read_puzzle("2x2x2", generators="R,U")
    listed = {sg.apply(puzzle, s.path): s for s in sg.sequences(puzzle, 4, max_length=4)}
    for a, b in product(["R", "R'"], ["U", "U'"]):
        assert listed[sg.apply(puzzle, f"[{a}, {b}]")].commutator == f"[{a}, {b}]"


def test_the_command_says_how_far_its_list_is_complete(cli):
    assert cli("sequences", "2x2", "--moved", 3).out.endswith(
        "2 sequences. The list is complete.\n"
    )
    outcome = cli("sequences", "15", "--moved", 3, "--first", 1, "--json")
    assert outcome.answers[0].keys() >= {"length", "path", "moves", "cycles"}
    assert outcome.err == "1 sequence. The list is proved complete up to 3 moves.\n"
    outcome = cli("sequences", "15", "--moved", 3, "--max-length", 90, "--memory", "1MB")
    assert (outcome.status, "proved complete up to" in outcome.out) == (3, True)


@pytest.mark.parametrize(("name", "moved", "count"), [("15", 2, 0), ("pancake6", 3, 15 + 40)])
def test_the_search_ends_when_it_has_all_that_the_group_allows(name, moved, count):
    found = sg.sequences(name, moved, first=1000)
    assert (len(list(found)), found.complete) == (count, True)


def test_bare_stickers_are_counted_by_pieces():
    """Two stickers on each of seven pieces, which a ring turns and a swap flips."""
    ring = "(1,3,5,7,9,11,13)(2,4,6,8,10,12,14)"
    (first,) = sg.sequences(f"gens:{ring},(1,4,2,3)", 2, max_length=1, first=1)
    assert (first.moved, first.path.permutation.cycle_type) == (2, (4,))


def test_past_the_memory_come_the_fast_methods_three_cycles():
    """A 5x5 whose rows and columns shift round. Its 3-cycles of four moves are commutators."""
    lines = {f"R{n}": range(5 * n + 1, 5 * n + 6) for n in range(5)}
    lines |= {f"C{n}": range(n + 1, 26, 5) for n in range(5)}
    puzzle = sg.generated("rows", 25, {name: str(tuple(line)) for name, line in lines.items()})
    proved = {each.path.permutation for each in sg.sequences(puzzle, 3, max_length=4)}
    found, listed = sg.sequences(puzzle, 3, max_length=4, budget=sg.Budget(memory=20_000)), []
    with pytest.raises(sg.OutOfMemory):
        listed += found
    assert {each.path.permutation for each in listed} == proved != set()
    assert found.complete_to == 2 and not any(each.optimal for each in listed)

"""Each route on the rules that a bound or a pruning rule could wrongly assume away."""

import pickle
from random import Random

import networkx as nx
import pytest
from plain import distances
from policies import BUDGET, Fixed, heuristic_for, searched, size_of

import slidegroup as sg
from slidegroup.analysis import levels
from slidegroup.jobs.answers import exit_status
from slidegroup.model.holes import Place
from slidegroup.model.moves import Move, exchange
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import cache
from slidegroup.solvers import choice
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.optimal.plain_search import search_plainly
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.proof import Account, Proof
from slidegroup.solvers.optimal.tree import Tree
from slidegroup.tables.patterns.costs import partition_sizes


def rule(name, cells, moves, home=0, **options):
    moves = [move._replace(name=f"m{number}") for number, move in enumerate(moves)]
    names = tuple(str(cell + 1) for cell in range(cells))
    return Puzzle(name, names, lambda p: [m for m in moves if m.source == p], home, **options)


def cycle(source, target, *points):
    return Move(source, target, tuple(zip(points, points[1:] + points[:1], strict=True)))


def slides(*edges):
    return [exchange(a, b, [(a, b)]) for edge in edges for a, b in (edge, edge[::-1])]


DIAMOND = slides((0, 1), (1, 2), (2, 3), (3, 0), (0, 2))
ONE, NOWHERE = (Place("4", (3,)),), (Place("a", ()), Place("b", ()))
TURN = exchange(0, 0, [(2, 3), (4, 5)])
RULES = [
    rule("still hole", 4, [cycle(0, 0, 0, 1, 2), cycle(0, 0, 1, 2)], own_places=ONE),
    rule("still and sliding", 4, [*slides((0, 1), (1, 2), (2, 3)), cycle(0, 0, 1, 2, 3)]),
    # A symmetry takes each of these homes to another, and the twins to a move that has none.
    *(rule("twin slides", 4, [*DIAMOND, *DIAMOND[:1]], home) for home in range(4)),
    rule("one-way twins", 4, [cycle(p, (p + 1) % 4, p, (p + 1) % 4) for p in (0, 0, 1, 2, 3)], 1),
    rule("idle move", 4, [*DIAMOND, Move(1, 1, ())]),
    rule(
        "no hole, two places",
        4,
        [Move(0, 1, ()), cycle(1, 0, 0, 1, 2, 3), cycle(1, 1, 0, 1)],
        own_places=NOWHERE,
    ),
    rule(
        "faces",
        3,
        [
            *(
                exchange(a, b, [(2 * a, 2 * b), (2 * a + 1, 2 * b + 1)])
                for a, b, *_ in slides((0, 1), (1, 2), (2, 0))
            ),
            TURN,
        ],
        faces=2,
    ),
]


def every_shortest(position, true):
    if position.is_solved:
        return [()]
    steps = ((move, position.after([move])) for move in position.puzzle.moves_from(position.place))
    nearer = [(move, other) for move, other in steps if true[other] < true[position]]
    return [(move, *rest) for move, other in nearer for rest in every_shortest(other, true)]


@pytest.mark.parametrize("puzzle", RULES, ids=repr)
def test_every_route_lists_the_same_solutions(puzzle):
    true, table = distances(puzzle), sg.depth_table(puzzle)
    for position in list(true)[1:]:
        wanted = sorted(every_shortest(position, true))
        assert lower_bound(position) <= true[position]
        assert sorted(path.moves for path in table.paths(position)) == wanted
        assert sorted(search_plainly(position, Proof(), BUDGET)) == wanted
        for policy in (Fixed(tiles=1), Fixed(tiles=2)):
            assert sorted(searched(position, policy, True, proof=(proof := Proof()))) == wanted
            assert proof.lower_bound == true[position]
            assert searched(position, policy)[0] in wanted


def test_a_move_that_is_listed_twice_makes_one_solution():
    puzzle = Puzzle("twice", ("1", "2"), lambda p: [exchange(p, 1 - p, [(0, 1)])] * 2, 0)
    assert len(sg.shortest_solutions(solved(puzzle).after(puzzle.moves_from(0)[:1]))) == 1


def test_distances_past_what_a_database_holds():
    ring = rule("ring", 100, [cycle(0, 0, *range(100))], own_places=NOWHERE[:1])
    position = solved(ring).after(ring.moves_from(0) * 10)
    assert Tree(heuristic_for(ring, 1), position, 0, BUDGET).bound == 63
    assert len(searched(position, Fixed(tiles=1))[0]) == 90


def test_a_search_too_deep_for_the_memory_is_refused():
    position = sg.scramble(sg.read_puzzle(nx.cycle_graph(60)), seed=1)
    with pytest.raises(sg.OutOfMemory, match="moves deep"):
        searched(position, Policy(), budget=sg.Budget(memory=10**7))


def test_too_many_places_for_the_automaton():
    moves = [Move(p, (p + 1) % 600, ()) for p in range(600)] + [cycle(0, 0, 0, 1)] * 500
    places = tuple(Place(str(p), ()) for p in range(600))
    assert partition_sizes(rule("wide", 2, moves, own_places=places)) == []


def test_the_bound_holds_while_tables_are_swapped():
    class Restless(Policy):
        def tables(self, puzzle, current, *_):
            return size_of(puzzle, current.tiles % 4 + 1 if current else 1)

    position, proof, bounds = sg.read_position("8 6 7/2 5 4/3 0 1"), Proof(), []
    budget = sg.Budget(threads=1, progress=lambda *_: bounds.append(proof.lower_bound))
    assert len(searched(position, Restless(nodes_to_share=0), False, budget, None, proof)[0]) == 31
    assert bounds == sorted(bounds) and len(set(bounds)) > 2 and bounds[-1] <= 31
    assert len(proof.tables) == 4


def test_a_stop_before_the_verdict_claims_nothing(cli, monkeypatch):
    def late(_):
        raise sg.OutOfTime("too late")

    monkeypatch.setattr(choice, "is_solvable", late)
    (found,) = sg.solve_many("2 1/3 0", budget=BUDGET)
    assert (found["solvable"], exit_status(found)) == (None, 3)
    outcome = cli("solve", "2 1/3 0")
    assert outcome.status == 3 and "olvable" not in outcome.out


def test_a_share_of_the_time_quotes_the_whole():
    with pytest.raises(sg.OutOfTime, match=r"\(2 s\)"):
        sg.Budget(seconds=2).started().within(0.87).afresh(0).check()


def test_the_tasks_of_a_batch_share_an_account_on_a_worker():
    sent = pickle.dumps(Account())
    assert pickle.loads(sent) is pickle.loads(sent) is not pickle.loads(pickle.dumps(Account()))


def test_tables_make_way_for_the_next(tmp_path, monkeypatch):
    # A table that an earlier test had left in memory would need no room.
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path))
    first = sg.depth_table("2x4")
    assert sg.depth_table("2x4") is first
    assert sg.depth_table("2x3", budget=sg.Budget(memory=25_000)).radius == 21
    assert sg.depth_table("2x4") is not first


def test_a_table_past_the_allowance_outlasts_small_entries(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1_000_000)
    cache.forget_all()
    table = sg.depth_table("2x5")
    assert table.planes.nbytes > cache.MOST_BYTES
    cache.remember(("small",), lambda: 1)
    assert sg.depth_table("2x5") is table


@pytest.mark.parametrize("name", ["15", "9x9", "graph:heawood", "swap:dodecahedron"])
def test_an_impossible_depth_is_refused_at_once(name, ticking):
    """A search would use up this budget, whose message does not give the depth."""
    ticking(0.01)
    with pytest.raises((sg.InputError, sg.OutOfTime), match="999,999,999"):
        sg.scramble(name, seed=Random(0), depth=999_999_999, budget=sg.Budget(seconds=10))


@pytest.mark.parametrize("name", ["1x6", "2x2", "2x3", "2x4", "3x3", "graph:cycle9", "m13"])
def test_no_position_is_deeper_than_the_bound(name):
    assert sg.depths(name).radius <= levels._most_moves(sg.read_puzzle(name))

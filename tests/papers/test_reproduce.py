"""The papers' claims, and that they can fail."""

from collections import Counter
from itertools import combinations, permutations
from pathlib import Path

import networkx as nx
import pytest

import slidegroup as sg
from slidegroup import papers
from slidegroup.papers import swap
from slidegroup.papers.claims import Claim, Finding, load_paper
from slidegroup.papers.cubic_graphs import cubic_graphs, embeddings


def test_every_claim_holds_or_is_a_known_misprint(cli):
    outcome = cli("reproduce", "--json")
    statuses = Counter(answer["status"] for answer in outcome.answers)
    assert (outcome.status, statuses["failed"], statuses["misprint"]) == (0, 0, 16)
    restated = [answer for answer in outcome.answers if answer["status"] == "restated"]
    assert len(restated) == 12 and all(answer["note"] for answer in restated)
    assert {answer["paper"] for answer in outcome.answers} == set(papers.PAPERS)


def test_text_shows_both_values(cli):
    out = cli("reproduce", "Chapple").out
    assert "printed P2' to P2; computed P2 to P2'" in out
    assert "restated   Lemma 2.1." in out
    assert out.endswith("0 known misprints, 2 only restated, 0 failed.\n")
    assert cli("reproduce", "nobody").status == 2


@pytest.mark.parametrize(
    ("printed", "right", "computed", "status"),
    [
        ("(3,1,2)(5,4)", None, "(1 2 3)(4 5)", "confirmed"),
        ("(3,2,1)", None, "(1 2 3)", "failed"),
        (1, 2, 2, "misprint"),
        (1, 2, 1, "failed"),
        (1, 2, 3, "failed"),
        (True, False, False, "misprint"),
    ],
)
def test_judging(printed, right, computed, status):
    claim = Claim("", "", "", "", (), printed, right)
    assert Finding(claim, computed).status == status
    circular = Finding(claim._replace(circular=True), computed)
    assert circular.status == ("failed" if status == "failed" else "restated")


def test_the_manual_lists_every_misprint():
    manual = (Path(__file__).parents[2] / "docs" / "papers.md").read_text()
    for name in papers.PAPERS:
        for claim in load_paper(name).claims:
            assert claim.right is None or f"| {claim.where} |" in manual


@pytest.mark.parametrize(("size", "count"), [(4, 1), (6, 2), (8, 5), (10, 19)])
def test_cubic_graphs_are_cubic_connected_and_all_different(size, count):
    graphs = [nx.Graph(edges) for edges in cubic_graphs(size)]
    assert len(graphs) == count
    assert all(nx.is_connected(g) and nx.is_k_regular(g, 3) and len(g) == size for g in graphs)
    assert not any(nx.is_isomorphic(a, b) for a, b in combinations(graphs, 2))


def test_the_reconstructed_figures_cover_every_case_of_proposition_9():
    paper = load_paper("swap")
    figures = [
        claim.arguments[0]
        for claim in paper.claims
        if claim.check == "played_on_figure" and claim.arguments[0].startswith("y-x")
    ]
    for game in swap.Checks(paper.given, sg.Budget()).games[1:]:
        near = [game.neighbours(cell) for cell in range(game.degree)]
        edges = [(a, b) for a, b, _, _ in game.moves() if a < b]
        ways = (way for figure in figures for way in embeddings(figure, edges))
        covered = {(way["y"], way["x"], way["x0"], way["x1"]) for way in ways}
        assert covered == {(y, *rest) for y in range(game.degree) for rest in permutations(near[y])}

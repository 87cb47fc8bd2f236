"""Every command on every kind of puzzle, in both metrics.

Each cell is an answer that agrees with a plain search, or a refusal that docs/limits.md lists.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import plain
import pytest
from showcase import random_walk

import slidegroup as sg
from slidegroup.model.position import solved
from slidegroup.model.scramble import renamed_for

ROOT = Path(__file__).parents[1]
# Three corners that twist as they go round, and as two of them swap.
CORNERS = "gens:Set C 3 3\nSolved\nEnd\nMove A\nC\n2 3 1\n1 0 0\nEnd\nMove B\nC\n2 1 3\n1 2 0\nEnd"

# A puzzle, and its options.
KINDS = {
    "plain": ("2x3", {}),
    "goal": ("2x3", {"goal": "2 _ 1/3 5 4"}),
    "alike": ("2x3", {"goal": "a a b/c b _"}),
    "wildcards": ("2x3", {"goal": "row"}),
    "holes": ("2x3", {"holes": 2}),
    "walls": ("board:1 2 3/4 @ 5/6 7 _", {}),
    "torus": ("torus1x5", {}),
    "torus-holes": ("torus2x3", {"holes": 3}),
    "mixed": ("board:a a @/b _ ?/? _ @", {}),
    "graph": ("graph:theta0", {}),
    "swap": ("swap:k33", {}),
    "one-way": (str(ROOT / "examples" / "trapdoor.toml"), {}),
    "rule": (str(ROOT / "examples" / "turntable.toml"), {}),
    "faces": (CORNERS, {}),
    "generators": ("gens:(1,2,3,4,5),(1,2)", {}),
    "generators-goal": ("topspin6", {"goal": "a a b ? ? c"}),
}
NO_ROWS = "has no rows to push along"
REFUSED_IN_MULTI = {
    "torus-holes": "two pushes join them",
    **dict.fromkeys(["graph", "swap", "one-way", "rule"], NO_ROWS),
}


@dataclass
class Case:
    """A command line's puzzle, and the true depth of each of its positions, by their text."""

    cli: object
    name: str
    options: dict

    def __post_init__(self):
        variant = {key: value for key, value in self.options.items() if key != "goal"}
        board = sg.read_puzzle(self.name, **variant)
        self.goal = sg.read_goal(board, self.options.get("goal")) or solved(board)
        self.truth = plain.distances(self.goal.target_puzzle)
        self.counts = list(Counter(self.truth.values()).values())
        self.start = renamed_for(list(self.truth)[-1], self.goal)
        self.radius = len(self.counts) - 1

    def __call__(self, command, *arguments, status=0):
        outcome = self.cli(*command.split(), self.name, *arguments, *flags(self.options))
        assert outcome.status == status, outcome.err
        return outcome

    def answer(self, command, *arguments):
        (answer,) = self(command, *arguments, "--json").answers
        return answer

    def depth(self, position):
        if isinstance(position, str):
            position = sg.read_position(self.goal.puzzle, position)
        return self.truth[position.relative_to(self.goal)]

    def played(self, moves):
        return self.start.after(sg.read_path(self.start.puzzle, moves, start=self.start).moves)


def flags(options):
    return [f"--{key}={value}" for key, value in options.items()]


def check(case):
    answer = case.answer("check", case.start, "--explain")
    assert answer["solvable"] and answer["explanation"]
    tiles = case.start.listing()
    a, b = [cell for cell, tile in enumerate(tiles) if tile != "_"][:2]
    tiles[a], tiles[b] = tiles[b], tiles[a]
    swapped = sg.read_position(case.goal.puzzle, tiles)
    case("check", swapped, status=swapped.relative_to(case.goal) not in case.truth)


def solve(case):
    for method in ("auto", "optimal", "fast", "hand"):
        answer = case.answer("solve", case.start, "--method", method, "--stats")
        assert case.depth(case.played(answer["moves"])) == 0
        assert answer["lower_bound"] <= case.radius <= answer["length"]
        assert answer["length"] == case.radius if answer["optimal"] else method == "hand"


def apply(case):
    printed = case("solve", case.start, "--json").out
    assert case.depth(case.answer("apply", printed, "--from", case.start)["position"]) == 0


def scramble(case):
    every = case("scramble", "--count", len(case.truth), "--distinct").out.splitlines()
    assert list(Counter(sorted(map(case.depth, every))).values()) == case.counts
    assert case.depth(case.answer("scramble", "--depth", 2)["position"]) == 2
    too_many = case("scramble", "--depth=2", "--count=999", "--distinct", status=2)
    assert f"only {case.counts[2]} different" in too_many.err


def review(case):
    path = random_walk(case.start, 12, Random(1))
    met = accumulate(path.moves, lambda position, move: position.after([move]), initial=case.start)
    answer = case.answer("review", case.start, path)
    assert answer["optimal"] and answer["distances"] == list(map(case.depth, met))
    assert case.depth(case.played(answer["line"])) == 0


def depth(case):
    answer = case.answer("depth", "--joint")
    assert answer["counts"] == case.counts == case.answer("depth", "--work", "sweep")["counts"]
    assert case.answer("depth", "--max-depth", 2)["counts"] == case.counts[:3]
    away = Counter(plain.distances(case.goal.target_puzzle, "from").values())
    assert case.answer("depth", "--direction=from")["counts"] == list(away.values())


def group(case):
    assert case.answer("group")["positions"] == str(len(case.truth))
    assert "Group(" in case("group", "--gap").out and "tabular" in case("group", "--latex").out


def symmetry(case):
    answer, home = case.answer("symmetry"), case.goal.place
    closed = [depth for position, depth in case.truth.items() if position.place == home]
    assert answer["greatest_depth"] == max(closed) and not answer["left_out"]


def crib(case):
    by_hand = case.answer("solve", case.start, "--method=hand")
    assert case.answer("crib")["stages"] and by_hand["steps"]


def draw(case):
    strip = ElementTree.fromstring(case("draw", case.start, "--solve", "--strip", "-o", "-").out)
    assert len(strip.findall(".//*[@class='board']")) == case.radius + 1
    case("draw", case.start, "-o", "board.tex")
    drawn = re.findall(r"\\bfseries (\w+)", Path("board.tex").read_text())
    assert sorted(drawn) == sorted(re.findall(r"[^\W_]+", str(case.start)))


def play(case):
    case("play", case.start, "--solve", "--export", "page.html")
    (choices,) = re.findall(r'"choices": ?\[(.*?)\]', Path("page.html").read_text("utf-8"))
    assert len(choices.split(",")) == case.radius


def tables(case):
    assert Path(case.answer("tables build")["path"]).exists()
    assert case.answer("solve", case.start, "--method=optimal")["length"] == case.radius


def arrays(case):
    space = sg.arrays(case.goal.puzzle, goal=case.goal)
    boards = space.encode(renamed_for(position, case.goal) for position in case.truth)
    assert space.distances(boards).tolist() == list(case.truth.values())
    assert (space.heuristic(boards) <= space.distances(boards)).all()


TOOLS = [
    check, solve, apply, scramble, review, depth, group, symmetry, crib, draw, play, tables, arrays,
]  # fmt: skip
CELLS = [(kind, "single") for kind in KINDS]
CELLS += [(kind, "multi") for kind in KINDS if kind not in REFUSED_IN_MULTI]


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(("kind", "metric"), CELLS)
def test_an_answer_agrees_with_a_plain_search(cli, kind, metric, tool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, options = KINDS[kind]
    tool(Case(cli, name, options | {"metric": metric}))


@pytest.mark.parametrize(
    ("kind", "metric"), [cell for cell in CELLS if cell[0] not in ("one-way", "rule", "faces")]
)
def test_a_census_agrees_too_where_a_puzzle_fits_one_line(cli, kind, metric, tmp_path):
    name, options = KINDS[kind][0], KINDS[kind][1] | {"metric": metric}
    (lines := tmp_path / "lines").write_text(name.rpartition(":")[2])
    family = re.match("[a-z]*", name)[0] or "rectangle"
    outcome = cli("census", family, lines, *flags(options), "--depth", "--threads=1", "--json")
    (row,), case = outcome.answers, Case(cli, name, options)
    assert (row["positions"], row["depth"]) == (str(len(case.truth)), case.radius)


@pytest.mark.parametrize(("kind", "reason"), REFUSED_IN_MULTI.items())
def test_a_refusal_gives_a_reason_that_the_manual_lists(cli, kind, reason):
    assert reason in " ".join((ROOT / "docs" / "limits.md").read_text().split())
    (name, options), start = KINDS[kind], "()"
    for command, *rest in [
        ["check", start], ["solve", start], ["apply", ""], ["scramble"], ["review", start, ""],
        ["depth"], ["group"], ["symmetry"], ["crib"], ["draw", "-o", "-"],
        ["play", "--export", "unwritten.html"], ["tables build"],
    ]:  # fmt: skip
        outcome = cli(*command.split(), name, *rest, *flags(options), "--metric=multi")
        assert outcome.status == 2 and reason in outcome.err

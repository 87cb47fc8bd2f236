"""Every command on every kind of puzzle, in both metrics.

Each cell is an answer that agrees with a plain search, or a refusal that docs/limits.md lists.
A named family differs from `generators` only in how it is made and written, so it takes one metric
unless `SLIDEGROUP_EXHAUSTIVE=1`. That also tries every command on puzzles too large to list.
"""

import os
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
ONE_WAY = 'gens:{"generators": {"L": [1, 2, 3, 0], "X": [1, 0, 2, 3]}}'
FAMILIES = {
    "cayleypy": (ONE_WAY, {}),
    "inverses": (ONE_WAY, {"inverses": True}),
    "burnt": ("burnt-pancake3", {}),
    "lrx": ("lrx4", {}),
    "wreath": ("wreath4", {"goal": "a a b b c c"}),
    "globe": ("globe2x1", {}),
    "cube2": ("2x2x2", {"generators": "U2,R2,F2"}),
    "cube3": ("3x3x3", {"generators": "U2,R2"}),
    "cube4": ("4x4x4", {"generators": "U,Uw"}),
    "slices": ("3x3x3", {"generators": "M,E2"}),
    "pyraminx": ("pyraminx", {"generators": "U,R"}),
    "megaminx": ("megaminx", {"generators": "U,D"}),
}
IS_EXHAUSTIVE = bool(os.getenv("SLIDEGROUP_EXHAUSTIVE"))
LARGE = ["2x2x2", "pyraminx", "skewb", "3x3x3", "4x4x4", "5x5x5", "megaminx"]
LARGE += ["burnt-pancake12", "lrx14", "wreath12", "globe3x4"]
NO_ROWS = "has no rows to push along"
REFUSED_IN_MULTI = {
    "torus-holes": "two pushes would join them",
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
        self.radius, self.is_for_hands = len(self.counts) - 1, board.degree <= 64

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
    return [f"--{key}" + f"={value}" * (value is not True) for key, value in options.items()]


def check(case):
    answer = case.answer("check", case.start, "--explain")
    assert answer["solvable"] and answer["explanation"]
    tiles = case.start.listing()
    a, b = [cell for cell, tile in enumerate(tiles) if tile != "_"][:2]
    tiles[a], tiles[b] = tiles[b], tiles[a]
    swapped = sg.read_position(case.goal.puzzle, tiles)
    case("check", swapped, status=swapped.relative_to(case.goal) not in case.truth)


def solve(case):
    for method in ("auto", "optimal", "fast", "hand")[: 3 + case.is_for_hands]:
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
    for layers in 2, 3:
        saved = case.answer("depth", "--max-depth", layers - 1, "--checkpoint", "saved")
        assert saved["counts"] == case.counts[:layers]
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
    if not case.is_for_hands:
        assert "too large for a by-hand method" in case("crib", status=2).err
        return
    by_hand = case.answer("solve", case.start, "--method=hand")
    assert case.answer("crib")["stages"] and by_hand["steps"]


def draw(case):
    strip = ElementTree.fromstring(case("draw", case.start, "--solve", "--strip", "-o", "-").out)
    assert len(strip.findall(".//*[@class='board']")) == case.radius + 1
    case("draw", case.start, "-o", "board.tex")
    drawn = re.findall(r"\\bfseries (\w+)", tex := Path("board.tex").read_text())
    if "generators" in case.options:
        # A twisty puzzle is a net of coloured stickers.
        assert tex.count("\\path") >= case.start.puzzle.degree
    else:
        assert sorted(drawn) == sorted(re.findall(r"[^\W_]+", str(case.start)))


def play(case):
    case("play", case.start, "--solve", "--export", "page.html")
    (choices,) = re.findall(r'"choices": ?\[(.*?)\]', Path("page.html").read_text("utf-8"))
    assert len(choices.split(",")) == case.radius


def tables(case):
    assert Path(case.answer("tables build")["path"]).exists()
    assert case.answer("solve", case.start, "--method=optimal")["length"] == case.radius
    case("tables build", "--method=fast")
    assert case.answer("solve", case.start, "--method=fast")["length"] == case.radius


def prepare(case):
    puzzle = sg.prepare(case.goal.puzzle, goal=case.goal)
    assert sg.solve(puzzle, case.start, goal=case.goal).length == case.radius


def longer(case):
    start = next(position for position, depth in case.truth.items() if depth == 2)
    case.start = renamed_for(start, case.goal)
    answers = case("solve", case.start, "--all", "--slack=2", "--first=30", "--json").answers
    lengths = [answer["length"] for answer in answers]
    assert lengths == sorted(lengths) and lengths[0] == 2 and lengths[-1] <= 4
    assert len({answer["moves"] for answer in answers}) == len(answers)
    for answer in answers:
        assert case.depth(case.played(answer["moves"])) == 0
        assert answer["optimal"] == (answer["length"] == 2)


def walk(case):
    for answer in case("scramble", "--walk=3", "--count=4", "--seed=1", "--json").answers:
        path = sg.read_path(case.goal.puzzle, answer["moves"], start=case.goal)
        assert len(path) == 3
        assert case.goal.after(path) == sg.read_position(case.goal.puzzle, answer["position"])


def sequences(case):
    """With every piece free to move, there is one for each position that has the hole at home."""
    target = case.goal.target_puzzle
    answers = case("sequences", "--moved", len(target.cells), "--max-length=8", "--json").answers
    made = [
        case.goal.after(sg.read_path(case.goal.puzzle, a["moves"], start=case.goal))
        for a in answers
    ]
    listed = {
        each.relative_to(case.goal): a["length"] for each, a in zip(made, answers, strict=True)
    }
    away = plain.distances(target, "from")
    closed = {each: n for each, n in away.items() if each.place == target.home and 0 < n <= 8}
    assert listed == closed or target.goal.loose_holes
    assert all(away[each] <= length for each, length in listed.items())


def state_graph(case):
    graph = sg.state_graph(case.goal.puzzle, goal=case.goal, directed=True)
    assert len(graph) == len(case.truth)
    for position, depth in graph.nodes(data="depth"):
        # Under a goal with wildcards, the tiles that do not matter have no names.
        assert depth == (case.truth[position] if case.goal.free else case.depth(position))
    for here, there in graph.edges:
        assert there in map(here.after, here.puzzle.moves_from(here.place))


def rule(case):
    variant = {key: value for key, value in case.options.items() if key != "goal"}
    (answer,) = case.cli("rule", case.name, "--moves", "--json", *flags(variant)).answers
    assert answer["cells"] == list(case.goal.puzzle.cells) and answer["moves"]


def arrays(case):
    space = sg.arrays(case.goal.puzzle, goal=case.goal)
    boards = space.encode(renamed_for(position, case.goal) for position in case.truth)
    assert space.distances(boards).tolist() == list(case.truth.values())
    assert (space.heuristic(boards) <= space.distances(boards)).all()


TOOLS = [
    check, solve, apply, scramble, review, depth, group, symmetry, crib, draw, play, tables, arrays,
    prepare, longer, walk, sequences, state_graph, rule,
]  # fmt: skip
CELLS = [(kind, "single") for kind in KINDS]
CELLS += [(kind, "multi") for kind in KINDS if kind not in REFUSED_IN_MULTI]
FAMILY_CELLS = [
    (kind, metric)
    for number, kind in enumerate(FAMILIES)
    for turn, metric in enumerate(["single", "multi"])
    if IS_EXHAUSTIVE or turn == number % 2
]


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(("kind", "metric"), CELLS + FAMILY_CELLS)
def test_an_answer_agrees_with_a_plain_search(cli, kind, metric, tool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, options = (KINDS | FAMILIES)[kind]
    tool(Case(cli, name, options | {"metric": metric}))


@pytest.mark.skipif(not IS_EXHAUSTIVE, reason="these build large tables")
@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("name", LARGE)
def test_every_command_answers_on_a_large_puzzle(cli, name, metric, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def answers(command, *arguments):
        outcome = cli(*command.split(), name, *arguments, "--metric", metric, "--json")
        assert outcome.status == 0, outcome.err
        return outcome.answers

    def solves(moves, start):
        puzzle = sg.read_puzzle(name, metric=metric)
        return sg.read_position(puzzle, start).after(moves).is_solved

    (walked,), (far,) = answers("scramble", "--walk=3", "--seed=1"), answers("scramble", "--seed=1")
    near, far = walked["position"], far["position"]
    assert answers("check", far, "--explain")[0]["solvable"]
    assert answers("apply", walked["moves"])[0]["position"] == near
    assert solves(answers("solve", far, "--method=fast")[0]["moves"], far)
    shortest, *others = answers("solve", near, "--all", "--slack=1", "--first=5")
    assert shortest["length"] <= 3 and all(solves(a["moves"], near) for a in [shortest, *others])
    assert answers("review", near, shortest["moves"])[0]["optimal"]
    counts = answers("depth", "--max-depth=2")[0]["counts"]
    assert counts == answers("depth", "--max-depth=2", "--work=sweep")[0]["counts"]
    assert len(answers("scramble", "--depth=2", "--distinct", "--count", counts[2])) == counts[2]
    assert int(answers("group")[0]["positions"]) > sum(counts) and answers("rule")[0]["moves"]
    assert all(each["moved"] <= 9 for each in answers("sequences", "--moved=9", "--max-length=4"))
    assert cli("draw", name, far, "-o", "board.svg").status == 0
    assert cli("play", name, far, "--export", "page.html").status == 0
    with pytest.raises((sg.InputError, sg.OutOfMemory)):
        sg.state_graph(name, budget=sg.Budget(memory=10**8))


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
        ["sequences", "--moved=3"], ["rule"],
    ]:  # fmt: skip
        outcome = cli(*command.split(), name, *rest, *flags(options), "--metric=multi")
        assert outcome.status == 2 and reason in outcome.err

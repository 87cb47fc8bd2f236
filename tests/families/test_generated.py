"""Puzzles with no hole: the named ones, both metrics, verdicts, symmetries and pictures."""

import cmath
import math
import pickle
import shutil
import subprocess
from collections import Counter
from itertools import count
from random import Random

import pytest

import slidegroup as sg
from slidegroup.families.generated import Cell, generated
from slidegroup.groups.permutation import compose, identity, inverse
from slidegroup.model.certificate import certify
from slidegroup.model.invariants import BrokenLaw
from slidegroup.model.position import solved
from slidegroup.model.setting import Setting
from slidegroup.model.symmetries import board_symmetries
from slidegroup.model.verdict import is_solvable
from slidegroup.pictures.geometry import geometry_of


def first_layers(puzzle, depth):
    """By plain breadth-first search."""
    moves, seen = list(puzzle.generators.moves), {identity(puzzle.degree)}
    layer, counts = seen, [1]
    while len(counts) <= depth and (
        layer := {compose(images, move) for images in layer for move in moves} - seen
    ):
        seen = seen | layer
        counts.append(len(layer))
    return counts


def random_element(cells, random):
    """Any way of laying the pieces on cells of their kind."""
    fronts = [sum(cell.faces for cell in cells[:n]) for n in range(len(cells))]
    images = []
    for kind in dict.fromkeys(cell.kind for cell in cells):
        own = [n for n, cell in enumerate(cells) if cell.kind == kind]
        for n in random.sample(own, len(own)) if random.random() < 0.8 else own:
            turns = random.randrange(faces := cells[n].faces)
            images += [fronts[n] + (face + turns) % faces for face in range(faces)]
    return tuple(images)


def random_pieces(random):
    shapes = [(kind, random.randint(1, 4), random.randint(1, 4)) for kind in ("corner", "edge")]
    names = map(str, count(1))
    cells = [Cell(next(names), faces, kind) for kind, size, faces in shapes for _ in range(size)]
    moves = {name: random_element(cells, random) for name in "ab"}
    if set(moves.values()) == {identity(len(moves["a"]))}:
        return random_pieces(random)
    return generated("random", cells, moves), cells


# OEIS A079744, A079745, A079761 and A079762, and CayleyPy's tables.
@pytest.mark.parametrize(
    ("name", "metric", "order", "layers"),
    [
        ("pyraminx", None, 933_120, [1, 8, 48, 288, 1728]),
        ("skewb", None, 3_149_280, [1, 8, 48, 288, 1728, 10248]),
        ("2x2x2", None, 3_674_160, [1, 9, 54, 321, 1847]),
        ("2x2x2", "single", 3_674_160, [1, 6, 27, 120, 534, 2256]),
        ("pancake6", None, 720, [1, 5, 20, 79, 199, 281, 133, 2]),
        ("topspin5", None, 10, [1, 3, 4, 2]),
        ("topspin6", None, 720, [1, 3, 6, 11, 20, 37, 63, 103, 165, 152, 106, 46, 7]),
    ],
)
def test_published_counts(name, metric, order, layers):
    puzzle = sg.read_puzzle(name, metric=metric)
    assert sg.loop_group(puzzle).order == order
    assert first_layers(puzzle, len(layers) - 1) == layers
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("name", "metric", "names"),
    [
        ("gens:R:=(1,2,3,4,5)", "single", "R R'"),
        ("gens:R:=(1,2,3,4,5)", "multi", "R R2 R2' R'"),
        ("gens:f1:=(1,2,3,4)", "multi", "f1 f1^2 f1'"),
        ("gens:L:=(1,2,3); R:=L^-1; X:=(1,2); I:=()", "single", "L R X"),
        ("gens:R:=(1,2,3,4); R2:=(1,2)", "multi", "R R^2 R' R2"),
    ],
)
def test_moves_are_named_so_that_they_read_back(name, metric, names):
    puzzle = sg.read_puzzle(name, metric=metric)
    assert str(path := sg.Path(puzzle, 0, puzzle.moves_from(0))) == names
    assert sg.read_path(puzzle, names) == path


@pytest.mark.skipif(not shutil.which("gap"), reason="GAP is not installed")
def test_orders_agree_with_gap():
    random, texts = Random(1), []
    for _ in range(60):
        puzzle, _ = random_pieces(random)
        a, b = (f"PermList({[p + 1 for p in g]})" for g in puzzle.generators.defined.values())
        cycle = tuple(random.sample(range(1, 13), random.randint(2, 5)))
        texts += [f"Group({a}, {b})", f"Group({a}^-2*{cycle}, {b}^{cycle}, {cycle})"]
    script = "".join(f'Print(Size({text}), "\\n");' for text in texts)
    answer = subprocess.run(["gap", "-q"], input=script, capture_output=True, text=True, check=True)
    assert answer.stdout.split() == [str(sg.loop_group(f"gens:{text}").order) for text in texts]


@pytest.mark.parametrize(
    ("name", "cycles", "reason"),
    [
        ("2x2x2", "(URF URF'' URF')", "add up to 1/3 of a turn"),
        ("3x3x3", "cycles: (U F)", "The centre"),
        ("2x2x2", "(DBL DBL' DBL'')", "of a turn"),
        ("pyraminx", "(FD FD')", "An odd number of the edges are flipped"),
        ("pyraminx", "(FD FL)", "The edges are in an odd permutation"),
        ("skewb", "cycles: (U F)", "The centres are in an odd permutation"),
        ("skewb", "(URF URF' URF'')", "the rest are decided"),
        ("gens:(1,2,3,4)(5,6),(1,2)(5,6)", "(5 6)", "their parities are tied"),
        ("gens:(1,2)(3,4),(3,4)(5,6)", "(1 2)", "are tied: after any moves they add up to"),
    ],
)
def test_a_verdict_names_what_fails(name, cycles, reason):
    verdict = sg.check(name, cycles)
    assert not verdict
    assert reason in verdict.reason
    assert "losed path" not in f"{verdict.reason} {sg.explain(name, cycles)}"


@pytest.mark.parametrize("seed", range(40))
def test_invariants_break_only_where_there_is_no_solution(seed):
    random = Random(seed)
    puzzle, cells = random_pieces(random)
    if seed % 2:
        # Some pieces are alike, and some have no orientation.
        kinds = [(cell.kind + random.choice("xyz"), cell.faces) for cell in cells]
        marks = [k + "'" * face * (k[-1] != "z") for k, faces in kinds for face in range(faces)]
        puzzle = puzzle.amended(marks=tuple(marks))
    for _ in range(12):
        position = sg.Position(puzzle, inverse(random_element(cells, random)), 0)
        assert sg.read_position(puzzle, str(position)) == position
        assert sg.check(position).solvable == is_solvable(position)
        if BrokenLaw in map(type, certify(Setting(position, solved(puzzle))).findings):
            assert "No move changes the last row" in str(sg.explain(position))


@pytest.mark.parametrize(
    ("name", "one_in"), [("pyraminx", 96), ("2x2x2", 72), ("skewb", 60_480), ("topspin9", 2)]
)
def test_pieces_are_arranged_only_where_they_fit(name, one_in):
    assert f"1 in {one_in:,} of all arrangements" in str(sg.group_report(name))
    with pytest.raises(sg.InputError, match="has 3 faces, and does not fit cell U, which has 1"):
        sg.read_position("skewb", "(URF U)")


@pytest.mark.parametrize(
    ("name", "order"),
    [("2x2x2", 6), ("pyraminx", 24), ("skewb", 24), ("topspin7", 2), ("gens:(1,2),(2,9)", 2)],
)
def test_symmetries_keep_pieces_whole_and_ignore_what_never_moves(name, order):
    assert board_symmetries(sg.read_puzzle(name)).order == order


@pytest.mark.parametrize(("name", "each"), [("2x2x2", 4), ("pyraminx", 6), ("skewb", 5)])
def test_a_sticker_fits_wherever_a_move_takes_it(name, each):
    puzzle = sg.read_puzzle(name)
    assert set(Counter(sticker.colour for sticker in puzzle.drawing.stickers).values()) == {each}
    patches = geometry_of(puzzle).patches

    def outline(point):
        spot, angle, _ = patches[point].pose
        upright = cmath.rect(1, -math.radians(angle))
        return [(corner - spot) * upright for corner in patches[point].corners]

    for a, b in (shift for move in puzzle.moves() for shift in move.shifts):
        assert all(min(abs(z - w) for w in outline(b)) < 1e-6 for z in outline(a))


def test_the_net_shows_a_turn_as_a_cuber_sees_it():
    position, stickers = sg.apply("2x2x2", "R"), sg.read_puzzle("2x2x2").drawing.stickers
    labels = position.puzzle.labels
    front, up = labels.index("URF''"), labels.index("URF")
    assert stickers[position.tiles[up]].colour == stickers[front].colour
    assert 'type="rotate"' in sg.draw("2x2x2", moves="R")


def test_a_large_puzzle_reports_its_own_generators():
    report = sg.group_report("topspin50")
    assert ([str(loop) for loop in report.loops], report.generated.name) == (["S", "T"], "S50")


def test_a_census_takes_a_set_of_generators_a_line(cli, tmp_path):
    (path := tmp_path / "sets.txt").write_text("(1,2,3),(1,2)\n(1,2,3,4,5),(1,2,3)\n")
    rows = cli("census", "gens", str(path), "--csv").out.splitlines()
    assert ",S3," in rows[1]
    assert ",A5," in rows[2]


@pytest.mark.parametrize(
    ("pattern", "most"),
    [
        ("{0}x{0}x{0}", 56),
        ("pancake{}", 3162),
        ("burnt-pancake{}", 2236),
        ("lrx{}", 100_000),
        ("topspin{}", 100_000),
        ("wreath{}", 50_001),
    ],
)
def test_a_refusal_names_the_largest_of_the_kind(pattern, most):
    for size in most + 1, most * 1000:
        with pytest.raises(sg.InputError, match=f"largest of this kind is {pattern.format(most)}$"):
            sg.read_puzzle(pattern.format(size))

"""Pictures and tables for a paper, compiled by real TeX, and a notebook run by a real kernel."""

import json
import re
import subprocess
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageColor
from programs import installed
from showcase import families, random_walk

import slidegroup as sg
from slidegroup.pictures.board import board_sheet
from slidegroup.pictures.shapes import Label, Outline
from slidegroup.pictures.strip import strip_sheet

HOSTILE = [
    r"\typeout{BROKEN OUT}", r"}\end{tikzpicture}{", "$x^^5c_$ & #1 %", '~"<>|`!` --', "[2pt]*",
    "a\n\nb\x00\x1b", "caf\u00e9 \u03b1\u03a9 \u4e2d\U0001d400", "<b>'",
]  # fmt: skip
SOLUTION = "4 1 3/_ 2 5"


def hostile_puzzles():
    """The names as cells of a graph, as a goal's tiles, and as moves."""
    names = [json.dumps(name, ensure_ascii=False) for name in HOSTILE]
    ring = ",".join(f"{a}-{b}" for a, b in zip(names, names[1:] + names[:1], strict=True))
    moves = ", ".join(f'{{ name = {n}, cycles = "({k % 3 + 1} 4)" }}' for k, n in enumerate(names))
    return [
        sg.read_puzzle(f"graph:{ring}"),
        sg.read_puzzle("2x2").amended(marks=(*HOSTILE[:3], "_")),
        sg.read_puzzle(f"version = 1\nname = {names[0]}\ncells = 4\nmoves = [{moves}]"),
    ]


def compiled(folder, parts, preamble=""):
    """TeX's log of an article, in which no character was lost and no name ran as a command."""
    body = "\n\n\\noindent\n".join(["", *parts])
    source = f"\\documentclass{{article}}{preamble}\\begin{{document}}{body}\n\\end{{document}}"
    (folder / "paper.tex").write_text(source, encoding="ascii")
    flags = "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"
    done = subprocess.run([installed("pdflatex"), *flags, "paper"], cwd=folder, capture_output=True)
    log = (folder / "paper.log").read_text("latin-1")
    assert done.returncode == 0, log[-2000:]
    assert "Missing character" not in log and "\nBROKEN OUT" not in log
    assert (folder / "paper.pdf").read_bytes().startswith(b"%PDF")
    return log


def test_tex_compiles_pictures_of_many_families_and_each_fits_the_page(tmp_path):
    parts, hostile = [], hostile_puzzles()
    # Dense boards take TeX seconds, and show nothing more.
    simple = [puzzle for puzzle in families() if len(sg.draw(puzzle)) < 15_000]
    for number, puzzle in enumerate([*hostile, *simple[::2], sg.read_puzzle("pyraminx")]):
        start, style = sg.scramble(puzzle, seed=1), ("colour", "monochrome")[number % 2]
        moves = random_walk(start, 4 * (puzzle in hostile), Random(1))
        sg.draw(start, moves=moves, style=style, output=tmp_path / f"{number}.tex")
        parts.append(rf"\input{{{number}}}")
    sg.draw(sg.scramble(hostile[0], seed=1), output=tmp_path / "board.pdf")
    parts += [r"\includegraphics[width=5cm]{board}", sg.latex(sg.solve(SOLUTION))]
    assert "Overfull" not in compiled(tmp_path, parts, r"\usepackage{tikz}")


def results(puzzle):
    group, start = sg.loop_group(puzzle), sg.scramble(puzzle, seed=1)
    yield from (group, group.conjugacy_classes(), start.permutation, sg.group_report(puzzle))
    yield from (sg.depths(puzzle), sg.compare_directions(puzzle), sg.symmetry(puzzle))
    yield from (sg.check(start), sg.review(start, random_walk(start, 9, Random(1))))


def test_tex_compiles_every_table_with_no_package(tmp_path, cli):
    usual = [*results("swap:cube"), sg.depths("1x90"), sg.scramble("9x9", seed=1).permutation]
    usual += map(sg.loop_group, ("9x9", "m13-signed", "design:symplectic3-", "2x2x2"))
    printed = [cli(command, "2x3", "--latex").out for command in ("depth", "group", "symmetry")]
    assert printed[0] == sg.latex(sg.depths("2x3")) + "\n"
    log = compiled(tmp_path, [*map(sg.latex, usual), *printed])
    assert "Overfull" not in log
    hostile = [result for puzzle in hostile_puzzles() for result in results(puzzle)]
    compiled(tmp_path, list(map(sg.latex, hostile)))
    for html in (result._repr_html_() for result in hostile if hasattr(result, "_repr_html_")):
        assert "<b>" not in (html or "")


def test_a_table_has_the_counts_in_latex_and_in_html():
    depths = sg.depths("2x4")
    rows = list(zip(range(37), depths.counts, depths.closed_counts, strict=True))
    in_latex = re.findall(r"(\d+) & ([\d,]+) & ([\d,]+)", sg.latex(depths))
    body = ElementTree.fromstring(depths._repr_html_()).find(".//tbody")
    for written in (in_latex, [[cell.text for cell in row] for row in body]):
        assert [tuple(int(n.replace(",", "")) for n in row) for row in written] == rows
    with pytest.raises(sg.InputError, match="no LaTeX for this str"):
        sg.latex("15")


def test_each_suffix_gives_its_kind_of_file(cli, tmp_path):
    starts = {"svg": b"<svg", "PDF": b"%PDF", "png": b"\x89PNG", "tex": b"% Needs"}
    for suffix, start in starts.items():
        assert cli("draw", "2x3", SOLUTION, "--solve", "-o", tmp_path / f"a.{suffix}").status == 0
        assert (tmp_path / f"a.{suffix}").read_bytes().startswith(start)
    assert b"/Type3" not in (tmp_path / "a.PDF").read_bytes()
    refused = cli("draw", "2x3", "-o", tmp_path / "a.jpg")
    assert refused.status == 2 and ".png or .tex" in refused.err
    assert len(list(tmp_path.iterdir())) == len(starts)


@pytest.mark.parametrize("board", ["2000x1", "1x2000"])
def test_a_board_thinner_than_a_pixel_keeps_its_shape(board):
    corner, _ = board_sheet(sg.read_position(board, "()")).flattened(1)
    assert 0 < min(corner.real, corner.imag) < 1 < 800 < max(corner.real, corner.imag) < 901


@pytest.mark.parametrize(
    ("arguments", "suffix", "limit"),
    [
        (["15", "--moves", "RL" * 1250], "pdf", "40,000"),
        (["15", "--moves", "RL" * 100], "tex", "8,000"),
        (["71x71"], "png", "5,000"),
    ],
)
def test_a_picture_past_a_limit_is_refused(cli, tmp_path, arguments, suffix, limit):
    outcome = cli("draw", *arguments, "-o", tmp_path / f"a.{suffix}")
    assert outcome.status == 2 and f"the limit is {limit}" in outcome.err
    assert not list(tmp_path.iterdir())


def test_a_strip_has_each_board_in_turn_and_the_move_before_it():
    solution = sg.solve(SOLUTION)
    _, shapes = strip_sheet(solution.start, solution.path.moves, solution.goal).flattened(1)
    labels = [shape for shape in shapes if isinstance(shape, Label)]
    assert [label.text for label in labels] == re.findall(r"(\w)\};", sg.latex(solution))
    by_columns = sorted(labels, key=lambda label: (round(label.point.real), label.point.imag))
    assert "".join(label.text for label in by_columns) == "41235D41235L14235U14235L14253"


def test_a_png_has_the_colours_of_the_shapes_in_their_places(tmp_path):
    sg.draw("2x3", SOLUTION, output=tmp_path / "a.png")
    corner, shapes = board_sheet(sg.read_position(SOLUTION)).flattened(1)
    image = Image.open(tmp_path / "a.png").convert("RGB")
    tops = {s.form.middle: s for s in shapes if isinstance(s, Outline)}
    labels = [shape for shape in shapes if isinstance(shape, Label)]
    assert len(labels) == 5
    for label in labels:
        tile = tops[min(tops, key=lambda middle: abs(middle - label.point + 0.4j * label.size))]
        spot = (tile.form.middle - 0.7 * tile.form.half.real) * image.width / corner.real
        assert image.getpixel((spot.real, spot.imag)) == ImageColor.getrgb(tile.fill)


def test_monochrome_has_only_greys(tmp_path):
    for puzzle in families():
        for colour in re.findall(r'"#(\w+)"', sg.draw(puzzle, style="monochrome")):
            assert len(set(ImageColor.getrgb(f"#{colour}"))) == 1
    sg.draw(sg.solve("2x2x2", "R"), style="monochrome", output=tmp_path / "a.png")
    red, _, blue, _ = Image.open(tmp_path / "a.png").split()
    assert ImageChops.difference(red, blue).getbbox() is None


def test_depths_are_plotted_on_given_axes():
    figure, depths = Figure(), sg.depths("2x3")
    other, given = figure.subplots(2)
    assert sg.plot_depths(depths, axes=given) is figure and not other.containers
    assert tuple(bar.get_height() for bar in given.containers[0]) == depths.counts


def test_the_example_notebook_shows_tables_formulas_and_pictures(tmp_path, monkeypatch):
    import nbclient
    import nbformat

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "tour.ipynb", 4)
    nbclient.NotebookClient(notebook, store_widget_state=False).execute()
    cells = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    shown = [output.get("data", output) for (output,) in cells]
    wanted = [
        ("text/html", "Unsolvable"),
        ("image/svg+xml", "9 moves, optimal"),
        ("text/latex", r"$(1\;11\;5)"),
        ("text/html", "<i>M</i><sub>12</sub>"),
        ("text/html", ">363<"),
        ("text/html", ">336<"),
        ("text", r"\begin{tabular}"),
        ("image/png", "iVBOR"),
        ("image/png", "iVBOR"),
        ("application/vnd.jupyter.widget-view+json", "model_id"),
        ("text/html", "A review"),
    ]
    for forms, (form, part) in zip(shown, wanted, strict=True):
        assert part in forms[form]

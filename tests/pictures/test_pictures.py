import subprocess
import sys
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
from showcase import AWKWARD_NAMES, HOLELESS, awkward_puzzle, families, random_walk, torus, walled

import slidegroup as sg
from slidegroup.pictures.drawing import draw
from slidegroup.pictures.geometry import RADIUS, geometry_of
from slidegroup.pictures.names import LONGEST_NAME, short_names
from slidegroup.pictures.placing import clearance

SVG = "{http://www.w3.org/2000/svg}"
every_family = pytest.mark.parametrize("puzzle", families(), ids=lambda puzzle: puzzle.name[:20])


def seen(picture, puzzle, frame=None):
    """The name showing on each cell, read from the picture or from a frame of its animation."""
    centres, names = geometry_of(puzzle).centres, {}
    for piece in ElementTree.fromstring(picture).iterfind(f".//{SVG}g[@class='piece']"):
        spot = piece.get("transform").removeprefix("translate(").partition(")")[0]
        opacity = piece.get("opacity", "1")
        if frame is not None and (travel := piece.find(f"{SVG}animateTransform")) is not None:
            spot = travel.get("values").split(";")[frame]
        if frame is not None and (fading := piece.find(f"{SVG}animate")) is not None:
            opacity = fading.get("values").split(";")[frame]
        if opacity == "1":
            point = complex(*map(float, spot.split()))
            cells = [n for n, centre in enumerate(centres) if abs(centre - point) < 1]
            if puzzle.drawing.stickers:
                # A sticker has no name on it, and the centre of a cell is that of its first one.
                names |= dict.fromkeys(cells, puzzle.labels[int(piece.get("data-piece"))])
                continue
            (cell,) = cells
            assert cell not in names
            names[cell] = piece.find(f"{SVG}text").text.replace("\N{PRIME}", "'")
    return [names.get(cell, "_") for cell in range(len(centres))]


@every_family
def test_a_picture_shows_the_position(puzzle):
    position = sg.scramble(puzzle, seed=1)
    assert seen(draw(position), puzzle) == position.listing()


@every_family
def test_an_animation_runs_from_the_start_to_the_end_of_its_path(puzzle):
    start = sg.scramble(puzzle, seed=2)
    path = random_walk(start, 15, Random(3))
    picture = draw(start, moves=path)
    assert seen(picture, puzzle, frame=0) == start.listing()
    assert seen(picture, puzzle, frame=-1) == start.after(path.moves).listing()
    for animation in ElementTree.fromstring(picture).iterfind(".//*[@keyTimes]"):
        times = [float(time) for time in animation.get("keyTimes").split(";")]
        assert (times[0], times[-1], times) == (0, 1, sorted(times))
        assert len(times) == len(animation.get("values").split(";"))


@every_family
def test_tiles_lie_apart_and_inside_the_picture(puzzle):
    geometry = geometry_of(puzzle)
    left, top, width, height = geometry.box
    gap = RADIUS if puzzle.drawing.stacked else 2 * RADIUS
    assert all(abs(a - b) > gap for a, b in combinations(geometry.centres, 2))
    for centre in geometry.centres:
        assert left + RADIUS < centre.real < left + width - RADIUS
        assert top + RADIUS < centre.imag < top + height - RADIUS


def test_a_geometry_that_is_found_keeps_edges_clear_of_tiles_and_never_varies():
    name = "graph:a b\nb c\nc d\nd a\na e\ne c\nb f\nf d"
    geometry = geometry_of(sg.read_puzzle(name))
    assert clearance(geometry.centres, geometry.edges) > RADIUS
    assert geometry == geometry_of(sg.read_puzzle(name))


def test_m13_has_a_mark_in_each_gap_of_its_circle_between_two_points_of_the_line():
    puzzle = sg.read_puzzle("m13")
    geometry = geometry_of(puzzle)
    gaps = set()
    for mark, line in zip(geometry.marks, puzzle.drawing.lines, strict=True):
        nearest = sorted(range(13), key=lambda cell: abs(geometry.centres[cell] - mark))[:2]
        assert set(nearest) < set(line)
        gaps.add(frozenset(nearest))
    assert len(gaps) == 13


def test_names_stay_text():
    picture = draw(awkward_puzzle())
    root = ElementTree.fromstring(picture)
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags == {"svg", "title", "rect", "g", "path", "circle", "text"}
    assert AWKWARD_NAMES[0] in [text.text for text in root.iter(f"{SVG}text")]
    assert picture.isascii() and picture.isprintable()


def test_jupyter_gets_a_picture_or_else_falls_back_to_text():
    solution = sg.solve("1 2 3/4 0 6/7 5 8")
    assert seen(solution.start._repr_svg_(), solution.start.puzzle) == solution.start.listing()
    assert seen(solution._repr_svg_(), solution.start.puzzle, -1) == solution.goal.listing()
    assert ">2 moves, optimal: UL<" in solution._repr_svg_()
    assert sg.scramble("80x80", seed=1)._repr_svg_() is None


def test_ipython_draws_after_a_bare_import_which_loads_no_pictures():
    program = """
import sys, slidegroup as sg
position = sg.read_position("1 2/0 3")
assert "slidegroup.pictures" not in sys.modules
from IPython.core.formatters import DisplayFormatter
print(DisplayFormatter().format(position)[0]["image/svg+xml"])
"""
    assert subprocess.check_output([sys.executable, "-c", program]).startswith(b"<svg")


def test_cells_with_rows_and_columns_are_drawn_as_a_rectangles_are():
    def shapes(puzzle):
        return sg.draw(puzzle).partition("</title>")[2]

    assert shapes(torus(3, 4)) == shapes("3x4")


@pytest.mark.parametrize(("puzzle", "has_hole"), [("2x2", True), (HOLELESS, False)], ids=range(2))
def test_a_plot_mentions_the_hole_only_if_there_is_one(puzzle, has_hole, tmp_path):
    sg.plot_depths(sg.depths(puzzle), tmp_path / "depths.svg")
    assert ("hole at home" in (tmp_path / "depths.svg").read_text()) == has_hole


def test_the_command_draws_a_position_or_its_solution(cli, tmp_path):
    file, puzzle = tmp_path / "board.svg", sg.read_puzzle("2x3")
    assert cli("draw", "2x3", "1 2 3/0 4 5", "--output", file).status == 0
    assert seen(file.read_text(), puzzle) == ["1", "2", "3", "_", "4", "5"]
    solved = cli("draw", "2x3", "1 2 3/0 4 5", "--solve", "-o", "-").out
    assert seen(solved, puzzle, frame=-1) == ["1", "2", "3", "4", "5", "_"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["300x300"], 2, "the limit is 40,000"),
        (["m13", "(1 2)", "--solve"], 1, "odd"),
        (["m13", "--solve", "--moves", "[1]"], 2, "not both"),
        (["m13", "--moves", "[1]", "--seconds-per-move", "nan"], 2, "at least"),
    ],
)
def test_the_command_refuses_clearly_and_writes_nothing(cli, tmp_path, arguments, status, words):
    outcome = cli("draw", *arguments, "--output", tmp_path / "board.svg")
    assert (outcome.status, words in outcome.err, list(tmp_path.iterdir())) == (status, True, [])


def fills(picture):
    """The colours of the square tiles that bear each name."""
    found = {}
    for piece in ElementTree.fromstring(picture).iterfind(f".//{SVG}g[@class='piece']"):
        found.setdefault(piece.find(f"{SVG}text").text, set()).add(piece[1].get("fill"))
    return found


def test_alike_tiles_share_a_colour_and_wild_ones_are_grey():
    found = fills(draw(sg.read_puzzle("4x4").amended(marks=tuple("aabbaabbccddc??_"))))
    assert {len(shades) for shades in found.values()} == {1}
    assert len(set.union(*found.values())) == 5
    row = fills(draw(sg.scramble("8", seed=1), goal="row"))
    assert [name for name in "12345678" if row[name] == found["?"]] == list("45678")
    named = fills(draw(sg.read_puzzle("2x2").amended(marks=("blue", "R", "blue", "_"))))
    (_, _, blue), (red, _, _) = channels = [bytes.fromhex(min(named[n])[1:]) for n in ("blue", "R")]
    assert [blue, red] == [max(each) for each in channels]


def test_walls_are_drawn_and_close_the_ways_round_a_torus():
    picture = draw(walled(3, 4, 0, wraps=True))
    assert (picture.count('class="wall"'), picture.count('class="gate"')) == (1, 2 * (2 + 3))


def test_no_two_names_are_cut_to_look_alike():
    random = Random(1)
    for _ in range(50):
        parts = ["a" * 10, "north wing ", "b", "..."]
        names = {"".join(random.choices(parts, k=random.randint(1, 5))) for _ in range(40)}
        short = short_names(names)
        assert len(set(short.values())) == len(names)
        assert all(len(short[name]) <= LONGEST_NAME for name in names)
        assert all(short[name] == name for name in names if len(name) <= LONGEST_NAME)


@pytest.mark.parametrize(
    ("prefix", "name", "content"),
    [("", "p.g", "(1,2,3),(1,2)"), ("graph:", "edges.txt", "a b\nb c\nc a")],
)
def test_nothing_made_to_be_published_tells_where_its_file_was(tmp_path, prefix, name, content):
    (file := tmp_path / "private" / name).parent.mkdir()
    file.write_text(content)
    puzzle = sg.read_puzzle(f"{prefix}{file}")
    solution, depths = sg.solve(sg.scramble(puzzle, seed=1, depth=1)), sg.depths(puzzle)
    results = depths, sg.symmetry(puzzle), sg.check(solution.start), sg.group_report(puzzle)
    file.unlink()
    pictures = [draw(puzzle), draw(solution), draw(solution, strip=True), solution._repr_svg_()]
    pictures.append(sg.plot_depths(depths).get_suptitle())
    assert all(name in picture for picture in pictures)
    for made in (*pictures, *map(sg.latex, results), *(each._repr_html_() for each in results)):
        assert "private" not in made and str(tmp_path)[:12] not in made


def test_any_css_colour_paints_its_tile_whatever_the_other_tiles_are_called():
    usual = fills(draw("board:blue red/red _"))
    assert fills(draw("board:blue cat/red _")).items() > usual.items()
    picture = draw("board:navy Salmon/red 7/x _")
    found = fills(picture)
    assert [found[name] for name in ("navy", "Salmon", "red")] == [
        {"#000080"},
        {"#fa8072"},
        {"#ff0000"},
    ]
    assert 'fill="#ffffff">navy<' in picture
    assert fills(draw("board:x y/r _"))["r"] != usual["red"]

"""Whatever slidegroup prints, it reads back."""

from contextlib import suppress
from pathlib import Path
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from showcase import awkward_puzzle, families

import slidegroup as sg
from slidegroup.cli.terminal import board_lines
from slidegroup.formats.paths import parse_path
from slidegroup.formats.positions import parse_position
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.model.position import solved

RULES = sorted(map(str, (Path(__file__).parents[2] / "examples").glob("*.toml")))
NAMES = [
    *["1x1", "1x2", "2x1", "1x4", "4x1", "1x12", "12x1", "2x2", "3x3", "2x5", "6x2", "11x11"],
    *["m13", "m13:applet", "m13:cem", "m13-signed", "m13-dual", "design:fano-complement"],
    *["swap:tetrahedron", "swap:cube", "graph:theta0", "graph:path1", "graph:path2", *RULES],
]
AWKWARD = ["_", "0", "-", ".", "x", "cell", "tile", "a b", "#1", "5'", '"', "(", "1/2", "07", "7"]
AWKWARD += ["n/a", "1.0", "None", "Cycles: ", "0x12", "\\n", "a-b", "\uff11"]
AWKWARD += ["<b>", "\x1b[2J", "=1+1", "\u00e9", "\u2013", "\n", "R", "Goal: ", "3x3", "", "123"]


def walk(puzzle, random, length):
    place, moves = puzzle.home, []
    for _ in range(length):
        if options := puzzle.moves_from(place):
            moves.append(random.choice(options))
            place = moves[-1].target
    return sg.Path(puzzle, puzzle.home, tuple(moves))


def check_round_trips(puzzle, random):
    paths = [walk(puzzle, random, length) for length in (0, 1, 2, 40, 41)]
    positions = [solved(puzzle).after(path.moves) for path in paths]
    for path in paths:
        for letters in ("tile", "hole"):
            assert parse_path(path.text(letters), puzzle, puzzle.home, letters) == path
    for write in (str, lambda p: str(p.permutation), lambda p: "\n".join(board_lines(p))):
        texts = list(map(write, positions))
        assert [parse_position(text, puzzle) for text in texts] == positions
        assert sg.read_positions(puzzle, "\n".join(texts)) == positions


@pytest.mark.parametrize("name", NAMES)
def test_positions_paths_and_names_of_every_family(name):
    random, puzzle = Random(name), sg.read_puzzle(name)
    assert sg.read_puzzle(puzzle.name) == puzzle
    for _ in range(5):
        check_round_trips(puzzle.with_home(random.randrange(len(puzzle.places))), random)
    if puzzle.grid:
        check_round_trips(sg.read_puzzle(name, metric="multi"), random)


@given(
    st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), min_size=1, max_size=6, unique=True),
    st.integers(0, 99),
)
def test_any_names_of_vertices(names, seed):
    puzzle = sg.read_puzzle(nx.path_graph(names))
    assert parse_puzzle(puzzle.name, files=False) == puzzle
    check_round_trips(puzzle, Random(seed))


@pytest.mark.parametrize(
    "puzzle", [*families(), awkward_puzzle()], ids=lambda puzzle: puzzle.name[:20]
)
def test_the_lists_that_a_position_gives(puzzle):
    position = sg.scramble(puzzle, seed=1)
    lists = [position.listing(), position.rows()]
    with suppress(sg.InputError):
        lists.append(position.numbers())
    assert [sg.read_position(puzzle, written) for written in lists] == [position] * len(lists)


def test_a_goal_as_a_list_has_wildcards():
    row = sg.read_goal("8", "row")
    assert str(sg.read_goal("8", row.rows())) == str(row)
    assert sg.solve("1 2 3/8 7 6/5 4 _", goal=row.listing()).length == 0


def test_names_that_an_ascii_terminal_has_escaped():
    puzzle = sg.read_puzzle(
        nx.path_graph(["\u00e9", "\u00e9 \U0001f600", "\u4e00", "\\xe9", "\uff5a"])
    )
    path = walk(puzzle, Random(1), 30)
    position = solved(puzzle).after(path.moves)
    escaped = [
        str(value).encode("ascii", "backslashreplace").decode() for value in (position, path)
    ]
    assert parse_position(escaped[0], puzzle) == position
    assert parse_path(escaped[1], puzzle, puzzle.home) == path


@given(
    st.lists(st.tuples(st.integers(2, 12), st.integers(2, 12)), min_size=1, max_size=4),
    st.integers(0, 99),
)
def test_boards_of_mixed_sizes_show_their_own_shapes(shapes, seed):
    boards = [sg.scramble(f"{rows}x{columns}", seed=seed) for rows, columns in shapes]
    assert sg.read_positions("\n".join(map(str, boards))) == boards
    assert sg.read_positions("\n\n".join("\n".join(board_lines(b)) for b in boards)) == boards


@pytest.mark.parametrize("name", ["2x3", "swap:cube", RULES[-1]])
def test_the_output_of_one_command_is_the_input_of_the_next(name, cli):
    scrambled = cli("scramble", name, "--seed", 5, "--json").out
    solution = cli("solve", name, scrambled, "--json").out
    for extra in ([], ["--json"]):
        applied = cli("apply", name, solution, "--from", scrambled, *extra).out
        assert sg.read_position(name, applied).is_solved

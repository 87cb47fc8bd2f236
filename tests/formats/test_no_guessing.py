"""Random boards, graphs and generators, among words that invite a wrong guess.

Each text must read back exactly or be refused, and a clean one must never be refused.
"""

import csv
import io
import json
import os
from random import Random

import networkx as nx
import pytest

import slidegroup as sg
from slidegroup.formats.graphs import parse_graph
from slidegroup.formats.positions import parse_problems
from slidegroup.groups.permutation import cycles_of, inverse

ROUNDS = int(os.environ.get("READER_ROUNDS", 150))
NAMES = ["red", "white", "blue", "green", "May", "June", "March", "final", "goal", "start", "end"]
NAMES += ["from", "to", "R", "U", "F2", "left", "id", "moves", "graph", "size", "cell", "t1", "t2"]
REMARKS = [*NAMES, "Semi-final", "target", "#", "of", "the", "hard", "2", "4x4", "solved"]


def remark(random):
    return " ".join(random.choices(REMARKS, k=random.randint(1, 4)))


def decorated(text, random):
    """The text with a title or a comment, and whether it is still clean."""
    lines, kind = text.split("\n"), random.choice(["clean", "comment", "remark", "title"])
    if kind == "comment":
        lines.insert(random.randint(0, len(lines)), f"# {remark(random)}")
    elif kind == "remark":
        lines[random.randrange(len(lines))] += f"  # {remark(random)}"
    elif kind == "title":
        lines.insert(0, f"{random.choice(['Semi-final', 'Homework', 'Final round'])}:")
    return "\n".join(lines), kind == "clean"


def read_or_refused(read, text, is_clean):
    try:
        return read(text)
    except sg.InputError as error:
        assert not is_clean, f"{text!r}: {error}"
        return None


def as_csv(rows):
    csv.writer(out := io.StringIO(), lineterminator="\n").writerows(rows)
    return out.getvalue().strip()


def joined(rows, mark=" ", end="\n"):
    return end.join(mark.join(map(str, row)) for row in rows)


BOARD_FORMS = [
    joined,
    lambda rows: joined(rows, end="/"),
    lambda rows: joined(rows, ","),
    lambda rows: joined(rows, ";"),
    lambda rows: joined(rows, "\t"),
    json.dumps,
    lambda rows: json.dumps({"board": rows}),
    lambda rows: f"board = np.array({rows})",
    lambda rows: as_csv([["id", "board"], [1, joined(rows)]]),
    lambda rows: as_csv([["id", "board", "moves"], [7, joined(rows, end="/"), 31]]),
    lambda rows: joined(
        [["", *"ABCDE"[: len(rows[0])]], *([n, *r] for n, r in enumerate(rows, 1))], ","
    ),
]
NUMBERED_FORMS = [
    *BOARD_FORMS,
    lambda rows: f"{len(rows)} {len(rows[0])}\n{joined(rows, end=' ')}",
    lambda rows: f"{len(rows[0])}x{len(rows)}:{joined(rows, ',', ',')}",
    lambda rows: "\\begin{matrix} " + joined(rows, "&", " \\\\ ") + " \\end{matrix}",
    lambda rows: joined([[f"{tile:02}" for tile in row] for row in rows]),
]


def in_rows(cells, width):
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def test_numbered_boards():
    random = Random(28)
    for _ in range(ROUNDS * 2):
        height, width = random.randint(2, 4), random.randint(2, 4)
        count, write = random.randint(1, 3), random.choice(NUMBERED_FORMS)
        boards = [
            in_rows(random.sample(range(height * width), height * width), width)
            for _ in range(count)
        ]
        parts = [decorated(write(rows), random) for rows in boards]
        text, is_clean = "\n\n".join(part for part, _ in parts), all(clean for _, clean in parts)
        puzzle = random.choice([None, sg.read_puzzle(f"{height}x{width}")])
        problems = read_or_refused(lambda text, p=puzzle: parse_problems(text, p), text, is_clean)
        wanted = [([[str(tile or "_") for tile in row] for row in rows], None) for rows in boards]
        assert problems is None or [(p.rows(), goal) for p, goal in problems] == wanted, text


def test_boards_and_goals_with_names_of_their_own():
    random = Random(29)
    for _ in range(ROUNDS):
        height, width = random.randint(2, 4), random.randint(2, 4)
        names = random.sample(NAMES, random.randint(2, 8))
        cells = ["_", *random.choices(names, k=height * width - 1)]
        start, goal = (in_rows(random.sample(cells, len(cells)), width) for _ in range(2))
        text, is_clean = decorated(random.choice(BOARD_FORMS[:8])(goal), random)
        board = read_or_refused(lambda text: sg.read_puzzle(f"board:{text}"), text, is_clean)
        assert board is None or in_rows(list(board.tile_names), width) == goal, text
        text, is_clean = decorated(random.choice(BOARD_FORMS[:10])(start), random)
        aim = joined(goal, end="/")
        verdict = read_or_refused(lambda text, aim=aim: sg.check(text, goal=aim), text, is_clean)
        assert verdict is None or (verdict.position.rows(), verdict.goal.rows()) == (start, goal), (
            text
        )
        text = f"Start:\n{joined(start)}\n\nGoal:\n{joined(goal)}"
        verdict = read_or_refused(sg.check, text, True)
        assert (verdict.position.rows(), verdict.goal.rows()) == (start, goal), text


@pytest.mark.parametrize("mark", " ,")
def test_a_name_with_a_space_never_makes_a_title_of_another_row(mark):
    with pytest.raises(sg.InputError, match="rows of equal length"):
        sg.read_puzzle(
            "board:" + joined([["red", "red", "blue"], ["light blue", "green", "_"]], mark)
        )
    with pytest.raises(sg.InputError, match="blue and BLUE could be one tile"):
        sg.read_puzzle("board:" + joined([["red", "blue"], ["BLUE", "_"]], mark))


GRAPH_FORMS = [
    lambda graph: joined(graph.edges),
    lambda graph: joined(graph.edges, ","),
    lambda graph: joined(graph.edges, "-", ","),
    lambda graph: as_csv(
        [["source", "target", "km"], *([*e, 40 + n] for n, e in enumerate(graph.edges))]
    ),
    lambda graph: joined([[f"{vertex}:", *graph[vertex]] for vertex in graph]),
    lambda graph: f"{len(graph)}\n{len(graph.edges)}\n{joined(graph.edges)}",
    lambda graph: f"G = nx.Graph({list(graph.edges)})",
    lambda graph: json.dumps({"links": [{"source": a, "target": b} for a, b in graph.edges]}),
    lambda graph: "graph {\n" + "\n".join(f'"{a}" -- "{b}"' for a, b in graph.edges) + "\n}",
]


def test_graphs():
    random = Random(30)
    for _ in range(ROUNDS * 2):
        size = random.randint(4, 9)
        graph = nx.gnm_random_graph(size, random.randint(0, size), seed=random)
        graph.add_edges_from((vertex, random.randrange(vertex)) for vertex in range(1, size))
        names = random.choice([range(size), range(1, size + 1), random.sample(NAMES, size)])
        graph = nx.relabel_nodes(graph, dict(enumerate(names)))
        text, is_clean = decorated(random.choice(GRAPH_FORMS)(graph), random)
        if read := read_or_refused(parse_graph, text, is_clean):
            edges = {frozenset(read.vertices[end] for end in edge) for edge in read.drawing.edges}
            assert edges == {frozenset(map(str, edge)) for edge in graph.edges}, text


def in_cycles(images):
    return "".join(f"({','.join(str(p + 1) for p in cycle)})" for cycle in cycles_of(images))


def as_twsearch(moves, size):
    blocks = [
        f"Move {name}\nP\n{joined([[p + 1 for p in inverse(m)]])}\nEnd" for name, m in moves.items()
    ]
    return "\n".join([f"Set P {size} 1", "Solved\nEnd", *blocks])


# Each form, and whether it can be told from every other.
GENERATOR_FORMS = [
    (lambda moves, _: "\n".join(f"{n} := {in_cycles(m)};;" for n, m in moves.items()), True),
    (lambda moves, _: f"Group({', '.join(map(in_cycles, moves.values()))});", True),
    (lambda moves, _: json.dumps({"generators": {n: inverse(m) for n, m in moves.items()}}), True),
    (as_twsearch, True),
    (lambda moves, _: "\n".join(map(in_cycles, moves.values())), False),
    (lambda moves, _: str([inverse(images) for images in moves.values()]), False),
]


@pytest.mark.parametrize(("write", "is_plain"), GENERATOR_FORMS)
def test_generators(write, is_plain):
    random = Random(31)
    for _ in range(ROUNDS // 5):
        size, moves = random.randint(3, 7), {}
        for name in random.sample(NAMES, random.randint(1, 3)):
            # Each moves the last point, so that every form shows how many points there are.
            while name not in moves or moves[name][-1] == size - 1:
                moves[name] = tuple(random.sample(range(size), size))
        text, is_clean = decorated(write(moves, size), random)
        if puzzle := read_or_refused(
            lambda t: sg.read_puzzle(f"gens:{t}"), text, is_clean and is_plain
        ):
            rule = puzzle.generators
            assert [rule.defined[name] for name in rule.chosen] == list(moves.values()), text

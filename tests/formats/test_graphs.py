import json
import math
import subprocess
import sys
from contextlib import suppress
from itertools import combinations
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import slidegroup as sg
from slidegroup.families.named_graphs import GRAPH_NAMES, named_graph
from slidegroup.formats.graphs import parse_graph, parse_graph_line
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.formats.skipped import listening

PAW = nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3)])


def edges_of(graph):
    return {frozenset((graph.vertices[a], graph.vertices[b])) for a, b in graph.drawing.edges}


def named_edges(graph):
    return {frozenset(map(str, edge)) for edge in graph.edges()}


@pytest.mark.parametrize(
    "text",
    [
        "0 1\n0 2\n1 2\n2 3",
        "4\n4\n0 1\n0 2\n1 2\n2 3",
        "4 4\n0 1\n0 2\n1 2\n2 3",
        "4\n0 1\n1 0\n0 2\n2 0\n1 2\n2 1\n2 3\n3 2",
        "\ufeffThe paw graph\r\n# by hand\r\nsource,target\r\n0,1,\r\n0,2,\r\n1,2,\r\n2,3.0,\r\n,,",
        "note,to,from\n,0,1\nnew,0,2\nold,1,2\n,2,3",
        "A title\n0: 1 2\n1: 2\n2: 3",
        "\uff10 1\n0 2\n1 2\n2 3",
        "[[1, 2], [0, 2], [0, 1, 3], [2]]",
        "u;v\n0;1\n0;2\n1;2\n2;3",
        '"0"\t"1"\n0\t2\n1\t2\n2\t3',
        "0 1 0.5\n0 2 3\n1 2 1\n2 3 7",
        "0 1 {}\n0 2 {'weight': 3}\n1 2 {}\n2 3 {}",
        "0-1, 0-2, 1-2, 2-3",
        "0 -- 1;\n0 -- 2;\n1 -- 2;\n2 -- 3;",
        "0 1/0 2/1 2/2 3",
        "0 1, 0 2, 1 2, 2 3",
        "edges = [(0, 1), (0, 2),\n (1, 2), (2, 3)]",
        "0: 1 2\n1: 0, 2\n2: 0 1 3\n3: 2",
        "{0: [1, 2], 1: [2], 2: [3]}",
        '{"0": ["1", "2"], "1": ["2"], "2": ["3"]}',
        "\n".join(nx.generate_adjlist(PAW)),
        "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0",
        "4\n0110\n1010\n1101\n0010",
        "[[0,1,1,0],[0,0,1,0],[0,0,0,1],[0,0,0,0]]",
        ",0,1,2,3\n0,0,1,1,0\n1,1,0,1,0\n2,1,1,0,1\n3,0,0,1,0",
        str(nx.to_numpy_array(PAW)),
        nx.to_graph6_bytes(PAW).decode(),
        nx.to_graph6_bytes(PAW, header=False).decode(),
        nx.to_sparse6_bytes(PAW).decode(),
        nx.to_sparse6_bytes(PAW, header=False).decode(),
        '<?xml version="1.0" encoding="UTF-16"?>' + "\n".join(nx.generate_graphml(PAW)),
        "\n".join(nx.generate_gml(PAW)),
        "\n".join(nx.generate_gexf(PAW)),
        "\n".join(nx.generate_gexf(PAW)).replace("www.gexf.net/1.2draft", "gexf.net/1.3"),
        "\n".join(nx.generate_pajek(PAW)),
        json.dumps(nx.node_link_data(PAW, edges="links")),
        '{"edges": [[0, 1], [0, 2], [1, 2], [2, 3]]}',
        '*Vertices 4\r1 "0"\r2 "1"\r3 "2"\r4 "3"\r*Arcs\r3 4\r4 3\r*Edgeslist\r1 2 3\r2 3',
        "graph [ "
        + "".join(f"node [ id {n} ] " for n in PAW)
        + "".join(f'edge [ source {a} target {b} label "x" ] ' for a, b in [*PAW.edges, (1, 0)])
        + "]",
        'strict graph "a paw" {\n // by hand\n node [shape=box]; rankdir=LR\n'
        ' 0 -- {1 2} [label="a -- b"]; subgraph tail { 1:n -- "2" -- 3 } /* 3 -- 0 */ }',
        "graph { 2 -- 0, 1, 3; 0 -- 1 }",
        "graph { subgraph s { 0 -- 1 }; 2 -- subgraph s { 3 } }",
        'graph { "\\\n0" -- 1 -- 2 -- "" + "0"; 2 -- 3 }',
        "digraph { 0 -> 1 -> 0; edge [dir=none]; 0 -> 2 -> 3; 1 -> 2 }",
        "0 -> 1, 1 -> 0, 0 <-> 2, 1 -- 2, 2 -- 3",
        "G = nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3)])",
        "Graph[{0 <-> 1, 0 <-> 2, 1 <-> 2, 2 <-> 3}]",
        '"","V1","V2"\n"1",0,1\n"2",0,2\n"3",1,2\n"4",2,3',
        '"from" "to"\n"1" 0 1\n"2" 0 2\n"3" 1 2\n"4" 2 3',
        "nr;von;nach\n1;0;1\n2;0;2\n3;1;2\n4;2;3",
        "cost,u,v\n5,0,1\n6,0,2\n7,1,2\n8,2,3",
        "| a | b |\n|---|---|\n| 0 | 1 |\n| 0 | 2 |\n| 1 | 2 |\n| 2 | 3 |",
        "# the triangle\n0 1\n0 2\n1 2\n\n# its tail\n2 3",
        "Vertices: 4\n0: 1 2\n1: 2\n2: 3\n\nAcyclic: No\nGirth: 3\nNumber of Edges: 4",
        "0 1\n0 2\n1 2\n2 3\nDiameter: 2",
        "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n\nChromatic Number: 3",
        "Cx\nGirth: 3",
        "n=4 $=0 g\n0 : 1 2;\n1 : 2;\n2 : 3.",
    ],
)
def test_each_form_gives_the_same_graph(text):
    graph = parse_graph(text)
    assert edges_of(graph) == named_edges(PAW)
    assert edges_of(parse_graph(graph.name)) == named_edges(PAW)


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("c a path\np edge 3 2\ne 1 2\ne 3 2", [(1, 2), (2, 3)]),
        ("3 3\n1 2\n2 3\n3 1", [(1, 2), (2, 3), (1, 3)]),
        ("Flights\nFrom,To\nNew York,Oslo\nOslo,Rome", [("New York", "Oslo"), ("Oslo", "Rome")]),
        ("A small map\nSt-Malo Paris\nParis Nice", [("St-Malo", "Paris"), ("Paris", "Nice")]),
        ("Paris (TX),Reno\nReno,a/b", [("Paris (TX)", "Reno"), ("Reno", "a/b")]),
        ("2 3 4\n1 3 4\n1 2 4\n1 2 3", list(combinations(range(1, 5), 2))),
        ("00 01\n01 11", [("00", "01"), ("01", "11")]),
        ("0 1\n1 hub\n0 hub", [(0, 1), (1, "hub"), (0, "hub")]),
        ("p q\nq e", [("p", "q"), ("q", "e")]),
        ("Map;\nSaved;today\nvon;nach\nUlm;Jena\nJena;Kiel\nKiel;Ulm",
         list(combinations(["Ulm", "Jena", "Kiel"], 2))),
        (",V1,V2,note\n1,2,3,\n2,3,1,new", [(2, 3), (1, 3)]),
        ("My map\nAnn: Bob Cy\nBob: Cy", list(combinations(["Ann", "Bob", "Cy"], 2))),
        ("source,target\n0,1,5\n1,2,6", [(0, 1), (1, 2)]),
        ("u,v\na,b\nb,c", [("a", "b"), ("b", "c")]),
        ("p sp 2 2\na 1 2 7\na 2 1 7", [(1, 2)]),
        ("von;nach\nUlm;Jena\nJena;Kiel", [("Ulm", "Jena"), ("Jena", "Kiel")]),
        ("de,a,ligne\nUlm,Jena,rouge\nJena,Kiel,bleue", [("Ulm", "Jena"), ("Jena", "Kiel")]),
        ("1,Ulm,Jena\n2,Jena,Kiel\n3,Kiel,Ulm", list(combinations(["Ulm", "Jena", "Kiel"], 2))),
        ("from,to\nMill; east,Barn\nBarn,Pier", [("Mill; east", "Barn"), ("Barn", "Pier")]),
        ('"Mill, east","The ""Barn"""\nPier,"Mill, east"',
         [("Mill, east", 'The "Barn"'), ("Pier", "Mill, east")]),
        ("Hall,Room #1\nHall,Room #2 \nHall,Lab # new",
         [("Hall", "Room #1"), ("Hall", "Room #2"), ("Hall", "Lab")]),
        ("#1,Hall\nLab,#1", [("#1", "Hall"), ("Lab", "#1")]),
        ("C C#\nC# D\nD C#sharp", [("C", "C#"), ("C#", "D"), ("D", "C")]),
        ("Von;Nach\nUlm;Jena\nJena;Kiel", [("Ulm", "Jena"), ("Jena", "Kiel")]),
        ("Ort1;Ort2\nUlm;Jena\nJena;Kiel", [("Ulm", "Jena"), ("Jena", "Kiel")]),
        ("V1,V2\nA1,B2\nB2,C3", [("A1", "B2"), ("B2", "C3")]),
        ("links rechts\na b\nb c", [("a", "b"), ("b", "c")]),
        ("0 1 5\n1 2 3\n2 3 7", [(0, 1), (1, 2), (2, 3)]),
    ],
)  # fmt: skip
def test_vertices_keep_their_names(text, edges):
    assert edges_of(parse_graph(text)) == named_edges(nx.Graph(edges))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("swap:petersn", ["did you mean petersen"]),
        ("swap:wheel5", ["vertex 0 has degree 4"]),
        ("swap:gp(6,3)", ["less than half"]),
        ("swap:prism2", ["prism3"]),
        ("swap:", ["swap:cube"]),
        ("graph:zzzz", ["no graph zzzz"]),
        ("graph:my-graph", ["no graph my-graph"]),
        ("graph:graphs/mine", ["no graph graphs/mine"]),
        ("swap:moebius-kanter", ["did you mean moebius-kantor"]),
        ("graph:cycle99999999999", ["limit"]),
        ("graph:complete100000", ["limit"]),
        ("graph:hypercube99", ["limit"]),
        ("graph:0 1\n2 3", ["not connected"]),
        ("graph:Bern,Oslo\nOslo,Rome\nRome,BERN", ["BERN", "one vertex"]),
        ("graph:Oslo,Bergen\nRome,Bern\nBern,Nice", ["line 1", "a heading, or an edge"]),
        ("graph:Oslo,Bergen,463\nRome,Bern,689\nBern,Nice,36", ["line 1", "or an edge"]),
        ("graph:My long trip\nOslo Bergen\nRome Bern\nBern Nice", ["line 2", "or an edge"]),
        ("graph:ann bob\ncy dee\ndee eve", ["line 1", "or an edge"]),
        ("graph:a b\nc d\nd e", ["line 1", "or an edge"]),
        ("graph:v1 v2\nv3 v4\nv4 v5", ["line 1", "or an edge"]),
        ("graph:from,to", ["no edges"]),
        ("graph:from,to,note\n0,1,\n1,,new", ["line 3", "missing"]),
        ("graph:0 1\n1 1", ["itself"]),
        ("graph:0 1\n1 2\n2\n2 0", ["line 3"]),
        ("graph:0 1\n1 2\n2 0\n2 NaN", ["line 4", "NaN"]),
        ("graph:4\n4\n0 1\n1 2\n2 3", ["4 edges", "has 3"]),
        ("graph:4 6\n1 2\n2 3\n3 4", ["6 edges"]),
        ("graph:4 3\n1 2\n2 3\n1 4", ["could be counts"]),
        ("graph:Graph 1\n1 2\n2 3", ["title"]),
        ("graph:0 1 1\n1 0 1\n0 1 0", ["symmetric"]),
        ("graph:0 1 1\n1 0 1", ["square"]),
        ("graph:p edge 3 2\ne 1 2\ne 2 4", ["line 3", "1 to 3"]),
        ("graph:p edge 3 3\ne 1 2\ne 2 3", ["3 edges"]),
        ("graph:p edge 999999999 1", ["limit"]),
        ("graph::~~~~~~~~", ["limit"]),
        ("graph:C~\nC~", ["2 graphs", "census"]),
        ("graph:1: 2 3\n2: 1 3\n3: 1 2\n\n1: 2\n2: 1 3\n3: 2", ["2 graphs", "line 5"]),
        ("graph:0 1\n1 2\n2 0\n\n0 1\n1 2\n2 3", ["2 graphs"]),
        ("graph:0 1\n1 2\n2 3\n\n0 2\n0 3\n1 3", ["2 graphs"]),
        ("graph:[(0,1),(1,2),(2,0)]\n[(0,1),(1,2),(2,3)]", ["2 graphs"]),
        ("graph:Graph 1\n0 1\nGraph 2\n1 2", ["2 graphs"]),
        ("graph:from,to\na,b\nfrom,to\nb,c", ["not connected"]),
        ("graph:" + "0 1 1\n1 0 1\n1 1 0\n" * 3, ["3 graphs"]),
        ("graph:" + "p edge 2 1\ne 1 2\n" * 2, ["2 graphs"]),
        ("graph:graph { a -- b } graph { b -- c }", ["2 graphs"]),
        ("graph:<graphml><graph></graph><graph></graph></graphml>", ["2 graphs"]),
        ("graph:" + "*Vertices 2\n*Edges\n1 2\n" * 2, ["2 graphs"]),
        ("graph:p sp 3 3\na 1 2\na 2 3\na 3 1", ["from 1 to 2 is one-way"]),
        ("graph:digraph { a -> b -> c }", ["one-way"]),
        ("graph:*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3", ["one-way"]),
        ("graph:0 -> 1\n1 -> 2\n2 -> 0", ["one-way"]),
        ("graph:nx.DiGraph([(0, 1), (1, 2)])", ["nx.DiGraph", "never run"]),
        ("graph:graph {\n a -- b\n b -- }", ["line 3, column 7"]),
        ("graph:1 2 3\n2 3 4\n3 4 5\n4 5 2", ["numbers the rows", "weights"]),
        ("graph:,V1,V2\n1,2,3\n2,3,NaN\n3,4,2", ["line 3", "NaN"]),
        ("graph:0: 1 2\n1: 2\nhub: 0", ["line 3", "a vertex, or a remark"]),
        ("graph:3 2\n0 1\n1 2\n4 3\n0 1\n1 2\n2 3", ["2 graphs"]),
        ("graph:g = [(0,1),(1,2)]\nh = [(0,2),(2,3)]", ["2 graphs"]),
        ("graph:0 1\n1 2\n\nDiameter 2", ["line 4", "an edge, or a remark"]),
        ("graph:Graph<3 | {1,2},{2,3}>", ["Magma"]),
        ("graph:0 1\n1 2\nVertices: 4", ["4 vertices"]),
        ("graph:g := Graph<3|[{2,3},{3},{}]>;", ["Magma", "graph6"]),
        ("graph:f := Matrix(2,2,[[0,1],[1,0]]);", ["Maple", "graph6"]),
        ("graph:;n8g4 5 6;4 5 7;4 6 7;5 6 7.", ["nauty", "graph6"]),
        ("graph:https://example.org/graphs/1", ["https://example.org/graphs/1", "link"]),
        ("graph:C~~?", ["graph6"]),
        ("graph:C?", ["not connected"]),
        ("graph:<graphml>", ["GraphML"]),
        ("cube", ["swap:cube"]),
        ("swop:cube", ["did you mean swap:cube"]),
        ("m31", ["no puzzle"]),
        ("m13:cme", ["m13:cem"]),
        ("16", ["15 or 4x4"]),
        ("11", ["3x4"]),
        ("100000x100000", ["limit"]),
    ],
)
def test_a_fault_is_named(name, words):
    with pytest.raises(sg.InputError) as caught:
        parse_puzzle(name, files=False)
    assert all(word in str(caught.value) for word in words), caught.value


@given(
    st.sampled_from([1, 2, 3, 4, 5, 8, 9, 16, 17, 62, 63, 64, 65]), st.randoms(use_true_random=True)
)
def test_graph6_and_sparse6_agree_with_networkx(size, random):
    graph = nx.gnp_random_graph(size, random.random() ** 3, seed=random)
    nx.add_path(graph, random.sample(range(size), size))
    for write in (nx.to_graph6_bytes, nx.to_sparse6_bytes):
        read = parse_graph_line(write(graph).decode())
        assert (len(read.vertices), edges_of(read)) == (size, named_edges(graph))


@pytest.mark.parametrize(
    ("name", "graph"),
    [
        ("Tetrahedron", nx.tetrahedral_graph()),
        ("cube", nx.cubical_graph()),
        ("Petersen graph", nx.petersen_graph()),
        ("K3,3", nx.complete_bipartite_graph(3, 3)),
        ("prism", nx.circular_ladder_graph(3)),
        ("prism(5)", nx.circular_ladder_graph(5)),
        ("wagner", nx.circulant_graph(8, [1, 4])),
        ("M\u00f6bius10", nx.circulant_graph(10, [1, 5])),
        ("Heawood", nx.heawood_graph()),
        ("m\u00f6bius-kantor", nx.moebius_kantor_graph()),
        ("pappus", nx.pappus_graph()),
        ("desargues", nx.desargues_graph()),
        ("dodecahedron", nx.dodecahedral_graph()),
        ("frucht", nx.frucht_graph()),
        ("truncated_tetrahedron", nx.truncated_tetrahedron_graph()),
        ("octahedron", nx.octahedral_graph()),
        ("icosahedron", nx.icosahedral_graph()),
        ("gp(5, 2)", nx.petersen_graph()),
        ("cycle10", nx.cycle_graph(10)),
        ("path4", nx.path_graph(4)),
        ("K5", nx.complete_graph(5)),
        ("bipartite(2,4)", nx.complete_bipartite_graph(2, 4)),
        ("grid3x4", nx.grid_2d_graph(3, 4)),
        ("wheel6", nx.wheel_graph(6)),
        ("star5", nx.star_graph(4)),
        ("hypercube4", nx.hypercube_graph(4)),
        ("theta(1,2,2)", nx.Graph(named_graph("theta0").drawing.edges)),
    ],
)
def test_named_graphs_are_the_graphs_of_those_names(name, graph):
    assert nx.is_isomorphic(nx.Graph(named_graph(name).drawing.edges), graph)


@pytest.mark.parametrize(
    ("name", "girth"), [("mcgee", 7), ("tutte-coxeter", 8), ("dyck", 6), ("franklin", 4)]
)
def test_the_other_cubic_graphs_have_their_girths(name, girth):
    graph = nx.Graph(named_graph(name).drawing.edges)
    assert {degree for _, degree in graph.degree} == {3}
    assert nx.girth(graph) == girth


@pytest.mark.parametrize("name", GRAPH_NAMES)
def test_a_named_graph_keeps_its_name_and_its_vertices_apart(name):
    graph = named_graph(name)
    assert graph.name == name
    assert all(math.dist(a, b) > 0.1 for a, b in combinations(graph.centres, 2))


def test_networkx_graphs():
    assert sg.loop_group(sg.read_puzzle(nx.cubical_graph(), rule="swap")).order == 168
    assert sg.read_puzzle(nx.grid_2d_graph(1, 2)).cells == ("0_0", "0_1")
    assert sg.read_puzzle(nx.DiGraph(PAW)) == sg.read_puzzle(list(PAW.edges), rule="graph")
    assert sg.read_puzzle(nx.to_numpy_array(PAW), rule="graph") == sg.read_puzzle(PAW)
    for graph in (nx.DiGraph([(0, 1)]), nx.Graph([(1, "1")]), nx.Graph(), [(0, 1)]):
        with pytest.raises(sg.InputError):
            sg.read_puzzle(graph)


def test_files_are_opened_only_when_allowed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("cube", "mine.txt", "mine.toml"):
        (tmp_path / name).write_text("0 1")
    assert parse_puzzle("graph:mine.txt").name == "graph:mine.txt"
    assert len(sg.read_puzzle(tmp_path / "cube", rule="graph").cells) == 2
    with pytest.raises(sg.InputError, match="also a file"):
        parse_puzzle("graph:cube")
    for touch in ("os.stat", "os.scandir", "builtins.open", "sys.stdin"):
        monkeypatch.setattr(touch, None)
    refused = 0
    for name in ("graph:mine.txt", "design:mine.txt", "mine.toml", "mine.txt", "swap:-", "-"):
        try:
            parse_puzzle(name, files=False)
        except sg.InputError:
            refused += 1
    cube = parse_puzzle("graph:cube", files=False)
    monkeypatch.undo()
    assert (refused, len(cube.cells)) == (6, 8)


def test_the_papers_puzzles_need_no_heavy_library():
    code = (
        "import sys, slidegroup as sg\n"
        "for name in ('15', 'm13', 'swap:cube', 'graph:theta0', 'graph:C~'): sg.read_puzzle(name)\n"
        "assert not {'networkx', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_stray_number_row_or_column_is_refused_or_accounted_for():
    random = Random(18)
    for _ in range(400):
        graph = nx.connected_watts_strogatz_graph(random.randint(5, 8), 4, 0.5, seed=random)
        matrix = nx.to_numpy_array(graph, dtype=int).tolist()
        heads = [[f"{vertex}:", *graph[vertex]] for vertex in graph]
        edges = [list(edge) for edge in graph.edges]
        rows = random.choice(
            [edges, [["from", "to"], *edges], [[len(graph)], *edges], matrix, heads]
        )
        kind = random.choice(["number", "row", "column"])
        if kind == "row":
            rows.insert(random.randint(0, len(rows)), [77] * random.randint(1, 3))
        for row in {"number": [random.choice(rows)], "column": rows}.get(kind, []):
            row.insert(random.choice([0, len(row)]), 77)
        mark, skips = random.choice(" ,\t"), []
        text = "\n".join(mark.join(map(str, row)) for row in rows)
        with suppress(sg.InputError), listening(skips.extend):
            vertices = parse_graph(text).vertices
            assert "77" in vertices or any("77" in skip.text for skip in skips), text


def test_in_a_census_a_name_wins_as_an_argument_and_graph6_in_a_file(tmp_path):
    (path := tmp_path / "lines.g6").write_text("Heawood\n")
    assert [row["name"] for row in sg.census("graph", "Heawood")] == ["A13"]
    assert [row["name"] for row in sg.census("graph", path)] == ["S8"]


def test_long_numbers_survive_a_spreadsheet(cli, tmp_path):
    order = str(math.factorial(19))
    assert f",{order}," in cli("census", "graph", "dodecahedron", "--csv").out
    assert f",20,S19,'{order}," in cli("census", "graph", "dodecahedron", "--spreadsheet").out
    for _ in ("write", "resume"):
        rows = sg.census("graph", "dodecahedron", output=tmp_path / "a.csv", spreadsheet=True)
        assert [row["order"] for row in rows] == [order]
        assert f",'{order}," in (tmp_path / "a.csv").read_text()

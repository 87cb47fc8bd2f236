"""Only InputError may escape a reader. FUZZ_SECONDS=600 makes this a long run."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from slidegroup import InputError
from slidegroup.formats.designs import parse_design
from slidegroup.formats.generators.reader import parse_generators
from slidegroup.formats.graphs import parse_graph, parse_graph_line
from slidegroup.formats.paths import parse_path
from slidegroup.formats.positions import parse_goal, parse_problems
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.formats.rules import parse_rule
from slidegroup.formats.sources import decode

RULES = [path.read_text() for path in sorted(Path(__file__).parents[2].glob("examples/*.toml"))]
PUZZLES = [
    parse_puzzle(name, files=False)
    for name in ("8", "1x1", "m13-signed", "m13-dual", "graph:a-b,b-c,c-0", *RULES)
]
READERS = [
    parse_problems,
    parse_graph,
    parse_graph_line,
    parse_design,
    parse_rule,
    parse_generators,
    partial(parse_puzzle, files=False),
    lambda text: decode(text.encode(errors="surrogatepass")),
    *(partial(parse_goal, puzzle=puzzle) for puzzle in PUZZLES),
    *(partial(parse_path, puzzle=puzzle, start=puzzle.home) for puzzle in PUZZLES),
]
SEEDS = [
    "Title\n3\n8 6 7\n2 5 4\n3 0 1\n",
    "1: 8,6,7/2,5,4/3,,1\nabce.fdgh",
    '{"position": [[1, 2], [3, 0]], "path": ["9", "8"]}',
    "cell 0 a b c\ntile a _ b c",
    "(1 2')(3 4)",
    "R2U [1,2,13]^2 on turn",
    "4 4\nfrom,to\n0 1\n1-2\n2 3\n[3, 0]",
    "p edge 3 2\ne 1 2\ne 2 3",
    "0 1 1\n1 0 1\n1 1 0",
    "{0: [1, 2], 1: [2]}",
    ":CcKI",
    "swap:gp(7,2)",
    "rec( v := 4, blocks := [ [ 1 .. 4 ] ] )",
    "Start:\n2 2\n1 2\n3 #\n\nGoal: 2x2:1,2,3,0\nblank = 0",
    "width: 2\nint goal[2][2] = {1, 2, 3, 0}; /* c */\nf(a=np.array([1, 2, 0, 3]).reshape(2, -1))",
    '{"state": [1, 2, 3, 0], "goal": "spiral", "rows": 2, "puzzle": "2x2", "metric": "stm"}',
    "| | A | B |\n|-|-|-|\n| 1 | 1 | 2 |\n| 2 | 3 | B |",
    'id,t1,t2,t3,t4,goal,moves\n1,1,2,0,3,"1,2,3,0",1\n\nn\tboard\n1\t1 2 0 3',
    "$\\begin{array}{|c|c|} 1 & 2 \\\\ \\hline 3 & \\square \\end{array}$",
    "http://localhost/#v=1&puzzle=8&goal=spiral&moves=RU&at=1&hole=9&metric=multi",
    '"",V1,V2,km\n1,a,"Room #1",3\n2,Room #1,b,4\n3,b,a,5\nGirth: 3',
    'strict digraph g { edge [dir=none]; a:n -> {b "c"} [x=<y>]; subgraph s { b -> c } }',
    '{"nodes": [{"id": 0}, 1], "links": [{"source": 0, "target": 1}], "directed": false}',
    "Order: 3\n1: 2 3\n2: 1\n3: 1.\n\nSize: 2",
    "G = nx.Graph([(0, 1), (1, 2)])",
    "BlockDesign(7, [[1,2,4,7]], Group((1,2,3,4,5,6,7), ()))",
    "gap> a := (1,2,\\\n3)(4 5);; # one\nG := Group([a^(-2), a^(1,4) * PermList([2, 1])]);",
    *RULES,
]
PIECES = [
    *"0129 \n\r&*<>%\t,;/|-_.()[]{}\"'#:=^x~?\\\u00b2\uff11\u2013\ud800\0",
    "",
    "9" * 5000,
    "1e99",
]


@st.composite
def damaged_texts(draw):
    text = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 3, len(text)]))
        text = text[:start] + draw(st.sampled_from(PIECES) | st.text(max_size=2)) + text[end:]
    return text


@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)))
@given(damaged_texts() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_only_input_errors_escape(text):
    for read in READERS:
        with suppress(InputError):
            read(text)


def test_only_input_errors_escape_from_spliced_texts():
    """Pieces of two forms together reach what damage to one does not."""
    seconds = float(os.environ.get("FUZZ_SECONDS", 0))
    random, end, done = Random(seconds and time.time()), time.monotonic() + seconds, 0
    while (done := done + 1) < 300 or time.monotonic() < end:
        text = random.choice(SEEDS)
        for _ in range(random.randint(1, 4)):
            start, other = random.randint(0, len(text)), random.choice(SEEDS)
            spliced = other[random.randrange(len(other)) :][: random.choice([2, 8, 200])]
            piece = random.choice([spliced, random.choice(PIECES), ""])
            text = text[:start] + piece + text[start + random.choice([0, 1, 3, 20]) :]
        for read in READERS:
            try:
                read(text)
            except InputError:
                continue
            except Exception as error:
                raise AssertionError(repr(text)) from error

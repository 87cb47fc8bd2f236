"""Only InputError may escape a reader. FUZZ_EXAMPLES=1000000 makes this a long run."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from slidegroup import InputError
from slidegroup.formats.designs import parse_design
from slidegroup.formats.graphs import parse_graph, parse_graph_line
from slidegroup.formats.paths import parse_path
from slidegroup.formats.positions import parse_goal, parse_positions
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.formats.rules import parse_rule
from slidegroup.formats.sources import decode

RULES = [path.read_text() for path in sorted(Path(__file__).parents[2].glob("examples/*.toml"))]
PUZZLES = [
    parse_puzzle(name, files=False)
    for name in ("8", "1x1", "m13-signed", "m13-dual", "graph:a-b,b-c,c-0", *RULES)
]
READERS = [
    parse_positions,
    parse_graph,
    parse_graph_line,
    parse_design,
    parse_rule,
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
    *RULES,
]
PIECES = [*"0129 \n\t,;/|-_.()[]{}\"'#:=^x~?\\\u00b2\uff11\u2013\ud800\0", "", "9" * 5000, "1e99"]


@st.composite
def damaged_texts(draw):
    text = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 3, len(text)]))
        text = text[:start] + draw(st.sampled_from(PIECES) | st.text(max_size=2)) + text[end:]
    return text


@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 400)))
@given(damaged_texts() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_only_input_errors_escape(text):
    for read in READERS:
        with suppress(InputError):
            read(text)

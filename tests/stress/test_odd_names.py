"""Names that look like markup, formulas or escapes stay text, and are read back."""

import json
from xml.etree import ElementTree

import pytest

import slidegroup as sg

NAMES = [
    ["<script>x</script>", "=1+1", "\x1b[31m\x07", "[/bold]$\\frac{$", "café"],
    ["a\nb\r", "\u202ex\x9b", "R'", '"q\\', "_"],
    ["#c //d", "\u4e2d", "]]>&amp;", "\U0001d400", "é, è"],
]
EDGES = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 4), (4, 2), (1, 4)]


def graph(names):
    return "graph:" + ",".join(f"{json.dumps(names[a])}-{json.dumps(names[b])}" for a, b in EDGES)


def rule(folder, names):
    """Adjacent swaps, one for each name."""
    moves = (
        f'{{ name = {json.dumps(name, ensure_ascii=False)}, cycles = "({cell} {cell + 1})" }}'
        for cell, name in enumerate(names, 1)
    )
    file = folder / "rule.toml"
    file.write_text(f"version = 1\ncells = {len(names) + 1}\nmoves = [{', '.join(moves)}]", "utf-8")
    return file


def spellings(value):
    """As a terminal of UTF-8 shows it, and as one of ASCII does."""
    return str(value), str(value).encode("ascii", "backslashreplace").decode()


@pytest.fixture(params=[(kind, names) for kind in ("cells", "moves") for names in NAMES])
def puzzle(request, tmp_path):
    kind, names = request.param
    return graph(names) if kind == "cells" else rule(tmp_path, names)


def test_whatever_is_printed_is_read_back(puzzle):
    for seed in range(4):
        position = sg.scramble(puzzle, seed=seed)
        for text in (*spellings(position), *spellings(position.permutation)):
            assert sg.read_position(puzzle, text) == position
        for text in spellings(sg.solve(position).path):
            assert sg.apply(puzzle, text, start=position).is_solved


def test_no_command_prints_a_control_character(cli, puzzle):
    position = str(sg.scramble(puzzle, seed=1))
    for status, command, *rest in [
        (0, "check", position, "--explain"),
        (0, "solve", position, "--method", "hand"),
        (0, "group"),
        (0, "group", "--gap"),
        (0, "depth"),
        (0, "crib"),
        (2, "apply", "\x1b]0;x\x07"),
    ]:
        outcome = cli(command, puzzle, *rest)
        assert outcome.status == status
        assert (outcome.out + outcome.err).replace("\n", "").isprintable()


def test_pictures_and_pages_hold_no_markup_of_a_name(puzzle):
    solution = sg.solve(sg.scramble(puzzle, seed=1))
    tags = [element.tag for element in ElementTree.fromstring(sg.draw(solution)).iter()]
    assert not any(tag.endswith("script") for tag in tags)
    assert "<script>x" not in sg.playable_html(solution)


def test_primes_on_moves_need_no_quotes(tmp_path):
    puzzle = rule(tmp_path, ["R", "R'", "R''", "'", "R' R"])
    text = """R R' R'' "'" "R' R" R'"""
    assert str(sg.read_path(puzzle, text)) == text

"""Whatever a program passes to the library, it gets an answer or one of slidegroup's errors."""

import ast
import inspect
import re
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest

import slidegroup as sg

BOARD = "1 2/_ 3"
# A good value for each argument that some function cannot do without.
GOOD = {"puzzle": "2x2", "position": BOARD, "positions": BOARD, "count": 1, "moves": "RDLU"}
GOOD |= {"rule": "swap", "graphs": "C~", "symmetry": "()", "moved": 3, "goal": "row"}
GOOD |= {"value": sg.apply("m13", "[1]"), "to": "m13:cem"}
GOOD |= {"name": "mine", "cells": 3, "generators": {"a": "(1 2 3)"}}
JUNK = [None, 1.5, -1, "?!", b"x", [None], {"a": 1}, object()]
FUNCTIONS = [
    name
    for name in sg.__all__
    if getattr(sg, name).__module__.startswith("slidegroup.api.") and name.islower()
]


def finished(result):
    return list(result) if isinstance(result, Iterator) else result


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_argument_gives_a_raw_error(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function, faults = getattr(sg, name), []
    parameters = inspect.signature(function).parameters
    needed = [n for n, p in parameters.items() if p.default is p.empty or n.startswith("position")]
    good = {n: GOOD[n] for n in needed} | ({"moves": "L"} if name == "review" else {})
    for parameter in parameters:
        for value in JUNK:
            try:
                finished(function(**good | {parameter: value}))
            except sg.SlidegroupError:
                pass
            except Exception as error:
                faults.append(f"{parameter}={value!r}: {error!r}")
    assert faults == []


@pytest.mark.parametrize("nothing", [None, 0, False, [None], [0], [[0]], "0", "_", [0, 0], []])
@pytest.mark.parametrize("function", [sg.solve, sg.check, sg.read_position])
def test_nothing_is_not_a_solved_board(function, nothing):
    with pytest.raises(sg.InputError):
        function(nothing)


def test_a_budget_takes_whatever_has_a_plain_meaning():
    plain = sg.Budget(seconds=60, memory=10**9, threads=2)
    assert sg.Budget(seconds=timedelta(minutes=1), memory="1GB", threads=np.int8(2)) == plain
    assert sg.Budget(seconds=np.float32(60), memory=1e9, threads=2.0) == plain
    assert sg.solve(BOARD, budget=60).length == 1
    with pytest.raises(sg.OutOfTime):
        sg.depths("3x4", budget=0)


@pytest.mark.parametrize("field", ["seconds", "memory", "threads", "cancel", "progress"])
@pytest.mark.parametrize("value", ["lots", -1, [1], float("nan")])
def test_any_other_budget_is_refused(field, value):
    with pytest.raises(sg.InputError):
        sg.Budget(**{field: value})


def test_a_depth_table_takes_a_position_in_every_form():
    table, position = sg.depth_table("m13"), sg.apply("m13", "[1,2,4,13]")
    for form in (position, position.permutation, str(position), position.numbers()):
        assert table.depth(form) == len(table.path(form)) == 4
    for value in JUNK:
        with pytest.raises(sg.InputError):
            table.depth(value)


def test_the_goal_of_a_census_may_be_a_file(cli, tmp_path):
    (goal := tmp_path / "g.txt").write_text("a a b\nb c _\n")
    (row,) = cli("census", "rectangle", "2x3", "--goal", goal, "--threads", 1, "--json").answers
    assert row["positions"] == "180"
    assert cli("census", "rectangle", "2x3", "--goal", "missing.txt").out == ""


def test_a_message_names_an_argument_as_its_reader_would_write_it(cli):
    assert "--max-depth counts" in cli("depth", "5x5").err
    with pytest.raises(sg.OutOfMemory, match="max_depth= counts"):
        sg.depths("5x5")


def test_only_the_command_has_options_in_its_messages():
    found = []
    for file in Path(sg.__file__).parent.rglob("*.py"):
        if file.parent.name not in ("cli", "commands", "web"):
            nodes = list(ast.walk(ast.parse(file.read_text())))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
            # The limit of a worker's memory is an option of Dask's own.
            option = r"(^| )--(?!memory-limit)[a-z]{2}"
            found += [(file.name, text) for text in texts if re.search(option, str(text))]
    assert found == []

"""A first solve has some of its kernels compiled by a second process."""

import subprocess
from unittest.mock import Mock

import pytest
from policies import Fixed, searched

import slidegroup as sg
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.optimal.ahead import compile_search, compiling_ahead
from slidegroup.solvers.optimal.entries import rank_positions
from slidegroup.solvers.optimal.kernels import advance, set_root


def test_the_kernels_are_compiled_for_the_types_that_a_search_uses():
    assert len(searched(sg.read_position("4 5 _/1 2 3"), Fixed(tiles=2))[0]) == 21
    kernels = advance, rank_positions, set_root
    before = [list(each.compiled.signatures) for each in kernels]
    compile_search()
    assert [list(each.compiled.signatures) for each in kernels] == before


@pytest.mark.parametrize(
    ("threads", "memory", "helpers"), [(2, 10**10, 1), (1, 10**10, 0), (2, 10**8, 0)]
)
def test_a_helper_starts_only_for_new_kernels_and_within_the_budget(
    threads, memory, helpers, tmp_path, monkeypatch
):
    (path := tmp_path / "fresh.py").write_text("def double(x):\n    return 2 * x\n")
    exec(compile(path.read_text(), path, "exec"), names := {"__name__": __name__})
    monkeypatch.setattr(subprocess, "Popen", start := Mock())
    double, budget = kernel(names["double"]), sg.Budget(threads=threads, memory=memory)
    for _ in range(2):
        with compiling_ahead(budget):
            assert (double(2), double(0.5)) == (4, 1)
    assert start.call_count == start.return_value.kill.call_count == helpers

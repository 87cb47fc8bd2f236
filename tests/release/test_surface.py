"""What users' programs rely on: names, arguments, flags and JSON keys."""

import dataclasses
import inspect
from pathlib import Path

import click
import pytest

import slidegroup as sg
from slidegroup.cli.main import slidegroup

PINNED = Path(__file__).with_name("surface.txt")
RUNS = [
    ["solve", "867254301", "--all"],
    ["solve", "123456870"],
    ["solve", "m13", "(1 4 2)(5 11 9)(6 10 12)", "--method", "hand"],
    ["solve", str(sg.scramble("6x6", seed=1)), "--time-limit", "0.1", "--method", "optimal"],
    ["check", "867254301", "--explain"],
    ["apply", "8", "R"],
    ["scramble", "8"],
    ["group", "8"],
    ["depth", "swap:cube", "--joint"],
    ["symmetry", "swap:cube", "--paths"],
    ["census", "swap", "cube", "--depth", "--gap", "--symmetry"],
    ["reproduce", "blog"],
    ["crib", "swap:cube"],
    ["puzzles"],
    ["tables", "build", "2x3"],
]


# Members that only slidegroup's own modules use. docs/library.md says that they may change.
INTERNAL = {
    "Budget": "afresh check memory_allowed report require_memory started threads_allowed within",
    "Group": "domain factors failing_factor first_stray generated_by has orbit orbit_leaders "
    "order_powers",
    "Puzzle": "drawing fingerprint notation own_places rule",
    "DepthTable": "addresses closed_depths planes",
}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if not p.name.startswith("_")]
    return str(inspect.Signature(bare))


def members(kind):
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    return sorted(
        name
        for name in {*fields, *vars(kind)}
        if not name.startswith("_") and name not in INTERNAL.get(kind.__name__, "").split()
    )


def library():
    for name in sg.__all__:
        value = getattr(sg, name)
        if inspect.isclass(value):
            yield f"sg.{name}"
            yield from (f"sg.{name}.{member}" for member in members(value))
        else:
            yield f"sg.{name}{signature(value)}"
    results = (
        sg.depths,
        sg.depth_table,
        sg.compare_directions,
        sg.group_report,
        sg.symmetry,
        sg.crib,
    )
    for function in results:
        yield from (f"sg.{function.__name__}().{m}" for m in members(type(function("2x2"))))


def flags(command, words):
    for parameter in command.params:
        names = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"{words} {name}" for name in names if name.startswith("-"))
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from flags(command.get_command(None, name), f"{words} {name}")


def surface(cli):
    lines = [*library(), *flags(slidegroup, "slidegroup")]
    for run in RUNS:
        lines += [f"slidegroup {run[0]} --json: {key}" for key in cli(*run, "--json").answers[0]]
    return sorted(set(lines))


def test_the_surface_is_as_pinned(cli):
    """A new line belongs in the file. A line that is gone or changed breaks a promise."""
    assert surface(cli) == PINNED.read_text().splitlines()


@pytest.mark.parametrize("name", sg.__all__)
def test_each_name_has_an_example_and_is_in_the_manual(name):
    assert ">>>" in getattr(sg, name).__doc__
    manual = (Path(__file__).parents[2] / "docs" / "library.md").read_text()
    assert f"`{name}`" in manual

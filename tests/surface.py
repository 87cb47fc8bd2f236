"""What users' programs rely on: names, parameters, flags and JSON keys.

Run by a release's own Python, this prints the record that later code is held to.
"""

import contextlib
import dataclasses
import inspect
import io
import json

import click

import slidegroup as sg
from slidegroup.cli.main import run, slidegroup

RUNS = [
    ["solve", "867254301", "--all"],
    ["solve", "2 1 3/4 _ _", "--stats"],
    ["review", "1 2/_ 3", "L"],
    ["solve", "123456870"],
    ["solve", "m13", "(1 4 2)(5 11 9)(6 10 12)", "--method", "hand"],
    ["solve", str(sg.scramble("6x6", seed=1)), "--time-limit", "0.1", "--method", "optimal"],
    ["check", "867254301", "--explain"],
    ["apply", "8", "R"],
    ["scramble", "8"],
    ["group", "8", "--gap"],
    ["depth", "swap:cube", "--joint"],
    ["symmetry", "swap:cube", "--paths"],
    ["census", "swap", "cube", "--depth", "--gap", "--symmetry", "--threads", "1"],
    ["reproduce", "blog"],
    ["crib", "swap:cube"],
    ["puzzles"],
    ["tables", "build", "2x3"],
    ["tables", "list"],
]
RESULTS = (sg.depths, sg.depth_table, sg.compare_directions, sg.group_report, sg.symmetry, sg.crib)
# Users make these themselves. The other classes come from functions.
CONSTRUCTED = ("Budget", "CensusSummary", "Path", "Permutation", "Position", "Puzzle", "Snake")
# Members that only slidegroup's own modules use. docs/library.md says that they may change.
INTERNAL = {
    "Automorphism": "listing table",
    "Budget": "afresh check in_force memory_allowed over report require_memory seconds_over "
    "started threads_allowed within",
    "Family": "aliases caption forms gallery groups heading largest listing measure member "
    "prefixed rank rules starts suffixes title_of",
    "Group": "domain factors first_stray generated_by has orbit orbit_leaders order_powers",
    "GroupReport": "facts",
    "Goal": "colours free fronts scramble target_puzzle tips",
    "Position": "colours free fronts scramble target_puzzle tips",
    "Path": "grip moves_on spelling",
    "Permutation": "on",
    "Move": "effect inverse",
    "Puzzle": "amended cell_faces cell_of classic_grid drawing face_of fingerprint fronts "
    "generators goal graph has_move holding hole in_metric is_holeless lattice marks move_like "
    "nbytes neighbours notation one_hole own_places path_notation place_count plain "
    "points_of rule tile_names turned with_holes",
    "DepthTable": "addresses depths_of planes",
}


def parameters(function):
    """Each as [name, kind, default], where the default is None if it must be given."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_") and p.name != "self"
    ]


def members(kind, owner):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    inherited = (
        name for base in kind.__mro__ if "slidegroup" in base.__module__ for name in vars(base)
    )
    for name in {*(field.name for field in fields), *inherited}:
        if not name.startswith("_") and name not in INTERNAL.get(kind.__name__, "").split():
            value = getattr(kind, name, None)
            yield f"{owner}.{name}", parameters(value) if inspect.isfunction(value) else []


def library():
    for name in sg.__all__:
        value = getattr(sg, name)
        is_called = name in CONSTRUCTED or not inspect.isclass(value)
        yield f"sg.{name}", parameters(value) if is_called else []
        if inspect.isclass(value):
            yield from members(value, f"sg.{name}")
    for function in RESULTS:
        yield from members(type(function("2x2")), f"sg.{function.__name__}()")
    yield from members(type(sg.arrays("2x2")), "sg.arrays()")
    yield from members(type(sg.review("1 2/_ 3", "L")), "sg.review()")
    yield from members(type(sg.scrambles("2x2", 1)), "sg.scrambles()")


def flags(command, words):
    for parameter in command.params:
        for name in (*parameter.opts, *parameter.secondary_opts):
            if name.startswith("-"):
                yield f"{words} {name}"
                yield from (f"{words} {name} {c}" for c in getattr(parameter.type, "choices", ()))
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from flags(command.get_command(None, name), f"{words} {name}")


def json_keys():
    for words in RUNS:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            run([*words, "--json"])
        answer = json.loads(printed.getvalue().splitlines()[0])
        yield from (f"slidegroup {words[0]} --json: {key}" for key in answer)


def surface():
    """The parameters of everything, by name."""
    names = [*flags(slidegroup, "slidegroup"), *json_keys()]
    return dict(library()) | {name: [] for name in names}


def still_fits(old, new):
    """Whether every call that fitted the old parameters fits the new, and means the same."""
    now = {name: (index, kind, default) for index, (name, kind, default) in enumerate(new)}
    for index, (name, kind, default) in enumerate(old):
        if name not in now:
            return False
        place, new_kind, new_default = now.pop(name)
        if default not in (None, new_default):
            return False
        if kind != "KEYWORD_ONLY" and (place, new_kind) != (index, kind):
            return False
    return all(default or kind.startswith("VAR") for _, kind, default in now.values())


if __name__ == "__main__":
    for entry in sorted(surface().items()):
        print(json.dumps(entry))

"""A program written against a release keeps working."""

import json
from pathlib import Path

import pytest
from surface import parameters, still_fits, surface

import slidegroup as sg

RELEASE = Path(__file__).with_name("0.1.0")


def test_nothing_released_is_gone_or_changed(cli, ticking):
    """One of the commands has a time limit. `cli` keeps its watchdog from ending this process."""
    ticking(0.002)
    now = surface()
    for record in sorted(RELEASE.parent.glob("*/surface.jsonl")):
        released = dict(map(json.loads, record.read_text().splitlines()))
        assert [name for name in released if name not in now] == []
        assert [name for name, old in released.items() if not still_fits(old, now[name])] == []


@pytest.mark.parametrize(
    ("changed", "fits"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a, b=1, d=3, *, e=4, c=2: 0, True),
        (lambda a=0, b=1, c=2: 0, True),
        (lambda a, b=1: 0, False),
        (lambda a, renamed=1, *, c=2: 0, False),
        (lambda a, b=1, *, c=2, required: 0, False),
        (lambda a, d=3, b=1, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, b=5, *, c=2: 0, False),
    ],
)
def test_only_an_optional_parameter_may_be_added(changed, fits):
    assert still_fits(parameters(lambda a, b=1, *, c=2: 0), parameters(changed)) == fits


@pytest.mark.parametrize("line", (RELEASE / "scrambles.jsonl").read_text().splitlines())
def test_a_seed_gives_what_it_gave(line, cli, monkeypatch):
    monkeypatch.chdir(RELEASE)
    arguments, positions = json.loads(line)
    assert cli("scramble", *arguments).out.splitlines() == positions


def test_a_seed_gives_the_same_in_the_library():
    assert str(sg.scramble("8", seed=1)) == "4 7 2/6 8 1/5 _ 3"

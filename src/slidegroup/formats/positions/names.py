"""Goals by name."""

from slidegroup.formats.hints import shown, suggestion
from slidegroup.model.goals import GOALS, PARTIAL_GOALS, named_goal
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import listed

_GOAL_NAMES = {name: name for name in (*GOALS, *PARTIAL_GOALS, "solved")} | {
    "snail": "spiral",
    "zero-last": "blank-last",
    "hole-last": "blank-last",
    "zero-first": "blank-first",
    "hole-first": "blank-first",
}


def is_goal_name(text: str) -> bool:
    return _key(text) in _GOAL_NAMES


def goal_named(text: str, puzzle: Puzzle) -> Position:
    name = _GOAL_NAMES[_key(text)]
    return solved(puzzle) if name == "solved" else named_goal(puzzle, name)


def unknown_goal(text: str) -> InputError:
    names = [*GOALS, *PARTIAL_GOALS]
    advice = f"give {listed([*names, 'a position'], last='or')}"
    hint = suggestion(_key(text), [*names, "snail"], advice)
    return InputError(f"there is no goal {shown(text)}{hint}")


def _key(text: str) -> str:
    return text[:40].strip(" \t\r\n\"',;").lower().replace("_", "-").replace(" ", "-")

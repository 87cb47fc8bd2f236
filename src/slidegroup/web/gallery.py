"""The puzzles that the page offers."""

from random import Random
from typing import Any

from slidegroup.families.family import Family
from slidegroup.families.registry import families
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.model.goals import named_goal
from slidegroup.model.position import Position, solved
from slidegroup.model.scramble import random_position
from slidegroup.pictures.board import board_svg
from slidegroup.runtime.cache import derived
from slidegroup.web.description import goal_svg
from slidegroup.web.wording import title_of

Card = dict[str, str]

# Shown after their family's own cards.
_OTHER_GOALS = {"rectangle": (("4x4", "row"), ("3x3", "spiral"))}


def gallery() -> dict[str, Any]:
    """A section for each title; families with the same title share one."""
    sections: dict[str, dict[str, Any]] = {}
    for family in families():
        if cards := _cards(family):
            empty = {"heading": family.title, "rule": family.rule, "puzzles": []}
            sections.setdefault(family.title, empty)["puzzles"] += cards
    return {"sections": list(sections.values())}


def goal_of(name: str, goal: str = "") -> Position:
    """The goal that a card names by its fields `puzzle` and `goal`."""
    puzzle = parse_puzzle(name, files=False)
    return named_goal(puzzle, goal) if goal else solved(puzzle)


@derived
def _cards(family: Family) -> list[Card]:
    usual = [(name, "") for name in family.gallery or family.listing()]
    return [_card(family, *naming) for naming in (*usual, *_OTHER_GOALS.get(family.name, ()))]


def _card(family: Family, name: str, goal_name: str) -> Card:
    goal = goal_of(name, goal_name)
    puzzle, title = goal.puzzle, title_of(goal)
    # Only a scramble shows that tiles can be turned over, or that a stack needs sorting.
    is_mixed = puzzle.faces > 1 or puzzle.drawing.stacked
    card = {
        "puzzle": name,
        "goal": goal_name,
        "position": family.starts.get(name, ""),
        "title": title if goal_name else title.partition(": ")[0],
        "rule": family.rules.get(name, ""),
        "svg": board_svg(random_position(puzzle, Random(0))) if is_mixed else goal_svg(goal),
    }
    return {key: value for key, value in card.items() if value}

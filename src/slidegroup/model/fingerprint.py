"""A digest of a puzzle's rule and goal, which names its stored tables and checkpoints.

Users' files hold these digests, so the text that is hashed must never change. It is spelt out
here, and depends on no name in the code.
"""

from collections.abc import Iterable

from slidegroup.model.puzzle_goal import PuzzleGoal
from slidegroup.model.rules import Rule


def of_rule(rule: Rule, goal: PuzzleGoal) -> str:
    """The digest of a puzzle whose positions are permutations."""
    if grid := rule.rectangle:
        text = f"Grid(rows={grid.rows}, columns={grid.columns}, metric='{grid.metric}')"
    else:
        holes = (_round(map(str, goal.hole.points(place))) for place in range(rule.place_count))
        moves = (
            f"({move.source}, {move.target}, {_round([f'({a}, {b})' for a, b in move.shifts])})"
            for move in rule.arrows()
        )
        text = f"({_square(holes)}, {_square(moves)})"
    return _digest(f"({goal.degree}, {goal.home}, {text})")


def with_colours(plain: str, goal: PuzzleGoal) -> str:
    """The digest of any other puzzle, given that of its board with one hole and no marks."""
    colours, free = _round(map(str, goal.colours)), _square(map(str, sorted(goal.free)))
    return _digest(f"('{plain}', {colours}, {free})")


def _round(items: Iterable[str]) -> str:
    """`(1, 2)`, or `(1,)` for a single item."""
    words = list(items)
    return f"({', '.join(words)}{',' * (len(words) == 1)})"


def _square(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _digest(text: str) -> str:
    import hashlib

    return hashlib.sha256(text.encode()).hexdigest()

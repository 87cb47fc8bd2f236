"""A digest of a puzzle's rule and goal, which names its stored tables and checkpoints.

Users' files hold these digests, so the text that is hashed must never change. It is made of plain
numbers, tuples and lists as Python writes them, and depends on no name in the code.
"""

from collections.abc import Iterable

from slidegroup.model.puzzle_goal import PuzzleGoal
from slidegroup.model.rules import Rule


def of_rule(rule: Rule, goal: PuzzleGoal) -> str:
    """The digest of a puzzle whose positions are permutations."""
    if grid := rule.rectangle:
        text = f"Grid(rows={grid.rows}, columns={grid.columns}, metric='{grid.metric}')"
    else:
        holes = [_plain(goal.hole.points(place)) for place in range(rule.place_count)]
        moves = [(*_plain(move[:2]), tuple(map(_plain, move.shifts))) for move in rule.arrows()]
        text = repr((holes, moves))
    return _digest(f"({goal.degree}, {goal.home}, {text})")


def with_colours(plain: str, goal: PuzzleGoal) -> str:
    """The digest of any other puzzle, given that of its board with one hole and no marks."""
    return _digest(repr((plain, goal.colours, sorted(goal.free))))


def _plain(numbers: Iterable[int]) -> tuple[int, ...]:
    """A user's own rule may give lists, or NumPy's integers, which are written differently."""
    return tuple(map(int, numbers))


def _digest(text: str) -> str:
    import hashlib

    return hashlib.sha256(text.encode()).hexdigest()

"""A by-hand solution as the tutor shows it: in plain words, with what each step is for."""

from collections.abc import Sequence

from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.solution import Solution
from slidegroup.web.description import Json

# The tutor is offered for groups up to this order.
MOST_TAUGHT = 200_000


def lesson(solution: Solution, budget: Budget) -> list[Json]:
    """Every stage of the method, even one that this position happens not to need.

    A step has done its work when the holes and its `tiles` lie as its moves would leave them.
    """
    from slidegroup.solvers.hand.solver import crib_of

    position, puzzle = solution.start, solution.start.puzzle
    homes = [stage.tile for stage in crib_of(solution.goal.target_puzzle, budget=budget).stages]
    stages: dict[str, Json] = {}
    for number, home in enumerate(homes, 1):
        name = puzzle.tile_names[solution.goal.tiles[home]]
        stages[f"Stage {number}"] = {"title": f"Stage {number}: tile {name}", "steps": []}
    holes = f"the {puzzle.hole.noun}"
    first: Json = {"title": f"First {holes}", "steps": []}
    # A tile that is put in place is there at the end.
    placed = [position.after(solution.path.moves).tiles[home] for home in homes]
    for step in solution.steps:
        position = position.after(step.moves)
        count = [*stages].index(step.stage) + 1 if step.stage in stages else 0
        text = f"Take {holes} home."
        if count:
            text = _purpose(position, placed[count - 1], homes[count - 1], count > 1)
        described = {"text": text + _repeats(step.moves), "aim": text, "length": len(step.moves)}
        stages.get(step.stage, first)["steps"].append(described | {"tiles": placed[:count]})
    return [first] * bool(first["steps"]) + list(stages.values())


def _purpose(after: Position, tile: int, home: int, has_others: bool) -> str:
    name = after.puzzle.tile_names[tile]
    way = "home" if after.tiles[home] == tile else "to a cell from which it can go home"
    others = " The tiles that are in place will come back." * has_others
    return f"These moves bring tile {name} {way}.{others}"


def _repeats(moves: Sequence[Move]) -> str:
    for length in range(2, len(moves) // 2 + 1):
        times = len(moves) // length
        if tuple(moves) == tuple(moves[:length]) * times:
            return (
                f" They are the same {length} moves, {'twice' if times == 2 else f'{times} times'}."
            )
    return ""

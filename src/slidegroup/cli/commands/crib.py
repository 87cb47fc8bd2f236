"""`slidegroup crib`."""

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.groups.permutation import write_cycles
from slidegroup.solvers.hand.crib import Crib, Stage


@command
@options.goal
@limited(threads=None)
@options.puzzle
@options.as_json
def crib(puzzle: sg.Puzzle, goal: str | None, budget: sg.Budget, as_json: bool) -> None:
    """Print a sheet of the sequences that solve a small puzzle by hand.

    Examples:
      slidegroup crib m13
      slidegroup crib swap:cube
      slidegroup crib 15 --goal row
    """
    method = sg.crib(puzzle, goal=goal, budget=budget)
    if as_json:
        stages = [_stage_json(method, stage) for stage in method.stages]
        terminal.say_json({"stages": stages, "mean": method.mean, "worst": method.worst})
    else:
        terminal.say(str(method))


def _stage_json(method: Crib, stage: Stage) -> dict[str, object]:
    labels = method.puzzle.labels
    return {
        "tile": labels[stage.tile],
        "sequences": {
            loop.name: {
                "moves": str(method.path(loop)),
                "cycles": write_cycles(loop.images, labels),
                "reconstructed": loop.reconstructed,
            }
            for loop in stage.loops
        },
        "cases": {
            labels[point]: [loop.name for loop in recipe]
            for point, recipe in sorted(stage.recipes.items())
        },
    }

"""`slidegroup crib`."""

import slidegroup as sg
from slidegroup.api import hand
from slidegroup.cli import options, terminal
from slidegroup.groups.permutation import write_cycles
from slidegroup.solvers.by_hand.crib import Crib, Stage


def crib(
    puzzle: options.PuzzleArgument,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    as_json: options.JsonOption = False,
) -> None:
    """Print a sheet of the sequences that solve a small puzzle by hand."""
    with terminal.working() as budget:
        method = hand.crib(sg.read_puzzle(puzzle, hole=hole, metric=metric.chosen), budget=budget)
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

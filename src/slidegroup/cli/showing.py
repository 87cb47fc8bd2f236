"""What `draw` and `play` share: the options that choose a position and moves to show."""

from dataclasses import dataclass

import click

import slidegroup as sg
from slidegroup.cli import options
from slidegroup.formats.options import PuzzleOptions
from slidegroup.formats.positions.reader import parse_link
from slidegroup.model.moves import Metric
from slidegroup.model.path import Letters
from slidegroup.pictures.subjects import read_subject

scene_options = options.together(
    click.argument("position", required=False),
    click.option("--moves", metavar="MOVES", help="Moves to replay from the position."),
    options.flag("--solve", help="Replay a solution of the position."),
    options.goal,
    options.variant,
    options.letters,
)


@dataclass(frozen=True)
class Scene:
    """The values of `scene_options`."""

    position: str | None
    moves: str | None
    solve: bool
    goal: str | None
    hole: str | None
    holes: int | None
    metric: Metric | None
    generators: str | None
    inverses: bool
    letters: Letters

    @property
    def variant(self) -> PuzzleOptions:
        return PuzzleOptions(
            hole=self.hole,
            metric=self.metric,
            generators=self.generators,
            holes=self.holes,
            inverses=self.inverses,
        )

    @property
    def needs_puzzle(self) -> bool:
        return any((self.moves, self.solve, self.goal, *self.variant.values()))

    def read(self, name: str, budget: sg.Budget) -> tuple[sg.Position, sg.Position, sg.Path | None]:
        """The start, the goal, and the path to replay if there is one."""
        if self.solve and self.moves is not None:
            raise sg.InputError("give --moves or --solve, not both")
        if game := parse_link(name, **self.variant):
            if self.position or self.moves or self.solve:
                raise sg.InputError("a link has its own position and moves; give it alone")
            start, goal, _ = read_subject(game[0], goal=self.goal or game[1])
            return start, goal, game[2] or None
        puzzle = sg.read_puzzle(name, **self.variant)
        start, goal, _ = read_subject(puzzle, self.position, goal=self.goal)
        if self.solve:
            return start, goal, sg.solve(start, goal=goal, budget=budget).path
        if self.moves is None:
            return start, goal, None
        return start, goal, sg.read_path(puzzle, self.moves, start=start, letters=self.letters)

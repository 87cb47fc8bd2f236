"""Paths: moves in a row, and the ways that they are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Literal

from slidegroup.groups.permutation import Permutation, inverse
from slidegroup.model.moves import Move, play
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.text import quote, quote_move, shorten

# Whose direction a letter gives: the tile and the hole move opposite ways.
Letters = Literal["tile", "hole"]


@dataclass(frozen=True, repr=False)
class Path:
    """Moves made one after another, from the hole at the place `start`.

    >>> import slidegroup as sg
    >>> path = sg.read_path("8", "R2D")
    >>> len(path), path.places, path.text(letters="hole")
    (3, ('9', '8', '7', '4'), 'L2U')
    """

    puzzle: Puzzle
    start: int
    moves: tuple[Move, ...]

    def __len__(self) -> int:
        return len(self.moves)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Path {shorten(str(self), 200)} of {self.puzzle.name}>"

    @property
    def end(self) -> int:
        return self.moves[-1].target if self.moves else self.start

    @property
    def places(self) -> tuple[str, ...]:
        """The names of the places that the hole visits, the first included."""
        names = self.puzzle.places
        return (names[self.start], *[names[move.target] for move in self.moves])

    @property
    def slides(self) -> tuple[tuple[str, str], ...]:
        """For each move, the names of where a hole was and of where it goes."""
        names, steps = self.puzzle.one_hole.places, map(self.puzzle.hole.step_of, self.moves)
        return tuple([(names[step.source], names[step.target]) for step in steps])

    @property
    def permutation(self) -> Permutation:
        """Where the path sends what is on each point. Several holes stay in sequence."""
        board = list(range(self.puzzle.degree))
        play(board, self.moves)
        for hole, point in zip(*map(self.puzzle.holes, (self.start, self.end)), strict=True):
            board[point] = hole
        return Permutation(inverse(board), self.puzzle.labels)

    def text(self, letters: Letters = "tile") -> str:
        """The path in the puzzle's usual notation."""
        notation = self.puzzle.path_notation
        if notation == "slides":
            return " ".join(f"{quote(a)}-{quote(b)}" for a, b in self.slides)
        if notation == "letters" and (text := _in_letters(self, letters)) is not None:
            return text
        if self.puzzle.generators:
            return " ".join(move.name for move in self.moves)
        if notation == "names":
            return " ".join(quote_move(move.name) for move in self.moves)
        names = [quote(name) for name in self.places[notation == "visits" :]]
        return f"[{('-' if notation == 'dashes' else ',').join(names)}]"


def _in_letters(path: Path, letters: Letters) -> str | None:
    """`R2U`: a count repeats a slide, or gives the length of one push. None if a move has none."""
    puzzle, spelling = (
        path.puzzle,
        dict(zip("UDLR", "DURL" if letters == "tile" else "UDLR", strict=True)),
    )
    if not (lattice := puzzle.lattice) or not puzzle.hole.is_on_cells:
        return None
    # On a rectangle, the difference between its two cells says all about a move.
    keys: Sequence[object] = (
        [move.target - move.source for move in path.moves] if puzzle.rule.rectangle else path.moves
    )
    distinct = dict(zip(keys, path.moves, strict=True))
    bearings = {key: way for key, move in distinct.items() if (way := lattice.bearing(move))}
    if len(bearings) < len(distinct):
        return None

    @cache
    def written(direction: str, distance: int, repeats: int = 1) -> str:
        return f"{spelling[direction]}{distance * repeats if distance * repeats > 1 else ''}"

    steps = map(bearings.__getitem__, keys)
    if puzzle.metric == "multi":
        return "".join([written(*step) for step in steps])
    return "".join([written(*step, len(list(run))) for step, run in groupby(steps)])

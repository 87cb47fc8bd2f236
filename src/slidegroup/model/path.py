"""Paths: moves in a row, and the ways that they are written."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from itertools import groupby
from typing import Literal, SupportsIndex, overload

from slidegroup.groups.permutation import Permutation, inverse
from slidegroup.model.holding import Grip
from slidegroup.model.moves import Move, play
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.display import MoveReader
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote, quote_move, shorten

# Whose direction a letter gives: the tile and the hole move opposite ways.
Letters = Literal["tile", "hole"]


@dataclass(frozen=True, repr=False)
class Path:
    """Moves made one after another, from the hole at the place `start`.

    A path is a sequence of moves: it can be iterated, sliced, and joined to a path or to text.

    >>> import slidegroup as sg
    >>> path = sg.read_path("8", "R2D")
    >>> len(path), path.places, path.text(letters="hole")
    (3, ('9', '8', '7', '4'), 'L2U')
    >>> print(path[1:], path[:1] + "D", path[-1].target)
    RD RD 3
    """

    puzzle: Puzzle
    start: int
    moves: tuple[Move, ...]
    _: KW_ONLY
    # On a twisty puzzle, what the text of the moves did to the whole puzzle and to its tips.
    grip: Grip | None = None
    # The text of a solution in a player's own turns, where those are not the moves' names.
    spelling: str = field(default="", compare=False)

    def __len__(self) -> int:
        return len(self.moves)

    def __iter__(self) -> Iterator[Move]:
        return iter(self.moves)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...

    @overload
    def __getitem__(self, index: slice) -> "Path": ...

    def __getitem__(self, index: SupportsIndex | slice) -> "Move | Path":
        if not isinstance(index, slice):
            return self.moves[index]
        first, _, step = index.indices(len(self))
        if step != 1:
            raise InputError("a slice of a path cannot skip or turn back; see reverse_path")
        start = self.moves[first].source if first < len(self) else self.end
        return Path(self.puzzle, start, self.moves[index])

    def __add__(self, other: "Path | str") -> "Path":
        if not isinstance(other, str | Path):
            return NotImplemented
        path: Path = MoveReader.read(other, self.puzzle, self.end)
        if self.grip:
            raise InputError("these moves turn the whole puzzle or a tip; join the paths as text")
        if path.start != self.end:
            raise InputError("the second path does not start where the first one ends")
        moves = self.moves + path.moves_on(self.puzzle)
        return Path(self.puzzle, self.start, moves, grip=path.grip)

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

    def moves_on(self, puzzle: Puzzle) -> tuple[Move, ...]:
        """The moves, which must be those of a puzzle. Its goal may differ from this path's."""
        is_same = puzzle.rule is self.puzzle.rule and puzzle.hole.count == self.puzzle.hole.count
        fits = puzzle.degree == self.puzzle.degree and self.start < puzzle.place_count
        if not (is_same or (fits and all(map(puzzle.has_move, set(self.moves))))):
            names = shorten(self.puzzle.name), shorten(puzzle.name)
            raise InputError("this path of {} has moves that {} does not have".format(*names))
        return self.moves

    def text(self, letters: Letters = "tile") -> str:
        """The path in the puzzle's usual notation."""
        notation = self.puzzle.path_notation
        if notation == "slides":
            return " ".join(f"{quote(a)}-{quote(b)}" for a, b in self.slides)
        if notation == "letters" and (text := _in_letters(self, letters)) is not None:
            return text
        if self.puzzle.generators:
            return self.spelling or " ".join(move.name for move in self.moves)
        if notation == "names":
            return " ".join(quote_move(move.name) for move in self.moves)
        names = [quote(name) for name in self.places[notation == "visits" :]]
        return f"[{('-' if notation == 'dashes' else ',').join(names)}]"


def _in_letters(path: Path, letters: Letters) -> str | None:
    """`R2U`: a count repeats a slide, or gives the length of one push. None if a move has none."""
    puzzle = path.puzzle
    spelling = dict(zip("UDLR", "DURL" if letters == "tile" else "UDLR", strict=True))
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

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
    """A sequence of `moves` of a `puzzle`, which begins with the hole at the place `start`.

    A path can be iterated and sliced, and `+` joins it to another path or to moves given as text.
    `str` writes it in the puzzle's usual notation.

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
            raise InputError(
                "a slice of a path cannot have a step; to go backwards, use reverse_path"
            )
        start = self.moves[first].source if first < len(self) else self.end
        return Path(self.puzzle, start, self.moves[index])

    def __add__(self, other: "Path | str") -> "Path":
        if not isinstance(other, str | Path):
            return NotImplemented
        path: Path = MoveReader.read(other, self.puzzle, self.end)
        if self.grip:
            raise InputError(
                "nothing can be added to a path that turns the whole puzzle or a tip; "
                "join the moves as text, and read that"
            )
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
        """The number of the place where the hole is after the last move."""
        return self.moves[-1].target if self.moves else self.start

    @property
    def places(self) -> tuple[str, ...]:
        """The names of the places that the hole visits, the first included."""
        names = self.puzzle.places
        return (names[self.start], *[names[move.target] for move in self.moves])

    @property
    def slides(self) -> tuple[tuple[str, str], ...]:
        """For each move, a pair of names: the place that a hole leaves, and the one it enters."""
        names, steps = self.puzzle.one_hole.places, map(self.puzzle.hole.step_of, self.moves)
        return tuple([(names[step.source], names[step.target]) for step in steps])

    @property
    def permutation(self) -> Permutation:
        """The `Permutation` that sends each cell to where the path takes its tile.

        Several holes are alike, so they are taken to stay in the same order.
        """
        board = list(range(self.puzzle.degree))
        play(board, self.moves)
        for hole, point in zip(*map(self.puzzle.holes, (self.start, self.end)), strict=True):
            board[point] = hole
        return Permutation(inverse(board), self.puzzle.labels)

    def moves_on(self, puzzle: Puzzle) -> tuple[Move, ...]:
        """Return the moves, once they are checked to be moves of another puzzle too."""
        is_same = puzzle.rule is self.puzzle.rule and puzzle.hole.count == self.puzzle.hole.count
        fits = puzzle.degree == self.puzzle.degree and self.start < puzzle.place_count
        if not (is_same or (fits and all(map(puzzle.has_move, set(self.moves))))):
            names = shorten(self.puzzle.name), shorten(puzzle.name)
            raise InputError("this path of {} has moves that {} does not have".format(*names))
        return self.moves

    def text(self, letters: Letters = "tile") -> str:
        """Return the path in the puzzle's usual notation.

        A letter such as R is the direction of the tile, or with `letters="hole"` of the hole.
        """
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

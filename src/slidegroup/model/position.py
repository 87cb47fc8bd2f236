"""Positions: what is on each point of a board."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from slidegroup.groups.permutation import Images, Permutation, compose, identity, inverse
from slidegroup.model.moves import Move, play
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.display import Drawable, MoveReader
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import ANY, HOLE, WALL, listed, shorten


@dataclass(frozen=True, eq=False, repr=False)
class Position(Drawable):
    """An arrangement of the tiles of a `puzzle`.

    `numbers`, `listing` and `rows` give the board as people write it. The fields `tiles` and
    `place` are for algorithms, and count from 0. `tiles[p]` is the home of the tile or hole that is
    on point p, and `place` is where the hole is. Two positions are equal if they look the same,
    even if alike tiles have changed places.

    >>> import slidegroup as sg
    >>> position = sg.read_position("2x3", "1 2 3/0 4 5")
    >>> print(position, position.permutation, position.is_solved)
    1 2 3/_ 4 5 (4 5 6) False
    >>> position.numbers(), position.tiles
    ([1, 2, 3, 0, 4, 5], (0, 1, 2, 5, 3, 4))
    """

    puzzle: Puzzle
    tiles: tuple[int, ...]
    place: int
    # The moves by which a person made it from the goal, if known. No solution need be longer.
    scramble: tuple[Move, ...] = field(default=(), kw_only=True)
    # How far each tip of a Pyraminx is turned. That is no part of the position proper.
    tips: tuple[int, ...] = field(default=(), kw_only=True)
    # Only a `Goal` has points on which anything may end.
    free: ClassVar[frozenset[int]] = frozenset()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and (self.place, self.puzzle, self.free) == (other.place, other.puzzle, other.free)
            and (self.tiles == other.tiles or self.colours == other.colours)
        )

    def __hash__(self) -> int:
        return hash(self.colours)

    def __str__(self) -> str:
        return "/".join(" ".join(row) for row in self.rows())

    def __repr__(self) -> str:
        return f"<Position {shorten(str(self), 200)} of {self.puzzle.name}>"

    @property
    def permutation(self) -> Permutation:
        """The `Permutation` that sends each tile's home to the cell where the tile is now."""
        return Permutation(inverse(self.tiles), self.puzzle.labels)

    @property
    def fronts(self) -> Images:
        """What is on the first point of each cell."""
        return self.tiles if self.puzzle.faces == 1 else compose(self.puzzle.fronts, self.tiles)

    @property
    def colours(self) -> Images:
        """The colour of what is on each point."""
        goal = self.puzzle.goal
        return self.tiles if goal.is_permutation else compose(self.tiles, goal.colours)

    @property
    def is_solved(self) -> bool:
        """Whether this position meets its puzzle's goal."""
        goal, colours = self.puzzle.goal, self.colours
        if not goal.loose_holes:
            return self.place == goal.home and colours == goal.colours
        wanted = enumerate(goal.colours)
        return all(colours[point] == colour or point in goal.free for point, colour in wanted)

    @cached_property
    def target_puzzle(self) -> Puzzle:
        """The puzzle whose solved position is this one, taken as a goal."""
        puzzle = self.puzzle
        if not puzzle.marks and not self.free:
            return puzzle.with_home(self.place)
        if not self.free and (self.place, self.tiles) == (puzzle.home, identity(puzzle.degree)):
            return puzzle
        marks = list(compose(self.tiles, puzzle.tile_names))
        for points, mark in ((puzzle.holes(self.place), HOLE), (self.free, ANY)):
            for point in points:
                marks[point] = mark
        unnamed = {puzzle.tile_names[self.tiles[point]] for point in self.free} - {ANY, HOLE}
        if both := sorted(unnamed.intersection(marks)):
            raise InputError(
                f"the goal names some of the tiles {shorten(both[0])} and leaves others to {ANY}; "
                "it must name all that are alike, or none"
            )
        return puzzle.amended(home=self.place, marks=tuple(marks))

    def listing(self) -> list[str]:
        """Return the name of the tile on each cell: `_` for the hole, and `5'` if 5 is turned."""
        puzzle = self.puzzle
        names = list(compose(self.fronts, puzzle.tile_names))
        for points, mark in ((puzzle.holes(self.place), HOLE), (self.free, ANY)):
            for point in points:
                names[puzzle.cell_of(point)] = mark
        return names

    def numbers(self) -> list[int]:
        """Return the number of the tile on each cell, with 0 for the hole.

        Raises `InputError` if the tiles are not named by numbers from 1 up.
        """
        names = self.listing()
        if odd := [
            name for name in names if name != HOLE and not re.fullmatch("[1-9][0-9]*", name)
        ]:
            raise InputError(f"tile {shorten(odd[0])} is not a number from 1 up; use listing()")
        return [0 if name == HOLE else int(name) for name in names]

    def stickers(self) -> str:
        """Return the sticker colours of a named twisty puzzle, face by face.

        Each colour is written as the name of the face on which it belongs.

        >>> import slidegroup as sg
        >>> sg.apply("2x2x2", "U").stickers()
        'UUUUBBRRRRFFDDDDFFLLLLBB'
        """
        if not (holding := self.puzzle.holding) or self.free:
            raise InputError(
                "only a named twisty puzzle has stickers, and only if its goal has no wildcards "
                "or tiles of its own"
            )
        faces = holding.stickers(self.tiles, self.tips)
        if any(name[1:] for name in holding.faces):
            return "/".join(map(" ".join, faces))
        return "".join(map("".join, faces))

    def rows(self) -> list[list[str]]:
        """Return the `listing` in rows, with `@` for a wall. A board with no grid is one row."""
        names, lattice = self.listing(), self.puzzle.lattice
        if lattice and lattice.walls:
            cells = map(lattice.cell_on, range(lattice.rows * lattice.columns))
            names = [WALL if cell < 0 else names[cell] for cell in cells]
        width = lattice.columns if lattice else len(names)
        return [names[start : start + width] for start in range(0, len(names), width)]

    def after(self, moves: Path | Move | str | Iterable[Any]) -> "Position":
        """Return the position after some moves: text, a `Path`, a `Move`, or a list of moves.

        >>> import slidegroup as sg
        >>> print(sg.read_position("1 2 3/4 _ 5").after("RD"))
        _ 2 3/1 4 5
        """
        if isinstance(moves, Iterable) and not isinstance(moves, str | Path):
            moves = [moves] if isinstance(moves, Move) else list(moves)
        grip = None
        if not isinstance(moves, list) or (moves and not isinstance(moves[0], Move)):
            path = MoveReader.read(moves, self.puzzle, self.place)
            moves, grip = path.moves_on(self.puzzle), path.grip
        place = self.place
        for number, move in enumerate(moves, 1):
            if move.source != place:
                raise InputError(f"move {number} does not start where the hole is")
            place = move.target
        board = list(self.tiles)
        play(board, moves)
        tiles, tips = tuple(board), self.tips
        if grip and (holding := self.puzzle.generators and self.puzzle.generators.holding):
            if grip.rotation and not self.puzzle.holding:
                raise InputError(
                    "these moves change the way that the puzzle is held, which is not possible "
                    "when the goal has tiles of its own; use moves that keep it the same way up"
                )
            tiles, tips = holding.rotated(tiles, grip.rotation), holding.tips_after(tips, grip)
        return Position(self.puzzle, tiles, place, tips=tips)

    def relative_to(self, goal: "Position") -> "Position":
        """Return this position with each tile renamed after the cell on which a goal has it.

        The moves that solve the result are those that lead from this position to the goal.
        """
        if goal.puzzle != self.puzzle:
            raise InputError("the position and the goal belong to different puzzles")
        is_usual = goal.tiles == identity(len(goal.tiles))
        tiles = self.tiles if is_usual else compose(self.tiles, inverse(goal.tiles))
        return Position(goal.target_puzzle, tiles, self.place)


@dataclass(frozen=True, eq=False, repr=False)
class Goal(Position):
    """A goal in which some cells, written `?`, may end with any tile. `read_goal` makes one.

    It is held as one position that meets the goal. `free` has the points of those cells.

    >>> import slidegroup as sg
    >>> row = sg.read_goal("8", "row")
    >>> print(row, sg.check("1 2 3/4 5 6/8 7 _", goal=row).reason)
    1 2 3/? ? ?/? ? ? It is the goal already.
    """

    free: frozenset[int] = frozenset()  # type: ignore[misc]


def from_the_goal(position: Position) -> Position:
    """The goal as a start, with a position as its goal: the same solutions, played backwards."""
    puzzle = position.puzzle
    return Position(puzzle.with_home(position.place), inverse(position.tiles), puzzle.home)


def solved(puzzle: Puzzle) -> Position:
    """Every tile at home."""
    return Position(puzzle, identity(puzzle.degree), puzzle.home)


def position_of(puzzle: Puzzle, tiles: Sequence[int]) -> Position:
    """The position with these tiles, a permutation of the points; finds the hole's place."""
    empty = compose(puzzle.goal.holes, inverse(tiles))
    if (place := puzzle.hole.place_of(empty)) is not None:
        return Position(puzzle, tuple(tiles), place)
    where = listed([puzzle.labels[point] for point in empty])
    raise InputError(
        f"the hole of {puzzle.name} cannot be there: its rule never leaves {where} empty"
    )

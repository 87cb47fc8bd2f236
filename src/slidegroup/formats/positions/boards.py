"""The puzzle that a board's words show: its walls, its holes, and a goal's names for the tiles."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from slidegroup.families.rectangle import on_lattice
from slidegroup.formats.hints import shown
from slidegroup.formats.options import with_holes
from slidegroup.formats.positions.tiles import Tiles, WrongTiles, holes_text, without_walls
from slidegroup.formats.positions.vocabulary import SYMBOLS
from slidegroup.formats.words import name_of, refuse_near_spellings, whole_number
from slidegroup.model.goals import as_written
from slidegroup.model.position import Goal, Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import ANY, HOLE, WALL


class Boards:
    """Reads boards that may add walls and holes to a puzzle, and take their names from a `goal`."""

    def __init__(self, puzzle: Puzzle, goal: Sequence[str] = ()) -> None:
        self.puzzle, self.goal, self.tiles = puzzle, goal, Tiles(puzzle)
        self.size = len(puzzle.cells) + (len(puzzle.lattice.walls) if puzzle.lattice else 0)
        # The puzzles that boards have shown, kept because a file may have thousands of boards.
        self._shown: dict[tuple[object, ...], Tiles] = {}

    def position(self, words: Sequence[str]) -> Position:
        tiles = self.shown_by(words)
        if self.goal and not self._is_named_by(tiles, words):
            key = "goal", tiles.puzzle.lattice, tiles.hole_count
            if key not in self._shown:
                self._shown[key] = Tiles(named_board(tiles.puzzle, self.goal))
            return self._shown[key].position(words, "the goal")
        try:
            return tiles.position(words)
        except WrongTiles:
            if tiles.puzzle.lattice == self.puzzle.lattice and WALL not in words:
                # A hole too many is more often a mistyped tile, so let the fault say which.
                self.tiles.position(words)
            raise

    def goal_position(self, words: Sequence[str]) -> Position:
        """A goal in the puzzle's own tiles if it has them, and else in names of its own."""
        tiles = self.shown_by(words)
        if not _has_tiles(tiles, words):
            return solved(named_board(tiles.puzzle, words))
        return _with_wildcards(tiles, words) if ANY in words else tiles.position(words)

    def shown_by(self, words: Sequence[str]) -> Tiles:
        """The puzzle with any walls and holes that a board adds, solved when its tiles are in
        their natural sequence and the holes come last."""
        puzzle, lattice = self.puzzle, self.puzzle.lattice
        has_walls = lattice and not lattice.walls and WALL in words
        walls = (
            tuple(square for square, word in enumerate(words) if word == WALL) if has_walls else ()
        )
        holes = puzzle.hole.count
        if puzzle.own_places is None and not puzzle.marks and holes == 1:
            # On some graphs, 0 is a tile.
            is_tile = not lattice and self.tiles.names(["0"]) != [HOLE]
            holes = max(1, words.count(HOLE) + (0 if is_tile else words.count("0")))
        if len(words) != self.size or (not walls and holes == puzzle.hole.count):
            return self.tiles
        # Tiles may be numbered from 1, or else as their own cells are.
        last = len(words) - len(walls) - holes
        numbers = (whole_number(name_of(word)) for word in words if word not in (HOLE, WALL, ANY))
        is_from_one = all(number is not None and number <= last for number in numbers)
        if (key := (walls, holes, is_from_one)) not in self._shown:
            if walls and lattice:
                if puzzle.marks or puzzle.graph is None:
                    raise InputError(f"{self.tiles.name} has no walls")
                walled = on_lattice(f"{puzzle.name} with walls", replace(lattice, walls=walls))
                puzzle = walled.in_metric(puzzle.metric)
            puzzle = with_holes(puzzle, holes)
            marks = (*map(str, range(1, last + 1)), *[HOLE] * holes)
            if is_from_one and marks[:last] != puzzle.labels[:last]:
                puzzle = puzzle.amended(marks=marks)
            self._shown[key] = Tiles(as_board(puzzle) if walls else puzzle)
        return self._shown[key]

    def _is_named_by(self, tiles: Tiles, words: Sequence[str]) -> bool:
        """Whether the goal is written in a board's own tiles. Numbers are then held to those."""
        is_numbered = all(word.isdecimal() or word in (HOLE, WALL) for word in words)
        return _has_tiles(tiles, self.goal) and (
            ANY not in self.goal or is_numbered or _has_tiles(tiles, words)
        )


def named_board(puzzle: Puzzle, words: Sequence[str]) -> Puzzle:
    """The puzzle whose solved board is written so. Wildcards take any holes that it leaves out."""
    words = without_walls(puzzle, words, "the goal")
    if len(words) != len(puzzle.cells):
        sizes = f"{len(words):,} cells, and {shown(puzzle.name)} has {len(puzzle.cells):,}"
        raise InputError(f"the goal has {sizes}")
    own = set(puzzle.labels)
    refuse_near_spellings((name_of(w) for w in words if w not in own), "tile")
    names, holes = Tiles(puzzle.plain).names(words, is_free=True), puzzle.hole.count
    if puzzle.own_places is None and names.count(HOLE) > (holes if ANY in names else 0):
        holes = names.count(HOLE)
    if holes != puzzle.hole.count:
        puzzle = with_holes(puzzle.plain, holes)
    puzzle = puzzle.plain.with_home(_place_among(puzzle, names))
    marks = []
    for cell, name in enumerate(names):
        bare, faces = name.rstrip("'"), len(puzzle.points_of(cell))
        turns = ((len(name) - len(bare) + face) % faces for face in range(faces))
        marks += [name if name in (HOLE, ANY) else bare + "'" * turn for turn in turns]
    if marks != solved(puzzle).listing():
        puzzle = puzzle.amended(marks=tuple(marks))
    return as_board(puzzle) if puzzle.lattice and puzzle.lattice.walls else puzzle


def as_board(puzzle: Puzzle) -> Puzzle:
    """A rectangle under the name that reads back as it."""
    if not puzzle.lattice or puzzle.lattice.wraps:
        return puzzle
    return puzzle.amended(name=f"board:{as_written(solved(puzzle))}")


def _has_tiles(tiles: Tiles, words: Sequence[str]) -> bool:
    """Whether the words, but for wildcards, are some or all of a puzzle's own tiles and holes."""
    own = Counter(name.rstrip("'") for name in solved(tiles.puzzle).listing())
    with suppress(InputError):
        names = tiles.names([word for word in words if word != WALL])
        return Counter(name.rstrip("'") for name in names if name != ANY) <= own
    return False


def _with_wildcards(tiles: Tiles, words: Sequence[str]) -> Position:
    """A goal in a puzzle's own tiles, whose wildcards stand for all the others."""
    puzzle = tiles.puzzle
    names = tiles.names(without_walls(puzzle, words, "the goal"))
    if len(names) != len(puzzle.cells):
        return tiles.laid(names)
    free = [cell for cell, name in enumerate(names) if name == ANY]
    named = Counter(name.rstrip("'") for name in names if name != ANY)
    for point in puzzle.holes(_place_among(puzzle, names)):
        names[puzzle.cell_of(point)] = HOLE
    # The tiles that are not named go to cells with as many faces as they have.
    rest = defaultdict(list)
    for cell, name in reversed(list(enumerate(solved(puzzle).listing()))):
        named[name.rstrip("'")] -= 1
        if name != HOLE and named[name.rstrip("'")] < 0:
            rest[len(puzzle.points_of(cell))].append(name)
    for cell in free:
        if names[cell] == ANY and (fitting := rest[len(puzzle.points_of(cell))]):
            names[cell] = fitting.pop()
    position = tiles.laid(names)
    points = frozenset(point for cell in free for point in puzzle.points_of(cell))
    return Goal(puzzle, position.tiles, position.place, points)


def _place_among(puzzle: Puzzle, names: Sequence[str]) -> int:
    """A place for a goal's holes: on the cells that it names, and on its last wildcards."""
    pinned, free = ([c for c, name in enumerate(names) if name == kind] for kind in (HOLE, ANY))
    wanted = Tiles(puzzle).hole_count
    if not len(pinned) <= wanted <= len(pinned) + len(free):
        holes = f"{holes_text(wanted)}, and the goal has {holes_text(len(pinned))}"
        raise InputError(f"{shown(puzzle.name)} has {holes}; {SYMBOLS}")
    if puzzle.hole.is_several:
        return puzzle.hole.place_of([*pinned, *free[::-1]][:wanted]) or 0
    allowed = {*pinned, *free}
    for place in (puzzle.home, *reversed(range(puzzle.place_count))):
        if {*pinned} <= set(map(puzzle.cell_of, puzzle.holes(place))) <= allowed:
            return place
    raise InputError(f"no moves of {shown(puzzle.name)} take the holes to where the goal has them")

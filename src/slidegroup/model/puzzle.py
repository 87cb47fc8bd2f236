"""The one model: a directed graph of the hole's places, whose arrows permute the board.

A *cell* holds a tile. A *point* is what permutations act on: a cell, or one face of a cell where
tiles can be turned over. A *place* is where the hole can be. All three are numbered from 0, and
in most puzzles they are the same thing. A tile is numbered by its home, the point where the solved
position has it. Tiles that are alike, or that do not matter, share a *colour*.

A `Puzzle` holds the cells and their names. The rest is in three parts, and an algorithm asks the
part that knows: `puzzle.rule` (rules.py), `puzzle.hole` (holes.py) and `puzzle.goal`
(puzzle_goal.py).
"""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal

from slidegroup.groups.permutation import compose
from slidegroup.model import fingerprint
from slidegroup.model.checks import check_cells, check_goal, check_holes, checked_rule
from slidegroup.model.drawing import Drawing
from slidegroup.model.generators import Generators
from slidegroup.model.holding import Holding
from slidegroup.model.holes import Hole, ListedHole, Place, SeveralHoles
from slidegroup.model.lattice import Grid, Lattice
from slidegroup.model.moves import Metric, Move
from slidegroup.model.puzzle_goal import PuzzleGoal
from slidegroup.model.rules import GivenRule, Rule
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError, OutOfMemory
from slidegroup.runtime.text import abbreviated, printable, quote, shorten

# Depth counts the moves to the solved position, or from it.
Direction = Literal["to", "from"]
# R2UL; [1,2,13] without the start; [0-3-0] and [a,b,a] with it; the moves' own names; and
# 9-8 6-5, which gives for each move where a hole was and where it goes.
Notation = Literal["letters", "visits", "dashes", "walk", "names", "slides"]


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle:
    """A board and its moves. In its solved position, each tile is on the cell of its own name.

    Most puzzles come from `read_puzzle`, and `generated` makes one with no hole. To make your own
    with a hole, give a `name`, the names of the `cells`, a `rule` and a `home`. The rule is a
    function that takes the number of the hole's cell, counting from 0, and returns each `Move` from
    there. `home` is the number of the cell that is empty when the puzzle is solved. With
    `grid=(rows, columns)` the board is printed, drawn and played in rows.

    A *place* is where the hole can be, and a *point* is what a permutation moves. Both are just the
    cells, except where there are several holes or none, or tiles have several `faces`.

    >>> import slidegroup as sg
    >>> cube = sg.read_puzzle("swap:cube")
    >>> len(cube.cells), cube.places[cube.home], len(cube.moves_from(cube.home))
    (8, '0', 3)
    """

    name: str
    cells: tuple[str, ...]
    # Any function that gives the moves of one hole from a place. It is kept as a `Rule`.
    rule: Rule | Any
    home: int
    notation: Notation = "walk"
    # How many ways round a tile can lie on a cell; the most, if cells differ.
    faces: int = 1
    # None where the places are the cells. A move takes its source's holes to its target's.
    own_places: tuple[Place, ...] | None = None
    # The rows and columns in which the cells are shown. They say nothing about the rule.
    grid: Grid | None = None
    drawing: Drawing = field(default_factory=Drawing)
    _: KW_ONLY
    # What the solved board shows on each point, as it is written, if not the cells' own names.
    # Equal marks are alike tiles, `_` is a hole, and anything may end on a `?`.
    marks: tuple[str, ...] = ()
    # Each hole moves by the rule, where no other is in its way.
    hole_count: int = 1
    # The faces of each cell, if they differ. Points are numbered cell by cell, and face by face.
    cell_faces: tuple[int, ...] = ()
    # Slidegroup's own families are not checked, as their moves may be too many to list.
    _trusted: InitVar[bool] = False

    def __post_init__(self, _trusted: bool) -> None:
        if self.grid is not None:
            object.__setattr__(self, "grid", Grid(*self.grid))
        if not (_trusted and isinstance(self.rule, Rule)):
            places = len(self.cells if self.own_places is None else self.own_places)
            metric = self.grid.metric if self.grid else "single"
            object.__setattr__(self, "rule", GivenRule(metric, self.rule, places))
        if not _trusted:
            check_cells(self.cells, self.faces, self.cell_faces, self.grid)
            hole = self._single_hole()
            object.__setattr__(self, "rule", checked_rule(self.rule, hole, self.degree, self.grid))
            check_holes(self.name, self.rule, hole, self.hole_count)
            check_goal(self.goal)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}>"

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Puzzle)
            and (self.name, self.home, self.cells) == (other.name, other.home, other.cells)
            and (self.marks, self.fingerprint) == (other.marks, other.fingerprint)
            and (self.own_places, self.notation) == (other.own_places, other.notation)
            and self._move_names == other._move_names
        )

    def __hash__(self) -> int:
        return hash((self.name, self.home))

    def __getstate__(self) -> dict[str, Any]:
        # What is cached is cheaper to compute again than to send to another process.
        return {name: getattr(self, name) for name in (each.name for each in fields(self))}

    @cached_property
    def hole(self) -> Hole:
        """Where the hole can be; it also stands for several holes, or for none."""
        if self.hole_count > 1:
            return SeveralHoles(self.cells, self.hole_count)
        return self._single_hole()

    @cached_property
    def goal(self) -> PuzzleGoal:
        """What counts as solved."""
        return PuzzleGoal(self.hole, self.home, self.degree, self.marks)

    @property
    def degree(self) -> int:
        """The number of points: one for each cell, or for each face if tiles can turn."""
        return len(self._cell_of) if self.cell_faces else len(self.cells) * self.faces

    @cached_property
    def fronts(self) -> Sequence[int]:
        """The first point of each cell."""
        if self.cell_faces:
            return tuple(accumulate(self.cell_faces[:-1], initial=0))
        return range(0, self.degree, self.faces)

    def points_of(self, cell: int) -> range:
        """The points of a cell, in the order in which a tile's faces pass the front as it turns."""
        front = self.fronts[cell]
        return range(front, front + (self.cell_faces[cell] if self.cell_faces else self.faces))

    def cell_of(self, point: int) -> int:
        return self._cell_of[point] if self.cell_faces else point // self.faces

    def face_of(self, point: int) -> int:
        """How many turns a point is from the front of its cell."""
        return point - self.fronts[self.cell_of(point)]

    def turned(self, point: int, turns: int) -> int:
        """The point some turns on from another, on the same cell."""
        points = self.points_of(self.cell_of(point))
        return points[(point - points.start + turns) % len(points)]

    @property
    def generators(self) -> Generators | None:
        """The rule, if it is given by generators."""
        return self.rule if isinstance(self.rule, Generators) else None

    @property
    def holding(self) -> Holding | None:
        """How a named twisty puzzle is held, unless a goal has given it other tiles."""
        holding = self.generators and self.generators.holding
        return holding if holding and holding.marks == self.tile_names else None

    @property
    def nbytes(self) -> int:
        """A rough size in bytes, by which the cache weighs what it has derived from this puzzle."""
        return 100 * self.degree + 300 * len(self._arrows.listed)

    @cached_property
    def lattice(self) -> Lattice | None:
        """The rows and columns in which the cells are shown, whatever the moves are."""
        return self.rule.lattice or (self.grid and Lattice(self.grid.rows, self.grid.columns))

    @property
    def metric(self) -> Metric:
        """What counts as one move: `single`, or `multi` if a long push or any power does."""
        return self.rule.metric

    @property
    def classic_grid(self) -> Grid | None:
        """The grid, if this is the 15-puzzle on any rectangle: one hole, and no tiles alike."""
        return self.rule.rectangle if self.goal.is_permutation else None

    @property
    def path_notation(self) -> Notation:
        """How paths are written. With several holes, each move must say which of them goes."""
        return "slides" if self.hole.is_several else self.notation

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The name of each point. It is its cell's name, with a prime for each turn of a tile."""
        if self.rule.rectangle:
            return self.cells
        cells = zip(self.cells, self.cell_faces or [self.faces] * len(self.cells), strict=True)
        return tuple(quote(cell) + "'" * face for cell, faces in cells for face in range(faces))

    @property
    def tile_names(self) -> tuple[str, ...]:
        """Each tile as it is written."""
        return self.marks or self.labels

    @property
    def places(self) -> Sequence[str]:
        """The name of each place where the hole can be."""
        return self.hole.names

    @property
    def place_count(self) -> int:
        """The number of places. Several holes may have more than `len` can count."""
        return self.hole.place_count

    def holes(self, place: int) -> tuple[int, ...]:
        """Return the numbers of the points that are empty when the hole is at a place."""
        return self.hole.points(place)

    def moves_from(self, place: int) -> tuple[Move, ...]:
        """Return the moves that can be made when the hole is at the place of that number."""
        return self._arrows(place)

    def moves(self) -> Iterator[Move]:
        """Yield every move of the puzzle, place by place."""
        if (shifts := self._arrows.least_shifts) > limits.SHIFTS:
            raise OutOfMemory(
                f"this needs a list of every move of {shorten(self.name)}; they shift at least "
                f"{abbreviated(shifts)} tiles together, and the limit is {limits.SHIFTS:,}"
            )
        yield from self._arrows.arrows()

    def move(self, source: int, target: int) -> Move | None:
        """Return the first move that takes the hole from one place to another, or None."""
        return self._arrows.move(source, target)

    def move_like(self, like: Move) -> Move | None:
        """The puzzle's own move that does the same as another, such as the inverse of a move."""
        # The first move between the two places is found without listing them all.
        if (first := self.move(like.source, like.target)) is None or first.effect == like.effect:
            return first
        moves = (move for move in self.moves_from(like.source) if move.target == like.target)
        # On a large puzzle, most moves are told apart by their first shift.
        shifts = set(like.shifts)
        within = (move for move in moves if all(shift in shifts for shift in move.shifts))
        return next((move for move in within if move.effect == like.effect), None)

    def has_move(self, move: Move) -> bool:
        """Whether a move is one of this puzzle's."""
        return self._arrows.allows(move)

    def neighbours(self, place: int) -> list[int]:
        """Where each move from a place takes the hole."""
        return self._arrows.neighbours(place)

    def amended(self, **changes: Any) -> "Puzzle":
        """A copy with another name, look or goal. It shares the moves listed so far."""
        puzzle = replace(self, **changes, _trusted=True)
        if puzzle.hole_count == self.hole_count:
            vars(puzzle).update(hole=self.hole, _arrows=self._arrows, _shared=self._shared)
        return puzzle

    def with_home(self, place: int) -> "Puzzle":
        """Return the same puzzle, but with the hole at another place when it is solved."""
        if place == self.home:
            return self
        if self.marks:
            marks = compose(self.goal.tiles_ending_at(place), self.marks)
            return self.amended(home=place, marks=marks)
        if place not in self._homes:
            moved = self.amended(home=place)
            vars(moved).update(_homes=self._homes)
            self._homes[place] = moved
        return self._homes[place]

    def with_holes(self, cells: Sequence[int]) -> "Puzzle":
        """The same board with a hole at home on each of some cells, and with no tiles alike."""
        board = self.one_hole
        check_holes(board.name, board.rule, board.hole, len(cells))
        if len(cells) == 1:
            return board.with_home(cells[0])
        puzzle = board.amended(hole_count=len(cells), home=0)
        return puzzle.amended(home=puzzle.hole.place_of(cells))

    def in_metric(self, metric: Metric) -> "Puzzle":
        """The same puzzle, with its moves counted in another way."""
        if metric == self.metric:
            return self
        if rule := self.rule.in_metric(metric):
            grid = self.grid and self.grid._replace(metric=metric)
            return replace(self, rule=rule, grid=grid, _trusted=True)
        name = printable(shorten(self.name))
        raise InputError(
            f"the multi metric is for rectangles and generators; {name} has no rows to push along, "
            "so use the single metric"
        )

    # These three may be the puzzle itself, so they are not cached: a puzzle that referred to
    # itself could be freed only by the garbage collector.
    @property
    def plain(self) -> "Puzzle":
        """The same puzzle with every tile different, and named after its cell."""
        return self._unmarked if self.marks else self

    @property
    def one_hole(self) -> "Puzzle":
        """The `plain` puzzle, with a single hole if there were several."""
        return self._with_last_hole if self.hole.is_several else self.plain

    @property
    def graph(self) -> "Puzzle | None":
        """The board as a graph puzzle: one hole, and one slide a move. None if it is not one."""
        board = self.one_hole
        if board.is_sliding:
            return board
        return board._in_single_metric if board.rule.lattice else None

    @property
    def is_holeless(self) -> bool:
        """Whether there is no hole and only one place, so that any move may follow any other."""
        return not self.hole.exists and self.place_count == 1

    @property
    def is_sliding(self) -> bool:
        """Whether each move just slides one tile into the hole, and that tile can slide back."""
        return self.hole.is_on_cells and self.rule.is_sliding

    @property
    def is_reversible(self) -> bool:
        """Whether one move undoes each move, so that distance is the same in both directions."""
        return self.is_sliding or self.rule.is_reversible

    @property
    def is_bipartite(self) -> bool:
        """Whether every path that brings the hole back has an even number of moves."""
        return self.rule.is_bipartite

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the rule and the goal, and of no name."""
        if self.goal.is_permutation:
            return fingerprint.of_rule(self.rule, self.goal)
        return fingerprint.with_colours(self.one_hole.fingerprint, self.goal)

    def _single_hole(self) -> Hole:
        if self.own_places is not None:
            return ListedHole(self.own_places)
        if self.faces == 1:
            return Hole(self.cells)
        cells = enumerate(self.cells)
        return ListedHole([Place(name, tuple(self.points_of(cell))) for cell, name in cells])

    @cached_property
    def _arrows(self) -> Rule:
        return self.hole.moving_by(self.rule)

    @cached_property
    def _unmarked(self) -> "Puzzle":
        return self.amended(marks=())

    @cached_property
    def _with_last_hole(self) -> "Puzzle":
        if "board" not in self._shared:
            self._shared["board"] = self.amended(hole_count=1, home=0, marks=())
        board: Puzzle = self._shared["board"]
        return board.with_home(self.goal.holes[-1])

    @cached_property
    def _in_single_metric(self) -> "Puzzle":
        return self.in_metric("single")

    @cached_property
    def _cell_of(self) -> tuple[int, ...]:
        return tuple(cell for cell, faces in enumerate(self.cell_faces) for _ in range(faces))

    @cached_property
    def _move_names(self) -> list[str]:
        return [] if self.rule.lattice else [move.name for move in self.rule.arrows()]

    @cached_property
    def _shared(self) -> dict[str, Any]:
        """What puzzles that differ only in their goals have in common."""
        return {}

    @cached_property
    def _homes(self) -> dict[int, "Puzzle"]:
        return {self.home: self}

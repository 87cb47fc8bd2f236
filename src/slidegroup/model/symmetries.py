"""Symmetries of the board: renamings of points and places that turn every move into a move."""

from collections import defaultdict
from typing import NamedTuple

from slidegroup.groups.permutation import Images, compose, identity, inverse
from slidegroup.model.lattice import Grid
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived
from slidegroup.runtime.text import ANY, HOLE

Points = frozenset[int]


class Symmetry(NamedTuple):
    """Where each point goes, and where each place of one hole goes."""

    points: Images
    places: Images

    def then(self, other: "Symmetry") -> "Symmetry":
        return Symmetry(compose(self.points, other.points), compose(self.places, other.places))

    def inverse(self) -> "Symmetry":
        return Symmetry(inverse(self.points), inverse(self.places))

    def place(self, puzzle: Puzzle, place: int) -> int:
        """Where a place of the puzzle goes, however many holes it has."""
        if not puzzle.hole.is_several:
            return self.places[place]
        return puzzle.hole.place_of(compose(puzzle.holes(place), self.points)) or 0

    def carried(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle whose goal is the image of this one's."""
        home = self.place(puzzle, puzzle.home)
        if not puzzle.marks:
            return puzzle.with_home(home)
        marks = compose(inverse(self.points), puzzle.marks)
        is_kept = (home, marks) == (puzzle.home, puzzle.marks)
        return puzzle if is_kept else puzzle.amended(home=home, marks=marks)

    def image(self, position: Position) -> Position:
        """The position seen through the symmetry. It is as far from its own goal."""
        puzzle = position.puzzle
        tiles = compose(compose(inverse(self.points), position.tiles), self.points)
        return Position(self.carried(puzzle), tiles, self.place(puzzle, position.place))


class BoardSymmetries(NamedTuple):
    """The group of a board's symmetries.

    Some symmetries only turn pieces where they lie and leave every move as it is, so they change no
    position. `unseen` is their number. `order` counts two symmetries as one if they differ by
    such a turn, so the generators make `order * unseen` in all.
    """

    order: int
    generators: tuple[Symmetry, ...]
    unseen: int = 1


def no_symmetry(puzzle: Puzzle) -> Symmetry:
    return Symmetry(identity(puzzle.degree), identity(puzzle.one_hole.place_count))


@derived
def board_symmetries(puzzle: Puzzle, fixing_home: bool = False) -> BoardSymmetries:
    """The automorphisms of the rule, or only those that keep the goal.

    A symmetry keeps the goal if it keeps the holes' home and the wildcards, and takes alike tiles
    to alike tiles. A hole that may end on any wildcard has no home to keep.
    """
    if grid := puzzle.rule.rectangle:
        # The same answer as below, without a graph of a million cells or igraph's slow import.
        kept = [s for s in _rectangle_symmetries(grid) if not fixing_home or _keeps_goal(puzzle, s)]
        return BoardSymmetries(len(kept), tuple(Symmetry(s, s) for s in kept[1:]))
    if puzzle.is_sliding:
        return _graph_symmetries(puzzle, fixing_home)
    return rule_symmetries(puzzle, fixing_home)


def rule_symmetries(puzzle: Puzzle, fixing_home: bool) -> BoardSymmetries:
    """The automorphisms of a coloured directed graph that spells out the rule."""
    import igraph

    board = puzzle.one_hole
    degree, place_count = board.degree, board.place_count
    colours = [0] * degree + [1] * place_count
    edges: list[tuple[int, int]] = []
    if fixing_home:
        _add_goal(puzzle, colours, edges)
        for place in puzzle.goal.places() if not puzzle.hole.is_several else ():
            colours[degree + place] = 2

    def between(colour: int, source: int, target: int) -> int:
        edges.extend([(source, len(colours)), (len(colours), target)])
        colours.append(colour)
        return len(colours) - 1

    for place in range(place_count):
        for number, point in enumerate(board.holes(place)):
            between(5 + number, degree + place, point)
    # What never moves has no part in the rule, so each such point is held where it is.
    moving = {point for move in board.moves() for point, _ in move.shifts}
    for number, point in enumerate(sorted({*range(degree)} - moving)):
        between(8 + degree + number, point, point)
    # The vertices that an unseen symmetry fixes: one for each piece, and one for each arrow.
    seen = [*range(degree, degree + place_count)]
    for cell in range(len(board.cells)) if board.faces > 1 else ():
        seen.append(len(colours))
        edges += [(len(colours), point) for point in board.points_of(cell)]
        colours.append(8 + 2 * degree)
    arrows = {(move.source, move.target, tuple(sorted(move.shifts))) for move in board.moves()}
    # One vertex for a shift serves all the arrows that make it.
    pairs = sorted({pair for _, _, shifts in arrows for pair in shifts})
    vertex = {pair: between(4, *pair) for pair in pairs}
    for source, target, shifts in sorted(arrows):
        arrow = between(3, degree + source, degree + target)
        edges += [(arrow, vertex[pair]) for pair in shifts]
        seen.append(arrow)
    graph = igraph.Graph(n=len(colours), edges=edges, directed=True)
    generators = tuple(
        Symmetry(tuple(g[:degree]), tuple(v - degree for v in g[degree : degree + place_count]))
        for g in graph.automorphism_group(color=colours)
    )
    order, unseen = int(graph.count_automorphisms(color=colours)), 1
    if board.faces > 1:
        for colour, fixed in enumerate(seen, max(colours) + 1):
            colours[fixed] = colour
        unseen = int(graph.count_automorphisms(color=colours))
    return BoardSymmetries(order // unseen, generators, unseen)


def _graph_symmetries(puzzle: Puzzle, fixing_home: bool) -> BoardSymmetries:
    """With plain slides the board's own graph will do, and it is ten times smaller."""
    import igraph

    edges = sorted({move[:2] for move in puzzle.one_hole.moves() if move.source < move.target})
    colours = [0] * puzzle.degree
    if fixing_home:
        _add_goal(puzzle, colours, edges)
    graph = igraph.Graph(n=len(colours), edges=edges)
    images = (tuple(g[: puzzle.degree]) for g in graph.automorphism_group(color=colours))
    generators = tuple(Symmetry(g, g) for g in images)
    return BoardSymmetries(int(graph.count_automorphisms(color=colours)), generators)


def _add_goal(puzzle: Puzzle, colours: list[int], edges: list[tuple[int, int]]) -> None:
    """Colour the points of holes and wildcards, and join alike tiles to a vertex of their own."""
    free, empty, alike = _goal_sets(puzzle)
    first = 5 + puzzle.degree
    for colour, points in enumerate((free, empty), first):
        for point in points:
            colours[point] = colour
    for points in sorted(alike, key=min):
        edges += [(len(colours), point) for point in points]
        colours.append(first + 2)


def _keeps_goal(puzzle: Puzzle, points: Images) -> bool:
    def image(cells: Points) -> Points:
        return frozenset(points[cell] for cell in cells)

    free, empty, alike = _goal_sets(puzzle)
    return image(empty) == empty and image(free) == free and set(map(image, alike)) == alike


@derived
def _goal_sets(puzzle: Puzzle) -> tuple[Points, Points, set[Points]]:
    """The wildcards, the points that must end empty, and each set of alike tiles."""
    empty, by_mark = frozenset(puzzle.goal.holes) - puzzle.goal.free, defaultdict(list)
    for point, mark in enumerate(puzzle.marks):
        if mark not in (ANY, HOLE):
            by_mark[mark].append(point)
    return puzzle.goal.free, empty, {frozenset(same) for same in by_mark.values() if len(same) > 1}


def _rectangle_symmetries(grid: Grid) -> list[Images]:
    """The distinct flips and turns, the identity first."""
    rows, columns = range(grid.rows), range(grid.columns)
    images = [
        tuple(r * grid.columns + c for r in rows[::down] for c in columns[::across])
        for down in (1, -1)
        for across in (1, -1)
    ]
    if grid.rows == grid.columns:
        transpose = tuple(c * grid.columns + r for r in rows for c in columns)
        images += [compose(image, transpose) for image in images]
    return list(dict.fromkeys(images))

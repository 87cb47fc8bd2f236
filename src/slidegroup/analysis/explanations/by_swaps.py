"""Slide-and-swap: what it takes to undo a move, and on the cube the argument by vectors."""

from slidegroup.analysis.swapping import (
    affine_map,
    shortest_undo,
    triangles_on,
    unbalanced_cells,
    vector_sum,
)
from slidegroup.groups.permutation import compose
from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.setting import Setting, Steps


def undoing(puzzle: Puzzle, place: int) -> Steps:
    """An example for each kind of edge. A move from the hole's own place is preferred."""
    examples: dict[int, Move] = {}
    for move in (*puzzle.moves_from(place), *puzzle.moves()):
        examples.setdefault(triangles_on(puzzle, move), move)
    yield (
        "Each move is two swaps, so moves make only even permutations. Every move can be undone, "
        "though not always by going back. The shortest way depends on the triangles on its edge."
    )
    rows: list[list[object]] = [["triangles", "move", "undone by", "moves"]]
    for triangles, move in sorted(examples.items()):
        undo = shortest_undo(puzzle, move)
        rows.append([triangles, Path(puzzle, move.source, (move,)), undo, len(undo)])
    yield rows


def by_vectors(setting: Setting, vectors: tuple[int, ...]) -> Steps:
    puzzle = setting.puzzle
    carried = compose(setting.relative.tiles, vectors)
    yield (
        "The graph is the cube. Give each cell a vector of three bits, so that it and its three "
        "neighbours sum to 000, and give each tile the vector of its cell in the goal."
    )
    yield [
        ["cell", *puzzle.labels],
        ["its vector", *map(_bits, vectors)],
        ["tile", *setting.position.listing()],
        ["its vector", *map(_bits, carried)],
    ]
    yield (
        "Each move is an affine map of the vectors, so it keeps those sums at 000. "
        "Moves make all 1,344 invertible affine maps: closed paths give the 168 linear ones."
    )
    if affine := affine_map(setting.relative):
        yield f"Here the tile with vector x is on the cell Mx + {_bits(affine.shift)}, where M is"
        yield affine.matrix
        return
    cell = unbalanced_cells(puzzle, carried)[0]
    around = [cell, *puzzle.neighbours(cell)]
    terms = [carried[other] for other in around]
    yield (
        f"But the tiles on cell {setting.cells([cell])} and its neighbours "
        f"{setting.cells(around[1:])} break that relation: "
        f"{' + '.join(map(_bits, terms))} = {_bits(vector_sum(terms))}."
    )


def _bits(vector: int) -> str:
    return f"{vector:03b}"

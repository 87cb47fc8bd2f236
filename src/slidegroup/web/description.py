"""A puzzle as the data that the board's JavaScript plays from; that code knows no rule."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from slidegroup.api.explanations import explain
from slidegroup.formats.puzzles import parse_puzzle, size_of_name
from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.scramble import renamed_for
from slidegroup.model.verdict import is_solvable
from slidegroup.pictures.board import board_svg
from slidegroup.pictures.colours import colour_name, palette_of
from slidegroup.pictures.geometry import RADIUS, Geometry, geometry_of
from slidegroup.pictures.subjects import Subject, without_folders
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote, shorten
from slidegroup.web import wording
from slidegroup.web.controls import controls_of
from slidegroup.web.remedies import remedy_for
from slidegroup.web.scrambles import MOST_DEPTH, page_table, typical_depth

Json = dict[str, Any]

MOST_CELLS = 2_500
MOST_SHIFTS = 300_000
MOST_MOVES = 500_000
_TOO_LARGE = (
    f"that puzzle is too large to play: the limit is {MOST_CELLS:,} cells, "
    f"and {MOST_SHIFTS:,} tiles shifted by all its moves together"
)

# With no server, a browser finds shortest solutions by itself on puzzles up to this size.
MOST_SEARCHED_POSITIONS, MOST_SEARCHED_POINTS = 4_000_000, 64

_LONGEST_ARGUMENT = 20_000
# Where a sentence was broken for a terminal; the page breaks it to its own width.
_CONTINUATION = re.compile(r"\n {3}(?=\S)")


def playable_puzzle(name: str) -> Puzzle:
    """A few characters, as in `graph:q19`, can ask for a vast puzzle, which is never built."""
    cells, shifts = size_of_name(name)
    if cells > MOST_CELLS or shifts > MOST_SHIFTS:
        raise InputError(_TOO_LARGE)
    return parse_puzzle(name, files=False)


def require_playable(puzzle: Puzzle) -> None:
    """Refuse a puzzle whose moves are too many to hand to a browser."""
    board = puzzle.one_hole
    places = range(board.place_count)
    totals = accumulate(len(move.shifts) for place in places for move in board.moves_from(place))
    if len(puzzle.cells) > MOST_CELLS or any(total > MOST_SHIFTS for total in totals):
        raise InputError(_TOO_LARGE)


def describe_game(subject: Subject) -> Json:
    """All that play with no server needs: a board, where play starts, and moves from there."""
    start, goal, moves = without_folders(subject)
    return {
        "board": describe_board(goal),
        **describe_play(start, moves),
        "verdict": describe_verdict(start, goal),
        "radius": _radius(goal.target_puzzle),
        **_describe_search(goal),
    }


def describe_board(goal: Position) -> Json:
    puzzle = goal.puzzle
    require_playable(puzzle)
    geometry, board, lattice = geometry_of(puzzle), puzzle.one_hole, puzzle.lattice
    poses = (geometry.pose(puzzle, point) for point in range(puzzle.degree))
    return {
        "id": goal.target_puzzle.fingerprint[:16],
        "title": wording.title_of(goal),
        "rule": wording.rule_of(puzzle),
        "aim": wording.aim_of(goal),
        "letters": wording.letters_of(puzzle),
        "goalSvg": None if wording.is_usual(goal) else goal_svg(goal, geometry),
        "hasAlikeTiles": wording.has_alike_tiles(goal.target_puzzle),
        "typicalDepth": typical_depth(goal.target_puzzle),
        "mostDepth": MOST_DEPTH,
        "multi": puzzle.metric == "multi",
        "svg": board_svg(goal, goal, geometry),
        "centres": [_rounded(centre) for centre in geometry.centres],
        "poses": [[*_rounded(spot), round(angle, 1), int(shows)] for spot, angle, shows in poses],
        "arrows": geometry.arrows,
        "radius": RADIUS,
        "columns": lattice.columns if lattice else None,
        "walls": lattice.walls if lattice else (),
        "period": geometry.period,
        "fronts": list(puzzle.fronts),
        "cellOf": [puzzle.cell_of(point) for point in range(puzzle.degree)],
        "labels": puzzle.labels,
        "names": puzzle.tile_names,
        "permutes": goal.target_puzzle.goal.is_permutation,
        "places": [quote(place) for place in board.places],
        "holes": puzzle.goal.holes,
        "empties": [board.holes(place) for place in range(board.place_count)],
        "slides": puzzle.graph is not None,
        "goal": describe_position(goal),
        "wanted": _describe_goal(goal),
        "notation": _describe_notation(puzzle),
        "moves": _describe_moves(puzzle),
        **_describe_stickers(puzzle),
    }


def goal_svg(goal: Position, geometry: Geometry | None = None) -> str:
    """A picture of the goal, with `?` where anything may end."""
    shown = solved(goal.target_puzzle) if goal.target_puzzle.marks else goal
    return board_svg(shown, shown, geometry)


def describe_verdict(position: Position, goal: Position) -> Json:
    relative = position.relative_to(goal)
    if relative.is_solved or is_solvable(relative):
        return {"solvable": True}
    explanation = explain(position, goal=None if goal == solved(goal.puzzle) else goal)
    argument = _CONTINUATION.sub(" ", shorten(str(explanation), _LONGEST_ARGUMENT))
    verdict = {"solvable": False, "reason": explanation.verdict.reason, "explanation": argument}
    remedy = remedy_for(position, goal)
    return verdict | ({"remedy": remedy.words, "faults": remedy.points} if remedy else {})


def describe_position(position: Position) -> Json:
    """The tiles and the hole's place. For several holes, the place is a list of their cells."""
    puzzle, place = position.puzzle, position.place
    return {
        "tiles": position.tiles,
        "place": puzzle.holes(place) if puzzle.hole.is_several else place,
    }


def describe_play(start: Position, moves: tuple[Move, ...]) -> Json:
    limits.require(len(moves), MOST_MOVES, "moves for a playable board")
    return {"start": describe_position(start), "choices": choices(start.puzzle, moves)}


def choices(puzzle: Puzzle, moves: Iterable[Move]) -> list[int]:
    """Each move as its number among the moves from its place."""
    return [puzzle.moves_from(move.source).index(move) for move in moves]


def _rounded(spot: complex) -> list[float]:
    return [round(spot.real, 1), round(spot.imag, 1)]


def _describe_goal(goal: Position) -> Json:
    """The colour of each tile, the colour that each point needs, and where one hole may end."""
    target = goal.target_puzzle
    return {
        "tiles": compose(inverse(goal.tiles), target.goal.colours),
        "points": [
            None if p in target.goal.free else colour
            for p, colour in enumerate(target.goal.colours)
        ],
        "places": None if target.hole.is_several else list(target.goal.places()),
    }


def _describe_notation(puzzle: Puzzle) -> Json:
    notation = puzzle.path_notation
    return {
        "separator": {"letters": "", "names": " ", "slides": " ", "dashes": "-"}.get(notation, ","),
        "bracketed": notation not in ("letters", "names", "slides"),
        "withStart": notation in ("dashes", "walk"),
        "runs": notation == "letters" and puzzle.is_sliding,
    }


def _describe_moves(puzzle: Puzzle) -> list[list[Json]]:
    """One hole's moves from each of its places."""
    return [
        [
            {"target": move.target, "shifts": move.shifts, **control._asdict()}
            for move, control in zip(puzzle.one_hole.moves_from(place), controls, strict=True)
        ]
        for place, controls in enumerate(controls_of(puzzle))
    ]


def _describe_stickers(puzzle: Puzzle) -> Json:
    """The colours of a net, and each piece's as a number among them."""
    if not puzzle.drawing.stickers:
        return {}
    fills = palette_of(puzzle)
    return {
        "palette": [{"fill": fill, "name": colour_name(fill)} for fill in fills],
        "stickers": [fills.index(sticker.colour) for sticker in puzzle.drawing.stickers],
        "painting": wording.how_to_paint(puzzle),
    }


def _radius(puzzle: Puzzle) -> int | None:
    """The greatest depth, from which an exported page takes the served page's difficulties."""
    table = page_table(puzzle, Budget().started())
    return table.radius if table else None


def _describe_search(goal: Position) -> Json:
    """Each position that meets the goal, if the puzzle is small enough for a browser to search."""
    target = goal.target_puzzle
    if target.degree > MOST_SEARCHED_POINTS or position_count(target) > MOST_SEARCHED_POSITIONS:
        return {}
    endings = (Position(target, target.goal.tiles_ending_at(p), p) for p in target.goal.places())
    return {
        "positions": position_count(target),
        "endings": [describe_position(renamed_for(ending, goal)) for ending in endings],
    }

"""How a player makes each move: by a click on a cell, by a button, or by a key."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from slidegroup.model.moves import Move, exchange
from slidegroup.model.puzzle import Puzzle
from slidegroup.pictures.strip import move_name
from slidegroup.runtime.text import quote

_ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
# For a puzzle with only so many buttons: each one's way, and the way back.
_SPARE_ARROWS = (("ArrowRight", "ArrowLeft"), ("ArrowUp", "ArrowDown"))
# A name, and then what makes it a power.
_POWER = re.compile(r"(.+?)(\^-?\d+|\d*'|\d+)")


class Control(NamedTuple):
    """Moves with the same `button` have theirs side by side, as U, U2 and U' do."""

    text: str
    cell: int | None
    button: str | None
    keys: tuple[str, ...]


def controls_of(puzzle: Puzzle) -> list[list[Control]]:
    """For each place of one hole, and each move from there."""
    board = puzzle.one_hole
    places = [list(_on_the_board(puzzle, place)) for place in range(board.place_count)]
    # A move that needs a button anywhere keeps it everywhere.
    names = dict.fromkeys(c.text for controls in places for c in controls if c.cell is None)
    buttons = {name: _root(name, names) for name in names}
    # Where tiles can be clicked, the arrows are needed to slide or to choose them.
    keys = _keys(buttons, all(c.cell is None for controls in places for c in controls))
    return [
        [c._replace(button=buttons.get(c.text), keys=c.keys + keys.get(c.text, ())) for c in place]
        for place in places
    ]


def _on_the_board(puzzle: Puzzle, place: int) -> Iterator[Control]:
    """A move is made by a click on the cell that it empties."""
    board = puzzle.one_hole
    moves = board.moves_from(place)
    cells = [_emptied_cell(board, move) for move in moves]
    # The page can choose between two pushes round a torus, but not between any two moves.
    claims = Counter(() if board.graph and board.lattice else cells)
    for move, cell in zip(moves, cells, strict=True):
        own = cell if claims[cell] <= 1 else None
        yield Control(_written(puzzle, move), own, None, _arrow(board, move))


def _emptied_cell(puzzle: Puzzle, move: Move) -> int | None:
    emptied = set(puzzle.holes(move.target)) - set(puzzle.holes(move.source))
    return puzzle.cell_of(min(emptied)) if emptied else None


def _arrow(puzzle: Puzzle, move: Move) -> tuple[str, ...]:
    """The arrow of the way that a tile goes, if it takes one step on a lattice into the hole."""
    tile, hole = _emptied_cell(puzzle, move), _emptied_cell(puzzle, move.inverse())
    if not (lattice := puzzle.lattice) or tile is None or hole is None:
        return ()
    bearing = lattice.bearing(exchange(tile, hole, [(tile, hole)]))
    # One tile may go off an edge and in at the other; a push of a whole row moves several.
    return (_ARROWS[bearing[0]],) if bearing and len(move.shifts) == 2 * puzzle.faces else ()


def _written(puzzle: Puzzle, move: Move) -> str:
    if puzzle.hole.is_several:
        return "-".join(quote(puzzle.cells[cell]) for cell in move[:2])
    return move_name(puzzle, move)


def _root(name: str, names: Iterable[str]) -> str:
    """The move of which this is a power or, as `l` may be of `L`, the inverse."""
    roots = [name.removesuffix("'"), name.removesuffix("^-1"), name.upper()]
    roots += [power[1]] if (power := _POWER.fullmatch(name)) else []
    return min((root for root in roots if root in names), key=lambda r: (len(r), r), default=name)


def _keys(buttons: dict[str, str], has_arrows: bool) -> dict[str, tuple[str, ...]]:
    """A button's last digit or first letter, or else a free digit. Shift gives its inverse."""
    roots, keys, taken = list(dict.fromkeys(buttons.values())), {}, set[str]()
    for number, root in enumerate(roots):
        digit = re.fullmatch(r"\D+([0-9])", root)
        wishes = [digit[1]] if digit else re.findall(r"^[A-Z](?!\d)", root.upper())
        key = next((key for key in [*wishes, *"1234567890"] if key not in taken), None)
        if key is None:
            break
        taken.add(key)
        arrows = _SPARE_ARROWS[number] if has_arrows and len(roots) <= len(_SPARE_ARROWS) else ()
        keys[root] = (key, *arrows[:1])
        inverses = {f"{root}'", f"{root}^-1", root.lower()} - {root}
        for name in inverses.intersection(buttons):
            keys[name] = (f"Shift+{key}", *arrows[1:])
    return keys

"""A user's own rule: any cells, and any permutations of them as moves, with one hole or none."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from slidegroup.families.family import Family, as_read
from slidegroup.model.drawing import Drawing
from slidegroup.model.holes import Place
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote
from slidegroup.runtime.traversal import search_tree


class Turn(NamedTuple):
    """A move as the user gives it. With no `source`, it is played wherever the hole is."""

    # What is on each cell that changes goes to its image.
    images: Mapping[int, int]
    name: str = ""
    source: int | None = None


def custom_puzzle(
    name: str,
    cells: Sequence[str],
    turns: Sequence[Turn],
    hole: int | None,
    centres: Sequence[tuple[float, float]] = (),
) -> Puzzle:
    """The puzzle of some turns. Its places are the cells that the hole can reach."""
    if not turns:
        raise InputError("the rule has no moves")
    if hole is None:
        places: tuple[Place, ...] | None = (Place("*", ()),)
        moves = [[Move(0, 0, _shifts(turn), turn.name) for turn in turns]]
        home = 0
    else:
        leaving = _turns_by_cell(cells, turns, hole)
        number = {cell: place for place, cell in enumerate(leaving)}
        places = tuple(Place(cells[cell], (cell,)) for cell in checked(leaving))
        places = None if len(leaving) == len(cells) else places
        shifts = {id(turn): _shifts(turn) for turn in turns}
        moves = [
            [
                Move(number[cell], number[turn.images.get(cell, cell)], shifts[id(turn)], turn.name)
                for turn in here
            ]
            for cell, here in checked(leaving.items())
        ]
        home = number[hole]
    needs_names = hole is None or any(_share_targets(here) for here in checked(moves))
    _check_names(moves, needs_names)
    return Puzzle(
        name,
        tuple(cells),
        partial(_listed_moves, moves),
        home,
        "names" if needs_names else "walk",
        own_places=places,
        drawing=Drawing(tuple(centres), _edges(turns)),
        _trusted=True,
    )


def _listed_moves(moves: Sequence[Sequence[Move]], place: int) -> Sequence[Move]:
    return moves[place]


def _shifts(turn: Turn) -> tuple[tuple[int, int], ...]:
    return tuple(sorted(turn.images.items()))


def _turns_by_cell(cells: Sequence[str], turns: Sequence[Turn], hole: int) -> dict[int, list[Turn]]:
    """For each cell that the hole reaches, in order, the turns that can be played there."""
    anywhere = [turn for turn in turns if turn.source is None]
    everywhere = len(cells) * sum(len(turn.images) for turn in anywhere)
    limits.require(everywhere, limits.SHIFTS, "tiles shifted by all the moves together")
    leaving: list[list[Turn]] = [[] for _ in cells]
    for turn in turns:
        for cell in checked(range(len(cells))) if turn.source is None else [turn.source]:
            leaving[cell].append(turn)
    onward = [[turn.images.get(a, a) for turn in here] for a, here in enumerate(checked(leaving))]
    back: list[list[int]] = [[] for _ in cells]
    for a, targets in enumerate(checked(onward)):
        for b in targets:
            back[b].append(a)
    reached = search_tree(hole, onward.__getitem__).keys()
    for turn in turns:
        if turn.source is not None and turn.source not in reached:
            raise InputError(_stranded(cells[hole], cells[turn.source]))
    if stuck := reached - search_tree(hole, back.__getitem__).keys():
        raise InputError(_stranded(cells[min(stuck)], cells[hole]))
    return {cell: leaving[cell] for cell in sorted(reached)}


def _stranded(source: str, target: str) -> str:
    return (
        f"no moves take the hole from {quote(source)} to {quote(target)}, and it must be able to "
        "get from anywhere to anywhere; a move is one-way unless its inverse is a move too"
    )


def _share_targets(moves: Sequence[Move]) -> bool:
    """Whether two of these moves take the hole to one place, or one leaves it where it is."""
    targets = {move.target for move in moves if move.target != move.source}
    return len(targets) < len(moves)


def _check_names(moves: Sequence[Sequence[Move]], needs_names: bool) -> None:
    for here in checked(moves):
        for name, count in Counter(move.name for move in here).items():
            if needs_names and not name:
                raise InputError(
                    "every move needs a name, as the cells that a hole visits would not tell "
                    "this rule's moves apart"
                )
            if name and count > 1:
                raise InputError(
                    f"two moves that can be played from the same position are named {quote(name)}; "
                    "rename one of them"
                )


def _edges(turns: Sequence[Turn]) -> tuple[tuple[int, int], ...]:
    return tuple(
        sorted({(min(pair), max(pair)) for turn in turns for pair in checked(_tracks(turn))})
    )


def _tracks(turn: Turn) -> Iterator[tuple[int, int]]:
    """What to draw of a move: the hole's step, or else every tile's."""
    if turn.source is not None and turn.source in turn.images:
        yield turn.source, turn.images[turn.source]
    else:
        yield from turn.images.items()


FAMILY = Family(
    name="rule",
    title="Rule files",
    rule="Any permutations of the cells are the moves.",
    reads="rule",
    build=as_read,
    suffixes=(".toml",),
    prefixed=False,
    rank=6,
    forms={"FILE.toml": "any cells and moves, with a hole or without"},
)

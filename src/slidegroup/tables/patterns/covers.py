"""Turning patterns about the board, and fitting them together."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from slidegroup.groups.permutation import Images, compose, identity
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.symmetries import board_symmetries
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.cache import derived
from slidegroup.runtime.traversal import search_tree
from slidegroup.tables.patterns.tiles import is_additive

_SYMMETRIES_TRIED = 48
# Partial covers that are taken further.
_MOST_TRIES = 20_000


def can_be_turned(puzzle: Puzzle) -> bool:
    """Whether a pattern serves wherever a symmetry takes it, and for any home of the hole."""
    is_simple = puzzle.goal.is_permutation
    return is_simple and (is_additive(puzzle) or bool(puzzle.classic_grid))


@derived
def symmetries_of(puzzle: Puzzle, fixing_home: bool) -> list[Images]:
    """Symmetries to read databases through. The identity and those that keep the goal are first."""
    # A symmetry could take a tile to the one that stands for a loose hole.
    if puzzle.goal.loose_holes or not (is_additive(puzzle) or can_be_turned(puzzle)):
        return [identity(puzzle.degree)]
    generators, seen = board_symmetries(puzzle, fixing_home).generators, count(2)
    found = search_tree(
        identity(puzzle.degree),
        lambda points: (compose(points, generator.points) for generator in generators),
        until=lambda _: next(seen) == _SYMMETRIES_TRIED,
    )
    return [*dict.fromkeys([*([] if fixing_home else symmetries_of(puzzle, True)), *found])]


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


@lru_cache(1 << 14)
def cells_of(mask: int) -> tuple[int, ...]:
    return tuple(cell for cell in range(mask.bit_length()) if mask >> cell & 1)


def exact_covers(cells: int, masks: Sequence[int], most: int) -> Iterator[tuple[int, ...]]:
    """Ways to take in each of some cells once, with at `most` so many masks; earlier ones first.

    >>> list(exact_covers(0b1111, [0b0011, 0b0110, 0b1100, 0b1001, 0b0001, 0b0010], 2))
    [(3, 12), (9, 6)]
    """
    by_lowest: dict[int, list[int]] = {}
    for mask in masks:
        by_lowest.setdefault(mask & -mask, []).append(mask)
    known, largest, tries = set(masks), max(map(int.bit_count, masks), default=0), count()

    def covers(left: int, laid: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if left in known:
            yield (*laid, left)
        elif len(laid) + 2 <= most and next(tries) < _MOST_TRIES:
            checkpoint()
            room = largest * (most - len(laid) - 1)
            for mask in by_lowest.get(left & -left, ()):
                if mask & left == mask and (left ^ mask).bit_count() <= room:
                    yield from covers(left ^ mask, (*laid, mask))

    return covers(cells, ())

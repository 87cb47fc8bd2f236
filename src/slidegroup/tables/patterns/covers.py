"""Sets of cells as masks, and the ways to fit some together."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from slidegroup.runtime.budget import checkpoint

# Partial covers that are taken further.
_MOST_TRIES = 20_000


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

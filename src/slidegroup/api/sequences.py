"""Short sequences that move few pieces."""

from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike, read_target
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.solvers.sequences.listing import Sequences


@public
def sequences(
    puzzle: PuzzleLike,
    moved: int,
    *,
    max_length: int | None = None,
    first: int | None = None,
    goal: PositionLike | None = None,
    budget: Budget | None = None,
) -> Sequences:
    """Closed paths that move or turn from 1 to `moved` pieces: one for each effect, shortest first.

    The list ends after `max_length` moves or its `first` entries. With no `max_length`, the
    proved search gives way to a quick one for 3-cycles where it would grow slow. A piece that the
    `goal` ignores does not count.

    >>> found = sequences("15", 3, max_length=6)
    >>> sorted(str(each.path) for each in found if each.length == 4), found.complete_to
    (['DRUL', 'RDLU'], 6)
    """
    with spending(budget) as running:
        return Sequences(read_target(puzzle, goal).target_puzzle, moved, max_length, first, running)

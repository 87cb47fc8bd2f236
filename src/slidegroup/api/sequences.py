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
    """Return `Sequences`: the shortest ways to move just a few pieces of a puzzle.

    Each sequence moves or turns at least one piece and at most `moved`, and brings any hole back
    home. There is one for each effect, shortest first. Pieces that the `goal` ignores are not
    counted.

    The list ends with the sequences of `max_length` moves, or after its `first` entries. With no
    `max_length`, the complete search stops where it would grow slow, and a quick search for
    3-cycles takes over. `complete_to` is the length up to which none is missing.

    >>> found = sequences("15", 3, max_length=6)
    >>> sorted(str(each.path) for each in found if each.length == 4), found.complete_to
    (['DRUL', 'RDLU'], 6)
    """
    with spending(budget) as running:
        return Sequences(read_target(puzzle, goal).target_puzzle, moved, max_length, first, running)

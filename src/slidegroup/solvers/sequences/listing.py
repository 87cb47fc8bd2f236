"""The list of sequences: what each entry says, and how far the list is known to be complete."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from slidegroup.groups.standard import Giant
from slidegroup.model.loops import loop_group
from slidegroup.model.moves import Move
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.errors import OutOfMemory
from slidegroup.runtime.text import shorten
from slidegroup.solvers.sequences.commutators import Commutators
from slidegroup.solvers.solution import path_as_dict

if TYPE_CHECKING:
    from slidegroup.solvers.sequences.search import Search

# With no length given, the search stops before a length that takes comparing more pairs than this.
_USUAL_WORK = 60_000_000


@dataclass(frozen=True, repr=False)
class Sequence:
    """A sequence of moves that brings the hole back home and disturbs only a few pieces.

    `path` holds the moves, and `moved` is how many pieces they move or turn. If the moves form a
    commutator, `commutator` has that text, such as `[R, U]`; otherwise it is None. `optimal` is
    true if it is proved that no shorter sequence has the same effect.
    """

    path: Path
    moved: int
    commutator: str | None = None
    optimal: bool = True

    def __repr__(self) -> str:
        return f"<Sequence {shorten(self.commutator or str(self.path))}, moving {self.moved}>"

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.path)

    def to_dict(self, letters: Letters = "tile") -> dict[str, Any]:
        """The sequence as a dictionary, just as the command `sequences` prints it in JSON."""
        return {
            "length": self.length,
            **path_as_dict(self.path, letters),
            "cycles": str(self.path.permutation),
            "moved": self.moved,
            "commutator": self.commutator,
            "optimal": self.optimal,
        }


class Sequences(Iterator[Sequence]):
    """An iterator of `Sequence`s, shortest first. Each is found only when it is asked for.

    Two attributes say how much has been proved so far. Every effect that takes up to `complete_to`
    moves has been given. `complete` becomes true once no further effect exists, at any length.
    """

    def __init__(
        self, puzzle: Puzzle, moved: int, max_length: int | None, first: int | None, budget: Budget
    ):
        self.complete_to, self.complete = 0, False
        self._puzzle, self._moved, self._budget = puzzle, moved, budget
        rule = puzzle.generators
        self._commutators = rule and Commutators(rule, puzzle.degree)
        self._is_pressed = first is not None or budget.seconds is not None
        self._found = budget.over(islice(self._listed(max_length), first))

    def __next__(self) -> Sequence:
        return next(self._found)

    def _listed(self, max_length: int | None) -> Iterator[Sequence]:
        # This loads NumPy.
        from slidegroup.solvers.sequences.search import Search, TooCostly

        search = Search(self._puzzle, self._moved, self._budget)
        search.most_work = _USUAL_WORK if max_length is None else math.inf
        existing = _count_effects(self._puzzle, self._moved)
        while not self.complete and self.complete_to != max_length:
            length = self.complete_to + 1
            self._budget.report(f"Sequences of {length} moves")
            try:
                for moved, paths in search.of_length(length):
                    yield self._best_of(paths, moved, length)
            except OutOfMemory:
                yield from self._three_cycles(search, max_length or math.inf)
                raise
            except TooCostly:
                listed = search.effect_count
                yield from self._three_cycles(search, math.inf)
                if search.effect_count > listed or not self._is_pressed:
                    return
                search.most_work = math.inf
                continue
            self.complete_to = length
            is_deepest = search.is_exhausted and length >= search.deepest
            self.complete = is_deepest or search.effect_count == existing

    def _three_cycles(self, search: "Search", max_length: float) -> Iterator[Sequence]:
        """Past the lengths that can be searched whole: the fast method's 3-cycles that are new."""
        if self._moved < 3 or not self._puzzle.is_holeless:
            return
        from slidegroup.solvers.words.plan import short_three_cycles

        for moves in checked(short_three_cycles(self._puzzle.plain), 16):
            if len(moves) <= max_length and (moved := search.admit(moves)):
                yield self._best_of([moves], moved, self.complete_to + 1)

    def _best_of(self, paths: list[list[Move]], moved: int, least: int) -> Sequence:
        """Of paths with one effect, which needs `least` moves or more, a commutator if any is."""
        puzzle, writer = self._puzzle, self._commutators
        written = filter(None, map(writer.rewritten, paths)) if writer else iter(())
        moves, commutator = next(written, (paths[0], None))
        after = solved(puzzle).after(moves)
        assert after.place == puzzle.home and not after.is_solved, "a sequence has an effect"
        return Sequence(
            Path(puzzle, puzzle.home, tuple(moves)), moved, commutator, len(moves) == least
        )


def _count_effects(puzzle: Puzzle, moved: int) -> int | None:
    """How many effects there are, if the loop group is alternating or symmetric; else None.

    Without it, a search for a swap of two tiles of the 15-puzzle would never end.
    """
    if not puzzle.goal.is_unique or puzzle.faces > 1:
        return None
    factors = loop_group(puzzle).factors
    if len(factors) != 1 or not isinstance(giant := factors[0].action, Giant):
        return None
    total, derangements = 0, 1
    for size in range(1, min(moved, giant.degree) + 1):
        derangements = size * derangements + (-1) ** size
        # The even derangements of n points outnumber the odd ones by (-1)^(n-1) (n-1).
        even = (derangements + (-1) ** (size - 1) * (size - 1)) // 2
        total += math.comb(giant.degree, size) * (even if giant.alternating else derangements)
    return total

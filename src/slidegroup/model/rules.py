"""The rule of a puzzle: a directed graph of the hole's places, whose arrows are the moves.

A rule knows nothing of the goal, and describes the moves of one hole. `Rule` answers every
question by listing moves. The rules on a lattice (`pushes.py`) answer most by arithmetic, and
those of generators (`generators.py`) know the powers of their moves.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from slidegroup.model.lattice import Grid, Lattice
from slidegroup.model.moves import Metric, Move
from slidegroup.runtime.budget import checked, checkpoint
from slidegroup.runtime.traversal import levels_of, search_tree


@dataclass(frozen=True, eq=False)
class Rule(ABC):
    """Called with a place, a rule returns the moves from there. It remembers those that it lists.

    >>> import slidegroup as sg
    >>> rule = sg.read_puzzle("2x3", holes=2).rule
    >>> [move.target for move in rule(0)], rule.rectangle
    ([1, 3], Grid(rows=2, columns=3, metric='single'))
    """

    metric: Metric

    def __call__(self, place: int) -> tuple[Move, ...]:
        if (moves := self.listed.get(place)) is None:
            checkpoint()
            moves = self.listed[place] = tuple(self.make_moves(place))
        return moves

    def __getstate__(self) -> dict[str, Any]:
        # What is cached is cheaper to compute again than to send to another process.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    @abstractmethod
    def place_count(self) -> int: ...

    @abstractmethod
    def make_moves(self, place: int) -> Iterable[Move]: ...

    @cached_property
    def listed(self) -> dict[int, tuple[Move, ...]]:
        """The moves that have been asked for so far. A large board has too many to list at once."""
        return {}

    @property
    def lattice(self) -> Lattice | None:
        """The lattice, if the moves are just the slides or pushes along its rows and columns."""
        return None

    @property
    def rectangle(self) -> Grid | None:
        """The shape of that lattice, if it has no walls and its edges are not joined."""
        return None

    @property
    def least_shifts(self) -> int:
        """A lower bound on the tiles that all the moves shift, found without listing them."""
        return 0

    def arrows(self) -> Iterator[Move]:
        """Every move, place by place."""
        for place in checked(range(self.place_count), 64):
            yield from self(place)

    def move(self, source: int, target: int) -> Move | None:
        """The first move between two places, if there is one."""
        for move in self(source):
            if move.target == target:
                return move
        return None

    def neighbours(self, place: int) -> list[int]:
        """Where each move from a place takes the hole."""
        return [move.target for move in self(place)]

    def allows(self, move: Move) -> bool:
        """Whether a move is one of this rule's."""
        return move == self.move(move.source, move.target) or move in self(move.source)

    def in_metric(self, metric: Metric) -> "Rule | None":
        """The same rule with its moves counted in another way, or None if it has only one way."""
        return None

    @cached_property
    def is_sliding(self) -> bool:
        """Whether each move exchanges the hole with one tile, which can then slide back."""
        if any(len(move.shifts) != 2 or move.source == move.target for move in self.arrows()):
            return False
        ends = {move[:2] for move in self.arrows()}
        return all((target, source) in ends for source, target in checked(ends))

    @cached_property
    def is_reversible(self) -> bool:
        """Whether each move is undone by another."""
        effects = {move.effect for move in self.arrows()}
        return all(move.inverse().effect in effects for move in self.arrows())

    @cached_property
    def is_bipartite(self) -> bool:
        """Whether every closed path has an even number of moves."""
        level = levels_of(search_tree(0, self.neighbours))
        return all((level[move.source] + level[move.target]) % 2 for move in self.arrows())


@dataclass(frozen=True, eq=False)
class GivenRule(Rule):
    """A rule about which nothing is known but the function that gives the moves from a place."""

    function: Callable[[int], Iterable[Move]]
    places: int

    @property
    def place_count(self) -> int:
        return self.places

    def make_moves(self, place: int) -> Iterable[Move]:
        return self.function(place)

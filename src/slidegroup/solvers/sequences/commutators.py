"""Recognising a word as a commutator, which is how cubers write and remember it."""

from collections.abc import Sequence

from slidegroup.groups.permutation import Images, compose, identity, inverse
from slidegroup.model.generators import Generators
from slidegroup.model.moves import Move


class Commutators:
    """Writes words as `[A, B]` for `A B A' B'`, or as `[S: [A, B]]` after some setup moves."""

    def __init__(self, rule: Generators, degree: int):
        self._images = {move.name: images for images, move in rule.moves.items()}
        self._undoing = {move.name: rule.moves.get(inverse(i)) for i, move in rule.moves.items()}
        self._identity = identity(degree)

    def rewritten(self, word: Sequence[Move]) -> tuple[list[Move], str] | None:
        """A commutator with a word's length, first half and effect: its moves, and its text.

        Its second half may differ from the word's, as where two moves commute.
        """
        half, effect = word[: len(word) // 2], self._effect(word)
        undone = [back for move in half if (back := self._undoing[move.name])]
        if len(word) % 2 or len(undone) < len(half):
            return None
        for first in range(len(half) - 1):
            for second in range(first + 1, len(half)):
                parts = slice(first, second), slice(second, None), slice(first)
                moves = [*half, *(move for part in parts for move in undone[part][::-1])]
                if self._effect(moves) == effect:
                    a, b, setup = (" ".join(move.name for move in half[part]) for part in parts)
                    return moves, f"[{setup}: [{a}, {b}]]" if setup else f"[{a}, {b}]"
        return None

    def _effect(self, word: Sequence[Move]) -> Images:
        images = self._identity
        for move in word:
            images = compose(images, self._images[move.name])
        return images

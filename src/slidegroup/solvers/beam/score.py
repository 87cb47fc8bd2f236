"""What the beam asks of a score.

A score guesses how far a position is from the goal, and lower is better. The beam never needs its
value, only how much each move would change it, so a score can be as cheap on a large board as on a
small one. A score only steers the search. No answer and no bound rests on it.

To add one, write a `NamedTuple` of arrays and numbers with the method of `Score`, in the subset of
Python that Numba compiles. A plain tuple of scores is a score too, which adds them up. The search
is compiled once for each type of score that it is given. Keep a score in this folder, so that an
edit to it has the kernels compiled again.
"""

from collections.abc import Callable
from typing import Any, Protocol, cast

from numba import types
from numba.extending import overload

from slidegroup.runtime.compiled import intrinsic
from slidegroup.solvers.beam.moves import Indices, MoveTable


class Score(Protocol):
    """A score that keeps notes on the board may also have a method `look(self, board)`.

    The beam calls that each time it has changed the board, before it asks for any change. Only
    one score in a tuple may have it.
    """

    def change(self, moves: MoveTable, board: Indices, move: int) -> int:
        """How much a move would add to the score. `board` has the tile on each point.

        It may be changed while this is worked out, but must be left as it was.
        """


Scores = tuple[Score, ...]


def _implements(function: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Marks a function that is given Numba's types, and returns the code to compile for them."""
    options = {"forceinline": True, "error_model": "numpy"}
    return cast(Callable[..., Any], overload(function, jit_options=options, strict=False))


def change(score: Any, moves: MoveTable, board: Indices, move: int) -> int:
    """`Score.change` for a score or a tuple of them. Kernels can call this, but not a method."""
    if hasattr(score, "change"):
        return int(score.change(moves, board, move))
    return sum(change(term, moves, board, move) for term in score)


def look(score: Any, board: Indices) -> None:
    """Show the board to each score that keeps notes on it."""
    if hasattr(score, "look"):
        score.look(board)
    elif not hasattr(score, "change"):
        for term in score:
            look(term, board)


@_implements(change)
def _compiled_change(score: Any, *_: Any) -> Any:
    if isinstance(score, types.BaseNamedTuple):
        return score.instance_class.change

    def total(score: Any, moves: MoveTable, board: Indices, move: int) -> int:
        rise = change(score[0], moves, board, move)
        # Only the branches that apply are compiled. Recursion alone would take a second longer.
        if count > 1:
            rise += change(score[1], moves, board, move)
        if count > 2:
            rise += change(score[2], moves, board, move)
        if count > 3:
            rise += change(score[3:], moves, board, move)
        return rise

    count = len(score)
    return total


@_implements(look)
def _compiled_look(score: Any, *_: Any) -> Any:
    if isinstance(score, types.BaseNamedTuple):
        return score.instance_class.look
    lookers = [index for index, term in enumerate(score) if hasattr(term.instance_class, "look")]
    if not lookers:
        return lambda _score, _board: None
    [index] = lookers
    return lambda score, board: look(score[index], board)


@intrinsic
def _borrowed(_context: Any, value: Any) -> Any:
    def lend(target: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            array = target.make_array(kind)(target, builder, value)
            array.meminfo = array.meminfo.type(None)
            return array._getvalue()
        for index, part in enumerate(kind if isinstance(kind, types.BaseTuple) else ()):
            lent = lend(target, builder, part, builder.extract_value(value, index))
            value = builder.insert_value(value, lent, index)
        return value

    return value(value), lambda target, builder, _, values: lend(target, builder, value, *values)


# A kernel's argument, with no counts of references to its arrays, which the caller keeps alive.
# Numba would otherwise count each array of a score for every move, which takes three times as long.
borrowed = cast(Callable[[Any], Any], _borrowed)

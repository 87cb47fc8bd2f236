"""The learned score's arithmetic: the sums of its windows, as vector instructions.

A *window* is a square of three by three inputs. It adds a row of weights for each, one weight to a
channel, and the square of each positive sum counts towards the score: for it in the first half of
the channels, and against it in the second. All is in whole numbers, so that every machine agrees.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from slidegroup.runtime.compiled import at, intrinsic
from slidegroup.solvers.beam.kernels import HOLE, WILD
from slidegroup.solvers.beam.moves import FIRST_SHIFT, Indices, Longs, MoveTable
from slidegroup.solvers.beam.score import look
from slidegroup.solvers.beam.vectors import (
    CHANNELS,
    Rows,
    balance_of,
    squares_gained,
)

Codes = NDArray[np.uint8]

# An input's code is a tile's way home, cut off at REACH rows and columns, or EMPTY for a hole.
REACH = 3
EMPTY = (2 * REACH + 1) ** 2
AT_HOME = EMPTY // 2
# An input lies in nine windows, and the two cells of a slide in twelve.
AROUND_CELL, AROUND_SLIDE = 9, 12
# A weight of 1 is stored as WEIGHT_UNIT, and a score of 1 as SCORE_UNIT.
WEIGHT_UNIT, SCORE_UNIT = 256, 64
_SQUARES_PER_SCORE = WEIGHT_UNIT**2 // SCORE_UNIT
UNKNOWN = 2**32 - 1


class Network(NamedTuple):
    """The learned score: the weights, laid out for one board, and notes on the position last seen.

    The network has two views. Input c is the code of the tile on cell c, and input `cells + t` is
    that of tile t, as if it lay on its own cell. `codes[t, c]` is the code of tile t on cell c.

    `touches` has a row for each input and then for each shift. It lists windows, each with the slot
    in which it sees the old code and the new. `weights[code, slot]` is 0 for EMPTY, and in the last
    slot, which stands for not seeing the input at all.

    The notes are the board that was `seen`, its `inputs`, and the `sums` of its windows. They
    change as a search runs, so each thread needs a network of its own.
    """

    weights: Rows
    touches: Indices
    codes: Codes
    colours: Longs
    seen: Indices
    inputs: Codes
    sums: Rows
    changed: Indices

    def look(self, board: Indices) -> None:
        """Bring the sums up to date, for the cells that have changed since the last look."""
        weights, touches, codes, colours, seen, inputs, sums, changed = self
        count = 0
        for cell in range(len(board)):
            changed[at(count)] = cell
            count += board[cell] != seen[cell]
        for index in range(count):
            cell = changed[index]
            tile = seen[cell] = board[cell]
            colour, own = colours[tile], at(len(board) + tile)
            code = codes[tile, cell] if colour >= 0 else EMPTY if colour == HOLE else AT_HOME
            recode(sums, weights, touches, cell, inputs[cell], code)
            recode(sums, weights, touches, own, inputs[own], code)
            inputs[cell] = inputs[own] = code

    def change(self, moves: MoveTable, board: Indices, move: int) -> int:
        weights, touches, codes, colours, seen, inputs, sums, _ = self
        first, end = moves.table[move, FIRST_SHIFT], moves.table[move + 1, FIRST_SHIFT]
        cells, total = len(board), 0
        for shift in range(first, end):
            a, b = moves.shifts[shift, 0], moves.shifts[shift, 1]
            tile = board[a]
            old, new = inputs[a], AT_HOME if colours[tile] == WILD else codes[tile, b]
            gain = gain_by_slide(sums, weights, touches, 2 * cells + shift, old, new)
            gain += gain_by_input(sums, weights, touches, cells + tile, old, new)
            total += (gain + _SQUARES_PER_SCORE // 2) // _SQUARES_PER_SCORE
            # The next tile of a push slides to where this one was, so this slide must be noted.
            if shift + 1 < end:
                for spot, code in (at(a), EMPTY), (at(b), new), (at(cells + tile), new):
                    recode(sums, weights, touches, spot, inputs[spot], code)
                    inputs[spot] = code
                seen[a] = seen[b] = UNKNOWN
        if end - first > 1:
            look(self, board)
        return total


def _rows(target: Any, builder: Any, signature: Any, arguments: Any, count: int) -> Any:
    """For each window of a touch, in LLVM: where its sums are, what they are, and would become."""
    sums, weights, touches = (
        target.make_array(kind)(target, builder, array)
        for kind, array in zip(signature.args[:3], arguments, strict=False)
    )
    long, row = ir.IntType(64), ir.VectorType(ir.IntType(16), CHANNELS).as_pointer()
    touch = builder.gep(touches.data, [builder.mul(arguments[3], long(3 * AROUND_SLIDE))])
    slots = builder.extract_value(weights.shape, 1)
    old, new = (
        builder.gep(builder.bitcast(weights.data, row), [builder.mul(code, slots)])
        for code in arguments[4:]
    )
    for first in range(0, 3 * count, 3):
        window, lost, gained = (
            builder.zext(builder.load(builder.gep(touch, [long(first + i)])), long)
            for i in range(3)
        )
        address = builder.gep(builder.bitcast(sums.data, row), [window])
        before = builder.load(address, align=2)
        change = builder.sub(
            builder.load(builder.gep(new, [gained]), align=2),
            builder.load(builder.gep(old, [lost]), align=2),
        )
        yield address, before, builder.add(before, change)


def _gain_in(count: int) -> Callable[..., int]:
    def gain(
        _context: Any, sums: Any, weights: Any, touches: Any, _at: Any, _old: Any, _new: Any
    ) -> Any:
        def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            total = ir.VectorType(ir.IntType(32), CHANNELS // 2)(None)
            for _, before, after in _rows(target, builder, signature, arguments, count):
                total = builder.add(total, squares_gained(builder, before, after))
            return balance_of(builder, total)

        return numba.int32(sums, weights, touches, *[numba.int64] * 3), generate

    return cast(Callable[..., int], intrinsic(gain))


@intrinsic
def _recode(
    _context: Any, sums: Any, weights: Any, touches: Any, _at: Any, _old: Any, _new: Any
) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for address, _, after in _rows(target, builder, signature, arguments, AROUND_CELL):
            builder.store(after, address, align=2)
        return target.get_dummy_value()

    return numba.void(sums, weights, touches, *[numba.int64] * 3), generate


# These take the sums, the weights, the touches, a row of those, and an old code and a new one.
# What the squares would gain if an input changed, or a tile slid into a hole:
gain_by_input, gain_by_slide = _gain_in(AROUND_CELL), _gain_in(AROUND_SLIDE)
# Change the sums for a change of one input:
recode = cast(Callable[..., None], _recode)

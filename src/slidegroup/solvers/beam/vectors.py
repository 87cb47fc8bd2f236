"""Rows of a network's channels, as values that a kernel can keep in vector registers.

Numba turns a loop into vector instructions only if it is long, and a row has just 32 channels. So
a row is given a type of its own here, with the few operations that a score needs.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import models, register_model
from numpy.typing import NDArray

from slidegroup.runtime.compiled import at, inlined, intrinsic, population
from slidegroup.solvers.beam.moves import Indices

Rows = NDArray[np.int16]

CHANNELS = 32
# Two boards are compared in blocks of so many cells, each of which is a few vectors.
BLOCK, _CELLS_AT_ONCE = 64, 16
_CACHE_LINE = 64


def aligned_rows(*shape: int) -> Rows:
    """Rows of zeros. One that straddled two lines of the cache would take twice as long."""
    size = CHANNELS * int(np.prod(shape))
    room = np.zeros(size + _CACHE_LINE, np.int16)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + size].reshape(*shape, CHANNELS)


def squares_gained(builder: Any, before: Any, after: Any) -> Any:
    """In LLVM, how much the squares of the positive channels grow, for each pair of channels.

    Processors have one instruction for two products and their sum.
    """
    zero, wide = before.type(None), ir.VectorType(ir.IntType(32), CHANNELS)
    old, new = (builder.select(builder.icmp_signed(">", x, zero), x, zero) for x in (before, after))
    products = builder.mul(
        builder.sext(builder.sub(new, old), wide), builder.sext(builder.add(new, old), wide)
    )
    evens, odds = (_lanes(builder, products, range(first, CHANNELS, 2)) for first in (0, 1))
    return builder.add(evens, odds)


def balance_of(builder: Any, gains: Any) -> Any:
    """In LLVM, the sum of the first half of some gains, less the sum of the second half."""
    fold = builder.sub
    while half := gains.type.count // 2:
        halves = (_lanes(builder, gains, range(start, start + half)) for start in (0, half))
        gains, fold = fold(*halves), builder.add
    return builder.extract_element(gains, ir.IntType(32)(0))


def _lanes(builder: Any, vector: Any, lanes: range) -> Any:
    return builder.shuffle_vector(
        vector, vector, ir.VectorType(ir.IntType(32), len(lanes))([*lanes])
    )


class _GainsType(numba.types.Type):  # type: ignore[misc]
    """A running total for each pair of channels."""

    def __init__(self) -> None:
        super().__init__("gains")


_GAINS, _GAINS_IN_LLVM = _GainsType(), ir.VectorType(ir.IntType(32), CHANNELS // 2)
_ROW = ir.VectorType(ir.IntType(16), CHANNELS)


@register_model(_GainsType)
class _GainsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any):
        super().__init__(manager, kind, _GAINS_IN_LLVM)


def _row(target: Any, builder: Any, kind: Any, rows: Any, index: Any) -> Any:
    """The address of one row of an array."""
    data = target.make_array(kind)(target, builder, rows).data
    return builder.gep(builder.bitcast(data, _ROW.as_pointer()), [index])


@intrinsic
def _replace_row(_context: Any, sums: Any, _at: Any, weights: Any, _old: Any, _new: Any) -> Any:
    def generate(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        address = _row(target, builder, sums, *arguments[:2])
        old, new = (
            builder.load(_row(target, builder, weights, arguments[2], code), align=2)
            for code in arguments[3:]
        )
        total = builder.add(builder.load(address, align=2), builder.sub(new, old))
        builder.store(total, address, align=2)
        return target.get_dummy_value()

    return numba.void(sums, numba.int64, weights, numba.int64, numba.int64), generate


@intrinsic
def _no_gains(_context: Any) -> Any:
    return _GAINS(), lambda *_: _GAINS_IN_LLVM(None)


@intrinsic
def _collect(_context: Any, _gains: Any, sums: Any, changes: Any, _at: Any) -> Any:
    def generate(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        before = builder.load(_row(target, builder, sums, arguments[1], arguments[3]), align=2)
        address = _row(target, builder, changes, *arguments[2:])
        after = builder.add(before, builder.load(address, align=2))
        builder.store(_ROW(None), address, align=2)
        return builder.add(arguments[0], squares_gained(builder, before, after))

    return _GAINS(_GAINS, sums, changes, numba.int64), generate


@intrinsic
def _balance(_context: Any, _gains: Any) -> Any:
    return numba.int32(_GAINS), lambda _target, builder, _, values: balance_of(builder, *values)


@intrinsic
def _unequal(_context: Any, board: Any, _other: Any, _first: Any) -> Any:
    def generate(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        block, blocks = ir.VectorType(ir.IntType(32), _CELLS_AT_ONCE).as_pointer(), []
        for array in arguments[:2]:
            data = target.make_array(board)(target, builder, array).data
            address = builder.bitcast(builder.gep(data, [arguments[2]]), block)
            blocks.append(builder.load(address, align=4))
        bits = builder.bitcast(builder.icmp_unsigned("!=", *blocks), ir.IntType(_CELLS_AT_ONCE))
        return builder.zext(bits, ir.IntType(64))

    return numba.int64(board, board, numba.int64), generate


# replace_row(sums, i, weights, old, new) does sums[i] += weights[new] - weights[old].
replace_row = cast(Callable[..., None], _replace_row)
# Gains that are all zero.
no_gains = cast(Callable[[], Any], _no_gains)
# collect(gains, sums, changes, i) returns the gains, with those that adding changes[i] to sums[i]
# would bring. It leaves the sums as they are, and sets changes[i] to zero.
collect = cast(Callable[..., Any], _collect)
# The gains of the first half of the channels, less those of the second.
balance = cast(Callable[[Any], int], _balance)


@inlined
def differences(board: Indices, other: Indices, first: int) -> int:
    """A bit for each of BLOCK cells from `first` on, which is set where two boards differ."""
    size, bits = len(board), 0
    if size < _CELLS_AT_ONCE:
        for cell in range(size):
            bits |= int(board[at(cell)] != other[at(cell)]) << cell
    else:
        for part in range(first, min(first + BLOCK, size), _CELLS_AT_ONCE):
            # The last vector is moved back, so that it does not reach past the end.
            start = min(part, size - _CELLS_AT_ONCE)
            bits |= _unequal(board, other, start) >> (part - start) << (part - first)
    return bits


@inlined
def lowest_bit(bits: int) -> int:
    return population((bits & -bits) - 1)

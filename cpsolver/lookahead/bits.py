"""Bit counting, hashing and prefetching for compiled code."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from .compiling import compiled


def _count(_: Any, bits: Any) -> Any:
    return bits(bits), lambda _, builder, __, given: builder.ctpop(given[0])


count_bits = cast(Callable[[int], int], intrinsic(_count))


@compiled
def count_below(bits: int, bit: int) -> int:
    return count_bits(bits & ~(-1 << bit))


def _lowest(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        return builder.cttz(given[0], ir.IntType(1)(0))

    return bits(bits), emit


lowest_bit = cast(Callable[[int], int], intrinsic(_lowest))


def _prefetch(_: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        address, word = builder.bitcast(given[0], ir.IntType(8).as_pointer()), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [address, word(0), word(3), word(1)])  # data, to read and keep near
        return context.get_dummy_value()

    return types.none(record), emit


prefetch = cast(
    Callable[[object], None], intrinsic(_prefetch)
)  # start to read a record from memory


@compiled
def hashed(number: int) -> int:
    """A 64-bit hash of a number: one step of the SplitMix64 generator."""
    bits = np.uint64(number) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ bits >> np.uint64(31))  # type: ignore[return-value]

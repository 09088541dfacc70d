"""A network's arithmetic. Many inputs of every layer are zero, so only the others are visited.

A layer is one matrix: a row for each input, and the bias last. A *table* is a layer that reads
fields, with a row for each field and count above 0.
"""

import importlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tapete.core.fields import MOST_COUNT, Fields
from tapete.core.jit import Deferred, arithmetic

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]
Packed = NDArray[Any]  # Of 32-bit floats, or of the bits of 16-bit ones.

LANES = 64  # Outputs are computed so many at a time, so a layer's width is a multiple of it.
_INPUTS_AT_ONCE = 8
_CACHE_LINE = 64


def _simd() -> Any:
    return importlib.import_module("tapete.bots.nn.simd")


_weigh_rows = Deferred(lambda: _simd().row_weigher(LANES))
_list_active = Deferred(lambda: _simd().active_lister(_INPUTS_AT_ONCE))


def pack(layer: Floats) -> Packed:
    """A layer for `apply_layer`. In 16 bits, a whole network stays in the processor's cache."""
    padded: Packed = np.pad(layer, ((0, 0), (0, -layer.shape[1] % LANES)))
    if _simd().reads_halves():
        padded = padded.astype(np.float16).view(np.uint16)
    # It starts on a cache line, so that no load straddles two.
    room = np.empty(padded.size + _CACHE_LINE, padded.dtype)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    packed = room[start : start + padded.size].reshape(padded.shape)
    packed[...] = padded
    return packed


@arithmetic
def find_active(inputs: Floats, count: int, active: Indices) -> int:
    """Lists the inputs that are not zero, and says how many they are."""
    found, rest = 0, count - count % _INPUTS_AT_ONCE
    for start in range(0, rest, _INPUTS_AT_ONCE):
        found = _list_active(inputs, active, found, start)
    for index in range(rest, count):
        active[np.uint64(found)] = index
        found += inputs[index] != 0
    return found


@arithmetic
def apply_layer(layer: Packed, inputs: Floats, outputs: Floats, active: Indices) -> None:
    """`active` is working space, with a place for each row of the layer."""
    found = find_active(inputs, len(layer) - 1, active)
    for start in range(0, layer.shape[1], LANES):
        _weigh_rows(layer, inputs, active, outputs, found, start)


@arithmetic
def find_rows(fields: Fields, count: int, active: Indices) -> int:
    """Lists the rows of a table that the fields pick, and says how many they are."""
    found = 0
    for index in range(count):
        active[np.uint64(found)] = index * MOST_COUNT + fields[index] - 1
        found += fields[index] != 0
    return found


@arithmetic
def apply_table(
    table: Packed, fields: Fields, ones: Floats, outputs: Floats, active: Indices
) -> None:
    found = find_rows(fields, len(table) // MOST_COUNT, active)
    for start in range(0, table.shape[1], LANES):
        _weigh_rows(table, ones, active, outputs, found, start)


@arithmetic
def rectify(values: Floats, count: int) -> None:
    for index in range(count):
        # A choice would become a masked store, which is slow on AMD's processors.
        values[index] = np.float32(0.5) * (values[index] + abs(values[index]))


@arithmetic
def weigh(weights: Floats, inputs: Floats) -> np.float32:
    """A single output, with the bias last."""
    total: np.float32 = weights[len(weights) - 1]
    for index in range(len(weights) - 1):
        total += weights[index] * inputs[index]
    return total


@arithmetic
def add_scaled(total: Floats, row: Floats, scale: np.float32) -> None:
    for column in range(len(row)):
        total[column] += scale * row[column]

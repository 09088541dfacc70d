"""The inner loops of a network, in vector instructions. Importing this imports Numba.

Numba's own loops keep the sums in memory and cannot read 16-bit floats, which makes them
several times slower. LLVM fits these wide vectors to whatever registers the processor has.
"""

import platform
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tapete.core.jit.intrinsics import has_feature

_utils: Any = cgutils


def reads_halves() -> bool:
    return platform.machine().lower() in ("arm64", "aarch64") or has_feature("f16c")


def _vector_at(builder: Any, array: Any, index: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array.data, [index]), kind.as_pointer())


def _in_every_lane(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(ir.Undefined)
    in_first_lane = builder.insert_element(empty, value, ir.IntType(32)(0))
    return builder.shuffle_vector(in_first_lane, empty, ir.VectorType(ir.IntType(32), lanes)(None))


def _weigh_rows(lanes: int, context: Any, builder: Any, signature: Any, values: Any) -> None:
    floats, halves = ir.VectorType(ir.FloatType(), lanes), ir.VectorType(ir.HalfType(), lanes)
    *arrays, count, start = values
    layer, inputs, active, outputs = (
        context.make_array(kind)(context, builder, array)
        for kind, array in zip(signature.args, arrays, strict=False)
    )
    rows, width = _utils.unpack_tuple(builder, layer.shape)
    vector_at = partial(_vector_at, builder)

    def weights_of(row: Any) -> Any:
        index = builder.add(builder.mul(row, width), start)
        if signature.args[0].dtype == types.float32:
            return builder.load(vector_at(layer, index, floats), align=4)
        return builder.fpext(builder.load(vector_at(layer, index, halves), align=2), floats)

    sums = _utils.alloca_once_value(builder, weights_of(builder.sub(rows, rows.type(1))))
    with _utils.for_range(builder, count) as loop:
        row = builder.load(builder.gep(active.data, [loop.index]))
        scales = _in_every_lane(builder, builder.load(builder.gep(inputs.data, [row])), lanes)
        products = builder.fmul(weights_of(row), scales, flags=["contract"])
        builder.store(builder.fadd(builder.load(sums), products, flags=["contract"]), sums)
    builder.store(builder.load(sums), vector_at(outputs, start, floats), align=4)


def row_weigher(lanes: int) -> Any:
    """Sets `lanes` outputs from `start` on: the bias, plus each active input times its row."""

    def weigh_rows(
        context: Any, layer: Any, inputs: Any, active: Any, outputs: Any, count: Any, start: Any
    ) -> Any:
        arrays = layer, inputs, active, outputs
        if any(array.layout != "C" for array in arrays):
            return None
        return types.void(*arrays, types.int64, types.int64), partial(_weigh_rows, lanes)

    return intrinsic(weigh_rows)


def _list_active(lanes: int, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    *arrays, found, start = values
    inputs, active = (
        context.make_array(kind)(context, builder, array)
        for kind, array in zip(signature.args, arrays, strict=False)
    )
    floats, indices = ir.VectorType(ir.FloatType(), lanes), ir.VectorType(found.type, lanes)
    block = builder.load(_vector_at(builder, inputs, start, floats), align=4)
    are_active = builder.fcmp_unordered("!=", block, floats(None))
    mask = builder.zext(builder.bitcast(are_active, ir.IntType(lanes)), found.type)
    # For each mask, the lanes that are set in it, and then any others.
    bits = np.arange(1 << lanes)[:, None] >> np.arange(lanes) & 1
    orders = np.argsort(-bits, kind="stable").astype(np.uint8).tobytes()
    table = context.insert_const_bytes(builder.module, orders, f"lanes_by_mask_{lanes}")
    table = builder.bitcast(table, ir.VectorType(ir.IntType(8), lanes).as_pointer())
    order = builder.zext(builder.load(builder.gep(table, [mask]), align=1), indices)
    listed = builder.add(order, _in_every_lane(builder, start, lanes))
    builder.store(listed, _vector_at(builder, active, found, indices), align=8)
    return builder.add(found, builder.ctpop(mask))


def active_lister(lanes: int) -> Any:
    """Adds to `active` those of `lanes` inputs from `start` on that are not zero.

    It writes `lanes` places from `found` on, and returns how many are found by now.
    """

    def list_active(context: Any, inputs: Any, active: Any, found: Any, start: Any) -> Any:
        if inputs.layout != "C" or active.layout != "C":
            return None
        return types.int64(inputs, active, types.int64, types.int64), partial(_list_active, lanes)

    return intrinsic(list_active)

"""Fixed-length vectors as Numba values, with arithmetic operators and indexing.

They are LLVM's generic vectors, which it lowers for whatever processor it runs on, so there is one
code path. A scalar beside a vector takes the vector's element type. Integers wrap.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Vector: TypeAlias = Any

_INDEX = ir.IntType(32)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        super().__init__(f"vector({element}x{lanes})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def _intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    defined: Callable[..., Any] = intrinsic(prefer_literal=True)(definition)
    return defined


def _shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    indexes = ir.Constant(ir.VectorType(_INDEX, len(order)), order)
    return builder.shuffle_vector(first, second, indexes)


def _as_vector(context: Any, builder: Any, value: Any, given: Any, wanted: _VectorType) -> Any:
    if isinstance(given, _VectorType):
        return value
    empty = ir.Constant(context.get_value_type(wanted), ir.Undefined)
    scalar = context.cast(builder, value, given, wanted.element)
    first = builder.insert_element(empty, scalar, _INDEX(0))
    return _shuffle(builder, first, empty, [0] * wanted.lanes)


def _vector_among(*operands: Any) -> Any:
    vectors = {operand for operand in operands if isinstance(operand, _VectorType)}
    return vectors.pop() if len(vectors) == 1 else None


def _operands(context: Any, builder: Any, values: Any, given: Any) -> list[Any]:
    wanted = _vector_among(*given)
    return [_as_vector(context, builder, *pair, wanted) for pair in zip(values, given, strict=True)]


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    declared = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, declared, name), arguments)


def _compare(builder: Any, symbol: str, left: Any, right: Any) -> Any:
    if isinstance(left.type.element, ir.IntType):
        return builder.icmp_signed(symbol, left, right)
    return builder.fcmp_ordered(symbol, left, right)


def _define_operator(function: Any, emit: Callable[..., Any], compares: bool = False) -> None:
    def result_type(left: Any, right: Any) -> Any:
        vector = _vector_among(left, right)
        return _VectorType(types.boolean, vector.lanes) if vector and compares else vector

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_operands(context, builder, values, signature.args))

    type_callable(function)(lambda _: result_type)
    lower_builtin(function, _VectorType, _VectorType)(lower)
    lower_builtin(function, _VectorType, types.Number)(lower)
    lower_builtin(function, types.Number, _VectorType)(lower)


def _instruction(for_integers: str, for_floats: str = "") -> Callable[..., Any]:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        integers = isinstance(left.type.element, ir.IntType)
        return getattr(builder, for_integers if integers else for_floats)(left, right)

    return emit


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, left, right: _compare(builder, symbol, left, right)


def _extreme(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(_compare(builder, symbol, a, b), a, b)


for _functions, _emit in [
    ((operator.add, operator.iadd), _instruction("add", "fadd")),
    ((operator.sub, operator.isub), _instruction("sub", "fsub")),
    ((operator.mul, operator.imul), _instruction("mul", "fmul")),
    ((operator.truediv,), _instruction("sdiv", "fdiv")),
    ((operator.and_,), _instruction("and_")),
    ((operator.or_, operator.ior), _instruction("or_")),
    ((operator.rshift,), _instruction("ashr")),
    ((max,), _extreme(">")),
    ((min,), _extreme("<")),
]:
    for _function in _functions:
        _define_operator(_function, _emit)
for _function, _symbol in [(operator.gt, ">"), (operator.eq, "=="), (operator.ne, "!=")]:
    _define_operator(_function, _comparison(_symbol), compares=True)


def _lane_type(vector: Any, index: Any) -> Any:
    return vector.element if isinstance(vector, _VectorType) else None


def _lower_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_element(*values)


type_callable(operator.getitem)(lambda _: _lane_type)
lower_builtin(operator.getitem, _VectorType, types.Integer)(_lower_lane)


def _address(context: Any, builder: Any, signature: Any, values: Any, vector: _VectorType) -> Any:
    array_type, index_type = signature.args[:2]
    indexes = [(values[1], index_type)]
    if isinstance(index_type, types.BaseTuple):
        indexes = list(zip(cgutils.unpack_tuple(builder, values[1]), index_type, strict=True))
    offsets = [context.cast(builder, value, given, types.intp) for value, given in indexes]
    offsets += [context.get_constant(types.intp, 0)] * (array_type.ndim - len(offsets))
    array = context.make_array(array_type)(context, builder, values[0])
    first = cgutils.get_item_pointer(context, builder, array_type, array, offsets)
    return builder.bitcast(first, context.get_value_type(vector).as_pointer())


@_intrinsic
def load(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`lanes` elements from `array[index]` on. Missing trailing indexes are 0."""
    vector = _VectorType(array.dtype, lanes.literal_value)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, vector), align=1)

    return vector(array, index, lanes), lower


@_intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values, vector), align=1)
        return context.get_dummy_value()

    return (types.none(array, index, vector), lower) if array.dtype == vector.element else None


@_intrinsic
def zeros(_: Any, element: Any, lanes: Any) -> Any:
    vector = _VectorType(element.instance_type, lanes.literal_value)
    return vector(element, lanes), lambda context, *_: context.get_constant_null(vector)


@_intrinsic
def with_lane(_: Any, vector: Any, index: Any, scalar: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        element = context.cast(builder, values[2], scalar, vector.element)
        return builder.insert_element(values[0], element, values[1])

    return vector(vector, index, scalar), lower


def shuffler(*order: int) -> Callable[[Vector, Vector], Vector]:
    """A kernel function that picks these lanes from two vectors laid end to end."""

    @_intrinsic
    def shuffle(_: Any, first: Any, second: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return _shuffle(builder, values[0], values[1], list(order))

        return _VectorType(first.element, len(order))(first, second), lower

    return shuffle


@_intrinsic
def where(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        choices = _operands(context, builder, values[1:], (chosen, otherwise))
        return builder.select(values[0], *choices)

    return _vector_among(chosen, otherwise)(condition, chosen, otherwise), lower


@_intrinsic
def bits(_: Any, condition: Any) -> Any:
    """A comparison of up to 64 lanes as an integer, with lane n in bit n."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        packed = builder.bitcast(values[0], ir.IntType(condition.lanes))
        return builder.zext(packed, ir.IntType(64))

    return types.int64(condition), lower


@_intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, added in the same order on every processor."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value, lanes = values[0], vector.lanes
        while lanes := lanes // 2:
            low = _shuffle(builder, value, value, list(range(lanes)))
            high = _shuffle(builder, value, value, list(range(lanes, 2 * lanes)))
            value = _instruction("add", "fadd")(builder, low, high)
        return builder.extract_element(value, _INDEX(0))

    return vector.element(vector), lower


@_intrinsic
def convert(_: Any, vector: Any, element: Any) -> Any:
    """Signed integers as wider integers or as floats."""
    result = _VectorType(element.instance_type, vector.lanes)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        widen = builder.sitofp if isinstance(result.element, types.Float) else builder.sext
        return widen(values[0], context.get_value_type(result))

    return result(vector, element), lower


@_intrinsic
def rounded(_: Any, vector: Any) -> Any:
    """Floats as the nearest 16-bit integers. They must be within range."""
    result = _VectorType(types.int16, vector.lanes)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Beside 1.5 × 2²³ a float holds no fraction, and its low bits are the integer.
        shift = ir.Constant(values[0].type, [float(3 << 22)] * vector.lanes)
        whole = builder.bitcast(builder.fadd(values[0], shift), ir.VectorType(_INDEX, vector.lanes))
        return builder.trunc(whole, context.get_value_type(result))

    return result(vector), lower


@_intrinsic
def reinterpret(_: Any, vector: Any, element: Any) -> Any:
    """The same bits as elements of another type."""
    lanes = vector.lanes * vector.element.bitwidth // element.instance_type.bitwidth
    result = _VectorType(element.instance_type, lanes)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(result))

    return result(vector, element), lower


@_intrinsic
def add_high_product(_: Any, sums: Any, weights: Any, factor: Any) -> Any:
    """`sums + (weights * factor >> 16)` in 16-bit integers, saturating."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        narrow, wide = values[0].type, ir.VectorType(_INDEX, sums.lanes)
        factors = _operands(context, builder, values[1:], (weights, factor))
        product = builder.mul(*(builder.sext(value, wide) for value in factors))
        high = builder.trunc(builder.lshr(product, ir.Constant(wide, [16] * sums.lanes)), narrow)
        return _call(builder, f"llvm.sadd.sat.v{sums.lanes}i16", narrow, values[0], high)

    return sums(sums, weights, factor), lower


@_intrinsic
def pair_products(_: Any, left: Any, right: Any) -> Any:
    """Products of 16-bit integers in 32 bits, with each two neighbours added."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        wide = ir.VectorType(_INDEX, left.lanes)
        product = builder.mul(*(builder.sext(value, wide) for value in values))
        even, odd = (list(range(start, left.lanes, 2)) for start in (0, 1))
        return builder.add(*(_shuffle(builder, product, product, half) for half in (even, odd)))

    return _VectorType(types.int32, left.lanes // 2)(left, right), lower


@_intrinsic
def add_product(_: Any, sums: Any, left: Any, right: Any) -> Any:
    """`sums + left * right` in floats, fused where the processor can, so rounding may vary."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        base, *factors = _operands(context, builder, values, signature.args)
        return _call(builder, f"llvm.fmuladd.v{sums.lanes}f32", base.type, *factors, base)

    return sums(sums, left, right), lower


@_intrinsic
def lowest_bit(_: Any, mask: Any) -> Any:
    """The index of the lowest set bit of an integer that is not 0."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), lower


@_intrinsic
def highest_bit(_: Any, mask: Any) -> Any:
    """The index of the highest set bit, or -1 for 0."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.sub(values[0].type(63), builder.ctlz(values[0], cgutils.false_bit))

    return types.int64(types.int64), lower


@_intrinsic
def count_bits(_: Any, mask: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), lower

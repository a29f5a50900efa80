import re

import numba

from barpoint.kernels.compiler import kernel
from barpoint.kernels.vectors import load


# These two call themselves so that they are not inlined, and answer through a slot on the stack.
@kernel
def _wide(numbers, depth):
    if depth == 0:
        return load(numbers, 0, 16)
    return _wide(numbers, depth - 1) / _wide(numbers, depth // 2)


@kernel
def _narrow_but_longer(numbers, depth):
    part = load(numbers, 0, 8)
    if depth == 0:
        return part, part, part
    first, _, _ = _narrow_but_longer(numbers, depth - 1)
    _, second, third = _narrow_but_longer(numbers, depth // 2)
    return first / second, third, part


@kernel
def _from_wide(numbers, depth):
    return _wide(numbers, depth)[0]


@kernel
def _from_narrow(numbers, depth):
    return _narrow_but_longer(numbers, depth)[0][0]


@kernel
def _from_both(numbers, depth):
    return _from_wide(numbers, depth) + _from_narrow(numbers, depth)


def test_a_kernel_linked_into_another_keeps_its_stack_aligned():
    caller = numba.njit(lambda numbers, depth: _from_both(numbers, depth), _nrt=False)
    caller.compile((numba.float32[::1], numba.int64))
    accesses = []
    for function in caller.inspect_llvm(caller.signatures[0]).split("\ndefine "):
        slots = dict(re.findall(r"(%\S+) = alloca .*, align (\d+)", function))
        for slot, needed in re.findall(r"ptr (%\S+), align (\d+)", function):
            accesses += [(int(needed), int(slots[slot]))] if slot in slots else []
    assert accesses
    assert [(needed, given) for needed, given in accesses if needed > given] == []

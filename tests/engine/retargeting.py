"""`barpoint`, with machine code for NUMBA_CPU_NAME made from the IR that HOST_KERNELS holds.

The kernels have one code path and no fast-math, so only a processor's choice of instructions could
change an answer. Getting as far as the IR again would take most of the time of a compilation.
"""

import os
import pickle
import re
from pathlib import Path
from types import SimpleNamespace

import llvmlite.binding as llvm
from numba.core.codegen import get_host_cpu_features
from numba.core.compiler import CompileResult

from barpoint.cli import main
from barpoint.kernels import compiler
from barpoint.kernels.sealed import read_sealed


def load_overload(self, arguments, context):
    context.refresh()
    triple, target, _ = context.codegen().magic_tuple()
    assert target == os.environ["NUMBA_CPU_NAME"]
    host = triple, llvm.get_host_cpu_name(), get_host_cpu_features()
    file = self._path(arguments, SimpleNamespace(magic_tuple=lambda: host)).name
    library, *rest = pickle.loads(read_sealed(Path(os.environ["HOST_KERNELS"], file)))
    name, _, (_, bitcode) = library
    ir = str(llvm.parse_bitcode(bitcode))
    # With either, the host's choices would be part of the IR, and the test would prove nothing.
    assert '"target-' not in ir, f"{file} is bound to the host"
    assert not re.search(r" (fast|reassoc|arcp|afn) ", ir), f"{file} has fast-math"
    return CompileResult._rebuild(context, (name, "bitcode", bitcode), *rest)


if __name__ == "__main__":
    compiler._MachineCode.load_overload = load_overload
    main()

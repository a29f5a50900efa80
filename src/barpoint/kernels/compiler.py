"""How kernels are compiled, and where the machine code is kept."""

import contextlib
import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import numpy as np
from numba.core import caching, event, serialize
from numba.core.compiler import CompileResult

from barpoint.folders import cache_folder
from barpoint.kernels.sealed import read_sealed, write_sealed

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any
Array = np.ndarray[Any, np.dtype[Any]]

_CACHE_LINE = 64


def _source_digest() -> str:
    tools = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    digest = hashlib.sha256(repr(tools).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


KERNEL_FOLDER = cache_folder() / f"kernels-{_source_digest()}"

# Merging stack slots leaves a function's IR with too low an alignment, and Numba goes on to link
# that IR into the callers, which then crash on AVX-512. The setting only makes frames larger.
llvmlite.binding.set_option("barpoint", "--no-stack-coloring")

# Kernels allocate nothing, so reference counting (`_nrt`) would be pure cost.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _internal(function: Function, *, forceinline: bool) -> Function:
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=forceinline, **_OPTIONS)(function)
    template_for = compiled.get_call_template
    # Left alone, Numba compiles a function again for each constant that it is called with.
    compiled.get_call_template = lambda arguments, keywords: template_for(
        tuple(numba.types.unliteral(argument) for argument in arguments), keywords
    )
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """A small function that is only called by other kernels."""
    return _internal(function, forceinline=True)


def kernel(function: Function) -> Function:
    """A larger function that is only called by other kernels."""
    return _internal(function, forceinline=False)


class _MachineCode(caching.NullCache):  # type: ignore[misc]
    """In place of Numba's cache, which trusts its files and fails when it cannot write them."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"

    def _path(self, arguments: Any, codegen: Any) -> Path:
        made_for = self._name, tuple(map(str, arguments)), codegen.magic_tuple()
        digest = hashlib.sha256(repr(made_for).encode()).hexdigest()[:16]
        return KERNEL_FOLDER / f"{self._name.rpartition('.')[2]}-{digest}.bin"

    def load_overload(self, arguments: Any, context: Any) -> Any:
        context.refresh()
        content = read_sealed(self._path(arguments, context.codegen()))
        return None if content is None else CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, arguments: Any, compiled: Any) -> None:
        write_sealed(self._path(arguments, compiled.codegen), serialize.dumps(compiled._reduce()))


def entry(function: Function) -> Function:
    """A function that Python calls. It releases the GIL and its machine code is cached."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _MachineCode(function)
    return cast(Function, compiled)


class _FirstCompilation(event.Listener):  # type: ignore[misc]
    def __init__(self, callback: Callable[[], object]) -> None:
        self._pending = [callback]

    def on_start(self, _: object) -> None:
        while self._pending:
            self._pending.pop()()

    def on_end(self, _: object) -> None:
        pass


@contextlib.contextmanager
def noticing_compilation(callback: Callable[[], object]) -> Iterator[None]:
    """Call back once if anything inside has to be compiled, rather than loaded from the cache."""
    with event.install_listener("numba:compile", _FirstCompilation(callback)):
        yield


def new_record(dtype: np.dtype[Any]) -> Record:
    """A zeroed record that starts on a cache line."""
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + dtype.itemsize].view(dtype)[0]

"""How the simulation is compiled, and how compiled code calls a function that it was not compiled with."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels allocate nothing, and counting references to their tables would cost more than the draws.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_SOURCES = sha256(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))).hexdigest()[:8]


def kernel(function: _Function) -> _Function:
    """An entry point from Python: it releases the interpreter lock, and is cached on disk."""
    # Numba notices changes to a kernel's own file only, and names the cache entry after the function.
    function.__qualname__ += f"_{_SOURCES}"
    try:
        return cast(_Function, njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # Neither the install folder nor the user's cache folder is writable.
        return cast(_Function, njit(nogil=True, **_OPTIONS)(function))


def compiled(function: _Function) -> _Function:
    """A function for kernels to call."""
    return cast(_Function, register_jitable(**_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """A function for kernels to call, whose arguments would cost more to pass than its body does to run."""
    return cast(_Function, register_jitable(forceinline=True, **_OPTIONS)(function))


@intrinsic
def call_address(typing_context: Any, address: Any, arguments: Any) -> Any:
    """Call the C function at `address`, which returns a 64-bit integer. A plain address keeps the caller cacheable."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        unpacked = [builder.extract_value(values[1], index) for index in range(len(arguments))]
        function_type = ir.FunctionType(ir.IntType(64), [value.type for value in unpacked])
        return builder.call(builder.inttoptr(values[0], function_type.as_pointer()), unpacked)

    return types.int64(address, arguments), generate

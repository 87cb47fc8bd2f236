"""The one way to compile a kernel. Importing this imports Numba, which is slow: do it late."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first call, without the GIL, and keep the code on disk where that is possible."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    # With no writable folder, or a full one, the kernel is compiled afresh in each process.
    with suppress(RuntimeError, AttributeError):
        compiled.enable_caching()
        compiled._cache.save_overload = _unless_it_fails(compiled._cache.save_overload)
        compiled._cache.load_overload = _unless_it_fails(compiled._cache.load_overload)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A helper for kernels in the same file: Numba's cache does not see edits to other files."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def _unless_it_fails(step: Callable[..., Any]) -> Callable[..., Any]:
    def attempt(*arguments: Any) -> Any:
        with suppress(Exception):
            return step(*arguments)
        return None

    return attempt

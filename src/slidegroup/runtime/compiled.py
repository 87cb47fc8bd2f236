"""The one way to compile a kernel. Importing this imports Numba, which is slow: do it late."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, update_wrapper
from inspect import getfile
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

from slidegroup.runtime.budget import clock
from slidegroup.runtime.kernel_sources import remove_other_versions, sources_digest

with clock.paused():
    import numba
    import numba.extending
    from llvmlite import ir
    from numba.core import cgutils, event

Function = TypeVar("Function", bound=Callable[..., Any])
intrinsic: Callable[[Callable[..., Any]], Any] = numba.extending.intrinsic

# What Numba raises if the disk is full, or if a file of its cache is damaged.
_DISK_FAULTS = (OSError, EOFError, UnpicklingError)


class _Compiling(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: Any) -> None:
        clock.pause()

    def on_end(self, _event: Any) -> None:
        clock.resume()


# Numba holds this lock while it compiles a kernel, and while it loads one from its cache.
event.register("numba:compiler_lock", _Compiling())


class _Kernel:
    """A compiled function that still works when Numba's cache on disk does not."""

    def __init__(self, function: Callable[..., Any]):
        update_wrapper(self, function)
        # Numba files a kernel under its name, so code from other sources is never loaded.
        digest = sources_digest(Path(getfile(function)).parent)
        function.__qualname__ += f"_{digest}"
        self._jit = partial(numba.njit, function, nogil=True, error_model="numpy")
        try:
            self.compiled = self._jit(cache=True)
            if not numba.config.DISABLE_JIT:
                remove_other_versions(Path(self.compiled.stats.cache_path), digest)
        except RuntimeError:  # No folder is writable.
            self.compiled = self._jit()
        _kernels.append(self)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self.compiled(*args, **kwargs)
        except _DISK_FAULTS:
            # The fault may lie with any kernel that this one calls. Nothing has been run yet.
            for each in _kernels:
                each.do_without_cache()
            return self.compiled(*args, **kwargs)

    def do_without_cache(self) -> None:
        """Compile in memory from now on, and empty the cache, so that the next process mends it."""
        cached, self.compiled = self.compiled, self._jit()
        if not cached.signatures:
            with suppress(OSError):
                cached.recompile()


_kernels: list[_Kernel] = []
# This lets one kernel call another.
numba.extending.typeof_impl.register(_Kernel)(lambda called, _: numba.typeof(called.compiled))


def kernel(function: Function) -> Function:
    """Compile on first call, without the GIL, and keep the code on disk where that is possible."""
    return cast(Function, _Kernel(function))


@contextmanager
def on_compiling(action: Callable[[], None]) -> Iterator[None]:
    """Within the block, act whenever a kernel that will be kept on disk starts to be compiled."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"].stats.cache_path:
                action()

        def on_end(self, _ended: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


def inlined(function: Function) -> Function:
    """A helper for kernels, which is compiled into each one that calls it."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def shared(function: Function) -> Function:
    """A helper for kernels that Python can call too, without anything being compiled for it."""
    return cast(Function, numba.extending.register_jitable(inline="always")(function))


@intrinsic
def _population(_context: Any, _word: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


@intrinsic
def _prefetch(_context: Any, array: Any, _index: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = target.make_array(signature.args[0])(target, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        flag = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], shape)
        # For reading, into every level of cache, as data.
        builder.call(function, [address, flag(0), flag(3), flag(1)])
        return target.get_dummy_value()

    return numba.void(array, numba.int64), generate


@intrinsic
def _copy_line(_context: Any, array: Any, _source: Any, _target: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = target.make_array(signature.args[0])(target, builder, arguments[0]).data
        line = ir.VectorType(ir.IntType(64), 8).as_pointer()
        old, new = (builder.bitcast(builder.gep(data, [at]), line) for at in arguments[1:])
        builder.store(builder.load(old, align=8), new, align=8)
        return target.get_dummy_value()

    return numba.void(array, numba.int64, numba.int64), generate


@intrinsic
def _take_turn(_context: Any, counter: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = target.make_array(signature.args[0])(target, builder, arguments[0]).data
        return builder.atomic_rmw("add", data, ir.IntType(64)(1), "monotonic")

    return numba.int64(counter), generate


# Add one to counter[0], which other threads share, and return what it was.
take_turn = cast(Callable[[Any], int], _take_turn)
# The number of bits set in a word.
population = cast(Callable[[Any], int], _population)
# Start fetching array[index] from memory, without waiting for it.
prefetch = cast(Callable[[Any, Any], None], _prefetch)
# Copy eight words of an array, from one index to another, as one vector.
copy_line = cast(Callable[[Any, Any, Any], None], _copy_line)
# As an index, an unsigned number spares the kernel Python's test for a negative one.
at = cast(Callable[[Any], Any], numba.uint64)

"""Running compiled kernels.

They are kept as LLVM bitcode, which is optimised already but belongs to no processor. On an
entry's first call, llvmlite turns it into machine code for this one, in memory. That code calls
nothing but a few functions of the C library, and runs without the GIL.

In a browser there is no llvmlite. The site's build has turned the bitcode into WebAssembly.
"""

import ctypes
import functools
import sys
import threading
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any

from mines.solvers.compiled.fallback import NoKernelError
from mines.solvers.kernel.runtime.workspace import declared, interface

IN_BROWSER = sys.platform == "emscripten"
SHIPPED = Path(__file__).with_name("kernel.wasm" if IN_BROWSER else "kernel.bc")
BUILD_COMMAND = 'pip install -e ".[build]" && python tools/build_kernel.py'
Entry = Callable[..., Any]

if IN_BROWSER:
    _WASM = ctypes.CDLL(str(SHIPPED))
    _WASM.stop_after.restype = None  # WebAssembly crashes on a call with the wrong signature
else:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
if sys.platform == "win32":  # so that `log` and `exp` are found, and are those of Python itself
    llvm.load_library_permanently("ucrtbase.dll")


@functools.cache
def may_run() -> bool:
    """Whether this host lets a process run machine code that it has made.

    SELinux and systemd's MemoryDenyWriteExecute can forbid that, and a call would then crash.
    """
    try:
        if not IN_BROWSER:
            llvm.check_jit_execution()
    except OSError:
        return False
    return True


class Library:
    """The entries in one module of bitcode."""

    def __init__(self, bitcode: bytes) -> None:
        self._bitcode = bitcode
        self._functions: dict[Entry, Entry] = {}
        self._engines: list[Any] = []  # they own the machine code
        self._lock = threading.Lock()

    def function(self, entry: Entry) -> Entry:
        """`entry` as a C function of one `bytes`, which holds its arguments as 64-bit words."""
        if entry not in self._functions:
            with self._lock:
                if entry not in self._functions:
                    is_float = declared(entry)["return"] is float
                    result = ctypes.c_double if is_float else ctypes.c_int64
                    prototype = ctypes.CFUNCTYPE(result, ctypes.c_char_p)
                    self._functions[entry] = prototype(self._load(symbol(entry)))
        return self._functions[entry]

    def _load(self, name: str) -> int:
        if IN_BROWSER:
            return ctypes.cast(_WASM[name], ctypes.c_void_p).value or 0
        if not may_run():
            raise NoKernelError("this system forbids executable memory, which compiled code needs")
        module = llvm.parse_bitcode(self._bitcode)
        if all(function.name != name for function in module.functions):
            raise RuntimeError(f"the kernel was built from another source; run: {BUILD_COMMAND}")
        machine = _this_machine()
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        keep_only(module, {name})
        engine = llvm.create_mcjit_compiler(module, machine)
        engine.finalize_object()
        self._engines.append(engine)
        return int(engine.get_function_address(name))


@contextmanager
def alarm(seconds: float, stop: Callable[[], None]) -> Iterator[None]:
    """Have another thread call `stop` after `seconds`, unless the block has ended.

    A browser has no threads, so there the kernel reads the clock and stops by itself.
    """
    if IN_BROWSER:
        _WASM.stop_after(ctypes.c_double(seconds * 1000))
        try:
            yield
        finally:
            _WASM.stop_after(ctypes.c_double(inf))
        return
    timer = threading.Timer(seconds, stop)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def symbol(entry: Entry) -> str:
    """An entry's name in the bitcode. Code that expects other arguments or layouts has another."""
    return f"{entry.__name__}_{zlib.crc32(interface(entry).encode()):08x}"


def keep_only(module: Any, symbols: Collection[str]) -> None:
    """Drop all that the functions with these names do not reach."""
    for function in module.functions:
        if not function.is_declaration and function.name not in symbols:
            function.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(_this_machine(), llvm.PipelineTuningOptions()))


def _this_machine() -> Any:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system; the processor's name then decides
        features = ""
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), features, jit=True)

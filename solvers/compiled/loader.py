"""Running compiled kernels.

They are kept as LLVM bitcode, which is optimised already but belongs to no processor. On an
entry's first call, llvmlite turns it into machine code for this one, in memory. That code calls
nothing but a few functions of the C library, and runs without the GIL.
"""

import ctypes
import functools
import sys
import threading
import zlib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from mines.solvers.compiled.fallback import NoKernelError
from mines.solvers.kernel.runtime.workspace import declared, interface

SHIPPED = Path(__file__).with_name("kernel.bc")
BUILD_COMMAND = 'pip install -e ".[build]" && python tools/build_kernel.py'
Entry = Callable[..., Any]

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

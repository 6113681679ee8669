"""Compiled code as WebAssembly libraries, which Pyodide's ctypes can load."""

import re
from pathlib import Path

import llvmlite.binding as llvm

from publishing import BuildError
from publishing.programs import run

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"

# Natively a timer thread stops the kernel, by setting a flag. A browser gives Python no threads,
# so here each look at that flag goes through `is_stopped`, which now and then reads the clock.
_LOOK_AT_FLAG = re.compile(r"load atomic i8, (ptr [^ ]+) monotonic.*")
_CLOCK = """
declare double @emscripten_get_now()
@stop_at = internal global double 0x7FF0000000000000  ; milliseconds; at first, infinity
@looks = internal global i8 0

define void @stop_after(double %milliseconds) {
  %now = call double @emscripten_get_now()
  %then = fadd double %now, %milliseconds
  store double %then, ptr @stop_at
  ret void
}

define internal i8 @is_stopped(ptr %flag) {
  %before = load i8, ptr @looks
  %looks = add i8 %before, 1  ; it wraps, so the clock is read at every 256th look
  store i8 %looks, ptr @looks
  %is_due = icmp eq i8 %looks, 0
  br i1 %is_due, label %read_clock, label %answer
read_clock:
  %now = call double @emscripten_get_now()
  %stop_at = load double, ptr @stop_at
  %is_late = fcmp oge double %now, %stop_at
  br i1 %is_late, label %stop, label %answer
stop:
  store i8 1, ptr %flag
  br label %answer
answer:
  %value = load i8, ptr %flag
  ret i8 %value
}
"""
# The bitcode was optimised for pointers of 64 bits. Loading one with 32 gives its low half, which
# is right, but loading several at once or stepping over them would not be.
_NEEDS_WIDE_POINTERS = re.compile(r"(load|store) <\d+ x ptr>|getelementptr [a-z ]*ptr,")


def build_kernel(bitcode: Path, library: Path) -> None:
    text, looks = _LOOK_AT_FLAG.subn(
        r"call i8 @is_stopped(\1)", str(llvm.parse_bitcode(bitcode.read_bytes()))
    )
    if not looks:
        raise BuildError("the kernel has no atomic load of its stop flag, so nothing could stop it")
    if found := _NEEDS_WIDE_POINTERS.search(text):
        raise BuildError(f"the kernel has `{found[0]}`, which needs pointers of 64 bits")
    build_library(text + _CLOCK, library)


def build_library(text: str, library: Path, optimise: bool = False) -> None:
    """Compile and link a module that is given as LLVM's text."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, reloc="pic", codemodel="default"
    )
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    if optimise:
        builder = llvm.create_pass_builder(machine, llvm.PipelineTuningOptions(speed_level=2))
        builder.getModulePassManager().run(module, builder)
    compiled = library.with_suffix(".o")
    compiled.write_bytes(machine.emit_object(module))
    options = ("--experimental-pic", "-shared", "--export-all", "--allow-undefined")
    run(f"link {library.name}", "wasm-ld", *options, compiled, "-o", library)
    compiled.unlink()

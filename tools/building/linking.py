"""Joining compiled functions into one optimised module of bitcode."""

import hashlib
from importlib import metadata
from pathlib import Path
from types import FunctionType

import llvmlite.binding as llvm

from building.sources import digest, fingerprint, full_name, reached_from
from mines.game.storage import write_file
from mines.solvers.compiled.loader import keep_only, symbol

CACHE = Path(__file__).resolve().parents[2] / "build" / "kernel"


def build(entries: list[FunctionType], check_bounds: bool = False) -> bytes:
    """The bitcode of `entries`, with their fingerprint as the name of its source."""
    module = llvm.parse_assembly(f'source_filename = "{fingerprint(entries)}"')
    for function in reached_from(entries):
        module.link_in(llvm.parse_bitcode(_compiled(function, check_bounds)))
    for function in entries:
        module.link_in(_door(module.get_function(full_name(function)), symbol(function)))
    keep_only(module, {symbol(function) for function in entries})
    _optimise(module)
    module.verify()
    return module.as_bitcode()


def _door(function: llvm.ValueRef, name: str) -> llvm.ModuleRef:
    """What Python calls: it takes one pointer, to a word for each of the function's arguments.

    ctypes would take longer to pass ten arguments than `struct` takes to pack them.
    """
    result, *kinds = map(str, function.global_value_type.elements)
    lines, arguments = [], []
    for n, kind in enumerate(kinds):
        cast = {"ptr": "inttoptr", "i1": "trunc", "i64": "bitcast"}[kind]
        lines += [
            f"%at{n} = getelementptr i64, ptr %words, i64 {n}",
            f"%word{n} = load i64, ptr %at{n}, align 1",
            f"%value{n} = {cast} i64 %word{n} to {kind}",
        ]
        arguments.append(f"{kind} %value{n}")
    return llvm.parse_assembly(f"""
        declare {result} @{function.name}({", ".join(kinds)})
        define {result} @{name}(ptr %words) {{
            {" ".join(lines)}
            %result = call {result} @{function.name}({", ".join(arguments)})
            ret {result} %result
        }}""")


def _compiled(function: FunctionType, check_bounds: bool) -> bytes:
    """One function's bitcode. It is kept, so that a rebuild compiles only what has changed."""
    key = f"{digest(function)} {metadata.version('numba')} {check_bounds}"
    path = CACHE / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.bc"
    if not path.exists():
        from building.lowering import lower

        module = lower(function, check_bounds)
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, llvm.create_pass_builder(_machine(), llvm.PipelineTuningOptions()))
        CACHE.mkdir(parents=True, exist_ok=True)
        write_file(path, module.as_bitcode(), force=True)
    return path.read_bytes()


def _optimise(module: llvm.ModuleRef) -> None:
    # Level 3 is slower: it moves loads into callers, and forgets that they are invariant.
    options = llvm.PipelineTuningOptions(speed_level=2)
    options.loop_vectorization = True
    builder = llvm.create_pass_builder(_machine(), options)
    builder.getModulePassManager().run(module, builder)


def _machine() -> llvm.TargetMachine:
    """Vectors are planned 256 bits wide. The loader splits them for a processor with less."""
    return llvm.Target.from_default_triple().create_target_machine(features="+avx2")

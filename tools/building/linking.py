"""Joining compiled functions into one optimised module of bitcode."""

from types import FunctionType

import llvmlite.binding as llvm

from building.sources import fingerprint, full_name, reached_from
from mines.solvers.compiled.loader import keep_only, symbol


def build(entries: list[FunctionType], check_bounds: bool = False) -> bytes:
    """The bitcode of `entries`, with their fingerprint as the name of its source."""
    module = llvm.parse_assembly(f'source_filename = "{fingerprint(entries)}"')
    for function in reached_from(entries):
        module.link_in(_compiled(function, check_bounds))
    for function in entries:
        module.link_in(_wrapper(module.get_function(full_name(function)), symbol(function)))
    keep_only(module, {symbol(function) for function in entries})
    _optimise(module)
    module.verify()
    return module.as_bitcode()


def _wrapper(function: llvm.ValueRef, name: str) -> llvm.ModuleRef:
    """What Python calls: it takes one pointer, to a word for each of the function's arguments.

    ctypes would take longer to pass ten arguments than `struct` takes to pack them. The result
    is a double or a word, and never anything else, since WebAssembly checks signatures.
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
    returned = "double" if result == "double" else "i64"
    widen = {"ptr": "ptrtoint", "i1": "zext"}.get(result, "bitcast")
    return llvm.parse_assembly(f"""
        declare {result} @{function.name}({", ".join(kinds)})
        define {returned} @{name}(ptr %words) {{
            {" ".join(lines)}
            %result = call {result} @{function.name}({", ".join(arguments)})
            %returned = {widen} {result} %result to {returned}
            ret {returned} %returned
        }}""")


def _compiled(function: FunctionType, check_bounds: bool) -> llvm.ModuleRef:
    """One function, with Numba's own helpers inlined."""
    from building.lowering import lower

    module = lower(function, check_bounds)
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, llvm.create_pass_builder(_machine(), llvm.PipelineTuningOptions()))
    return module


def _optimise(module: llvm.ModuleRef) -> None:
    # Level 3 is slower: it moves loads into callers, and forgets that they are invariant.
    options = llvm.PipelineTuningOptions(speed_level=2)
    options.loop_vectorization = True
    builder = llvm.create_pass_builder(_machine(), options)
    builder.getModulePassManager().run(module, builder)


def _machine() -> llvm.TargetMachine:
    """Vectors are planned 256 bits wide. The loader splits them for a processor with less."""
    return llvm.Target.from_default_triple().create_target_machine(features="+avx2")

"""Having Numba turn one function into LLVM code, which calls the others by name.

A function is typed by its annotations alone, so each compiles without its callees. All of them are
called as in C: a workspace is a pointer, and an array is a pointer and
the lengths that its annotation leaves open. This leans on Numba's insides, so `pyproject.toml`
pins its minor version.
"""

import functools
from enum import EnumType
from types import FunctionType, ModuleType, NoneType
from typing import Any, get_args, get_origin

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils, compiler, types
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.cpython import slicing
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)
from numba.np.arrayobj import populate_array

from building.sources import full_name, globals_of
from mines.solvers.kernel.runtime import bits
from mines.solvers.kernel.runtime.workspace import Array, Signal, declared, is_workspace, layout

WORD = ir.IntType(64)
INSTRUCTIONS = {
    bits.word: lambda builder, number: number,
    bits.count_ones: ir.IRBuilder.ctpop,
    bits.lowest_bit: lambda builder, number: builder.cttz(number, cgutils.false_bit),
    bits.shift_down: ir.IRBuilder.lshr,
    bits.wrapping_sum: ir.IRBuilder.add,
    bits.wrapping_product: ir.IRBuilder.mul,
}
_SCALARS = {
    int: types.int64,
    Any: types.int64,
    float: types.float64,
    bool: types.boolean,
    Signal: types.boolean,
    NoneType: types.none,
}

# Numba would tune its code for this machine's processor, and builds would differ by machine.
numba.config.CPU_NAME, numba.config.CPU_FEATURES = "generic", ""
# No kernel counts from the end of an array, and testing for that would slow every access.
slicing.fix_index = lambda builder, index, size: index


def lower(function: FunctionType, check_bounds: bool) -> llvm.ModuleRef:
    """A module that defines `function` under its full name, and nothing else that is visible."""
    scope = {name: _as_global(value) for name, value in globals_of(function).items()}
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.forceinline = True
    flags.error_model, flags.nrt, flags.boundscheck = "numpy", False, check_bounds
    contexts, signature = (cpu_target.typing_context, cpu_target.target_context), _typed(function)
    copy = FunctionType(function.__code__, scope | {"__name__": function.__module__})
    result = compiler.compile_extra(
        *contexts, copy, signature.args, signature.return_type, flags, {}
    )

    module = llvm.parse_assembly(str(_with_c_convention(function, result)))
    module.link_in(result.library._final_module)
    for library in dict.fromkeys(result.library._linking_libraries):  # such as `min` and `range`
        module.link_in(library._get_module_for_linking(), preserve=True)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != full_name(function):
            value.linkage = "internal"
    return module


def _with_c_convention(function, result):
    """The function as others call it. Inside is Numba's version, with its own convention."""
    context, signature = result.target_context, result.signature
    module = context.create_module(function.__name__)
    outer = _declare(context, module, function)
    if getattr(function, "is_inlined", False):
        outer.attributes.add("alwaysinline")
    builder, given = ir.IRBuilder(outer.append_basic_block()), iter(outer.args)
    values = [
        _array(context, builder, hint, given) if isinstance(hint, Array) else next(given)
        for hint in _parameters(function)
    ]
    inner = context.declare_function(module, result.fndesc)
    status, value = context.call_conv.call_function(
        builder, inner, signature.return_type, signature.args, values
    )
    with builder.if_then(status.is_error):  # only a check of bounds can raise
        builder.call(
            module.declare_intrinsic("llvm.trap", (), ir.FunctionType(ir.VoidType(), ())), ()
        )
    builder.ret(value)
    return module


def _declare(context, module, function):
    parameters = []
    for hint in _parameters(function):
        if isinstance(hint, Array):
            parameters += [cgutils.voidptr_t, *[WORD] * hint.shape.count(None)]
        else:
            parameters.append(context.get_value_type(_type_of(hint)))
    kind = ir.FunctionType(context.get_value_type(_typed(function).return_type), parameters)
    return cgutils.get_or_insert_function(module, kind, full_name(function))


def _call(function, context, builder, signature, values):
    if function in INSTRUCTIONS:
        return INSTRUCTIONS[function](builder, *values)
    flat = []
    for hint, kind, value in zip(_parameters(function), signature.args, values, strict=True):
        if isinstance(hint, Array):
            array = context.make_array(kind)(context, builder, value)
            shape = zip(hint.shape, cgutils.unpack_tuple(builder, array.shape), strict=True)
            flat.append(builder.bitcast(array.data, cgutils.voidptr_t))
            flat += [length for fixed, length in shape if fixed is None]
        else:
            flat.append(value)
    return builder.call(_declare(context, builder.module, function), flat)


def _array(context, builder, hint, given):
    """One of Numba's arrays, from an iterator over its address and its open lengths."""
    array, address = context.make_array(_type_of(hint))(context, builder), next(given)
    shape = [WORD(length) if isinstance(length, int) else next(given) for length in hint.shape]
    strides = [WORD(hint.element.itemsize)]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    data = builder.bitcast(address, array.data.type)
    populate_array(array, data, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


@functools.cache
def _register(function):
    """Teach Numba how a function is called."""
    signature = _typed(function)
    template = type("Call", (templates.ConcreteTemplate,), {"key": function, "cases": [signature]})
    templates.infer_global(function)(template)
    lower_builtin(function, *signature.args)(functools.partial(_call, function))
    return function


def _as_global(value):
    if isinstance(value, EnumType):  # its members become plain integers
        members = ModuleType(value.__name__)
        vars(members).update({member.name: member.value for member in value})
        return members
    return _register(value) if isinstance(value, FunctionType) else value


def _parameters(function):
    return [hint for name, hint in declared(function).items() if name != "return"]


def _typed(function):
    return _type_of(declared(function)["return"])(*map(_type_of, _parameters(function)))


def _type_of(hint):
    if isinstance(hint, Array):
        return types.Array(numba.from_dtype(hint.element), len(hint.shape), "C")
    if hint in _SCALARS or isinstance(hint, EnumType):
        return _SCALARS.get(hint, types.int64)
    if is_workspace(hint):
        return _Pointer(hint)
    if get_origin(hint) is tuple:
        return types.BaseTuple.from_types([_type_of(part) for part in get_args(hint)])
    return types.BaseTuple.from_types([_type_of(part) for part in declared(hint).values()], hint)


class _Pointer(types.Type):
    """A workspace."""

    def __init__(self, kind):
        self.kind = kind
        super().__init__(kind.__name__)


register_model(_Pointer)(models.OpaqueModel)


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _Pointer

    def generic_resolve(self, pointer, name):
        return _type_of(declared(pointer.kind)[name])


def _address(builder, pointer, value, name, element, skip=0):
    offset = layout(pointer.kind).fields[name][1] + skip
    return builder.bitcast(builder.gep(value, [WORD(offset)], inbounds=True), element.as_pointer())


@lower_getattr_generic(_Pointer)
def _get_field(context, builder, pointer, value, name):
    hint, address = (
        declared(pointer.kind)[name],
        functools.partial(_address, builder, pointer, value),
    )

    def constant(element, skip):
        """No store can change it during a call, so it may stay in a register."""
        loaded = builder.load(address(f"&{name}", element, skip))
        loaded.set_metadata("invariant.load", builder.module.add_metadata([]))
        return loaded

    if is_workspace(hint):
        return constant(cgutils.voidptr_t, 0)
    if isinstance(hint, Array) and hint.is_fixed:
        return _array(context, builder, hint, iter([address(name, cgutils.int8_t)]))
    if isinstance(hint, Array):
        return _array(context, builder, hint, map(constant, (cgutils.voidptr_t, WORD), (0, 8)))
    if hint is Signal:
        return cgutils.as_bool_bit(
            builder, builder.load_atomic(address(name, cgutils.int8_t), "monotonic", 1)
        )
    return context.unpack_value(
        builder, _type_of(hint), address(name, context.get_data_type(_type_of(hint)))
    )


@lower_setattr_generic(_Pointer)
def _set_field(context, builder, signature, values, name):
    (pointer, given), (value, new) = signature.args, values
    kind = _type_of(declared(pointer.kind)[name])
    address = _address(builder, pointer, value, name, context.get_data_type(kind))
    context.pack_value(builder, kind, context.cast(builder, new, given, kind), address)

"""A quick product of float32 matrices, to replace NumPy's own in a browser.

NumPy has no BLAS there, and its plain loop took half of the time of reading a screenshot. This one
works on 16 columns at once. It adds in the same order, so its results are the same to the last bit.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from llvmlite import ir

_WIDTH = 16
_INT, _FLOAT, _POINTER = ir.IntType(32), ir.FloatType(), ir.PointerType()
_ROW = ir.VectorType(_FLOAT, _WIDTH)
_FLOAT32 = 11  # NumPy's number for that type
_REPLACE_LOOP = 30  # the place of PyUFunc_ReplaceLoopBySignature in NumPy's table of C functions


class _Function(ir.IRBuilder):
    """Writes a function that takes pointers and returns nothing."""

    def __init__(self, module: ir.Module, name: str, pointers: int) -> None:
        function = ir.Function(module, ir.FunctionType(ir.VoidType(), [_POINTER] * pointers), name)
        super().__init__(function.append_basic_block())

    def items(self, array: ir.Value, kind: ir.Type, count: int) -> list[ir.Value]:
        return [self.load(self.at(array, (_INT(n), _INT(4))), typ=kind) for n in range(count)]

    def at(self, address: ir.Value, *moves: tuple[ir.Value, ir.Value]) -> ir.Value:
        """`address`, moved by each index times its stride in bytes."""
        for index, stride in moves:
            address = self.gep(address, [self.mul(index, stride)], source_etype=ir.IntType(8))
        return address

    @contextmanager
    def counting(self, stop: ir.Value, step: int = 1) -> Iterator[ir.Value]:
        """A loop over range(0, stop, step)."""
        before = self.block
        test, body, after = (self.append_basic_block() for _ in range(3))
        self.branch(test)
        self.position_at_end(test)
        index = self.phi(_INT)
        index.add_incoming(_INT(0), before)
        self.cbranch(self.icmp_signed("<", index, stop), body, after)
        self.position_at_end(body)
        yield index
        index.add_incoming(self.add(index, _INT(step)), self.block)
        self.branch(test)
        self.position_at_end(after)


def matmul_module() -> str:
    """LLVM's text of the loop, and of `replace_matmul(numpy_c_functions, numpy.matmul)`."""
    module = ir.Module()
    loop = _write_loop(module)
    code = _Function(module, "replace_matmul", 2)
    table, ufunc = code.function.args
    types, old_loop = code.alloca(ir.ArrayType(_INT, 3)), code.alloca(_POINTER)
    code.store(ir.ArrayType(_INT, 3)([_FLOAT32] * 3), types)
    kind = ir.FunctionType(_INT, [_POINTER] * 4).as_pointer()
    replace = code.load(code.at(table, (_INT(_REPLACE_LOOP), _INT(4))), typ=kind)
    code.call(replace, [ufunc, loop, types, old_loop])
    code.ret_void()
    return str(module)


def _write_loop(module: ir.Module) -> ir.Function:
    """c = a @ b for a stack of matrices, with the arguments of a NumPy ufunc's inner loop."""
    calloc = ir.Function(module, ir.FunctionType(_POINTER, [_INT, _INT]), "calloc")
    free = ir.Function(module, ir.FunctionType(ir.VoidType(), [_POINTER]), "free")
    code = _Function(module, "multiply_matrices", 4)
    arrays, sizes, strides, _ = code.function.args
    a, b, c = code.items(arrays, _POINTER, 3)
    matrices, rows, inner, columns = code.items(sizes, _INT, 4)
    a_next, b_next, c_next, a_down, a_on, b_down, b_on, c_down, c_on = code.items(strides, _INT, 9)
    sums, results = code.alloca(_ROW), code.alloca(_ROW)
    row_bytes, float_bytes = _INT(4 * _WIDTH), _INT(4)
    panel = code.call(calloc, [inner, row_bytes])  # for 16 columns of b, side by side

    with code.counting(matrices) as n, code.counting(columns, _WIDTH) as first:
        left = code.sub(columns, first)
        width = code.select(code.icmp_signed("<", left, _INT(_WIDTH)), left, _INT(_WIDTH))
        with code.counting(inner) as k, code.counting(width) as j:
            place = code.at(b, (n, b_next), (k, b_down), (code.add(first, j), b_on))
            value = code.load(place, typ=_FLOAT)
            code.store(value, code.at(panel, (k, row_bytes), (j, float_bytes)))
        with code.counting(rows) as i:
            code.store(_ROW(None), sums)
            with code.counting(inner) as k:
                factor = code.load(code.at(a, (n, a_next), (i, a_down), (k, a_on)), typ=_FLOAT)
                one = code.insert_element(_ROW(None), factor, _INT(0))
                factors = code.shuffle_vector(one, one, ir.VectorType(_INT, _WIDTH)(None))
                row = code.load(code.at(panel, (k, row_bytes)), typ=_ROW, align=4)
                code.store(code.fadd(code.load(sums), code.fmul(factors, row)), sums)
            code.store(code.load(sums), results)  # so that `sums` can stay in registers
            with code.counting(width) as j:
                value = code.load(code.at(results, (j, float_bytes)), typ=_FLOAT)
                code.store(value, code.at(c, (n, c_next), (i, c_down), (code.add(first, j), c_on)))
    code.call(free, [panel])
    code.ret_void()
    return code.function

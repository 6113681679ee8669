"""A position's constraints, unsimplified, in the formats of other people's solvers.

There is one Boolean a cell, true for a mine. With a mine total every unopened cell has one, and
the models are the layouts. Without, only the cells that touch a clue do.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mines.game import Position
from mines.game.errors import check_choice
from mines.game.grid import Cell
from mines.solvers.backends.sat import exactly
from mines.solvers.modelling import Model


class _Equation(NamedTuple):
    variables: Sequence[int]  # counted from 1
    mine_count: int


class _Numbered(NamedTuple):
    cells: list[Cell]  # in row order
    clues: list[_Equation]
    total: _Equation | None

    def equations(self) -> list[_Equation]:
        return [*self.clues, self.total] if self.total else self.clues


def export(position: Position, format_name: str, trust_flags: bool = False) -> Iterator[str]:
    """The text of the model, in pieces: that of a large board takes hundreds of megabytes."""
    check_choice("format", format_name, EXPORT_FORMATS)
    return EXPORT_FORMATS[format_name](_numbered(Model(position, trust_flags)))


def _numbered(model: Model) -> _Numbered:
    cells, total = model.variables, None
    if model.mines_to_place is not None:
        cells = model.unknown_cells
        total = _Equation(range(1, len(cells) + 1), model.mines_to_place)
    variable = {cell: number for number, cell in enumerate(cells, 1)}
    clues = [_Equation([variable[c] for c in own], need) for _, own, need in model.constraints]
    return _Numbered(cells, clues, total)


def _legend(model: _Numbered, comment: str, prefix: str) -> Iterator[str]:
    for number, (row, col) in enumerate(model.cells, 1):
        yield f"{comment} cell {prefix}{number} {row} {col}\n"


def _dimacs(model: _Numbered) -> Iterator[str]:
    clauses = "".join(_clause_lines(exactly(*clue)) for clue in model.clues)
    adders: list[tuple[int, ...]] = []
    if model.total:
        adders, units = _add_up(model.total)
        clauses += _clause_lines(units)
    # For a half and a full adder, the clauses with a format field in place of each variable.
    templates = {inputs + 2: _adder_template(inputs) for inputs in (2, 3)}
    count = clauses.count("\n") + sum(templates[len(adder)].count("\n") for adder in adders)
    shown = " ".join(map(str, [*range(1, len(model.cells) + 1), 0]))
    yield f"p cnf {len(model.cells) + 2 * len(adders)} {count}\nc t pmc\nc p show {shown}\n"
    yield from _legend(model, "c", "")
    yield clauses
    for adder in adders:
        yield templates[len(adder)].format(*adder)


def _clause_lines(clauses: Iterable[list[int]]) -> str:
    return "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)


def _add_up(total: _Equation) -> tuple[list[tuple[int, ...]], list[list[int]]]:
    """Adders, as (inputs..., sum, carry), that count in binary; and clauses that fix the count.

    Their size is linear in the cells, and the cells determine every extra variable: so even a
    counter that ignores the projection gets the right number.
    """
    if not 0 <= total.mine_count <= len(total.variables):
        return [], [[]]
    adders: list[tuple[int, ...]] = []
    units: list[list[int]] = []
    column, last = deque(total.variables), len(total.variables)
    while column:
        carries: deque[int] = deque()
        while len(column) > 1:
            inputs = [column.popleft() for _ in range(min(3, len(column)))]
            last += 2
            adders.append((*inputs, last - 1, last))
            column.append(last - 1)
            carries.append(last)
        units.append([column[0] if total.mine_count >> len(units) & 1 else -column[0]])
        column = carries
    return adders, units


def _adder_template(inputs: int) -> str:
    lines = []
    for values in product((0, 1), repeat=inputs):
        unless = " ".join(f"{'-' * value}{{{index}}}" for index, value in enumerate(values))
        for output, value in enumerate((sum(values) % 2, sum(values) // 2), inputs):
            lines.append(f"{unless} {'-' * (1 - value)}{{{output}}} 0\n")
    return "".join(lines)


def _opb(model: _Numbered) -> Iterator[str]:
    # The format has no empty sum. One that holds is left out, and one that fails is said of x1.
    equations = [
        equation if equation.variables else _Equation([1], 2)
        for equation in model.equations()
        if equation.variables or equation.mine_count
    ]
    variables = max(len(model.cells), 1 if equations else 0)
    # `intsize` is the bits of the largest sum of one constraint's integers, without their signs.
    bits = max((len(terms) + abs(count) for terms, count in equations), default=1).bit_length()
    yield (
        f"* #variable= {variables} #constraint= {len(equations)} "
        f"#equal= {len(equations)} intsize= {bits}\n"
    )
    yield from _legend(model, "*", "x")
    for terms, mine_count in equations:
        yield "".join(f"+1 x{variable} " for variable in terms) + f"= {mine_count} ;\n"


def _cpsat(model: _Numbered) -> Iterator[str]:
    """A CpModelProto in the text format of Protocol Buffers."""
    yield "# proto-message: operations_research.sat.CpModelProto\n"
    for row, col in model.cells:
        yield f'variables {{ name: "cell {row} {col}" domain: [0, 1] }}\n'
    for variables, mine_count in model.equations():
        terms = f"vars: {[v - 1 for v in variables]} coeffs: {[1] * len(variables)}"
        yield f"constraints {{ linear {{ {terms} domain: [{mine_count}, {mine_count}] }} }}\n"


def _minizinc(model: _Numbered) -> Iterator[str]:
    # Beyond a crop a row or column is -1, and a name cannot hold a minus sign.
    names = [f"cell_{row}_{col}".replace("-", "minus") for row, col in model.cells]
    yield "% cell_ROW_COL is 1 for a mine. To list the layouts: minizinc --all-solutions FILE\n"
    for name in names:
        yield f"var 0..1: {name};\n"
    for variables, mine_count in model.equations():
        terms = ", ".join(names[variable - 1] for variable in variables)
        yield f"constraint sum([{terms or 0}]) = {mine_count};\n"
    yield "solve satisfy;\n"


EXPORT_FORMATS: dict[str, Callable[[_Numbered], Iterator[str]]] = {
    "dimacs": _dimacs,
    "opb": _opb,
    "cpsat": _cpsat,
    "minizinc": _minizinc,
}

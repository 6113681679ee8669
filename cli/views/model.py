"""What `mines model` prints. The variables are named a, b, c and so on, in row order."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import count, product
from string import ascii_lowercase

from mines.cli.output import console, text_width
from mines.cli.views import board
from mines.cli.views.chances import large_number
from mines.game.grid import Cell, cell_name
from mines.game.wording import counted, percent
from mines.solvers.backends.trace import TraceStep
from mines.solvers.modelling import Model

_MOST_LINES, _MOST_ROWS, _MOST_STEPS = 60, 40, 200
_COLOURS = ("cyan", "magenta", "yellow", "blue", "bright_green", "bright_red")


def print_model(model: Model) -> None:
    names, position = _names(model), model.position
    title = f"{board.heading(position)}: {counted(len(names), 'variable')}, each 1 for a mine or 0"
    _print_on_board(model, title, {cell: (name, "bold") for cell, name in names.items()})
    if outside := [f"{names[c]} is {cell_name(c)}" for c in names if not _is_shown(c, model)]:
        _print_lines("Beyond the crop", outside)
    equations = [
        f"{cell_name(clue)}  {_sum(cells, names)} = {need}"
        for clue, cells, need in model.constraints
    ]
    _print_lines("Equations, one for each clue", equations)
    if model.mines_to_place is not None:
        others = counted(model.other_cells, "other cell")
        print(f"  and the total: all variables + the mines in {others} = {model.mines_to_place}")

    settled, components = model.reduction
    if model.reduce:
        values = [f"{names[cell]} = {int(settled[cell])}" for cell in sorted(settled)]
        _print_lines(
            "Settled by single clues",
            textwrap.wrap(", ".join(values).replace(" = ", "="), text_width() - 2),
        )
    tiles = {
        c: ("M", board.MINE_STYLE) if mine else ("S", board.SAFE_STYLE)
        for c, mine in settled.items()
    }
    lines = []
    for number, component in enumerate(components):
        style = f"black on {_COLOURS[number % len(_COLOURS)]}"
        tiles |= {cell: (names[min(group)], style) for group in component.groups for cell in group}
        sums = [_sum(group, names) for group in component.groups]
        sums = [f"({text})" if "+" in text else text for text in sums]
        sizes = f"{counted(sum(component.sizes()), 'cell')} in {counted(len(sums), 'group')}"
        lines.append(f"Component {number + 1}: {sizes}")
        for source, clue in zip(model.sources(component), component.clues, strict=True):
            terms = " + ".join(sums[group] for group in clue.groups)
            lines.append(f"  {cell_name(source)}  {terms} = {clue.mine_count}")
    print()
    _print_on_board(model, "Groups: cells in the same equations bear the name of the first", tiles)
    _print_lines("Components, which share no equation", lines)


def print_trace(model: Model) -> None:
    names, trace = _names(model), model.trace(_MOST_STEPS)
    console().print("\nThe DFS, component by component", style="bold")
    for index, step in enumerate(trace.steps):
        if not index or step.component != trace.steps[index - 1].component:
            print(f"  Component {step.component + 1}")
        print("    " + "| " * step.depth + _step_text(step, names))
    _print_cut(trace.step_count - len(trace.steps), "step")
    solutions = [sum(count.solutions for count in tally.values()) for tally in trace.tallies]
    print(
        f"  {counted(trace.nodes, 'node')}, {counted(trace.backtracks, 'backtrack')}; "
        f"solutions by component: {', '.join(map(large_number, solutions)) or 'none to find'}"
    )


def print_matrix(model: Model) -> None:
    row_sums, rows = model.row_sums, model.rows(_MOST_ROWS)
    has_weights = model.mines_to_place is not None
    table: list[Sequence[str] | str] = [
        ["", *_names(model).values()],
        ["", *map(cell_name, model.variables)],
    ]
    table += [[counted(sum(row), "mine"), *map(str, row)] for row in sorted(rows, key=sum)]
    if (more := sum(same.solutions for same in row_sums) - len(rows)) > 0:
        table.append(f"... cut: {large_number(more)} more rows, which the sums include")
    table.append("\nColumn sums, by the number of mines in a row")
    for mine_count, solutions, sums, _ in row_sums:
        many = "1 row" if solutions == 1 else f"{large_number(solutions)} rows"
        table.append([f"{counted(mine_count, 'mine')}, {many}", *map(large_number, sums)])
    if has_weights and model.layouts:
        table += _weighing(model)
    console().print("\nThe solution matrix: a row for each solution of the equations", style="bold")
    _print_table(table)
    if not has_weights and not model.position.cropped:
        print("  To weigh these sums into probabilities, give the mine total with --mines.")
    elif has_weights and model.layouts and model.other_cells:
        print(f"  Each of the other cells has the rest: {percent(model.other_probability())}.")


def _weighing(model: Model) -> list[Sequence[str] | str]:
    others, left, layouts = model.other_cells, model.mines_to_place or 0, model.layouts
    table: list[Sequence[str] | str] = [
        "\nEach times its weight: the ways to put the remaining mines off the frontier"
    ]
    for mine_count, _, sums, weight in model.row_sums:
        label = f"C({others},{left - mine_count}) = {large_number(weight or 0)}"
        table.append([label, *(large_number((weight or 0) * amount) for amount in sums)])
    totals = model.weighted_sums()
    table.append(["together", *map(large_number, totals)])
    table.append(f"\nDivided by the layouts, the rows times their weights: {large_number(layouts)}")
    return [*table, ["probability", *(percent(Fraction(total, layouts)) for total in totals)]]


def _print_table(table: list[Sequence[str] | str]) -> None:
    """Rows of cells, and lines of text between them. Columns that do not fit are cut."""
    rows = [row for row in table if not isinstance(row, str)]
    margin = max(len(row[0]) for row in rows)
    pitch = 1 + max((len(text) for row in rows for text in row[1:]), default=0)
    shown = max(1, (text_width() - margin - 2) // pitch)
    for row in table:
        if isinstance(row, str):
            print(textwrap.indent(row, "  "))
        else:
            columns = "".join(text.rjust(pitch) for text in row[1 : 1 + shown])
            print(f"  {row[0]:>{margin}}{columns}")
    _print_cut(len(rows[0]) - 1 - shown, "column")


def _step_text(step: TraceStep, names: Mapping[Cell, str]) -> str:
    group, clue = _sum(step.cells, names), cell_name(step.clue) if step.clue else ""
    return {
        "decide": f"decide {group} = {step.mines}",
        "propagate": f"{group} = {step.mines}, forced by {clue}",
        "conflict": f"conflict: {clue} cannot be met",
        "solution": f"solved, with {counted(step.mines or 0, 'mine')}",
        "backtrack": f"backtrack to {group}",
    }[step.kind]


def _names(model: Model) -> dict[Cell, str]:
    words = ("".join(word) for size in count(1) for word in product(ascii_lowercase, repeat=size))
    return dict(zip(model.variables, words, strict=False))


def _sum(cells: Iterable[Cell], names: Mapping[Cell, str]) -> str:
    return " + ".join(names[cell] for cell in sorted(cells)) or "0"


def _is_shown(cell: Cell, model: Model) -> bool:
    return cell[0] in range(model.position.height) and cell[1] in range(model.position.width)


def _print_on_board(model: Model, title: str, labels: Mapping[Cell, tuple[str, str]]) -> None:
    def tile(cell: Cell) -> board.Tile:
        text, style = labels.get(cell) or board.symbol(int(model.position.cells[cell]))
        return board.Tile(f"{text:>2} "[-3:] if len(text) < 3 else text[-3:], style)

    board.print_grid(model.position, title, tile, min(labels, default=(0, 0)))


def _print_lines(title: str, lines: list[str]) -> None:
    console().print(f"\n{title}", style="bold")
    for line in lines[:_MOST_LINES] or ["none"]:
        print(f"  {line}")
    _print_cut(len(lines) - _MOST_LINES, "line")


def _print_cut(more: int, noun: str) -> None:
    if more > 0:
        print(f"  ... cut: {more:,} more {noun if more == 1 else noun + 's'}; --json has more")

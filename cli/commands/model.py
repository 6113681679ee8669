"""`mines model`: a position as a constraint problem, its solution matrix, and the DFS at work."""

from typing import Annotated

from typer import Exit, Option

from mines.cli import options
from mines.cli.inputs import File, read_position
from mines.cli.output import print_error, print_json, print_warnings
from mines.cli.remedies import worded
from mines.cli.report import reading_fields
from mines.cli.views import model as view
from mines.game import NoLayoutError, json_shape
from mines.solvers.exact.proving import prove
from mines.solvers.integers import decimal_string
from mines.solvers.limits import Deadline
from mines.solvers.modelling import Model

Matrix = Annotated[
    bool, Option("--matrix", help="List the solutions, and weigh their sums into probabilities.")
]
Tracing = Annotated[bool, Option("--trace", help="Follow the DFS, step by step.")]

MOST_IN_JSON = 10_000  # rows of the matrix, or steps of the trace


def model(
    source: File,
    matrix: Matrix = False,
    trace: Tracing = False,
    mine_count: options.MineCount = None,
    trust_flags: options.TrustFlags = False,
    dialect: options.Dialect = None,
    size: options.Size = None,
    crop: options.Crop = None,
    grid: options.GridName = None,
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
) -> None:
    """Show a position's variables, equations, groups and components."""
    reading = read_position(source, mine_count, dialect, crop, grid=grid, size=size)
    print_warnings(reading.warnings)
    trust_flags = trust_flags or reading.trust_flags
    found = Model(reading.position, trust_flags, not no_reduce, Deadline(timeout))
    fields, warnings = _fields(found, matrix, trace) if as_json else ({}, [])
    if not as_json:
        view.print_model(found)
        if trace:
            view.print_trace(found)
        if matrix:
            view.print_matrix(found)
    # A model is worth seeing even if it has no solution, so that is said last.
    try:
        limit = prove(reading.position, timeout=found.deadline, trust_flags=trust_flags).limit
    except NoLayoutError as error:
        if as_json:
            failure = {"error": worded(error.message)}
            print_json(reading_fields(reading) | fields | failure, [*reading.warnings, *warnings])
        print_error(error.message)
        raise Exit(1) from None
    if limit:
        warnings.append(
            f"it is not known whether the model has a solution: {worded(limit.message)}"
        )
    print_warnings(warnings)
    if as_json:
        print_json(reading_fields(reading) | fields, [*reading.warnings, *warnings])


def _fields(model: Model, matrix: bool, trace: bool) -> tuple[dict[str, object], list[str]]:
    """The JSON, and a warning for each list in it that is cut."""
    cuts = []
    fields = model.to_json() | {"components": json_shape.as_json(model.reduction.components)}
    if matrix:
        sums = [
            {
                "mine_count": mine_count,
                "solutions": decimal_string(solutions),
                "column_sums": list(map(decimal_string, column_sums)),
                "weight": None if weight is None else decimal_string(weight),
            }
            for mine_count, solutions, column_sums, weight in model.row_sums
        ]
        if sum(same.solutions for same in model.row_sums) > MOST_IN_JSON:
            cuts.append(f"the matrix is cut to its first {MOST_IN_JSON:,} rows; its sums are whole")
        fields["matrix"] = {
            "cells": model.variables,
            "rows": model.rows(MOST_IN_JSON),
            "sums": sums,
        }
    if trace:
        found = model.trace(MOST_IN_JSON)
        if found.step_count > MOST_IN_JSON:
            cuts.append(f"the trace is cut to {MOST_IN_JSON:,} of its {found.step_count:,} steps")
        fields["trace"] = json_shape.as_json(found.steps)
        fields |= {"nodes": found.nodes, "backtracks": found.backtracks}
    return fields, cuts

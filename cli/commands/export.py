"""`mines export`: a position's constraints, for other people's solvers."""

import sys
from typing import Annotated, Literal

from typer import Option

from mines.cli import options
from mines.cli.inputs import File, Reader
from mines.cli.output import print_warnings
from mines.game.storage import writing
from mines.solvers.export import export as export_text

Format = Annotated[
    Literal["dimacs", "opb", "cpsat", "minizinc"],
    Option("--format", help="CNF, pseudo-Boolean, a CP-SAT text proto or a MiniZinc model."),
]


def export(
    source: File,
    format_name: Format = "dimacs",
    *,
    reader: Reader,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Write a position's constraints for other solvers."""
    options.check_outputs(force, output=output)
    reading = reader.read(source)
    print_warnings(reading.warnings)
    if reading.position.mine_count is None and not reading.position.cropped:
        print_warnings(["the model holds the clues alone; add the mine total with --mines"])
    pieces = export_text(reading.position, format_name, reading.trust_flags)
    if output is None:
        sys.stdout.writelines(pieces)
    else:
        with writing(output, force) as file:
            file.writelines(piece.encode() for piece in pieces)

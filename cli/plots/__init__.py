"""Plots, one file a kind. Matplotlib is imported only when one is drawn."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from mines.cli.output import print_note
from mines.game import InputError
from mines.game.storage import check_writable, write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart.
SERIES_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#555555")


def check_plot_path(path: Path | None, force: bool) -> None:
    """Raise, before any work is done, if a plot was asked for that cannot be saved."""
    if path is None:
        return
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot plot to {path}: the name must end in .png or .svg")
    check_writable(path, force)


def new_figure(width: float, height: float) -> "Figure":
    """A figure of this size in inches, tied to no window."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def plain(text: str) -> str:
    """A user's text as a label that Matplotlib will not take for a formula."""
    return text.replace("$", r"\$")


def save_figure(figure: "Figure", path: Path, force: bool) -> None:
    picture = io.BytesIO()  # drawing is slow, and a kill meanwhile must leave no draft
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=130)
    write_file(path, picture.getvalue(), force)
    print_note(f"saved {path}")

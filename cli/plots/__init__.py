"""Plots, one file a kind. Each is imported only when it is drawn, since Matplotlib is slow."""

import io
from importlib import import_module
from pathlib import Path

from mines.cli.output import print_note
from mines.game.storage import write_file

# Okabe and Ito's colours, which colour-blind readers can tell apart.
SERIES_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#555555")


def plain(text: str) -> str:
    """A user's text as a label that Matplotlib will not take for a formula."""
    return text.replace("$", r"\$")


def save_plot(kind: str, path: Path | None, force: bool, *subject: object) -> None:
    """If there is a `path`, save the figure that `draw_KIND` in `KIND.py` makes of the subject."""
    if path is None:
        return
    figure = getattr(import_module(f"{__name__}.{kind}"), f"draw_{kind}")(*subject)
    picture = io.BytesIO()  # drawing is slow, and a kill meanwhile must leave no draft
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=130)
    write_file(path, picture.getvalue(), force)
    print_note(f"saved {path}")

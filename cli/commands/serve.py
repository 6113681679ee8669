"""`mines serve`: the page, on 127.0.0.1."""

import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

from typer import Option

from mines.cli import options
from mines.cli.output import print_note
from mines.game import InputError
from mines.game.errors import missing_extra

_PORT_HELP = "By default 8099, or a free port if that is taken. 0 takes any free port."


def serve(
    port: Annotated[int | None, Option("--port", metavar="PORT", help=_PORT_HELP)] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    timeout: options.Timeout = 10,
) -> None:
    """Open a page to analyse positions, play with a coach and review games."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise missing_extra("the page", "web")
    if not 0 < timeout <= 86400:
        raise InputError(f"--timeout takes seconds, above 0 and up to 86400, not {timeout:g}")
    from mines.cli.web.server import launch

    with launch.listen(port) as listener, suppress(KeyboardInterrupt):
        address = f"http://{launch.HOST}:{listener.getsockname()[1]}/"
        print(address, flush=True)
        print_note("The page is at that address. Ctrl-C stops the server.")
        if not no_browser:
            # In a thread, since a browser that runs in the terminal returns only when it quits.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        launch.run(listener, timeout)

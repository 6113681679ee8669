"""A script that runs `ms_toollib` on one replay. It aborts on a bad file, so it gets a process.

Takes the format as its argument and the file on standard input; writes JSON to standard output.
It passes on nothing about the player, and imports nothing of ours, so that it starts at once.
"""

import json
import sys
from contextlib import suppress
from typing import Any

_MEMORY_LIMIT = 2 * 2**30
_MINE = -1
_MOVED = "mv"


def _limit_process() -> None:
    """Leave no core file behind, and let no damaged length take the machine's memory."""
    if sys.platform != "win32":
        import resource

        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MEMORY_LIMIT)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def _read(suffix: str, data: bytes) -> dict[str, Any]:
    import ms_toollib

    video = getattr(ms_toollib, f"{suffix.capitalize()}Video")(raw_data=data)
    video.parse()
    pixels, events = video.pix_size, []
    for record in video.events:
        if record.event.is_mouse() and (mouse := record.event.unwrap_mouse()).mouse != _MOVED:
            events.append([record.time, mouse.mouse, mouse.y // pixels, mouse.x // pixels])
    return {
        "is_mine": [[value == _MINE for value in row] for row in video.board],
        "mode": video.mode,
        "seconds": video.rtime,
        "events": events,
    }


if __name__ == "__main__":
    _limit_process()
    # On a line of its own, since the parser may print too.
    print("\n" + json.dumps(_read(sys.argv[1], sys.stdin.buffer.read())))

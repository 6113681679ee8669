"""A script that runs `ms_toollib` on one replay. It aborts on a bad file, so it gets a process.

Takes the format as its argument and the file on standard input; writes JSON to standard output.
It passes on nothing about the player, and imports nothing of ours, so that it starts at once.
"""

import json
import sys
from contextlib import suppress
from itertools import chain
from typing import Any

_MEMORY_LIMIT = 2 * 2**30
_FIRST_OPENING_LEVEL = 2  # below it are mouse moves and flags; then click, chord, losing move


def _limit_process() -> None:
    """Leave no core file behind, and let no damaged length take the machine's memory."""
    if sys.platform != "win32":
        import resource

        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MEMORY_LIMIT)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def _packed(grid: list[list[int]]) -> str:
    return bytes(value % 256 for value in chain.from_iterable(grid)).hex()


def _read(kind: str, data: bytes) -> dict[str, Any]:
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.capitalize()}Video")(raw_data=data)
    video.parse()
    video.analyse()
    clicks, after = [], None
    for record in video.events:
        if record.useful_level >= _FIRST_OPENING_LEVEL and record.event.is_mouse():
            mouse, after = record.event.unwrap_mouse(), record
            cell = [mouse.y // video.pix_size, mouse.x // video.pix_size]
            clicks.append([cell, record.time, _packed(record.prior_game_board.game_board)])
    return {
        "size": [video.row, video.column],
        "mode": video.mode,
        "board": _packed(video.board),
        "clicks": clicks,
        "final": after and _packed(after.next_game_board.game_board),
    }


if __name__ == "__main__":
    _limit_process()
    # On a line of its own, since the parser may print too.
    print("\n" + json.dumps(_read(sys.argv[1], sys.stdin.buffer.read())))

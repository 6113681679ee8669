"""The same options give the same boards in every release."""

from zlib import crc32

import pytest

from mines.solvers.generation import generate_boards


def checksum(options):
    boards = [made.board for made in generate_boards(seed=11, count=5, **options)]
    return crc32(b"".join(board.is_mine.tobytes() + bytes(board.first_click) for board in boards))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 2785183254),
        ({"no_guess": True}, 667891183),
        ({"difficulty": "easy"}, 1704495789),
        ({"difficulty": "medium"}, 1938759348),
        ({"difficulty": "hard"}, 1506521931),
        ({"level": "30x16x170", "no_guess": True}, 1358708043),
        ({"method": "repair", "difficulty": "hard"}, 3900583062),
        ({"no_guess": True, "rule": "hard", "first_click": "random"}, 4277092586),
        ({"hard_steps": 2, "no_mine_total": True}, 3620469311),
        ({"hard_steps": 3, "method": "repair"}, 1900311993),
        ({"three_bv": (140, 150)}, 830034296),
    ],
)
def test_the_boards_are_the_pinned_ones(options, expected):
    assert checksum(options) == expected

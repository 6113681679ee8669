"""Choosing among readings. The pictures are stood in for by the readings that they would give."""

import pytest
from support import position

from mines.game import InputError, Position
from mines.game.formats import Reading, read_bytes, screenshot
from mines.solvers.reading import read

PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def picture(monkeypatch):
    def showing(reading):
        monkeypatch.setattr(screenshot, "read_screenshot", lambda data, is_whole: reading)
        return PNG

    return showing


def seen(rows, total=None, cropped=(), **doubts):
    return Reading(Position(position(rows).cells, total, cropped), "screenshot", **doubts)


def test_the_user_overrides_the_picture(picture):
    data = picture(seen("1?/??", cropped=["left"]))
    cropped = read(data, mine_count=1)
    assert (cropped.position.cropped, cropped.position.mine_count) == (("left",), None)
    assert "no cropped sides" in str(cropped.warnings[0])
    assert "total of 1 is ignored" in str(cropped.warnings[1])
    assert read(data, mine_count=1, cropped=()).position == position("1?/??", 1)
    assert read(picture(seen("1?/??", 3)), mine_count=1).position.mine_count == 1


def test_position_read_raises_rather_than_doubt(picture, tmp_path):
    (path := tmp_path / "shot.png").write_bytes(picture(seen("1?/??", uncertain=((0, 0),))))
    with pytest.raises(InputError, match=r"doubt: \(0,0\)"):
        Position.read(path)


@pytest.mark.parametrize(
    "start", [PNG, b"\xff\xd8\xff\xe0", b"RIFF\0\0\0\0WEBP", b"BM" + bytes(12) + b"(\0\0\0"]
)
def test_pictures_are_known_by_their_bytes(picture, start):
    picture(seen("1?"))
    assert read_bytes(start)[0].description == "screenshot"


def test_a_wrong_total_does_not_hide_the_one_reading_that_fits_the_clues():
    assert read("1.\n..", mine_count=3).position == position("1?/??", 3)


def test_no_reading_that_fits_is_a_question_too():
    with pytest.raises(InputError, match=r"no reading fits.*dialect"):
        read("7.\n..")

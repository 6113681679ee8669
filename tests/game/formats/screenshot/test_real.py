"""Other people's screenshots."""

import pytest
from PIL import Image
from support import shared
from support.screenshots import COVERED, faults, labelled, saved, zoomed

from mines.game import InputError
from mines.game.formats.screenshot import read_screenshot

COUNTED = [
    "arbiter_expert_chrome.png", "classic16_beginner.png", "jsm_endgame.jpg", "jsm_overlay.jpg",
    "online_32x26.png", "online_expert.png", "online_finished_page.jpg", "winxp_125pct.png",
    "gnome_mines.png", "google_easy.png",
]  # fmt: skip
UNCOUNTED = ["crop_7x7.png", "crop_phone_hint.png", "phone_app_crop.png", "tatham_expert.png"]
HARD_COUNTED = [
    "arbiter_expert.png", "demineur_pointer.png", "google_medium_header.png", "online_pointer.png",
]  # fmt: skip
HARD = [
    "antimine_light.png", "classic_sparse.png", "gnomine_crop.png",
    "google_medium.png", "google_page.png", "kmines_a.png", "libremines_light.png",
    "oltmann_dark.png", "win7_crop.png", "win7clone.jpg",
]  # fmt: skip


def assert_right(path, data, is_counted):
    reading, truth = read_screenshot(data)[0], labelled(path)
    assert faults(reading, truth, COVERED.get(path.stem, set())) == []
    assert reading.position.mine_count == truth.mine_count or not is_counted


@pytest.mark.parametrize("name", COUNTED + UNCOUNTED)
@pytest.mark.parametrize("degraded", [False, True])
def test_labelled_pictures(name, degraded):
    path = shared(f"files/screenshots/{name}")
    data = path.read_bytes()
    if degraded:
        data = saved(zoomed(Image.open(path).convert("RGB"), 0.75), "JPEG", quality=70)
    assert_right(path, data, name in COUNTED)


@pytest.mark.parametrize("name", HARD_COUNTED + HARD)
def test_hard_pictures(name):
    path = shared(f"files/hard-screenshots/{name}")
    assert_right(path, path.read_bytes(), name in HARD_COUNTED)


@pytest.mark.parametrize(
    "name", ["hard-screenshots/clone_javafx.jpg", "hard-screenshots/win7_crop_line.png"]
)
def test_a_side_in_doubt_is_taken_as_cropped(name):
    path = shared(f"files/{name}")
    reading, truth = read_screenshot(path.read_bytes())[-1], labelled(path)
    assert set(reading.position.cropped) >= set(truth.cropped)
    found = faults(reading, truth, COVERED[path.stem])
    assert [fault for fault in found if not fault.startswith("cropped")] == []


def test_a_board_under_translucent_bars_keeps_its_clues():
    path = shared("files/screenshots/phone_flat_dark.jpg")
    seen, truth = read_screenshot(path.read_bytes())[0].position, labelled(path)
    assert set(seen.cropped) >= set(truth.cropped)
    with_clues = [[row for row in one.rows() if row.strip("?")] for one in (seen, truth)]
    assert with_clues[0] == with_clues[1]


def test_a_fine_texture_does_not_use_up_the_search():
    path = shared("files/screenshots/google_easy.png")
    data = saved(zoomed(Image.open(path), 3), "JPEG", quality=70)
    assert read_screenshot(data)[0].position.rows() == labelled(path).rows()


@pytest.mark.parametrize(
    ("name", "why"),
    [("online_two_boards.png", "two boards"), ("replay_mouse_trace.png", "30x16 cells .* covered")],
)
def test_pictures_to_refuse(name, why):
    with pytest.raises(InputError, match=why):
        read_screenshot(shared(f"files/screenshots/{name}").read_bytes())

"""Other people's screenshots."""

import pytest
from PIL import Image
from support import shared
from support.screenshots import labelled, saved, zoomed

from mines.game import InputError
from mines.game.formats.screenshot import read_screenshot

COUNTED = [
    "arbiter_expert_chrome.png", "classic16_beginner.png", "jsm_endgame.jpg", "jsm_overlay.jpg",
    "online_32x26.png", "online_expert.png", "online_finished_page.jpg", "winxp_125pct.png",
]  # fmt: skip
CROPS = {
    "crop_7x7.png": ("top", "bottom", "left", "right"),
    "crop_phone_hint.png": ("bottom", "left"),
    "phone_app_crop.png": ("bottom", "right"),
    "phone_flat_dark.jpg": ("top", "left"),
}
NAMES = [*COUNTED, *CROPS, "gnome_mines.png", "google_easy.png", "tatham_expert.png"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("degraded", [False, True])
def test_labelled_pictures(name, degraded):
    path = shared(f"files/screenshots/{name}")
    data = path.read_bytes()
    if degraded:
        data = saved(zoomed(Image.open(path).convert("RGB"), 0.75), "JPEG", quality=70)
    rows, total = labelled(path)
    reading = read_screenshot(data)[0]
    assert reading.position.rows() == rows
    assert reading.position.mine_count == (total if name in COUNTED else None)
    assert reading.position.cropped == CROPS.get(name, ())
    under_buttons = {25, 26} if name == "phone_flat_dark.jpg" else set()
    assert {row for row, _ in reading.uncertain} == under_buttons


def test_a_fine_texture_does_not_use_up_the_search():
    path = shared("files/screenshots/google_easy.png")
    data = saved(zoomed(Image.open(path), 3), "JPEG", quality=70)
    assert read_screenshot(data)[0].position.rows() == labelled(path)[0]


@pytest.mark.parametrize(
    ("name", "why"),
    [("online_two_boards.png", "two boards"), ("replay_mouse_trace.png", "30x16 cells .* covered")],
)
def test_pictures_to_refuse(name, why):
    with pytest.raises(InputError, match=why):
        read_screenshot(shared(f"files/screenshots/{name}").read_bytes())

"""Other people's screenshots."""

import pytest
from PIL import Image
from support import shared
from support.screenshots import COVERED, faults, labelled, saved, zoomed

from mines.game import HIDDEN, InputError, Position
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
    "classic_sparse.png", "gnomine_crop.png", "google_page.png", "kmines_a.png",
    "oltmann_dark.png", "win7clone.jpg",
]  # fmt: skip
MORE = [
    "crop_on_page", "google_easy_b", "ms_beginner", "ms_window_a", "phone_blue", "win7_grid",
    "win7_window",
]  # fmt: skip


def assert_right(path, data, is_counted):
    reading, truth = read_screenshot(data), labelled(path)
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


@pytest.mark.parametrize("name", ["clone_javafx.jpg", "win7_crop.png", "win7_crop_line.png"])
def test_a_side_in_doubt_is_taken_as_cropped(name):
    path = shared(f"files/hard-screenshots/{name}")
    reading, truth = read_screenshot(path.read_bytes()), labelled(path)
    assert set(reading.position.cropped) >= set(truth.cropped)
    found = faults(reading, truth, COVERED.get(path.stem, set()))
    assert [fault for fault in found if not fault.startswith("cropped")] == []


@pytest.mark.parametrize("name", ["antimine_light", "google_medium", "libremines_light"])
def test_a_board_with_no_frame_or_total_is_right_but_taken_as_cropped(name):
    path = shared(f"files/hard-screenshots/{name}.png")
    truth = Position(labelled(path).cells, cropped=["all"])
    assert faults(read_screenshot(path.read_bytes()), truth, COVERED.get(name, set())) == []


@pytest.mark.parametrize("name", MORE)
def test_more_pictures(name):
    path = shared(f"files/more-screenshots/{name}.png")
    assert_right(path, path.read_bytes(), is_counted=True)


def degraded_copy(name, zoom):
    picture = Image.open(shared(f"files/{name}")).convert("RGB")
    return saved(zoomed(picture, zoom), "JPEG", quality=70)


def test_plain_colours_are_refused_with_the_noise_of_a_jpeg_too():
    with pytest.raises(InputError, match="unclear"):
        read_screenshot(degraded_copy("more-screenshots/clone_green.png", 0.75))


def test_a_mine_that_looks_like_an_open_cell_is_no_zero():
    reading = read_screenshot(degraded_copy("more-screenshots/photo_tft.png", 1.8))
    assert reading.position.cells[3, 3] == HIDDEN
    assert (3, 3) in reading.uncertain


def test_a_board_under_translucent_bars_is_right_if_it_is_found_without_them():
    name = "screenshots/phone_flat_dark.jpg"
    # The label's last row lies partly under the lower bar.
    truth = Position(labelled(shared(f"files/{name}")).cells[:-1], cropped=["all"])
    reading = read_screenshot(degraded_copy(name, 0.75))
    assert faults(reading, truth, COVERED["phone_flat_dark"]) == []


def test_a_fine_texture_does_not_use_up_the_search():
    path = shared("files/screenshots/google_easy.png")
    data = saved(zoomed(Image.open(path), 3), "JPEG", quality=70)
    assert read_screenshot(data).position.rows() == labelled(path).rows()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("screenshots/online_two_boards.png", "two boards"),
        ("screenshots/replay_mouse_trace.png", "30x16 cells .* covered"),
        ("screenshots/phone_flat_dark.jpg", "covered, unclear"),
        ("more-screenshots/clone_green.png", "9x9 cells .* unclear"),
        ("more-screenshots/photo_tft.png", "found no Minesweeper grid|unclear"),
    ],
)
def test_pictures_to_refuse(name, why):
    with pytest.raises(InputError, match=why):
        read_screenshot(shared(f"files/{name}").read_bytes())

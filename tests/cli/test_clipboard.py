"""The clipboard, with scripts standing in for the desktop's paste commands."""

import json
import sys

import pytest

from mines.cli.clipboard import paste

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are for Linux")


@pytest.fixture
def desktop(monkeypatch, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(tool, text=None, picture=None):
        monkeypatch.setenv("WAYLAND_DISPLAY" if tool == "wl-paste" else "DISPLAY", "stand-in")
        image, other = (
            "exit 1" if held is None else f"printf '{held}'" for held in (picture, text)
        )
        (tmp_path / tool).write_text(
            f'#!/bin/sh\ncase "$*" in *image*) {image};; *) {other};; esac'
        )
        (tmp_path / tool).chmod(0o755)

    return install


@pytest.mark.parametrize("tool", ["wl-paste", "xclip", "xsel"])
def test_a_grid_goes_before_the_picture_of_it(mines, desktop, tool):
    desktop(tool, text="1?\n??", picture="pixels")
    assert json.loads(mines("solve", "--clipboard", "--json").stdout)["position"] == ["1?", "??"]


@pytest.mark.parametrize("text", [None, "https://example.org/shot.png"])
def test_a_picture_goes_before_its_address(desktop, text):
    desktop("wl-paste", text=text, picture="pixels")
    assert paste() == b"pixels"


@pytest.mark.parametrize(
    ("tool", "message"),
    [(None, "no clipboard"), ("other", "install wl-clipboard"), ("xclip", "holds no text")],
)
def test_what_is_missing_is_named(mines, desktop, tool, message):
    if tool:
        desktop(tool)
    result = mines("solve", "--clipboard")
    assert (result.exit_code, message in result.stderr) == (2, True)

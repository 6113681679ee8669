"""Redraw docs/images/page.png: the page's own example, with a cell selected."""

import io
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
from support.serving import PATIENCE, running_browser, running_server  # noqa: E402

with running_server() as server, running_browser() as browser:
    page = browser.new_page(viewport={"width": 1440, "height": 890}, device_scale_factor=1.5)
    page.goto(server.url)
    page.click("#example")
    page.click("#analyse-board-10-23")
    page.wait_for_selector("#win b")
    page.wait_for_selector("#cell-chance table", timeout=PATIENCE * 1000)
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")

path = ROOT / "docs" / "images" / "page.png"
path.parent.mkdir(exist_ok=True)
picture.save(path, optimize=True)

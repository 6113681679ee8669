import sys

import pytest
from support import ROOT

pytest.importorskip("fastapi")

sys.path.append(str(ROOT / "tools"))
from page_types import PATH, types_text


def test_the_pages_types_are_those_of_the_api():
    assert PATH.read_text(encoding="utf-8") == types_text(), "run python tools/page_types.py"

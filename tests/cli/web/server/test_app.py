import mimetypes

import pytest

pytest.importorskip("fastapi")

from mines.cli.web.server.app import STATIC, create_app


def test_the_systems_table_of_media_types_is_overruled():
    for path in STATIC.rglob("*.*"):
        mimetypes.add_type("text/plain", path.suffix)  # as the Windows registry may have it
    create_app(timeout=1)
    served = {mimetypes.guess_type(path)[0] for path in STATIC.rglob("*.*")}
    assert served == {"text/html", "text/javascript", "text/css", "image/svg+xml"}

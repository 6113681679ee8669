"""The licence notices of all that the site holds."""

import re
from pathlib import Path

from publishing.parts import files_of
from publishing.releases import PYODIDE, Release

_NOTICE = re.compile(r"\.dist-info/(licenses/|LICENSE)")


def notices(source: Path, wheels: dict[Release, Path]) -> str:
    runtime = Path(__file__).with_name("runtime_notice.txt").read_text(encoding="utf-8")
    sections = {
        "Mines": (source / "LICENSE").read_text(encoding="utf-8"),
        f"Pyodide {PYODIDE.version}": runtime,
    }
    for release, wheel in wheels.items():
        for name, data in files_of(wheel).items():
            if _NOTICE.search(name):
                title = f"{release.name} {release.version}: {name.partition('/')[2]}"
                sections[title] = data.decode()
    rule = "=" * 79
    return "\n\n".join(f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections.items())

"""Other people's releases that the site holds, each pinned by version and by hash.

They come through npm and pip, from whatever registries those are set up to use.
"""

import hashlib
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from publishing import BuildError
from publishing.programs import run


class Release(NamedTuple):
    name: str
    version: str
    sha256: str


PYODIDE = Release(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
# A wheel's compiled code must be for the Python and the Emscripten of that Pyodide.
_WHEEL_OPTIONS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
WHEELS = [
    Release(
        "annotated-types",
        "0.9.0",
        "aaec44242fa1ca64010f6ee8b9f5c19108ad9d0ffed1bdf51a6676c639261ed0",
    ),
    Release("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Release(
        "pydantic", "2.14.4", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"
    ),
    Release(
        "pydantic-core",
        "2.50.5",
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    ),
    Release(
        "python-flint", "0.9.0", "b31f5c00e0e36040ab58d00b3025156e20869b990d776e4bf90f870b1ee11ad3"
    ),
    Release(
        "python-sat",
        "1.9.dev27",
        "839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb",
    ),
    Release("six", "1.17.0", "4721f391ed90541fddacab5acf947aa0d3dc7d27b2e1e8eda2be8970586c3274"),
    Release(
        "typing-extensions",
        "4.16.0",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    Release(
        "typing-inspection",
        "0.4.5",
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
]

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mines-site"


def fetch(release: Release, cache: Path = CACHE) -> Path:
    """The release's file, which is downloaded only if the cache lacks a sound copy."""
    path = cache / f"{release.name}-{release.version}"
    if path.exists() and _sha256(path) == release.sha256:
        return path
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache) as folder:
        _download(release, folder)
        (file,) = Path(folder).iterdir()
        if (found := _sha256(file)) != release.sha256:
            raise BuildError(
                f"{file.name} is not the pinned release: its SHA-256 is {found}, "
                f"not {release.sha256}"
            )
        shutil.move(file, path)
    return path


def _download(release: Release, folder: str) -> None:
    name, version, _ = release
    task = f"download {name} {version}"
    if release == PYODIDE:
        run(task, "npm", "pack", f"{name}@{version}", "--pack-destination", folder)
    else:
        options = ("--no-deps", "--only-binary=:all:", *_WHEEL_OPTIONS, "--dest", folder)
        run(task, sys.executable, "-m", "pip", "download", *options, f"{name}=={version}")


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()

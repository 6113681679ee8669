"""The files of the site.

Nearly all are in one folder that is named by their hash, and they refer only to each other. So no
cache, of a browser or of a host, can mix the files of two releases.
"""

import base64
import hashlib
import io
import json
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from mines.cli.web import CONTENT_POLICY
from publishing import BuildError
from publishing.notices import notices
from publishing.parts import Files, files_in, module_of, packed, python_parts
from publishing.releases import PYODIDE, WHEELS, fetch

SOURCE = Path(__file__).resolve().parents[2]
_WEB = SOURCE / "cli" / "web"
_HOME_SCREEN = Path(__file__).with_name("home_screen")
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon.png">
  <link rel="license" href="licences.txt">
  <link rel="stylesheet" href="{folder}/site/progress.css">
  <script type="module" src="{folder}/site/start.js"></script>
  """


def site_files() -> Files:
    """In the order to write or upload them in: whatever refers to a file comes after it."""
    wheels = {release: fetch(release) for release in WHEELS}
    release = _engine_files(list(wheels.values()))
    for name in ("static", "site"):
        release |= {f"{name}/{path}": data for path, data in files_in(_WEB / name).items()}
    folder = f"release-{_digest(release)}"
    page, offline = release.pop("static/index.html"), release.pop("site/offline.js")

    files = {f"{folder}/{name}": data for name, data in release.items()}
    files |= files_in(_HOME_SCREEN)
    files["licences.txt"] = notices(SOURCE, wheels).encode()
    kept = json.dumps({"folder": folder, "hashes": _hashes(files)})
    return files | {
        "engine.js": f'export * from "./{folder}/site/engine.js";\n'.encode(),
        "web_game.html": (SOURCE / "examples" / "web_game.html").read_bytes(),
        "index.html": _page(page.decode(), folder).encode(),
        "offline.js": f"self.RELEASE = {kept};\n\n".encode() + offline,
    }


def _engine_files(wheels: list[Path]) -> Files:
    """Pyodide, the parts to download, and `release.json`, which lists those."""
    with TemporaryDirectory() as name:
        scratch = Path(name)
        with tarfile.open(fetch(PYODIDE)) as archive:
            archive.extractall(scratch, filter="data")
        parts, status = python_parts(SOURCE, scratch / "package", wheels, scratch)
        runtime = files_in(scratch / "package")
    late = {name: list(filter(None, map(module_of, parts[name]))) for name in parts}
    del late["first"]
    parts["first"]["late_parts.json"] = json.dumps(late).encode()
    lock = {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}}
    parts["runtime"] = {
        "pyodide.asm.wasm": runtime["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": _empty_zip(),  # Pyodide wants one, though its files are in the parts
    }
    packs = {name: packed(files) for name, files in parts.items()}
    sizes = {name: len(pack) for name, pack in packs.items()}
    return {f"parts/{name}.bin": pack for name, pack in packs.items()} | {
        # Not .mjs, which some hosts send with a type that browsers refuse.
        "pyodide/pyodide.js": runtime["pyodide.mjs"],
        "pyodide/pyodide.asm.js": runtime["pyodide.asm.mjs"],
        "release.json": json.dumps({"status": status, "sizes": sizes}).encode(),
    }


def _empty_zip() -> bytes:
    file = io.BytesIO()
    ZipFile(file, "w").close()
    return file.getvalue()


def _hashes(files: Files) -> dict[str, str]:
    """In the form in which a browser checks a download."""
    digests = {name: hashlib.sha256(data).digest() for name, data in files.items()}
    return {name: f"sha256-{base64.b64encode(digest).decode()}" for name, digest in digests.items()}


def _digest(files: Files) -> str:
    return hashlib.sha256(json.dumps(_hashes(files)).encode()).hexdigest()[:12]


def _page(html: str, folder: str) -> str:
    """The page of `mines serve`, with the site's own script before all others."""
    before, link, after = html.partition("<link")
    if '="/' in html or "<script" in before:
        raise BuildError("index.html must have relative addresses, and a link before any script")
    head = _HEAD.format(policy=CONTENT_POLICY, folder=folder)
    return before + head + link + after.replace('"static/', f'"{folder}/static/')

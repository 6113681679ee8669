"""Python's files, as the parts in which a browser downloads them.

`first` has all of Mines, and as bytecode whatever that imports. The other parts come later: FLINT,
and the `rest` of the standard library and the wheels, in case something imports it after all.
"""

import gzip
import json
import shutil
import struct
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from publishing.kernel import build_kernel, build_library
from publishing.matmul import matmul_module
from publishing.programs import run

Files = dict[str, bytes]  # by their paths, with forward slashes

_NEVER_RUN = {".pyi", ".pxd", ".pyx", ".h", ".c", ".a", ".typed", ".bc"}
_FLINT = ("flint/", "python_flint.libs/")


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def files_of(archive: Path) -> Files:
    with ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def python_parts(
    source: Path, runtime: Path, wheels: list[Path], scratch: Path
) -> tuple[dict[str, Files], object]:
    """The parts by name, and what Mines gives as its status in a browser."""
    library, output = scratch / "library", scratch / "rehearsed"
    output.mkdir()
    for wheel in wheels:
        write_files(library, {n: data for n, data in files_of(wheel).items() if _is_run(n)})
    skipped = shutil.ignore_patterns("__pycache__", "static", "site")
    for package in ("game", "solvers", "cli"):
        shutil.copytree(source / package, library / "mines" / package, ignore=skipped)
    bitcode = library / "mines" / "solvers" / "compiled" / "kernel.bc"
    build_kernel(bitcode, bitcode.with_suffix(".wasm"))
    build_library(matmul_module(), library / "matmul.wasm", optimise=True)
    script = Path(__file__).with_name("rehearse.mjs")
    run("run Mines in Pyodide", "node", script, runtime, library, output)
    loaded = files_in(output)
    status = json.loads(loaded.pop("status.json"))

    parts: dict[str, Files] = {"first": {}, "rest": {}, "flint": {}}
    for name, data in (files_of(runtime / "python_stdlib.zip") | files_in(library)).items():
        if f"{name}c" in loaded:
            parts["first"][f"{name}c"] = loaded[f"{name}c"]
        elif name.startswith(_FLINT):
            parts["flint"][name] = data
        elif _is_run(name):
            # A missing module calls for its part, but nothing does so for a missing data file.
            is_first = name in loaded or name.startswith("mines/") or not module_of(name)
            parts["first" if is_first else "rest"][name] = data
    return parts, status


def _is_run(name: str) -> bool:
    path = PurePosixPath(name)
    is_for_installing = path.parts[0].endswith((".dist-info", ".data"))
    return not (is_for_installing or "tests" in path.parts or path.suffix in _NEVER_RUN)


def module_of(name: str) -> str | None:
    """The module that is in the file of this name, if it is one."""
    if not name.endswith((".py", ".so")):
        return None
    return name.partition(".")[0].replace("/", ".").removesuffix(".__init__")


def packed(files: Files) -> bytes:
    """Gzip of: the length of an index, the index (each file's size, as JSON), and the files.

    A browser unzips that by itself, many times faster than Python would open a zip archive there.
    """
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    whole = b"".join([struct.pack("<I", len(index)), index, *files.values()])
    return gzip.compress(whole, compresslevel=6, mtime=0)

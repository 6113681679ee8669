"""Runs in Pyodide, during the build, to find the modules that are in common use.

It imports all of Mines that can be imported there, and asks a few questions. For each module that
this has loaded, it writes the bytecode to /output, or an empty file if it is a compiled library.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

LIBRARY, OUTPUT = Path("/library"), Path("/output")
GUESS = {"rows": ["1??", "???", "???"], "mine_count": 3}
QUESTIONS = {
    "analyze": GUESS,
    "advise": GUESS,
    "hint": {"rows": ["?????", "?121?", "?000?"], "mine_count": 2},
    "deal": {"level": "beginner", "first_click": "random", "no_guess": True},
}
# NumPy imports these only when they are used, which is by the reader of screenshots.
LAZY_MODULES = ("numpy.fft", "numpy.ma")


def import_what_runs_here() -> None:
    sys.modules["flint"] = None  # it is large and seldom needed, so it comes later
    for name in LAZY_MODULES:
        import_module(name)
    for folder in ("game", "solvers", "cli/web/api"):
        for path in sorted((LIBRARY / "mines" / folder).rglob("*.py")):
            name = ".".join(path.relative_to(LIBRARY).with_suffix("").parts)
            try:
                import_module(name.removesuffix(".__init__"))
            except ImportError:  # it needs a package that has no build for a browser
                continue


def ask_questions() -> None:
    from mines.cli.web.api import browser, dispatch

    for name, question in QUESTIONS.items():
        body = json.dumps(question).encode()
        reply = browser.reply_to(name, body, {}, lambda **news: None, is_decoded=False)
        if reply.status != 200:
            raise RuntimeError(f"{name} failed in Pyodide: {reply.body}")
    (OUTPUT / "status.json").write_text(dispatch.json_text(dispatch.status(browser.TIMEOUT)))


def write_loaded_modules() -> None:
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if not (spec and spec.has_location):
            continue
        # Whether it is in the library's folder or in the standard library's archive.
        path = OUTPUT / spec.origin.removeprefix(f"{LIBRARY}/").rpartition(".zip/")[2]
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".py":
            header = MAGIC_NUMBER + bytes(12)  # the rest would describe a source file
            code = spec.loader.get_code(spec.name)
            path.with_suffix(".pyc").write_bytes(header + marshal.dumps(code))
        else:
            path.touch()


sys.path.append(str(LIBRARY))
sys.dont_write_bytecode, sys.pycache_prefix = False, "/tmp"  # so that nothing is compiled twice
import_what_runs_here()
ask_questions()
write_loaded_modules()

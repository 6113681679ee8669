"""Python's side of the static site's worker, `site/worker.js`."""

import ctypes
import json
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from mines.cli.web.api import dispatch, tasks
from mines.cli.web.api.table import TASKS
from mines.game import InputError, MinesError

TIMEOUT = 10.0  # seconds for one position, unless its question asks for more
MOST_SECONDS = 600.0


class PartNeeded(BaseException):
    """A module is in a part that is not installed yet. No `except Exception` is to hide that."""


class LateParts:
    """The last of Python's module finders. It knows what the parts that come later hold."""

    def __init__(self, listing: Path) -> None:
        parts: dict[str, list[str]] = json.loads(listing.read_bytes())
        self._parts = {module: part for part, modules in parts.items() for module in modules}
        self._parts["PIL"] = "pixels"  # there is no Pillow, but the worker can decode a picture

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._parts:
            raise PartNeeded(self._parts[name])


def start(library: str) -> Callable[..., None]:
    """Get ready, and return the function that the worker calls with each question."""
    sys.meta_path.append(LateParts(Path(library, "late_parts.json")))
    _speed_up_matmul(f"{library}/matmul.wasm")

    def handle(name: str, body: Any, query: Any, send: Any, is_decoded: bool) -> None:
        def tell(**news: object) -> None:
            send(json.dumps(news))

        try:
            tell(**reply_to(name, body.to_bytes(), query.to_py(), tell, is_decoded)._asdict())
        except PartNeeded as needed:
            tell(needs=needed.args[0])
        else:
            tasks.compile_search()  # after the first answer, so that the next ones are quick

    return handle


def _speed_up_matmul(path: str) -> None:
    """Give NumPy the loop of `tools/publishing/matmul.py`, for the reader of screenshots."""
    address_in = ctypes.pythonapi.PyCapsule_GetPointer
    address_in.restype = ctypes.c_void_p
    capsule = import_module("numpy._core._multiarray_umath")._UFUNC_API
    replace = ctypes.PyDLL(path).replace_matmul
    replace.restype, replace.argtypes = None, [ctypes.c_void_p, ctypes.py_object]
    replace(address_in(ctypes.py_object(capsule), None), np.matmul)


def reply_to(
    name: str, body: bytes, query: Mapping[str, str], tell: Callable[..., None], is_decoded: bool
) -> dispatch.Reply:
    """Beforehand, `tell` gets the seconds allowed, and the failure to give if those pass."""
    try:
        if name not in TASKS:
            raise InputError(f"unknown question {name!r}; choose from status, {', '.join(TASKS)}")
        if len(body) > TASKS[name].most_bytes and not is_decoded:
            return dispatch.too_large(TASKS[name].most_bytes)
        question = dispatch.parse(name, body, query)
    except MinesError as error:
        return dispatch.failure_of(error)
    seconds = min(question.timeout or TIMEOUT * TASKS[name].time_factor, MOST_SECONDS)
    tell(seconds=seconds, late=dispatch.failure_of(dispatch.late(seconds)).body)
    tasks.send_early.set(lambda proven: tell(proven=dispatch.json_text(proven)))
    return dispatch.answer(name, question, seconds)

"""Questions on which the site's engine must answer as the native library does."""

import base64
import io
import json
import math

import numpy as np
from PIL import Image

from mines.cli.web.api import dispatch
from mines.game import Game, Position
from mines.solvers import choose, generate
from support import ROOT, position
from support.hosting import ask_all

PINNED_SEED = 11  # that of tests/released/test_moves.py
_AT_ONCE = 50
_SECONDS = 600  # so that no answer depends on how busy the machine is


def native(name, question):
    body = question if isinstance(question, bytes) else json.dumps(question).encode()
    return json.loads(dispatch.answer(name, dispatch.parse(name, body, {}), _SECONDS).body)


def differences(tab, questions):
    """For each question whose two answers differ: its number, its name, and where they do."""
    found = []
    for start in range(0, len(questions), _AT_ONCE):
        some = questions[start : start + _AT_ONCE]
        patient = [(n, q if isinstance(q, bytes) else q | {"timeout": _SECONDS}) for n, q in some]
        answers = ask_all(tab, patient)
        for number, (asked, answer) in enumerate(zip(some, answers, strict=True), start):
            if places := list(_unlike(native(*asked), answer, "")):
                found.append((number, asked[0], places))
    return found


def _unlike(ours, theirs, place):
    """Numbers are compared to the last digit. Only the time that was taken may differ."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours if place else ours.keys() - {"seconds"}:
            yield from _unlike(ours[key], theirs[key], f"{place}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from _unlike(*pair, f"{place}[{index}]")
    elif ours != theirs:
        yield place, ours, theirs


def is_rounding(places):
    """Whether they differ no more than two machines' floating point makes them."""
    return all(_is_close(*place) for place in places)


def _is_close(place, ours, theirs):
    if place == ".picture" and ours and theirs:  # the preview of a screenshot, as a data URL
        files = (base64.b64decode(url.partition(",")[2]) for url in (ours, theirs))
        one, other = (np.asarray(Image.open(io.BytesIO(file))) for file in files)
        return one.shape == other.shape and np.mean(one != other) < 1e-4
    return type(ours) is type(theirs) is float and math.isclose(ours, theirs, rel_tol=1e-12)


def real_differences(tab, questions):
    return [found for found in differences(tab, questions) if not is_rounding(found[2])]


def shown(given):
    return {"rows": given.rows(), "mine_count": given.mine_count}


GUESS = shown(Position.read(ROOT / "examples" / "guess.mine"))
LOST_GAME = (ROOT / "examples" / "lost_game.json").read_bytes()


def one_of_each():
    """Every kind of question but `check`, whose answer depends on what is installed."""
    return [
        ("identify", LOST_GAME),
        ("read", (ROOT / "examples" / "expert.mine").read_bytes()),
        ("read", b"not a position"),
        ("boards", (ROOT / "tests" / "released" / "stored" / "boards.txt").read_bytes()),
        ("analyze", {"rows": ["1??", "???"], "cropped": ["right"], "density": 0.2}),
        ("analyze", {"rows": ["?4?"], "mine_count": 1}),
        *((name, GUESS) for name in ("analyze", "model", "advise")),
        ("hint", shown(position("1??", 1))),
        ("deal", {"level": "beginner", "first_click": [0, 0], "no_guess": True, "seed": 1}),
        *(("choose", GUESS | {"strategy": name}) for name in ("single-point", "equation", "csp")),
        ("rate", {"width": 5, "height": 4, "mine_cells": [[0, 0], [2, 3]]}),
        ("review", LOST_GAME),
        ("habits", {"games": [native("review", LOST_GAME)["habits"]]}),
        *(("drills", {"topic": topic, "seed": 1}) for topic in ("1-2-1", "several-clues", "guess")),
        ("answer", shown(position("?????/?121?/?000?", 2)) | {"cell": [0, 1]}),
        ("help", GUESS),
        ("efficient", shown(Position.read(ROOT / "examples" / "expert.mine"))),
        ("analyze", GUESS | {"backend": "pysat,solver=glucose4,encoding=totalizer"}),
    ]


def about_positions(positions):
    backends = ("sweep", "dfs", "pysat")
    return [
        question
        for given in positions
        for question in (
            *(("analyze", shown(given) | {"backend": backend}) for backend in backends),
            *((name, shown(given)) for name in ("hint", "advise", "model")),
        )
    ]


def about_games(count):
    """Every turn that `best` takes in the first of the pinned expert games."""
    questions = []
    for number in range(count):
        board = generate("expert", seed=PINNED_SEED, rule="safe", number=number)
        game = Game(board)
        game.open(board.first_click)
        while not (game.won or game.lost):
            questions.append(("choose", shown(game.position)))
            for cell in choose(game.position, "best"):
                game.open(cell)
    return questions


def about_boards(count):
    kinds = [
        {"level": "expert"},
        {"level": "expert", "no_guess": True},
        {"level": "intermediate", "difficulty": "hard"},
        {"level": "30x20x170", "method": "repair"},
    ]
    return [
        ("deal", kinds[seed % len(kinds)] | {"first_click": "random", "seed": seed})
        for seed in range(count)
    ]

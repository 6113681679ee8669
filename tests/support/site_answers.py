"""Questions on which the site's engine must answer as the native library does."""

import json

from mines.cli.web.api import dispatch
from mines.game import Game
from mines.solvers import choose, generate
from support.hosting import ask_all

PINNED_SEED = 11  # that of tests/released/test_moves.py
_AT_ONCE = 200


def native(name, question):
    body = question if isinstance(question, bytes) else json.dumps(question).encode()
    return json.loads(dispatch.answer(name, dispatch.parse(name, body, {}), 600).body)


def differences(tab, questions):
    """For each question whose two answers differ: its number, its name, and where they do."""
    found = []
    for start in range(0, len(questions), _AT_ONCE):
        some = questions[start : start + _AT_ONCE]
        for number, (asked, answer) in enumerate(zip(some, ask_all(tab, some), strict=True), start):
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


def shown(position):
    return {"rows": position.rows(), "mine_count": position.mine_count}


def about_positions(positions):
    backends = ("sweep", "dfs", "pysat")
    return [
        question
        for position in positions
        for question in (
            *(("analyze", shown(position) | {"backend": backend}) for backend in backends),
            *((name, shown(position)) for name in ("hint", "advise", "model")),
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

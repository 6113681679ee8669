"""Good and bad requests for the HTTP API, each with the answer that the library gives directly."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple

import httpx
import numpy as np

from mines.cli.web.api.questions import MAX_JSON_BYTES
from mines.game import InputError, MinesError, NoLayoutError, Position
from mines.game.dealing import Dealer
from mines.game.formats.replay_files import parse_replay
from mines.game.formats.replays.record import Move, MoveKind, Record, write_record
from mines.game.grid import cells_where
from mines.game.levels import Level, Rule
from mines.solvers import analyze, choose, generate
from mines.solvers.explanation import hint
from mines.solvers.reading import read
from mines.solvers.review import review_game
from support.screenshots import played, saved, screenshot
from support.skins import CLASSIC

JSON = {"Content-Type": "application/json"}


class Case(NamedTuple):
    kind: str
    path: str
    request: dict  # for httpx
    status: int
    fields: dict  # that the answer must have

    def fault(self, response):
        """What is wrong with `response`, if anything."""
        if response.status_code != self.status:
            return f"{self.kind}: status {response.status_code}, {response.text[:200]}"
        answer = response.json()
        if self.status != 200 and not answer.get("error"):
            return f"{self.kind}: no message"
        expected = json.loads(json.dumps(self.fields))
        wrong = [key for key, value in expected.items() if answer[key] != value]
        return f"{self.kind}: {wrong[0]} is {answer[wrong[0]]!r:.200}" if wrong else None


def question(position, **more):
    shown = {"mine_count": position.mine_count, "cropped": list(position.cropped)}
    return {"rows": position.rows(), **shown, **more}


def send_all(url, cases, clients):
    """The response to each case, from that many clients at once."""

    def send(share):
        with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
            return [(case, client.post(f"/api/{case.path}", **case.request)) for case in share]

    with ThreadPoolExecutor(clients) as pool:
        shares = pool.map(send, [cases[start::clients] for start in range(clients)])
        return [pair for share in shares for pair in share]


def _by_library(kind, path, request, answer):
    try:
        return Case(kind, path, request, 200, answer())
    except MinesError as error:
        status = 400 if isinstance(error, InputError) else 422
        return Case(kind, path, request, status, {"error": str(error)})


def _position(random):
    size = random.choice([(9, 9, 10), (16, 16, 40), (30, 16, 99)])
    return played(*size, seed=random.getrandbits(32), opened=random.uniform(0.1, 0.9))[1]


def _edited(random):
    """A position as an editor leaves it: perhaps with a wrong clue, no total, or cropped."""
    position = _position(random)
    cells, total = position.cells.copy(), position.mine_count
    if random.random() < 0.3:
        cells[random.choice(cells_where(cells >= 0))] = random.randrange(-2, 9)
    total = random.choice([total, total, total, None, 3])
    return Position(cells, total, ["left"] * (random.random() < 0.1))


def analysis_case(random):
    position, trust = _edited(random), random.random() < 0.3
    density = random.choice([None, None, None, 0.2])

    def answer():
        try:
            found = analyze(position, trust_flags=trust, density=density)
        except NoLayoutError as error:
            remedies = [{"action": r.action.name, "choices": r.choices} for r in error.remedies]
            notice = {"cause": error.message.cause, "remedies": remedies}
            conflict = {"message": str(error), "notice": notice, "cells": error.cells}
            return {"conflict": conflict, "safe": []}
        chances = found.probabilities if found.has_probabilities else None
        return {
            "conflict": None,
            "layouts": found.layouts and str(found.layouts),
            "safe": sorted(found.safe),
            "certain_mines": sorted(found.certain_mines),
            "wrong_flags": sorted(found.wrong_flags),
            "probabilities": chances
            if chances is None
            else np.where(np.isnan(chances), None, chances).tolist(),
        }

    body = question(position, trust_flags=trust, density=density)
    return _by_library("analyze", "analyze", {"json": body}, answer)


def hint_case(random):
    position = _edited(random)
    cell = random.choice([None, (random.randrange(10), random.randrange(10))])

    def answer():
        found = hint(position, cell=cell)
        return {"proof": found and found.to_json()}

    return _by_library("hint", "hint", {"json": question(position, cell=cell)}, answer)


def choice_case(random):
    position = _position(random)
    strategy = random.choice(["single-point", "equation", "csp", "safest", "best"])
    request = {"json": question(position, strategy=strategy)}
    return _by_library("choose", "choose", request, lambda: {"cells": choose(position, strategy)})


def advice_case(random):
    from mines.solvers.strategies.advice import advise

    while analyze(position := played(30, 16, 99, random.getrandbits(32), 0.02)[1]).safe:
        pass
    cells = random.sample(cells_where(position.cells < 0), random.randrange(3))
    found = advise(position, cells=cells)
    return Case("advise", "advise", {"json": question(position, cells=cells)}, 200, found.to_json())


def check_case(random):
    position = played(9, 9, 10, random.getrandbits(32))[1]
    fields = {"agree": True, "complete": True, "disagreements": []}
    return Case("check", "check", {"json": question(position)}, 200, fields)


def deal_case(random):
    level = random.choice(["beginner", "expert", "8x30x30", "3x3x8", "huge"])
    click, seed = (random.randrange(10), random.randrange(9)), random.getrandbits(40)
    no_guess = random.random() < 0.5

    def answer():
        if no_guess:
            board = generate(level, click, no_guess=True, seed=seed)
        else:
            board = Dealer(Level.parse(level), Rule.OPENING, click, seed).deal(0)
        return {"mine_cells": cells_where(board.is_mine), "width": board.width}

    body = {"level": level, "first_click": click, "seed": seed, "no_guess": no_guess}
    return _by_library("deal", "deal", {"json": body}, answer)


def _damaged(random, data):
    cut = random.randrange(len(data))
    return random.choice([data, data, data[:cut], data[:cut] + b"<\xff>" + data[cut:]])


def _reading_case(kind, data):
    def answer():
        found = read(data)
        return question(
            found.position, uncertain=found.uncertain, warnings=[*map(str, found.warnings)]
        )

    return _by_library(kind, "read", {"content": data}, answer)


def text_case(random):
    return _reading_case("read text", _damaged(random, str(_position(random)).encode()))


def picture_case(random):
    position = played(9, 9, 10, random.getrandbits(32))[1]
    return _reading_case("read picture", _damaged(random, saved(screenshot(position, CLASSIC))))


def review_case(random):
    board = Dealer(Level(9, 9, 10), Rule.SAFE, (0, 0), random.getrandbits(32)).deal(0)
    cells = [(0, 0), *((random.randrange(9), random.randrange(9)) for _ in range(8))]
    data = _damaged(
        random, write_record(Record(board, tuple(Move(MoveKind.OPEN, c) for c in cells)))
    )
    request = {"content": data}
    return _by_library(
        "review", "review", request, lambda: review_game(parse_replay(data)).to_json()
    )


_SMALL = {"rows": ["1?", "??"], "mine_count": 1}
_BAD_FIELDS = [
    *({"rows": rows} for rows in ([], [""], ["1?", "?"], ["9?"], ["1?\n"], "1?", [1], None)),
    *({"rows": rows} for rows in (["?" * 201], ["?"] * 201, ["\ud800"], ["<b>"])),
    *({"mine_count": count} for count in (-1, 5, 10**30, 1.5, "1", True, float("nan"))),
    *({"timeout": seconds} for seconds in (0, -1, "soon", float("inf"), 10**400)),
    {"cropped": ["up"]},
    {"trust_flags": "yes"},
    {"\ud800": 1},
    {"engine": "dfs"},
]
_BAD_BODIES = [b"", b"{", b"[]", b"null", b"\xff\xfe\x00", b"[" * 100_000, b"9" * 5000]
_STRATEGIES = ["os:getcwd", "examples.corners_first:choose", "Best", "", 1]


def bad_cases():
    """Requests that the server refuses before any solver sees them."""

    def case(kind, path, status, body, **headers):
        content = body if isinstance(body, bytes) else json.dumps(body)
        return Case(kind, path, {"content": content, "headers": JSON | headers}, status, {})

    paths = ["analyze", "hint", "choose"]
    return [
        *(case("bad field", p, 400, _SMALL | bad) for p in paths for bad in _BAD_FIELDS),
        *(case("bad JSON", p, 400, body) for p in ("advise", "deal") for body in _BAD_BODIES),
        *(case("own strategy", "choose", 400, _SMALL | {"strategy": s}) for s in _STRATEGIES),
        *(case("own backend", "analyze", 400, _SMALL | {"backend": s}) for s in _STRATEGIES),
        *(case("too large", p, 413, b" " * (MAX_JSON_BYTES + 1)) for p in paths),
        *(case("foreign Host", p, 403, _SMALL, Host="mines.example") for p in paths),
        *(case("foreign Origin", p, 403, _SMALL, Origin="http://mines.example") for p in paths),
        case("no such path", "solve", 404, _SMALL),
        case("wrong method", "status", 405, _SMALL),
    ]


_WEIGHTS = {
    analysis_case: 40,
    hint_case: 14,
    choice_case: 12,
    text_case: 12,
    deal_case: 8,
    review_case: 7,
    advice_case: 5,
    picture_case: 1,
    check_case: 1,
}


def mixed_cases(count, seed):
    """Cases in random order. A third are malformed; the library refuses some of the others."""
    random = Random(seed)
    makers = [*_WEIGHTS]  # each at least once
    makers += random.choices(makers, _WEIGHTS.values(), k=count - count // 3 - len(makers))
    cases = [make(random) for make in makers] + random.choices(bad_cases(), k=count // 3)
    random.shuffle(cases)
    return cases

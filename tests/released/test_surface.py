"""What a program written against a release may use. More may be added, but nothing taken away.

`surface.json` describes release 0.1.0, as that release's own code gave it.
"""

import json
import shlex
from pathlib import Path

import pytest
from support import position
from support.surface import arguments, key_paths, options, resolved

from mines import game, solvers
from mines.cli.main import load_command

HERE = Path(__file__).parent
SURFACE = json.loads((HERE / "surface.json").read_bytes())


@pytest.mark.parametrize("path", SURFACE["python"])
def test_names_and_arguments(path):
    found = resolved(path)
    if released := SURFACE["python"][path]:
        now = arguments(found)
        assert now["positional"][: len(released["positional"])] == released["positional"]
        assert released["defaults"].items() <= now["defaults"].items()
        required = {name for name, default in now["defaults"].items() if default is None}
        assert required <= released["defaults"].keys()


def test_constants_and_errors():
    assert (game.HIDDEN, game.FLAG) == (-1, -2)
    assert issubclass(game.InputError, ValueError)
    for error in game.InputError, game.NoLayoutError, game.LimitError:
        assert issubclass(error, game.MinesError)


def test_the_attributes_of_answers():
    shown = position("01F??F/02????/01????", 5)
    advice = solvers.advise(position("?2??/????", 3))
    replay = resolved("mines.game.formats.replay_files:read_replay")(HERE / "stored/record.json")
    review = resolved("mines.solvers:review_game")(replay)
    made = next(resolved("mines.solvers.generation:generate_boards")("beginner", no_guess=True))
    for answer, names in [
        (solvers.analyze(shown), "layouts safe certain_mines wrong_flags probabilities position"),
        (advice, "guesses reason fifty_fifties dead_cells"),
        (advice.guesses[0], "cell probability progress win_chance"),
        (solvers.explain(shown)[0], "cell mine clues uses uses_total text kind pattern step"),
        (solvers.hint(shown), "next kind explanations"),
        (solvers.hint(shown).kind, "label"),
        (review, "clicks summary won lost outcome survival_chance warnings"),
        (review.clicks[0], "cell verdict probability position safe_cell_existed best_guess"),
        (made, "board method three_bv rating"),
        (solvers.rate(made.board), "difficulty three_bv no_guess"),
        (solvers.simulate("csp", [[[False, True]]]), "won guesses cpu_seconds"),
    ]:
        assert [name for name in names.split() if not hasattr(answer, name)] == []


@pytest.mark.parametrize("command", SURFACE["options"])
def test_options_and_their_defaults(command):
    now = options(load_command(command))
    assert SURFACE["options"][command].items() <= now.items()


@pytest.mark.parametrize("released", SURFACE["documents"], ids=lambda run: run["command"])
def test_json_keys_and_exit_codes(mines, monkeypatch, released):
    monkeypatch.chdir(HERE / "stored")
    result = mines(*shlex.split(released["command"]), "--json", stdin=released["stdin"])
    document = json.loads(result.stdout)
    assert (result.exit_code, document["format"]) == (released["exit"], 1)
    assert set(released["keys"]) <= key_paths(document)


@pytest.mark.parametrize("released", SURFACE["routes"], ids=lambda route: route["path"])
def test_routes(client, released):
    body = released["body"]
    is_file = isinstance(body, str)
    sent = {"content": (HERE / "stored" / body).read_bytes()} if is_file else {"json": body}
    response = client.request(released["method"], released["path"], **sent)
    answer = response.json()
    assert (response.status_code, answer["format"]) == (released["status"], 1)
    assert set(released["keys"]) <= key_paths(answer)
    assert response.is_success or answer["kind"] == released["kind"]


@pytest.mark.parametrize("path", ["/", "/api/openapi.json"])
def test_pages(client, path):
    assert client.get(path).status_code == 200

import json
import re
from pathlib import Path

import pytest

pytest.importorskip("fastapi")
pytest.importorskip("httpx")

from support import position
from support.exact import lattice, uncountable
from support.replays import record
from support.requests import bad_cases, mixed_cases, question, send_all

from mines.cli.web.api import dispatch, tasks
from mines.cli.web.api.questions import MAX_FILE_BYTES, MAX_JSON_BYTES, AdviceQuestion
from mines.cli.web.api.table import TASKS
from mines.cli.web.server.app import STATIC
from mines.game import Board, LimitError
from mines.game.formats.replays.record import Record, write_record
from mines.game.grid import cells_where
from mines.solvers.generation import generate, rate
from mines.solvers.review import review_game

SMALL = question(position("?1?1????", 2))


def faults(server, cases, clients):
    answered = send_all(server.url, cases, clients)
    assert len(answered) == len(cases)
    return [fault for case, response in answered if (fault := case.fault(response))]


def test_mixed_requests_get_the_librarys_answers(server):
    assert faults(server, mixed_cases(75, seed=1), clients=2) == []


def test_every_malformed_request_is_refused_with_a_message(server):
    assert faults(server, bad_cases(), clients=1) == []


def test_analysis_of_a_known_position(client):
    answer = client.post("/api/analyze", json=SMALL).json()
    assert answer["layouts"] == "4"
    assert answer["probabilities"][0][:3] == [0.25, None, 0.75]


def test_a_backend_takes_its_options_but_no_module(client):
    answer = client.post("/api/analyze", json=SMALL | {"backend": "dfs,order=row"}).json()
    assert (answer["backend"], answer["layouts"]) == ("dfs,order=row", "4")
    for path, asked in ("analyze", {"backend": "dfs,os:x"}), ("choose", {"strategy": "best,os:x"}):
        refusal = client.post(f"/api/{path}", json=SMALL | asked)
        assert refusal.status_code == 400 and "only a built-in" in refusal.json()["error"]


def test_a_count_may_be_longer_than_python_prints(client):
    answer = client.post("/api/analyze", json={"rows": ["?" * 150] * 150, "mine_count": 5000})
    assert len(answer.json()["layouts"]) > 4300


@pytest.mark.parametrize("rows", ["1?/??/??", "1?"])
def test_no_guess_is_advised_while_a_cell_is_safe_or_the_game_is_won(client, rows):
    assert client.post("/api/advise", json=question(position(rows, 1))).json()["guesses"] == []


def test_the_search_for_a_guess_gets_the_requests_time(monkeypatch):
    def study(position, effort, trust_flags, deadline, cells):
        raise deadline.error()

    monkeypatch.setattr("mines.solvers.strategies.advice.weigh", study)
    with pytest.raises(LimitError, match="timeout of 500 s"):
        tasks.advise(AdviceQuestion(rows=["1?", "??"], mine_count=1), 500)


@pytest.mark.parametrize(
    ("asked", "best", "no_move"),
    [
        ({"rows": ["0???"], "mine_count": 1, "uncertain": [[0, 1]]}, None, "doubted"),
        ({"rows": ["?1?1??"], "cropped": ["right"], "density": 0.2}, [0, 0], None),
        ({"rows": ["?1?1??"], "cropped": ["right"]}, None, "needs-probabilities"),
    ],
)
def test_the_move_is_that_of_the_command(client, mines, asked, best, no_move):
    answer = client.post("/api/analyze", json=asked).json()
    assert (answer["best"] and answer["best"]["cell"], answer["no_move"]) == (best, no_move)
    density = ["--density", asked["density"]] if "density" in asked else []
    document = {"position" if key == "rows" else key: value for key, value in asked.items()}
    solved = json.loads(mines("solve", "-", "--json", *density, stdin=json.dumps(document)).stdout)
    assert (solved["best"], solved["no_move"]) == (answer["best"], no_move)


def test_an_uncertain_cell_is_never_the_move(client):
    asked = question(position("0?/??/??", 1), uncertain=[[0, 1], [1, 0]])
    assert client.post("/api/analyze", json=asked).json()["best"]["cell"] == [1, 1]
    assert client.post("/api/hint", json=asked).json()["proof"]["hint"]["cell"] == [1, 1]
    asked = question(position("1?/??", 1), uncertain=[[0, 1], [1, 0]])
    guesses = client.post("/api/advise", json=asked).json()["guesses"]
    assert [guess["cell"] for guess in guesses] == [[1, 1]]
    assert client.post("/api/analyze", json=asked | {"uncertain": [[9, 9]]}).status_code == 200


@pytest.mark.parametrize("host", ["localhost", "localhost:9", "127.0.0.1:9"])
def test_own_names_pass_on_any_port(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("/api/analyze", json=SMALL, headers=headers).status_code == 200


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/api/status"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "mines.example"},
        {"Host": "localhost.mines.example"},
        {"Host": "127.0.0.1:80@mines.example"},
        {"Host": "mines.example", "Origin": "http://mines.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9"},
    ],
)
def test_foreign_hosts_and_origins_are_refused_everywhere(client, path, headers):
    response = client.get(path, headers=headers)
    assert (response.status_code, response.json()["kind"]) == (403, "refused")


@pytest.mark.parametrize(("path", "limit"), [("analyze", MAX_JSON_BYTES), ("read", MAX_FILE_BYTES)])
def test_a_body_without_a_declared_length_is_limited_too(client, path, limit):
    response = client.post(f"/api/{path}", content=iter([b" " * limit, b" "]))
    assert response.status_code == 413
    assert f"{limit:,}" in response.json()["error"]


def test_the_largest_position_fits_the_limit(client):
    response = client.post("/api/analyze", json={"rows": ["?" * 200] * 200})
    assert response.status_code == 200


def test_a_board_too_large_for_the_page_is_a_limit(client):
    responses = [
        client.post("/api/read", content=b"?" * 201),
        client.post("/api/deal", json={"level": "201x2x1", "first_click": [0, 0]}),
        client.post("/api/review", content=write_record(record("*" + "." * 200))),
    ]
    assert [response.json()["kind"] for response in responses] == ["limit"] * 3


def test_a_hard_position_times_out_with_a_message(client):
    response = client.post("/api/analyze", json=question(lattice(7, 199), timeout=0.001))
    assert (response.status_code, response.json()["kind"]) == (422, "limit")
    assert "timeout of 0.001 s" in response.json()["error"]


def test_a_failed_count_still_gives_the_proven_cells(client):
    response = client.post("/api/analyze", json=question(uncountable()))
    answer = response.json()
    assert (response.status_code, answer["kind"]) == (422, "limit") and "too wide" in answer[
        "error"
    ]
    assert answer["safe"] == [[0, 1], [1, 0]] and answer["complete"]
    assert answer["best"]["cell"] == [0, 1] and answer["probabilities"] is None


def test_a_reviews_changes_rebuild_each_position(client):
    game = record("*.../..../...*", ("open", 0, 1), ("flag", 0, 0), ("chord", 0, 1), ("open", 2, 3))
    answer = client.post("/api/review", content=write_record(game)).json()
    grid, rebuilt = [["?"] * 4 for _ in range(3)], []
    for changes in answer["changes"]:
        for row, col, symbol in changes:
            grid[row][col] = symbol
        rebuilt.append(["".join(row) for row in grid])
    reviewed = review_game(game)
    assert rebuilt == [click.position.rows() for click in reviewed.clicks] + [reviewed.final.rows()]


def test_deals_without_a_seed_differ_and_name_their_seed(client):
    body = {"level": "expert", "first_click": [5, 6]}
    first, second = (client.post("/api/deal", json=body).json() for _ in range(2))
    assert first["mine_cells"] != second["mine_cells"]
    assert client.post("/api/deal", json=body | {"seed": first["seed"]}).json() == first
    assert Board.from_cells(30, 16, first["mine_cells"]).clues()[5, 6] == 0


def test_a_deal_takes_the_generators_options_and_can_be_rated(client):
    options = {"three_bv": [40, None], "hard_steps": 1, "no_mine_total": True, "seed": 4}
    body = {"level": "intermediate16", "first_click": "random"} | options
    dealt = client.post("/api/deal", json=body).json()
    board = generate("intermediate16", "random", **options | {"three_bv": (40, None)})
    assert list(map(tuple, dealt["mine_cells"])) == cells_where(board.is_mine)
    assert dealt["three_bv"] >= 40 and dealt["rating"]["steps"] == rate(board).steps
    given = {key: dealt[key] for key in ("width", "height", "mine_cells", "first_click")}
    assert client.post("/api/rate", json=given).json() == dealt["rating"]
    drawn = client.post("/api/rate", json=given | {"first_click": "random", "seed": 7}).json()
    assert tuple(drawn["first_click"]) == rate(board, "random", seed=7).first_click


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("deal", {"level": "beginner", "first_click": [0, 0], "three_bv": [500, 600]}, "3BV"),
        ("deal", {"level": "3x3x1", "first_click": [1, 1]}, "1 mine does not fit"),
        ("rate", {"width": 2, "height": 1, "mine_cells": [[0, 2]]}, "(0,2)"),
        ("rate", {"width": 2, "height": 1, "mine_cells": [[0, 1]], "first_click": [0, 1]}, "mine"),
        ("advise", SMALL | {"cells": [[0, 1]]}, "open already"),
    ],
)
def test_an_impossible_request_names_its_cause(client, path, body, cause):
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code == 400 and cause in response.json()["error"]


def test_a_cell_is_scored_against_a_safe_one(client):
    body = question(position("1?/??/??", 1), cells=[[0, 1]])
    safe, own = client.post("/api/advise", json=body).json()["guesses"]
    assert (safe["probability"], own["cell"]) == (0, [0, 1])
    assert own["win_estimate"] <= safe["win_estimate"]


def test_the_model_has_the_commands_constraints(client, mines):
    shown = position("1?????0/???????/2???3??/??????3", 9)
    printed = json.loads(mines("model", "-", "--json", stdin=str(shown)).stdout)
    answer = client.post("/api/model", json=question(shown)).json()
    for key in "variables", "constraints", "settled_safe", "settled_mines":
        assert answer[key] == printed[key] != []
    assert [c["groups"] for c in answer["components"]] == [
        c["groups"] for c in printed["components"]
    ]


def test_every_endpoint_is_typed_and_documented(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    manual = (Path(__file__).parents[3] / "docs" / "web.md").read_text(encoding="utf-8")
    assert set(paths) == {f"/api/{name}" for name in ("status", *TASKS)}
    for path, methods in paths.items():
        (operation,) = methods.values()
        assert "$ref" in operation["responses"]["200"]["content"]["application/json"]["schema"]
        assert path in manual


def test_nothing_comes_from_another_host(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
    texts = [path.read_text(encoding="utf-8") for path in STATIC.rglob("*.*")]
    assert set(re.findall(r"https?://[^\"\s]+", "".join(texts))) == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize("path", ["%2e%2e/app.py", "js", "%00", "x" * 300])
def test_only_the_pages_files_are_served(client, path):
    assert client.get(f"/static/{path}").status_code == 404


def test_the_page_takes_square_grids_only(client):
    played = write_record(Record(Board([[False, True]], grid="hex"), ()))
    for response in (
        client.post("/api/read", content=b"2x1x1 hex\n1?"),
        client.post("/api/review", content=played),
        client.post("/api/deal", json={"level": "beginner hex", "first_click": [0, 0]}),
    ):
        assert "the page is for square grids only" in response.json()["error"]


@pytest.mark.parametrize("name", ["analyze", "hint", "advise", "model", "help"])
def test_every_timeout_comes_with_its_remedy(name):
    question = {"rows": ["1???", "??2?", "?1??"], "mine_count": 3}
    reply = dispatch.answer(name, dispatch.parse(name, json.dumps(question).encode(), {}), 1e-9)
    remedies = json.loads(reply[1])["notice"]["remedies"]
    assert "ALLOW_MORE_TIME" in [remedy["action"] for remedy in remedies]

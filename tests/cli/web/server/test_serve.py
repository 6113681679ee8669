import signal
import socket
import subprocess
import sys

import pytest
from support.exact import lattice
from support.serving import running_server

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx")


def test_a_port_in_use_is_named(mines):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = mines("serve", "--port", port, "--no-browser")
    assert result.exit_code == 2
    assert f"port {port}: it is in use" in result.stderr


def test_without_a_port_a_taken_one_is_passed_over(monkeypatch):
    from mines.cli.web.server import launch

    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(launch, "USUAL_PORT", taken.getsockname()[1])
        with launch.listen(None) as listener:
            host, port = listener.getsockname()
    assert host == "127.0.0.1"
    assert port != launch.USUAL_PORT


@pytest.mark.parametrize("option", ["--port=65536", "--port=-1", "--timeout=0", "--timeout=nan"])
def test_bad_options(mines, option):
    result = mines("serve", option, "--no-browser")
    assert result.exit_code == 2
    assert option.split("=")[0] in result.stderr


def test_a_missing_extra_is_named(mines, monkeypatch):
    monkeypatch.setattr("mines.cli.commands.serve.find_spec", lambda name: None)
    result = mines("serve")
    assert result.exit_code == 2
    assert ".[web]" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_ends_the_server_and_its_workers_in_the_middle_of_a_count():
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    hard = {"rows": lattice(13, 199).rows(), "mine_count": 1000}
    options = {"stderr": subprocess.PIPE, "preexec_fn": as_in_a_terminal}
    with (
        running_server("--timeout", "3600", **options) as (url, process),
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        assert client.post("/api/analyze", json={"rows": ["1?"]}, timeout=120).status_code == 200
        request = client.build_request("POST", "/api/analyze", json=hard)
        head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
        with socket.create_connection(("127.0.0.1", request.url.port)) as waiting:
            waiting.sendall(f"POST /api/analyze HTTP/1.1\r\n{head}\r\n".encode() + request.content)
            client.get("/api/status", timeout=120)
            process.send_signal(signal.SIGINT)
            # The workers share this pipe, so it ends only when they all have.
            said = process.communicate(timeout=60)[1]
    assert process.returncode == 0
    assert said == "The page is at that address. Ctrl-C stops the server.\n"

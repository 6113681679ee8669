"""Listening on 127.0.0.1 until Ctrl-C."""

import errno
import socket

import uvicorn

from mines.cli.web.server.app import create_app
from mines.game import InputError

HOST = "127.0.0.1"
USUAL_PORT = 8099


def listen(port: int | None) -> socket.socket:
    """A socket on `port`. Without one: on the usual port, or on any if that is taken."""
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"--port takes a number from 0 to 65535, not {port}")
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(f"cannot listen on port {port}: {cause}; give another --port") from None
    # Connections inherit this. Without it a body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Hanging up ends each request, where uvicorn would wait for a hard position.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def run(listener: socket.socket, timeout: float) -> None:
    config = uvicorn.Config(
        create_app(timeout), log_level="error", ws="none", proxy_headers=False, server_header=False
    )
    _Server(config).run([listener])

"""The static site under a subfolder of a plain file server, and its engine in a browser."""

import base64
import json
import os
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = os.environ.get("MINES_SITE")  # a folder that tools/build_site.py wrote
SUBFOLDER = "/some/where/"

_ASK_ALL = """async ([questions, module]) => {
  const { ask } = await import(module);
  const asked = JSON.parse(questions).map(([name, question]) => {
    const isFile = typeof question === "string";
    const bytes = isFile && Uint8Array.from(atob(question), (c) => c.charCodeAt(0));
    return ask(name, isFile ? new Blob([bytes]) : question).catch((error) => ({ ...error }));
  });
  return JSON.stringify(await Promise.all(asked));
}"""


class Host(ThreadingHTTPServer):
    """Python's own file server, which sends no special headers."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        self.sent = []  # the files, in order
        self.refuses = lambda path: False  # whether to hang up on a request

    def handle_error(self, request, client_address):
        """A browser that leaves a page hangs up in mid-file, which is no fault."""


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.server.refuses(self.path):
            super().do_GET()

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        is_ours = path.startswith(SUBFOLDER)
        return super().translate_path(path.removeprefix(SUBFOLDER) if is_ours else "missing")

    def copyfile(self, source, outputfile):
        self.server.sent.append(Path(getattr(source, "name", "")))
        super().copyfile(source, outputfile)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def ask_all(tab, questions, module="./engine.js"):
    """Each answer or failure of engine.js, for (name, dict or a file's bytes) asked all at once."""
    text = json.dumps(questions, default=lambda file: base64.b64encode(file).decode())
    return json.loads(tab.evaluate(_ASK_ALL, [text, module]))


def ask(tab, name, question, module="./engine.js"):
    return ask_all(tab, [(name, question)], module)[0]

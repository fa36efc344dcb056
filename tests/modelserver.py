"""A stand-in for a language model, on loopback, and a keyring that lives in memory."""

import json
import select
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from keyring.backend import KeyringBackend

KEY = "sk-test-0123456789abcdef"


class MemoryKeyring(KeyringBackend):
    priority = 1

    def __init__(self):
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get(username)

    def set_password(self, service, username, password):
        self.kept[username] = password

    def delete_password(self, service, username):
        del self.kept[username]


class Reply(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


class Held(NamedTuple):
    """Sent once the server's `release` is set, unless the client has hung up by then."""

    reply: object = "Too late."


def said(content, finish="stop", **more):
    return Reply({"choices": [{"message": {"role": "assistant", "content": content, **more}, "finish_reason": finish}]})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.asked.append({"path": self.path, "key": self.headers["Authorization"], **body})
        reply = server.replies.pop(0) if server.replies else Reply({"error": "no reply is scripted"}, 500)
        reply = reply() if callable(reply) else reply
        if isinstance(reply, Held):
            while not server.release.is_set():
                if select.select([self.connection], [], [], 0.02)[0]:
                    return server.hung_up.set()
            server.release.clear()
            reply = reply.reply
        if reply is None:
            return
        body, status, headers = said(reply) if isinstance(reply, str) else reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (*headers, ("Content-Length", len(data))):
            self.send_header(name, value)
        with suppress(OSError):
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *details):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.asked = [], []
        self.release, self.hung_up = threading.Event(), threading.Event()

    def will(self, *replies):
        """Each is text, a `Reply`, a `Held`, None to hang up, or a function that gives one."""
        self.replies += replies

    def prompt(self, number=-1):
        return self.asked[number]["messages"][-1]["content"]


@contextmanager
def serving():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

"""The studio's web server. It listens on loopback, and answers only to its own page."""

import json
import secrets
import socket
import socketserver
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from samurai_sim.studio.controls import static
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, language, overriding

MOST_BYTES = 2_000_000
TOKEN_HEADER = "X-Studio-Token"

_LOOPBACK = "127.0.0.1"
_PAGES = {
    "/": ("index.html", "text/html"),
    "/app.js": ("app.js", "text/javascript"),
    "/studio.css": ("studio.css", "text/css"),
}
"""All that is ever served. No path in a request reaches the disk."""
_GUARDS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LINGER_SECONDS = 2.0


class Server(socketserver.ThreadingTCPServer):
    """Passes each request of its page to `answer`. Port 0 is any free one."""

    daemon_threads = True
    request_queue_size = 32
    allow_reuse_address = sys.platform != "win32"  # there, it would let a second program take the same port

    def __init__(self, answer: Callable[[dict[str, Any]], dict[str, Any]], port: int = 0) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise ScenarioError(Reason("server.port", port=port, cause=error.strerror or str(error))) from None
        self.answer, self.token, self.lang = answer, secrets.token_urlsafe(24), language()
        self.host = f"{_LOOPBACK}:{self.server_address[1]}".removesuffix(":80")  # as a browser writes it
        self.origin = f"http://{self.host}"

    @property
    def address(self) -> str:
        """What to open. A browser sends a fragment to nobody, so the token stays out of logs and referrers."""
        return f"{self.origin}/#token={self.token}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # browsers drop connections all the time
            super().handle_error(request, client_address)


class _RefusedError(Exception):
    def __init__(self, status: HTTPStatus, why: Reason) -> None:
        self.status, self.why = status, why


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or each answer waits 40 ms
    timeout = 120

    def do_GET(self) -> None:
        self._serve(self._page)

    def do_POST(self) -> None:
        self._serve(self._call)

    def version_string(self) -> str:
        return "samurai-sim"

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is the user's."""

    def _serve(self, make: Callable[[], tuple[bytes, str]]) -> None:
        with overriding(self.server.lang):
            try:
                # Another Host is a page whose own name has been pointed at this machine.
                self._require("Host", self.server.host)
                self._send(HTTPStatus.OK, *make())
            except _RefusedError as refusal:
                self.close_connection = True
                self._send(refusal.status, str(refusal.why).encode(), "text/plain")
                self._linger()

    def _page(self) -> tuple[bytes, str]:
        if "Origin" in self.headers:
            self._require("Origin", self.server.origin)
        if (page := _PAGES.get(self.path.partition("?")[0])) is None:
            raise _RefusedError(HTTPStatus.NOT_FOUND, Reason("server.not_found"))
        if self.headers.get("Content-Length", "0") != "0" or "Transfer-Encoding" in self.headers:
            raise _RefusedError(HTTPStatus.BAD_REQUEST, Reason("server.unreadable"))
        return static(page[0]).encode(), page[1]

    def _call(self) -> tuple[bytes, str]:
        self._require("Origin", self.server.origin)
        self._require(TOKEN_HEADER, self.server.token)
        if self.path != "/api":
            raise _RefusedError(HTTPStatus.NOT_FOUND, Reason("server.not_found"))
        return json.dumps(self.server.answer(self._request()), separators=(",", ":")).encode(), "application/json"

    def _require(self, header: str, value: str) -> None:
        given = self.headers.get_all(header, [])
        if len(given) != 1 or not secrets.compare_digest(str(given[0]).encode(errors="replace"), value.encode()):
            raise _RefusedError(HTTPStatus.FORBIDDEN, Reason("server.forbidden"))

    def _request(self) -> dict[str, Any]:
        length = ",".join(self.headers.get_all("Content-Length", []))
        if not (length.isascii() and length.isdigit()) or "Transfer-Encoding" in self.headers:
            raise _RefusedError(HTTPStatus.LENGTH_REQUIRED, Reason("server.unreadable"))
        if float(length) > MOST_BYTES:
            raise _RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, Reason("server.too_large", most=MOST_BYTES))
        with suppress(ValueError, RecursionError):
            if isinstance(request := json.loads(self.rfile.read(int(length))), dict):
                return request
        raise _RefusedError(HTTPStatus.BAD_REQUEST, Reason("server.unreadable"))

    def _send(self, status: HTTPStatus, body: bytes, kind: str) -> None:
        self.send_response(status)
        closing = {"Connection": "close"} if self.close_connection else {}
        about = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for header, value in (about | closing | _GUARDS).items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body)

    def _linger(self) -> None:
        """Drop what is still arriving, for a moment. Closing on unread data would lose the refusal itself."""
        deadline = time.monotonic() + _LINGER_SECONDS
        self.connection.shutdown(socket.SHUT_WR)
        self.connection.settimeout(_LINGER_SECONDS)
        while time.monotonic() < deadline and self.connection.recv(65536):
            pass

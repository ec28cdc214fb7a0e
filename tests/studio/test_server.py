"""The studio's server answers its own page, and nobody else. Each test starts its own, on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import samurai_sim as ss
from samurai_sim.studio.server import MOST_BYTES, TOKEN_HEADER, Server


class Page:
    """Asks as the studio's own page does, but for the headers that it is told to change or, with None, to drop."""

    def __init__(self, address):
        parts = urlsplit(address)
        self.port, self.token = parts.port, parts.fragment.removeprefix("token=")
        self.headers = {"Host": parts.netloc, "Origin": f"http://{parts.netloc}", TOKEN_HEADER: self.token}

    def ask(self, method="POST", path="/api", body=b'{"do": "words"}', headers=()):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        body = body if method == "POST" else b""
        connection.putrequest(method, path, skip_host=True)
        for name, value in {**self.headers, "Content-Length": len(body), **dict(headers)}.items():
            if value is not None:
                connection.putheader(name, str(value).format(port=self.port))
        connection.endheaders(body)
        with connection.getresponse() as response:
            response.text = response.read().decode()
        connection.close()
        return response


@pytest.fixture
def heard():
    return []


@pytest.fixture
def server(heard):
    with Server(lambda request: heard.append(request) or {"secret": "table"}) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(server):
    return Page(server.address)


def test_its_own_page_is_answered_on_loopback(server, page, heard):
    assert json.loads(page.ask().text) == {"secret": "table"} and heard == [{"do": "words"}]
    assert server.socket.getsockname()[0] == "127.0.0.1" and len(page.token) >= 32


@pytest.mark.parametrize(
    ("header", "value"),
    [
        *((TOKEN_HEADER, token) for token in (None, "", "guess", "é")),
        *(("Origin", origin) for origin in (None, "null", "http://127.0.0.1", "http://127.0.0.1:{port}0")),
        *(("Origin", origin) for origin in ("https://127.0.0.1:{port}", "http://localhost:{port}")),
        *(("Host", host) for host in (None, "127.0.0.1", "other.invalid:{port}", "127.0.0.1:{port}.other.invalid")),
    ],
)
def test_a_wrong_token_origin_or_host_is_refused(page, heard, header, value):
    refusal = page.ask(headers={header: value})
    assert refusal.status == 403 and "may not use the studio" in refusal.text and not heard


@pytest.mark.parametrize("path", ["/", "/app.js", "/studio.css"])
def test_its_files_hold_no_token_and_cannot_be_framed_or_borrowed(page, path):
    file = page.ask("GET", path, headers={"Origin": None, TOKEN_HEADER: None})
    assert file.status == 200 and page.token not in file.text
    assert "frame-ancestors 'none'" in file.headers["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in file.headers
    assert page.ask("GET", path, headers={"Host": "other.invalid"}).status == 403
    assert page.ask("GET", path, headers={"Origin": "http://other.invalid"}).status == 403


@pytest.mark.parametrize("path", ["/api", "/table.toml", "/../server.py", "/%2e%2e/server.py", "/static/app.js"])
def test_no_other_file_is_served(page, path):
    Path("table.toml").touch()
    assert page.ask("GET", path).status == 404


def test_no_other_page_is_given_leave_to_ask(page, heard):
    preflight = page.ask("OPTIONS", headers={"Origin": "http://other.invalid"})
    assert preflight.status == 501 and "Access-Control-Allow-Origin" not in preflight.headers and not heard


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        pytest.param(b" " * (2 * MOST_BYTES), {}, 413, id="oversized"),
        pytest.param(b"[" * 100_000, {}, 400, id="nested"),
        (b"{}", {"Content-Length": "9" * 5000}, 413),
        (b"{}", {"Content-Length": "-1"}, 411),
        (b"{}", {"Content-Length": None}, 411),
        (b"{}", {"Transfer-Encoding": "chunked"}, 411),
        (b"[1]", {}, 400),
        (b"\xff{", {}, 400),
    ],
)
def test_an_oversized_or_unreadable_request_is_refused_and_the_next_is_served(
    page, heard, capsys, body, headers, status
):
    assert page.ask(body=body, headers=headers).status == status and not heard
    assert page.ask().status == 200 and not capsys.readouterr().err


def test_a_port_that_is_taken_or_absurd_gets_a_clear_error(cli, page):
    status, _, error = cli("studio", "--no-browser", "--port", page.port)
    assert status == 2 and f"{page.port} cannot be used" in error
    status, _, error = cli("studio", "--no-browser", "--port", 70000)
    assert status == 2 and "65535" in error


def test_a_file_that_could_never_be_saved_is_refused_before_any_work(cli):
    status, _, error = cli("studio", "nowhere/ford.toml", "--no-browser")
    assert status == 2 and "folder" in error


def test_a_name_with_no_suffix_opens_the_file_that_it_was_saved_as(cli, book):
    book.save("ford.toml")
    status, _, error = cli("studio", "ford", "--no-browser", "--shooter", "Shoot")
    assert status == 2 and '"Shot"' in error  # a suggestion that only the file can give


@contextmanager
def command(*arguments):
    line = [sys.executable, "-m", "samurai_sim", "studio", "--no-browser", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A background job inherits deafness to Ctrl+C.
    with subprocess.Popen(line, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes) as process:
        try:
            yield process, Page(next(printed for printed in process.stdout if printed.startswith("http")).strip())
        finally:
            process.kill()


@pytest.mark.skipif(os.name == "nt", reason="it sends Ctrl+C as a signal")
def test_the_command_starts_a_missing_file_afresh_and_stops_at_ctrl_c():
    with command("ford.toml", "--set", "hit_on=5") as (process, page):
        assert not Path("ford.toml").exists()
        page.ask(body=json.dumps({"do": "save", "path": "other.toml", "view": "a", "id": 1}).encode())
        page.ask(body=json.dumps({"do": "save", "view": "a", "id": 2}).encode())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0 and not process.stderr.read()
    assert [path.name for path in Path().iterdir()] == ["ford.toml"] and ss.load("ford.toml").rules.hit_on == 5

import json
import socket
from unittest.mock import MagicMock

import pytest

import rizume
from rizume.web import server
from tests.web.serving import PUZZLE, serving

JSON = {"content-type": "application/json"}
MOST = 50_000


@pytest.fixture(scope="module")
def client():
    with serving(workers=1, body_bytes=MOST, answer_bytes=MOST, upload_seconds=1) as client:
        yield client


def solve(client, **headers):
    return client.post("/api/sudoku/solve", json={"puzzle": PUZZLE}, headers=headers)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "localhost.other.example", "origin": "http://localhost.other.example"},
        {"host": "other.example@localhost"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    response = solve(client, **headers)
    assert (response.status_code, response.json()["error"]) == (403, "forbidden")


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "[::1]"])
def test_the_pages_own_requests_pass(client, name):
    host = f"{name}:{client.base_url.port}"
    assert solve(client, host=host, origin=f"http://{host}").status_code == 200


def test_a_form_cannot_post(client):
    body = json.dumps({"puzzle": PUZZLE})
    for headers in ({"content-type": "text/plain"}, {}):
        assert client.post("/api/sudoku/solve", content=body, headers=headers).status_code == 415


def test_every_response_has_the_policy(client):
    for response in (client.get("/"), client.get("/nothing"), solve(client), solve(client, host="x")):
        policy = response.headers["content-security-policy"]
        assert "script-src 'self';" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["..%2Fapp.py", "%2e%2e/app.py", "%00", "x" * 5000, "", "/app.py"])
def test_only_the_pages_files_are_served(client, path):
    assert client.get(f"/static/{path}").status_code == 404


def test_sizes_are_limited(client):
    body = json.dumps({"puzzle": PUZZLE}).encode().ljust(MOST)
    for content, status in [(body, 200), (body + b" ", 413), (iter([body]), 200), (iter([body, b" "]), 413)]:
        assert client.post("/api/sudoku/solve", content=content, headers=JSON).status_code == status
    assert "answer" in client.ask("magic/make", 413, order=100)["reason"]


def test_a_request_that_never_ends_is_dropped(client):
    with socket.create_connection((client.base_url.host, client.base_url.port), 30) as connection:
        connection.sendall(
            b"POST /api/sudoku/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 20_000,
        b'{"trace": {"steps": %b}}' % (b"[" * 700 + b"]" * 700),
        b'{"trace": "\\ud800", "\\ud800": 1}',
        b'{"trace": "", "timeout": NaN}',
        b'{"timeout": %b}' % (b"9" * 9000),
    ],
    ids=range(9),
)
def test_a_malformed_body_gets_a_reason(client, body):
    response = client.post("/api/sudoku/verify", content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert response.json()["reason"]


@pytest.mark.parametrize(("host", "warns"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_any_host_but_loopback_gets_a_warning(monkeypatch, capsys, host, warns):
    listener = MagicMock()
    listener.__enter__().getsockname.return_value = host, 8000
    monkeypatch.setattr(server, "_listen", lambda *_: listener)
    monkeypatch.setattr(server, "make_app", MagicMock())
    monkeypatch.setattr(server._Server, "run", lambda *_: None)
    rizume.serve(host)
    assert ("no password" in capsys.readouterr().err) == warns


def test_a_wrong_method_is_told_the_right_ones(client):
    assert client.put("/api/jobs/1").headers["allow"] == "GET, DELETE"

import hashlib
import logging
import socket
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from dictemb.errors import DictembError
from dictemb.storage import downloads
from dictemb.storage.downloads import fetch

CONTENT = b"word,definition\n" * 10_000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.server.refusals:
            self.send_response(429)
            self.send_header("Retry-After", self.server.refusals.pop(0))
            self.end_headers()
            return
        self.send_response(404 if self.path == "/missing" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        if self.path != "/missing":
            self.wfile.write(CONTENT[:1000] if self.path == "/cut" else CONTENT)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("DICTEMB_OFFLINE")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.refusals, server.waits = [], []
        monkeypatch.setattr(downloads, "time", SimpleNamespace(sleep=server.waits.append))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_its_size_is_stated(server, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    for _ in range(2):
        path = fetch("a/b.csv", f"{server.url}/whole", SHA256, "160 KB")
    assert (path, path.read_bytes()) == (tmp_path / "data" / "a" / "b.csv", CONTENT)
    assert server.requests == ["/whole"]
    assert "160 KB" in caplog.text


@pytest.mark.parametrize(
    ("route", "sha256", "cause"),
    [("cut", None, "connection was cut"), ("whole", "0" * 64, "wrong checksum"), ("missing", SHA256, "404")],
)
def test_a_failed_download_leaves_nothing_and_can_be_repeated(server, tmp_path, route, sha256, cause):
    with pytest.raises(DictembError, match=rf"{cause}.*put it at .*b\.csv"):
        fetch("b.csv", f"{server.url}/{route}", sha256)
    assert server.waits == ([1, 2, 4, 8] if route == "cut" else [])
    assert not [path for path in (tmp_path / "data").iterdir() if path.suffix != ".lock"]
    assert fetch("b.csv", f"{server.url}/whole", SHA256).read_bytes() == CONTENT


@pytest.mark.usefixtures("server")
def test_with_no_network_it_says_which_file_to_put_where(monkeypatch):
    monkeypatch.setattr(downloads, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(DictembError, match=r"cannot be reached\. Get http.* and put it at .*b\.csv"):
            fetch("b.csv", f"http://127.0.0.1:{deaf.getsockname()[1]}/b.csv", SHA256)


def test_offline_never_asks(server, monkeypatch):
    monkeypatch.setenv("DICTEMB_OFFLINE", "1")
    with pytest.raises(DictembError, match="put it at"):
        fetch("b.csv", f"{server.url}/whole", SHA256)
    assert server.requests == []


def test_a_read_only_data_folder_sends_the_download_to_the_cache(server, tmp_path):
    (tmp_path / "data").mkdir(exist_ok=True)
    (tmp_path / "data").chmod(0o555)
    for _ in range(2):
        assert fetch("b.csv", f"{server.url}/whole", SHA256) == tmp_path / "cache" / "b.csv"
    assert not list((tmp_path / "data").iterdir())
    assert len(server.requests) == 1


def test_a_busy_server_is_asked_again_when_it_says(server):
    server.refusals += ["7", formatdate(time.time() + 30, usegmt=True), "soon"]
    assert fetch("b.csv", f"{server.url}/whole", SHA256).read_bytes() == CONTENT
    assert server.waits == [7, pytest.approx(30, abs=5), 4]
    server.refusals.append("3600")
    with pytest.raises(DictembError, match=r"429.*3600 s"):
        fetch("c.csv", f"{server.url}/whole", SHA256)

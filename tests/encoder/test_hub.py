"""Hugging Face's real client, against a small hub of our own."""

import hashlib
import json
import socket
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from dictemb.encoder import ENGLISH, SentenceModel
from dictemb.encoder.hub import REVISIONS, NoHubError, locate
from dictemb.errors import DictembError
from dictemb.storage.network import obstacle
from tests.encoder.networks import write_modules

COMMIT = REVISIONS[ENGLISH]


@pytest.fixture
def hub(bert, tmp_path, monkeypatch):
    (bert / "own.py").touch()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def do_HEAD(self):
            server.asked.append(self.path)
            if server.page:
                body = b"<!DOCTYPE html><html>Please log in</html>"
            elif self.path.startswith("/api/"):
                files = [{"rfilename": path.relative_to(bert).as_posix()} for path in bert.rglob("*.*")]
                body = json.dumps({"id": "a/b", "sha": COMMIT, "siblings": files}).encode()
            else:
                body = (bert / self.path.split("/", 5)[5]).read_bytes()
            self.send_response(server.refusals.pop() if server.refusals else 200)
            headers = {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha1(body).hexdigest(), "Retry-After": 0}
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            return body

        def log_message(self, *arguments):
            pass

    def move(port):
        address = f"http://127.0.0.1:{port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.refusals, server.move, server.page = [], [], move, False
    move(server.server_port)
    for name in ("HF_ENDPOINT", "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    # Or the client would add a request of its own to whichever test comes first.
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setenv("DICTEMB_OFFLINE", "0")
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


def test_a_default_encoder_is_fetched_at_its_pinned_revision_and_only_once(hub):
    SentenceModel.open(ENGLISH)
    assert hub.asked and all(COMMIT in path for path in hub.asked)
    assert not any(path.endswith("own.py") for path in hub.asked)
    hub.asked.clear()
    SentenceModel.open(ENGLISH, int8=False)
    assert not hub.asked


def test_offline_uses_what_was_downloaded_and_asks_for_nothing(hub, bert, monkeypatch):
    write_modules(bert, ("Pooling", {"pooling_mode": "max"}))
    SentenceModel.open("some/encoder")
    hub.asked.clear()
    monkeypatch.setenv("DICTEMB_OFFLINE", "1")
    assert SentenceModel.open("some/encoder").pooling.modes == ["max"]
    with pytest.raises(DictembError, match="DICTEMB_OFFLINE forbids downloads"):
        SentenceModel.open(ENGLISH)
    assert not hub.asked


def test_a_hub_that_cannot_be_reached_fails_at_once(hub):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub.move(closed.getsockname()[1])
        start = time.monotonic()
        with pytest.raises(DictembError, match="Hugging Face cannot be reached"):
            SentenceModel.open(ENGLISH)
    assert time.monotonic() - start < 20  # the client's own retries take minutes


def test_a_busy_hub_is_asked_again(hub):
    hub.refusals += [429, 503]
    assert SentenceModel.open("some/encoder").width == 32


@pytest.mark.parametrize(("name", "cause"), [("some/typo", "HTTP 404"), ("./typo", "no such folder")])
def test_a_wrong_name_is_explained(hub, name, cause):
    hub.refusals.append(404)
    with pytest.raises(DictembError, match=f"{name} cannot be loaded: .*{cause}"):
        SentenceModel.open(name)


@pytest.mark.parametrize(
    ("status", "cause"),
    [(200, "login page"), (403, "login page"), (511, "login page"), (407, "proxy asks for a login")],
)
def test_what_stands_in_the_way_is_named_and_the_cached_copy_is_used(hub, status, cause):
    cached = locate("some/encoder")
    hub.page = True
    hub.refusals += [status] * 2
    with pytest.raises(NoHubError, match=cause):
        locate(ENGLISH)
    assert locate("some/encoder") == cached


def test_a_default_encoders_name_is_never_blamed(hub):
    hub.refusals.append(404)
    with pytest.raises(NoHubError, match="does not hand out this public model"):
        locate(ENGLISH)


def test_a_proxy_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://ana:secret@127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", "")
    cause = obstacle(ConnectionError(), "https://hub.test")
    assert cause.startswith("the proxy 127.0.0.1:3128 cannot be reached") and "secret" not in cause


def test_a_certificate_is_found_below_the_clients_error():
    error = ConnectionError()
    error.__cause__ = ssl.SSLCertVerificationError()
    assert "certificate of hub.test is not trusted" in obstacle(error, "https://hub.test/a")

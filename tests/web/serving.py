"""`dictemb serve` in a process of its own, and servers in a thread that a test can stop and stall."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import uvicorn

DICTEMB = [sys.executable, "-c", "from dictemb.cli.main import main; main()"]


@contextmanager
def serving(model, *flags):
    command = [*DICTEMB, "serve", str(model), "--port", "0", *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


@contextmanager
def running(app, port=0):
    with socket.create_server(("127.0.0.1", port)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off"))
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def hosting(folder, port=0, before=lambda path: None, sending=lambda size: None):
    """A plain file host. `before` is told each path that is asked for, and may give a status to fail with.

    `sending` is told the size of each block of a file before it is sent, and may take its time.
    """

    class Files(SimpleHTTPRequestHandler):
        def send_head(self):
            if status := before(self.path):
                return self.send_error(status)
            # Its dates are in whole seconds, and a test publishes again sooner than that.
            del self.headers["If-Modified-Since"]
            return super().send_head()

        def copyfile(self, source, target):
            while block := source.read(1 << 14):
                sending(len(block))
                target.write(block)

        def handle(self):
            with suppress(ConnectionError):  # The browser has given up on a stalled request.
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Files, directory=str(folder))) as server:
        Thread(target=server.serve_forever, args=(0.02,)).start()
        server.block_on_close = False
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def port_of(address):
    return int(re.search(r":(\d+)/", address)[1])

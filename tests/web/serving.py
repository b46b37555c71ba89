"""`dictemb serve` in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager

DICTEMB = [sys.executable, "-c", "from dictemb.cli.main import main; main()"]


@contextmanager
def serving(model):
    with subprocess.Popen([*DICTEMB, "serve", str(model), "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
        finally:
            server.terminate()

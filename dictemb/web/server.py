"""Runs the explorer on a socket."""

import errno
import ipaddress
import socket
from contextlib import suppress
from typing import Any

import uvicorn

from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.text.lemmas import lemma
from dictemb.web.app import create_app


def serve(lexicon: Lexicon, host: str, port: int, **options: Any) -> None:
    """`options` are those of `create_app`."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        local = ipaddress.ip_address(address).is_loopback
        app = create_app(lexicon, {"localhost", host.lower(), address} if local else None, **options)
        lexicon.warm_up()
        lemma("a", lexicon.about.language)  # A language's first look-up can unpack millions of forms.
        shown = f"[{host}]" if ":" in host else host
        print(f"The explorer is at http://{shown}:{port}/ (Ctrl-C stops it)", flush=True)
        if not local:
            print("Anyone who can reach this address can read the dictionary.", flush=True)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise DictembError(
                f"Port {port} is in use. Give another with --port, or 0 for any free one."
            ) from None
        raise DictembError(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from None

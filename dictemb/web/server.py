"""Runs the explorer on a socket."""

import errno
import ipaddress
import logging
import socket
from collections.abc import Collection
from contextlib import suppress
from threading import Event, Thread

import uvicorn

from dictemb.errors import DictembError
from dictemb.project.edition import NotPublicError
from dictemb.project.project import AnySource
from dictemb.web.access import owners_key
from dictemb.web.app import create_app

log = logging.getLogger(__name__)


def serve(source: AnySource, host: str, port: int, origins: Collection[str] = ()) -> None:
    """It listens at once, and builds meanwhile. If the first build fails, it stops with that error."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        listening, key = ipaddress.ip_address(address), owners_key()
        hosts = {"localhost", host.lower(), address} if listening.is_loopback else None
        app = create_app(source, hosts, origins=origins, key=key)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
        stop, faults = Event(), list[DictembError]()

        def follow() -> None:
            state = app.state.readers.state(None)
            if isinstance(state.fault, NotPublicError) and listening.is_loopback:
                log.warning("%s Until then, only the owner's address shows it.", state.fault)
            elif state.fault:
                faults.append(state.fault)
                server.should_exit = True
            elif state.value.withholds:
                log.info("The dictionary withholds some text. Only the owner's address shows and reviews it.")
            app.state.readers.watch(stop)

        print(f"The explorer is at {_address(host, port)} (Ctrl-C stops it)", flush=True)
        if not listening.is_loopback:
            print("Anyone who can reach this address can read what is public of the dictionary.", flush=True)
        if listening.is_loopback or listening.is_unspecified:
            own = host if listening.is_loopback else "::1" if listening.version == 6 else "127.0.0.1"
            print(
                f"The owner's address, with all that is private: {_address(own, port)}?key={key}", flush=True
            )
        Thread(target=follow, daemon=True).start()
        Thread(target=app.state.owner.watch, args=(stop,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])
        stop.set()
        if faults:
            raise faults[0]


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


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

"""Who may read from the server, and who may write to it."""

import ipaddress
import os
import re
import secrets
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response
from fastapi.responses import JSONResponse

from dictemb.errors import DictembError
from dictemb.storage.cache import cache_folder

UNKNOWN = "Dictemb-Unknown"  # marks a refusal for a text with no known word
STALE = "Dictemb-Stale"  # marks a reply from the last state in which the file could be read
KEY_COOKIE, KEY_DAYS = "dictemb-key", 400  # the longest that browsers keep one
_PROXY_HEADER = re.compile(r"forwarded|via|x-forwarded-.*|x-real-ip|x-original-.*|.*-(connecting|client)-ip")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
    "Vary": "Origin, Cookie",
}

Answer = Callable[[Request], Awaitable[Response]]


def origin_of(site: str) -> str:
    """A site's address as a browser names it in the Origin header."""
    with suppress(ValueError):
        parts = urlsplit(site.strip())
        name = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in ("http", "https") and re.fullmatch(r"[\w.:-]+", name):
            port = "" if parts.port in (None, {"http": 80, "https": 443}[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{port}"
    raise DictembError(f"--allow-origin {site!r} does not name one site. Write it as https://example.org")


def guard(
    hosts: Collection[str] | None, origins: Collection[str], shared: Collection[str]
) -> Callable[[Request, Answer], Awaitable[Response]]:
    """`hosts` are the names to answer to. The sites `origins` may read the routes `shared`."""

    async def middleware(request: Request, answer: Answer) -> Response:
        if hosts is None or _host(request) in hosts:
            response = await answer(request)
        else:
            response = JSONResponse({"error": "This server answers only to localhost. See --host."}, 400)
        response.headers.update(_HEADERS | ({STALE: "true"} if hasattr(request.state, "stale") else {}))
        if (origin := request.headers.get("origin", "")) in origins and request.url.path in shared:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = STALE
        return response

    return middleware


def is_owner(request: Request) -> bool:
    """Whether the request seems to be made on this machine, and by no other site's page.

    Another site's name can be made to point at this machine, so the name must be local too. Most proxies
    add a header, and nginx speaks HTTP/1.0, but a tunnel leaves no trace. So what is withheld needs the key.
    """
    return (
        bool(request.client and _is_local(request.client.host))
        and _is_local(_host(request))
        and request.headers.get("origin", _own(request)) == _own(request)
        and request.scope["http_version"] != "1.0"
        and not any(map(_PROXY_HEADER.fullmatch, request.headers))
    )


def has_key(request: Request, key: str | None) -> bool:
    """In the address that `serve` prints, or in the cookie that opening it sets."""
    given = request.query_params.get("key") or request.cookies.get(KEY_COOKIE, "")
    return key is not None and is_owner(request) and secrets.compare_digest(given.encode(), key.encode())


def remember_key(response: Response, key: str) -> Response:
    response.set_cookie(KEY_COOKIE, key, max_age=KEY_DAYS * 24 * 3600, httponly=True, samesite="lax")
    return response


def owners_key() -> str:
    """The same at each start, so that a browser which has had it once keeps working."""
    path, key = cache_folder() / "explorer-key", secrets.token_hex(16)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(
            path, "x", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            file.write(key)
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{32}", kept := path.read_text("ascii")):
            return kept
    return key


def owner_only(request: Request) -> None:
    """A browser names the page behind every write, and no page can forge that."""
    if not is_owner(request) or (request.method != "GET" and "origin" not in request.headers):
        raise HTTPException(
            403, "Only the explorer's page, opened on its own machine at localhost, can review."
        )


def _own(request: Request) -> str:
    return f"{request.url.scheme}://{request.headers.get('host')}"


def _host(request: Request) -> str:
    return re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]").lower()


def _is_local(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"

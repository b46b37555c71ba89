"""Who may read from the server, and who may write to it."""

import ipaddress
import re
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response
from fastapi.responses import JSONResponse

from dictemb.errors import DictembError

UNKNOWN = "Dictemb-Unknown"  # marks a refusal for a text with no known word
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Vary": "Origin",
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
        response.headers.update(_HEADERS)
        if (origin := request.headers.get("origin", "")) in origins and request.url.path in shared:
            response.headers["Access-Control-Allow-Origin"] = origin
        return response

    return middleware


def is_owner(request: Request) -> bool:
    """Another site's name can be made to point at this machine, so the name must be local too."""
    return bool(request.client and _is_local(request.client.host)) and _is_local(_host(request))


def owner_only(request: Request) -> None:
    """A browser names the page behind every write, and no page can forge that."""
    own = f"{request.url.scheme}://{request.headers.get('host')}"
    if not is_owner(request) or request.headers.get("origin", own if request.method == "GET" else "") != own:
        raise HTTPException(
            403, "Only the explorer's page, opened on its own machine at localhost, can review."
        )


def _host(request: Request) -> str:
    return re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]").lower()


def _is_local(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"

"""The routes. docs/explorer.md describes them."""

import re
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import MAX_DESCRIPTION, Lexicon
from dictemb.lexicon.lookup import UnknownWordError
from dictemb.lexicon.search.filters import Filters
from dictemb.web import views

MAX_RESULTS = 100
# Windows takes media types from its registry, where .js is often wrong, so they are given here.
_FILES = {
    "/": ("index.html", "text/html"),
    "/style.css": ("style.css", "text/css"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
    **{f"/{name}.js": (f"{name}.js", "text/javascript") for name in ("page", "entries", "map")},
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

Text = Annotated[str, Query(min_length=1, max_length=MAX_DESCRIPTION)]
Count = Annotated[int, Query(ge=1, le=MAX_RESULTS)]
Filter = Annotated[str | None, Query(max_length=200)]


def create_app(lexicon: Lexicon, hosts: Collection[str] | None = None) -> FastAPI:
    """`hosts` are the names to answer to, so that no other site can pose as a local server's own."""
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    # A query keeps every core busy anyway, and a sentence encoder's tokeniser cannot be shared.
    turn = Lock()

    @app.get("/api/about")
    def about() -> dict[str, Any]:
        with turn:
            return views.about(lexicon)

    @app.get("/api/similar")
    def similar(q: Text, k: Count = 10, homograph: int | None = None) -> dict[str, Any]:
        with turn:
            return views.similar(lexicon, q, k, homograph)

    @app.get("/api/search")
    def search(
        q: Text, k: Count = 10, pos: Filter = None, tag: Filter = None, pattern: Filter = None
    ) -> dict[str, Any]:
        with turn:
            return views.search(lexicon, q, k, Filters(pos, tag, pattern))

    @app.get("/api/define")
    def define(q: Text, k: Count = 10) -> dict[str, Any]:
        with turn:
            return views.define(lexicon, q, k)

    for route, (name, kind) in _FILES.items():
        app.get(route)(_file(name, kind))

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        name = re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]").lower()
        if hosts is None or name in hosts:
            response = await answer(request)
        else:
            response = JSONResponse({"error": "This server answers only to localhost. See --host."}, 400)
        response.headers.update(_HEADERS)
        return response

    for error in (DictembError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _refusal)
    return app


def _file(name: str, kind: str) -> Callable[[], Response]:
    content = (Path(__file__).parent / "static" / name).read_bytes()
    return lambda: Response(content, media_type=kind)


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, UnknownWordError):
        return JSONResponse({"error": str(error), "suggestions": error.suggestions}, 404)
    if isinstance(error, RequestValidationError):
        problems = (f"{problem['loc'][-1]}: {problem['msg']}." for problem in error.errors())
        return JSONResponse({"error": " ".join(problems)}, 400)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 400)

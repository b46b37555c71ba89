"""The routes. docs/explorer.md describes them."""

from collections.abc import Callable, Collection
from pathlib import PurePosixPath
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from dictemb.errors import DictembError, explain
from dictemb.lexicon.lexicon import MAX_DESCRIPTION, Lexicon
from dictemb.lexicon.lookup import UnknownWordError
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.reverse import UnknownTextError
from dictemb.web import access, pages, replies, views
from dictemb.web.contents import Contents
from dictemb.web.review import Review

API_VERSION = "1"
MAX_RESULTS = 100
# Windows takes media types from its registry, where .js is often wrong, so they are given here.
_MEDIA = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Text = Annotated[str, Query(min_length=1, max_length=MAX_DESCRIPTION)]
Count = Annotated[int, Query(ge=1, le=MAX_RESULTS, description="How many results to give.")]
Filter = Annotated[str | None, Query(max_length=200)]
Place = Annotated[int | None, Query(ge=0)]


def create_app(
    lexicon: Lexicon,
    hosts: Collection[str] | None = None,
    *,
    origins: Collection[str] = (),
    review: Review | None = None,
    title: str | None = None,
) -> FastAPI:
    """`hosts` are the names to answer to, so that no other site can pose as a local server's own."""
    masthead = pages.masthead(lexicon, title)
    app = FastAPI(title=masthead["title"], version=API_VERSION, docs_url=None, redoc_url=None)
    app.include_router(reading := _reading(lexicon))
    if review:
        app.include_router(_reviewing(review))

    @app.get("/", include_in_schema=False)
    def page(request: Request) -> HTMLResponse:
        can_review = review and access.is_owner(request)
        return HTMLResponse(pages.templates.get_template("index.html").render(masthead, review=can_review))

    for name, content in pages.static_files("served").items():
        app.get(f"/{name}", include_in_schema=False)(_file(content, _MEDIA[PurePosixPath(name).suffix]))

    shared = {"/openapi.json", *(getattr(route, "path", "") for route in reading.routes)}
    app.middleware("http")(access.guard(hosts, origins, shared))
    for error in (DictembError, OSError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _refusal)
    return app


def _filters(pos: Filter = None, tag: Filter = None, pattern: Filter = None) -> Filters:
    return Filters(pos, tag, pattern)


Filtered = Annotated[Filters, Depends(_filters)]


def _reading(lexicon: Lexicon) -> APIRouter:
    refusal = {"model": replies.Refusal, "description": "A bad query (400), or an unknown word (404)"}
    api = APIRouter(
        prefix="/api", responses={"4XX": refusal}, generate_unique_id_function=lambda route: route.name
    )
    contents = Contents(lexicon)
    # A query keeps every core busy anyway, and a sentence encoder's tokeniser cannot be shared.
    turn = Lock()

    @api.get("/about")
    def about() -> replies.About:
        """The model, its sources, and the values that the filters take."""
        with turn:
            return views.about(lexicon)

    @api.get("/word")
    def word(q: Text) -> replies.Word:
        """The entries that a typed text can stand for, or else the spellings that are near it."""
        with turn:
            return views.word(lexicon, q)

    @api.get("/similar")
    def similar(q: Text, filters: Filtered, k: Count = 10, homograph: int | None = None) -> replies.Similar:
        """A word's entry, and the headwords nearest to it in meaning."""
        with turn:
            return views.similar(lexicon, q, k, homograph, filters)

    @api.get("/thesaurus")
    def thesaurus(
        q: Text, filters: Filtered, k: Count = 10, homograph: int | None = None
    ) -> replies.Thesaurus:
        """The nearest headwords for each sense of a word."""
        with turn:
            return views.thesaurus(lexicon, q, k, homograph, filters)

    @api.get("/search")
    def search(q: Text, filters: Filtered, k: Count = 10, confidence: bool = False) -> replies.Search:
        """The headwords that fit a description. With `confidence`, `fits` says whether any fits well."""
        with turn:
            return views.search(lexicon, q, k, filters, confidence)

    @api.get("/define")
    def define(q: Text, k: Count = 10) -> replies.Results:
        """The entries nearest to a new definition."""
        with turn:
            return views.define(lexicon, q, k)

    @api.get("/complete")
    def complete(q: Text) -> replies.Completions:
        """The headwords that start with a few letters, or have a word that does."""
        return {"words": [lexicon.words[row] for row in contents.alphabet.complete(q)]}

    @api.get("/contents")
    def overview() -> replies.Overview:
        """The first letters of the headwords, and the tags as a tree."""
        return contents.overview

    @api.get("/topics")
    def topics() -> replies.Topics:
        """Groups of entries that are close in meaning."""
        return contents.topics

    @api.get("/browse")
    def browse(
        filters: Filtered, letter: Filter = None, topic: Place = None, start: Place = 0, k: Count = 10
    ) -> replies.Listing:
        """The entries of a letter or a topic (from 1), or all of them, that pass the filters."""
        return contents.listing(letter, topic, filters, start or 0, k)

    return api


def _reviewing(review: Review) -> APIRouter:
    api = APIRouter(prefix="/api", dependencies=[Depends(access.owner_only)], include_in_schema=False)

    @api.get("/review")
    def queue(kind: Filter = None, start: Place = None, k: Count = 10) -> dict[str, Any]:
        return review.page(kind, start, k)

    @api.put("/review")
    def decide(key: Annotated[str, Body()], decision: Annotated[str, Body()]) -> dict[str, Any]:
        return review.decide(key, decision)

    return api


def _file(content: bytes, kind: str) -> Callable[[], Response]:
    return lambda: Response(content, media_type=kind)


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, UnknownWordError):
        return JSONResponse(
            {"error": str(error), "suggestions": error.suggestions}, 404, {access.UNKNOWN: "word"}
        )
    if isinstance(error, UnknownTextError):
        return JSONResponse({"error": str(error)}, 400, {access.UNKNOWN: "text"})
    if isinstance(error, RequestValidationError):
        problems = (f"{problem['loc'][-1]}: {problem['msg']}." for problem in error.errors())
        return JSONResponse({"error": " ".join(problems)}, 400)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, OSError):
        return JSONResponse({"error": explain(error)}, 500)
    return JSONResponse({"error": str(error)}, 400)

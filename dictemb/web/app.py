"""The explorer: its page, its files, and who is answered from which edition."""

import re
from collections.abc import Collection
from typing import Annotated

from anyio import to_thread
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from dictemb.errors import DictembError, explain
from dictemb.lexicon.lookup import UnknownWordError
from dictemb.lexicon.search.reverse import UnknownTextError
from dictemb.project.following import Following, State, activity
from dictemb.project.project import AnySource, Project
from dictemb.web import access, pages
from dictemb.web.answers import UNREADABLE, for_owner, for_readers
from dictemb.web.review import Review, review_router
from dictemb.web.routes import Explored, reading_router

API_VERSION = "1"
PATIENCE = 1.0  # seconds that the page waits for a build, before it is told of it
LOCKED = (
    "This dictionary withholds some of its text, so the review needs the owner's address. "
    "dictemb serve prints it when it starts."
)


class BuildingError(Exception):
    """The answer is not there yet."""


def create_app(
    source: AnySource,
    hosts: Collection[str] | None = None,
    *,
    origins: Collection[str] = (),
    key: str | None = None,
) -> FastAPI:
    """`hosts` are the names to answer to, so that no other site can pose as a local server's own.

    Whoever has `key`, on this machine, is shown the whole dictionary. All others get its public edition.
    """
    project = Project.of(source)
    title = project.publishing.title or "dictemb"
    app = FastAPI(title=title, version=API_VERSION, docs_url=None, redoc_url=None)
    readers, owner = for_readers(project, Explored), for_owner(project, Explored)
    app.state.readers, app.state.owner = readers, owner

    async def current(request: Request) -> Explored:
        is_owner = access.has_key(request, key)
        state = await _awaited(owner if is_owner else readers, request)
        if state.value is None:
            raise HTTPException(503, str(state.fault) if is_owner else UNREADABLE)
        if state.fault:
            request.state.stale = True
        return state.value

    async def unlocked(request: Request) -> None:
        access.owner_only(request)
        if not access.has_key(request, key):
            state = await _awaited(readers, request)
            if state.value is None or state.value.withholds:
                raise HTTPException(403, LOCKED)

    app.include_router(reading := reading_router(current))
    app.include_router(review_router(_review(project)), dependencies=[Depends(unlocked)])

    @app.get("/", include_in_schema=False)
    async def page(request: Request) -> Response:
        if key and "key" in request.query_params and access.has_key(request, key):
            # The key leaves the address, which the owner may go on to share.
            return access.remember_key(RedirectResponse(f"/?{_without_key(request)}".rstrip("?"), 303), key)
        answers = await current(request)
        return HTMLResponse(await to_thread.run_sync(lambda: answers.display.page(access.is_owner(request))))

    @app.get("/{path:path}", include_in_schema=False)
    def file(path: str, request: Request, answers: Annotated[Explored, Depends(current)]) -> Response:
        if not (found := answers.display.file(path)):
            raise HTTPException(404, "There is nothing at this address.")
        return _file(*found, request.headers.get("range", ""))

    shared = {"/openapi.json", *(getattr(route, "path", "") for route in reading.routes)}
    app.middleware("http")(access.guard(hosts, origins, shared))
    for error in (DictembError, OSError, RequestValidationError, HTTPException, BuildingError):
        app.add_exception_handler(error, _refusal)
    return app


async def _awaited(following: Following[Explored], request: Request) -> State[Explored]:
    """A program waits for as long as a build takes. The page would rather show how far it has got."""
    is_page = request.url.path == "/" and "text/html" in request.headers.get("accept", "")
    while not (state := await to_thread.run_sync(following.state, PATIENCE)):
        if is_page or "wait=" in request.headers.get("prefer", ""):
            raise BuildingError
    return state


def _review(project: Project) -> Review:
    following = Following(project, lambda now: now)

    def newest() -> Project:
        state = following.state(None)
        if state and state.value:
            return state.value
        raise DictembError(str(state and state.fault))

    return Review(newest)


def _without_key(request: Request) -> str:
    return request.url.remove_query_params("key").query


def _file(content: bytes, kind: str, wanted: str) -> Response:
    """Safari plays a sound only from a server that sends the range of bytes that it asks for."""
    headers = {"Accept-Ranges": "bytes"}
    if match := re.fullmatch(r"bytes=(\d{1,12})-(\d{0,12})", wanted):
        first, last = int(match[1]), min(int(match[2] or len(content)), len(content) - 1)
        if first <= last:
            headers["Content-Range"] = f"bytes {first}-{last}/{len(content)}"
            return Response(content[first : last + 1], 206, headers, kind)
    return Response(content, 200, headers, kind)


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, BuildingError):
        return _waiting(request, activity(), 202, building=True)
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
        if error.status_code == 503:
            return _waiting(request, error.detail, 503, building=False)
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, OSError):
        return JSONResponse({"error": explain(error)}, 500)
    return JSONResponse({"error": str(error)}, 400)


def _waiting(request: Request, message: str, status: int, building: bool) -> Response:
    """The page loads itself again until there is a dictionary to show."""
    seconds = 1 if building else 3
    headers = {"Retry-After": str(seconds)}
    if request.url.path != "/":
        return JSONResponse({"building" if building else "error": message}, status, headers)
    template = pages.templates.get_template("waiting.html")
    return HTMLResponse(template.render(message=message, building=building, seconds=seconds), status, headers)

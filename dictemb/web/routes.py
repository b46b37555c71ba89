"""The routes of the JSON API. docs/explorer.md describes them."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from dictemb.lexicon.lexicon import MAX_DESCRIPTION, Lexicon
from dictemb.lexicon.search.filters import Filters
from dictemb.project.project import Project
from dictemb.web import replies, views
from dictemb.web.answers import Answers
from dictemb.web.contents import Reversal
from dictemb.web.display import Display

MAX_RESULTS = 100

Text = Annotated[str, Query(min_length=1, max_length=MAX_DESCRIPTION)]
Count = Annotated[int, Query(ge=1, le=MAX_RESULTS, description="How many results to give.")]
Filter = Annotated[str | None, Query(max_length=200)]
Place = Annotated[int | None, Query(ge=0)]


class Explored(Answers):
    """With all that the page draws."""

    def __init__(self, project: Project, lexicon: Lexicon, withholds: bool) -> None:
        self.display = Display(project, lexicon)
        super().__init__(project, lexicon, withholds)


def _filters(pos: Filter = None, tag: Filter = None, pattern: Filter = None) -> Filters:
    return Filters(pos, tag, pattern)


Filtered = Annotated[Filters, Depends(_filters)]


def reading_router(current: Callable[[Request], Awaitable[Explored]]) -> APIRouter:
    """`current` gives what a request is to be answered from."""
    refusal = {"model": replies.Refusal, "description": "A bad query (400), or an unknown word (404)"}
    api = APIRouter(
        prefix="/api", responses={"4XX": refusal}, generate_unique_id_function=lambda route: route.name
    )
    latest: Explored = Depends(current)

    @api.get("/about")
    def about(now: Explored = latest) -> replies.About:
        """The model, its sources, and the values that the filters take."""
        with now.turn:
            return views.about(now.lexicon)

    @api.get("/word")
    def word(q: Text, now: Explored = latest) -> replies.Word:
        """The entries that a typed text can stand for or is the meaning of, or else spellings near it."""
        with now.turn:
            return views.word(now.lexicon, now.display, q)

    @api.get("/similar")
    def similar(
        q: Text, filters: Filtered, k: Count = 10, homograph: int | None = None, now: Explored = latest
    ) -> replies.Similar:
        """A word's entry, and the headwords nearest to it in meaning."""
        with now.turn:
            return views.similar(now.lexicon, q, k, homograph, filters)

    @api.get("/thesaurus")
    def thesaurus(
        q: Text, filters: Filtered, k: Count = 10, homograph: int | None = None, now: Explored = latest
    ) -> replies.Thesaurus:
        """The nearest headwords for each sense of a word."""
        with now.turn:
            return views.thesaurus(now.lexicon, q, k, homograph, filters)

    @api.get("/search")
    def search(
        q: Text, filters: Filtered, k: Count = 10, confidence: bool = False, now: Explored = latest
    ) -> replies.Search:
        """The headwords that fit a description. With `confidence`, `fits` says whether any fits well."""
        with now.turn:
            return views.search(now.lexicon, q, k, filters, confidence)

    @api.get("/define")
    def define(q: Text, k: Count = 10, now: Explored = latest) -> replies.Results:
        """The entries nearest to a new definition."""
        with now.turn:
            return views.define(now.lexicon, q, k)

    @api.get("/gloss")
    def gloss(q: Text, now: Explored = latest) -> replies.Glosses:
        """Each word or listed phrase of a text, with the sense that it has there."""
        with now.turn:
            return views.gloss(now.lexicon, q)

    @api.get("/complete")
    def complete(q: Text, now: Explored = latest) -> replies.Completions:
        """The headwords that start with a few letters, or have a word that does."""
        return {"words": [now.lexicon.words[row] for row in now.display.contents.alphabet.complete(q)]}

    @api.get("/contents")
    def overview(now: Explored = latest) -> replies.Overview:
        """The first letters of the headwords, and the tags as a tree."""
        return now.display.contents.overview

    @api.get("/topics")
    def topics(now: Explored = latest) -> replies.Topics:
        """Groups of entries that are close in meaning."""
        return now.display.contents.topics

    @api.get("/browse")
    def browse(
        filters: Filtered,
        letter: Filter = None,
        topic: Place = None,
        start: Place = 0,
        k: Count = 10,
        now: Explored = latest,
    ) -> replies.Listing:
        """The entries of a letter or a topic (from 1), or all of them, that pass the filters."""
        return now.display.contents.listing(letter, topic, filters, start or 0, k)

    @api.get("/reversal")
    def reversal(
        language: Annotated[str, Query(max_length=200)],
        letter: Filter = None,
        start: Place = 0,
        k: Count = 10,
        now: Explored = latest,
    ) -> Reversal:
        """The words of a gloss language that start with a letter, each with its headwords."""
        return now.display.contents.reversal(language, letter, start or 0, k)

    return api

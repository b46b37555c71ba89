"""The shapes of the API's replies, from which its OpenAPI document is made."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

Record = dict[str, Any]  # an entry or a sense, with the fields of the model folder


class Credit(TypedDict):
    name: str | None
    licence: str | None


class About(TypedDict):
    model: str
    language: str | None
    definition_language: str | None
    sources: list[Credit]
    headwords: int
    senses: int
    pos: list[str]
    tags: list[str]


class Listed(TypedDict):
    word: str
    sense: Record | None
    entry: Record


class Result(Listed):
    score: float
    point: list[float]


class Results(TypedDict):
    """Each `point` is a place on the map, from 0 to 1. The reply's own is the query's."""

    point: list[float]
    results: list[Result]


class Similar(Results):
    word: str
    how: str
    entry: Record | None


class Search(Results):
    word: str | None
    fits: NotRequired[bool]


class Neighbour(TypedDict):
    word: str
    score: float
    sense: Record | None


class Group(TypedDict):
    word: str
    sense: Record | None
    matches: list[Neighbour]


class Thesaurus(TypedDict):
    groups: list[Group]


class Word(TypedDict):
    """`words` are the headwords that the text can stand for, and `entry` is that of the first.

    `shown` is that entry as the page draws it. `links` pairs each of its related words with its headword, if
    it has one. `meant` lists the senses of which the text is a whole gloss, a reversal or the scientific
    name. `gloss` says that it is at least a part of one.
    """

    words: list[str]
    entry: Record | None
    shown: Record | None
    links: list[list[str]]
    gloss: bool
    meant: list[Listed]
    suggestions: list[str]


class Glossed(TypedDict):
    """The text from `start` to `end`, counted in Unicode characters.

    `word` is its headword. With no `sense` it has no entry, and `word` is as it was written. `fits` is false
    if even the best sense seems not to be the text's.
    """

    start: int
    end: int
    word: str
    score: float
    sense: Record | None
    fits: NotRequired[bool]


class Glosses(TypedDict):
    words: list[Glossed]


class Completions(TypedDict):
    words: list[str]


class Letter(TypedDict):
    name: str
    size: int


class Tag(TypedDict):
    name: str
    senses: int
    children: list["Tag"]


class Overview(TypedDict):
    letters: list[Letter]
    tags: list[Tag]


class Topic(TypedDict):
    name: str
    size: int


class Topics(TypedDict):
    topics: list[Topic]


class Listing(TypedDict):
    name: str | None
    total: int
    results: list[Listed]


class Refusal(TypedDict):
    error: str
    suggestions: NotRequired[list[str]]

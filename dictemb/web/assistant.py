"""The dictionary as tools for an assistant, by the Model Context Protocol."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import MAX_DESCRIPTION, Lexicon
from dictemb.lexicon.results import Match
from dictemb.project.following import Following, activity
from dictemb.project.project import Project
from dictemb.vectors import unit
from dictemb.web.answers import UNREADABLE, Answers, for_readers

log = logging.getLogger(__name__)

# Clients give up after ten seconds. A cached model is open within the first wait, and a mistake is seen.
START, PATIENCE = 1.5, 8.0
STALE = (
    "The dictionary's file cannot be read just now. This is from its last good state, and may be outdated."
)
VERDICTS = {"yes": 0.75, "maybe": 0.6}  # the cosine from which each is given

Text = Annotated[str, Field(min_length=1, max_length=MAX_DESCRIPTION, pattern=r"\S")]
Count = Annotated[int, Field(ge=1, le=50, description="How many results to give.")]
Pos = Annotated[str | None, Field(description="Only this part of speech, such as noun.")]
Tag = Annotated[str | None, Field(description="Only senses with this tag, or one below it.")]
Pattern = Annotated[str | None, Field(description="Only this spelling: * is any letters, and ? is one.")]


def run(project: Project) -> None:
    """Talks on standard input and output, at once. The model is built meanwhile, and after each save."""
    following, stop = for_readers(project, Answers), Event()
    first = following.state(START)
    if first and first.fault:
        raise first.fault
    Thread(target=following.watch, args=(stop,), daemon=True).start()
    try:
        create_server(following, _instructions(project, first.value if first else None)).run()
    finally:
        stop.set()


def _instructions(project: Project, answers: Answers | None) -> str:
    name = project.publishing.title or project.source.name
    if not answers:
        return f"The dictionary {name}. Each reply names the `language` in which to write to it."
    language = answers.lexicon.about.text_language
    advice = f" Write descriptions and definitions in the language {language!r}." * bool(language)
    return f"The dictionary {name}, with {len(answers.lexicon.headwords):,} headwords.{advice}"


def create_server(following: Following[Answers], instructions: str) -> MCPServer:
    server: MCPServer = MCPServer("dictemb", instructions=instructions, log_level="WARNING")
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))

    def answer(reply: Callable[[Lexicon], dict[str, Any]]) -> dict[str, Any]:
        """The SDK shows the assistant no message but a ToolError's."""
        if not (state := following.state(PATIENCE)):
            raise ToolError(f"The dictionary is still being built ({activity()}). Call again in a moment.")
        if not (now := state.value):
            log.warning("%s", state.fault)
            raise ToolError(UNREADABLE)
        try:
            with now.turn:
                found = reply(now.lexicon) | {"language": now.lexicon.about.text_language}
        except DictembError as error:
            raise ToolError(str(error)) from None
        return found | {"stale": STALE} if state.fault else found

    @tool
    def look_up(term: Text, k: Count = 5) -> dict[str, Any]:
        """The entries of a term in any spelling, inflection or abbreviation, and its nearest terms.

        `meant` lists the senses of which the term is a translation or the scientific name. If the dictionary
        has neither those nor `entries`, `suggestions` may hold the right spelling.
        """
        return answer(lambda lexicon: _look_up(lexicon, term, k))

    @tool
    def search(
        description: Text, k: Count = 10, pos: Pos = None, tag: Tag = None, pattern: Pattern = None
    ) -> dict[str, Any]:
        """Find terms by their meaning: those whose definitions fit a description, the best first.

        `fits` is false if no result is clearly better than what random words would find.
        """
        return answer(
            lambda lexicon: _found(lexicon.search_senses(description, k, pos=pos, tag=tag, pattern=pattern))
        )

    @tool
    def check_definition(definition: Text, term: Text | None = None, k: Count = 5) -> dict[str, Any]:
        """Whether a new definition is already in the dictionary, also under another term or in other words.

        `already_there` is yes, maybe or no. It is an estimate, so read the `nearest` senses, whose scores are
        cosines. `has_entry` lists the headwords that the new `term` already stands for, in whatever sense.
        """
        return answer(lambda lexicon: _check_definition(lexicon, definition, term, k))

    @tool
    def gloss(text: Text) -> dict[str, Any]:
        """The dictionary's terms in a text, in any inflection, each with the sense that it has there.

        Write the text in the language of the headwords. A term's `score` is the chance of that sense among
        its own, and `fits` is false if none of them seems to be the text's. `no_entry` has the other words.
        """
        return answer(lambda lexicon: _glossed(lexicon, text))

    return server


def _look_up(lexicon: Lexicon, term: str, k: int) -> dict[str, Any]:
    meaning = lexicon.look_up(term)
    nearest = lexicon.similar_senses(term, k) if meaning.entries else []
    return {"meant": []} | meaning.record() | {"nearest": [match.record() for match in nearest]}


def _found(matches: list[Match]) -> dict[str, Any]:
    return {"fits": any(match.fits for match in matches), "results": [match.record() for match in matches]}


def _glossed(lexicon: Lexicon, text: str) -> dict[str, Any]:
    """An assistant cannot count characters, so each term also comes as it was written."""
    found = lexicon.gloss(text)
    return {
        "words": [
            {"written": text[each.start : each.end], **each.record(), "fits": each.fits}
            for each in found
            if each.sense
        ],
        "no_entry": list(dict.fromkeys(each.word for each in found if not each.sense)),
    }


def _check_definition(lexicon: Lexicon, definition: str, term: str | None, k: int) -> dict[str, Any]:
    nearest = _nearest_senses(lexicon, definition, term, k)
    top = nearest[0]["score"] if nearest else 0
    return {
        "already_there": next((said for said, least in VERDICTS.items() if top >= least), "no"),
        "has_entry": [entry.word for entry in lexicon.look_up(term).entries] if term else [],
        "nearest": nearest,
    }


def _nearest_senses(lexicon: Lexicon, definition: str, term: str | None, k: int) -> list[dict[str, Any]]:
    """The definitions are read without their headwords, which may differ where the meaning does not."""
    found = lexicon.search_senses(definition, max(k, 20))
    senses = [(match.word, match.sense) for match in found if match.sense]
    senses += [
        (entry.word, sense)
        for entry in (lexicon.look_up(term).entries if term else ())
        for sense in entry.senses
    ]
    senses = list(dict.fromkeys(senses))
    new, *others = (
        unit(lexicon.embed([text])[0]) for text in (definition, *(sense.definition for _, sense in senses))
    )
    matches = [
        Match(word, float(new @ other), sense) for (word, sense), other in zip(senses, others, strict=True)
    ]
    return [match.record() for match in sorted(matches, key=lambda match: -match.score)[:k]]

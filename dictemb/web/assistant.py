"""The dictionary as tools for an assistant, by the Model Context Protocol."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import MAX_DESCRIPTION, Lexicon, Match
from dictemb.vectors import unit
from dictemb.web.pages import masthead

VERDICTS = {"yes": 0.75, "maybe": 0.6}  # the cosine from which each is given

Text = Annotated[str, Field(min_length=1, max_length=MAX_DESCRIPTION, pattern=r"\S")]
Count = Annotated[int, Field(ge=1, le=50, description="How many results to give.")]
Pos = Annotated[str | None, Field(description="Only this part of speech, such as noun.")]
Tag = Annotated[str | None, Field(description="Only senses with this tag, or one below it.")]
Pattern = Annotated[str | None, Field(description="Only this spelling: * is any letters, and ? is one.")]


def create_server(lexicon: Lexicon) -> MCPServer:
    said, about = masthead(lexicon), lexicon.about
    language = f" Write descriptions and definitions in the language {about.text_language!r}."
    instructions = f"The dictionary {said['title']}: {said['summary']}.{language * bool(about.text_language)}"
    server: MCPServer = MCPServer("dictemb", instructions=instructions, log_level="WARNING")
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
    turn = Lock()

    @contextmanager
    def answering() -> Iterator[None]:
        """The SDK shows the assistant no message but a ToolError's."""
        try:
            with turn:
                yield
        except DictembError as error:
            raise ToolError(str(error)) from None

    @tool
    def look_up(term: Text, k: Count = 5) -> dict[str, Any]:
        """The entries of a term in any spelling, inflection or abbreviation, and its nearest terms.

        `entries` is empty if the dictionary does not define it. `suggestions` may then hold what was meant.
        """
        with answering():
            meaning = lexicon.look_up(term)
            nearest = lexicon.similar_senses(term, k) if meaning.entries else []
            return meaning.record() | {"nearest": [match.record() for match in nearest]}

    @tool
    def search(
        description: Text, k: Count = 10, pos: Pos = None, tag: Tag = None, pattern: Pattern = None
    ) -> dict[str, Any]:
        """Find terms by their meaning: those whose definitions fit a description, the best first.

        `fits` is false if no result is clearly better than what random words would find.
        """
        with answering():
            matches = lexicon.search_senses(description, k, pos=pos, tag=tag, pattern=pattern)
            return {
                "fits": any(match.fits for match in matches),
                "results": [match.record() for match in matches],
            }

    @tool
    def check_definition(definition: Text, term: Text | None = None, k: Count = 5) -> dict[str, Any]:
        """Whether a new definition is already in the dictionary, also under another term or in other words.

        `already_there` is yes, maybe or no. It is an estimate, so read the `nearest` senses, whose scores are
        cosines. `has_entry` lists the headwords that the new `term` already stands for, in whatever sense.
        """
        with answering():
            nearest = _nearest_senses(lexicon, definition, term, k)
            top = nearest[0]["score"] if nearest else 0
            return {
                "already_there": next((said for said, least in VERDICTS.items() if top >= least), "no"),
                "has_entry": [entry.word for entry in lexicon.look_up(term).entries] if term else [],
                "nearest": nearest,
            }

    return server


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

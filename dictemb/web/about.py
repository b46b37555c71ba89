"""The About page: the owner's own text, and what the dictionary can tell of itself."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from dictemb.dictionaries.io import encodings
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.web.article import language_tag
from dictemb.web.contents import Contents
from dictemb.web.markup import Node, filled, joined, node, say
from dictemb.web.pages import language_name

MAX_BYTES = 200_000
_SAFE_LINK = re.compile(r"https?:|mailto:|tel:", re.IGNORECASE)


def about_page(
    lexicon: Lexicon, contents: Contents, texts: dict[str, Path], language: str, credit: str
) -> Node:
    """`texts` are the owner's Markdown files, by language. The page starts with that in `language`."""
    first = language if language in texts else ""
    own = lexicon.about.language
    names = ({own: contents.writing.name} if own else {}) | contents.gloss_languages
    languages = [
        node("span", language_name(code, name), data_language=code)
        for code, name in names.items()
        if language_tag(code) and language_name(code, name) != code
    ]
    letters = " ".join(name for name in contents.alphabet.rows if name != "#")
    facts = {
        "contents": joined(
            [say("headwords", n=len(lexicon.headwords)), say("senses", n=len(lexicon.senses))]
        ),
        "languages": joined(languages),
        "alphabet": filled("bdi.alphabet", letters, lang=language_tag(own)),
        "credit": filled("bdi", credit),
    }
    return node(
        "article.about",
        node("h1", data_say="about"),
        (
            node(
                "div.prose",
                map(_converted, _parsed(path).children),
                data_for=code,
                lang=code or None,
                dir="auto",
                hidden=None if code == first else "",
            )
            for code, path in texts.items()
        ),
        node("dl.facts", ((say(key, "dt"), node("dd", fact)) for key, fact in facts.items() if fact)),
        say("searching", "h2"),
        say("searching_help", "p"),
    )


def _parsed(path: Path) -> SyntaxTreeNode:
    if not path.is_file():
        raise DictembError(f"The option about names {path}, which is no file. Write the About page there.")
    if path.stat().st_size > MAX_BYTES or path.suffix.lower() in (".docx", ".odt", ".pdf"):
        raise DictembError(
            f"{path} is no About page. Give a Markdown or text file of at most {MAX_BYTES // 1000} kB."
        )
    text = path.read_text(encodings.encoding_of(path, None), errors="replace").lstrip("\ufeff")
    return SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(text))


def _converted(part: SyntaxTreeNode) -> Node:
    """Only what Markdown itself can say comes through. A picture gives its description."""
    inner = tuple(map(_converted, part.children))
    if part.type in ("text", "softbreak"):
        return part.content or " " * (part.type == "softbreak")
    if part.type in ("inline", "image") or part.hidden:
        return inner
    if part.type == "link":
        address = str(part.attrs["href"])
        return node("a", inner, href=address) if _SAFE_LINK.match(address) else inner
    if part.type == "heading":
        # The page has its h1, and a level must not be skipped.
        return node("h2" if part.tag <= "h2" else "h3", inner)
    return node("pre" if part.type in ("fence", "code_block") else part.tag, inner or part.content)

"""Reversal indexes: the words of each language of the glosses, with the headwords that they lead to."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from typing_extensions import TypedDict

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import UNNAMED_HEADWORDS, short_code
from dictemb.lexicon.about import About
from dictemb.text.folding import fold
from dictemb.web.alphabet import Alphabet
from dictemb.web.collation import Collation

MAX_WORDS = 5  # in a part of a gloss that is listed for itself
MAX_LETTERS = 60

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）")
_PARTS = re.compile(r"[;,，；、،؛]|\. | / ")
# What a gloss starts with that nobody would look under.
_LEADING = {
    "en": re.compile(r"(?:to be|to|be|an?|the) +(?=\w)(?!(?:of|to|from|into|at|in|on)\b)", re.IGNORECASE),
    "pt": re.compile(r"(?:uma?|o) +(?!que\b)", re.IGNORECASE),
    "es": re.compile(r"(?:una?|el|la) +(?!que\b)", re.IGNORECASE),
    "fr": re.compile(r"(?:une?|le|la|se) +|[ls]['’]", re.IGNORECASE),
}

Target = tuple[str, int | None, str | None]  # a headword, its homograph and its part of speech


class Reversed(TypedDict):
    text: str
    targets: list[Target]


class ReversalIndex:
    def __init__(self, entries: Iterable[Entry], about: About, language: str, collation: Collation) -> None:
        found: dict[str, Reversed] = {}
        for entry in entries:
            for sense in entry.senses:
                for text in _keys(sense, about, language):
                    item = found.setdefault(fold(text), {"text": text, "targets": []})
                    item["text"] = text if text.islower() else item["text"]
                    item["targets"].append((entry.word, sense.homograph, sense.pos))
        items = [
            Reversed(text=each["text"], targets=list(dict.fromkeys(each["targets"])))
            for each in found.values()
        ]
        rows = Alphabet([item["text"] for item in items], collation).rows
        self.letters = {name: [items[row] for row in own] for name, own in rows.items()}


def gloss_languages(entries: Iterable[Entry], about: About) -> list[str]:
    """Those that get an index, the commonest first."""
    counts = Counter[str]()
    for entry in entries:
        for sense in entry.senses:
            counts.update(dict.fromkeys((code for code, _ in (*_glosses(sense, about), *sense.reversals)), 1))
    own = short_code(about.language), UNNAMED_HEADWORDS
    return [code for code, _ in counts.most_common() if short_code(code) not in own]


def _glosses(sense: Sense, about: About) -> Iterator[tuple[str, str]]:
    if language := sense.language or about.text_language:
        yield language, sense.definition
    yield from sense.glosses


def _keys(sense: Sense, about: About, language: str) -> list[str]:
    """The editor's own reversal words and the short glosses, or else how the definition starts."""
    chosen = [text for code, text in sense.reversals if code == language]
    parts = [
        part
        for code, text in _glosses(sense, about)
        if code == language and not sense.base
        for part in _parts(text, short_code(language))
    ]
    short = [part for part in parts if len(part.split()) <= MAX_WORDS and len(part) <= MAX_LETTERS]
    return [*chosen, *short] or [_shortened(part) for part in parts[:1]]


def _parts(gloss: str, language: str) -> Iterator[str]:
    bare = _BRACKETS.sub(" ", gloss)
    for part in _PARTS.split(bare if any(map(str.isalnum, bare)) else gloss):
        part = " ".join(part.split()).strip(' .:"“”')
        if language in _LEADING and (lead := _LEADING[language].match(part)):
            part = part[lead.end() :]
        if any(map(str.isalnum, part)) and part != "etc":
            yield part


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_LETTERS else f"{text[:MAX_LETTERS].rsplit(' ', 1)[0]}…"

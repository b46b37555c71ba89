"""The parts of a LIFT entry: its texts in each writing system, and what is made of them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from dictemb.dictionaries.cleaning import clean, gloss_text
from dictemb.dictionaries.entry import EVERY_PUBLICATION, Media, Note, Pronunciation, Publications
from dictemb.dictionaries.io.xml_records import Element, children, text_of
from dictemb.dictionaries.languages import UNNAMED_HEADWORDS, short_code
from dictemb.dictionaries.marks import bare, may_withhold, together, withheld_by
from dictemb.dictionaries.tabular.marks import is_yes

Parts = Mapping[str, list[Element]]  # an element's children, by tag

AUDIO = "x-audio"  # the text of such a writing system is a file's name
PHONETIC = re.compile("fonipa|phonetic", re.IGNORECASE)
# FieldWorks' importer reads the first as `do-not-publish-in`, of which it is the older name.
_OLDER_NAMES = {"publishin": "donotpublishin"}
_NO_MAIN_ENTRY = ("excludeasheadword", "donotshowmainentryin")
_SOURCE_LANGUAGE = ("language", "languages", "languagenotes")
_COMMENTS = ("precomment", "comment")


def name_of(node: Element) -> str:
    """Of a trait, a field or a note."""
    return node.get("type") or node.get("name") or ""


def value_of(node: Element) -> str:
    return clean(node.get("value", "")) if node.tag == "trait" else next(iter(forms([node]).values()), "")


def marks(parts: Parts) -> Publications:
    """FieldWorks writes a trait for each publication. A project may also have a field of its own."""
    found = []
    for node in (*parts["trait"], *parts["field"]):
        name = _OLDER_NAMES.get(name := bare(name_of(node)), name)
        if may_withhold(name) and ((value := value_of(node)) or node.tag == "trait"):
            found.append(withheld_by(name, value))
    return together(*found) if found else ()


def main_entry_marks(parts: Parts) -> Publications:
    """These keep a word from having an entry of its own. It may still be shown under another."""
    values = [
        (name, value_of(trait))
        for trait in parts["trait"]
        if (name := bare(name_of(trait))) in _NO_MAIN_ENTRY
    ]
    return together(
        [EVERY_PUBLICATION for name, value in values if name == _NO_MAIN_ENTRY[0] and is_yes(value)],
        [value or EVERY_PUBLICATION for name, value in values if name == _NO_MAIN_ENTRY[1]],
    )


def is_mark(node: Element) -> bool:
    return bare(name_of(node)) in (*_OLDER_NAMES, *_OLDER_NAMES.values(), *_NO_MAIN_ENTRY)


def forms(parents: Iterable[Element]) -> dict[str, str]:
    return by_language(form for parent in parents for form in parent if form.tag == "form")


def by_language(nodes: Iterable[Element]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for form in nodes:
        language = form.get("lang") or UNNAMED_HEADWORDS
        if AUDIO not in language and (text := _text(form)):
            texts[language] = f"{texts[language]}; {text}" if language in texts else text
    return texts


def _text(form: Element) -> str:
    """A form may also hold annotations."""
    return text_of(next((child for child in form if child.tag == "text"), None) if len(form) else form)


def meanings(sense: Parts) -> list[tuple[str, str]]:
    """Definitions, and then glosses. The reversal index stands in for a sense that has neither."""
    glosses = [(language, gloss_text(text)) for language, text in by_language(sense["gloss"]).items()]
    return [*forms(sense["definition"]).items(), *glosses] or list(forms(sense["reversal"]).items())


def recordings(parents: Iterable[Element]) -> tuple[Media, ...]:
    spoken = (form for parent in parents for form in parent if AUDIO in form.get("lang", ""))
    return tuple(Media(path) for form in spoken if (path := _text(form)))


def media(nodes: Iterable[Element], language: str) -> Iterator[Media]:
    for node in nodes:
        if path := node.get("href", "").strip():
            parts = children(node)
            yield Media(path, preferring(language, forms(parts["label"])) or None, marks(parts))


def preferring(language: str, texts: dict[str, str]) -> str:
    return texts.get(language) or next(iter(texts.values()), "")


def pronunciations(nodes: Iterable[Element], language: str) -> Iterator[Pronunciation]:
    """One for each writing system. The first has the recordings."""
    for node in nodes:
        parts = children(node)
        sounds = (*media(parts["media"], language), *recordings([node]))
        for text in forms([node]).values() or [""] * bool(sounds):
            yield Pronunciation(text, sounds, marks(parts))
            sounds = ()


def etymology(node: Element, language: str) -> str:
    """Such as `Portuguese machado ‘axe’`, with its comments."""
    parts = children(node)
    said: dict[str, list[str]] = {}
    for child in (*parts["trait"], *parts["field"]):
        text = value_of(child) if child.tag == "trait" else preferring(language, forms([child]))
        said.setdefault(bare(name_of(child)), []).append(text)
    source = [text for name in _SOURCE_LANGUAGE for text in said.get(name, ())] or [node.get("source", "")]
    gloss = preferring(language, by_language(parts["gloss"]))
    before, after = (said.get(name, []) for name in _COMMENTS)
    word = clean(" ".join([*before, *source, *forms([node]).values(), f"‘{gloss}’" * bool(gloss)]))
    return "; ".join(filter(None, (word, *after)))


def is_in_etymology(node: Element) -> bool:
    return bare(name_of(node)) in (*_SOURCE_LANGUAGE, *_COMMENTS)


def notes(nodes: Iterable[Element]) -> Iterator[Note]:
    for node in nodes:
        kind = name_of(node) or "note"
        if node.tag != "trait":
            yield from (Note(kind, text, short_code(tag)) for tag, text in forms([node]).items())
        elif text := value_of(node):
            yield Note(kind, text)

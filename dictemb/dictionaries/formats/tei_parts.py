"""The parts of a TEI entry or sense. Each has a Lex-0 spelling and one or two older ones.

A path runs from the entry down to the sense, since a sense inherits from what is around it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Example, Media, Note, Pronunciation
from dictemb.dictionaries.io import xml_records
from dictemb.dictionaries.io.xml_records import XML_LANG, Element, text_of
from dictemb.dictionaries.limits import MAX_DEPTH

# Labels for text that states no language. ORIGINAL is a definition nested below a translation, which is
# where FreeDict's dictionaries from Wiktionary explain the sense in the headword's own language.
DEFINITION, TRANSLATION, ORIGINAL = "<definition>", "<translation>", "<original>"

TRANSLATIONS = ("trans", "translation", "translationEquivalent")
EXAMPLES = ("example", "colloc", "collocation", "quotation", "quote", None)
LEMMAS = ("lemma", "headword", "simple", None)
SUBJECTS = ("dom", "domain", None)
DEFINING_NOTES = ("def", "definition")
_LOOSE_MARK = re.compile(r" (?=[,.;:)])|(?<=\() ")
LINKS = {"syn": "synonyms", "ant": "antonyms", "hyper": "hypernyms"}  # by the start of their type

Path = tuple[Element, ...]

# Every sense asks about its ancestors, and each answer takes a walk over all their children.
_remembered = lru_cache(maxsize=MAX_DEPTH + 1)
children = _remembered(xml_records.children)


def language(*nodes: Element) -> str | None:
    """The first that any of them states."""
    for node in nodes:
        if tag := node.get(XML_LANG):
            return tag
    return None


def spellings(entry: Element) -> list[str]:
    """The headword, and then its variants and inflections."""
    parts = children(entry)
    forms = sorted(parts["form"], key=lambda form: form.get("type") not in LEMMAS)
    orths = [orth for form in forms for orth in (form.iter("orth") if len(form) else [form])] + parts["orth"]
    texts = [text_of(orth) for orth in orths if orth.get("extent") in (None, "full") or orth is orths[0]]
    return [text for text in texts if text]


@_remembered
def meanings(path: Path) -> list[tuple[str, str]]:
    """The sense's own definitions and translations, each with its language or a label."""
    sense, parts = path[-1], children(path[-1])
    inherited = language(*path[:0:-1])
    translations = _translations(sense)
    label = ORIGINAL if len(path) > 2 and _translations(path[-2]) and not translations else DEFINITION
    found = [(own or inherited or TRANSLATION, text) for own, text in translations]
    notes = [note for note in parts["note"] if note.get("type") in DEFINING_NOTES]
    for node in (parts["def"] or parts["gloss"]) + notes:
        usual = language(node) or inherited or label
        found += [(own or usual, text) for own, text in _definition(node)]
    if not found and sense.tag == "sense" and any(map(str.isalpha, sense.text or "")):
        found.append((inherited or label, clean(sense.text)))
    return [(own, text) for own, text in found if text]


def examples(path: Path, usual: str) -> Iterator[Example]:
    """`usual` is the language of a translation that states none."""
    for cit in [cit for cit in _own(path, "cit") if cit.get("type") in EXAMPLES] + _own(path, "eg"):
        quotes = [
            quote for quote in cit if quote.tag in ("quote", "q") and quote.get("type") not in TRANSLATIONS
        ]
        translations = tuple((tag or usual, text) for tag, text in _translations(cit)[:20])
        source = text_of(cit.find("bibl")) or None
        yield from (Example(text_of(quote), translations, source, media(cit, "media")) for quote in quotes)


def usage(path: Path) -> dict[str, list[str]]:
    """Subjects are `tags`. Register, place, time and the like are `labels`."""
    found = [pair for node in path for pair in _usage(node)]
    return {role: [text for own, text in found if own == role] for role in ("tags", "labels")}


def media(node: Element, tag: str) -> tuple[Media, ...]:
    figures = [node, *children(node)["figure"]]
    return tuple(
        Media(
            url,
            text_of(each.find("desc"))
            or (text_of(parent.find("head")) if parent is not node else "")
            or None,
        )
        for parent in figures
        for each in children(parent)[tag]
        if (url := each.get("url"))
    )


def pictures(path: Path) -> tuple[Media, ...]:
    is_first = len(path) == 2 and children(path[0])[path[1].tag][0] is path[1]
    return media(path[-1], "graphic") + (media(path[0], "graphic") if is_first else ())


def notes(node: Element) -> tuple[Note, ...]:
    found = (each for each in children(node)["note"] if each.get("type") not in DEFINING_NOTES)
    return tuple(Note(each.get("type") or "note", text) for each in found if (text := text_of(each)))


def pronunciations(entry: Element) -> tuple[Pronunciation, ...]:
    """Of the headword, and not of its inflections."""
    forms = [form for form in children(entry)["form"] if form.get("type") in LEMMAS]
    found = [
        Pronunciation(text)
        for form in forms
        for each in children(form)["pron"]
        if (text := _unbracketed(each))
    ]
    sounds = tuple(sound for node in (entry, *forms) for sound in media(node, "media"))
    return (*found, *[Pronunciation(sounds=sounds)] * bool(sounds))


def _unbracketed(pron: Element) -> str:
    text = text_of(pron)
    return text[1:-1] if text[:1] + text[-1:] in ("()", "[]", "//") else text


def etymology(entry: Element) -> str | None:
    texts = (clean(" ".join(each.itertext())) for each in children(entry)["etym"])
    return _LOOSE_MARK.sub("", "; ".join(filter(None, texts))) or None


def part_of_speech(path: Path) -> str | None:
    return next(filter(None, map(_part_of_speech, reversed(path))), None)


def links(path: Path, words: Mapping[str, str]) -> dict[str, list[str]]:
    """The related words, by role. A link with no text names the id of an entry or a sense in `words`."""
    found = defaultdict[str, list[str]](list)
    for link in _own(path, "xr") + _own(path, "usg"):
        targets = [
            text_of(child) or words.get(name := child.get("target", "").lstrip("#"), name)
            for child in link
            if child.tag in ("ref", "ptr")
        ]
        if role := _role(link):
            found[role] += targets or [text_of(link)]
        elif link.tag == "xr":
            found["references"] += targets
    return found


def _role(link: Element) -> str | None:
    kind = link.get("type", "")
    return next((role for start, role in LINKS.items() if kind.startswith(start)), None)


def _own(path: Path, tag: str) -> list[Element]:
    """The sense's children, and its parent's if it is the first sense of a parent that is none itself."""
    found = children(path[-1])[tag]
    if len(path) > 1 and children(path[-2])[path[-1].tag][0] is path[-1] and not meanings(path[:-1]):
        return found + _own(path[:-1], tag)
    return found


def _with_forms(node: Element, tag: str) -> list[Element]:
    parts = children(node)
    return parts[tag] + [child for form in parts["form"] for child in children(form)[tag]]


@_remembered
def _usage(node: Element) -> list[tuple[str, str]]:
    labels = [
        label for label in _with_forms(node, "usg") if label.get("type") != "colloc" and not _role(label)
    ]
    return [
        (
            "tags" if label.get("type") in SUBJECTS else "labels",
            label.get("norm") or label.get("expand") or text_of(label),
        )
        for label in labels
    ]


@_remembered
def _part_of_speech(node: Element) -> str | None:
    groups = [gram for group in _with_forms(node, "gramGrp") for gram in group]
    for gram in groups + children(node)["pos"] + children(node)["gram"]:
        if gram.tag == "pos" or (gram.tag == "gram" and gram.get("type") == "pos"):
            return gram.get("norm") or text_of(gram) or gram.get("value")
    return None


def _definition(node: Element) -> list[tuple[str | None, str]]:
    """A `def` may hold the definition in each of several languages."""
    cits = [cit for cit in node if cit.tag == "cit" and cit.get("type") in TRANSLATIONS]
    if not cits:
        return [(None, text_of(node))]
    apart = set(cits)
    rest = [node.text, *(text for c in node for text in (*(() if c in apart else c.itertext()), c.tail))]
    own = clean("".join(filter(None, rest)))
    return [(None, own if any(map(str.isalnum, own)) else ""), *_translations(node)]


@_remembered
def _translations(sense: Element) -> list[tuple[str | None, str]]:
    parts = children(sense)
    found = [
        (language(quote), text_of(quote)) for quote in parts["quote"] if quote.get("type") in TRANSLATIONS
    ]
    for cit in parts["cit"] + parts["trans"]:
        kind = cit.get("type")
        words = [child for child in cit if child.tag in ("quote", "tr", "def")]
        # Beside another quote, one that is marked as a translation is that of an example.
        marked = kind is None and words and all(word.get("type") in TRANSLATIONS for word in words)
        if cit.tag == "trans" or kind in TRANSLATIONS or marked:
            found += [(language(word, cit), text_of(word)) for word in (words if len(cit) else [cit])]
            for form in (child for child in cit if child.tag == "form"):
                found += [(language(orth, form, cit), text_of(orth)) for orth in form if orth.tag == "orth"]
    return found

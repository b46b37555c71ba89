"""The parts of a TEI entry or sense. Each has a Lex-0 spelling and one or two older ones.

A path runs from the entry down to the sense, since a sense inherits from what is around it.
"""

from functools import lru_cache

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.io.xml_records import XML_LANG, Element, text_of
from dictemb.dictionaries.limits import MAX_DEPTH

# Labels for text that states no language. ORIGINAL is a definition nested below a translation, which is
# where FreeDict's dictionaries from Wiktionary explain the sense in the headword's own language.
DEFINITION, TRANSLATION, ORIGINAL = "<definition>", "<translation>", "<original>"

TRANSLATIONS = ("trans", "translation", "translationEquivalent")
NOT_TRANSLATIONS = ("example", "colloc", "collocation", "quotation", "quote", None)
LEMMAS = ("lemma", "headword", "simple", None)

# Every sense asks about its ancestors, and each answer takes a walk over all their children.
_remembered = lru_cache(maxsize=MAX_DEPTH + 1)


def spellings(entry: Element) -> list[str]:
    """The headword, and then its variants and inflections."""
    forms = sorted(entry.iterfind("form"), key=lambda form: form.get("type") not in LEMMAS)
    orths = [orth for form in forms for orth in list(form.iter("orth")) or ([] if len(form) else [form])]
    orths += entry.iterfind("orth")
    texts = [text_of(orth) for orth in orths if orth.get("extent") in (None, "full") or orth is orths[0]]
    return [text for text in texts if text]


def meanings(path: tuple[Element, ...]) -> list[tuple[str, str]]:
    """The sense's own definitions and translations, each with its language or a label."""
    sense = path[-1]
    inherited = next(filter(None, (node.get(XML_LANG) for node in reversed(path[1:]))), None)
    below_translation = len(path) > 2 and bool(_translations(path[-2])) and not _translations(sense)
    label = ORIGINAL if below_translation else DEFINITION
    found = [(language or inherited or TRANSLATION, text) for language, text in _translations(sense)]
    for node in sense.findall("def") or sense.findall("gloss"):
        found.append((node.get(XML_LANG) or inherited or label, text_of(node)))
    if not found and sense.tag == "sense" and any(map(str.isalpha, sense.text or "")):
        found.append((inherited or label, clean(sense.text or "")))
    return [(language, text) for language, text in found if text]


def examples(path: tuple[Element, ...]) -> list[str]:
    cits = [cit for cit in _own(path, "cit") if cit.get("type") in NOT_TRANSLATIONS] + _own(path, "eg")
    return [text_of(quote) for cit in cits for quote in cit if quote.tag in ("quote", "q")]


def usage(path: tuple[Element, ...]) -> list[str]:
    return [label for node in path for label in _usage(node)]


def part_of_speech(path: tuple[Element, ...]) -> str | None:
    return next(filter(None, map(_part_of_speech, reversed(path))), None)


def references(path: tuple[Element, ...], kind: str) -> list[str]:
    """`kind` is the start of a type: `syn` for `syn`, `synonym` and `synonymy`."""
    links = [
        link for tag in ("xr", "usg") for link in _own(path, tag) if link.get("type", "").startswith(kind)
    ]
    return [text_of(word) for link in links for word in link.findall("ref") or [link]]


def _own(path: tuple[Element, ...], tag: str) -> list[Element]:
    """The sense's children, and its parent's if it is the first sense of a parent that is none itself."""
    found = path[-1].findall(tag)
    if len(path) > 1 and path[-2].find(path[-1].tag) is path[-1] and not meanings(path[:-1]):
        found += _own(path[:-1], tag)
    return found


@_remembered
def _usage(node: Element) -> list[str]:
    return [
        label.get("norm") or label.get("expand") or text_of(label)
        for label in (*node.iterfind("usg"), *node.iterfind("form/usg"))
        if label.get("type") not in ("syn", "colloc")
    ]


@_remembered
def _part_of_speech(node: Element) -> str | None:
    for group in (*node.iterfind("gramGrp"), *node.iterfind("form/gramGrp"), node):
        for gram in group:
            if gram.tag == "pos" or (gram.tag == "gram" and gram.get("type") == "pos"):
                return gram.get("norm") or text_of(gram) or gram.get("value")
    return None


@_remembered
def _translations(sense: Element) -> list[tuple[str | None, str]]:
    found = []
    for cit in sense:
        if cit.tag == "trans" or (cit.tag == "cit" and cit.get("type") in TRANSLATIONS):
            words = [child for child in cit if child.tag in ("quote", "tr", "def")]
            for word in (*words, *cit.iterfind("form/orth")):
                found.append((word.get(XML_LANG) or cit.get(XML_LANG), text_of(word)))
    return found

"""JMdict, the Japanese dictionary of the EDRDG, and JMnedict, its list of names."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from dictemb.dictionaries.entry import Entry, Example, Heading, Note, Pronunciation, Sense, Variant
from dictemb.dictionaries.grammar import described_pos
from dictemb.dictionaries.io.xml_records import XML_LANG, list_unkept, text_of, xml_records
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

RARE_SPELLING = re.compile("search-only|rarely|irregular|out-?dated|^(?:sK|rK|iK|oK)$")
SEARCH_ONLY = ("sK", "sk", "search-only kanji form", "search-only kana form")
_OF_A_SENSE = "stagk stagr pos xref ant field misc dial s_inf gloss example"
KEPT = {
    "entry": ("ent_seq", "k_ele", "r_ele", "sense", "trans"),
    "k_ele": ("keb", "ke_inf"),
    "r_ele": ("reb", "re_inf", "re_restr"),
    "sense": (*_OF_A_SENSE.split(), "lsource"),
    "trans": ("name_type", "xref", "trans_det"),
}


def read_jmdict(reading: Reading) -> Iterator[Entry]:
    """English is read unless another language is asked for, since every entry has it."""
    asked = short_code(reading.source.definition_language or "en")
    reading.file_says("ja", asked)
    reading.report.columns = {"word": "keb, else reb", "definition": "gloss"}
    reading.lacking = f"a definition in {asked}"
    counts = Counter[str]()
    for line, entry, _ in xml_records(reading, {"entry"}):
        glosses = {sense: _glosses(sense) for sense in entry if sense.tag in ("sense", "trans")}
        counts.update(code for found in glosses.values() for code in found)
        list_unkept(reading.report, entry, KEPT)
        yield from _entries(reading, line, entry, list(_senses(reading, entry, glosses, asked)))
    listed = ", ".join(f"{code} ({count:,})" for code, count in counts.most_common(20))
    remedy = option("definition_language", "CODE")
    if counts and asked not in counts:
        raise reading.error(None, f"no definitions are in {asked!r}. The file has {listed}. Set {remedy}.")
    if len(counts) > 1 and not reading.source.definition_language:
        reading.note(f"The definitions are in {listed}. Read {asked}; for another, set {remedy}.")


def _entries(reading: Reading, line: int, entry: Any, senses: list[tuple[Any, Sense]]) -> Iterator[Entry]:
    """A sense that is restricted to other spellings (`stagk`) is filed under the first of those."""
    kanji = {text_of(each.find("keb")): each for each in sorted(entry.iterfind("k_ele"), key=_is_rare)}
    readings = {text_of(each.find("reb")): each for each in entry.iterfind("r_ele")}
    # A word whose every kanji spelling is rare is known by its reading.
    usual = next(iter((readings or kanji) if all(map(_is_rare, kanji.values())) else kanji), "")
    groups: dict[str, tuple[list[Sense], set[str]]] = {}
    for node, sense in senses:
        only = _texts(node, "stagk")
        own, spellings = groups.setdefault(only[0] if only and usual not in only else usual, ([], set()))
        own.append(sense)
        spellings.update(only or kanji)
    sources = [f"{_language(each)} {text_of(each)}".strip() for each in entry.iterfind("sense/lsource")]
    for word, (own, spellings) in list(groups.items()) or [(usual, ([], set()))]:
        fitting = {
            text: node
            for text, node in readings.items()
            if not (only := _texts(node, "re_restr")) or not spellings.isdisjoint(only)
        }
        written = {text: node for text, node in kanji.items() if text in spellings} | fitting
        variants = [_variant(text, node) for text, node in written.items()]
        said = [
            each.text for each in variants if each.text in fitting and not each.hidden and each.text != word
        ]
        heading = Heading(tuple(map(Pronunciation, said)), tuple(variants), "; ".join(sources) or None)
        yield from reading.entry(line, word, own, affix=False, heading=heading)


def _variant(text: str, node: Any) -> Variant:
    remarks = [text_of(each) for each in node if each.tag in ("ke_inf", "re_inf")]
    return Variant(text, "; ".join(remarks) or None, hidden=any(each in SEARCH_ONLY for each in remarks))


def _senses(
    reading: Reading, entry: Any, glosses: dict[Any, dict[str, str]], asked: str
) -> Iterator[tuple[Any, Sense]]:
    """Other languages' senses are not aligned with the English ones, so the first sense keeps them all."""
    number, pos = text_of(entry.find("ent_seq")) or None, ""
    unaligned = [pair for found in glosses.values() if asked not in found for pair in found.items()]
    count = 0
    for sense, found in glosses.items():
        if stated := _texts(sense, "pos"):  # it holds until a later sense states another
            pos = described_pos(stated[0])
        if asked in found:
            count += 1
            yield (
                sense,
                reading.sense(
                    found[asked],
                    examples=[example for node in sense.iterfind("example") for example in _examples(node)],
                    tags=[text for tag in ("field", "name_type") for text in _texts(sense, tag)],
                    labels=[*_texts(sense, "misc"), *_texts(sense, "dial")],
                    notes=(
                        *(Note("note", text) for text in _texts(sense, "s_inf")),
                        *(Note("only when read as", text) for text in _texts(sense, "stagr")),
                    ),
                    pos=pos,
                    id=number and f"{number}-{count}",
                    entry_id=number,
                    antonyms=_targets(sense, "ant"),
                    references=_targets(sense, "xref"),
                    glosses=[*found.items(), *(unaligned if count == 1 else ())],
                ),
            )


def _examples(node: Any) -> list[Example]:
    sentences = [(_language(each), text_of(each)) for each in node.iterfind("ex_sent")]
    translations = tuple(pair for pair in sentences if pair[0] != "ja")
    return [Example(text, translations) for language, text in sentences if language == "ja"]


def _glosses(sense: Any) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for gloss in sense:
        if gloss.tag in ("gloss", "trans_det") and (text := text_of(gloss)):
            texts.setdefault(_language(gloss), []).append(text)
    return {code: "; ".join(found) for code, found in texts.items()}


def _language(element: Any) -> str:
    return short_code(element.get(XML_LANG) or "en")


def _is_rare(kanji: Any) -> bool:
    return any(map(RARE_SPELLING.search, _texts(kanji, "ke_inf")))


def _texts(parent: Any, path: str) -> list[str]:
    return [text_of(each) for each in parent.iterfind(path)]


def _targets(sense: Any, kind: str) -> list[str]:
    """A link is written `kanji・reading・sense number`. Newer files write an antonym as `xref type="ant"`."""
    links = [each for each in sense if each.tag in ("xref", "ant")]
    return [
        each.get("xk") or each.get("xr") or text_of(each).partition("・")[0]
        for each in links
        if ("ant" if each.get("type") == "ant" else each.tag) == kind
    ]

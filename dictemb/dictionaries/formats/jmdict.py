"""JMdict, the Japanese dictionary of the EDRDG, and JMnedict, its list of names."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io.xml_records import XML_LANG, text_of, xml_records
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

# The DTD's entities spell out each code, as in "noun (common) (futsuumeishi)" or "Ichidan verb".
POS = {
    "adj": re.compile(r"^adj|adjectiv(?:e \(|al)|`taru'|'taru'"),
    "adv": re.compile(r"^adv(?!erbial noun)"),
    "noun": re.compile(r"^n\b|\bnoun"),
    "verb": re.compile(r"^v[\dikrstz-]|\bverb"),
}
RARE_SPELLING = re.compile("search-only|rarely|irregular|out-?dated|^(?:sK|rK|iK|oK)$")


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
        kanji = sorted(entry.iterfind("k_ele"), key=_is_rare)
        spellings = [text_of(each.find("keb")) for each in kanji] + _texts(entry, "r_ele/reb")
        # A word whose every kanji spelling is rare is known by its reading.
        word = spellings[len(kanji) :] if all(map(_is_rare, kanji)) else spellings
        senses = list(_senses(reading, entry, glosses, asked))
        yield from reading.entry(line, next(iter(word or spellings), ""), senses, spellings, affix=False)
    listed = ", ".join(f"{code} ({count:,})" for code, count in counts.most_common(20))
    remedy = option("definition_language", "CODE")
    if counts and asked not in counts:
        raise reading.error(None, f"no definitions are in {asked!r}. The file has {listed}. Set {remedy}.")
    if len(counts) > 1 and not reading.source.definition_language:
        reading.note(f"The definitions are in {listed}. Read {asked}; for another, set {remedy}.")


def _senses(reading: Reading, entry: Any, glosses: dict[Any, dict[str, str]], asked: str) -> Iterator[Sense]:
    """Other languages' senses are not aligned with the English ones, so the first sense keeps them all."""
    number, pos = text_of(entry.find("ent_seq")) or None, ""
    unaligned = [pair for found in glosses.values() if asked not in found for pair in found.items()]
    count = 0
    for sense, found in glosses.items():
        if stated := _texts(sense, "pos"):  # it holds until a later sense states another
            pos = next((name for name, pattern in POS.items() if pattern.search(stated[0])), stated[0][:100])
        if asked in found:
            count += 1
            yield reading.sense(
                found[asked],
                examples=[text_of(each) for each in sense.iter("ex_sent") if _language(each) == "ja"],
                tags=[text for tag in ("field", "misc", "dial", "name_type") for text in _texts(sense, tag)],
                pos=pos,
                id=number and f"{number}-{count}",
                entry_id=number,
                antonyms=_targets(sense, "ant"),
                references=_targets(sense, "xref"),
                glosses=[*found.items(), *(unaligned if count == 1 else ())],
            )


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

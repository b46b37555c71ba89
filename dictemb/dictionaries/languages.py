"""Language codes as files state them, and the choice among several."""

import re
from collections import Counter

from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

# A bilingual file may name neither language. These two codes of ISO 639 keep them apart all the same.
UNNAMED_HEADWORDS, UNNAMED_DEFINITIONS = "und", "mis"

# The usual languages of glosses. Lemmatisers and sentence encoders know them by their two-letter codes.
_KNOWN = """
    af afr afrikaans, ar ara arabic, bg bul bulgarian, bn ben bengali, ca cat catalan, cs ces cze czech,
    cy cym wel welsh, da dan danish, de deu ger german, el ell gre greek, en eng english, eo epo esperanto,
    es spa spanish, fa fas per persian, fi fin finnish, fr fra fre french, ga gle irish, he heb hebrew,
    hi hin hindi, hr hrv croatian, hu hun hungarian, id ind indonesian, is isl ice icelandic, it ita italian,
    ja jpn japanese, ko kor korean, la lat latin, lt lit lithuanian, ms msa may malay, nl nld dut dutch,
    no nor norwegian, pl pol polish, pt por portuguese, ro ron rum romanian, ru rus russian,
    sk slk slo slovak, sl slv slovenian, sr srp serbian, sv swe swedish, sw swa swh swahili, th tha thai,
    tr tur turkish, uk ukr ukrainian, vi vie vietnamese, zh zho chi cmn chinese
"""
_CODES = {name: names.split()[0] for names in _KNOWN.split(",") for name in names.split()}


def code_for(name: str) -> str | None:
    return _CODES.get(name.lower())


def short_code(tag: str) -> str:
    """`pt` for `pt-BR`, `por` or `Portuguese`."""
    first = re.split("[-_]", tag.strip())[0].lower()
    return _CODES.get(first, first)


def pick(reading: Reading, key: str, counts: Counter[str]) -> str | None:
    """Of the tags that the file uses for its headwords or its definitions, the one to read.

    `key` is the option that decides: `language` or `definition_language`. Without it, the commonest wins.
    """
    asked: str | None = getattr(reading.source, key)
    tags = [tag for tag, _ in counts.most_common()]
    if not tags:
        return None
    what = "headwords" if key == "language" else "definitions"
    listed = ", ".join(f"{tag} ({count:,})" for tag, count in counts.most_common(20))
    fitting = tags
    if asked:
        fitting = [tag for tag in tags if tag.lower() == asked.lower()]
        fitting += [tag for tag in tags if short_code(tag) == short_code(asked)]
        # `qaa` is what FieldWorks writes for a language that it has no code for.
        fitting += [tag for tag in tags if short_code(tag) in (UNNAMED_HEADWORDS, UNNAMED_DEFINITIONS, "qaa")]
    if not fitting:
        raise reading.error(
            None, f"no {what} are in {asked!r}. The file has {listed}. Pick one with {option(key, 'CODE')}."
        )
    if len(tags) > 1 and not asked:
        reading.note(f"The {what} are in {listed}. Read {tags[0]}; for another, set {option(key, 'CODE')}.")
    if len(tags) > 1 and key != "language":
        reading.lacking = f"a definition in {fitting[0]}"
    return fitting[0]

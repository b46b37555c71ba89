"""Which Wiktionary a wiktextract file comes from. The definitions are in its language."""

import re
from collections import Counter
from typing import Any

from dictemb.dictionaries.languages import code_for
from dictemb.dictionaries.tabular import cells

# `lang` names the headword's language in that of the edition.
NAMES = {
    "cs": r".*[čš]tina",
    "de": r".*isch|deutsch|latein",
    "es": r".*[éá]s|español|alemán",
    "fr": r".*[ao]is|allemand|espagnol|italien|russe",
    "id": r"bahasa (indonesia|inggris)",
    "it": r"italiano|inglese|francese|tedesco|spagnolo",
    "ja": r"日本語|中国語|.*[ァ-ヺ].*",
    "ko": r".*[가-힣]",
    "ku": r"kurmancî|îngilîzî",
    "ms": r"bahasa (melayu|inggeris)",
    "nl": r"nederlands|engels|duits|frans|spaans",
    "pl": r"język .*",
    "pt": r".*ês|espanhol|alemão",
    "ru": r"[а-я].*",
    "th": r"[ก-๛].*",
    "tr": r".*[cç][ae]",
    "vi": r"tiếng .*",
    "zh": r"漢語|日語|.*语",
}
ENGLISH_KEYS = {"head_templates", "inflection_templates", "etymology_templates"}
OTHER_KEYS = {"pos_title", "pos_text", "etymology_texts"}
_GREEK, _KANA = re.compile(r"\W*[Ά-ώ]"), re.compile("[ぁ-ゖ]")


def edition(records: list[dict[str, Any]]) -> str | None:
    """Going by some records of one language."""
    senses = cells.flat([record.get("senses") for record in records])
    glosses = [str(sense["glosses"]) for sense in senses if isinstance(sense, dict) and sense.get("glosses")]
    keys = set().union(*records)
    name = Counter(str(record.get("lang", "")) for record in records).most_common(1)[0][0][:100]
    # The Greek edition has the English one's keys, and some of its names.
    if 2 * sum(bool(_GREEK.match(gloss)) for gloss in glosses) > len(glosses):
        return "el"
    if keys.isdisjoint(OTHER_KEYS) and (name == "English" or keys & ENGLISH_KEYS or code_for(name)):
        return "en"
    if found := next((code for code, names in NAMES.items() if re.fullmatch(names, name.lower())), None):
        return found
    if name.endswith("語"):
        return "ja" if 3 * sum(bool(_KANA.search(gloss)) for gloss in glosses) > len(glosses) else "zh"
    return None

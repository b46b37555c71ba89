"""A dictionary's two languages, and the codes that files and people write for them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from dictemb.dictionaries.entry import Entry

# A bilingual file may name neither language. These two codes of ISO 639 keep them apart all the same.
UNNAMED_HEADWORDS, UNNAMED_DEFINITIONS = "und", "mis"

# CLDR folds these into Filipino and Serbian. Lemmatisers and Wiktionary do not.
_KEPT_APART = {"tgl": "tl", "fil": "tl", "sh": "hbs", "hbs": "hbs"}
# The registry has only English names. These are the commonest languages of glosses.
_OWN_NAMES = {"français": "fr", "español": "es", "português": "pt", "deutsch": "de", "русский": "ru"}


@dataclass(frozen=True)
class Languages:
    """Definitions with no language of their own are in that of the headwords."""

    headwords: str | None = None
    definitions: str | None = None

    @classmethod
    def commonest(cls, entries: Iterable[Entry]) -> "Languages":
        headwords, definitions = Counter[str | None](), Counter[str | None]()
        for entry in entries:
            headwords[entry.language] += 1
            for sense in entry.senses:
                definitions[sense.language or entry.language] += 1
        return cls(*(max(each, key=each.__getitem__, default=None) for each in (headwords, definitions)))

    @property
    def text(self) -> str | None:
        """The language in which definitions and queries are read."""
        return self.definitions or self.headwords

    @property
    def bilingual(self) -> bool:
        """A language stated for the definitions alone is taken to differ from that of the headwords."""
        return self.text != self.headwords and short_code(self.text) != short_code(self.headwords)


@lru_cache(maxsize=1024)
def short_code(tag: str | None) -> str:
    """`pt` for `pt-BR`, `por` or `Portuguese`, and `und` for no language."""
    first = re.split("[-_]", (tag or "").strip())[0].lower() or UNNAMED_HEADWORDS
    if first in _KEPT_APART or len(first) <= 2 or first == UNNAMED_HEADWORDS:
        return _KEPT_APART.get(first, first)
    if len(first) == 3 and first.isascii() and first.isalpha():
        from langcodes import Language

        return Language.get(first).prefer_macrolanguage().language or first
    return code_for(tag or "") or code_for(first) or first


@lru_cache(maxsize=1024)
def language_named(label: str) -> str | None:
    """The code for a label such as `en`, `pt-BR`, `Eng` or `Tok Pisin`; None for `old` or `long`."""
    if not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z]{2,4})*", label):
        return _OWN_NAMES.get(label.casefold()) or (code_for(label) if label[:1].isalpha() else None)
    from langcodes import tag_is_valid

    code = short_code(label)  # nearly any three letters are the code of some language
    return code if len(code) == 2 and tag_is_valid(code) else None


def code_for(name: str) -> str | None:
    """The short code for a language's English name."""
    code = name and _codes_by_name().get(name.strip().casefold())
    return short_code(code) if code else None


@cache
def _codes_by_name() -> dict[str, str]:
    from langcodes.registry_parser import parse_registry

    codes: dict[str, str] = {}
    for record in parse_registry():  # two-letter codes come first
        if record.get("Type") == "language" and "Deprecated" not in record and len(record["Subtag"]) <= 3:
            for name in record["Description"]:  # such as "Modern Greek (1453-)"
                codes.setdefault(name.partition(" (")[0].removeprefix("Modern ").casefold(), record["Subtag"])
    return codes

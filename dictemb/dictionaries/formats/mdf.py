"""MDF, the standard format markers of Toolbox and Shoebox, in its standard or its alternate hierarchy."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats.mdf_markers import choose_markers
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number

_FIELD = re.compile(r"\s*\\(\S+)")
# Character styles: `|fv{word}` and `fv{word}`, `fv:word`, and `|bword|r`.
_BRACED = re.compile(r"(?:\|[a-z]{1,3}|\b(?:f[a-z]|sc|u[a-z]))\{([^{}]*)\}")
_STYLE = re.compile(r"\b(?:f[bceinrsv]|uc|ub|ui|sc):(?=\S)|\|(?:f[a-z](?= )|[bir*])")

Fields = defaultdict[str, list[str]]  # texts by role


def read_mdf(reading: Reading) -> Iterator[Entry]:
    roles = choose_markers(reading, Counter(marker for _, marker, _ in _fields(reading)))
    draft = None
    for line, marker, text in _fields(reading):
        role = roles.get(marker)
        if role in ("word", "subentry"):
            if draft:
                yield from draft.entry(reading)
            draft = Draft(line, _plain(text))
        elif role and draft:
            draft.add(role, _plain(text))
            if draft.size > limits.MAX_RECORD:
                raise limits.too_large(reading.path, draft.line)
        elif role in ("definition", "gloss"):
            reading.report.skip("definition above the first headword", line)
    if draft:
        yield from draft.entry(reading)


class Draft:
    """An entry or a subentry, as its fields come in."""

    def __init__(self, line: int, word: str) -> None:
        self.line, self.word, self.size = line, word, 0
        self._own: Fields = defaultdict(list)
        self._senses: list[Fields] = [defaultdict(list)]
        self._function = ""
        self._pos_leads: bool | None = None  # whether \ps stands before the meaning that it belongs to

    def add(self, role: str, text: str) -> None:
        self.size += len(text) + 64  # an empty field takes memory too
        sense = self._senses[-1]
        has_meaning = bool(sense.get("definition") or sense.get("gloss"))
        if role == "pos" and self._pos_leads is None:
            self._pos_leads = not has_meaning
        if (role == "sense" and (has_meaning or "sense" in sense)) or (
            role == "pos" and has_meaning and self._pos_leads
        ):
            sense = defaultdict(list, pos=sense["pos"][-1:])
            self._senses.append(sense)
        if role == "function":  # `\lf Syn` and then `\lv word`, or `\lf Syn = word`
            name, _, text = text.partition("=")
            self._function = {"syn": "synonyms", "ant": "antonyms"}.get(name.strip().lower()[:3], "")
        if role in ("function", "value"):
            role = self._function
        if role in ("citation", "homograph", "forms", "entry_id"):
            sense = self._own
        if role == "sense" or (role and text.strip("* ")):  # Toolbox writes *** for a gloss that is not known
            sense[role].append(text.replace("_", " ") if role == "gloss" else text)

    def entry(self, reading: Reading) -> Iterator[Entry]:
        own = self._own
        senses = [
            reading.sense(
                "; ".join(sense["definition"] or sense["gloss"]),
                examples=sense["examples"],
                tags=_split(sense["tags"], ";"),
                pos=_last(sense["pos"]),
                entry_id=_last(own["entry_id"]),
                homograph=whole_number(_last(own["homograph"]) or ""),
                synonyms=_split(sense["synonyms"], "[;,]"),
                antonyms=_split(sense["antonyms"], "[;,]"),
                base=_last(sense["base"]),
            )
            for sense in self._senses
        ]
        word = _last(own["citation"]) or self.word
        return reading.entry(self.line, word, senses, [self.word, *_split(own["forms"], "[;,]")])


def _fields(reading: Reading) -> Iterator[tuple[int, str, str]]:
    """Each field's line, marker and text. A field runs on until the next marker."""
    start, marker, size = 0, "", 0
    parts: list[str] = []
    for number, line in enumerate(reading.lines(), 1):
        if match := _FIELD.match(line):
            if marker:
                yield start, marker, " ".join(parts)
            start, marker, parts, size = number, match[1].lower(), [line[match.end() :]], 0
        elif not line.isspace():
            parts.append(line)
            size += len(line) + 64
            if size > limits.MAX_RECORD:
                raise limits.too_large(reading.path, start or number)
    if marker:
        yield start, marker, " ".join(parts)


def _plain(text: str) -> str:
    return clean(_STYLE.sub("", _BRACED.sub(r"\1", text)))


def _split(texts: list[str], separator: str) -> list[str]:
    return [item for text in texts for item in re.split(separator, text)]


def _last(texts: list[str]) -> str | None:
    return texts[-1] if texts else None

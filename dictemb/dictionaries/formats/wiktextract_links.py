"""Which sense each of a wiktextract entry's links belongs to."""

import re
from collections import defaultdict
from string import ascii_lowercase
from typing import Any

from dictemb.dictionaries.reading import Reading

LINKS = ("synonyms", "antonyms", "hypernyms")
# Such as `2`, `1a`, `1–3`, and the Polish edition's `1.2` and `1.2-4`.
_NUMBERS = re.compile(r"((?:\d+\.)*)(\d{1,3})([a-z]?)(?: ?[-–—] ?(?:\d+\.)*(\d{1,3}))?")
_WORD = re.compile(r"\w{3,}")

Record = dict[str, Any]
Links = dict[str, list[str]]  # by role
Places = dict[str, list[int]]  # of the senses that have each number, or each word


def links_by_sense(reading: Reading, line: int, record: Record, senses: list[Record]) -> dict[int, Links]:
    """Each link goes to the senses that it names by number or by wording, or else to the first."""
    links = [(role, link) for role in LINKS for link in record.get(role) or ()]
    targets = dict.fromkeys((link.get("sense_index"), link.get("sense")) for _, link in links)
    numbered = _numbered(senses) if any(index for index, _ in targets) else {}
    worded = _worded(senses) if any(hint for _, hint in targets) else {}
    places = {target: _places(*target, numbered, worded) for target in targets}
    found: dict[int, Links] = defaultdict(lambda: defaultdict(list))
    for role, link in links:
        if not (named := places[link.get("sense_index"), link.get("sense")]):
            reading.report.skip("link to a sense that its entry does not have", line)
        for at in named:
            found[at][role].append(link.get("word") or "")
    return found


def _places(index: object, hint: str | None, numbered: Places, worded: Places) -> list[int]:
    if numbers := _numbers(index):
        return [at for n in numbers for at in numbered.get(n, numbered.get(n.rstrip(ascii_lowercase), []))]
    votes = defaultdict[int, float](float)  # a word that few senses have says more
    for word in set(_WORD.findall((hint or "").lower())):
        for at in worded.get(word, ())[:100]:
            votes[at] += 1 / len(worded[word])
    return [max(sorted(votes), key=votes.__getitem__, default=0)]


def _worded(senses: list[Record]) -> Places:
    worded = defaultdict(list)
    for at, sense in enumerate(senses):
        for word in set(_WORD.findall(" ".join(sense.get("glosses") or ()).lower())):
            worded[word].append(at)
    return worded


def _numbered(senses: list[Record]) -> Places:
    """Where senses state no number, it is their place among those that are no subsense."""
    numbered, place = defaultdict(list), 0
    for at, sense in enumerate(senses):
        glosses = sense.get("glosses") or [at]
        if not at or len(glosses) == 1 or glosses[:1] != (senses[at - 1].get("glosses") or [])[:1]:
            place += 1
        elif "sense_index" not in sense:
            continue
        for number in _numbers(sense.get("sense_index")) or [str(place)]:
            numbered[number].append(at)
    for number, places in list(numbered.items()):  # with no sense 1, a link to it is to 1a
        numbered.setdefault(number.rstrip(ascii_lowercase), places)
    return numbered


def _numbers(index: object) -> list[str]:
    return [
        f"{group}{number}{'' if last else letter}"
        for group, first, letter, last in _NUMBERS.findall(str(index or "")[:200])
        for number in range(int(first), int(last or first) + 1)
    ]

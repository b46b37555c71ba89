"""What a definition says of its own: without a formula that it shares, its sources and its headword."""

import re
from collections.abc import Sequence
from itertools import groupby

from dictemb.editing.shared_words import spellings

FORMULA, OWN = 12, 3  # the least words of a formula, and of what each definition must have beside it
_SOURCE = re.compile(r"\s*\((?=[^()]*\d)[^()]*\)|(?:\bSource: )?<?https?://\S+")
SHORTEST = 30  # characters of a first sentence
_SENTENCE_END = re.compile(r"(?<=\w\w|.[)”\"])\.(?= [^\Wa-z\d])|。")
_ARTICLE = r"(?:(?:an?|the) )?"
_COPULA = r"(?: ?\([^()]*\))? (?:is|are|was|were|means|refers? to) "


def own_texts(words: Sequence[str], definitions: Sequence[str]) -> list[str]:
    texts = [_bare(word, text).split() for word, text in zip(words, definitions, strict=True)]
    endings = _without_openings([text[::-1] for text in _without_openings(texts)])
    return [" ".join(text[::-1]) for text in endings]


def opening(text: str) -> str:
    """Its first sentence. A stop within the first few words follows a label or an abbreviation."""
    end = _SENTENCE_END.search(text, SHORTEST)
    return text[: end.end()] if end else text


def _bare(word: str, definition: str) -> str:
    text = _SOURCE.sub("", definition)
    for name in spellings(word):
        if name.casefold() in text[: len(name) + 4].casefold():
            text = re.sub(f"^{_ARTICLE}{re.escape(name)}{_COPULA}", "", text, flags=re.IGNORECASE)
    return text if any(map(str.isalpha, text)) else definition


def _without_openings(texts: list[list[str]]) -> list[list[str]]:
    """Two texts that share whole sentences may be a copy and its original. Three share a formula."""
    result = list(texts)
    long = sorted((at for at, text in enumerate(texts) if len(text) >= FORMULA + OWN), key=texts.__getitem__)
    for _, found in groupby(long, key=lambda at: texts[at][:FORMULA]):
        group = list(found)
        first, last = texts[group[0]], texts[group[-1]]
        shared = next((at for at, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), len(first))
        distinct = len({tuple(texts[at]) for at in group})
        unbroken = not any(word.endswith(".") for word in first[:shared])
        if (distinct > 2 or unbroken) and all(len(texts[at]) >= shared + OWN for at in group):
            for at in group:
                result[at] = texts[at][shared:]
    return result

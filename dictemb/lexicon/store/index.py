"""The flat arrays that let a query see every sense without reading the entries."""

import re
from array import array
from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.merging import sense_ranks
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import Tokenizer, split
from dictemb.vectors import spans

_BRACKETS = re.compile(r"[(（]([^()（）]+)")
LISTS = ("terms", "pos", "tags", "lemmas")
ARRAYS = (
    "sense_offsets",
    "term_offsets",
    "term_ids",
    "tag_offsets",
    "tag_ids",
    "pos_ids",
    "ranks",
    "pointers",
)


@dataclass(frozen=True)
class SenseIndex:
    terms: list[str]  # the tokens of the definitions
    lemmas: list[str]  # per term, its words' lemmas with spaces between; empty if that is the term itself
    pos: list[str]  # "" stands for none
    tags: list[str]
    sense_offsets: NDArray  # (headwords + 1,)
    term_offsets: NDArray  # (senses + 1,) into term_ids
    term_ids: NDArray
    tag_offsets: NDArray  # (senses + 1,) into tag_ids
    tag_ids: NDArray
    pos_ids: NDArray  # (senses,)
    ranks: NDArray  # (senses,) from 0, among the entry's senses of that source and part of speech
    pointers: NDArray  # (senses,) 1 if the sense only points at another word


class IndexBuilder:
    def __init__(self, tokenizer: Tokenizer, bilingual: bool) -> None:
        self._tokenizer, self._brackets = tokenizer, not bilingual
        self._ids: dict[str, dict[str, int]] = {
            name: defaultdict(count().__next__) for name in ("terms", "pos", "tags")
        }
        self._arrays = {name: array("q", [0]) if name.endswith("offsets") else array("i") for name in ARRAYS}

    def add(self, entry: Entry) -> None:
        arrays, ids = self._arrays, self._ids
        arrays["ranks"].extend(sense_ranks(entry.senses))
        # What a headword has in brackets is searched as part of each of its senses.
        brackets = " ".join(_BRACKETS.findall(entry.word)) if self._brackets else ""
        remark = split(brackets, self._tokenizer.language) if brackets else []
        for sense in entry.senses:
            arrays["term_ids"].extend(
                map(ids["terms"].__getitem__, self._tokenizer(sense.definition) + remark)
            )
            arrays["term_offsets"].append(len(arrays["term_ids"]))
            arrays["tag_ids"].extend(map(ids["tags"].__getitem__, sense.tags))
            arrays["tag_offsets"].append(len(arrays["tag_ids"]))
            arrays["pos_ids"].append(ids["pos"][sense.pos or ""])
            arrays["pointers"].append(sense.base is not None)
        arrays["sense_offsets"].append(len(arrays["ranks"]))

    def finish(self, like: SenseIndex | None = None) -> SenseIndex:
        """The terms that `like` has keep their lemmas from there."""
        lists: dict[str, Any] = {name: list(ids) for name, ids in self._ids.items()}
        known = dict(zip(like.terms, like.lemmas, strict=True)) if like else {}
        lemmas = [known[term] if term in known else self._lemmas(term) for term in lists["terms"]]
        arrays: dict[str, Any] = {name: np.asarray(values) for name, values in self._arrays.items()}
        return SenseIndex(lemmas=lemmas, **lists, **arrays)

    def _lemmas(self, term: str) -> str:
        text = " ".join(lemmas_of(term, self._tokenizer.language))
        return "" if text == term else text


def spliced(first: SenseIndex, second: SenseIndex, rows: NDArray) -> SenseIndex:
    """The index of these headwords, as if it were built anew. The rows of `second` follow `first`'s."""

    def taken(name: str, chosen: NDArray) -> tuple[NDArray, NDArray]:
        """The new offsets, and the places of the items."""
        before, after = getattr(first, name), getattr(second, name)
        offsets = np.concatenate([before, before[-1] + after[1:]])
        return np.concatenate([[0], np.diff(offsets)[chosen].cumsum()]), spans(offsets, chosen)

    def named(name: str, ids: str, places: NDArray) -> tuple[list[str], NDArray]:
        """The names that are still used, in the order of their first use."""
        numbers = defaultdict[str, int](count().__next__)
        own = [
            np.array([numbers[each] for each in getattr(part, name)], np.int32)[getattr(part, ids)]
            for part in (first, second)
        ]
        used, names = np.concatenate(own)[places], list(numbers)
        firsts = np.full(len(names), len(used))
        np.minimum.at(firsts, used, np.arange(len(used)))
        order = np.argsort(firsts)
        kept = order[: np.count_nonzero(firsts < len(used))].tolist()
        return [names[number] for number in kept], np.argsort(order).astype(np.int32)[used]

    sense_offsets, senses = taken("sense_offsets", rows)
    term_offsets, term_places = taken("term_offsets", senses)
    tag_offsets, tag_places = taken("tag_offsets", senses)
    terms, term_ids = named("terms", "term_ids", term_places)
    tags, tag_ids = named("tags", "tag_ids", tag_places)
    pos, pos_ids = named("pos", "pos_ids", senses)
    lemmas = dict(zip(first.terms + second.terms, first.lemmas + second.lemmas, strict=True))
    return SenseIndex(
        *(terms, [lemmas[term] for term in terms], pos, tags),
        *(sense_offsets, term_offsets, term_ids, tag_offsets, tag_ids, pos_ids),
        ranks=np.concatenate([first.ranks, second.ranks])[senses],
        pointers=np.concatenate([first.pointers, second.pointers])[senses],
    )


def lemmas_of(text: str, language: str | None) -> list[str]:
    return [lemma(word, language) for word in split(text, language)]

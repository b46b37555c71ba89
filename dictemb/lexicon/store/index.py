"""The flat arrays that let a query see every sense without reading the entries."""

import re
from array import array
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.merging import sense_ranks
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import Tokenizer, split

_BRACKETS = re.compile(r"[(（]([^()（）]+)")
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

    def finish(self) -> tuple[dict[str, list[str]], dict[str, NDArray]]:
        """The fields of a `SenseIndex`: its lists, and its arrays."""
        lists = {name: list(ids) for name, ids in self._ids.items()}
        spelled = (" ".join(lemmas_of(term, self._tokenizer.language)) for term in lists["terms"])
        lists["lemmas"] = [
            "" if text == term else text for text, term in zip(spelled, lists["terms"], strict=True)
        ]
        return lists, {name: np.asarray(values) for name, values in self._arrays.items()}


def lemmas_of(text: str, language: str | None) -> list[str]:
    return [lemma(word, language) for word in split(text, language)]

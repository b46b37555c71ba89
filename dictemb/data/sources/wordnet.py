"""WordNet, filtered as in the papers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.source import Source

# WordNet defines these only as something else: `in` is an inch, `a` an angstrom, `who` the WHO.
FUNCTION_WORDS = frozenset(
    ["a", "am", "an", "are", "as", "at", "he", "i", "in", "it", "me", "or", "s", "t", "us", "who"]
)

# The regular endings that WordNet's own look-up detaches, and what it puts in their place.
ENDINGS = {
    "noun": ("s:", "ses:s", "xes:x", "zes:z", "ches:ch", "shes:sh", "men:man", "ies:y"),
    "verb": ("s:", "ies:y", "es:e", "es:", "ed:e", "ed:", "ing:e", "ing:"),
    "adj": ("er:", "est:", "er:e", "est:e"),
}


class WordNetDictionary(Dictionary):
    licence = "WordNet 3.0 licence, Princeton University"

    def __init__(
        self, source: Source, *, multiword: bool = False, base_senses: bool = False, **options: Any
    ) -> None:
        super().__init__(source, **options)
        self.multiword, self.base_senses = multiword, base_senses

    @property
    def selection(self) -> object:
        return ["wordnet", self.multiword, self.base_senses, sorted(FUNCTION_WORDS)]

    def select(self, entries: Iterable[Entry], notes: list[str]) -> Iterable[Entry]:
        kept = (
            entry
            for entry in entries
            if entry.word not in FUNCTION_WORDS and (self.multiword or " " not in entry.word)
        )
        return with_base_senses(kept) if self.base_senses else kept


def with_base_senses(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Give `running` the verb senses of `run` too, after its own."""
    by_word = {entry.word: entry for entry in entries}
    irregular: dict[str, list[str]] = {}
    for entry in by_word.values():
        for form in entry.forms:
            irregular.setdefault(form, []).append(entry.word)
    rules: defaultdict[str, list[tuple[str, str, str]]] = defaultdict(list)  # by their last letter
    for pos, listed in ENDINGS.items():
        for ending, stem in (rule.split(":") for rule in listed):
            rules[ending[-1]].append((pos, ending, stem))
    for word, entry in by_word.items():
        bases = [(base, pos) for base in irregular.get(word, ()) for pos in ENDINGS]
        for pos, ending, stem in () if word.endswith("ss") else rules[word[-1]]:
            if word.endswith(ending) and len(word) > len(ending) + 1:
                bases.append((word.removesuffix(ending) + stem, pos))
        own = {sense.definition for sense in entry.senses}
        inherited = (
            sense
            for base, pos in dict.fromkeys(bases)
            if base in by_word
            for sense in by_word[base].senses
            if sense.pos == pos and sense.definition not in own
        )
        yield replace(entry, senses=(*entry.senses, *inherited)) if bases else entry

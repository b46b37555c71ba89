"""What the checks share: a dictionary's meanings, names and vectors, each worked out on first use."""

import sys
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np

from dictemb.editing.checks import stubs
from dictemb.editing.checks.bags import Bags
from dictemb.editing.checks.pointers import SEE, pointed_at, readings
from dictemb.editing.checks.wording import opening, own_texts
from dictemb.editing.senses import Senses
from dictemb.editing.shared_words import ContentWords, spellings
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.project.project import Project
from dictemb.text.folding import fold, squeezed
from dictemb.text.lemmas import linked_lemma
from dictemb.text.tokens import Tokenizer
from dictemb.vectors import Places, Vectors, unit

Made = TypeVar("Made")

NAME_SHARE, WORDS_SHARE = 0.25, 0.7  # of a headword's vector, and of its words', in that of a meaning


class CheckContext:
    def __init__(self, project: Project) -> None:
        self.project, senses = project, Senses.of(project)
        self.senses, self.refs, self.wording = senses, senses.refs, ContentWords(senses.language)
        self.keys = cache(self._keys)
        self._made: dict[object, Any] = {}

    def once(self, make: "Callable[[CheckContext], Made]") -> Made:
        """`make(self)`, for work that several checks share and that none of them may need."""
        if make not in self._made:
            self._made[make] = make(self)
        return self._made[make]

    @cached_property
    def encoder(self) -> FittedEncoder | None:
        model = self.senses.encoder
        return FittedEncoder(model) if model else None

    @cached_property
    def placeholders(self) -> dict[int, str]:
        """The senses that have no real definition, each with the sign of it."""
        return stubs.stubs(self.senses, lambda: self.encoder)

    @cached_property
    def meanings(self) -> list[list[int]]:
        """A meaning is a sense, or all the senses with one id and definition, such as a synset's."""
        groups: dict[object, list[int]] = {}
        for row, sense in enumerate(self.senses.senses):
            if not sense.base and row not in self.placeholders:
                groups.setdefault((sense.id, sense.definition) if sense.id else row, []).append(row)
        return list(groups.values())

    @cached_property
    def firsts(self) -> Places:
        return np.array([rows[0] for rows in self.meanings], np.intp)

    @cached_property
    def texts(self) -> list[str]:
        """What each meaning's definition says of its own."""
        refs = [self.refs[row] for row in self.firsts]
        return own_texts([ref.word for ref in refs], [ref.definition for ref in refs])

    @cached_property
    def text_vectors(self) -> Vectors:
        """A long definition counts whole, and once more by its first sentence, which says what it defines."""
        return unit(self._encoded(self.texts) + self._encoded(list(map(opening, self.texts))))

    @cached_property
    def name_vectors(self) -> Vectors:
        return self._encoded([self.refs[row].word for row in self.firsts])

    @cached_property
    def words(self) -> list[list[str]]:
        """The lemmas of `texts`."""
        return list(map(self.wording.words, self.texts))

    @cached_property
    def bags(self) -> Bags:
        assert self.encoder
        names = [max(map(self.wording.words, spellings(self.refs[row].word)), key=len) for row in self.firsts]
        return Bags(self.words, names, self.encoder)

    @cached_property
    def vectors(self) -> Vectors:
        """[meanings, width], of unit length. Only where there is no encoder is a model built for them."""
        if not self.encoder:
            return self.senses.vectors(self.firsts)
        if self.senses.languages.bilingual:  # The encoder does not know the headwords' language.
            return self.text_vectors
        return unit(self.text_vectors + NAME_SHARE * self.name_vectors + WORDS_SHARE * self.bags.means)

    def _encoded(self, texts: Sequence[str]) -> Vectors:
        assert self.encoder
        return self.encoder.centred(texts)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        headwords = () if self.senses.languages.bilingual else (entry.word for entry in self.senses.entries)
        return Tokenizer(self.senses.language, headwords)

    @cached_property
    def written(self) -> list[list[str]]:
        """The tokens of each sense's definition. A headword of several words is one."""
        split = cache(lambda text: list(map(sys.intern, self.tokenizer(text))))
        return [split(ref.definition) for ref in self.refs]

    @cached_property
    def tokens(self) -> list[list[str]]:
        """The lemmas of `written`."""
        base = cache(lambda token: linked_lemma(token, self.tokenizer))
        return [list(map(base, written)) for written in self.written]

    @cached_property
    def entries(self) -> dict[str, int]:
        """The entry that each key of a headword or a listed form stands for."""
        numbered = list(enumerate(self.senses.entries))[::-1]  # so that the first wins
        forms = {key: number for number, entry in numbered for form in entry.forms for key in self.keys(form)}
        return forms | {key: number for number, entry in numbered for key in self.keys(entry.word)}

    def entry_of(self, word: str) -> int | None:
        """The entry that a cross-reference means. It may add a homograph's number, and a sense's."""
        keys = (key for spelling in readings(word) for key in self.keys(spelling))
        return next((self.entries[key] for key in keys if key in self.entries), None)

    def references(self, row: int) -> list[str]:
        """The words that a sense refers to, in a field or in its definition."""
        sense, bilingual = self.senses.senses[row], self.senses.languages.bilingual
        return [
            *sense.references,
            *pointed_at(sense, bilingual, lambda word: self.entry_of(word) is not None),
        ]

    def only_refers(self, rows: list[int]) -> bool:
        """Whether a meaning is no more than `See X`, for another entry X."""
        return bool(SEE.match(self.refs[rows[0]].definition) and self.listed(rows, "references"))

    def listed(self, rows: list[int], *roles: str) -> set[str]:
        """The keys of the words that the senses of a meaning list in these fields, but for its own."""
        senses = self.senses.senses
        words = {word for row in rows for role in roles for word in getattr(senses[row], role)}
        words |= {word for row in rows if "references" in roles for word in self.references(row)}
        keys = {key for word in words for each in readings(word) for key in self.keys(each)}
        return keys and keys - self.names(rows)

    def linked(self, rows: list[int], *roles: str) -> set[str]:
        """As `listed`, with the headwords' forms, main entries and preferred terms."""
        words: list[str | None] = []
        for row in rows:
            sense = self.senses.senses[row]
            words += [*self.senses.entries[self.senses.owners[row]].forms, sense.preferred]
            words += [sense.heading.parent] if sense.heading else []
        keys = {key for word in words if word for key in self.keys(word)}
        return self.listed(rows, *roles) | (keys - self.names(rows))

    def mentions(self, one: int, other: int) -> bool:
        """Whether one meaning's definition uses a headword that only the other has."""
        named = self._headword_tokens[other] - self._headword_tokens[one]
        return not self.senses.languages.bilingual and not named.isdisjoint(
            self.tokens[self.meanings[one][0]]
        )

    @cached_property
    def _headword_tokens(self) -> list[set[str]]:
        def written(row: int) -> list[str]:
            heading = self.senses.senses[row].heading
            return [self.refs[row].word, *(each.text for each in (heading.variants if heading else ()))]

        return [
            {self.tokenizer.token(word) for row in rows for word in written(row)} for rows in self.meanings
        ]

    def is_everyday(self, word: str) -> bool:
        """An encoder keeps the words whole that a general reader knows, such as `cpu` and `master`."""
        model = self.senses.encoder
        return bool(model and len(model.subwords([word])[0]) <= len(model.subwords(["a"])[0]))

    def names(self, rows: list[int]) -> set[str]:
        return {key for row in rows for key in self.keys(self.refs[row].word)}

    def _keys(self, word: str) -> tuple[str, ...]:
        """Its spellings, whatever their case, spaces and hyphens. A tilde stands for an ending."""
        written = (each.removesuffix("~") or each for each in (word, *spellings(word)))
        folded = (fold(each, self.senses.languages.headwords) for each in written)
        return tuple(dict.fromkeys(squeezed(each) or each for each in folded))

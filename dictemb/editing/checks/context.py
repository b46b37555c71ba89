"""What the checks share: a dictionary's meanings, names and nearest neighbours, each worked out once."""

import re
import sys
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from dictemb.editing.nearest import Places, Scores, blocks, centred, neighbours
from dictemb.editing.records import SenseRef
from dictemb.editing.senses import Senses
from dictemb.editing.shared_words import ContentWords, spellings
from dictemb.lexicon.embedders.sentence import sentence
from dictemb.project.project import Project
from dictemb.text.folding import fold, squeezed
from dictemb.text.lemmas import linked_lemma
from dictemb.text.tokens import Tokenizer
from dictemb.vectors import unit

Made = TypeVar("Made")

NEIGHBOURS, FLOOR = 5, 0.3
FEW = 200  # meanings
_HOMOGRAPH = re.compile(r"(?<=[^\W\d])[ _]?[1-9¹²³⁴⁵⁶⁷⁸⁹₁-₉](?: [1-9])?$")
_EMPTY = re.compile(
    r"[-–—_?.*…#\s]+|\W*(?:n/a|tb[acd]|fixme|x{3,}|placeholder|no definition(?: yet| available)?"
    r"|(?:add|insert|missing|needs?) (?:a )?definition(?: here)?"
    r"|definition(?: goes)? (?:here|missing|needed|pending)"
    r"|to be (?:added|completed|defined|written)(?: later)?|coming soon)\W*",
    re.IGNORECASE,
)
_SEE = re.compile(
    r"(?:(?:^|(?<=\. ))(?:See|Veja|Véase|Voir|Siehe|См\.)|(?<=\()see(?= )|(?i:\b(?:see also|cf\.)))"
    r"(?: also| também| también| aussi| auch| также)?:? ([^.;()–—]{1,200})"
)
# Not `RFC 2904`, an address, `above` or a sentence.
_TARGET = re.compile(
    r"(?!(?:the|above|below|under|earlier|previous|next|https?|www)\b)[^\s\d:]+(?: [^\s\d:]+){0,3}"
)
_MARK = re.compile(r"\b(?:TODO|FIXME|TBD)\b|\?{3}|(?i:lorem ipsum)")


class CheckContext:
    """A meaning is a sense, or all the senses with one id and definition, such as a synset's."""

    def __init__(self, project: Project) -> None:
        self.project, senses = project, Senses.of(project)
        self.senses, self.refs, self.wording = senses, senses.refs, ContentWords(senses.language)
        self.placeholders = {
            row for row, ref in enumerate(self.refs) if _is_placeholder(ref, senses.language)
        }
        groups: dict[object, list[int]] = {}
        for row, sense in enumerate(senses.senses):
            if not sense.base and row not in self.placeholders:
                groups.setdefault((sense.id, sense.definition) if sense.id else row, []).append(row)
        self.meanings = list(groups.values())
        self.firsts = np.array([rows[0] for rows in self.meanings], np.intp)
        self.keys = cache(self._keys)
        self._made: dict[object, Any] = {}

    def once(self, make: "Callable[[CheckContext], Made]") -> Made:
        """`make(self)`, for work that several checks share and that none of them may need."""
        if make not in self._made:
            self._made[make] = make(self)
        return self._made[make]

    @cached_property
    def vectors(self) -> NDArray[np.float32]:
        """[meanings, width], of unit length."""
        if 0 < len(self.meanings) < FEW and (model := self.senses.encoder):
            # A model's vectors are centred on their mean, and among a few, two duplicates are much of that.
            bilingual, refs = self.senses.languages.bilingual, (self.refs[row] for row in self.firsts)
            return centred(model.encode([sentence(ref.word, ref.definition, bilingual) for ref in refs]))
        vectors = np.empty((len(self.meanings), self.senses.vectors(self.firsts[:1]).shape[1]), np.float32)
        for at in blocks(*vectors.shape):
            starts = np.cumsum([0, *map(len, self.meanings[at])])[:-1]
            vectors[at] = unit(
                np.add.reduceat(self.senses.vectors(np.concatenate(self.meanings[at])), starts)
            )
        return vectors

    @cached_property
    def near(self) -> tuple[Places, Places, Scores]:
        """Among the meanings."""
        return neighbours(self.vectors, self.senses.classes[self.firsts], NEIGHBOURS, FLOOR)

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
        """The entry that a cross-reference means. It may add a homograph's number."""
        keys = (key for spelling in (word, _HOMOGRAPH.sub("", word)) for key in self._keys(spelling))
        return next((self.entries[key] for key in keys if key in self.entries), None)

    def references(self, row: int) -> list[str]:
        """The words that a sense refers to, in a field or in its definition."""
        sense = self.senses.senses[row]
        found = _SEE.search(sense.definition)
        # `See clearly` defines a verb, and is a gloss in a bilingual dictionary.
        if not found or (
            found[0][:4] == "See "
            and not found.start()
            and (self.senses.languages.bilingual or sense.pos == "verb")
        ):
            return list(sense.references)
        named = re.sub(r" (?:above|below)$", "", found[1].strip()).strip("\"'“”‘’")
        parts = [named] if self.entry_of(named) is not None else re.split(r", (?:and )?| and ", named)
        return [*sense.references, *(part for part in parts if _TARGET.fullmatch(part))]

    def only_refers(self, rows: list[int]) -> bool:
        """Whether a meaning is no more than `See X`, for another entry X."""
        return bool(_SEE.match(self.refs[rows[0]].definition) and self.listed(rows, "references"))

    def listed(self, rows: list[int], *roles: str) -> set[str]:
        """The keys of the words that the senses of a meaning list in these fields, but for its own."""
        senses = self.senses.senses
        words = {word for row in rows for role in roles for word in getattr(senses[row], role)}
        words |= {word for row in rows if "references" in roles for word in self.references(row)}
        keys = {key for word in words for each in {word, _HOMOGRAPH.sub("", word)} for key in self.keys(each)}
        return keys and keys - self.names(rows)

    def mentions(self, one: int, other: int) -> bool:
        """Whether one meaning's definition uses a headword that only the other has."""
        named = self._headword_tokens[other] - self._headword_tokens[one]
        return not self.senses.languages.bilingual and not named.isdisjoint(
            self.tokens[self.meanings[one][0]]
        )

    @cached_property
    def _headword_tokens(self) -> list[set[str]]:
        return [{self.tokenizer.token(self.refs[row].word) for row in rows} for rows in self.meanings]

    def names(self, rows: list[int]) -> set[str]:
        return {key for row in rows for key in self.keys(self.refs[row].word)}

    def _keys(self, word: str) -> tuple[str, ...]:
        """Its spellings, whatever their case, spaces and hyphens."""
        folded = (fold(each, self.senses.languages.headwords) for each in (word, *spellings(word)))
        return tuple(dict.fromkeys(squeezed(each) or each for each in folded))


def _is_placeholder(ref: SenseRef, language: str) -> bool:
    if mark := _MARK.search(ref.definition):
        return mark[0].casefold() not in ref.word.casefold()
    # `todo` is Spanish and Portuguese for "all".
    return bool(_EMPTY.fullmatch(ref.definition)) or (
        language == "en" and ref.definition.casefold() == "todo"
    )

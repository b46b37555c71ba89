"""The pairs of meanings that could be one, and the chance that each is."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.entailment import entailment, worth_reading
from dictemb.editing.checks.headwords import Headword
from dictemb.editing.checks.pointers import SEE
from dictemb.editing.fitter import Evidence, chances_of
from dictemb.editing.nearest import dots, go_together, neighbours
from dictemb.editing.shared_words import incidence, paired, weighted
from dictemb.editing.taught import opposed
from dictemb.encoder.weights.fitted import NO_ENCODER, FittedEncoder, Weights
from dictemb.vectors import Places, Scores, distinct, ranks_in

ONE_NAME, TWO_NAMES, TWO_SPELLINGS = "duplicate, one name", "duplicate, two names", "duplicate, bilingual"
READ_TOGETHER = "duplicate, two names, read together"
CERTAIN = 0.99
SMALL = 50  # meanings
GROUP = 12  # more meanings than this with one name or one definition are not paired by that alone
NEIGHBOURS, FLOOR = 5, 0.2
CLOSE = 0.45
PAIRED = (0.3, CLOSE, CLOSE)  # the least cosine with which each of the nearest neighbours makes a pair
NEGATIONS = frozenset(
    {"not", "no", "non", "never", "without", "não", "sem", "sin", "pas", "sans", "nicht", "не"}
)
_YEAR = re.compile(r"1\d{3}|20\d\d")
_PROPER = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\b\w*\d\w*")


class Pairs:
    def __init__(self, checked: CheckContext) -> None:
        self.checked = checked
        self.headwords = [Headword(checked, rows) for rows in checked.meanings]
        self._words = checked.words
        self._texts = [" ".join(words) for words in self._words]
        rows, others, cosines = neighbours(checked.vectors, self._classes, NEIGHBOURS, FLOOR)
        shape, cells = (len(checked.meanings), NEIGHBOURS), (rows, ranks_in(rows))
        self._near, self._cosines = np.full(shape, -1), np.full(shape, FLOOR, np.float32)
        self._near[cells], self._cosines[cells] = others, cosines
        self.left, self.right = self._candidates()
        self.one_name = self._of_headwords(Headword.is_also).astype(bool)

    @cached_property
    def chances(self) -> Scores:
        weights = self.checked.encoder.weights if self.checked.encoder else Weights.read(NO_ENCODER)
        chances = np.zeros(len(self.left), np.float32)
        for table, kept, found in self.evidence():
            chances[kept] = chances_of(found, weights.of(table, found))[kept]
            if table == TWO_NAMES and (second := self.read_together(found, chances * kept)):
                best, found = second
                chances[best] = chances_of(found, weights.of(READ_TOGETHER, found))
        return np.where(self.entered_twice, np.maximum(chances, CERTAIN), chances)

    @cached_property
    def entered_twice(self) -> NDArray[np.bool_]:
        """One name and one text, which needs no weighing."""
        return self.one_name & (self._copied > 0)

    def evidence(self, encoded: bool = True) -> Iterator[tuple[str, NDArray[np.bool_], Evidence]]:
        """Each table of weights, which pairs it judges, and the kinds of evidence that it weighs."""
        model = self.checked.encoder if encoded else None
        shared = self._of_wording() | (self.of_vectors | self._of_encoded_texts(model) if model else {})
        if self.checked.senses.languages.bilingual:
            # Two words with one gloss are synonyms, unless they are spelled alike.
            alike = self.one_name | (self._of_headwords(Headword.is_respelling) > 0)
            alike &= self._each(self._are_inflections) == 0
            yield TWO_SPELLINGS, alike, shared | self._of_spellings()
        else:
            yield ONE_NAME, self.one_name, shared | self._of_one_name()
            of_encoder = self._of_encoded_names(model) if model else {}
            # `See above` says nothing of its own, unless the name is the same.
            pointing = np.array([bool(SEE.match(text)) for text in self.checked.texts], bool)
            apart = ~(self.one_name | pointing[self.left] | pointing[self.right])
            yield TWO_NAMES, apart, shared | self._of_two_names() | of_encoder

    def read_together(self, found: Evidence, chances: Scores) -> tuple[Places, Evidence] | None:
        """The likeliest pairs of two names, with their evidence and what a second network says of them."""
        best = worth_reading(self.checked, chances)
        more = entailment(self.checked, self.left[best], self.right[best])
        return None if more is None else (best, {kind: each[best] for kind, each in found.items()} | more)

    @cached_property
    def of_vectors(self) -> Evidence:
        checked, left, right = self.checked, self.left, self.right
        cosines = dots(checked.vectors, checked.vectors, left, right)
        is_first = self._near[left, 0] == right, self._near[right, 0] == left
        rivals = self._cosines[left, is_first[0] * 1], self._cosines[right, is_first[1] * 1]
        # In a crowd of look-alikes, such as `a kind of fish`, being close says little.
        crowd = self._cosines[:, 2:].mean(1)
        return {
            "cosine": cosines,
            "lead over both rivals": cosines - np.maximum(*rivals),
            "lead over one rival": cosines - np.minimum(*rivals),
            "crowd": (crowd[left] + crowd[right]) / 2,
            "each other's nearest": is_first[0] & is_first[1],
        }

    @cached_property
    def _copied(self) -> Scores:
        return self._each(lambda a, b: self._texts[a] == self._texts[b])

    @cached_property
    def _classes(self) -> Places:
        return self.checked.senses.classes[self.checked.firsts]

    def _candidates(self) -> tuple[Places, Places]:
        checked, count = self.checked, len(self._texts)
        alike: dict[object, list[int]] = {}
        for number, (headword, text) in enumerate(zip(self.headwords, self._texts, strict=True)):
            for key in (*headword.keys, (text,), (text, headword.keys)):
                alike.setdefault(key, []).append(number)
        grouped = [pair for group in alike.values() if len(group) <= GROUP for pair in combinations(group, 2)]
        for shared, group in alike.items():
            if len(group) > GROUP and isinstance(shared, tuple) and len(shared) == 2:
                grouped += pairwise(group)
        rows, ranks = np.nonzero(self._cosines[:, : len(PAIRED)] > PAIRED)
        near = np.stack([rows, self._near[rows, ranks]], 1)
        pairs = np.sort(np.vstack([np.array(grouped, np.intp).reshape(-1, 2), near]))
        left, right = np.divmod(distinct(pairs @ [count, 1]), count or 1)
        # A gloss such as `10`, for a noun class, is no meaning.
        worded = np.array([any(map(str.isalpha, text)) for text in self._texts], bool)
        # A timeline lists several events under one year.
        worded &= np.array([not _YEAR.fullmatch(checked.refs[row].word) for row in checked.firsts], bool)
        # `See X` is no meaning either, unless X is the entry's own name: then it was entered twice.
        worded &= np.array([not checked.only_refers(rows) for rows in checked.meanings], bool)
        labels = {None: 0}
        parts = np.array(
            [labels.setdefault(checked.senses.senses[row].pos, len(labels)) for row in checked.firsts],
            np.intp,
        )
        kept = go_together(parts[left], parts[right]) & worded[left] & worded[right]
        return left[kept], right[kept]

    def _of_wording(self) -> Evidence:
        left, right, copies = self.left, self.right, Counter(self._texts)
        (bags,), ones = weighted(self._words), incidence(self._words)
        wording, shared = paired(bags, bags, left, right), paired(ones, ones, left, right)
        shorter = np.minimum(*(ones.sum(1)[side] for side in (left, right)))
        own = shorter - shared  # words that only the shorter has
        marks = [{word for word in words if word in NEGATIONS or word[0].isdigit()} for words in self._words]
        phrases = incidence(map(pairwise, self._words))
        copied = self._copied
        return {
            "any": np.ones(len(left), np.float32),
            "wording": wording,
            "few words": 1 / np.maximum(shorter, 1),
            "copied": copied,
            "length of the copy": copied * np.log1p(shorter),
            "shared phrases": (1 - copied) * paired(phrases, phrases, left, right) / np.maximum(shorter, 1),
            "other copies": np.log(
                self._each(lambda a, b: max(copies[self._texts[a]], copies[self._texts[b]], 2) - 1)
            ),
            # Members of a set are defined by one formula, with a word or two changed.
            "swapped": wording * (own > 0) * (own <= 2),
            # A number or a negation counts most where little else differs.
            "negated": np.maximum(wording**2, 1 / np.maximum(shorter, 1))
            * self._each(lambda a, b: marks[a] != marks[b]),
        }

    def _of_one_name(self) -> Evidence:
        senses, keys = self.checked.senses.senses, [each.keys for each in self.headwords]
        counts = Counter(key for own in keys for key in own)
        # A repeated name is most telling where a name has one meaning as a rule.
        single = sum(all(counts[key] == 1 for key in own) for own in keys) / max(len(keys), 1)
        holders = self._each(lambda a, b: min((counts[key] for key in keys[a] & keys[b]), default=2))
        # Senses of one of the file's entries were told apart on purpose.
        records = [(senses[row].entry_id or senses[row].place or row) for row in self.checked.firsts]
        apart = self._each(lambda a, b: records[a] != records[b])
        return {
            "other senses": np.log(holders - 1),
            "in a glossary": apart * (holders <= 4) * np.clip(5 * single - 3, 0, 1),
        }

    def _of_two_names(self) -> Evidence:
        checked, spelling = self.checked, self._of_headwords(Headword.likeness)
        proper = [{word.casefold() for word in _PROPER.findall(text)} for text in checked.texts]
        said = [
            {*own, *words, *name.words}
            for own, words, name in zip(proper, self._words, self.headwords, strict=True)
        ]
        return {
            "spelling": spelling,
            "respelled": self._of_headwords(Headword.is_respelling),
            "sisters": self._of_headwords(Headword.is_sister),
            "narrower": self._of_headwords(Headword.is_narrower),
            "initials": self._of_headwords(Headword.is_abbreviated),
            "numbers differ": self._of_headwords(Headword.is_renumbered),
            "own proper names": np.log1p(
                self._each(lambda a, b: min(len(proper[a] - said[b]), len(proper[b] - said[a])))
            ),
            "mentions": self._each(lambda a, b: checked.mentions(a, b) or checked.mentions(b, a)),
        }

    def _of_encoded_texts(self, model: FittedEncoder) -> Evidence:
        texts = self.checked.text_vectors
        cosines = dots(texts, texts, self.left, self.right)
        # In a small dictionary any two related entries are each other's nearest, so a lead says less.
        small = np.full(len(cosines), (1 + len(texts) / SMALL) ** -1, np.float32)
        return {
            "definitions": cosines,
            "unlike definitions": np.maximum(CLOSE - cosines, 0),
            "opposed words": self._opposed(self._words, model),
            "small dictionary": small,
            "lead, if small": small * self.of_vectors["lead over one rival"],
            "cosine, if small": small * self.of_vectors["cosine"],
        }

    def _of_encoded_names(self, model: FittedEncoder) -> Evidence:
        names, texts, left, right = (
            self.checked.name_vectors,
            self.checked.text_vectors,
            self.left,
            self.right,
        )
        cosines, own = dots(names, names, left, right), np.einsum("ij,ij->i", names, texts)
        crossed = dots(names, texts, left, right), dots(names, texts, right, left)
        # A synonym fits the other's definition as well as its own. A sister does not.
        losses = own[left] - crossed[0], own[right] - crossed[1]
        return {
            "like names": np.maximum(cosines - 0.6, 0),
            "opposed names": self._opposed((each.words for each in self.headwords), model),
            "name fits the other": np.maximum(*crossed),
            "least misfit": np.minimum(*losses),
            "both misfit": np.maximum(np.minimum(*losses), 0),
        } | self.checked.bags.overlap(left, right)

    def _opposed(self, words: Iterable[Iterable[str]], model: FittedEncoder) -> Scores:
        english = [set(own if self.checked.senses.language == "en" else ()) for own in words]
        return opposed(english, english, self.left, self.right, model)

    def _are_inflections(self, one: int, other: int) -> bool:
        """Two spellings that are glossed `bone` and `bones` are two forms."""
        return self._texts[one] == self._texts[other] and (
            len({self.checked.wording.phrase(self.checked.texts[at]) for at in (one, other)}) > 1
        )

    def _of_spellings(self) -> Evidence:
        return {
            "an edge differs": self._of_headwords(Headword.differs_at_an_edge),
            "letters apart": self._of_headwords(Headword.distance),
            "spelling": self._of_headwords(Headword.likeness),
        }

    def _of_headwords(self, measure: Callable[[Headword, Headword], float]) -> Scores:
        return self._each(lambda a, b: measure(self.headwords[a], self.headwords[b]))

    def _each(self, measure: Callable[[int, int], float]) -> Scores:
        return np.fromiter(map(measure, self.left.tolist(), self.right.tolist()), np.float32, len(self.left))

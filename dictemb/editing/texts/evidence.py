"""What speaks for a phrase being a term: how the texts use it, and how the dictionary does."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dictemb.building.teaching.tables import english_teacher
from dictemb.dictionaries.entry import Entry
from dictemb.editing.shared_words import spellings
from dictemb.editing.texts.corpus import Gap, words_of
from dictemb.editing.texts.neighbours import like_entries
from dictemb.editing.texts.phrases import ARTICLES, LONGEST, Phrases, Words
from dictemb.editing.texts.prose import Look
from dictemb.text.lemmas import has_lemmas, is_word
from dictemb.vectors import distinct

Run = tuple[str, ...]
Columns = dict[str, NDArray]
NEAR = 12  # words on either side
STEM = 6  # letters
_CITING = {"see", "also", "called", "termed", "known", "contrast", "compare"}
MOST_ENTRIES = 20_000  # whose wording is counted


class Evidence:
    def __init__(self, words: Words, entries: Sequence[Entry], is_explained: NDArray[np.bool_]) -> None:
        self._words, corpus = words, words.corpus
        self._base = cache(corpus.base)
        function_words = {words.bases[each] for each in np.unique(words.ids[words.is_function])}
        self._wording_of_entries = wording = _Wording(entries, self._base, function_words)
        self._files = {
            run for text in corpus.texts for run, _, _ in wording.runs(text.path.name.partition(".")[0])
        }
        labels = Counter(label[:100] for text in corpus.texts for label in set(text.labels))
        self._labels = Counter[Run]()
        for label, count in labels.most_common(MOST_ENTRIES):
            self._labels[tuple(map(self._base, words_of(label)[1]))] += count
        self._explained, self._code = (
            np.append(0, flags.cumsum()) for flags in (is_explained, ~corpus.is_prose)
        )
        knows = has_lemmas(corpus.language)
        self._is_unlisted = words.where(lambda word: knows and not is_word(self._base(word), corpus.language))
        self._is_derived = words.where(lambda word: corpus.lemma(corpus.key(word)) != self._base(word))
        self._is_plural = words.where(lambda word: corpus.key(word) != self._base(word))
        self._is_capital = words.where(lambda word: len(word) > 1 and word.removesuffix("s").isupper())
        self._is_title = words.where(lambda word: word[0].isupper())
        self._is_mixed = words.where(lambda word: word[1:] != word[1:].lower()) & ~self._is_capital
        self._has_digit = words.where(lambda word: any(map(str.isdigit, word)))
        is_english = corpus.language == "en"
        self._is_article = words.among(ARTICLES) if is_english else words.is_function
        self._is_indefinite, self._is_copula = words.among("a an"), words.among("is are")
        self._takes_verb = words.among("to can will be not should must may you we it")

    def of(self, groups: Sequence[Phrases], is_entry: NDArray[np.bool_]) -> Columns:
        """Each kind counts again for ordinary words and for phrases, as it weighs otherwise there."""
        found = like_entries(self._words, groups, is_entry)
        for part in (self._use, self._shape, self._company, self._setting, self._wording, self._in_english):
            columns = list(map(part, groups))
            found |= {name: np.concatenate([each[name] for each in columns]) for name in columns[0]}
        ordinary = (1 - found["capitals"]) * (1 - found["name"]) * (1 - found["unlisted"])
        scales = {"": 1, ", ordinary": ordinary / 2, ", phrase": found["two words"] / 2}
        return {
            name + kind: values * scale for kind, scale in scales.items() for name, values in found.items()
        }

    def _in_english(self, phrases: Phrases) -> Columns:
        """Whether a general dictionary lists the phrase, and how much its definitions use it."""
        rarity = english_teacher().rarity if self._words.corpus.language == "en" else lambda _: None
        found = np.array([rarity(" ".join(key)) for key in phrases.keys], float)
        return {"listed": ~np.isnan(found), "common": 2 * np.nan_to_num(1 - found)}

    def _use(self, phrases: Phrases) -> Columns:
        words, at, counts = self._words, phrases.places, phrases.counts
        texts = len(words.corpus.texts)
        files = np.bincount(distinct(phrases.owners * texts + words.corpus.files[at]) // texts)
        is_heading = words.looks[at] & int(Look.HEADING) > 0
        is_alone = (words.gaps[at] >= Gap.BRACKET) & (words.gaps[at + phrases.length] >= Gap.BRACKET)
        is_just_so, is_link = (
            has[at] & ~has[at - 1] & has[at + phrases.length - 1] & ~has[at + phrases.length]
            for has in (words.looks & int(look) > 0 for look in (Look.STRESSED, Look.LINK))
        )
        return {
            "uses": np.log(counts),
            "many uses": np.log(counts / len(words.corpus) * 1e4 + 1),
            "files": np.log(files),
            "widespread": files / max(texts, 20),
            "in headings": np.log1p(phrases.share(is_heading) * counts),
            "a whole heading": phrases.share(is_heading & is_alone) > 0,
            "stressed": np.log1p(phrases.share(is_just_so) * counts),
            "often stressed": phrases.share(is_just_so),
            "linked": np.log1p(phrases.share(is_link) * counts),
            "code": phrases.in_code,
            "in compounds": phrases.in_compounds,
        }

    def _shape(self, phrases: Phrases) -> Columns:
        words, at, length = self._words, phrases.places, phrases.length
        last, each = at + length - 1, [at + n for n in range(length)]
        spaces = sum((words.gaps[n] == Gap.SPACE for n in each[1:]), np.zeros(len(at)))
        is_within = (words.gaps[at] < Gap.STOP) & (words.looks[at] & int(Look.HEADING) == 0)
        named = np.bincount(phrases.owners, is_within & self._is_title[at] & self._is_title[last])
        capitals = phrases.share(self._is_capital[at] & self._is_capital[last] & (spaces == 0))
        letters = np.array([sum(map(len, key)) for key in phrases.keys])
        return {
            "two words": phrases.share(spaces > 0),
            "three words": phrases.share(spaces > 1),
            "hyphen": phrases.share(spaces < length - 1),
            "capitals": capitals,
            "name": named / (np.bincount(phrases.owners, is_within) + 1) * (1 - capitals),
            "mixed case": phrases.share(self._is_mixed[at] | self._is_mixed[last]),
            "digits": phrases.share(self._has_digit[at] | self._has_digit[last]),
            "unlisted": phrases.share(np.all([self._is_unlisted[n] for n in each], 0)),
            "derived": phrases.share(self._is_derived[last]),
            "function word": phrases.share(np.any([words.is_function[n] for n in each], 0)),
            "short": letters < 3,
            "letters": np.log(np.minimum(letters, 12)),
        }

    def _company(self, phrases: Phrases) -> Columns:
        words, at, counts = self._words, phrases.places, phrases.counts
        end = at + phrases.length
        is_joined, goes_on = words.gaps[at] <= Gap.SPACE, words.gaps[end] <= Gap.SPACE
        has_left, has_right = is_joined & ~words.is_function[at - 1], goes_on & ~words.is_function[end]
        plural = phrases.share(self._is_plural[end - 1])
        rarest = np.min([words.counts[words.ids[at + n]] for n in range(phrases.length)], 0)
        is_defined = goes_on & self._is_copula[end] & self._is_article[end + 1]
        return {
            "article": np.sqrt(phrases.share(is_joined & self._is_article[at - 1])),
            "indefinite": np.sqrt(phrases.share(is_joined & self._is_indefinite[at - 1] & ~has_right)),
            "verb": np.sqrt(phrases.share(is_joined & self._takes_verb[at - 1])),
            "plural": np.sqrt(np.minimum(plural, 1 - plural)),
            "starts": phrases.share(~has_left),
            "ends": phrases.share(~has_right),
            "part": np.maximum(
                self._commonest(phrases, at - 1, has_left), self._commonest(phrases, end, has_right)
            ),
            "cohesion": np.log(counts / phrases.share(rarest)) * (phrases.length > 1),
            "brackets": np.log1p(counts * phrases.share((words.gaps[at] == Gap.BRACKET) & ~goes_on)),
            "explained": np.log1p(counts * phrases.share(words.gaps[end] == Gap.BRACKET)),
            "defined": np.log1p(counts * phrases.share(is_defined & ~has_left)),
        }

    def _commonest(self, phrases: Phrases, beside: NDArray, counts: NDArray) -> NDArray:
        """The share of a phrase's uses that have its most usual neighbour."""
        size = len(self._words.bases)
        pairs, times = np.unique(
            (phrases.owners * size + self._words.ids[beside])[counts], return_counts=True
        )
        most = np.zeros(len(phrases.keys))
        np.maximum.at(most, pairs // size, times)
        return most / phrases.counts

    def _setting(self, phrases: Phrases) -> Columns:
        """Terms keep company with terms, and are introduced where the text is about them."""
        corpus, at, end = self._words.corpus, phrases.places, phrases.places + phrases.length
        first, last = np.maximum(at - NEAR, 0), np.minimum(end + NEAR, len(corpus))

        def around(sums: NDArray) -> NDArray:
            return phrases.share(sums[last] - sums[end] + sums[at] - sums[first])

        is_repeated = np.append(np.diff(at) < 100, False) & np.append(np.diff(phrases.owners) == 0, False)
        return {
            "among terms": np.log(
                (around(self._explained) + 0.3) / (2 * NEAR * self._explained[-1] / len(corpus) + 0.3)
            ),
            "among code": np.log(around(self._code) + 0.3),
            "repeated": phrases.share(is_repeated),
        }

    def _wording(self, phrases: Phrases) -> Columns:
        keys, wording = phrases.keys, self._wording_of_entries
        defining, alone = (
            np.array([counts[key] for key in keys]) for counts in (wording.defining, wording.alone)
        )
        is_long = phrases.length > 1
        # An entry does not vouch for itself.
        shared = np.array([[wording.words[word] > (key in wording.names) for word in key] for key in keys])
        return {
            "file name": np.array([key in self._files for key in keys]),
            "label": np.array([key in self._labels for key in keys]),
            "labels": np.log1p([self._labels[key] for key in keys]),
            "in a definition": defining > 0,
            "in definitions": np.log1p(defining),
            "alone in a definition": alone > 0,
            "alone in definitions": np.log1p(alone),
            "phrase in a definition": (alone > 0) * is_long,
            "cited in a definition": np.array([wording.cited[key] > 0 for key in keys]),
            "in headwords": np.log1p([wording.naming[key] for key in keys]),
            "head of headwords": np.array([wording.heads[key] > 0 for key in keys]),
            "same head": np.array([wording.heads[key[-1:]] > (key in wording.names) for key in keys])
            * is_long,
            "same start": shared[:, 0] * is_long,
            "same end": shared[:, -1] * is_long,
            "ends in a term": np.array([key[1:] in wording.names for key in keys]),
            "starts with a term": np.array([key[:-1] in wording.names for key in keys]),
            "same stem": np.array([wording.stems[key[0][:STEM]] > wording.words[key[0]] for key in keys]),
        }


class _Wording:
    """In how many entries each run of words occurs, in one role or another."""

    def __init__(
        self, entries: Sequence[Entry], base: Callable[[str], str], function_words: set[str]
    ) -> None:
        self._base, self._function_words = base, function_words
        self.names: set[Run] = set()
        self.words, self.stems = Counter[str](), Counter[str]()  # of headwords
        self.naming, self.heads = Counter[Run](), Counter[Run]()  # as a part of a headword, and as its end
        self.defining, self.alone, self.cited = Counter[Run](), Counter[Run](), Counter[Run]()
        for entry in entries[:MOST_ENTRIES]:
            self._count(entry)

    def runs(self, text: str) -> Iterator[tuple[Run, bool, bool]]:
        """Each with whether it is a whole phrase, and whether it follows `see` or the like."""
        _, words, gaps = words_of(text)
        bases = [*map(self._base, words)]
        is_edge = [
            gap > Gap.SPACE
            or (gap == Gap.SPACE and not self._function_words.isdisjoint(bases[at - 1 : at + 1]))
            for at, gap in enumerate(gaps)
        ] + [True]
        for at in range(len(bases)):
            is_cited = not _CITING.isdisjoint(bases[max(at - 2, 0) : at])
            for end in range(at + 1, min(at + LONGEST, len(bases)) + 1):
                is_whole = is_edge[at] and is_edge[end]
                yield tuple(bases[at:end]), is_whole, is_whole and is_cited
                if end < len(gaps) and gaps[end] > Gap.SPACE:
                    break

    def _count(self, entry: Entry) -> None:
        """What an entry says of itself is left out, as a term that is yet to come has nothing of the kind."""
        spelled = {each for name in (entry.word, *entry.forms) for each in spellings(name)}
        names = {name for each in spelled if (name := tuple(map(self._base, words_of(each)[1])))}
        self.names |= names
        self.words.update(words := {word for name in names for word in name})
        self.stems.update(word[:STEM] for word in words)
        self.naming.update({run for each in spelled for run, _, _ in self.runs(each)} - names)
        self.heads.update({name[-1:] for name in names} - names)
        runs = [
            each for sense in entry.senses for each in self.runs(sense.definition) if each[0] not in names
        ]
        self.defining.update({run for run, _, _ in runs})
        self.alone.update({run for run, is_whole, _ in runs if is_whole})
        self.cited.update({run for run, _, is_cited in runs if is_cited})

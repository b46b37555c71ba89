"""Finds the words that a spelling stands for, or says what was probably meant."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from dictemb.errors import check_text
from dictemb.lexicon.lookup import UnknownWordError
from dictemb.lexicon.store.model import Stored
from dictemb.text.folding import bare, fold, plain, squeezed, unaccented
from dictemb.text.lemmas import has_lemmas, is_word, lemma
from dictemb.text.names import Names, has_names, names
from dictemb.text.participles import verbs_of
from dictemb.vectors import Vector

MAX_LETTERS = 200
MIN_STEM = 4
MAX_ENDING = 3
SUGGESTIONS = 5
RARE = 3  # A word in brackets that more entries use is a field or a maker, and no other name.

Rows = dict[str, list[int]]


@dataclass(frozen=True)
class Found:
    vector: Vector
    row: int | None  # None if the vector was composed
    how: str  # exact, case, spelling, alias, form, inflection; or phrase, affixes, ngrams
    others: tuple[int, ...] = ()  # the further headwords that the spelling stands for
    senses: tuple[int, ...] = ()  # the places of those that are meant, if not all are


class Spellings:
    """Each table is built when a look-up first gets that far."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._language = stored.about.language
        self._vocabulary = stored.vocabulary
        self._count = stored.headword_count

    def resolve(self, word: str) -> Found | None:
        """The model's own word for this spelling. One with an entry beats one that entries only use."""
        unlisted = None
        for rows, how in self._readings(word):
            if listed := [row for row in dict.fromkeys(rows) if row < self._count]:
                return Found(self._vocabulary.vectors[listed[0]], listed[0], how, tuple(listed[1:]))
            if rows and unlisted is None:
                unlisted = Found(self._vocabulary.vectors[rows[0]], rows[0], how)
        return unlisted

    def find(self, word: str) -> Found:
        if len(check_text(word, "The word")) > MAX_LETTERS and word not in self._vocabulary.index:
            raise UnknownWordError(word, [])
        if found := self.resolve(word):
            return found
        made = self._vocabulary.composer.compose(word)
        # The composer's other answers drop symbols, and so would read C++ as C.
        composed = made and (
            made[1] == "phrase" or (made[1] in ("affixes", "ngrams") and self._has_stem(word))
        )
        if made and composed and not self._slips(word):
            return Found(made[0], None, made[1])
        raise UnknownWordError(word, self.suggest(word))

    def named(self, text: str) -> list[int]:
        """The headwords that `text` spells out, by any of their names. It needs no lemmatiser."""
        if len(text) > MAX_LETTERS:
            return []
        key = self._key(text)
        found = self._cases(key) or self.plain_words.get(plain(key), [])
        listed = sorted((row for row in found if row < self._count), key=lambda row: self._differs(row, text))
        return listed or self._aliased(plain(key))

    def base(self, row: int) -> int:
        """The word that every sense of this one points at, as "plural of cat" does; or else itself."""
        if row < self._count and self._stored.only_points(row):
            bases = {sense.base for sense in self._stored.entry(row).senses}
            if (
                len(bases) == 1
                and (base := bases.pop())
                and (found := self._vocabulary.row(base)) is not None
            ):
                return found if found < self._count else row
        return row

    def suggest(self, word: str, edits: int | None = None) -> list[str]:
        """Headwords within a few edits, in any inflection: the nearest and then the most used first."""
        key = unaccented(self._key(word))
        if edits is None:
            edits = min(1 + len(key) // 5, 3) if len(key) > 1 else 0
        near = [(slips, False, row) for slips, _, row in self._near(key, edits)]
        for cut in range(1, 1 + MAX_ENDING) if len(key) > MIN_STEM and has_lemmas(self._language) else ():
            for slips, found, row in self._near(key[:-cut], min(edits, 1)):
                form = (base := found.rpartition(" ")[2]) + key[-cut:]
                if is_word(form, self._language) and lemma(form, self._language) == base:
                    near.append((slips, True, row))
        near.sort(key=lambda each: (*each[:2], -self._vocabulary.usage[each[2]], each[2]))
        return list(dict.fromkeys(self._vocabulary.words[each[-1]] for each in near))[:SUGGESTIONS]

    def _near(self, key: str, edits: int) -> Iterator[tuple[float, str, int]]:
        """The distance, spelling and row of each. Swapped letters, the commonest slip, cost less."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        for size in range(len(key) - edits, len(key) + edits + 1):
            spellings, rows = self._suggestible.get(size, ([], []))
            for found, distance, at in extract(
                key, spellings, scorer=OSA.distance, score_cutoff=edits, limit=None
            ):
                yield distance - 0.5 * (sorted(found) == sorted(key)), found, rows[at]

    def _slips(self, word: str) -> list[str]:
        """A word one edit from a headword is likelier a typo than a new word; a long one, two edits."""
        return self.suggest(word, 1 if len(word) < 8 or " " in word else 2)

    def _has_stem(self, word: str) -> bool:
        """Whether half of the word occurs in a known one. A guess from less would answer any nonsense."""
        key, known = fold(word, self._language), "\n".join(self._vocabulary.keys)
        size = max(MIN_STEM, (len(key) + 1) // 2)
        return any(key[start : start + size] in known for start in range(len(key) - size + 1))

    def _readings(self, word: str) -> Iterator[tuple[list[int], str]]:
        exact = self._vocabulary.index.get(word)
        yield [] if exact is None else [exact], "exact"
        if len(word) > MAX_LETTERS:
            return
        key = self._key(word)
        cases = self._cases(key)
        yield [row for row in cases if not self._differs(row, word)], "case"
        yield cases, "case"
        yield self._spelled(key), "spelling"
        yield self._aliased(plain(key)), "alias"
        yield self.forms.get(plain(key), []), "form"
        first, _, last = key.rpartition(" ")
        lemmas = [f"{first} {lemma(last, self._language)}".lstrip()]
        if first:
            lemmas.append(" ".join(lemma(part, self._language) for part in key.split()))
        for base in lemmas:
            yield self._cases(base) or self._spelled(base) or self._aliased(plain(base)), "inflection"
        for spelling, how in ((key, "spelling"), *((base, "inflection") for base in lemmas)):
            yield self._bare(spelling, strict=bool(cases)), how
        for spelling in self._verb_spellings(key):
            yield [row for row in self._named(spelling) if self._may_be_verb(row)], "inflection"

    def _verb_spellings(self, key: str) -> Iterator[str]:
        """A phrase's verb opens it or ends it: "folding in", "blind baking"."""
        words = key.split(" ")
        for at in dict.fromkeys((0, len(words) - 1)):
            for verb in verbs_of(words[at], self._language):
                yield " ".join([*words[:at], verb, *words[at + 1 :]])

    def _named(self, key: str) -> list[int]:
        return self._cases(key) or self._spelled(key) or self._bare(key, strict=False)

    def _may_be_verb(self, row: int) -> bool:
        senses = self._stored.entry(row).senses if row < self._count else ()
        return any(sense.pos in (None, "verb") for sense in senses)

    def _key(self, word: str) -> str:
        return fold(" ".join(word.split()), self._language)

    def _differs(self, row: int, typed: str) -> bool:
        return self._vocabulary.words[row] != typed.strip()

    def _cases(self, key: str) -> list[int]:
        own = self._vocabulary.index.get(key)
        return [*([] if own is None else [own]), *self._vocabulary.folded.get(key, ())]

    def _spelled(self, key: str) -> list[int]:
        return self._cases(plain(key)) + self.plain_words.get(plain(key), [])

    def _aliased(self, key: str) -> list[int]:
        rows = self._alias_tables[1].get(key, [])
        return self._alias_tables[0].get(key, []) + (rows if rows and self._is_coined(key) else [])

    def _is_coined(self, remark: str) -> bool:
        """`Flame (Skywiper)` holds another name, and `Mercury (planet)` does not."""
        row = self._vocabulary.row(remark)
        rare = row is None or self._vocabulary.usage[row] <= RARE
        return (
            rare and remark.isalpha() and has_lemmas(self._language) and not is_word(remark, self._language)
        )

    def _bare(self, key: str, strict: bool) -> list[int]:
        """With `strict`, the dictionary uses this very spelling, so its accents are no accident."""
        short = bare(key)
        rows = self._cases(short) + self.bare_names.get(short, []) if short else []
        loose, keys = self._vocabulary.tokenizer.loose, self._vocabulary.keys
        alike = [row for row in rows if squeezed(loose(keys[row])) == squeezed(loose(key))]
        return alike if strict or any(row < self._count for row in alike) else rows

    @cached_property
    def plain_words(self) -> Rows:
        """Of the words that `plain` changes."""
        keys = self._vocabulary.keys
        return _grouped((loose, row) for row, key in enumerate(keys) if (loose := plain(key)) != key)

    @cached_property
    def aliases(self) -> Rows:
        """By their plain spelling, as are `forms`."""
        keys = {**self._alias_tables[0], **self._alias_tables[1]}
        return {key: rows for key in keys if (rows := self._aliased(key))}

    @cached_property
    def forms(self) -> Rows:
        return _grouped((plain(fold(form, self._language)), row) for form, row in self._stored.forms.items())

    @cached_property
    def bare_names(self) -> Rows:
        """Of the words that `bare` changes, and of all aliases and forms."""
        keys = self._vocabulary.keys
        words = [(short, row) for row, key in enumerate(keys) if (short := bare(key)) != key]
        tables = self._alias_tables[0], self.forms
        others = ((bare(key), row) for table in tables for key, rows in table.items() for row in rows)
        return _grouped((*words, *others))

    @cached_property
    def _alias_tables(self) -> tuple[Rows, Rows]:
        """The names, and the remarks."""
        held: list[tuple[Names, int]] = [
            (names(word), row) for row, word in enumerate(self._vocabulary.headwords) if has_names(word)
        ]
        return (
            _grouped((plain(self._key(name)), row) for each, row in held for name in each.sure + each.likely),
            _grouped((plain(self._key(name)), row) for each, row in held for name in each.remarks),
        )

    @cached_property
    def _suggestible(self) -> dict[int, tuple[list[str], list[int]]]:
        """The headwords and their names, with their rows, by length."""
        named = ((row, key) for table in self._alias_tables for key, rows in table.items() for row in rows)
        by_length: dict[int, tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        for row, key in chain(enumerate(self._vocabulary.keys[: self._count]), named):
            spellings, rows = by_length[len(spelling := unaccented(key))]
            spellings.append(spelling)
            rows.append(row)
        return dict(by_length)


def _grouped(pairs: Iterable[tuple[str, int]]) -> Rows:
    table: Rows = {}
    for key, row in pairs:
        if row not in (rows := table.setdefault(key, []))[-1:]:
            rows.append(row)
    return table

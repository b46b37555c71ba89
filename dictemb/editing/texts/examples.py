"""A good sentence from the texts, for a sense that has no example."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dictemb.dictionaries.entry import DISCOURAGED, Entry
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.discouraged import DiscouragedTerms
from dictemb.editing.records import Finding
from dictemb.editing.texts.corpus import Corpus, Sentence
from dictemb.editing.texts.prose import Look
from dictemb.editing.texts.uses import Use, Uses
from dictemb.text.lemmas import has_lemmas, is_word

TRIED = 40  # uses of an entry, spread over the texts
COMPARED = 3  # sentences for each sense, whose meaning is compared with it
ON_TOPIC = 0.25  # the least cosine of a definition and a sentence that uses an everyday word in that sense
SURE = 0.7  # the least chance of one sense among several
_ENDS = re.compile(r"[.!?。！？।؟][\"'”’»」]?$")
# Such a sentence leans on the one before it, or on the page around it.
_LEANING = re.compile(
    r"(?i)^(?:this|these|that|those|it|its|they|their|he|she|such|however|also|but|and|or|so|then|thus|hence"
    r"|therefore|otherwise|instead|here|now|next|finally|similarly|note|for (?:example|instance|more)"
    r"|returns?|provides|raises?)\b"
    r"|\b(?:see|above|below|following|now|this (?:page|section|guide|example)|the (?:former|latter))\b"
)
_CLUTTER = re.compile(r"[()\[\]{}<>|/\\=_*@#:;]|\d+")


@dataclass(frozen=True)
class _Offer:
    sentence: Sentence
    quality: float  # from 0 to 1


def examples(checked: CheckContext) -> Iterator[Finding]:
    uses, senses = checked.once(Uses.of), checked.senses
    corpus, discouraged = uses.corpus, checked.once(DiscouragedTerms)
    judge, first = _Judge(corpus), 0
    for entry, found in zip(senses.entries, uses.of_entry, strict=True):
        rows, first = range(first, first + len(entry.senses)), first + len(entry.senses)
        wanted = [row for row in rows if _needs_example(checked, row)]
        offers = judge.offers(entry, found) if wanted else []
        offers = [each for each in offers[: COMPARED * len(rows)] if not discouraged.uses(each.sentence.text)]
        had = {text for sense in entry.senses for text in sense.examples}
        for offer in (each for each in offers if each.sentence.text not in had):
            if wanted and (row := _sense_of(checked, corpus, entry, rows, offer.sentence)) in wanted:
                wanted.remove(row)
                text, ref = offer.sentence.text, checked.refs[row]
                reason = f'It has no example. This sentence could be one: "{text}"'
                place = offer.sentence.file, offer.sentence.line
                yield Finding("example", (ref.word,), 0.5 * offer.quality, reason, (ref,), text, *place)


def _needs_example(checked: CheckContext, row: int) -> bool:
    sense = checked.senses.senses[row]
    return not (sense.examples or sense.base or sense.status in DISCOURAGED or row in checked.placeholders)


def _sense_of(
    checked: CheckContext, corpus: Corpus, entry: Entry, rows: range, sentence: Sentence
) -> int | None:
    """The sense in which the sentence uses the word. None if that is in doubt."""
    written = sentence.text[slice(*sentence.span)]
    is_everyday = not written.isupper() and is_word(corpus.key(written), corpus.language)
    is_bilingual = checked.senses.languages.bilingual
    if len(rows) == 1 and (is_bilingual or not is_everyday):
        return rows[0]
    if is_bilingual and not has_lemmas(corpus.language):  # No encoder knows a field language.
        return None
    if len(rows) > 1:
        ranked = checked.senses.lexicon.disambiguate(sentence.text, entry.word, sentence.span)
        sure = {each.sense.definition for each in ranked if each.sense and each.fits and each.score >= SURE}
        return next((row for row in rows if checked.refs[row].definition in sure), None)
    if not (encoder := checked.encoder):
        return rows[0]
    # A glossary defines `pod` in one sense, and its texts may use the word in another.
    around = sentence.text[: sentence.span[0]] + sentence.text[sentence.span[1] :]
    meant, used = encoder.encode([f"{entry.word}: {checked.refs[rows[0]].definition[:300]}", around])
    return rows[0] if meant @ used >= ON_TOPIC else None


class _Judge:
    """Lexicographers want a whole sentence that is short, stands alone, and has no other hard word."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._is_rare = np.bincount(corpus.words)[corpus.words] < (2 if len(corpus) > 5000 else 0)
        self._is_unfit = corpus.looks & int(Look.CODE | Look.HEADING) > 0
        self._is_link = corpus.looks & int(Look.LINK) > 0  # whose words may be a title or a label
        self._firsts = corpus.files.searchsorted(np.arange(len(corpus.texts) + 1))

    def offers(self, entry: Entry, uses: list[Use]) -> list[_Offer]:
        """The best first."""
        offers = {}
        for use in uses[:: len(uses) // TRIED + 1]:
            if not self._corpus.texts[self._corpus.files[use.at]].is_withheld:
                sentence = self._corpus.sentence(use.at, use.length)
                offers[sentence.text] = _Offer(sentence, self._quality(entry, use, sentence))
        return sorted(
            (each for each in offers.values() if each.quality > 0.4), key=lambda each: -each.quality
        )

    def _quality(self, entry: Entry, use: Use, sentence: Sentence) -> float:
        corpus, text = self._corpus, sentence.text
        file, start = corpus.files[use.at], corpus.starts[use.at] - sentence.span[0]
        starts = corpus.starts[self._firsts[file] : self._firsts[file + 1]]
        words = slice(*(self._firsts[file] + starts.searchsorted([start, start + len(text)])))
        count = (words.stop - words.start) / (1 if " " in text else 2)
        is_english = corpus.language == "en"
        # Stories are often written down without capitals or stops, a sentence to a line.
        is_whole = (_ENDS.search(text) and not text[0].islower()) or not has_lemmas(corpus.language)
        if not is_whole or self._is_unfit[words].any() or not 3 + 2 * is_english <= count <= 30:
            return 0
        if (
            (is_english and _LEANING.search(text))
            or text.count('"') % 2
            or text.count("“") != text.count("”")
        ):
            return 0
        faults = 0.03 * max(count - 16, 8 - count, 0) + 0.1 * self._is_rare[words].sum()
        faults += 0.08 * self._is_link[words].sum() + 0.1 * (use.name not in entry.word)
        return float(1 - faults - 0.15 * len(_CLUTTER.findall(text)) - 0.05 * text.count(","))

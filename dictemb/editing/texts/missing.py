"""Terms that the texts lean on, and the dictionary lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from dictemb.dictionaries.entry import Entry
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding
from dictemb.editing.texts.corpus import Corpus, Gap, words_of
from dictemb.editing.texts.prose import Look
from dictemb.editing.texts.ranking import Candidates
from dictemb.editing.texts.uses import Uses
from dictemb.text.lemmas import has_lemmas

LEANING = 0.2  # the power of a phrase's count by which its odds are multiplied
REFERRED = 4.0  # is added to the log-odds of a phrase that an entry refers to
MOSTLY = 0.6  # of its uses
SHOWN, MOST = 100, 200  # findings by default, past which many are no terms, and with a least score
LEAST_CHANCE = 0.02
GENERAL = 0.3  # A dictionary that explains this share of the running words is meant to explain them all.
SENTENCES_TRIED = 30


@dataclass(frozen=True)
class Lacking:
    places: NDArray[np.intp]
    length: int
    score: float
    expansion: str = ""  # of an abbreviation


def missing(checked: CheckContext) -> Iterator[Finding]:
    uses, senses = checked.once(Uses.of), checked.senses
    corpus = uses.corpus
    is_field_language = senses.languages.bilingual and not has_lemmas(corpus.language)
    is_general = is_field_language or _explains_ordinary_words(uses)
    found = unexplained_words(uses) if is_general else likely_terms(uses, senses.entries)
    # An entry without a definition is reported as such.
    known = {key for each in checked.project.report.unread if each.word for key in checked.keys(each.word)}

    def is_new(finding: Finding) -> bool:
        keys = checked.keys(finding.proposal)
        if new := known.isdisjoint(keys) and checked.entry_of(finding.proposal) is None:
            known.update(keys)
        return new

    yield from filter(is_new, _broken_links(corpus))
    most = MOST if is_general or checked.project.checking.min_score else SHOWN
    yield from islice(filter(is_new, (_finding(corpus, each) for each in found)), most)


def likely_terms(
    uses: Uses, entries: Sequence[Entry], start: dict[str, float] | None = None
) -> list[Lacking]:
    """The best first. A phrase that is mostly a part of a better one, or of an entry, is left out."""
    if not (candidates := Candidates.of(uses, entries)):
        return []
    corpus, odds = uses.corpus, candidates.odds(start)
    # Of two phrases that are as likely to be terms, the one that the texts lean on comes first.
    odds += LEANING * np.log([group.counts[at] for group, at in candidates.phrases])
    referred = {
        tuple(map(corpus.base, words_of(word)[1]))
        for entry in entries
        for sense in entry.senses
        for word in sense.references
    }
    odds += REFERRED * np.array([group.keys[at] in referred for group, at in candidates.phrases])
    reach, found = uses.reach, list[Lacking]()
    covered = set[tuple[str, ...]]()  # the lemmas of what a finding stands for already
    for number in np.argsort(-odds, kind="stable"):
        if len(found) == MOST or expit(odds[number]) < LEAST_CHANCE:
            break
        group, at = candidates.phrases[number]
        places, length = group.places_of(at), group.length
        is_part = (reach[places] >= places + length).mean() > MOSTLY
        lemmas = tuple(map(corpus.lemma, group.keys[at]))
        if candidates.is_entry[number] or is_part or lemmas in covered:
            continue
        covered.add(lemmas)
        if long := _expansion(corpus, places, length):
            covered.add(tuple(corpus.lemma(corpus.bases[word]) for word in corpus.words[long[0] : sum(long)]))
            if uses.are_names(np.array([long[0]]), long[1])[0]:
                continue
            # One finding stands for both.
            found = [each for each in found if each.length != long[1] or long[0] not in each.places]
        for offset in range(length):
            reach[places + offset] = np.maximum(reach[places + offset], places + length)
        # The odds are those of being an entry already, which few phrases are.
        found.append(
            Lacking(places, length, float(expit(odds[number] + 1)), corpus.written(*long) if long else "")
        )
    return found


def unexplained_words(uses: Uses) -> list[Lacking]:
    """The commonest first, and names last."""
    corpus = uses.corpus
    numbers: dict[str, int] = {}
    keys = [corpus.lemma(base) if any(map(str.isalpha, base)) else "" for base in corpus.bases]
    ids = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)[corpus.words]
    is_open = corpus.is_prose & ~uses.is_explained & (ids != numbers.get("", -1))
    is_title = np.array([word.istitle() for word in corpus.spellings], bool)[corpus.words]
    counts, small = np.bincount(ids[is_open]), np.bincount(ids[is_open], ~is_title[is_open])
    named = np.bincount(ids[is_open], (is_title & (corpus.gaps < Gap.STOP))[is_open])
    scores = (1 - (counts + 1.0) ** -0.5) * np.where((named > 0) & (small == 0), 0.3, 1) * (counts > 1)
    best = np.argsort(-scores, kind="stable")[: min(MOST, np.count_nonzero(scores))]
    return [Lacking(np.flatnonzero(is_open & (ids == number)), 1, float(scores[number])) for number in best]


def _explains_ordinary_words(uses: Uses) -> bool:
    """A glossary lacks the short and common ones, however much of a text its terms make up."""
    corpus = uses.corpus
    if uses.is_explained[corpus.is_prose].sum() <= GENERAL * len(corpus):
        return False
    counts = np.bincount(corpus.words)
    explained = np.bincount(corpus.words, uses.is_explained) / np.maximum(counts, 1)
    short = np.flatnonzero([len(word) < 4 and word.islower() for word in corpus.spellings])
    return bool(counts[short] @ explained[short] >= GENERAL * counts[short].sum())


def _expansion(corpus: Corpus, places: NDArray[np.intp], length: int) -> tuple[int, int] | None:
    """Where the words stand that an abbreviation in brackets follows, and how many they are."""
    short = corpus.written(places[0], length).removesuffix("s")
    if length > 1 or not short.isupper() or len(short) < 2:
        return None
    for at in places[corpus.gaps[places] == Gap.BRACKET][:SENTENCES_TRIED].tolist():
        for first in range(at - 2, max(at - len(short) - 3, -1), -1):
            initials = "".join(corpus.spellings[word][0] for word in corpus.words[first:at]).upper()
            letters = iter(initials)
            is_run = corpus.gaps[first + 1 : at].max() <= Gap.SPACE
            if is_run and initials[0] == short[0] and all(letter in letters for letter in short):
                return first, at - first
    return None


def _finding(corpus: Corpus, lacking: Lacking) -> Finding:
    places, length = lacking.places, lacking.length
    tried = places[:: max(1, len(places) // SENTENCES_TRIED)].tolist()

    def plainness(at: int) -> tuple[bool, bool]:
        last = corpus.words[at + length - 1]
        return corpus.key(corpus.spellings[last]) == corpus.bases[last], corpus.gaps[at] < Gap.STOP

    best = max(map(plainness, tried))
    spelled = Counter(corpus.written(at, length) for at in tried if plainness(at) == best)
    term = spelled.most_common(1)[0][0]
    term = term.lower() if term.istitle() and not best[1] and length == 1 else term
    sentences = [corpus.sentence(at, length) for at in tried if not corpus.looks[at] & int(Look.HEADING)]
    sentence = min(
        sentences or [corpus.sentence(tried[0], length)],
        key=lambda each: abs(len(each.text) - 100) + 100 * each.text[-1].isalnum(),
    )
    files = len(set(corpus.files[places].tolist()))
    name = f"It stands for {lacking.expansion}. " if lacking.expansion else ""
    used = f"{len(places):,} times" + f" in {files:,} files" * (files > 1)
    reason = f'{name}It has no entry, but is used {used}: "{sentence.text}"'
    words = (term, lacking.expansion) if lacking.expansion else (term,)
    return Finding("missing", words, lacking.score, reason, (), term, sentence.file, sentence.line)


def _broken_links(corpus: Corpus) -> Iterator[Finding]:
    """Authors who link to a term expect it to have an entry."""
    for text in corpus.texts:
        for at, term in text.terms:
            first, last = text.sentence_at(at, at + 1)
            reason = f'It has no entry, but is linked to as a term: "{text.prose[first:last]}"'
            yield Finding("missing", (term,), 1.0, reason, (), term, str(text.path), text.line_at(at))

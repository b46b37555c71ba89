"""`match`: each sense of another dictionary or word list, linked to ours."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import diags_array

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import Languages, short_code
from dictemb.dictionaries.reading import UNNAMED
from dictemb.dictionaries.tabular.columns import assign
from dictemb.editing.compared import ComparedTexts, encoder_for
from dictemb.editing.fitter import Evidence, chances_of
from dictemb.editing.match import alignment
from dictemb.editing.nearest import best_of, centred, dots
from dictemb.editing.records import Link, MatchedSense, SenseRef
from dictemb.editing.senses import NOUN, VERB, Senses
from dictemb.editing.shared_words import incidence, paired, runs, weighted
from dictemb.editing.tables import tables
from dictemb.editing.taught import OPPOSITE, opposed
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.errors import DictembError
from dictemb.project.project import AnySource, Project
from dictemb.text.folding import fold
from dictemb.text.guessing import with_languages
from dictemb.text.lemmas import is_word
from dictemb.vectors import Places, distinct, nearest

TABLE = "match"
LIST_ENDINGS = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
CANDIDATES = 10
SHARED = 0.75  # of the way from its cosine to 1, for a pair that shares a phrase
UNLIKE = 0.5  # a cosine below which being the best of a short list says little
LETTERS = 200  # of a gloss, in which cognates are looked for
COMMON = 2500  # pairs of senses; a phrase that joins more, such as `kind of tree`, says nothing


def match(
    source: AnySource,
    other: AnySource,
    *,
    same_headword: bool = False,
    missing: bool = False,
    other_options: dict[str, Any] | None = None,
    **options: Any,
) -> list[MatchedSense]:
    """A record for each sense of `other`, or with `missing` for each that `source` lacks."""
    senses = Senses.of(Project.of(source, **options))
    others = _read_other(other, other_options or {}, senses)
    found = linked(senses, others, same_headword)
    return [each for each in found if not each.matches] if missing else found


def linked(senses: Senses, others: Senses, same_headword: bool) -> list[MatchedSense]:
    ours, theirs = in_one_language(senses, others)
    model = encoder_for([ours, theirs])
    links: list[dict[int, tuple[float, str]]] = [{} for _ in others.refs]
    one_language = _one_headword_language(senses, others)
    # A bare list of our own headwords has no meanings, in any language that the encoder knows.
    only_names = one_language and senses.languages.bilingual and all(map(_is_bare, others.refs))
    if not (same_headword or only_names):
        left, right, found, phrases = evidence(ours, theirs, model)
        # `elder sister` is not `elder brother`, however much else speaks for it.
        chances = chances_of(found, model.weights.of(TABLE, found)) * (found["opposed words"] < OPPOSITE)
        for own, row, chance, shares in zip(left, right, chances, phrases, strict=True):
            # The senses of a shared headword are weighed below, where the name that they share says nothing.
            if one_language and fold(senses.refs[own].word) == fold(others.refs[row].word):
                continue
            common = [each for each in theirs.phrases[row] if shares and each in ours.phrases[own]]
            links[row][own] = chance, f"Both mean {common[0]!r}." if common else "Close in meaning."
    if same_headword or one_language:
        left, right = alignment.shared(ours, theirs)
        chances = alignment.chances(ours, theirs, left, right, model)
        for own, row, chance, best in zip(left, right, chances, best_of(chances, right), strict=True):
            if not _is_bare(others.refs[row]):
                links[row][own] = chance, "The same headword, and close in meaning."
            elif own == left[best]:
                links[row][own] = 1.0, "The same headword, for which the list gives no meaning."
    results = []
    for ref, found_links in zip(others.refs, links, strict=True):
        ranked: dict[Hashable, Link] = {}
        for own, (chance, reason) in sorted(found_links.items(), key=lambda link: -link[1][0]):
            ours_ref = senses.refs[own]
            # The words of one synset are one sense.
            key = ours_ref.id, ours_ref.definition
            ranked.setdefault(key, Link.of(ours_ref, score=round(float(chance), 6), reason=reason))
        matches = tuple(link for link in ranked.values() if link.score >= alignment.LINKED)
        closest = None if matches else next(iter(ranked.values()), None)
        results.append(MatchedSense.of(ref, matches=matches, nearest=closest))
    return results


def in_one_language(senses: Senses, others: Senses) -> tuple[ComparedTexts, ComparedTexts]:
    """That in which most senses of both are glossed."""
    languages = dict.fromkeys(("en", senses.language, others.language))
    both = [(ComparedTexts(senses, language), ComparedTexts(others, language)) for language in languages]
    return max(both, key=lambda pair: round(pair[0].share + pair[1].share, 1))


def evidence(
    ours: ComparedTexts, theirs: ComparedTexts, model: FittedEncoder
) -> tuple[Places, Places, Evidence, NDArray]:
    """Likely pairs, as our rows and theirs, their evidence, and which share a phrase."""
    one, other = model.encode(ours.sentences), model.encode(theirs.sentences)
    if model.multilingual:
        # What all of one side's vectors share is mostly their language.
        one, other = centred(one), centred(other)
    (forward, to_ours), (back, to_theirs) = nearest(other, one, CANDIDATES), nearest(one, other, CANDIDATES)
    phrases = incidence([*ours.phrases, *theirs.phrases])
    own, their = phrases[: len(one)], phrases[len(one) :]
    own = (own @ diags_array((own.sum(0) * their.sum(0) <= COMMON).astype(np.float32))).tocsr()
    sharing = (own @ their.T).tocoo()
    left = np.concatenate([forward.ravel(), np.arange(len(one)), sharing.row])
    right = np.concatenate([np.repeat(np.arange(len(other)), forward.shape[1]), back[:, 0], sharing.col])
    left, right = np.divmod(distinct(left * len(other) + right), len(other))
    cosines, shares = dots(one, other, left, right), paired(own, their, left, right) > 0
    alike = cosines + SHARED * shares * (1 - cosines)
    below = alike - alike[best_of(alike, right)], alike - alike[best_of(alike, left)]
    one_class, other_class = ours.senses.classes[left], theirs.senses.classes[right]
    letters = weighted(
        *([runs(f" {text[:LETTERS].casefold()} ", (3,)) for text in side.glosses] for side in (ours, theirs))
    )
    # Where the glosses share a phrase, the teacher has nothing to add.
    trust = np.minimum(ours.taught.trust[left], theirs.taught.trust[right]) * ~shares
    found = {
        "any": np.ones_like(alike),
        "likeness": alike,
        "unlike": np.maximum(UNLIKE - alike, 0),
        "known to the teacher": trust,
        "teacher's cosine": trust * dots(ours.taught.vectors, theirs.taught.vectors, left, right),
        "opposed words": opposed(ours.english_words, theirs.english_words, left, right, model) * ~shares,
        "shared phrase": shares,
        "letters": paired(letters[0], letters[1], left, right),
        "below its best": below[0],
        "below ours' best": below[1],
        "each other's best": (below[0] == 0) & (below[1] == 0),
        # Some texts are near everything. With few senses, the missing neighbours count as far.
        "crowd": (to_ours[:, 1:].sum(1)[right] + to_theirs[:, 1:].sum(1)[left]) / (2 * CANDIDATES - 2),
        # Field dictionaries disagree about adjectives, but `to fly` is not `a fly`.
        "noun and verb": ((one_class == NOUN) & (other_class == VERB))
        | ((one_class == VERB) & (other_class == NOUN)),
    }
    return left, right, found, shares


def _is_bare(ref: SenseRef) -> bool:
    """A word of a list that gives no meanings."""
    return ref.word == ref.definition


def _one_headword_language(senses: Senses, others: Senses) -> bool:
    """If not, a shared spelling is an accident."""
    codes = {short_code(each.languages.headwords) for each in (senses, others)}
    if codes.isdisjoint(UNNAMED):
        return len(codes) == 1
    return senses.languages.bilingual == others.languages.bilingual


def _read_other(other: AnySource, options: dict[str, Any], ours: Senses) -> Senses:
    try:
        return Senses.of(Project.of(other, **options))
    except DictembError:
        if not isinstance(other, str | Path) or not (words := _word_list(Path(other).expanduser())):
            raise
    language = options.get("language")
    entries = [Entry(word, (Sense(word, language=language),), language) for word in words]
    known = {fold(entry.word) for entry in ours.entries}
    if not language and sum(fold(word) in known for word in words) >= len(words) / 4:
        return Senses(entries, ours.languages)
    # A detector needs running text, so the language of our definitions is tried first.
    if not language and sum(is_word(fold(word), ours.language) for word in words) > len(words) / 2:
        return Senses(entries, Languages(ours.language))
    guessed = list(with_languages(entries, []))
    return Senses(guessed, Languages.commonest(guessed))


def _word_list(path: Path) -> list[str]:
    """The words of a file that has one on each line, and nothing else."""
    if not path.is_file() or path.suffix.lower() not in LIST_ENDINGS:
        return []
    rows = [[cell for cell in cells if cell] for rows in tables(path, ()).values() for _, cells in rows]
    if any(len(cells) != 1 or len(cells[0]) > 100 for cells in rows):
        return []
    words = [cells[0] for cells in rows]
    has_header = path.suffix.lower() != ".txt" and "word" in assign(words[:1], {})
    return list(dict.fromkeys(words[has_header:]))

"""`match`: fitted on MWSA, Sena, Lotud and WordNet, and scored by link F1."""

import random
from dataclasses import replace
from itertools import product

import numpy as np

from benchmarks.weights import planted
from dictemb.dictionaries.cleaning import part_of_speech
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import Languages
from dictemb.editing.fitter import fit, fit_pairs
from dictemb.editing.match import alignment, matching
from dictemb.editing.senses import Senses
from dictemb.editing.shared_words import ContentWords, clauses
from dictemb.project.project import Project
from dictemb.storage.cache import data_folder

LOTUD, SILCAWL, SENA = "domains/Lotud.zip", "domains/SILCAWL.lift.gz", "samples/lift/Sena.lift"
FINNISH = "finnish/to-english.tsv.gz"
SAMPLE = 1200  # senses of each dictionary
EXCERPTS = (4,) * 40 + (15,) * 10 + (60,) * 3
MWSA = {"en": "english_nuig", "pt": "portuguese", "ru": "russian"}


def f1(found, right):
    return 2 * len(found & right) / (len(found) + len(right))


def dictionaries(language):
    """The two dictionaries, and the annotators' links as pairs of sense ids."""
    sides, links = ({}, {}), set()
    for line in (
        (data_folder() / f"alignment/mwsa-{MWSA[language]}-train.tsv").read_text("utf-8").splitlines()
    ):
        word, pos, *texts, label = line.split("\t")
        ids = tuple(f"{word}|{pos}|{text.strip()}" for text in texts)
        for side, text, key in zip(sides, texts, ids, strict=True):
            side.setdefault(word, {})[key] = Sense(text.strip(), pos=part_of_speech(pos), id=key)
        links |= {ids} if label != "none" else set()
    entries = ([Entry(word, tuple(senses.values())) for word, senses in side.items()] for side in sides)
    return *(Senses(each, Languages(language)) for each in entries), links


def links_of(results):
    return {(link.id, sense.id) for sense in results for link in sense.matches}


class Aligned:
    """The senses of shared headwords in one of MWSA's languages."""

    def __init__(self, language, encoder):
        one, other, self.links = dictionaries(language)
        sides = matching.in_one_language(one, other)
        left, right = alignment.shared(*sides)
        self.evidence, self.pickers = alignment.evidence(*sides, left, right, encoder)
        self.ids = [(one.refs[a].id, other.refs[b].id) for a, b in zip(left, right, strict=True)]
        self.folds = one.owners[left] % 5

    def questions(self, kept):
        """As `fit` takes them. Option 0 is `none`, and a last kind of evidence marks the padding."""
        _, pickers = np.unique(self.pickers[kept], return_inverse=True)
        places = 1 + alignment.places_in(np.arange(len(pickers)), pickers)
        evidence = np.zeros((pickers.max() + 1, 64, len(self.evidence) + 1), np.float32)
        evidence[:, 1:, -1] = 1
        evidence[pickers, places, :-1] = np.stack([*self.evidence.values()], 1)[kept]
        right = np.zeros(evidence.shape[:2], bool)
        right[pickers, places] = np.array([pair in self.links for pair in self.ids])[kept]
        right[:, 0] = ~right.any(1)
        return evidence, right


def one_headword(encoder):
    """It prints the F1 of each language, cross-validated by headword."""
    sets = {language: Aligned(language, encoder) for language in (MWSA if encoder.multilingual else ["en"])}
    kinds = list(sets["en"].evidence)

    def without(fold):
        questions = [each.questions(each.folds != fold) for each in sets.values()]
        start = np.array([0] * len(kinds) + [-30], np.float32)
        return fit(*map(np.concatenate, zip(*questions, strict=True)), start, 0.1)[:-1]

    weights = np.array([without(fold) for fold in range(5)])
    for language, each in sets.items():
        chances = alignment.picked(each.evidence, weights[each.folds], each.pickers)
        found = {pair for pair, chance in zip(each.ids, chances, strict=True) if chance >= alignment.LINKED}
        print(f"MWSA {language}, cross-validated: {f1(found, each.links):.3f}")
    return {alignment.TABLE: dict(zip(kinds, without(None), strict=True))}


def any_headword(encoder):
    tasks = [_reworded(SENA), _reworded(LOTUD), _renamed(), _divided(_finnish_glosses())]
    tasks.append(_contradicted(LOTUD))
    if encoder.multilingual:
        tasks += [_translated(SENA, "pt"), _translated(LOTUD, "ms")]
    rows = []
    for ours, theirs, is_true in (part for task in tasks for part in (task, *_excerpts(*task))):
        left, right, found, _ = matching.evidence(*matching.in_one_language(ours, theirs), encoder)
        rows.append((np.stack([*found.values()], 1), np.array(list(map(is_true, left, right)))))
    weights = fit_pairs(*map(np.concatenate, zip(*rows, strict=True)), 0.1)
    return {matching.TABLE: dict(zip(found, weights, strict=True))}


def _excerpts(ours, theirs, is_true):
    """Short lists, which overlap in part or not at all."""
    draw = random.Random(0)
    for size in EXCERPTS:
        at = draw.randrange(len(ours) - 2 * size)
        start = min(at * len(theirs) // len(ours) + draw.randrange(2 * size + 1), len(theirs) - 1)
        yield (
            Senses(ours.entries[at : at + size], ours.languages),
            Senses(theirs.entries[start : start + 2 * size], theirs.languages),
            lambda a, b, at=at, start=start: is_true(at + a, start + b),
        )


def _listed(texts, senses, language, headwords):
    entries = [
        Entry(f"{headwords}{number}", (Sense(text, pos=sense.pos, id=sense.id, language=language),))
        for number, (text, sense) in enumerate(zip(texts, senses, strict=True))
    ]
    return Senses(entries, Languages(headwords, language))


def _sampled(name, language="en"):
    senses = Senses.of(Project(data_folder() / name, definition_language="en"))
    both = [(sense, text) for sense, text in zip(senses.senses, senses.texts(language), strict=True) if text]
    return random.Random(0).sample(both, min(SAMPLE, len(both)))


def _task(ours, texts, language, theirs):
    """Two senses are the same if their English glosses share a phrase. Each side has some of its own."""
    theirs = _thinned(theirs)
    phrases = ContentWords("en").phrases
    one, other = ([set(phrases(sense.definition)) for sense in side] for side in (ours, theirs))
    english = _listed([sense.definition for sense in theirs], theirs, "en", "qab")
    return _listed(texts, ours, language, "qac"), english, lambda a, b: bool(one[a] & other[b])


def _translated(name, language):
    senses, texts = zip(*_sampled(name, language), strict=True)
    return _task(senses[::2], texts[::2], language, senses)


def _reworded(name):
    """Our gloss is theirs, one of its phrases, or a synonym from WordNet."""
    senses, draw = [sense for sense, _ in _sampled(name)], random.Random(0)
    texts = []
    for sense in senses[::2]:
        part = draw.choice(clauses(sense.definition) or [sense.definition])
        known = [
            each for each in planted.wordnet().get(part.removeprefix("to "), ()) if each.pos == sense.pos
        ]
        texts.append(draw.choice([sense.definition, part, *(known[0].synonyms[:2] if known else ())]))
    return _task(senses[::2], texts, "en", senses)


def _contradicted(name):
    """Their gloss is ours with one word turned into its antonym, as in `elder sister`, where it has one."""
    senses, draw, theirs = [sense for sense, _ in _sampled(name)], random.Random(0), []
    for sense in senses:
        words = draw.choice(clauses(sense.definition) or [sense.definition]).split()
        if swaps := [(at, other) for at, word in enumerate(words) for other in planted.antonyms(word)[:1]]:
            at, other = draw.choice(swaps)
            words[at] = other
        theirs.append(replace(sense, definition=" ".join(words)))
    return _task(senses, [sense.definition for sense in senses], "en", theirs)


def _renamed():
    """WordNet's synsets, and Wiktionary's definitions of them under a synonym."""
    concepts = planted.in_runs(
        [each for each in planted.synsets() if each.other and each.names[1:]], 0, SAMPLE
    )
    ours = [Entry(each.names[1], (Sense(each.definition, pos=each.pos),)) for each in concepts[::2]]
    kept = _thinned(concepts)
    theirs = [Entry(each.names[0], (Sense(each.other, pos=each.pos),)) for each in kept]
    sides = (Senses(entries, Languages("en")) for entries in (ours, theirs))
    return *sides, lambda a, b: concepts[2 * a] is kept[b]


def _thinned(items):
    """Without a quarter of those that `items[::2]` has."""
    return [item for at, item in enumerate(items) if at % 8]


def _finnish_glosses():
    """Those that list several words, which are synonyms that WordNet, and so the teacher, did not supply."""
    senses = Senses.of(Project(data_folder() / FINNISH, language="fi", definition_language="en")).senses
    listing = [
        each for each in senses if len(clauses(each.definition)) > 1 and each.definition.count(" ") < 4
    ]
    return random.Random(0).sample(listing, SAMPLE // 2)


def _divided(senses):
    """We have the first phrase of each gloss. They have the second, the antonym of ours, or both."""
    draw, phrases = random.Random(0), ContentWords("en").phrases
    theirs = []
    for sense in senses:
        first, second, *_ = clauses(sense.definition)
        opposites = planted.antonyms(first.removeprefix("to "), sense.pos)[:1]
        theirs += [(word, replace(sense, definition=word)) for word in opposites]
        theirs += [(second, sense)] * (draw.random() < 0.6)
    texts = [clauses(sense.definition)[0] for sense in senses]
    one, other = (
        [set(phrases(sense.definition)) for sense in side] for side in (senses, [each for _, each in theirs])
    )
    sides = _listed(texts, senses, "en", "qac"), _listed(*zip(*theirs, strict=True), "en", "qab")
    return *sides, lambda a, b: bool(one[a] & other[b])


def glossed(language):
    senses = Senses.of(Project(data_folder() / SILCAWL, definition_language=language)).senses
    return [Entry(f"{language}{at}", (replace(sense, glosses=()),)) for at, sense in enumerate(senses)]


def _score_in_english(entries):
    """SILCAWL keeps sisters and opposites together, so its two halves hold the hardest false pairs."""
    halves = (Senses(entries[at::2], Languages(code, "en")) for at, code in enumerate(("qab", "qac")))
    links = [link for sense in matching.linked(*halves, same_headword=False) for link in sense.matches]
    close = sum(not link.reason.startswith("Both mean") for link in links)
    print(f"SILCAWL's odd and even concepts, which all differ: {close} links with no shared phrase")
    listing = [entry.senses[0] for entry in entries if len(clauses(entry.senses[0].definition)) > 1]
    ours, theirs, is_true = _divided(listing)
    rows = [{ref.word: at for at, ref in enumerate(side.refs)} for side in (ours, theirs)]
    linked = matching.linked(ours, theirs, same_headword=False)
    found = {(rows[0][link.word], rows[1][sense.word]) for sense in linked for link in sense.matches}
    right = {pair for pair in product(range(len(ours)), range(len(theirs))) if is_true(*pair)}
    print(f"SILCAWL's glosses, divided into their synonyms: {f1(found, right):.3f}")


def score():
    """We have every second concept of SILCAWL in one language, and the other has them all in English."""
    english = glossed("en")
    _score_in_english(english)
    other = Senses(english, Languages("qab", "en"))
    for language in ("fr", "pt", "id"):
        ours = Senses(glossed(language)[::2], Languages("qac", language))
        right = {(ref.id, ref.id) for ref in ours.refs}
        found = matching.linked(ours, other, same_headword=False)
        lacking = {ref.id for ref in other.refs} - {ref.id for ref in ours.refs}
        missing = f1({sense.id for sense in found if not sense.matches}, lacking)
        print(f"SILCAWL, {language} and en: {f1(links_of(found), right):.3f}; F1 of --missing {missing:.3f}")

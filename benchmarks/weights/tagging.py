"""`tag`: how often it proposes the editor's own domain, first or among five."""

from dataclasses import replace

import numpy as np

from dictemb.editing.fitter import fit
from dictemb.editing.senses import Senses
from dictemb.editing.tags.domains import from_tag
from dictemb.editing.tags.tagging import FITTED, TABLE, Tagger
from dictemb.project.project import Project
from dictemb.storage.cache import data_folder

LOTUD, SILCAWL, SENA = "domains/Lotud.zip", "domains/SILCAWL.lift.gz", "samples/lift/Sena.lift"
SEMDOM = data_folder() / "domains/SemDom.xml.gz"


def glossed(name, language):
    """Outside English, the encoder sees no English headword or gloss."""
    senses = Senses.of(Project(data_folder() / name, definition_language=language))
    if language == "en":
        return senses
    entries = [
        replace(entry, senses=tuple(replace(sense, glosses=()) for sense in entry.senses))
        for entry in senses.entries
    ]
    return Senses(entries, replace(senses.languages, headwords="qaa"))


def hits(senses, hidden, domains):
    """[senses, 5]: whether each proposal is right, for the tagged senses of the `hidden` headwords."""
    entries = [
        replace(entry, senses=tuple(replace(sense, tags=()) for sense in entry.senses)) if hide else entry
        for entry, hide in zip(senses.entries, hidden, strict=True)
    ]
    right = {
        ref.id: {from_tag(name).code for name in sense.tags}
        for ref, sense in zip(senses.refs, senses.senses, strict=True)
    }
    found = Tagger(Senses(entries, senses.languages), domains).proposals(5)
    return [[each.code in right[sense.id] for each in sense.proposals] for sense in found if right[sense.id]]


def show(label, found):
    found = np.array(found)
    print(
        f"{label}: {found[:, 0].mean():.3f} first, {found[:, :5].any(1).mean():.3f} in five of {len(found):,}"
    )


def score():
    lotud = glossed(LOTUD, "en")
    folds = np.random.default_rng(1).permutation(len(lotud.entries)) % 5
    show(
        "Lotud, each fifth hidden in turn",
        [hit for fold in range(5) for hit in hits(lotud, folds == fold, SEMDOM)],
    )
    show("Lotud, one fifth hidden, with no list", hits(lotud, folds == 0, None))
    for name, language in ((LOTUD, "en"), (SILCAWL, "en"), (SILCAWL, "fr"), (SENA, "en")):
        senses = lotud if name == LOTUD else glossed(name, language)
        show(f"{name} in {language}, from the list alone", hits(senses, [True] * len(senses.entries), SEMDOM))


def fitted(encoder):
    """It prints the figures of each dictionary with the weights that the other two give."""
    languages = ("ms", "pt", "pt") if encoder.multilingual else ("en", "en", "en")
    trials = {}
    for name, language in zip((LOTUD, SILCAWL, SENA), languages, strict=True):
        tagger = Tagger(glossed(name, language), SEMDOM)
        listed, start = tagger.prepared(encoder)
        for voting in (False, True):
            evidence, right = tagger.trial(listed, start, voting)
            trials[name, language, voting] = evidence[::2, :, : len(FITTED)], right[::2]

    def without(name):
        kept = [trial for key, trial in trials.items() if key[0] != name]
        return fit(*map(np.concatenate, zip(*kept, strict=True)), np.zeros(len(FITTED), np.float32), 10)

    weights = {name: without(name) for name in (LOTUD, SILCAWL, SENA)}
    for (name, language, voting), (evidence, right) in trials.items():
        found = np.take_along_axis(right, np.argsort(-evidence @ weights[name]), 1)
        show(f"{name} in {language}, unseen, {'a fifth hidden' if voting else 'from the list alone'}", found)
    return {TABLE: dict(zip(FITTED, without(None), strict=True))}

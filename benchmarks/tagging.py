"""How often `tag` proposes the editor's own domain, first or among five.

python -m benchmarks.tagging [--fit]

With --fit, it prints new weights for dictemb/editing/tagging.py, and their cross-validated figures.
"""

import logging
import sys
from dataclasses import replace

import numpy as np

from dictemb.editing.fitter import fit
from dictemb.editing.senses import Senses
from dictemb.editing.tags.domains import from_tag
from dictemb.editing.tags.tagging import WEIGHTS, Tagger
from dictemb.project.project import Project
from dictemb.storage.cache import data_folder

LOTUD, SILCAWL, SENA = "domains/Lotud.zip", "domains/SILCAWL.lift.gz", "samples/lift/Sena.lift"
SEMDOM = data_folder() / "domains/SemDom.xml.gz"
HABITS = list(WEIGHTS).index("senses' centre")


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


def measure():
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


def refit():
    for sets in (
        [(LOTUD, "en"), (SILCAWL, "en"), (SENA, "en")],
        [(LOTUD, "ms"), (SILCAWL, "pt"), (SENA, "pt")],
    ):
        labels, trials = [], []
        for name, language in sets:
            tagger = Tagger(glossed(name, language), SEMDOM)
            listed, start = tagger.prepared()
            for voting in (False, True):
                evidence, right = tagger.trial(listed, start, voting)
                trials.append((evidence[..., :HABITS], right))
                labels += [f"{name} in {language}, {'a fifth hidden' if voting else 'list alone'}"]
        evidence, right = map(np.concatenate, zip(*trials, strict=True))
        owners = np.repeat(np.arange(len(trials)), [len(each) for _, each in trials])
        # A trial lists its senses fold by fold, so a fifth of it holds other headwords than the rest.
        folds = np.concatenate([np.arange(len(each)) * 5 // len(each) for _, each in trials])
        found, zeros = np.empty_like(right), np.zeros(HABITS, np.float32)
        for fold in range(5):
            weights = fit(evidence[folds != fold], right[folds != fold], zeros, 10)
            order = np.argsort(-evidence[folds == fold] @ weights)
            found[folds == fold] = np.take_along_axis(right[folds == fold], order, 1)
        for number, label in enumerate(labels):
            show(f"Cross-validated, {label}", found[owners == number])
        print(dict(zip(WEIGHTS, fit(evidence, right, zeros, 10).round(2).tolist(), strict=False)))


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    refit() if sys.argv[1:] == ["--fit"] else measure()

"""The link F1 of `match`: on the MWSA pairs, and between SILCAWL's glosses in two languages.

python -m benchmarks.matching [--fit]

The MWSA figures are cross-validated by headword. With --fit, it prints new weights for
dictemb/editing/alignment.py.
"""

import logging
import sys
from dataclasses import replace

import numpy as np

from dictemb.dictionaries.cleaning import part_of_speech
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import Languages
from dictemb.editing.compared import encoder_for
from dictemb.editing.fitter import fit
from dictemb.editing.match import alignment, matching
from dictemb.editing.senses import Senses
from dictemb.project.project import Project
from dictemb.storage.cache import data_folder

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


class Pairs:
    def __init__(self, language):
        one, other, self.links = dictionaries(language)
        self.shipped = f1(links_of(matching.linked(one, other, same_headword=True)), self.links)
        sides = matching.in_one_language(one, other)
        left, right = alignment.shared(*sides)
        self.evidence, self.pickers = alignment.evidence(*sides, left, right, encoder_for(sides))
        self.ids = [(one.refs[a].id, other.refs[b].id) for a, b in zip(left, right, strict=True)]
        self.owners = one.owners[left]

    def questions(self, kept):
        """As `fit` takes them. Option 0 is `none`, and a last kind of evidence marks the padding."""
        _, pickers = np.unique(self.pickers[kept], return_inverse=True)
        places = 1 + alignment._places(np.arange(len(pickers)), pickers)
        evidence = np.zeros((pickers.max() + 1, 64, len(alignment.WEIGHTS) + 1), np.float32)
        evidence[:, 1:, -1] = 1
        evidence[pickers, places] = np.pad(self.evidence[kept], ((0, 0), (0, 1)))
        right = np.zeros(evidence.shape[:2], bool)
        right[pickers, places] = np.array([pair in self.links for pair in self.ids])[kept]
        right[:, 0] = ~right.any(1)
        return evidence, right


def fitted(sets, fold=None):
    questions = [each.questions(each.owners % 5 != fold) for each in sets]
    start = np.array([0] * len(alignment.WEIGHTS) + [-30], np.float32)
    return fit(*map(np.concatenate, zip(*questions, strict=True)), start, 0.1)[:-1]


def same_headword():
    pairs = {language: Pairs(language) for language in MWSA}
    # The English pairs steady the multilingual weights, which have few pairs of their own.
    for scored, sets in ((["en"], [pairs["en"]]), (["pt", "ru"], list(pairs.values()))):
        weights = [fitted(sets, fold) for fold in range(5)]
        for language in scored:
            each = pairs[language]
            chances = alignment.picked(each.evidence, np.array(weights)[each.owners % 5], each.pickers)
            found = {
                pair for pair, chance in zip(each.ids, chances, strict=True) if chance >= alignment.LINKED
            }
            print(f"MWSA {language}: {f1(found, each.links):.3f}; {each.shipped:.3f} as shipped")
        if FIT:
            print(dict(zip(alignment.WEIGHTS, fitted(sets).round(2).tolist(), strict=True)))


def glossed(language):
    senses = Senses.of(Project(data_folder() / "domains/SILCAWL.lift.gz", definition_language=language))
    return [
        Entry(f"{language}{number}", (replace(sense, glosses=()),))
        for number, sense in enumerate(senses.senses)
    ]


def across_languages():
    """We have every second concept of the list in one language, and the other has them all in English."""
    other = Senses(glossed("en"), Languages("qab", "en"))
    for language in ("fr", "pt", "id"):
        ours = Senses(glossed(language)[::2], Languages("qac", language))
        right = {(ref.id, ref.id) for ref in ours.refs}
        found = matching.linked(ours, other, same_headword=False)
        lacking = {ref.id for ref in other.refs} - {ref.id for ref in ours.refs}
        missing = f1({sense.id for sense in found if not sense.matches}, lacking)
        print(f"SILCAWL, {language} and en: {f1(links_of(found), right):.3f}; F1 of --missing {missing:.3f}")


if __name__ == "__main__":
    FIT = sys.argv[1:] == ["--fit"]
    logging.disable(logging.WARNING)
    same_headword()
    across_languages()

"""`mistranslated`: fitted on swapped glosses of SILCAWL and a termbase, and scored on the CNCF glossary."""

import random
from dataclasses import replace

import numpy as np

import dictemb
from benchmarks.weights import real
from dictemb.editing.checks import translations
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.kinds import CHECKS
from dictemb.editing.fitter import fit_pairs
from dictemb.storage.cache import data_folder

WRONG, ROUNDS = 0.02, 5  # the share of glosses that the weights take to be wrong, and the draws of them


def fitted(encoder):
    if not encoder.multilingual:
        return {}
    rows, draw = [], random.Random(0)
    silcawl = dictemb.Project(data_folder() / "domains/SILCAWL.lift.gz", definition_language="en")
    for project in (silcawl, real.project("termbase")):
        checked = CheckContext(project)
        for pairs in translations.comparable(checked).values():
            for _ in range(ROUNDS * (len(pairs) > 10)):
                definitions, glosses = (
                    [checked.refs[row].definition for row, _ in pairs],
                    [text for _, text in pairs],
                )
                wrong = np.zeros(len(pairs), bool)
                # A gloss slips by a row, or comes from anywhere. The sense that it belongs to may be gone.
                for at in draw.sample(range(len(pairs)), max(round(WRONG * len(pairs)), 1)):
                    other = draw.choice([at - 1, draw.randrange(len(pairs))])
                    if other != at:
                        glosses[at], wrong[at] = pairs[other][1], True
                        if draw.random() < 0.5:
                            definitions[other], glosses[other], wrong[other] = "", "", False
                kept = np.flatnonzero(list(map(bool, definitions)))
                found = translations.evidence(
                    *([texts[at] for at in kept] for texts in (definitions, glosses)), encoder
                )
                rows.append((np.stack([*found.values()], 1), wrong[kept]))
    weights = fit_pairs(*map(np.concatenate, zip(*rows, strict=True)), 0.1)
    return {translations.TABLE: dict(zip(found, weights, strict=True))}


def score():
    """Up to ten pairs of entries swap their translations in each language."""
    project, draw = real.project("cncf"), random.Random(0)
    glosses = [dict(entry.senses[0].glosses) for entry in project.entries]
    swapped = set()
    for code in sorted({code for own in glosses for code in own} - {"en"}):
        translated = [at for at, own in enumerate(glosses) if code in own]
        rows = draw.sample(translated, min(20, len(translated) // 2 * 2))
        for one, other in zip(rows[::2], rows[1::2], strict=True):
            glosses[one][code], glosses[other][code] = glosses[other][code], glosses[one][code]
        swapped |= {(project.entries[at].word, code) for at in rows}
    project.entries[:] = [
        replace(entry, senses=(replace(entry.senses[0], glosses=tuple(own.items())),))
        for entry, own in zip(project.entries, glosses, strict=True)
    ]
    findings = translations.mistranslated(CheckContext(project))
    found = {
        (each.words[0], each.proposal) for each in findings if each.score >= CHECKS["mistranslated"].least
    }
    print(f"CNCF: {len(found & swapped)} of {len(swapped)} swapped found, with {len(found - swapped)} others")

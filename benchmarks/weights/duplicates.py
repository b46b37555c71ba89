"""The duplicate score: fitted on planted dictionaries, and scored on others."""

import csv
import tempfile
from pathlib import Path

import numpy as np

import dictemb
from benchmarks.weights import planted, real
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.pairs import Pairs
from dictemb.editing.fitter import fit_pairs
from dictemb.encoder.weights.fitted import NO_ENCODER, Weights

FIRMNESS = 1.0
UNSEEN = ("cyber", "ubuntu", "parliament", "cncf")
# Which way a kind of evidence must count. A few hundred true pairs do not settle that for a rare one.
FOR = (
    "cosine, lead over both rivals, lead over one rival, copied, length of the copy, respelled, initials, "
    "like names, definitions, wording"
)
AGAINST = (
    "few words, other copies, swapped, negated, other senses, sisters, narrower, numbers differ, "
    "an edge differs, letters apart, crowd, unlike definitions, opposed words, opposed names"
)
SIGNS = dict.fromkeys(FOR.split(", "), 1) | dict.fromkeys(AGAINST.split(", "), -1)


def fitted(encoder):
    with_encoder, without = _tables(encoder, _to_fit(encoder.multilingual))
    if not encoder.multilingual:
        Weights(None).updated(without).write(NO_ENCODER)
    return with_encoder


def _tables(encoder, dictionaries):
    """Those for this encoder, and those that need none."""
    found = {True: {}, False: {}}
    with tempfile.TemporaryDirectory() as folder:
        for each in dictionaries:
            checked = CheckContext(dictemb.Project(**each.written(Path(folder))))
            checked.encoder = encoder
            pairs = Pairs(checked)
            senses = [(checked.refs[row].word, checked.refs[row].definition) for row in checked.firsts]
            sides = zip(pairs.left, pairs.right, strict=True)
            true = np.array([frozenset([senses[a], senses[b]]) in each.twins for a, b in sides], bool)
            for encoded, tables in found.items():
                for table, kept, evidence in pairs.evidence(encoded):
                    weighed = kept & ~pairs.entered_twice
                    rows = np.stack([*evidence.values()], 1)[weighed], true[weighed]
                    tables.setdefault((table, *evidence), []).append(rows)
    return [
        {
            table: dict(
                zip(
                    kinds,
                    fit_pairs(
                        *map(np.concatenate, zip(*rows, strict=True)),
                        FIRMNESS,
                        [SIGNS.get(kind, 0) for kind in kinds],
                    ),
                    strict=True,
                )
            )
            for (table, *kinds), rows in tables.items()
        }
        for tables in found.values()
    ]


def _to_fit(multilingual):
    for each in map(with_paraphrases, [*map(glossary, ("cloud", "open-research")), *planted.to_fit()]):
        # Its long definitions would take the slower encoder longer than all the others together.
        if not (multilingual and each.name == "foldoc"):
            yield each
            yield from planted.excerpts(each)


def glossary(name):
    entries = real.project(name).entries
    return planted.Planted(
        name, rows=[(each.word, sense.definition, "") for each in entries for sense in each.senses]
    )


def with_paraphrases(whole):
    """It gains paraphrases of its entries under other names, if a model has written any for it."""
    by_word = {row[0]: row for row in reversed(whole.rows)}
    with Path(__file__).with_name("paraphrases.tsv").open(encoding="utf-8") as stream:
        for own, term, *twin in csv.reader(stream, delimiter="\t"):
            if own == whole.name and term in by_word:
                whole.plant(by_word[term], *twin)
    return whole


def score():
    """Findings between two names that were not planted may be real too, so those counts are upper bounds."""
    with tempfile.TemporaryDirectory() as folder:
        for each in [*(with_paraphrases(glossary(name)) for name in UNSEEN), *planted.to_score()]:
            findings = dictemb.check(**each.written(Path(folder)), kinds=["duplicate"])
            found = {frozenset((ref.word, ref.definition) for ref in finding.senses) for finding in findings}
            renamed = [finding for finding in findings if finding.reason.startswith("They")]
            others = {frozenset((ref.word, ref.definition) for ref in finding.senses) for finding in renamed}
            print(
                f"{each.name}: {len(found & each.twins)} of {len(each.twins)} planted found, "
                f"with {len(others - each.twins)} others under two names "
                f"and {len(found - others - each.twins)} under one"
            )

"""The duplicate score: fitted on planted dictionaries, and scored on others."""

import csv
import tempfile
from pathlib import Path

import numpy as np

import dictemb
from benchmarks.weights import planted, real
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.duplicates import LIKELY
from dictemb.editing.checks.pairs import READ_TOGETHER, TWO_NAMES, Pairs
from dictemb.editing.fitter import chances_of, fit_pairs
from dictemb.encoder.weights.fitted import NO_ENCODER, Weights

FIRMNESS, FIRMNESS_TOGETHER = 1.0, 3.0
# Duplicates under two names matter most in glossaries, and most of the true pairs are not from one.
GLOSSARIES, GLOSSARY_WEIGHT = ("cloud", "open-research", "foldoc", "astronomy"), 3
PARAPHRASES = ("paraphrases.tsv", "held-out.tsv")  # The second was written once the method was settled.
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
    with tempfile.TemporaryDirectory() as folder:
        known = [(each, *_pairs(each, Path(folder), encoder)) for each in dictionaries]
    found = [
        _fit(
            (table, evidence, kept & ~pairs.entered_twice, true)
            for _, pairs, true in known
            for table, kept, evidence in pairs.evidence(encoded)
        )
        for encoded in (True, False)
    ]
    found[0] |= _fit(_read_together(known, found[0][TWO_NAMES]), FIRMNESS_TOGETHER, signs={"wording": 0})
    return found


def _pairs(each, folder, encoder):
    checked = CheckContext(dictemb.Project(**each.written(folder)))
    checked.encoder = encoder
    pairs = Pairs(checked)
    senses = [(checked.refs[row].word, checked.refs[row].definition) for row in checked.firsts]
    sides = zip(pairs.left, pairs.right, strict=True)
    return pairs, np.array([frozenset([senses[a], senses[b]]) in each.twins for a, b in sides], bool)


def _read_together(known, first):
    """The pairs that the first table finds likeliest. MWSA has true ones that no one marked."""
    for each, pairs, true in known:
        for table, kept, evidence in pairs.evidence():
            if table == TWO_NAMES and not each.name.startswith("mwsa"):
                chances = chances_of(evidence, np.array([*first.values()])) * kept
                if second := pairs.read_together(evidence, chances):
                    times = GLOSSARY_WEIGHT if each.name.startswith(GLOSSARIES) else 1
                    yield from [(READ_TOGETHER, second[1], slice(None), true[second[0]])] * times


def _fit(parts, firmness=FIRMNESS, signs=()):
    """Each part is a table's name, evidence, the pairs that count, and which are true."""
    rows, signs = {}, SIGNS | dict(signs)
    for table, evidence, kept, true in parts:
        rows.setdefault((table, *evidence), []).append((np.stack([*evidence.values()], 1)[kept], true[kept]))
    tables = {}
    for (table, *kinds), own in rows.items():
        evidence, true = map(np.concatenate, zip(*own, strict=True))
        weights = fit_pairs(evidence, true, firmness, [signs.get(kind, 0) for kind in kinds])
        tables[table] = dict(zip(kinds, weights, strict=True))
    return tables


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


def with_paraphrases(whole, file="paraphrases.tsv"):
    """It gains paraphrases of its entries under other names, if a model has written any for it."""
    by_word = {row[0]: row for row in reversed(whole.rows)}
    with Path(__file__).with_name(file).open(encoding="utf-8") as stream:
        for own, term, *twin in csv.reader(stream, delimiter="\t"):
            if own == whole.name and term in by_word:
                whole.plant(by_word[term], *twin)
    return whole


def score():
    """Findings that were not planted may be real too, so those counts are upper bounds."""
    sets = [(file, with_paraphrases(glossary(name), file)) for file in PARAPHRASES for name in UNSEEN]
    with tempfile.TemporaryDirectory() as folder:
        for file, each in [*sets, *(("twins", each) for each in planted.to_score())]:
            names = {frozenset(word for word, _ in twin) for twin in each.twins}
            counts = []
            for least in (0, LIKELY):
                findings = dictemb.check(**each.written(Path(folder)), kinds=["duplicate"], min_score=least)
                found = {frozenset(one.words) for one in findings}
                renamed = {frozenset(one.words) for one in findings if one.reason.startswith("They")}
                counts.append(f"{len(found & names)} with {len(renamed - names)} other pairs of two names")
            print(f"{each.name}, {file}: of {len(names)}, {counts[0]} by default, {counts[1]} from {LIKELY}")

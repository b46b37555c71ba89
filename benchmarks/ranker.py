"""Fits the search weights: python -m benchmarks.ranker MODEL [GLOSSARY]

With the general English model, it fits the weights for short descriptions, on model-labelled ones.
With a model of WordNet alone, it fits those for that kind of model. Then Wiktionary's definitions
must pick WordNet's headwords too. Their words are drawn by their SemCor counts and at random, so no
description's answer steers the draw. People's descriptions are scored, and never fitted.
GLOSSARY is the cyber-forensics glossary of the samples, or its model.
"""

import re
import sys
from collections import Counter
from dataclasses import fields
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import dictemb
from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.source import Source
from dictemb.lexicon.search.reverse import SOFTNESS, UnknownTextError
from dictemb.lexicon.search.weights import GUESSED, Weights
from dictemb.storage.cache import data_folder

HERE = Path(__file__).parent
FOLDS = 5
SCALE = 20  # from a score to a logit
# How much each set of queries counts in the fit.
SHARES = {"common words": 0.6, "any words": 0.6, "full": 2, "glossary": 0.3}
TERSE_SHARES = {"loose": 1, "rare": 0.5, "full": 0.3}
ONLY_TERSE = ("echoed", "denied", "opposite", "containing", "capital", "inflected", "phrase")
# Set, so that a quoted definition finds its word, and an entry that points at another follows that.
FIXED = {"quoted": 0.5, "pointer": -0.1}


def described(path):
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [(words.split("|"), text) for words, text in rows]


def defined(lexicon, common=1000, rest=500):
    """Wiktionary's first definition of each word, cut to its first clause."""
    texts, headwords = {}, set(lexicon.headwords)
    for entry in read(Source(locate("wiktionary", None), language="en")):
        sense = entry.senses[0]
        if entry.word in headwords and not sense.base and not {"obsolete", "archaic"} & set(sense.tags):
            text = re.split(r"[;:]|\. ", re.sub(r"\s*\([^)]*\)", "", sense.definition))[0].strip(" .").lower()
            if 3 <= len(text.split()) <= 22:
                texts.setdefault(entry.word, text)
    counts, words, random = Counter(), sorted(texts), np.random.default_rng(0)
    for line in (locate("wordnet", None) / "cntlist.rev").read_text("ascii").splitlines():
        counts[line.partition("%")[0]] += int(line.split()[2])
    odds = np.array([min(counts[word], 100) for word in words])
    drawn = random.choice(words, common, False, odds / odds.sum()), random.choice(words, rest, False)
    return [[([str(word)], texts[word]) for word in own] for own in drawn]


def query_sets(lexicon, terse):
    own = map(lexicon.stored.entry, range(0, len(lexicon.headwords), len(lexicon.headwords) // 150))
    sets = {
        "Hill 2016": described(data_folder() / "reverse/hill2016-descriptions-dev.tsv"),
        "rd-tests": described(data_folder() / "reverse/rd-tests.tsv"),
        "full": described(HERE / "descriptions.tsv"),
        "loose": described(HERE / "loose-descriptions.tsv"),
        "rare": described(HERE / "rare-descriptions.tsv"),
        "quoted": [([entry.word, *entry.senses[-1].synonyms], entry.senses[-1].definition) for entry in own],
    }
    if not terse:
        sets["common words"], sets["any words"] = defined(lexicon)
    return sets


def observed(lexicon, sets):
    """For each query: its set, its evidence, and which of the shortlist are right."""
    for name, queries in sets.items():
        for answers, text in queries:
            try:
                found = lexicon.reverse.evidence(text)._replace(rough=None)
            except UnknownTextError:
                continue
            yield name, found, np.isin(found.rows, [lexicon.vocabulary.row(word) for word in answers])


class Queries:
    """Many queries' evidence as flat arrays."""

    def __init__(self, seen, names):
        self.sets, found, right = zip(*seen, strict=True)
        self.sets, self.right = np.array(self.sets), np.concatenate(right)
        self.names = [
            [name for name in names if name in own] for own in (found[0].of_texts, found[0].of_rows)
        ]
        self.texts, self.rows = (
            np.array([np.concatenate([getattr(each, part)[name] for each in found]) for name in own], "f4")
            for part, own in zip(("of_texts", "of_rows"), self.names, strict=True)
        )
        self.text_counts = np.concatenate([np.bincount(each.owners) for each in found])
        self.terseness = np.array([each.terseness for each in found])
        self.row_counts = np.array([len(each.rows) for each in found])

    def scores(self, weights):
        """Each shortlisted headword's, and each text's share in it."""
        of_texts, of_rows = np.split(weights.astype("f4"), [len(self.texts)])
        pooled, shares = softmax(of_texts @ self.texts / SOFTNESS, self.text_counts)
        return SOFTNESS * pooled + of_rows @ self.rows, shares

    def ranks(self, weights):
        scores, _ = self.scores(weights)
        right = each(np.maximum, np.where(self.right, scores, -np.inf), self.row_counts)
        above = each(np.add, 1 * (scores > right.repeat(self.row_counts)), self.row_counts)
        return np.where(np.isfinite(right), 1 + above, np.inf)

    def terse_ranks(self, weights):
        """As search ranks: each query moves from the weights for long descriptions towards these."""
        long = np.array([getattr(GUESSED, name) for own in self.names for name in own])
        ranks = np.empty(len(self.sets))
        for share in np.unique(self.terseness):
            own = self.terseness == share
            ranks[own] = self.ranks(long + share * (weights - long))[own]
        return ranks

    def fit(self, shares, kept=True):
        counts = Counter(self.sets.tolist())
        worth = np.array([shares.get(name, 0) / counts[name] for name in self.sets], "f4") * kept
        worth *= each(np.logical_or, self.right, self.row_counts)
        spread = np.concatenate([self.texts.std(axis=1), self.rows.std(axis=1)]).clip(0.05) * SCALE

        def loss(scaled):
            scores, parts = self.scores(scaled / spread)
            every, said = softmax(SCALE * scores, self.row_counts)
            right, wanted = softmax(SCALE * scores - 1e3 * ~self.right, self.row_counts)
            slope = SCALE * (said - wanted) * worth.repeat(self.row_counts)
            slopes = [self.texts @ (parts * slope.repeat(self.text_counts)), self.rows @ slope]
            return float(worth @ (every - right)), np.concatenate(slopes) / spread.astype(float)

        names = [name for own in self.names for name in own]
        bounds = [
            (FIXED[name] * by,) * 2 if name in FIXED else (None, None)
            for name, by in zip(names, spread, strict=True)
        ]
        found = minimize(loss, np.zeros(len(spread)), jac=True, bounds=bounds, options={"ftol": 1e-4})
        return found.x / spread


def each(operation, values, counts):
    return operation.reduceat(values, counts.cumsum() - counts)


def softmax(values, counts):
    """The log of each group's sum of exponentials, and each value's share of it."""
    peaks = each(np.maximum, values, counts)
    powers = np.exp((values - peaks.repeat(counts)).clip(-60))
    sums = each(np.add, powers, counts)
    return peaks + np.log(sums), powers / sums.repeat(counts)


def report(queries, terse):
    shares, ranked = (TERSE_SHARES, queries.terse_ranks) if terse else (SHARES, queries.ranks)
    weights, folds = queries.fit(shares), np.arange(len(queries.sets)) % FOLDS
    held = np.choose(folds, [ranked(queries.fit(shares, folds != fold)) for fold in range(FOLDS)])
    ranks = np.where(np.isin(queries.sets, list(shares)), held, ranked(weights))
    for name in dict.fromkeys(queries.sets.tolist()):
        own, how = ranks[queries.sets == name], "cross-validated" if name in shares else "not fitted"
        tops = ", ".join(f"top {top} {np.mean(own <= top):.3f}" for top in (1, 10, 100))
        print(f"{name:<16}{len(own):>6}  {tops}  ({how})")
    names = [name for own in queries.names for name in own]
    print(", ".join(f"{name}={weight:.3f}" for name, weight in zip(names, weights, strict=True)))


def main(model, glossary=None):
    lexicon = dictemb.load(model)
    terse = any(source["name"] == "wiktionary" for source in lexicon.about.sources)
    seen = list(observed(lexicon, query_sets(lexicon, terse)))
    if glossary:
        seen += observed(dictemb.load(glossary), {"glossary": described(HERE / "glossary-descriptions.tsv")})
    report(
        Queries(seen, [field.name for field in fields(Weights) if terse or field.name not in ONLY_TERSE]),
        terse,
    )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])

"""How many hidden terms `check --texts` brings back, beside YAKE and KeyBERT.

    python -m benchmarks.missing FOLDER [--peers] [--fit]
    python -m benchmarks.missing DICTIONARY --field

FOLDER holds each project's documentation, as `PROJECTS` lays it out. A third of each glossary is hidden, and
the links to its terms are removed. A project is scored with weights that were fitted on the others alone.
"""

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np

from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source
from dictemb.editing.shared_words import spellings
from dictemb.editing.texts import ranking
from dictemb.editing.texts.corpus import Corpus, words_of
from dictemb.editing.texts.missing import likely_terms, unexplained_words
from dictemb.editing.texts.prose import Look, Text, texts_in
from dictemb.editing.texts.uses import Uses

# Each project's folder, its glossary, and the files that repeat the glossary or are no prose. The first is
# ubuntu-server-docs.tar.gz, and the others are Debian's packages, unpacked where they are.
PROJECTS = {
    "ubuntu": ("docs", "reference/glossary.md", []),
    "python": ("usr/share/doc/python3.11/html/_sources", "glossary.rst.txt", []),
    "sqlalchemy": ("usr/share/doc/python-sqlalchemy-doc/rst", "glossary.rst", ["changelog/*"]),
    "git": ("usr/share/doc/git-doc", "gitglossary.html", ["user-manual.html", "**/*.txt"]),
    "apache": ("usr/share/doc/apache2-doc/manual/en", "glossary.html", []),
    "postgres": (
        "usr/share/doc/postgresql-doc-15/html",
        "glossary.html",
        ["acronyms.html", "bookindex.html"],
    ),
}
FIRST, OFTEN, SEEDS = 100, 5, range(20, 30)  # the method was developed on seeds 0 to 14


def loaded(folder, name):
    below, glossary, patterns = PROJECTS[name]
    root = folder / below
    others = [root / glossary, *(path for pattern in patterns for path in root.glob(pattern))]
    return Corpus(texts_in([root], others), "en"), list(read(Source(root / glossary), Report()))


def unlinked(corpus):
    """A link is plain text again, without the italics that some pages give it."""
    is_link = corpus.looks & int(Look.TERM) > 0
    corpus.looks[is_link] &= int(Look.CODE | Look.HEADING)
    return corpus


def split(entries, seed):
    hidden = set(random.Random(seed).sample(range(len(entries)), len(entries) // 3))
    kept = [replace(e, senses=tuple(replace(s, references=()) for s in e.senses)) for e in entries]
    return [e for n, e in enumerate(kept) if n not in hidden], [entries[n] for n in sorted(hidden)]


def key(corpus, text):
    return "".join(map(corpus.base, words_of(text)[1]))


def keys(corpus, entry):
    return {key(corpus, name) for each in (entry.word, *entry.forms) for name in spellings(each)} - {""}


def recall(corpus, proposed, kept, wanted):
    """A peer knows no glossary, so its phrases that are entries, or come twice, are dropped for it."""
    known = {each for entry in kept for each in keys(corpus, entry)}
    found = dict.fromkeys(tuple(key(corpus, text) for text in names) for names in proposed)
    first = {each for names in [names for names in found if names[0] not in known][:FIRST] for each in names}
    return sum(not first.isdisjoint(keys(corpus, entry)) for entry in wanted) / len(wanted)


def weights(sets):
    start = np.zeros(len(sets[0].names))
    return dict(zip(sets[0].names, ranking.fitted(sets, start, 3.0)[0].round(3).tolist(), strict=True))


def prose(corpus):
    """Each text without its code."""
    return [" ".join(text.without_code().replace("\n", " . ").split()) for text in corpus.texts]


def by_yake(corpus):
    """The keywords of all the pages as one text."""
    import yake

    found = yake.KeywordExtractor(n=3, top=1000, dedup_lim=1).extract_keywords("\n".join(prose(corpus)))
    return [(phrase,) for phrase, _ in found]


def by_keybert(corpus):
    """Each page's 20 keywords, by the sum of their scores, among the 4,000 commonest words and pairs."""
    from keybert import KeyBERT
    from sklearn.feature_extraction.text import CountVectorizer

    counter = CountVectorizer(ngram_range=(1, 2), stop_words="english", max_features=4000)
    totals = {}
    for found in KeyBERT("sentence-transformers/all-MiniLM-L6-v2").extract_keywords(
        prose(corpus), vectorizer=counter, top_n=20
    ):
        for phrase, score in found:
            totals[phrase] = totals.get(phrase, 0) + score
    return [(phrase,) for phrase in sorted(totals, key=totals.get, reverse=True)]


def scored(corpus, entries, start, peers):
    """Each method's recall for each seed, and how many terms there were to find."""
    scores, sizes = {each: [] for each in ("dictemb", *peers)}, []
    for seed in SEEDS:
        kept, hidden = split(entries, seed)
        wanted = often_used(corpus, hidden)
        found = likely_terms(Uses(corpus, kept), kept, start)
        for each, proposed in ({"dictemb": written(corpus, found)} | peers).items():
            scores[each].append(recall(corpus, proposed, kept, wanted))
        sizes.append(len(wanted))
    return scores, np.mean(sizes)


def often_used(corpus, entries):
    uses = Uses(corpus, entries).of_entry
    return [entry for entry, used in zip(entries, uses, strict=True) if len(used) >= OFTEN]


def written(corpus, found):
    """The words of each finding: an abbreviation has its expansion beside it."""
    return [(corpus.written(each.places[0], each.length), each.expansion) for each in found[:FIRST]]


def show(name, corpus, scores, size):
    shown = (f"{each} {np.mean(got):.0%} ({min(got):.0%} to {max(got):.0%})" for each, got in scores.items())
    print(f"{name}: {len(corpus):,} words, {size:.0f} terms to find: {', '.join(shown)}", flush=True)


def field_language(path):
    """A field dictionary's examples stand in for its stories."""
    entries = list(merged(read(Source(path), Report())))
    examples = dict.fromkeys(text for entry in entries for sense in entry.senses for text in sense.examples)
    corpus, scores, sizes = Corpus([Text(path, "\n".join(examples))], "und"), [], []
    for seed in SEEDS:
        kept, hidden = split(entries, seed)
        wanted = often_used(corpus, hidden)
        scores.append(recall(corpus, written(corpus, unexplained_words(Uses(corpus, kept))), kept, wanted))
        sizes.append(len(wanted))
    show(path.name, corpus, {"dictemb": scores}, np.mean(sizes))


def main(projects, peers=(), fit=False):
    projects = {name: (unlinked(each), list(merged(entries))) for name, (each, entries) in projects.items()}
    sets = {name: ranking.Candidates.of(Uses(*project), project[1]) for name, project in projects.items()}
    if fit:
        ranking.WEIGHTS.write_text(json.dumps(weights([*sets.values()]), indent=1) + "\n", "utf-8")
    for name, (corpus, entries) in projects.items():
        start = weights([each for other, each in sets.items() if other != name])
        others = {peer: find(corpus) for peer, find in PEERS.items() if name in peers}
        show(name, corpus, *scored(corpus, entries, start, others))


PEERS = {"YAKE": by_yake, "KeyBERT": by_keybert}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("path", type=Path)
    parser.add_argument("--peers", action="store_true", help="also run YAKE and KeyBERT on Ubuntu and Python")
    parser.add_argument("--fit", action="store_true", help="write the weights fitted on all projects")
    parser.add_argument("--field", action="store_true", help="PATH is a field dictionary with examples")
    given = parser.parse_args()
    if given.field:
        field_language(given.path)
    else:
        main(
            {name: loaded(given.path, name) for name in PROJECTS},
            ("ubuntu", "python") * given.peers,
            given.fit,
        )

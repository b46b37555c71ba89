"""How often an entry's 10 nearest neighbours share its semantic domain, which no model is shown.

python -m tests.speed.domains FILE.lift GLOSS_LANGUAGE
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from gensim.corpora import Dictionary
from gensim.matutils import corpus2dense
from gensim.models import TfidfModel

import dictemb
from dictemb.dictionaries.entry import to_record
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.source import Source
from dictemb.geometry import unit
from dictemb.text.tokens import Tokenizer

NEIGHBOURS = 10


def share(vectors, domains):
    """Among the entries that have a domain. Ties are broken at random, not by the file's order."""
    kept = [row for row, own in enumerate(domains) if own]
    cosines = unit(vectors[kept]) @ unit(vectors[kept]).T
    cosines = cosines + np.random.default_rng(0).uniform(0, 1e-6, cosines.shape)
    np.fill_diagonal(cosines, -np.inf)
    nearest = np.argsort(-cosines)[:, :NEIGHBOURS]
    return np.mean(
        [
            [bool(domains[row] & domains[kept[at]]) for at in near]
            for row, near in zip(kept, nearest, strict=True)
        ]
    )


def tfidf(texts):
    terms = Dictionary(texts)
    bags = [terms.doc2bow(text) for text in texts]
    return corpus2dense(TfidfModel(bags)[bags], len(terms)).T


def main(path, language, folder):
    entries = list(read(Source(path, definition_language=language)))
    domains, glosses, tokenizer = defaultdict(set), defaultdict(list), Tokenizer(language)
    with (untagged := folder / "untagged.jsonl").open("w", encoding="utf-8") as lines:
        for entry in entries:
            domains[entry.word].update(tag for sense in entry.senses for tag in sense.tags)
            glosses[entry.word] += [token for sense in entry.senses for token in tokenizer(sense.definition)]
            senses = tuple(replace(sense, tags=()) for sense in entry.senses)
            print(json.dumps(to_record(replace(entry, senses=senses))), file=lines)
    words = list(glosses)
    systems = {
        "chance": np.ones((len(words), 1), np.float32),
        "TF-IDF": tfidf([glosses[word] for word in words]),
    }
    for model in ("graph", "transformer"):
        options = [f"dictionary.path={untagged}", f"model={model}", f"hydra.run.dir={folder / model}"]
        options += [
            f"dictionary.language={entries[0].language}",
            f"dictionary.definition_language={language}",
        ]
        subprocess.run([sys.executable, "-m", "dictemb.train", "dictionary=file", *options], check=True)
        lexicon = dictemb.load(folder / model)
        systems[model] = np.array([lexicon[word] for word in words])
    print(f"{sum(map(bool, domains.values())):,} of {len(words):,} headwords have a domain")
    for name, vectors in systems.items():
        print(f"{name}: {share(vectors, [domains[word] for word in words]):.1%}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        main(Path(sys.argv[1]), sys.argv[2], Path(name))

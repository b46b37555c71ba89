"""A built model beside its plain encoder, on the same definitions and the pairs that both cover.

python -m benchmarks.plain_encoder MODEL [PAIRS ...]

The peer's word is the mean of its senses' float32 sentence vectors, weighted by 1 / (1 + rank).
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import dictemb
from dictemb.dictionaries.merging import sense_ranks
from dictemb.encoder import SentenceModel
from dictemb.evaluation.benchmarks import load_standard, read_pairs
from dictemb.evaluation.scoring import rows_for
from dictemb.lexicon.embedders.sentence import sentence


def main(model, *files):
    lexicon = dictemb.load(model)
    sets = [read_pairs(file) for file in files] or load_standard().values()
    index = {word: row for row, word in enumerate(lexicon.headwords)}
    rows = set(rows_for([word for each in sets for word in each.words], index).tolist()) - {-1}
    entries = [lexicon.stored.entry(row) for row in sorted(rows)]
    encoder = SentenceModel.open(lexicon.stored.embedder.model.settings["name"], int8=False)
    apart = lexicon.about.bilingual
    senses = iter(encoder.encode([sentence(e.word, s.definition, apart) for e in entries for s in e.senses]))
    with tempfile.TemporaryDirectory() as folder:
        with (peer := Path(folder, "plain.txt")).open("w", encoding="utf-8") as lines:
            for entry in entries:
                vector = np.sum([next(senses) / (1 + rank) for rank in sense_ranks(entry.senses)], axis=0)
                print(entry.word.replace(" ", "_"), *vector.round(5), file=lines)
        pairs = [part for file in files for part in ("--pairs", file)]
        command = Path(sys.executable).with_name("dictemb")
        subprocess.run([command, "evaluate", peer, model, "--common", *pairs], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

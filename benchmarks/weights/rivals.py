"""Larger models, weighed against the defaults: python -m benchmarks.weights.rivals [cross-encoder | labse]"""

import logging
import sys
import tempfile
from pathlib import Path

import numpy as np

import dictemb
from benchmarks.weights import duplicates, matching, real
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.pairs import Pairs
from dictemb.editing.checks.wording import opening
from dictemb.editing.nearest import centred
from dictemb.encoder import MULTILINGUAL, SentenceModel

CROSS_ENCODER, LABSE = "cross-encoder/ms-marco-MiniLM-L6-v2", "sentence-transformers/LaBSE"
BEST, CONCEPTS, ENTRIES = 60, 300, 30


def cross_encoder():
    """Each glossary's best pairs of two names, ranked again."""
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(CROSS_ENCODER, max_length=128)
    for name in duplicates.UNSEEN:
        glossary = duplicates.with_paraphrases(duplicates.glossary(name))
        with tempfile.TemporaryDirectory() as folder:
            pairs = Pairs(checked := CheckContext(dictemb.Project(**glossary.written(Path(folder)))))
            best = np.argsort(-pairs.chances * ~pairs.one_name)[:BEST]
        senses = [(checked.refs[row].word, checked.refs[row].definition) for row in checked.firsts]
        sides = [(senses[pairs.left[at]], senses[pairs.right[at]]) for at in best]
        true = np.array([frozenset(pair) in glossary.twins for pair in sides])
        crossed = model.predict([sorted((": ".join(each) for each in pair), key=len) for pair in sides])
        count = len(glossary.twins)
        print(
            f"{name}, planted among the first {count}: {true[:count].sum()} by the fitted score, "
            f"{true[np.argsort(-crossed)[:count]].sum()} by the cross-encoder"
        )


def labse():
    """How often a text's nearest in another language is its translation."""
    concepts = {
        code: [entry.senses[0].definition for entry in matching.glossed(code)[:CONCEPTS]]
        for code in ("en", "fr", "id")
    }
    senses = [entry.senses[0] for entry in real.project("cncf").entries]
    both = [(each.definition, text) for each in senses for code, text in each.glosses if code == "de"]
    tasks = {f"SILCAWL in {code}": (concepts["en"], concepts[code]) for code in ("fr", "id")}
    tasks["CNCF in de"] = [list(map(opening, side)) for side in zip(*both[:ENTRIES], strict=True)]
    for name in (MULTILINGUAL, LABSE):
        model = SentenceModel.open(name)
        size = sum(each.nbytes for each in model.weights.values()) / 1e6
        for task, sides in tasks.items():
            one, other = (centred(model.encode(side)) for side in sides)
            right = ((other @ one.T).argmax(1) == np.arange(len(other))).mean()
            print(f"{name} ({size:.0f} MB), {task}: {right:.2f} of {len(other)}", flush=True)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for part in sys.argv[1:] or ("cross-encoder", "labse"):
        {"cross-encoder": cross_encoder, "labse": labse}[part]()

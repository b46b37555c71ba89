"""What the site needs to compare meanings: the vectors, and the ranker's weights and tables."""

from dataclasses import asdict
from statistics import NormalDist
from typing import Any

import numpy as np

from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.results import FITS
from dictemb.lexicon.search import reverse, similar, terms, weights
from dictemb.lexicon.search.commonness import commonness
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.text.tokens import primary
from dictemb.vectors import Vectors, rounded
from dictemb.web.site.files import as_json
from dictemb.web.site.inflections import inflections

LIMIT = 63  # of a vector's rounded numbers. Seven bits move a cosine by less than 0.001.


def meaning_files(lexicon: Lexicon) -> dict[str, bytes]:
    table, vocabulary, embedder = lexicon.senses, lexicon.vocabulary, lexicon.embedder
    sentence = embedder if isinstance(embedder, SentenceEmbedder) else None
    bag = sentence.bag if sentence else table.bag
    lemmas, language = _lemmas(lexicon.reverse.texts.terms), lexicon.about.text_language
    tables = {
        "width": vocabulary.vectors.shape[1],
        "tokenizer": vocabulary.tokenizer.tables(),
        "lemmas": inflections([*lemmas, *(bag.tokens or vocabulary.keys)], language),
        "embedder": {
            "bag": _bag(bag, vocabulary),
            "composes": bag.tokens is None and not lexicon.about.bilingual,
            "bagWeight": sentence.bag_weight if sentence else 1,
            "centre": sentence.centre if sentence else None,
        },
        "similar": _similar(lexicon),
        "reverse": _reverse(lexicon),
    }
    senses = [table.vectors()]
    if table.has_vectors and len(table.glosses.senses):
        senses.append(table.gloss_vectors)
    files = {
        "tables": as_json(tables),
        "words": _rows(vocabulary.vectors[:]),
        "senses": _rows(np.vstack(senses)),
    }
    return files if bag.table is None else files | {"tokens": _rows(bag.table)}


def _rows(vectors: Vectors) -> bytes:
    """A byte for each number. Only a row's direction is kept."""
    return rounded(vectors, LIMIT)[0].tobytes()


def _rounded(values: Any) -> Any:
    return np.asarray(values, np.float64).round(4)


def _bag(bag: BagEmbedder, vocabulary: Vocabulary) -> dict[str, Any]:
    rows = np.arange(len(bag.table_for(vocabulary)))
    return {"tokens": bag.tokens, "weights": _rounded(bag.weights_for(rows, vocabulary))}


def _similar(lexicon: Lexicon) -> dict[str, Any]:
    rows = range(len(lexicon.headwords))
    weighed = lexicon.senses.entries() if lexicon.senses.has_vectors else ()
    return {
        "formOf": {row: base for row in rows if (base := lexicon.form_of(row)) is not None},
        "commonness": {
            row: _rounded(commonness(entry.senses))
            for row, entry in enumerate(weighed)
            if len(entry.senses) >= similar.MANY_SENSES
        },
    }


def _reverse(lexicon: Lexicon) -> dict[str, Any]:
    ranker, known = lexicon.reverse, lexicon.reverse.texts.terms
    openings = reverse.OPENINGS.get(primary(lexicon.about.text_language), {})
    return {
        "weights": asdict(weights.SENTENCES if ranker.guesser else ranker.weights),
        "size": reverse.SHORTLIST if lexicon.embedder_kind == "sentence" else reverse.BAG_SHORTLIST,
        "leastFit": NormalDist(lexicon.chance.mean, lexicon.chance.spread).inv_cdf(FITS),
        "openings": {word: reverse.CONTRADICTED[pos] for word, pos in openings.items()},
        "priors": {name: _rounded(values) for name, values in ranker.priors.items()},
        "senses": ranker.texts.senses,
        "bagged": not lexicon.senses.has_vectors,
        "terms": {
            **{name: getattr(known, name) for name in ("names", "lemmas", "ids", "offsets")},
            "rows": known.rows(np.arange(len(known.names))),
            "bag": _bag(lexicon.senses.bag, lexicon.vocabulary),
        },
    }


def _lemmas(known: terms.Terms) -> list[str]:
    return [
        word for name, base in zip(known.names, known.lemmas, strict=True) for word in (base or name).split()
    ]

"""An encoder as files for ONNX Runtime Web: the int8 layers that Python runs, and a smaller word table.

The layers are the same for every dictionary, so a reader who has them keeps them through each new edition.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from dictemb.encoder.architectures import WORDS, Weights
from dictemb.encoder.browser_pieces import Choice, chosen, pieces_of
from dictemb.encoder.graph import BertGraph
from dictemb.encoder.model import SentenceModel
from dictemb.encoder.quantise import quantised
from dictemb.errors import DictembError

# A piece's numbers are rounded to a step, as a share of their spread. The coarser, the smaller they pack.
# The step is STEP for the likely piece of this rank, and grows with the rank by this power.
STEP, RANK, GROWTH = 0.45, 5000, 0.3
COARSEST = 1.4
EXACT = 300  # the first likely pieces, which are the marks, the punctuation and the commonest words


@dataclass(frozen=True)
class BrowserEncoder:
    onnx: bytes  # takes `words`, [1, tokens, width], and its one output is the unit vector, [1, width]
    table: bytes  # each piece's step as a float32, and then each piece's row of int8
    pieces: dict[str, Any]  # for static/site/pieces.js. A piece's place in the list is its row.


def for_browser(
    model: SentenceModel, texts: Sequence[str] = (), languages: Collection[str] = ()
) -> BrowserEncoder:
    """The word table is cut down to suit a dictionary's `texts`, and the `languages` of its readers."""
    settings, architecture, pooling = model.settings, model.architecture, model.pooling
    if (
        not architecture
        or pooling.modes not in (["mean"], ["cls"])
        or pooling.steps
        or "skip_prompt" in settings
    ):
        raise DictembError(
            f"The sentence encoder {settings.get('name')} cannot run in a browser, which takes a BERT with "
            "mean or first-token pooling. Build the model with the default encoder."
        )
    weights, description = quantised(model.weights, architecture), model.subwords.description()
    kind, normalizer = description["model"].get("type"), (description.get("normalizer") or {}).get("type")
    if kind != "Unigram" and (kind, normalizer) != ("WordPiece", "BertNormalizer"):
        raise DictembError(
            f"The sentence encoder's {kind} tokenizer cannot run in a browser, which takes BERT's "
            "WordPiece or Unigram. Build the model with the default encoder."
        )
    graph = BertGraph(architecture, weights)
    words = graph.input("words", "float32", [1, "tokens", graph.width])
    table = graph.constant(architecture.places(weights, model.max_tokens))
    tokens = graph.node("Shape", words, start=1, end=2)
    states = graph.states(
        graph.node("Add", words, graph.node("Slice", table, graph.constant([0], "int64"), tokens))
    )
    if pooling.modes == ["cls"]:
        pooled = graph.node("Gather", states, graph.constant(0, "int64"), axis=1)
    else:
        pooled = graph.node("ReduceMean", states, graph.constant([1], "int64"), keepdims=0)
    choice = chosen(description, texts, languages)
    return BrowserEncoder(
        graph.finish(graph.node("LpNormalization", pooled, axis=1), [1, model.width]),
        _table(weights, choice),
        _pieces(model, description, choice.likely + choice.possible),
    )


def _table(weights: Weights, choice: Choice) -> bytes:
    rows = choice.likely + choice.possible
    codes, scales = weights[WORDS][rows].astype(np.float32), weights[f"{WORDS}.scale"][rows]
    shares = (STEP * (np.arange(len(rows)) / RANK) ** GROWTH).clip(max=COARSEST)
    shares[len(choice.likely) :], shares[:EXACT] = COARSEST, 0
    # In whole steps of the row's own, so that no value falls between two.
    steps = np.rint(shares * codes.std(axis=1)).clip(1).astype(np.float32)
    return (steps * scales).astype("<f4").tobytes() + np.rint(codes / steps[:, None]).astype(
        np.int8
    ).tobytes()


def _pieces(model: SentenceModel, description: dict[str, Any], rows: list[int]) -> dict[str, Any]:
    splitter, normalizer, pieces = description["model"], description.get("normalizer"), pieces_of(description)
    if splitter["type"] == "Unigram":
        unknown, own = splitter["unk_id"], {"scores": [round(splitter["vocab"][row][1], 4) for row in rows]}
    else:
        assert normalizer
        unknown, lowercase = splitter["vocab"][splitter["unk_token"]], normalizer["lowercase"]
        strip = normalizer["strip_accents"]
        own = {"lowercase": lowercase, "stripAccents": lowercase if strip is None else strip}
    marks = Tokenizer.from_str(json.dumps(description | {"padding": None})).encode("").ids
    return own | {
        "kind": splitter["type"],
        "pieces": [pieces[row] for row in rows],
        "unknown": rows.index(unknown),
        "before": list(map(rows.index, marks[:1])),
        "after": list(map(rows.index, marks[1:])),
        "limit": model.max_tokens,
        "prompt": model.prompt(query=True),
        "lowerFirst": bool(model.settings.get("lower_case")),
    }

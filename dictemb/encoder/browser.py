"""An encoder as files for ONNX Runtime Web: the int8 layers that Python runs, with look-up and pooling."""

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from tokenizers import Tokenizer

from dictemb.encoder.architectures import WORDS
from dictemb.encoder.graph import BertGraph
from dictemb.encoder.model import SentenceModel
from dictemb.encoder.onnx_file import FLOAT
from dictemb.encoder.quantise import quantised
from dictemb.errors import DictembError

SHORT = 3  # letters. With these pieces, any word can still be spelled.


@dataclass(frozen=True)
class BrowserEncoder:
    """`onnx` takes `ids`, int64 [1, tokens], and its one output is the unit vector, [1, width]."""

    onnx: bytes
    tokenizer: dict[str, Any]  # the `tokenizers` JSON
    max_tokens: int  # counting the marks at both ends
    prompt: str  # goes before a query
    lower_case: bool  # whether the text is lowered before the tokenizer sees it


def for_browser(
    model: SentenceModel, texts: Iterable[str] | None = None, words: Iterable[str] | None = None
) -> BrowserEncoder:
    """With `texts`, a multilingual vocabulary keeps only the pieces in their scripts, and in ASCII.

    With `words` too, it keeps of those only the shortest, and the ones that the words are split into.
    """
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
    weights, tokenizer = quantised(model.weights, architecture), model.subwords.description()
    rows = (
        _trim(tokenizer, texts, words)
        if texts is not None and tokenizer["model"].get("type") == "Unigram"
        else ...
    )
    graph = BertGraph(architecture, weights)
    ids = graph.input("ids", "int64", [1, "tokens"])
    words = graph.node("Cast", graph.node("Gather", graph.constant(weights[WORDS][rows]), ids), to=FLOAT)
    scales = graph.node("Gather", graph.constant(weights[f"{WORDS}.scale"][rows][:, None]), ids)
    table = graph.constant(architecture.places(weights, model.max_tokens))
    places = graph.node("Slice", table, graph.constant([0], "int64"), graph.node("Shape", ids, start=1))
    states = graph.states(graph.node("Add", graph.node("Mul", words, scales), places))
    if pooling.modes == ["cls"]:
        pooled = graph.node("Gather", states, graph.constant(0, "int64"), axis=1)
    else:
        pooled = graph.node("ReduceMean", states, graph.constant([1], "int64"), keepdims=0)
    return BrowserEncoder(
        onnx=graph.finish(graph.node("LpNormalization", pooled, axis=1), [1, model.width]),
        tokenizer=tokenizer | {"padding": None, "truncation": None},
        max_tokens=model.max_tokens,
        prompt=model.prompt(query=True),
        lower_case=bool(settings.get("lower_case")),
    )


def _trim(tokenizer: dict[str, Any], texts: Iterable[str], words: Iterable[str] | None) -> list[int]:
    """Drops pieces from the tokenizer, and returns the rows that are left. The marks come first, and stay."""
    letters = {letter for text in texts for letter in unicodedata.normalize("NFKC", text)}
    scripts, vocabulary = {"", *map(_script, letters)}, tokenizer["model"]["vocab"]
    rows = [row for row, (piece, _) in enumerate(vocabulary) if scripts.issuperset(map(_script, piece))]
    if words is not None:
        used = _used(tokenizer, words) | {token["id"] for token in tokenizer["added_tokens"]}
        rows = [row for row in rows if row in used or len(vocabulary[row][0]) <= SHORT]
    tokenizer["model"]["vocab"] = [vocabulary[row] for row in rows]
    renumbered = {old: new for new, old in enumerate(rows)}
    for token in tokenizer["added_tokens"]:
        token["id"] = renumbered.get(token["id"], token["id"])
    return rows


def _used(tokenizer: dict[str, Any], words: Iterable[str]) -> set[int]:
    splitter = Tokenizer.from_str(json.dumps(tokenizer | {"padding": None, "truncation": None}))
    waiting, used = iter(words), set[int]()
    while text := " ".join(islice(waiting, 1000)):
        used.update(splitter.encode(text).ids)
    return used


@cache
def _script(letter: str) -> str:
    """Such as CYRILLIC or CJK. It is empty for what any text may hold."""
    if letter.isascii() or not letter.isalpha():
        return ""
    return unicodedata.name(letter, "").partition(" ")[0]

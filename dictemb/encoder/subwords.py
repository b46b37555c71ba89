"""Texts as the token ids of a pretrained encoder."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from dictemb.encoder.architectures import Weights

PIECES, SCORES = "tokenizer.pieces", "tokenizer.scores"
SEPARATOR = "\0"


class Window(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]  # each token's characters in the text; a mark has none


class Subwords:
    """`description` is the `tokenizers` JSON, whose vocabulary may be in `weights` (see `split`)."""

    def __init__(self, description: str, weights: Weights, max_tokens: int) -> None:
        self._description, self._weights, self._max_tokens = description, weights, max_tokens

    def __call__(self, texts: Sequence[str]) -> list[list[int]]:
        """The ids of each text's first window."""
        return [windows[0].ids for windows in self.windows(texts)]

    def windows(self, texts: Sequence[str], offsets: bool = False) -> list[list[Window]]:
        """Each text whole, in as many runs of tokens as the network needs. Offsets take longer."""
        tokenizer, rows = self._tokenizer, None
        if PIECES in self._weights:
            # A quarter of a million pieces take a second to load. Those that occur here give the same split.
            rows = sorted({*range(self._reserved), *self._occurring(texts)})
            tokenizer = _loaded(json.dumps(self.description(rows)), self._max_tokens)
            marks = tokenizer.get_added_tokens_decoder()  # Those that were left out come after the pieces.
            rows += [self._rows[mark.content] for at, mark in sorted(marks.items()) if at >= len(rows)]
        encode = tokenizer.encode_batch if offsets else tokenizer.encode_batch_fast
        return [
            [
                Window([rows[at] for at in part.ids] if rows else part.ids, part.offsets if offsets else [])
                for part in (encoding, *encoding.overflowing)
            ]
            for encoding in encode(texts)
        ]

    def description(self, rows: Iterable[int] | None = None) -> dict[str, Any]:
        """The tokenizer's JSON with its vocabulary in place, or with only these rows of a split one."""
        whole = json.loads(self._description)
        if PIECES in self._weights:
            scores, rows = self._weights[SCORES], range(len(self._pieces)) if rows is None else rows
            whole["model"]["vocab"] = [(self._pieces[row], float(scores[row])) for row in rows]
        return whole

    def _occurring(self, texts: Sequence[str]) -> set[int]:
        tokenizer, words = self._tokenizer, set[str]()
        marks = [token.content for token in tokenizer.get_added_tokens_decoder().values()]
        for text in texts:
            for mark in marks:  # what follows one is read as a text of its own
                text = text.replace(mark, " ")
            text = tokenizer.normalizer.normalize_str(text) if tokenizer.normalizer else text
            words.update(word for word, _ in tokenizer.pre_tokenizer.pre_tokenize_str(text))
        parts = (
            word[start:stop]
            for word in words
            for start in range(len(word))
            for stop in range(start + 1, min(len(word), start + self._longest) + 1)
        )
        # The score of an unknown character is set below the lowest, so that piece must stay.
        rows = {row for row in map(self._rows.get, parts) if row is not None}
        return rows | {int(self._weights[SCORES].argmin())}

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return _loaded(self._description, self._max_tokens)

    @cached_property
    def _reserved(self) -> int:
        return len(json.loads(self._description)["model"]["vocab"])

    @cached_property
    def _pieces(self) -> list[str]:
        return self._weights[PIECES].tobytes().decode().split(SEPARATOR)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self._pieces, range(len(self._pieces)), strict=True))

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._pieces))


@lru_cache(1)  # A build's encoder, and the saved model that answers next, have the same one.
def _loaded(description: str, max_tokens: int) -> Tokenizer:
    tokenizer = Tokenizer.from_str(description)
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


def split(description: str) -> tuple[str, Weights]:
    """Moves a Unigram vocabulary into arrays, but for its first rows, whose ids the description uses."""
    whole = json.loads(description)
    model = whole["model"]
    if model.get("type") != "Unigram" or model.get("byte_fallback") or not whole["pre_tokenizer"]:
        return description, {}
    pieces, scores = zip(*model["vocab"], strict=True)
    joined = SEPARATOR.join(pieces)
    added = {token["content"] for token in whole["added_tokens"]}
    if joined.count(SEPARATOR) >= len(pieces) or not added <= set(pieces):
        return description, {}
    bare = Tokenizer.from_str(
        json.dumps(whole | {"model": {"type": "Unigram", "vocab": []}, "padding": None})
    )
    model["vocab"] = model["vocab"][: 1 + max([model["unk_id"] or 0, *bare.encode("").ids])]
    arrays = {PIECES: np.frombuffer(joined.encode(), np.uint8), SCORES: np.array(scores)}
    return json.dumps(whole), arrays

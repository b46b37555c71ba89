"""A masked language model's guess at the word that an English description means.

It knows how common words are used, which their definitions often do not say. It reads no entry,
so it adds nothing to the time of a build.
"""

import json
from functools import cached_property
from typing import Self

import numpy as np

from dictemb.encoder import SentenceModel, hub
from dictemb.encoder.architectures import WORDS
from dictemb.lexicon.compact import CompactRows
from dictemb.vectors import Vector

NAME = hub.MASKED
PROMPT = 'the english word for " {} " is " [MASK] ".'
_HEAD = "vocab_transform.weight vocab_transform.bias vocab_layer_norm.weight vocab_layer_norm.bias"
_BIAS = "vocab_projector.bias"  # The projection itself is the table of word embeddings.


class Guesser:
    def __init__(self, model: SentenceModel) -> None:
        """The weights of `model` include its head for masked words."""
        self.model, weights = model, model.weights
        self._head = [weights[name].astype(np.float32) for name in _HEAD.split()]
        self._table, self._scales, self._bias = weights[WORDS], weights[f"{WORDS}.scale"], weights[_BIAS]

    @classmethod
    def open(cls) -> Self:
        from safetensors import safe_open

        model = SentenceModel.open(NAME)
        with safe_open(str(hub.locate(NAME) / "model.safetensors"), "np") as file:
            model.weights |= {
                name: file.get_tensor(name).astype(np.float16) for name in (*_HEAD.split(), _BIAS)
            }
        return cls(model)

    @cached_property
    def ids(self) -> dict[str, int]:
        """The words that it can guess, in lower case."""
        return json.loads(self.model.settings["tokenizer"])["model"]["vocab"]

    @cached_property
    def words(self) -> list[str]:
        return sorted(self.ids, key=self.ids.__getitem__)

    def __call__(self, text: str) -> Vector:
        """The log probability of each of `ids`, as the word that the text describes."""
        return self._at_mask(self._prompt(text))

    def between(self, before: str, after: str) -> Vector:
        """The same for the word between two texts, of which the far ends go if they must."""
        before, after = (text.replace("[MASK]", " ") for text in (before, after))
        while not self._fits(masked := f"{before}[MASK]{after}"):
            reach = max(len(before), len(after)) * 3 // 4
            before, after = before[max(len(before) - reach, 0) :], after[:reach]
        return self._at_mask(masked)

    def _fits(self, text: str) -> bool:
        return len(self.model.subwords.windows([text.encode(errors="replace").decode()])[0]) == 1

    def _at_mask(self, masked: str) -> Vector:
        import simsimd

        ids, states = self.model.states(masked)
        matrix, bias, gain, shift = self._head
        state = matrix @ states[ids.index(self.ids["[MASK]"])] + bias
        state *= 0.5 + 0.5 * np.tanh(0.79788456 * (state + 0.044715 * state**3))  # GELU
        rounded = CompactRows.of(((state - state.mean()) / (state.std() + 1e-6) * gain + shift)[None])
        products = np.asarray(simsimd.cdist(self._table, rounded.codes, "dot", out_dtype="float32"))[:, 0]
        logits = products * self._scales * rounded.scales + self._bias
        logits -= logits.max()
        return logits - np.log(np.exp(logits).sum())

    def _prompt(self, text: str) -> str:
        """The mask comes last, so a long text is cut until the network can see it."""
        text = text.replace("[MASK]", " ").strip().rstrip(".")
        while text and not self._fits(PROMPT.format(text)):
            text = text[: len(text) * 3 // 4]
        return PROMPT.format(text)

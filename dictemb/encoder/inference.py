"""Whether one English text follows from another, by a network that reads the two together."""

from collections.abc import Sequence

import numpy as np
from safetensors import safe_open
from scipy.special import log_softmax

from dictemb.encoder import hub
from dictemb.encoder.model import SentenceModel
from dictemb.vectors import Vectors

VERDICTS = ("contradicts", "entails", "is neutral")  # in the order of the network's outputs
_JOINT = "</s></s>"
TOKENS = 60  # of each text, so that a pair and its four marks fit in one window


class Inference:
    """It runs as a sentence encoder whose vector is its three scores, so each verdict is cached as one is."""

    def __init__(self) -> None:
        body = SentenceModel.open(hub.INFERENCE)
        with safe_open(str(hub.locate(hub.INFERENCE) / "model.safetensors"), "np") as file:
            head = {
                f"steps.{at}.{part}": file.get_tensor(f"classifier.{layer}.{part}")
                for at, layer in enumerate(("dense", "out_proj"))
                for part in ("weight", "bias")
            }
        # Every vector is scaled to unit length. A fourth output that is always 1 tells by how much.
        head["steps.1.weight"] = np.pad(head["steps.1.weight"], ((0, 1), (0, 0)))
        head["steps.1.bias"] = np.append(head["steps.1.bias"], np.float32(1))
        settings = body.settings | {"pooling": "cls", "steps": ["Tanh", "Identity"]}
        self._model = SentenceModel(settings, body.weights | head)

    def __call__(self, premises: Sequence[str], hypotheses: Sequence[str]) -> Vectors:
        """[pairs, VERDICTS]: the logarithm of each one's chance. Only the start of a long text is read."""
        pairs = zip(self._cut(premises), self._cut(hypotheses), strict=True)
        scaled = self._model.encode([_JOINT.join(pair) for pair in pairs])
        return log_softmax(scaled[:, :-1] / scaled[:, -1:], axis=1)

    def _cut(self, texts: Sequence[str]) -> list[str]:
        texts = [text.replace("</s>", " ") for text in texts]
        firsts = (windows[0].offsets for windows in self._model.subwords.windows(texts, offsets=True))
        # The first and the last offset are of marks.
        return [
            text[: offsets[TOKENS][1]] if len(offsets) > TOKENS + 2 else text
            for text, offsets in zip(texts, firsts, strict=True)
        ]

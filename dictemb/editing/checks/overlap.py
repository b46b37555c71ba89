"""How far the words of one definition are matched, by the same words or by close ones, in another."""

from collections import Counter

import numpy as np

from dictemb.editing.fitter import Evidence
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.vectors import Places

WORDS = 200  # of a definition: its rarest
_SAME = 0.99  # the cosine of a word with itself, after rounding


def overlap(
    texts: list[list[str]], names: list[set[str]], left: Places, right: Places, model: FittedEncoder
) -> Evidence:
    """A paraphrase has a close word for each of the other's. A related term shares some, and adds its own."""
    used = Counter(word for words in texts for word in set(words))
    paired = np.union1d(left, right).tolist()
    own = {at: sorted(set(texts[at]), key=lambda word: (used[word], word))[:WORDS] for at in paired}
    words = sorted({word for at in paired for word in (*own[at], *names[at])})
    rows = {word: row for row, word in enumerate(words)}
    vectors = model.centred(words)
    rarity = np.log([(len(texts) + 20) / (used[word] + 1) for word in words], dtype=np.float32)
    numbered = {at: np.array([rows[word] for word in (*own[at], *names[at])], np.intp) for at in paired}

    def matched(at: int, closest: np.ndarray) -> tuple[float, float, float]:
        """The mean cosine with the closest word: of its text's words, the unshared ones, and its name's."""
        weights, size = rarity[numbered[at]], len(own[at])
        text, name = (
            weights[:size] / (weights[:size].sum() + 1e-6),
            weights[size:] / (weights[size:].sum() + 1e-6),
        )
        unshared = text * (closest[:size] < _SAME)
        # Where nearly all are shared, the few others say little.
        return (
            text @ closest[:size],
            (unshared @ closest[:size] + 0.03) / (unshared.sum() + 0.1),
            name @ closest[size:],
        )

    found = np.zeros((len(left), 2, 3), np.float32)
    for at, (one, other) in enumerate(zip(left.tolist(), right.tolist(), strict=True)):
        cosines = vectors[numbered[one]] @ vectors[numbered[other]].T
        found[at] = matched(one, cosines.max(1, initial=0)), matched(other, cosines.max(0, initial=0))
    most, least = found.max(1), found.min(1)
    return {
        "words matched": most[:, 0],
        "other words, at best": most[:, 1],
        "other words, at worst": least[:, 1],
        "name matched, at best": most[:, 2],
        "name matched, at worst": least[:, 2],
    }

"""The pairs of meanings that could be one, and the evidence for each."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz
from scipy.special import expit

from dictemb.dictionaries.cleaning import looks_like_affix
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.nearest import Places, dots, go_together, ranks_in
from dictemb.editing.shared_words import incidence, paired, weighted

# Set by reading the findings on a glossary, two field dictionaries and WordNet.
WEIGHTS = {
    "any": -9.2,
    "cosine": 8.0,
    "lead": 5.0,
    "each other's nearest": 0.7,
    "copied": 1.0,
    "copies": -1.5,
    "swapped": -1.3,
    "opposed": -2.5,
    "name": 2.0,
    "name in a glossary": 3.0,
    "entered twice": 4.0,
    "spelling": 1.5,
    "one entry": -0.7,
    "bound and free": -4.0,
    "numbers differ": -2.0,
    "broader": -0.5,
    "mentions": -0.8,
    "in other words": 4.0,
    "like headwords": 8.0,
    "homonyms": -20.0,
}
GROUP = 12  # more meanings than this with one name or one definition are not paired by that alone
CLOSE, LEAST = 0.55, 0.3  # the cosine that makes two a pair, and that which a shared name needs
ENCODED = 4000  # pairs, at most
_NEGATIONS = frozenset(
    {"not", "no", "non", "never", "without", "não", "sem", "sin", "pas", "sans", "nicht", "не"}
)


class Pairs:
    def __init__(self, checked: CheckContext) -> None:
        self.checked = checked
        self.names = [checked.names(rows) for rows in checked.meanings]
        self._words = [checked.wording.words(checked.refs[row].definition) for row in checked.firsts]
        self._texts = [" ".join(words) for words in self._words]
        self.left, self.right = self._candidates()
        self.evidence = self._of_vectors() | self._of_definitions() | self._of_headwords()
        self.evidence["in other words"] = self._in_other_words()
        self.evidence |= self._of_encoder()
        self.chances = expit(self._scores())

    def _scores(self) -> NDArray:
        return np.sum(
            [weight * self.evidence[name] for name, weight in WEIGHTS.items() if name in self.evidence], 0
        )

    def _candidates(self) -> tuple[Places, Places]:
        checked, count = self.checked, len(self.names)
        alike: dict[object, list[int]] = {}
        for number, (names, text) in enumerate(zip(self.names, self._texts, strict=True)):
            for key in (*names, (text,)):
                alike.setdefault(key, []).append(number)
        grouped = [pair for group in alike.values() if len(group) <= GROUP for pair in combinations(group, 2)]
        near = np.stack(checked.near[:2], 1)[checked.near[2] > CLOSE]
        pairs = np.sort(np.vstack([np.array(grouped, np.intp).reshape(-1, 2), near]))
        left, right = np.divmod(np.unique(pairs @ [count, 1]), count or 1)
        classes = checked.senses.classes[checked.firsts]
        # A gloss such as `10`, for a noun class, is no meaning.
        worded = np.array([any(map(str.isalpha, text)) for text in self._texts], bool)
        # Nor is `See X`, unless X is the entry's own name: then it was entered twice.
        worded &= np.array([not checked.only_refers(rows) for rows in checked.meanings], bool)
        kept = go_together(classes[left], classes[right]) & worded[left] & worded[right]
        copied = np.array([self._texts[a] == self._texts[b] for a, b in zip(left, right, strict=True)], bool)
        kept &= copied | (dots(checked.vectors, checked.vectors, left, right) > LEAST)
        return left[kept], right[kept]

    def _of_vectors(self) -> dict[str, NDArray]:
        left, right, (rows, others, near) = self.left, self.right, self.checked.near
        cosines, ranks = dots(self.checked.vectors, self.checked.vectors, left, right), ranks_in(rows)
        # In a crowd of look-alikes, such as `a kind of fish`, being close says little.
        crowd, nearest = np.full(len(self.names), LEAST), np.full(len(self.names), -1)
        crowd[rows[ranks == 2]] = np.maximum(near[ranks == 2], LEAST)
        nearest[rows[ranks == 0]] = others[ranks == 0]
        return {
            "any": np.ones(len(left)),
            "cosine": cosines,
            "lead": cosines - np.maximum(crowd[left], crowd[right]),
            "each other's nearest": (nearest[left] == right) & (nearest[right] == left),
        }

    def _of_definitions(self) -> dict[str, NDArray]:
        left, right, copies = self.left, self.right, Counter(self._texts)
        (bags,), ones = weighted(self._words), incidence(self._words)
        wording, shared, lengths = (
            paired(bags, bags, left, right),
            paired(ones, ones, left, right),
            ones.sum(1),
        )
        own = np.minimum(lengths[left], lengths[right]) - shared  # words that only the shorter has
        marks = [{word for word in words if word in _NEGATIONS or word[0].isdigit()} for words in self._words]
        return {
            "wording": wording,
            "copied": (own == 0) * wording**2 * np.log(shared + 1),
            "copies": np.log(
                self._each(lambda a, b: max(copies[self._texts[a]], copies[self._texts[b]], 2) - 1)
            ),
            # Members of a set are defined by one formula, with a word or two changed.
            "swapped": wording * (own > 0) * (own <= 2),
            # A number or a negation counts most where little else differs.
            "opposed": np.maximum(wording**2, 1 / (own + shared))
            * self._each(lambda a, b: marks[a] != marks[b]),
        }

    def _of_headwords(self) -> dict[str, NDArray]:
        checked, names, left, right = self.checked, self.names, self.left, self.right
        counts = Counter(name for own in names for name in own)
        # A name that few meanings have is telling, and more so where a name has one meaning as a rule.
        rarest = self._each(lambda a, b: min((counts[name] for name in names[a] & names[b]), default=np.inf))
        single = sum(all(counts[name] == 1 for name in own) for own in names) / max(len(names), 1)
        digits = [{"".join(filter(str.isdigit, name)) for name in own} for own in names]
        owners = checked.senses.owners[checked.firsts]
        bound = np.array([looks_like_affix(checked.refs[row].word) for row in checked.firsts], bool)
        broader = [checked.listed(rows, "hypernyms") for rows in checked.meanings]
        return {
            "name": 1 / (rarest - 1),
            "name in a glossary": (rarest <= 4) * max(4 * single - 3, 0),
            "entered twice": (rarest < np.inf) * self._each(lambda a, b: self._texts[a] == self._texts[b]),
            "spelling": self._each(lambda a, b: _spelled_alike(names[a], names[b])),
            "one entry": owners[left] == owners[right],
            "bound and free": bound[left] != bound[right],
            "numbers differ": self._each(lambda a, b: digits[a].isdisjoint(digits[b])),
            "broader": self._each(lambda a, b: bool(broader[a] & names[b] or broader[b] & names[a])),
            "mentions": self._each(lambda a, b: checked.mentions(a, b) or checked.mentions(b, a)),
        }

    def _in_other_words(self) -> NDArray:
        """Closeness that no shared word explains. Among short glosses, that is `husband` and `wife`."""
        found = self.evidence
        beyond = np.maximum(found["cosine"] - found["wording"] - found["spelling"] - 0.3, 0)
        unnamed = (found["name"] == 0) & (found["mentions"] == 0)
        return (
            beyond * unnamed * found["each other's nearest"] * (not self.checked.senses.languages.bilingual)
        )

    def _of_encoder(self) -> dict[str, NDArray]:
        """A sense's vector blends its headword and its definition. For the best pairs, each is read alone."""
        checked, found, scores = self.checked, self.evidence, self._scores()
        if checked.senses.languages.bilingual or not (model := checked.senses.encoder):
            return {}

        def cosines(wanted: NDArray, field: str, otherwise: float) -> NDArray:
            best = np.flatnonzero(wanted)[np.argsort(-scores[wanted], kind="stable")[:ENCODED]]
            rows = checked.firsts[np.concatenate([self.left[best], self.right[best]])]
            one, other = np.split(model.encode([getattr(checked.refs[row], field) for row in rows]), 2)
            result = np.full(len(scores), otherwise, np.float32)
            result[best] = (one * other).sum(1)
            return result

        # `sofa` is `couch`, which their definitions may hardly show. But shared letters alone raise a cosine.
        headwords = cosines((found["name"] == 0) & (scores > -4), "word", 0) - 0.4 * found["spelling"]
        definitions = cosines((found["name"] > 0) & (found["wording"] < 0.3) & (scores > -1), "definition", 1)
        return {
            "like headwords": np.maximum(headwords - 0.6, 0),
            "homonyms": np.maximum(0.45 - definitions, 0),
        }

    def _each(self, measure: Callable[[int, int], float]) -> NDArray:
        return np.fromiter(map(measure, self.left.tolist(), self.right.tolist()), np.float32, len(self.left))


def _spelled_alike(one: Iterable[str], other: Iterable[str]) -> float:
    """From 0, for half the letters or fewer, to 1."""
    return max(max(fuzz.ratio(a, b) for a in one for b in other) / 50 - 1, 0)

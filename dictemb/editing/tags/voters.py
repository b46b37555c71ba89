"""The evidence that a sense belongs in a domain: from the list, and from the senses already tagged.

Each kind of vote is an array of [senses asked about, domains].
"""

import re
from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from dictemb.editing.compared import ComparedTexts
from dictemb.editing.shared_words import clauses, incidence, runs, weighted
from dictemb.editing.tags.domains import Domain
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.vectors import Places, Scores, top, unit

Votes = dict[str, NDArray]

NAME_WEIGHT = 1.5  # of a word in a domain's name, where its first example has 1
LIST_WEIGHT = 5  # so many tagged senses say as much about a domain as its examples
_PREAMBLE = re.compile(r"^Use this domain for (?:general )?(?:words )?")


class Listed:
    """The domains' names, descriptions and example words."""

    def __init__(self, domains: Sequence[Domain], texts: ComparedTexts, model: FittedEncoder) -> None:
        self.texts, wording = texts, texts.wording
        self._rows: dict[Hashable, int] = {}
        ranks: dict[tuple[int, int], float] = {}
        for column, domain in enumerate(domains):
            # Lists give the plainest questions, and their plainest answers, first.
            ranked = [(word, NAME_WEIGHT) for word in clauses(domain.name) or [domain.name]] + [
                (word, (1 + question) ** -0.3 * (1 + place) ** -0.2)
                for question, words in enumerate(domain.examples)
                for place, word in enumerate(words)
            ]
            for word, rank in ranked:
                cell = self._rows.setdefault(wording.phrase(word) or word, len(self._rows)), column
                ranks[cell] = max(rank, ranks.get(cell, 0))
        self.examples = list(map(str, self._rows))
        self.ranks = csr_array((np.array([*ranks.values()], np.float32), np.array([*ranks]).T))
        self._shares = _shares(self.ranks)
        described = [f"{each.name}: {_PREAMBLE.sub('', each.description).split('. ')[0]}" for each in domains]
        vectors = model.encode([*self.examples, *(text.removesuffix(": ") for text in described)])
        self._examples, self._described = np.split(vectors, [len(self.examples)])
        self.centres = unit(self.ranks.T @ self._examples)
        self.vectors = model.encode(texts.sentences)

        columns = {domain.code: column for column, domain in enumerate(domains)}
        self._parents = np.array([columns.get(each.parent or "", at) for at, each in enumerate(domains)])
        self._families = incidence(
            [{at, parent} for at, parent in enumerate(self._parents)], _own(len(domains))
        )
        self._depths, above = np.zeros(len(domains), np.float32), np.arange(len(domains))
        for _ in range(8):
            self._depths += self._parents[above] != above
            above = self._parents[above]
        self._phrases, self._words = incidence(texts.phrases, self._rows), incidence(texts.words, self._rows)
        bags = [wording.words(" ".join([each.name, *sum(each.examples, ())])) for each in domains]
        self._bags, self._domain_bags = weighted(texts.words, bags)

    def votes(self, asked: Places) -> tuple[Votes, Places]:
        """Also the nearest example words."""
        vectors = self.vectors[asked]
        near, cosines = top(vectors @ self._examples.T, 50)
        shares = _pooled(near, np.exp((cosines - cosines[:, :1]) / 0.07), self._shares)
        shares /= shares.sum(1, keepdims=True)
        return {
            "description": vectors @ self._described.T,
            "list centre": vectors @ self.centres.T,
            "near examples": _damped(shares),
            "nearest example": _highest(near, np.maximum(cosines - 0.4, 0), self.ranks),
            "family's examples": _damped(self.in_family(shares)),
            "is an example": np.sqrt((self._phrases[asked] @ self._shares).toarray()),
            "example's rank": np.minimum((self._phrases[asked] @ self.ranks).toarray(), 2),
            "holds an example": np.sqrt((self._words[asked] @ self._shares).toarray()),
            "shared words": np.sqrt((self._bags[asked] @ self._domain_bags.T).toarray()),
            "depth": np.broadcast_to(self._depths, shares.shape),
            "size": np.broadcast_to(
                np.log1p(np.bincount(self.ranks.indices), dtype=np.float32), shares.shape
            ),
        }, near

    def in_family(self, shares: Scores) -> Scores:
        """For each domain, the sum over its parent and its parent's children."""
        return (shares @ self._families)[:, self._parents]

    @cached_property
    def traits(self) -> dict[str, csr_array]:
        """What tagged senses may share with another, beside meaning: [senses, items] each."""
        senses = self.texts.senses
        others = [
            " ".join(text for code, text in sense.glosses if code != self.texts.language)
            for sense in senses.senses
        ]
        # Words from one root share letters, and mostly a domain.
        stems = [runs(ref.word.casefold(), (3, 4, 5, 6)) for ref in senses.refs]
        return {
            "same stem": weighted(stems)[0],
            "same other glosses": weighted([runs(f" {text[:100]} ", (4, 5)) for text in others])[0],
            "part of speech": incidence([sense.pos] for sense in senses.senses),
        }


class Tagged:
    """The senses `rows`, each of which has the domains of its row of `tags` [senses, domains]."""

    def __init__(self, listed: Listed, rows: Places, tags: csr_array) -> None:
        self._listed, self.rows, self._tags = listed, rows, tags[rows]
        self._vectors, self._shares = listed.vectors[rows], _shares(self._tags)
        self._counts = self._tags.sum(0)
        sums = self._tags.T @ self._vectors
        self._centres, self._blended = unit(sums), unit(sums + LIST_WEIGHT * listed.centres)
        self._traits = {}
        for name in ("same stem", "same other glosses"):
            pooled = self._shares.T @ listed.traits[name][rows]
            self._traits[name] = csr_array(pooled.T @ diags_array(((pooled * pooled).sum(1) + 1) ** -0.5))
        parts = listed.traits["part of speech"][rows]
        usual = (parts.sum(0)[:, None] + 0.5) / len(rows)
        self._parts = np.log(((parts.T @ self._tags).toarray() + 3 * usual) / (self._counts + 3) / usual)

    def votes(self, asked: Places) -> tuple[Votes, Places]:
        """Also the nearest tagged senses."""
        listed, vectors = self._listed, self._listed.vectors[asked]
        near, cosines = top(vectors @ self._vectors.T, 30)
        weights = np.exp((cosines - cosines[:, :1]) / 0.1)
        # Where even the nearest is far, the vote is faint.
        weights *= np.clip(2.5 * cosines[:, :1] - 1, 0, 1) / weights.sum(1, keepdims=True)
        shares = _pooled(near, weights, self._shares)
        return {
            "near senses": _damped(shares),
            "family's senses": _damped(listed.in_family(shares)),
            "blended centre": vectors @ (self._blended - listed.centres).T,
            "senses' centre": vectors @ self._centres.T,
            **{
                name: np.sqrt((listed.traits[name][asked] @ by).toarray())
                for name, by in self._traits.items()
            },
            "part of speech": listed.traits["part of speech"][asked] @ self._parts,
            "in use": np.broadcast_to(self._counts > 0, shares.shape),
            "much used": np.broadcast_to(np.log1p(self._counts), shares.shape),
        }, self.rows[near]


def _own(count: int) -> dict[Hashable, int]:
    return {number: number for number in range(count)}


def _shares(members: csr_array) -> csr_array:
    """A voter that is in several domains splits its vote."""
    return csr_array(diags_array(1 / members.sum(1)) @ members)


def _pooled(near: Places, weights: Scores, members: csr_array) -> Scores:
    offsets = np.arange(0, near.size + 1, near.shape[1])
    return (
        csr_array((weights.ravel(), near.ravel(), offsets), (len(near), members.shape[0])) @ members
    ).toarray()


def _highest(near: Places, scores: Scores, members: csr_array) -> Scores:
    highest, found = np.zeros((len(near), members.shape[1]), np.float32), members[near.ravel()].tocoo()
    np.maximum.at(highest, (found.row // near.shape[1], found.col), scores.ravel()[found.row])
    return highest


def _damped(shares: Scores) -> Scores:
    return np.log1p(100 * shares)

"""A teacher's vectors, turned into a dictionary's own space and mixed with its words."""

from collections.abc import Callable

import numpy as np

from dictemb.building import axes
from dictemb.building.graph import FACTORED, Graph
from dictemb.building.teaching.lessons import headword_lesson, token_lesson
from dictemb.building.teaching.teacher import Teacher
from dictemb.data.ragged import Ints
from dictemb.vectors import Vectors, unit


class Taught:
    """A rotation keeps the teacher's cosines, and puts its words where the dictionary's encoder has them.

    So the model is an ordinary one, which needs no teacher to answer. `own` gives nodes' untaught vectors.
    """

    def __init__(self, graph: Graph, teacher: Teacher, share: float, own: Callable[[Ints], Vectors]) -> None:
        self._graph, self._teacher, self._share = graph, teacher, share
        self.read()
        known = np.flatnonzero(self._trust)
        known = known[:: 1 + len(known) // FACTORED]
        self._turn = axes.rotation(self._vectors[known], own(known), self._trust[known])

    def read(self) -> None:
        """From the corpus that the graph holds now."""
        corpus = self._graph.corpus
        headwords = headword_lesson(self._teacher, corpus)
        others = token_lesson(self._teacher, corpus, self._graph.nodes.tokens[len(corpus) :])
        self._vectors, self._trust = map(np.concatenate, zip(headwords, others, strict=True))

    def __call__(self, nodes: Ints, vectors: Vectors) -> Vectors:
        shares = self._share * self._trust[nodes, None]
        return unit((1 - shares) * vectors + shares * (self._vectors[nodes] @ self._turn))

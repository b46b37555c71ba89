"""`topics`: groups of entries, each named by its most central ones."""

from typing import Any

import numpy as np

from dictemb.editing.records import Member, SenseRef, Topic
from dictemb.editing.senses import Senses
from dictemb.editing.shared_words import clauses, incidence
from dictemb.errors import DictembError
from dictemb.project.project import AnySource, Project
from dictemb.vectors import Vectors, blocks, nearest, unit

MOST = 200  # topics, unless more are asked for
SAMPLE = 20_000  # entries from which the centres are found
ROUNDS = 30
NAMED_BY = 3


def topics(source: AnySource, k: int | None = None, **options: Any) -> list[Topic]:
    """At most `k` groups, the largest first. Each entry is in one."""
    if k is not None and k < 1:
        raise DictembError(f"k is {k}, but it is the number of topics. Give 1 or more.")
    senses = Senses.of(Project.of(source, **options))
    table, rows = senses.lexicon.vocabulary.vectors, np.unique(senses.owners)
    if not len(rows):
        return []
    random = np.random.default_rng(0)
    sample = unit(table[np.sort(random.permutation(rows)[:SAMPLE])])
    centres = _centres(sample, min(k or min(round((len(rows) / 2) ** 0.5), MOST), len(sample)), random)
    groups, fits = np.zeros(len(senses.entries), np.intp), np.zeros(len(senses.entries))
    for block in blocks(len(rows), centres.shape[1]):
        places, cosines = nearest(unit(table[rows[block]]), centres, 1)
        groups[rows[block]], fits[rows[block]] = places[:, 0], cosines[:, 0]
    # An entry is shown by the sense that belongs best.
    own = np.arange(len(senses))
    belongs = [
        np.einsum("ij,ij->i", senses.vectors(own[block]), centres[groups[senses.owners[block]]])
        for block in blocks(len(own), centres.shape[1])
    ]
    order = np.lexsort((-np.concatenate(belongs), senses.owners))
    shown = order[np.searchsorted(senses.owners, rows)]
    members: dict[int, list[Member]] = {}
    for at in np.argsort(-fits[rows], kind="stable").tolist():
        ref, row = senses.refs[shown[at]], rows[at]
        members.setdefault(groups[row], []).append(Member.of(ref, score=round(float(fits[row]), 6)))
    return [
        Topic(_name(group, senses.languages.bilingual), tuple(each.word for each in group), tuple(group))
        for group in sorted(members.values(), key=len, reverse=True)
    ]


def _centres(vectors: Vectors, k: int, random: np.random.Generator) -> Vectors:
    """k-means by cosine. Each start is the best of a few that are drawn far from the earlier ones."""
    starts, far = [], np.full(len(vectors), 2, np.float32)
    for _ in range(k):
        chances = far.astype(np.float64) ** 2 + 1e-12
        drawn = random.choice(len(vectors), 4, p=chances / chances.sum())
        left = np.minimum(far, 1 - vectors[drawn] @ vectors.T)
        best = left.sum(1).argmin()
        starts.append(drawn[best])
        far = left[best]
    centres = vectors[starts]
    for _ in range(ROUNDS):
        owners = incidence(nearest(vectors, centres, 1)[0].tolist())
        centres, before = unit(owners.T @ vectors), centres
        if np.array_equal(centres, before):
            break
    return centres


def _name(group: list[Member], bilingual: bool) -> str:
    """No comma, which would make several tags of it in a table."""
    labels: dict[str, str] = {}
    for member in group:
        label = _gloss(member) if bilingual else member.word.replace(",", "")
        labels.setdefault(label.casefold(), f"{member.word} ‘{label}’" if bilingual else label)
        if len(labels) == NAMED_BY:
            break
    return " · ".join(labels.values())


def _gloss(sense: SenseRef) -> str:
    first = next(iter(clauses(sense.definition)), "").replace(",", "")
    return first if len(first) <= 30 else f"{first[:29]}…"

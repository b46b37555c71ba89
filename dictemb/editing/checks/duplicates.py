"""Senses that mean the same, and close ones with no cross-reference between them."""

from collections.abc import Iterator

import numpy as np

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.pairs import Pairs
from dictemb.editing.checks.references import one_way
from dictemb.editing.records import Finding, SenseRef

SAME = 0.27  # the least score of a duplicate
SAME_COSINE = 0.8  # of two sense vectors: about where duplicates begin, for a caller that has nothing else
RELATED, LEAD = 0.72, 0.2  # for a cross-reference: the least cosine, and its least lead over other neighbours
LINKS = ("synonyms", "antonyms", "references")


def duplicates(checked: CheckContext) -> Iterator[Finding]:
    return (each for each in checked.once(_close_senses) if each.kind == "duplicate")


def unlinked(checked: CheckContext) -> Iterator[Finding]:
    yield from one_way(checked)
    yield from (each for each in checked.once(_close_senses) if each.kind == "unlinked")


def _close_senses(checked: CheckContext) -> list[Finding]:
    return list(close_senses(checked))


def close_senses(checked: CheckContext) -> Iterator[Finding]:
    pairs, meanings = Pairs(checked), checked.meanings
    found, senses = pairs.evidence, checked.senses.senses
    related = (found["cosine"] >= RELATED) & (found["lead"] >= LEAD) & found["each other's nearest"]
    related &= (found["name"] == 0) & (found["broader"] == 0) & (found["opposed"] < 0.5)
    # Where few entries have a field for it, naming a term in the definition is the way to refer to it.
    if sum(bool(sense.references) for sense in senses) < len(senses) / 10:
        related &= found["mentions"] == 0
    for at in np.flatnonzero(related | (pairs.chances >= SAME)).tolist():
        left, right = pairs.left[at], pairs.right[at]
        one, other = meanings[left], meanings[right]
        if (
            checked.listed(one, *LINKS) & pairs.names[right]
            or checked.listed(other, *LINKS) & pairs.names[left]
        ):
            continue
        refs = _shown(checked, one, other)
        words, cosine = (refs[0].word, refs[1].word), float(found["cosine"][at])
        if pairs.chances[at] >= SAME:
            yield Finding(
                "duplicate", words, float(pairs.chances[at]), _reason(refs, found["name"][at] > 0), refs
            )
        elif not checked.listed(one, "hypernyms") & checked.listed(other, "hypernyms"):
            reason = f"Each is the other's nearest (cosine {cosine:.2f}), and no cross-reference joins them."
            yield Finding("unlinked", words, 0.35 * cosine + 0.5 * float(found["lead"][at]), reason, refs)


def _shown(checked: CheckContext, one: list[int], other: list[int]) -> tuple[SenseRef, SenseRef]:
    """Two synsets are shown by a word that they share, if there is one."""
    pairs = [(checked.refs[a], checked.refs[b]) for a in one for b in other]
    return next((pair for pair in pairs if pair[0].word == pair[1].word), pairs[0])


def _reason(refs: tuple[SenseRef, SenseRef], named: bool) -> str:
    same = refs[0].definition.casefold() == refs[1].definition.casefold()
    meaning = "the same definition" if same else "definitions that are close in meaning"
    if named:
        return f"{'One headword' if refs[0].word == refs[1].word else 'A shared name'}, with {meaning}."
    return f"They have {meaning}, and are not listed as synonyms."

"""Senses that mean the same, and close ones with no cross-reference between them."""

import logging
from collections.abc import Iterator

import numpy as np

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.pairs import Pairs
from dictemb.editing.checks.references import one_way
from dictemb.editing.records import Finding, SenseRef
from dictemb.vectors import Scores

log = logging.getLogger(__name__)

# The chances from which a pair is shown, from which it may be, and the least that an owner can ask for.
SAME, LIKELY, POSSIBLE = 0.5, 0.3, 0.05
# The more meanings there are, the higher the best false pair of two names scores.
SIZES, SURE = (100, 250), (SAME, 0.8)
REAL = 0.85  # the least mean chance of a list that goes on below that
RELATED, LEAD = 0.72, 0.2  # for a cross-reference: the least cosine, and its least lead over the crowd
LINKS = ("synonyms", "antonyms", "references", "hypernyms")


def duplicates(checked: CheckContext) -> Iterator[Finding]:
    pairs, asked = checked.once(Pairs), checked.project.checking.min_score
    likely = np.flatnonzero(pairs.chances >= max(asked or LIKELY, POSSIBLE)).tolist()
    found = {at: refs for at in likely if (refs := _unjoined(pairs, at))}
    sure = float(np.interp(len(checked.meanings), SIZES, SURE))
    bilingual = checked.senses.languages.bilingual
    # Two spellings that are unsure are mostly two forms, however many others are sure.
    two_names = sure if bilingual else _least(pairs.chances[list(found)], sure)
    shown = [
        at for at in found if pairs.chances[at] >= (asked or (SAME if pairs.one_name[at] else two_names))
    ]
    if unsure := len(found) - len(shown):
        log.info(
            "Less likely duplicates, which `--kind duplicate --min-score %s` shows: %s.",
            LIKELY,
            f"{unsure:,}",
        )
    for at in shown:
        one, other = refs = found[at]
        reason = _reason(refs, pairs.one_name[at], bilingual)
        yield Finding("duplicate", (one.word, other.word), float(pairs.chances[at]), reason, refs)


def _least(chances: Scores, sure: float) -> float:
    """A list goes on for as long as most of it is real, so it is longest where duplicates are common."""
    ordered = np.sort(chances)[::-1]
    means = ordered.cumsum() / np.arange(1, len(ordered) + 1)
    return float(ordered[means >= REAL].min(initial=sure))


def unlinked(checked: CheckContext) -> Iterator[Finding]:
    yield from one_way(checked)
    pairs, senses = checked.once(Pairs), checked.senses.senses
    cosines, leads = pairs.of_vectors["cosine"], pairs.of_vectors["cosine"] - pairs.of_vectors["crowd"]
    related = (cosines >= RELATED) & (leads >= LEAD) & pairs.of_vectors["each other's nearest"]
    # Where few entries have a field for it, naming a term in the definition is the way to refer to it.
    by_naming = sum(bool(sense.references) for sense in senses) < len(senses) / 10
    for at in np.flatnonzero(related & ~pairs.one_name & (pairs.chances < SAME)).tolist():
        left, right = pairs.left[at], pairs.right[at]
        if by_naming and (checked.mentions(left, right) or checked.mentions(right, left)):
            continue
        one, other = (checked.listed(checked.meanings[each], "hypernyms") for each in (left, right))
        if not one & other and (refs := _unjoined(pairs, at)):
            reason = (
                f"Each is the other's nearest (cosine {cosines[at]:.2f}), and no cross-reference joins them."
            )
            score = min(float(0.35 * cosines[at] + 0.5 * leads[at]), 1)
            yield Finding("unlinked", (refs[0].word, refs[1].word), score, reason, refs)


def _unjoined(pairs: Pairs, at: int) -> tuple[SenseRef, SenseRef] | None:
    """The two senses, unless the dictionary already says how they are related."""
    checked = pairs.checked
    one, other = checked.meanings[pairs.left[at]], checked.meanings[pairs.right[at]]
    if checked.linked(one, *LINKS) & checked.names(other) or checked.linked(other, *LINKS) & checked.names(
        one
    ):
        return None
    # Two synsets are shown by a word that they share, if there is one.
    theirs = {checked.refs[row].word: checked.refs[row] for row in reversed(other)}
    own = next((checked.refs[row] for row in one if checked.refs[row].word in theirs), checked.refs[one[0]])
    return own, theirs.get(own.word, checked.refs[other[0]])


def _reason(refs: tuple[SenseRef, SenseRef], named: bool, bilingual: bool) -> str:
    same = refs[0].definition.casefold() == refs[1].definition.casefold()
    meaning = "the same definition" if same else "definitions that are close in meaning"
    if named:
        return f"{'One headword' if refs[0].word == refs[1].word else 'A shared name'}, with {meaning}."
    if bilingual:
        return f"They are spelled alike and have {meaning}, but neither is listed as the other's variant."
    return f"They have {meaning}, and are not listed as synonyms."

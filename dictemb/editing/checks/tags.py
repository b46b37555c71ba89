"""Senses whose tag is unlike their neighbours'."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.nearest import neighbours
from dictemb.editing.records import Finding
from dictemb.text.tags import tag_path

NEAR, AGREEING = 5, 3  # neighbours, and how many of them must have one tag
LEAD = 0.22  # of their cosine over that of the nearest sense with its own tag
TOPICAL = 0.3  # the least share of a tag's senses that have it in a neighbour too. `slang` has fewer.


def mistagged(checked: CheckContext) -> Iterator[Finding]:
    senses = checked.senses
    tagged = np.flatnonzero([bool(senses.senses[row].tags) for row in checked.firsts])
    rows = checked.firsts[tagged]
    tags = [senses.senses[row].tags for row in rows]
    # Within one branch of a hierarchy, the choice of a domain is a matter of taste.
    branches = [{tag_path(name)[0] for name in own} for own in tags]
    near: list[list[tuple[int, float]]] = [[] for _ in rows]
    vectors = checked.vectors[tagged]
    found = neighbours(vectors, 0 * tagged, NEAR, 0.1)
    for at, other, cosine in zip(*(each.tolist() for each in found), strict=True):
        if senses.owners[rows[at]] != senses.owners[rows[other]]:
            near[at].append((other, cosine))
    around = [{branch for other, _ in others for branch in branches[other]} for others in near]
    holders: dict[str, list[int]] = {}
    for at, own in enumerate(branches):
        for branch in own:
            holders.setdefault(branch, []).append(at)
    at_home = Counter(branch for own, others in zip(branches, around, strict=True) for branch in own & others)
    for at, (own, others) in enumerate(zip(branches, near, strict=True)):
        if own & around[at] or not any(at_home[branch] >= TOPICAL * len(holders[branch]) for branch in own):
            continue
        votes = Counter(name for other, _ in others for name in tags[other])
        if not votes or (best := votes.most_common(1)[0])[1] < AGREEING:
            continue
        voters = [(checked.refs[rows[other]], cosine) for other, cosine in others if best[0] in tags[other]]
        peers = [other for branch in own for other in holders[branch] if other != at]
        lead = np.mean([cosine for _, cosine in voters]) - (vectors[peers] @ vectors[at]).max(initial=0)
        if lead >= LEAD:
            ref, listed = checked.refs[rows[at]], ", ".join(voter.word for voter, _ in voters)
            reason = f"It is tagged {'; '.join(tags[at])}, but its neighbours {listed} have {best[0]}."
            score = 0.3 + 0.6 * float(lead)
            yield Finding("mistagged", (ref.word,), score, reason, (ref, voters[0][0]), best[0])

"""What the review page says of a question: the claim, how sure it is, and what a yes does."""

from typing import Any

from dictemb.editing.apply.applying import why_unwritable
from dictemb.editing.apply.plan import addition_of
from dictemb.editing.records import Question, place_name
from dictemb.editing.review.kinds import KINDS
from dictemb.editing.review.queue import Queue

SURENESS = ((0.8, "Very likely"), (0.5, "Likely"), (0.2, "Possible"), (0.0, "Unlikely"))  # from each score on
_ADDED = {"tags": "the tag", "examples": "the example", "references": "a cross-reference to"}


def card(queue: Queue, row: Question) -> dict[str, Any]:
    kind, numbers, score = KINDS[row.kind], queue.finder.numbers(row), row.score or 0
    senses = [_sense(queue, number) for number in numbers]
    addition = addition_of(row, numbers, queue.finder)
    if addition and not why_unwritable(queue.project):
        kept = " Its other tags stay." * bool(addition.role == "tags" and senses[0]["tags"])
        accepting = f"In the copy, “{row.word}” gets {_ADDED[addition.role]} “{addition.text}”.{kept}"
    else:
        accepting = f"It goes on your list, and nothing is written. {by_hand(queue, row)}"
    place = queue.finder.senses[numbers[0]].place if numbers else None
    return summary(row) | {
        "claim": kind.claim,
        "score": score,
        "sureness": next((word for least, word in SURENESS if score >= least), SURENESS[-1][1]),
        "reason": row.reason,
        "accepting": accepting,
        "place": row.place or (place_name(queue.project.file_of(place), place.line) if place else ""),
        **({"senses": senses} if senses else {}),
    }


def by_hand(queue: Queue, row: Question) -> str:
    """What the editor has to do if no copy does it."""
    if addition := addition_of(row, queue.finder.numbers(row), queue.finder):
        return f"Give “{row.word}” {_ADDED[addition.role]} “{addition.text}” by hand."
    return KINDS[row.kind].accepting


def summary(row: Question) -> dict[str, Any]:
    """From the row alone, whose senses may be gone."""
    sides = (row.word, row.pos, row.definition), (row.other_word, row.other_pos, row.other_definition)
    return {
        "kind": row.kind,
        "title": title_of(row.kind),
        "proposal": row.proposal,
        "place": row.place,
        "senses": [
            dict(zip(("word", "pos", "definition"), side, strict=True)) for side in sides if any(side)
        ],
    }


def title_of(kind: str) -> str:
    return KINDS[kind].title if kind in KINDS else kind


def _sense(queue: Queue, number: int) -> dict[str, Any]:
    ref, sense = queue.finder.refs[number], queue.finder.senses[number]
    shown = {name: getattr(sense, name) for name in ("homograph", "pos", "definition", "tags")}
    return {"word": ref.word, **shown}

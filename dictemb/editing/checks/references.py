"""Cross-references that lead nowhere, or only one way."""

from collections.abc import Iterator

import numpy as np

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.pointers import readings
from dictemb.editing.records import Finding

AS_A_RULE = 0.8


def dangling(checked: CheckContext) -> Iterator[Finding]:
    senses = checked.senses.senses
    targets = {
        "cross-reference": [(row, word) for row in range(len(senses)) for word in checked.references(row)],
        "main entry": [(row, sense.base) for row, sense in enumerate(senses) if sense.base],
        "synonym": [(row, word) for row in checked.firsts for word in senses[row].synonyms],
        "antonym": [(row, word) for row in checked.firsts for word in senses[row].antonyms],
    }
    seen = set()
    # An entry that could not be read is reported as that, and the references to it are sound.
    report = checked.project.report
    named = [*(each.word for each in report.unread if each.word), *report.undefined]
    unread = {key for word in named for key in checked.keys(word)}
    for role, pairs in targets.items():
        dead = [(row, word) for row, word in pairs if not _leads_somewhere(checked, word, unread)]
        # Many dictionaries list synonyms that are not meant to have entries.
        if role in ("synonym", "antonym") and len(dead) > (1 - AS_A_RULE) * len(pairs):
            continue
        for row, word in dead:
            if ((ref := checked.refs[row]).word, word) not in seen:
                seen.add((ref.word, word))
                score = 0.95 - 0.5 * len(dead) / (len(pairs) + 20)
                reason = f"Its {role} {word!r} has no entry."
                yield Finding("dangling", (ref.word, word), score, reason, (ref,), word)


def _leads_somewhere(checked: CheckContext, word: str, unread: set[str]) -> bool:
    if checked.entry_of(word) is not None:
        return True
    keys = [key for spelling in readings(word) for key in checked.keys(spelling)]
    if not checked.senses.languages.bilingual:  # `See containers` means the entry `container`.
        keys += checked.keys(" ".join(checked.wording.words(word)))
    return any(key in checked.entries or key in unread for key in keys)


def one_way(checked: CheckContext) -> Iterator[Finding]:
    """Where cross-references are answered as a rule, those that are not."""
    owners, senses = checked.senses.owners.tolist(), checked.senses.senses
    links = {
        (owners[row], target): row
        for row, sense in enumerate(senses)
        for word in sense.references
        if (target := checked.entry_of(word)) not in (None, owners[row])
    }
    lacking = [(target, row) for (source, target), row in links.items() if (target, source) not in links]
    if len(lacking) <= (1 - AS_A_RULE) * len(links):
        for target, row in lacking:
            rows = np.arange(*np.searchsorted(checked.senses.owners, [target, target + 1]))
            closest = (
                rows[(checked.senses.vectors(rows) @ checked.senses.vectors(np.array([row]))[0]).argmax()]
                if len(rows) > 1
                else rows[0]
            )
            refs = checked.refs[closest], checked.refs[row]
            reason = "The second refers to the first, and most of this dictionary's references go both ways."
            yield Finding("unlinked", (refs[0].word, refs[1].word), 0.7, reason, refs)

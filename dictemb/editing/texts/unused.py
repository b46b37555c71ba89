"""Entries that no text uses."""

from collections.abc import Iterator

from dictemb.dictionaries.entry import DISCOURAGED
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding
from dictemb.editing.texts.corpus import words_of
from dictemb.editing.texts.uses import Uses


def unused(checked: CheckContext) -> Iterator[Finding]:
    uses, entries = checked.once(Uses.of), checked.senses.entries
    corpus = uses.corpus
    used = {number for number, found in enumerate(uses.of_entry) if found} | uses.within_terms
    # Texts that use little of the dictionary say little about any one entry.
    score = 0.1 + 0.4 * len(used) / max(len(entries), 1)
    row = 0
    for number, entry in enumerate(entries):
        ref, row = checked.refs[row], row + len(entry.senses)
        # A discouraged term should go unused, and a sign such as `>>>` is no word to look for.
        is_exempt = all(sense.status in DISCOURAGED or sense.base for sense in entry.senses)
        if number in used or is_exempt or not words_of(entry.word)[1]:
            continue
        where = "the text" if len(corpus.texts) == 1 else f"the {len(corpus.texts):,} texts"
        if number in uses.in_code:
            yield Finding("unused", (entry.word,), score / 2, f"In {where}, it occurs only as code.", (ref,))
        else:
            yield Finding("unused", (entry.word,), score, f"No form of it occurs in {where}.", (ref,))

"""Definitions that lead back to their own headword."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding

# Words that carry none of a definition's meaning. In other languages, the commonest words stand in.
_FRAME = (
    "a an the to of or and be is as in by that which who one someone something see also same synonym for "
    "another word term name act action process state quality condition fact result"
)


def circular(checked: CheckContext) -> Iterator[Finding]:
    """Entries whose definitions say little but their own headword, or each other's."""
    senses, refs, owners = checked.senses, checked.refs, checked.senses.owners
    # In a word list, such as SILCAWL, a word is its own gloss.
    if senses.languages.bilingual or sum(ref.word == ref.definition for ref in refs) > max(len(refs) / 4, 2):
        return
    used = Counter(token for row in checked.firsts for token in set(checked.tokens[row]))
    frame = {
        token for token, count in used.items() if count > max(len(checked.firsts) / 20, 10) or len(token) < 3
    }
    frame = set(_FRAME.split()) if senses.language == "en" else frame
    entries = {checked.tokenizer.token(entry.word): number for number, entry in enumerate(senses.entries)}
    said: dict[int, set[str]] = {}
    for row, ref in enumerate(refs):
        if senses.senses[row].base or row in checked.placeholders:
            continue
        own = checked.tokenizer.token(ref.word)
        pairs = zip(checked.written[row], checked.tokens[row], strict=True)
        content = {
            word if word in entries else base for word, base in pairs if word == own or base not in frame
        }
        # A verb may rest on its noun, in another sense of the entry.
        if content == {own} and len(senses.entries[owners[row]].senses) == 1:
            yield Finding("circular", (ref.word,), 0.9, "The definition only repeats the headword.", (ref,))
        said.setdefault(owners[row], set()).update(content - {own})
    edges = [
        (a, entries[word])
        for a, words in said.items()
        if len(words) <= 2
        for word in words
        if word in entries
    ]
    ends = np.array(edges, np.intp).reshape(-1, 2).T
    graph = coo_array((np.ones(len(edges)), ends), (len(senses.entries),) * 2)
    labels = connected_components(graph, connection="strong")[1]
    rings: dict[int, list[int]] = {}
    for number in np.flatnonzero(np.bincount(labels)[labels] > 1).tolist():
        rings.setdefault(labels[number], []).append(number)
    for ring in rings.values():
        shown = tuple(refs[row] for row in np.searchsorted(owners, ring))
        score = 0.9 if all(len(said[number]) == 1 for number in ring) else 0.4
        reason = "These are defined by each other, and by little else."
        yield Finding("circular", tuple(ref.word for ref in shown), score, reason, shown)

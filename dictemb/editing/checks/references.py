"""Cross-references that lead nowhere or only one way, and definitions that lead back or say nothing."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding

AS_A_RULE = 0.8
# Words that carry none of a definition's meaning. In other languages, the commonest words stand in.
_FRAME = (
    "a an the to of or and be is as in by that which who one someone something see also same synonym for "
    "another word term name act action process state quality condition fact result"
)


def placeholders(checked: CheckContext) -> Iterator[Finding]:
    for row in sorted(checked.placeholders):
        ref = checked.refs[row]
        yield Finding("placeholder", (ref.word,), 0.98, "The definition is not finished.", (ref,))


def dangling(checked: CheckContext) -> Iterator[Finding]:
    senses = checked.senses.senses
    targets = {
        "cross-reference": [(row, word) for row in range(len(senses)) for word in checked.references(row)],
        "main entry": [(row, sense.base) for row, sense in enumerate(senses) if sense.base],
        "synonym": [(row, word) for row in checked.firsts for word in senses[row].synonyms],
        "antonym": [(row, word) for row in checked.firsts for word in senses[row].antonyms],
    }
    seen = set()
    for role, pairs in targets.items():
        dead = [(row, word) for row, word in pairs if checked.entry_of(word) is None]
        # Many dictionaries list synonyms that are not meant to have entries.
        if role in ("synonym", "antonym") and len(dead) > (1 - AS_A_RULE) * len(pairs):
            continue
        for row, word in dead:
            if ((ref := checked.refs[row]).word, word) not in seen:
                seen.add((ref.word, word))
                score = 0.95 - 0.5 * len(dead) / (len(pairs) + 20)
                reason = f"Its {role} {word!r} has no entry with a definition."
                yield Finding("dangling", (ref.word, word), score, reason, (ref,), word)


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
            closest = rows[
                (checked.senses.vectors(rows) @ checked.senses.vectors(np.array([row]))[0]).argmax()
            ]
            refs = checked.refs[closest], checked.refs[row]
            reason = "The second refers to the first, and most of this dictionary's references go both ways."
            yield Finding("unlinked", (refs[0].word, refs[1].word), 0.7, reason, refs)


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

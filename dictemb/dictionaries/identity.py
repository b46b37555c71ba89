"""The one name of a sense, which sheets, decisions, baselines and addresses use."""

import hashlib
from collections import Counter

from dictemb.dictionaries.entry import Entry, Sense


def identities(entry: Entry) -> list[str]:
    """A name for each sense of a merged entry. It survives sorting the file and inserting rows.

    It is the dictionary's own id, or else the headword with a hash of what the sense says. Tags and
    references are left out of that, as `apply` adds them. Senses that share a name are told apart by
    their examples, and only where those are alike too by their order.
    """
    names = [sense.id or f"{entry.word}#{_hash(sense)}" for sense in entry.senses]
    if len(set(names)) == len(names):
        return names
    seen: Counter[str] = Counter()
    for at in sorted(range(len(names)), key=lambda at: (_hash(entry.senses[at]), entry.senses[at].examples)):
        seen[name := names[at]] += 1
        names[at] = name if seen[name] == 1 else f"{name}~{seen[name]}"
    return names


def _hash(sense: Sense) -> str:
    parts = sense.entry_id or "", str(sense.homograph or ""), sense.pos or "", sense.definition
    return hashlib.blake2b("\n".join(parts).encode(errors="replace"), digest_size=4).hexdigest()

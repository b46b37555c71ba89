"""One entry for each headword, and the order of its senses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dictemb.dictionaries.entry import Entry, Sense


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """One entry per headword, in the order of first appearance."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.word, []).append(entry)
    return list(map(joined, groups.values()))


def joined(parts: Sequence[Entry]) -> Entry:
    """The entries of one headword as one."""
    if len(parts) == 1:
        return parts[0]
    senses = tuple(sense for entry in parts for sense in entry.senses)
    forms = dict.fromkeys(form for entry in parts for form in entry.forms)
    return Entry(parts[0].word, senses, parts[0].language, tuple(forms))


def by_votes(entry: Entry) -> Entry:
    """Best-voted senses first. Those with unknown votes follow, in the file's order."""
    if all(sense.votes is None for sense in entry.senses):
        return entry
    senses = sorted(entry.senses, key=lambda sense: (sense.votes is None, -(sense.votes or 0)))
    return replace(entry, senses=tuple(senses))


def sense_ranks(senses: Iterable[Sense]) -> list[int]:
    """Each sense's place, from 0, among those of its source and part of speech."""
    seen: dict[tuple[str | None, str | None], int] = {}
    ranks = []
    for sense in senses:
        seen[sense.source, sense.pos] = rank = seen.get((sense.source, sense.pos), -1) + 1
        ranks.append(rank)
    return ranks

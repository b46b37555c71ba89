"""New entries in a saved model, with no retraining."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dictemb.building.updating.changes import Changes
from dictemb.building.updating.update import write_update
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.merging import by_votes, joined, merged
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source, fingerprint
from dictemb.errors import DictembError
from dictemb.lexicon.store.model import Stored

log = logging.getLogger(__name__)


def write_larger(folder: Path, old: Stored, source: Source) -> tuple[int, int]:
    """Returns the numbers of new headwords and of old ones that gained senses. Those keep their vectors."""
    report = Report()
    # The model's languages pick the glosses from a file that has several.
    source = replace(
        source,
        language=source.language or old.about.language,
        definition_language=source.definition_language or old.about.definition_language,
    )
    new, more = _sort_out(old, list(map(by_votes, merged(read(source, report)))))
    for line in report.summary():
        log.warning("%s: %s", source.path.name, line)
    if not new and not more:
        raise DictembError("The model already has every one of these senses, so there is nothing to add.")

    def entries() -> Iterator[Entry]:
        for row, entry in enumerate(old.entries()):
            yield joined([entry, more[row]]) if row in more else entry
        yield from new

    origin = {
        "name": source.name,
        "file": source.path.name,
        "licence": source.licence or report.licence,
        "hash": fingerprint(source),
        "withheld": report.withheld,
    }
    changes = Changes(old, old.vocabulary.headwords + [entry.word for entry in new])
    folder.mkdir()
    grown, _ = write_update(folder, changes, entries(), [*old.about.sources, origin], adding=True)
    if lost := [
        each.word for row, each in enumerate(new, old.headword_count) if not grown.vectors[row].any()
    ]:
        log.warning(
            "The model knows no word of the definitions of %d new entries (%s), so only `search` finds them.",
            len(lost),
            ", ".join(map(repr, lost[:5])),
        )
    return len(new), len(more)


def _sort_out(old: Stored, entries: list[Entry]) -> tuple[list[Entry], dict[int, Entry]]:
    """The entries of new headwords; and by row, what is new in the others."""
    new, more = [], {}
    for entry in entries:
        row = old.vocabulary.index.get(entry.word, old.headword_count)
        if row >= old.headword_count:
            new.append(entry)
            continue
        known = {sense.definition for sense in old.entry(row).senses}
        if senses := tuple(sense for sense in entry.senses if sense.definition not in known):
            more[row] = replace(entry, senses=senses)
    return new, more

from dataclasses import replace

from dictemb.dictionaries.readers import merged, read
from dictemb.dictionaries.source import Source
from dictemb.editing.records import Row, sense_refs


def senses(path, **options):
    """Each sense and its reference, by definition."""
    return {
        ref.definition: (ref, sense)
        for entry in merged(read(Source(path, **options)))
        for ref, sense in zip(sense_refs(entry), entry.senses, strict=True)
    }


def tag_row(ref, tag, decision="yes"):
    return replace(Row.about("tag", 0.5, "a reason", (ref,), tag), decision=decision)


def link_row(ref, other, decision="yes"):
    return replace(Row.about("unlinked", 0.5, "a reason", (ref, other)), decision=decision)

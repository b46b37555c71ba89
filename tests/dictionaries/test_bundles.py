"""Dictionaries that are several files."""

import pytest

from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.source import Source, fingerprint
from dictemb.errors import DictembError
from tests.dictionaries.support import save

METADATA = (
    '{"dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#Dictionary", "tables": [{"url": "own.csv"}]}'
)
SETS = {
    "stardict": ["pots.ifo", "pots.idx", "pots.dict.dz", "pots.syn"],
    "dictd": ["pots.index", "pots.dict"],
    "lift": ["pots.lift"],
    "cldf": ["cldf-metadata.json", "entries.csv", "own.csv", "senses.csv"],
}


def write(folder, names):
    return [save(folder, METADATA if name.endswith(".json") else name, name) for name in names]


@pytest.mark.parametrize("kind", SETS)
def test_the_fingerprint_covers_every_part_and_no_other_file(tmp_path, kind):
    parts = write(tmp_path, SETS[kind])
    seen = {fingerprint(Source(tmp_path))}
    write(tmp_path, ["notes.txt", "other.dict"])
    assert files_of(tmp_path) == files_of(parts[0]) == parts
    assert {fingerprint(Source(parts[0]))} == seen
    for part in parts:
        part.write_bytes(part.read_bytes() + b" ")
        seen.add(fingerprint(Source(parts[0])))
    assert len(seen) == len(parts) + 1


def test_any_part_stands_for_the_whole_but_a_table_for_itself(tmp_path):
    parts = write(tmp_path, SETS["stardict"])
    assert all(files_of(part) == parts for part in parts)
    table = write(tmp_path, SETS["cldf"])[-1]
    assert files_of(table) == [table]


def test_a_folder_with_several_dictionaries_or_none_says_what_it_holds(tmp_path):
    write(tmp_path, ["notes.txt"])
    with pytest.raises(DictembError, match=r"a folder that holds notes\.txt"):
        files_of(tmp_path)
    write(tmp_path, ["a.lift", "b.lift"])
    with pytest.raises(DictembError, match=r"several dictionaries \(a\.lift, b\.lift\)"):
        files_of(tmp_path)

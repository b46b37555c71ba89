import csv
import shutil

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

import dictemb
from dictemb import DictembError
from dictemb.export import sheets
from dictemb.export.files import export, spaceless
from tests.lexicon import tiny as made
from tests.lexicon.tiny import VERSION_1


@pytest.mark.parametrize("name", ["v.txt", "v.VEC", "v.bin"])
def test_gensim_reads_every_word_and_vector(tiny, tmp_path, name):
    export(tiny, tmp_path / name)
    read = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name == "v.bin")
    assert np.array_equal(read.vectors, tiny.vectors)
    for key, word in {"نهر": "نهر", "ice_cream": "ice_cream", "ice_cream#2": "ice cream"}.items():
        assert np.array_equal(read[key], tiny[word])
    assert "Access_Control_List_(ACL)" in read


@given(st.lists(st.text("a_ \t\n#2\xa0", min_size=1, max_size=4), unique=True, max_size=30))
def test_keys_are_distinct_and_have_no_blanks(words):
    keys = spaceless(words)
    assert len(set(keys)) == len(words)
    assert all(key.split() == [key] for key in keys)
    assert all(key == word for key, word in zip(keys, words, strict=True) if word.split() == [word])


def test_numpy_and_projector_files(tiny, tmp_path):
    with np.load(export(tiny, tmp_path / "v.npz")[0]) as both:
        assert both["words"].tolist() == tiny.words
        assert np.array_equal(both["vectors"], tiny.vectors)
    for name, read in (("v.npy", np.load), ("v.tsv", lambda path: np.loadtxt(path, "f", delimiter="\t"))):
        vectors, labels = export(tiny, tmp_path / name)
        assert np.array_equal(read(vectors), tiny.vectors)
        assert labels.read_text("utf-8").splitlines() == tiny.words


def test_related_entries_have_their_own_ids_and_no_formulas(tiny, tmp_path):
    with export(tiny, tmp_path / "related.csv", k=2)[0].open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert len(rows) == 2 * (len(tiny.headwords) + 1)
    related = {(row["id"], row["related_id"]) for row in rows}
    assert {("e1", "e3"), ("e2", "e4"), ("e3", "e1")} <= related
    assert ("e1", "e4") not in related
    assert "geese" not in {row["related_headword"] for row in rows}
    assert {"'-ing", "'="} <= {row["headword"] for row in rows}


def test_a_workbook_keeps_text_as_text_and_spills_over(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "SHEET_ROWS", 3)
    texts = ["=1+1", "-ing", "#N/A", "007", "bell\a"]
    sheets.write_xlsx(tmp_path / "t.xlsx", ["word", "score"], [(text, -0.5) for text in texts])
    rows = [row for sheet in load_workbook(tmp_path / "t.xlsx") for row in sheet.iter_rows(min_row=2)]
    assert [(word.value, word.data_type, score.value) for word, score in rows] == [
        (text.replace("\a", " "), "s", -0.5) for text in texts
    ]


def test_an_unknown_extension_and_the_dictionary_itself_are_refused(tiny, tmp_path):
    with pytest.raises(DictembError, match=r"\.txt, \.vec"):
        export(tiny, tmp_path / "v.pdf")
    (tmp_path / "tiny.csv").write_text("mine")
    with pytest.raises(DictembError, match="--force"):
        export(tiny, tmp_path / "tiny.csv")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


NAMES = ["v.txt", "v.bin", "v.npz", "v.npy", "v.tsv", "v.csv", "v.xlsx"]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("name", [*NAMES, "v.words.txt", "v.metadata.tsv"])
def test_a_users_file_is_replaced_only_if_it_is_empty_or_by_force(tmp_path, name):
    lexicon = dictemb.load(VERSION_1)
    out = tmp_path / {"v.words.txt": "v.npy", "v.metadata.tsv": "v.tsv"}.get(name, name)
    (tmp_path / name).write_bytes(b"word,definition\n")
    with pytest.raises(DictembError, match=f"{name} already exists.*--force"):
        export(lexicon, out)
    assert contents(tmp_path) == {name: b"word,definition\n"}
    export(lexicon, out, force=True)
    assert contents(tmp_path)[name] != b"word,definition\n"
    (tmp_path / name).write_bytes(b"")
    export(lexicon, out)
    assert contents(tmp_path)[name]


@pytest.mark.parametrize("name", NAMES)
def test_an_earlier_export_is_replaced_but_not_a_file_that_only_looks_like_one(bilingual, tmp_path, name):
    export(bilingual, tmp_path / "ours" / name)
    before = contents(shutil.copytree(tmp_path / "ours", tmp_path / "theirs"))
    export(dictemb.load(VERSION_1), tmp_path / "ours" / name)
    assert all(content != before[file] for file, content in contents(tmp_path / "ours").items())
    with pytest.raises(DictembError, match="no record of writing it"):
        export(dictemb.load(VERSION_1), tmp_path / "theirs" / name)
    assert contents(tmp_path / "theirs") == before


def test_force_writes_onto_neither_the_dictionary_nor_a_file_of_the_model(tmp_path):
    (tmp_path / "pets.csv").write_text("word,definition\ncat,a pet\n")
    model = shutil.copytree(VERSION_1, tmp_path / "model")
    (tmp_path / "words.txt").hardlink_to(model / "words.json")
    for source, out in ((tmp_path / "pets.csv", "pets.csv"), (model, "words.txt")):
        with pytest.raises(DictembError, match="one of the files to read"):
            export(source, tmp_path / out, force=True)


def test_other_programs_vectors_and_an_annotated_table_are_kept(bilingual, tmp_path):
    theirs = KeyedVectors(bilingual.vectors.shape[1])
    theirs.add_vectors(bilingual.words, bilingual.vectors)
    theirs.save_word2vec_format(tmp_path / "v.txt")
    theirs.save_word2vec_format(tmp_path / "v.bin", binary=True)
    np.save(tmp_path / "v.npy", bilingual.vectors)
    book = load_workbook(export(bilingual, tmp_path / "v.xlsx")[0])
    book.active["K1"] = "my notes"
    book.save(tmp_path / "v.xlsx")
    table = export(bilingual, tmp_path / "v.csv")[0]
    table.write_bytes(table.read_bytes().replace(b",1,", b",9,", 1))
    np.savez(tmp_path / "v.npz", words=bilingual.words, vectors=bilingual.vectors)
    for name in (before := contents(tmp_path)):
        with pytest.raises(DictembError, match="--force"):
            export(bilingual, tmp_path / name)
    assert contents(tmp_path) == before


def test_related_entries_show_the_senses_that_matched(tmp_path, monkeypatch):
    bank = made.entry("bank", "a business that lends money", "the land beside a river")
    monkeypatch.setattr(
        made, "ENTRIES", [bank, made.entry("coin", "metal money"), made.entry("lake", "water")]
    )
    export(dictemb.load(made.save_tiny(tmp_path / "model")), tmp_path / "related.csv")
    with (tmp_path / "related.csv").open(encoding="utf-8-sig", newline="") as stream:
        pairs = {(row["definition"], row["related_definition"]) for row in csv.DictReader(stream)}
    assert {("water", "the land beside a river"), ("the land beside a river", "water")} <= pairs
    assert ("metal money", "a business that lends money") in pairs

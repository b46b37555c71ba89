import csv

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from dictemb import DictembError
from dictemb.export import sheets
from dictemb.export.files import export, spaceless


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
    with pytest.raises(DictembError, match="dictionary"):
        export(tiny, tmp_path / "tiny.csv")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]

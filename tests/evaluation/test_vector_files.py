import gzip

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

import dictemb
from dictemb.errors import DictembError
from dictemb.evaluation.vector_files import read_vectors
from tests.evaluation.made_up import noisy
from tests.lexicon.tiny import save_tiny

WORDS = ["1990", "coração", "NaN", "猫", "no\u00a0break", "3.5"]
VECTORS = noisy(1)[: len(WORDS)]


def saved(path, **options):
    vectors = KeyedVectors(VECTORS.shape[1])
    vectors.add_vectors(WORDS, VECTORS)
    vectors.save_word2vec_format(str(path), **options)
    return path


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}], ids=str)
def test_gensims_files_are_read_by_content(tmp_path, options, pack):
    path = saved(tmp_path / "vectors", **options)
    path.write_bytes(pack(path.read_bytes()))
    words, vectors = read_vectors(path)
    assert words == WORDS
    assert vectors.dtype == np.float32
    np.testing.assert_array_equal(vectors, VECTORS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("old", "new"), [("\n", " \r\n\r\n"), (" ", "\t"), (" ", "  ")])
def test_text_reads_the_same_however_it_was_saved(tmp_path, old, new, encoding):
    path = saved(tmp_path / "v.vec")
    path.write_bytes(path.read_text("utf-8").replace(old, new).encode(encoding))
    words, vectors = read_vectors(path)
    assert words == WORDS
    np.testing.assert_array_equal(vectors, VECTORS)


def test_binary_of_the_original_word2vec_has_newlines_and_cut_words(tmp_path, caplog):
    records = (
        word + b" " + row.tobytes() + b"\n" for word, row in zip([b"a", b"caf\xc3"], VECTORS, strict=False)
    )
    (path := tmp_path / "v.bin").write_bytes(b"2 6\n" + b"".join(records))
    words, vectors = read_vectors(path)
    assert words == ["a", "caf\ufffd"]
    assert "not valid text" in caplog.text
    np.testing.assert_array_equal(vectors, VECTORS[:2])


def test_a_fasttext_model_gives_its_word_vectors(tmp_path):
    model = FastText(
        [["cat", "sat", "on", "mat"]], vector_size=5, min_count=1, bucket=20, epochs=1, workers=1
    )
    save_facebook_model(model, str(path := tmp_path / "model.bin"))
    words, vectors = read_vectors(path)
    np.testing.assert_allclose(vectors, model.wv[words], atol=1e-6)
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(DictembError, match="damaged"):
        read_vectors(path)


def test_a_model_folder_gives_its_vectors(tmp_path):
    folder = save_tiny(tmp_path / "model")
    assert read_vectors(folder)[0] == dictemb.load(folder).words


def test_words_may_hold_spaces_and_the_first_of_a_repeat_wins(tmp_path, caplog):
    (path := tmp_path / "v.txt").write_text("ice cream 1 2\n. . . 3 4\nroute 66 5 6\nice cream 7 8\n")
    words, vectors = read_vectors(path)
    assert (words, vectors.tolist()) == (["ice cream", ". . .", "route 66"], [[1, 2], [3, 4], [5, 6]])
    assert "repeats 1" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no vectors"),
        (b"just some prose\n", "line 1: expected a word and then numbers"),
        (b"a 0.1 0.2\nb 0.3\n", "line 2: expected a word and 2 numbers"),
        (b"a 0.1 0.2\nb 0.3 0.4 0.5\n", "line 2.*ends in 3 numbers"),
        (b"3 2\na 0.1 0.2\n", "promises 3 vectors"),
        (b"a 0.1 0.2\nb nan 0.2\n", "'b' holds NaN"),
        (b"999999999999 2\na " + bytes(8), "ends after 1 of"),
        (b"1 999999999999\na " + bytes(8), "as the width"),
        (b"1 1\na " + bytes(4) + b"b " + bytes(4), "holds more than"),
        (gzip.compress(b"a 0.1 0.2\n" * 9, mtime=0)[:-9], "damaged"),
        (b"\x80\x04\x95\x00\x00\x01\x02" * 30, "neither text nor"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    (path := tmp_path / "v").write_bytes(content)
    with pytest.raises(DictembError, match=message):
        read_vectors(path)

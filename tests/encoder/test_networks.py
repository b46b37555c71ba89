"""Rounding to 8 bits, the tokeniser, and the files for browsers."""

import pickle

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dictemb.encoder import SentenceModel, prepare
from dictemb.encoder.quantise import is_quantised
from dictemb.encoder.subwords import Subwords, split
from tests.encoder.networks import TEXTS, unigram


def one_by_one(model, texts):
    return np.concatenate([model.encode([text]) for text in texts])


def test_a_vector_does_not_depend_on_its_batch_or_the_threads(bert, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    model, texts = SentenceModel.open(bert), [*TEXTS, "", "ba " * 500, "\ud800", TEXTS[0]]
    assert is_quantised(model.weights)
    np.testing.assert_array_equal(model.encode(texts), one_by_one(pickle.loads(pickle.dumps(model)), texts))
    assert model.encode([]).shape == (0, model.width)


def test_no_processor_can_clip_a_sum_of_two_products(bert):
    weights = SentenceModel.open(bert).weights
    matrices = [value for name, value in weights.items() if value.dtype == np.int8 and ".layer." in name]
    assert len(matrices) == 12
    assert 2 * 255 * max(int(np.abs(matrix).max()) for matrix in matrices) < 2**15


def test_an_encoder_that_rounding_would_harm_stays_in_floats(bert, monkeypatch):
    monkeypatch.setattr("dictemb.encoder.quantise.MATRIX_LIMIT", 1)
    monkeypatch.setattr(prepare, "PROBES", TEXTS)
    assert not is_quantised(SentenceModel.open(bert).weights)


@given(
    st.lists(st.lists(st.sampled_from([*"abdiloun ﬁéёдомx\0", "<mask>", "</s>"])).map("".join), max_size=4)
)
def test_the_pieces_that_occur_split_a_text_as_all_of_them_do(texts):
    whole = unigram()
    description, arrays = split(whole.to_str())
    assert arrays and "ilo" not in description
    assert Subwords(description, arrays, 1000)(texts) == [whole.encode(text).ids for text in texts]


def test_a_long_text_is_read_to_its_end(bert):
    model = SentenceModel.open(bert)
    opening = "ba de kilo " * model.max_tokens
    texts = ["ma pe", opening, f"{opening} ma pe tun", f"{opening} bun dilo ka", "ka"]
    vectors = model.encode(texts)
    assert len({vector.tobytes() for vector in vectors}) == len(texts)
    for text, vector in zip(texts, vectors, strict=True):
        np.testing.assert_allclose(model.encode([text])[0], vector, atol=1e-3)
    ((spans, states),) = model.token_vectors([texts[2]])
    assert len(spans) == len(states) and spans.max() == len(texts[2])

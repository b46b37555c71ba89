"""The ONNX graph against torch, its twin."""

import json
import pickle

import numpy as np
import onnx
import onnxruntime
import pytest
import transformers
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from dictemb.errors import DictembError
from dictemb.text.encoder import SentenceModel, prepare
from dictemb.text.encoder.browser import for_browser
from dictemb.text.encoder.quantise import is_quantised
from dictemb.text.encoder.subwords import Subwords, split
from tests.text.encoder.networks import TEXTS, unigram, write_modules, write_network


def one_by_one(model, texts=TEXTS):
    return np.concatenate([model.encode([text]) for text in texts])


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "camembert", "distilbert"])
def test_the_graph_computes_what_torch_does(kind, tmp_path):
    # With a head, the file's names have a prefix and weights that are not needed.
    folder = write_network(tmp_path, kind, transformers.AutoModelForMaskedLM)
    exact, rounded = SentenceModel.open(folder, int8=False), SentenceModel.open(folder)
    twin = one_by_one(SentenceModel(exact.settings, exact.weights, "cpu"))
    np.testing.assert_allclose(exact.encode(TEXTS), twin, atol=5e-4)
    assert is_quantised(rounded.weights)
    np.testing.assert_allclose(rounded.encode(TEXTS), twin, atol=0.01)
    assert np.abs(twin - twin[0]).max() > 0.1


def test_another_architecture_runs_on_torch(tmp_path):
    model = SentenceModel.open(write_network(tmp_path, "mpnet"))
    network, ids = transformers.AutoModel.from_pretrained(tmp_path), model.subwords(TEXTS[3:4])
    mean = network(transformers.BatchEncoding({"ids": ids}, tensor_type="pt").ids)[0][0].mean(0).detach()
    np.testing.assert_allclose(model.encode(TEXTS)[3], mean / mean.norm(), atol=2e-3)
    with pytest.raises(DictembError, match="cannot run in a browser"):
        for_browser(model)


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
    monkeypatch.setattr("dictemb.text.encoder.quantise.MATRIX_LIMIT", 1)
    monkeypatch.setattr(prepare, "PROBES", TEXTS)
    assert not is_quantised(SentenceModel.open(bert).weights)


@pytest.mark.parametrize("pooling", ["mean", "cls"])
def test_the_browsers_files_give_pythons_vector(bert, pooling):
    unigram().save(str(bert / "tokenizer.json"))
    write_modules(bert, ("Pooling", {"pooling_mode": pooling}))
    model = SentenceModel.open(bert)
    files = for_browser(model, ["badé"])
    onnx.checker.check_model(files.onnx)
    tokenizer, session = (
        Tokenizer.from_str(json.dumps(files.tokenizer)),
        onnxruntime.InferenceSession(files.onnx),
    )
    assert "▁é" in tokenizer.get_vocab() and "▁дом" not in tokenizer.get_vocab()
    for text in ("é ﬁ bilo", "dun <mask>"):
        (vector,) = session.run(None, {"ids": [tokenizer.encode(text).ids]})
        assert vector[0] @ model.encode([text])[0] == pytest.approx(1, abs=2e-4)


@given(
    st.lists(st.lists(st.sampled_from([*"abdiloun ﬁéёдомx\0", "<mask>", "</s>"])).map("".join), max_size=4)
)
def test_the_pieces_that_occur_split_a_text_as_all_of_them_do(texts):
    whole = unigram()
    description, arrays = split(whole.to_str())
    assert arrays and "ilo" not in description
    assert Subwords(description, arrays, 1000)(texts) == [whole.encode(text).ids for text in texts]

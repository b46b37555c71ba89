"""The ONNX graph against torch, its twin."""

import numpy as np
import pytest
import transformers

from dictemb.encoder import SentenceModel
from dictemb.encoder.browser import for_browser
from dictemb.encoder.quantise import is_quantised
from dictemb.errors import DictembError
from tests.encoder.networks import TEXTS, write_network


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "camembert", "distilbert"])
def test_the_graph_computes_what_torch_does(kind, tmp_path):
    # With a head, the file's names have a prefix and weights that are not needed.
    folder = write_network(tmp_path, kind, "AutoModelForMaskedLM")
    exact, rounded = SentenceModel.open(folder, int8=False), SentenceModel.open(folder)
    on_torch = SentenceModel(exact.settings, exact.weights, "cpu")
    twin = np.concatenate([on_torch.encode([text]) for text in TEXTS])  # one by one, past the cache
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

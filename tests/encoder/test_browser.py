"""The encoder's files for a browser."""

import numpy as np
import onnx
import onnxruntime
import pytest

from dictemb.encoder import SentenceModel, browser
from dictemb.encoder.browser import for_browser
from dictemb.encoder.browser_pieces import pieces_of
from tests.encoder.networks import unigram, write_modules


def vector(model, files, text):
    """As the page's worker finds it."""
    pieces, whole = files.pieces["pieces"], pieces_of(model.subwords.description())
    steps = np.frombuffer(files.table, "<f4", len(pieces))
    table = np.frombuffer(files.table, np.int8, offset=steps.nbytes).reshape(len(pieces), -1) * steps[:, None]
    rows = [pieces.index(whole[at]) for at in model.subwords([text])[0]]
    assert rows[:1] + rows[-1:] == files.pieces["before"] + files.pieces["after"]
    return onnxruntime.InferenceSession(files.onnx).run(None, {"words": table[None, rows]})[0][0]


@pytest.mark.parametrize("pooling", ["mean", "cls"])
def test_they_give_pythons_vector_without_the_pieces_of_other_scripts(bert, pooling):
    unigram().save(str(bert / "tokenizer.json"))
    write_modules(bert, ("Pooling", {"pooling_mode": pooling}))
    model = SentenceModel.open(bert)
    files = for_browser(model, ["badé"])
    onnx.checker.check_model(files.onnx)
    assert ("▁é" in files.pieces["pieces"], "▁дом" in files.pieces["pieces"]) == (True, False)
    assert vector(model, files, "é ﬁ bilo") @ model.encode(["é ﬁ bilo"])[0] == pytest.approx(1, abs=2e-4)


def test_rare_pieces_take_fewer_values_and_the_layers_suit_any_dictionary(bert, monkeypatch):
    unigram().save(str(bert / "tokenizer.json"))
    model = SentenceModel.open(bert)
    exact = for_browser(model)
    monkeypatch.setattr(browser, "EXACT", 5)
    monkeypatch.setattr(browser, "RANK", 30)
    coarse = for_browser(model, ["ba de"])
    start = 4 * len(exact.pieces["pieces"]) + 5 * model.width
    assert len(set(coarse.table[start:])) < len(set(exact.table[start:])) / 4
    assert coarse.onnx == exact.onnx
    assert vector(model, coarse, "ba de kilo") @ model.encode(["ba de kilo"])[0] > 0.99

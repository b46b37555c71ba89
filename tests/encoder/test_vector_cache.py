import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from dictemb.encoder import SentenceModel, vector_cache
from dictemb.encoder.onnx_network import OnnxNetwork
from dictemb.storage.cache import cache_folder, entries
from tests.encoder.networks import TEXTS, WORDS, write_bert


@pytest.fixture
def model(bert):
    return SentenceModel.open(bert)


@pytest.fixture
def encoded(model, monkeypatch):
    """The token ids of each text that reaches the network."""
    seen, states = [], OnnxNetwork.states
    monkeypatch.setattr(OnnxNetwork, "states", lambda self, ids: seen.extend(ids) or states(self, ids))
    return seen


def database():
    (path,) = cache_folder().glob("derived/*/vectors.sqlite")
    return path


def test_only_an_edited_text_is_encoded_again(bert, model, encoded):
    before = model.encode(TEXTS)
    encoded.clear()
    after = SentenceModel.open(bert).encode(["ba ba", *TEXTS[:0:-1]])
    assert len(encoded) == 1
    np.testing.assert_array_equal(after[:0:-1], before[1:])
    assert database().parent in entries()


def test_other_weights_in_the_same_folder_give_other_vectors(bert, model):
    before = model.encode(TEXTS)
    assert not np.allclose(SentenceModel.open(write_bert(bert, seed=1)).encode(TEXTS), before)


def test_a_stopped_build_keeps_its_work(model, encoded, monkeypatch):
    def stop(self, amount):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("dictemb.progress.Progress.advance", stop)
        model.encode([*WORDS, "ba ba"])
    encoded.clear()
    model.encode([*WORDS, "ba ba"])
    assert len(encoded) == 1


def test_builds_at_once_share_the_file(model, encoded, monkeypatch, caplog):
    monkeypatch.setattr(vector_cache, "SAVE_SECONDS", 0)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(model.encode, [TEXTS + WORDS[at::4] for at in range(4)]))
    assert all(np.array_equal(each[:20], found[0][:20]) for each in found)
    encoded.clear()
    model.encode(TEXTS + WORDS)
    assert not encoded and not caplog.text


def test_damage_only_costs_time(model, encoded):
    expected = model.encode(WORDS)
    with closing(sqlite3.connect(database())) as connection, connection:
        connection.execute("UPDATE vectors SET vector = zeroblob(length(vector)) WHERE rowid = 3")
    np.testing.assert_array_equal(model.encode(WORDS), expected)
    assert len(encoded) == len(WORDS) + 1
    database().write_bytes(b"something else" * 100)
    for _ in range(2):
        np.testing.assert_array_equal(model.encode(WORDS), expected)
    assert len(encoded) == 2 * len(WORDS) + 1


def test_the_oldest_vectors_make_room(model, encoded, monkeypatch):
    monkeypatch.setattr(vector_cache, "limit", lambda: 8000)
    model.encode(WORDS[:12])
    model.encode(WORDS[12:])
    encoded.clear()
    model.encode(WORDS[12:])
    assert not encoded
    model.encode(WORDS[:4])
    assert len(encoded) == 4

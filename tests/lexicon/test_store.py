import json
import shutil
import stat
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dictemb
from dictemb import DictembError
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.store.folder import FILES, MANIFEST, seal
from dictemb.lexicon.store.model import About, save
from tests.lexicon.tiny import ENTRIES, VERSION_1, save_tiny, words_of

ABOUT = About("test", None, None, True, [{"name": "ü", "licence": None}])
texts = st.text(max_size=12)
senses = st.builds(
    Sense,
    definition=texts,
    examples=st.tuples(texts),
    tags=st.lists(texts, max_size=2).map(tuple),
    pos=st.none() | texts,
    votes=st.none() | st.integers(),
    homograph=st.none() | st.integers(0, 3),
    base=st.none() | texts,
)
entries = st.builds(Entry, texts, st.lists(senses, min_size=1, max_size=3).map(tuple), forms=st.tuples(texts))


def save_plain(folder, listed, vectors, **more):
    words = [entry.word for entry in listed]
    parts = {"embedder": BagEmbedder(), "about": ABOUT, "usage": np.zeros(len(words))}
    save(folder, words=words, vectors=vectors, entries=iter(listed), **parts, **more)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return save_tiny(tmp_path_factory.mktemp("whole") / "model", senses=True)


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "model")


@given(
    st.lists(entries, min_size=1, max_size=6, unique_by=lambda e: e.word), st.integers(1, 5), st.booleans()
)
def test_whatever_is_saved_comes_back_and_answers(tmp_path_factory, listed, width, with_senses):
    folder = tmp_path_factory.mktemp("saved") / "model"
    random = np.random.default_rng(width)
    vectors = random.normal(size=(width, len(listed))).astype(np.float32).T
    by_sense = random.normal(size=(sum(len(entry.senses) for entry in listed), width))
    save_plain(folder, listed, vectors, sense_vectors=by_sense if with_senses else None)
    lexicon = dictemb.load(folder)
    assert lexicon.about == ABOUT
    assert [lexicon.entry(word) for word in lexicon.headwords] == listed
    assert np.array_equal([lexicon[entry.word] for entry in listed], vectors)
    assert all(len(lexicon.similar_senses(entry.word)) < len(listed) for entry in listed)
    if with_senses:
        found = np.concatenate([lexicon.sense_vectors(entry.word) for entry in listed])
        assert np.allclose(found, by_sense / np.linalg.norm(by_sense, axis=1, keepdims=True), atol=1e-3)
    for entry in listed:
        if lexicon.vocabulary.tokenizer(text := entry.senses[0].definition):
            assert entry.word in words_of(lexicon.search(text))


@given(st.sampled_from([MANIFEST, *FILES]), st.floats(0, 0.999), st.sampled_from(["flip", "cut", "delete"]))
def test_any_damage_is_refused_on_opening(whole, tmp_path_factory, name, share, harm):
    file = shutil.copytree(whole, tmp_path_factory.mktemp("damaged") / "model") / name
    content = bytearray(file.read_bytes())
    place = int(share * len(content))
    content[place] ^= 1
    if harm == "delete":
        file.unlink()
    else:
        file.write_bytes(content if harm == "flip" else content[:place])
    with pytest.raises(DictembError, match="damaged") as refusal:
        dictemb.load(file.parent)
    assert name in str(refusal.value)


def test_a_version_1_folder_still_opens():
    lexicon = dictemb.load(VERSION_1)
    assert lexicon.about.sources[0]["licence"] == "CC0"
    assert lexicon["geeses"].tolist() == lexicon.vectors[2].tolist()
    assert words_of(lexicon.similar("bank", 1, homograph=1))[0] in ("coin", "loan")
    (match,) = lexicon.search_senses("land beside a river", 1, tag="geography")
    assert (match.word, match.sense.entry_id) == ("bank", "e2")


def test_it_opens_after_a_move_and_through_its_run_folder(copy, tmp_path):
    (tmp_path / "run é").mkdir()
    copy.rename(tmp_path / "run é" / "model")
    assert dictemb.load(str(tmp_path / "run é")).headwords == [entry.word for entry in ENTRIES]


def test_the_folder_holds_only_json_and_safetensors_with_equal_permissions(whole):
    assert {file.suffix for file in whole.iterdir()} == {".json", ".jsonl", ".safetensors"}
    assert len({stat.S_IMODE(file.stat().st_mode) for file in whole.iterdir()}) == 1


def test_a_newer_format_asks_for_an_upgrade(copy):
    manifest = json.loads((copy / MANIFEST).read_bytes())
    (copy / MANIFEST).write_text(json.dumps({**manifest, "version": 4}))
    with pytest.raises(DictembError, match=r"version 4.*Upgrade"):
        dictemb.load(copy)


def test_an_embedder_outside_the_closed_list_is_never_imported(copy):
    manifest = json.loads((copy / MANIFEST).read_bytes())
    seal(copy, {"about": manifest["about"], "counts": manifest["counts"], "embedder": "os.system"})
    with pytest.raises(DictembError, match="none of bag, recurrent, sentence"):
        dictemb.load(copy)


@pytest.mark.parametrize(
    ("file", "given_path", "message"),
    [
        ("model.json", ".", "not a dictemb model"),
        ("notes.txt", ".", "holds notes.txt"),
        ("notes.txt", "notes.txt", "no entry with a definition"),
        ("notes.txt", "absent", "does not exist"),
        ("config.yaml", ".", "resume="),
    ],
)
def test_what_is_not_a_model_is_named(tmp_path, file, given_path, message):
    (tmp_path / file).write_text("{}")
    with pytest.raises(DictembError, match=message):
        dictemb.load(tmp_path / given_path)


def test_a_failed_save_keeps_the_earlier_model(copy):
    with pytest.raises(ValueError, match="row per sense"):
        save_plain(copy, ENTRIES[:2], np.ones((2, 3)), sense_vectors=np.ones((1, 3)))
    with pytest.raises(DictembError, match="NaN"):
        save_plain(copy, ENTRIES[:2], np.full((2, 3), np.nan))
    assert len(dictemb.load(copy).headwords) == len(ENTRIES)
    assert list(copy.parent.iterdir()) == [copy]


def test_a_compact_model_is_small_and_answers_as_a_full_one(tmp_path):
    random = np.random.default_rng(0)
    listed = [Entry(f"w{n}", (Sense(f"like w{n + 1}"), Sense(f"unlike w{n + 2}"))) for n in range(300)]
    vectors = random.normal(size=(300, 384)) * random.uniform(0.01, 9, (300, 1))
    vectors[7], by_sense = 0, random.normal(size=(600, 384))
    for name in ("full", "compact"):
        save_plain(tmp_path / name, listed, vectors, sense_vectors=by_sense, compact=name == "compact")
    full, compact = dictemb.load(tmp_path / "full"), dictemb.load(tmp_path / "compact")
    sizes = [
        sum(file.stat().st_size for file in each.stored.folder.path.iterdir()) for each in (full, compact)
    ]
    assert sizes[1] < 0.42 * sizes[0]
    assert list(compact.stored.entries()) == listed
    assert compact.entry("w33") == listed[33]
    for query in (full["w1"], full.vectors[:3], full.vectors[:40]):
        assert np.allclose(compact.neighbours.cosines(query), full.neighbours.cosines(query), atol=0.004)
    assert np.allclose(compact.sense_vectors("w5"), full.sense_vectors("w5"), atol=0.001)
    assert words_of(compact.search("like w9", 2)) == words_of(full.search("like w9", 2))
    assert compact.similar("w7") == []
    assert "vectors" not in vars(compact)
    assert compact.vectors.dtype == np.float32
    assert (np.abs(compact.vectors - vectors) <= np.abs(vectors).max(axis=1, keepdims=True) / 250).all()


def test_a_model_copied_over_an_open_one_is_noticed(copy, tmp_path):
    lexicon = dictemb.load(copy)
    save_plain(tmp_path / "other", ENTRIES[:2], np.ones((2, 3)))
    shutil.copytree(tmp_path / "other", copy, dirs_exist_ok=True)
    for query in (lexicon.entry, lexicon.search, lexicon.similar_senses):
        with pytest.raises(DictembError, match="has changed since it was opened"):
            query("lake")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows replaces no open file")
def test_an_open_model_outlives_its_replacement(copy):
    lexicon = dictemb.load(copy)
    save_plain(copy, ENTRIES[:2], np.ones((2, 3)))
    assert lexicon.search_senses("still water", 1)[0].word == "lake"

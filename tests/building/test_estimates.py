"""What the encoder's network is spared: the ends of long definitions, rare words and rare senses."""

import json
import zlib

import numpy as np
import pytest

import dictemb
from dictemb.building import sentences
from dictemb.building.estimates import chosen, estimated
from dictemb.encoder import ENGLISH, SentenceModel
from dictemb.lexicon.embedders.abridging import abridged
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.vectors import unit
from tests.encoder.networks import WORDS, write_bert, write_network

LONG = (
    "A decoy system (or service) that attracts attackers, so that their methods can be studied in safety "
    "(RFC 4949). The best known was kept for many years by a beekeeper in Lisbon."
)
SHORT = "A decoy system that attracts attackers, so that their methods can be studied in safety. The best"
OTHERS = {
    "firewall": "A filter between two networks.",
    "worm": "A program that copies itself to other computers.",
    "cipher": "A way of writing that only the holder of a key can read.",
}


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        ("(of a horse) to run (fast)", "(of a horse) to run (fast)"),
        (LONG, SHORT),
        (f"(slang) {'ab ' * 15}colo(u)r [{'source ' * 8}]", f"(slang) {'ab ' * 15}colo(u)r"),
        (f"See ({'ab ' * 35})", f"See ({'ab ' * 24}ab"),
        ("ab " + "字" * 107, "ab " + "字" * 78),
    ],
)
def test_only_a_long_definition_is_abridged(definition, expected):
    assert abridged(definition) == expected


@pytest.fixture
def seen(encoder, monkeypatch):
    """The texts that reach the network, or its cache."""
    texts, halves = [], SentenceModel.halves

    def watched(self, given, query=False):
        texts.extend(given)
        return halves(self, given, query=query)

    monkeypatch.setattr(SentenceModel, "halves", watched)
    return texts


def built(folder, rows, **options):
    folder.mkdir(exist_ok=True)
    lines = (json.dumps({"word": word, "definition": text}) for word, text in rows.items())
    (folder / "words.jsonl").write_text("\n".join(lines))
    return dictemb.build(folder / "words.jsonl", folder / "model", **{"language": "en"} | options)


@pytest.mark.parametrize(
    ("whole", "thorough", "read"), [(200, None, SHORT), (200, True, LONG), (400, None, LONG)]
)
def test_a_new_definition_is_read_as_the_build_read_its_own(
    tmp_path, monkeypatch, seen, whole, thorough, read
):
    monkeypatch.setattr(sentences, "WHOLE_CHARACTERS", whole)
    lexicon = built(tmp_path, OTHERS | {"honeypot": LONG}, encoder=ENGLISH, thorough=thorough)
    assert [text for text in seen if text.startswith("honeypot:")] == [f"honeypot: {read}"]
    assert lexicon.search("someone who keeps bees in Portugal", 1)[0][0] == "honeypot"
    seen.clear()
    lexicon.embed([LONG], ["honeypot"])
    lexicon.embed([LONG])
    assert seen == [f"honeypot: {read}", LONG]


def test_a_model_without_the_setting_reads_whole_definitions(tmp_path, monkeypatch):
    monkeypatch.setattr(sentences, "WHOLE_CHARACTERS", 0)
    embedder = built(tmp_path, OTHERS, encoder=str(write_bert(tmp_path / "bert"))).stored.embedder
    settings = embedder.settings()
    assert settings.pop("abridges")
    assert not SentenceEmbedder.restore(settings, embedder.tensors()).abridges


def test_the_most_used_texts_and_a_sample_are_chosen_whatever_their_order():
    texts, usage = [f"text {number:05}" for number in range(2000)], np.arange(2000)
    read = chosen(texts, usage, 5000)
    assert read.sum() == 500
    assert read[-410:].all()
    assert 40 < read[:1500].sum() < 75
    assert (chosen(texts[::-1], usage[::-1], 5000)[::-1] == read).all()
    assert (chosen([*texts, "a new text"], np.append(usage, 0), 5000)[:-1] != read).sum() <= 2
    assert chosen(texts, usage, 20_000).all()


def centred_cosines(ours, exact):
    centre = exact.mean(0)
    return (unit(ours - centre) * unit(exact - centre)).sum(1)


@pytest.fixture(scope="module")
def phrases():
    things = "dog ship violin river bread doctor hammer planet rose church engine shirt".split()  # noqa: SIM905
    kinds = "small ancient poisonous wooden noisy frozen golden broken".split()  # noqa: SIM905
    places = "kitchen desert hospital school forest harbour".split()  # noqa: SIM905
    return [f"a {kind} {thing} in the {place}" for kind in kinds for thing in things for place in places][::2]


def test_estimates_lie_where_the_network_would_put_them(phrases, encoder):
    read = np.array([zlib.crc32(text.encode()) % 3 == 0 for text in phrases])
    ours, exact = estimated(encoder, phrases, read).astype(np.float32), encoder.encode(phrases)
    np.testing.assert_allclose(ours[read], exact[read], atol=1e-3)
    assert centred_cosines(ours, exact)[~read].mean() > 0.85
    # They are as far apart as the network's, so that they do not pass for duplicates.
    spreads = [(vectors[~read] @ vectors[~read].T).mean() for vectors in (ours, exact)]
    assert spreads[0] == pytest.approx(spreads[1], abs=0.02)


def test_a_sense_gains_from_a_read_one_with_its_definition(phrases, encoder):
    texts = [f"{word}: {text}" for text in phrases[::2] for word in ("item", "object")]
    rows, exact = np.arange(len(texts)), encoder.encode(texts)
    read = rows % 2 == rows // 2 % 2
    alone, kindred = (
        centred_cosines(estimated(encoder, texts, read, kin).astype(np.float32), exact)[~read].mean()
        for kin in (None, rows // 2)
    )
    assert 1 - kindred < 0.85 * (1 - alone)


@pytest.mark.parametrize("read", [[True, False, False, False], [True, True, False, False]])
def test_texts_with_no_piece_or_no_known_one_still_get_a_vector(tmp_path, read):
    model = SentenceModel.open(write_bert(tmp_path / "bert"))
    vectors = estimated(model, ["ba", "de", " ", "\ud800 kilo"], np.array(read)).astype(np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-2)


def test_a_network_without_a_known_word_table_reads_every_text(tmp_path):
    pytest.importorskip("transformers")
    model = SentenceModel.open(write_network(tmp_path / "gpt", "gpt2"))
    np.testing.assert_array_equal(estimated(model, WORDS, np.arange(24) < 5), model.halves(WORDS))


@pytest.mark.parametrize(("options", "whole"), [({}, False), ({"thorough": True}, True)])
def test_a_large_dictionary_has_only_its_commonest_senses_and_words_read(
    tmp_path, monkeypatch, seen, phrases, options, whole
):
    monkeypatch.setattr(sentences, "SENSE_CHARACTERS", 4000)
    monkeypatch.setattr(sentences, "WORD_CHARACTERS", 40)
    monkeypatch.setattr(sentences, "WORD_SHARE", 0)
    rows = {f"w{number}": text for number, text in enumerate(phrases)} | {"dog": "an animal that barks"}
    lexicon = built(tmp_path, rows, encoder=ENGLISH, **options)
    senses, words = ([text for text in seen if (":" in text) == kind] for kind in (True, False))
    assert "dog: an animal that barks" in senses
    assert (len(senses) == len(rows), "violin" in words and "rose" in words) == (whole, whole)
    unread = [word for word, text in rows.items() if whole or f"{word}: {text}" not in senses][:20]
    assert [lexicon.search(rows[word], 1)[0][0] for word in unread] == unread


def test_every_word_of_a_translation_is_read(tmp_path, monkeypatch, seen):
    monkeypatch.setattr(sentences, "WORD_CHARACTERS", 1)
    rows = {"nyumba": "house of clay", "mbwa": "dog of a hunter", "mutu": LONG}
    built(tmp_path, rows, encoder=ENGLISH, language="seh", definition_language="en")
    assert {"house", "clay", "dog", "hunter", LONG} <= set(seen)

import json
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

import dictemb
from dictemb.cli.main import application
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.search import across
from dictemb.lexicon.store.model import About, save
from dictemb.vectors import unit
from tests.lexicon.tiny import VERSION_1, words_of

SIZE, IMPORTANCE, GENEROSITY, BOASTING = np.eye(4, dtype=np.float32)
# Each sense: its part of speech, its vector, and further fields.
SENSES = {
    "big": [
        ("adv", BOASTING, {}),
        ("adj", SIZE, {"antonyms": ("small",)}),
        ("adj", IMPORTANCE, {"synonyms": ("weighty",)}),
        ("adj", GENEROSITY, {}),
    ],
    "vauntingly": [("adv", BOASTING, {})],
    "large": [("adv", BOASTING, {}), ("adj", SIZE + 0.1 * IMPORTANCE, {})],
    "huge": [("adj", SIZE + 0.2 * IMPORTANCE, {})],
    "small": [("adj", SIZE, {})],
    "size": [("noun", SIZE, {})],
    "whoa": [("adj", -GENEROSITY, {})],
    "major": [("adj", IMPORTANCE, {})],
    "weighty": [("adj", IMPORTANCE + GENEROSITY, {})],
}


@pytest.fixture(scope="module", params=[False, True], ids=["full", "compact"])
def english(request, tmp_path_factory):
    """Its `big` is nearest by cosine to the adverbs, as in a model of WordNet."""
    vectors = {word: sum(vector for _, vector, _ in senses) for word, senses in SENSES.items()}
    vectors["big"] = vectors["whoa"] = 1.1 * BOASTING + SIZE
    save(
        folder := tmp_path_factory.mktemp("english") / "model",
        words=list(SENSES),
        vectors=np.array(list(vectors.values())),
        entries=[
            Entry(
                word,
                tuple(Sense(f"{word} {at}", pos=pos, **more) for at, (pos, _, more) in enumerate(senses)),
            )
            for word, senses in SENSES.items()
        ],
        embedder=BagEmbedder(),
        about=About("test", "en", "en", False, []),
        usage=np.zeros(len(SENSES)),
        sense_vectors=np.array([vector for senses in SENSES.values() for _, vector, _ in senses]),
        compact=request.param,
    )
    return dictemb.load(folder)


def test_the_common_senses_lead(english):
    cosines = unit(english.vectors) @ unit(english["big"])
    assert cosines[english.index["vauntingly"]] > cosines[english.index["huge"]]
    found = english.similar("big", 99)
    assert words_of(found).index("huge") < words_of(found).index("vauntingly")
    assert sorted(found, key=lambda pair: -pair[1]) == found
    assert english.similar("big", 2) == found[:2]
    (first,) = english.similar_senses("big", 1)
    assert (first.word, first.sense.pos) == ("large", "adj")


def test_a_word_with_no_sense_like_it_is_no_neighbour(english):
    assert unit(english["whoa"]) @ unit(english["big"]) == pytest.approx(1)
    found = words_of(english.similar("big", 99))
    assert found.index("whoa") > max(map(found.index, ("large", "huge", "size")))


def test_a_thesaurus_groups_by_part_of_speech_and_sense(english):
    groups = [(g.sense.definition, [m.word for m in g.matches]) for g in english.thesaurus("big", 2)]
    assert [definition for definition, _ in groups] == ["big 1", "big 2", "big 3", "big 0"]
    assert groups[0][1] == ["large", "huge"]
    assert groups[1][1] == ["weighty", "major"]
    assert set(groups[3][1]) == {"vauntingly", "large"}
    assert [group.sense.pos for group in english.thesaurus("big", pos="adv")] == ["adv"]


def test_a_thesaurus_keeps_homographs_apart_in_any_model(tiny):
    money, land = tiny.thesaurus("bank", 2)
    assert {match.word for match in money.matches} == {"coin", "loan"}
    assert {match.word for match in land.matches} <= {"river", "lake", "نهر"}
    assert [group.sense for group in tiny.thesaurus("bank", homograph=2)] == [land.sense]
    assert [group.sense for group in tiny.thesaurus("money")] == [None]


def test_another_dictionary_reads_definitions_in_its_own_language(tiny, bilingual):
    assert words_of(tiny.similar("cat", 2, other=bilingual))[0] in ("gato", "bank")
    assert words_of(tiny.similar("bank", 1, homograph=1, other=bilingual)) == ["moeda"]
    assert words_of(bilingual.similar("gato", 1, other=tiny, pattern="c*")) == ["cat"]


@pytest.mark.parametrize("sample", [99, 20], ids=["encoded whole", "through a fitted map"])
def test_one_encoder_reads_two_languages(tiny, tmp_path, monkeypatch, sample):
    english = {"rodovia: estrada": "motorway: a wide road where cars travel fast"}

    def encode(texts):
        seeds = (zlib.crc32(english.get(text, text).encode()) for text in texts)
        return unit(np.array([np.random.default_rng(seed).normal(size=64) for seed in seeds], np.float32))

    monkeypatch.setattr(across.SentenceModel, "open", lambda name: SimpleNamespace(encode=encode))
    monkeypatch.setattr(across, "SAMPLE", sample)
    monkeypatch.setattr(across, "SHORTLIST", 4)
    parts = {"embedder": BagEmbedder(), "about": About("test", "qaa", "qaa", True, []), "usage": np.zeros(1)}
    entries = [Entry("rodovia", (Sense("estrada"),))]
    save(tmp_path / "qaa", words=["rodovia"], vectors=np.ones((1, 3)), entries=entries, **parts)
    assert dictemb.load(tmp_path / "qaa").similar("rodovia", 1, other=tiny) == [
        ("motorway", pytest.approx(1))
    ]


def test_the_command_groups_filters_and_looks_in_another(bilingual):
    def run(*arguments):
        return (
            CliRunner()
            .invoke(application(), ["similar", str(VERSION_1), *arguments], catch_exceptions=False)
            .stdout
        )

    assert "bank² (noun)\n  the land beside a river\n    " in run("bank", "--by-sense")
    assert [group["sense"]["homograph"] for group in json.loads(run("bank", "--by-sense", "--json"))] == [
        1,
        2,
    ]
    assert [match["word"] for match in json.loads(run("car", "--pos", "verb", "--json"))] == ["drive"]
    assert "moeda" in run("coin", "--in", str(bilingual.stored.folder.path), "-k", "1")


@pytest.fixture(scope="module")
def inflected(tmp_path_factory):
    """Each word has an entry of its own. Some forms are listed, and the lemmatiser knows the others."""
    vectors = {
        "big": SIZE,
        "bigger": SIZE + 0.1 * IMPORTANCE,
        "larger": SIZE + 0.2 * IMPORTANCE,
        "large": SIZE + 0.3 * IMPORTANCE,
        "spectacles": GENEROSITY,
        "glasses": GENEROSITY + 0.1 * BOASTING,
        "glass": GENEROSITY + 2 * BOASTING,
        "ox": IMPORTANCE,
        "oxes": IMPORTANCE,
        "grey": -SIZE,
        "gray": -SIZE,
        "ashen": -SIZE,
    }
    forms = {"big": ("bigger",), "ox": ("oxes",), "grey": ("gray",), "gray": ("grey",)}
    save(
        folder := tmp_path_factory.mktemp("inflected") / "model",
        words=list(vectors),
        vectors=(table := np.array(list(vectors.values()))),
        entries=[Entry(word, (Sense(word),), forms=forms.get(word, ())) for word in vectors],
        embedder=BagEmbedder(),
        about=About("test", "en", "en", False, []),
        usage=np.zeros(len(vectors)),
        sense_vectors=table,
    )
    return dictemb.load(folder)


def test_forms_repeat_neither_the_word_nor_a_neighbour(inflected):
    found = words_of(inflected.similar("big", 99))
    assert found[0] == "large" and not {"bigger", "larger"} & set(found)
    assert [match.word for match in inflected.thesaurus("big", 1)[0].matches] == ["large"]
    assert "oxes" not in words_of(inflected.similar("ox", 99))


def test_a_form_stays_where_its_base_cannot_stand_for_it(inflected):
    assert words_of(inflected.similar("spectacles", 1)) == ["glasses"]
    assert words_of(inflected.similar("big", 1, pattern="*r")) == ["larger"]
    assert words_of(inflected.similar("ashen", 2)) == ["grey", "gray"]

"""A large dictionary teaches a small one."""

import csv

import numpy as np
import pytest

import dictemb
from dictemb.building.teaching import ENGLISH_TABLE, tables
from dictemb.building.teaching.lessons import has_english_glosses, headword_lesson
from dictemb.building.teaching.teacher import Teacher
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.store.model import About, save
from dictemb.training.config.overrides import key_of
from dictemb.training.runs.implied import with_implied
from dictemb.training.runs.job import Job
from dictemb.training.start_vectors import start_vectors
from dictemb.vectors import unit
from tests import toy
from tests.encoder.networks import write_bert

KEYS = ["milk", "cow", "give", "give up", "up", "be", "married", "date", "to date"]
MILK, COW, GIVE, GIVE_UP, UP, BE, MARRIED, DATE, TO_DATE, TO_MILK = np.eye(10, dtype=np.float32)
GLOSSES = {"mbwa": "dog", "kabwa": "puppy", "nyumba": "house", "gumbi": "a hut", "thamanga": "to run"}
GLOSSES |= {"famba": "walk, stroll"}
PARTNERS = {"mbwa": "kabwa", "nyumba": "gumbi", "thamanga": "famba"}
PORTUGUESE = {"mbwa": "o cão", "kabwa": "cachorro", "nyumba": "uma casa", "thamanga": "correr"}
SENA = ["dictionary=file", "dictionary.language=seh"]
BILINGUAL = {"language": "seh", "definition_language": "en"}


@pytest.fixture(scope="module")
def small():
    keys = [*((word, None) for word in KEYS), ("milk", "verb")]
    weights = np.array([0.1 if word == "be" else 0.8 for word, _ in keys], np.float32)
    return Teacher(keys, np.eye(10, dtype=np.float32), weights, "en")


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    """It knows no English, so it cannot tell a dog from a house."""
    return str(write_bert(tmp_path_factory.mktemp("bert") / "bert"))


def word_list(path, glosses=GLOSSES):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("word", "gloss"), *glosses.items()])
    return path


def portuguese(folder, **vectors):
    entries = [Entry(word, (Sense("?"),)) for word in vectors]
    parts = {"embedder": BagEmbedder(), "about": About("test", "pt", "pt", False, [])}
    table = np.array(list(vectors.values()))
    save(folder, words=list(vectors), vectors=table, entries=entries, usage=np.zeros(len(table)), **parts)
    return folder


@pytest.mark.parametrize(
    ("gloss", "pos", "vector"),
    [
        ("Milk", None, MILK),
        ("milk", "verb", TO_MILK),
        ("to milk", None, TO_MILK),
        ("a cow (for milk)", "noun", COW),
        ("(cow)", None, COW),
        ("cows; milk", None, COW + MILK),
        ("gave up", None, GIVE_UP),
        ("give-up", None, GIVE_UP),
        ("to date", None, DATE),
        ("be married", None, MARRIED),
    ],
)
def test_a_gloss_is_read_as_the_words_that_it_lists(small, gloss, pos, vector):
    lesson = small.read([gloss], [pos])
    np.testing.assert_allclose(lesson.vectors[0], unit(vector), atol=0.01)
    assert lesson.trust[0] > 0.99


def test_phrases_and_unknown_words_are_trusted_less(small):
    lesson = small.read(["cow milk", "zebu, cow", "zebu cow", "zebu", "?"])
    assert lesson.trust.tolist() == pytest.approx([0.5, 0.5, 0.34, 0, 0], abs=0.01)
    assert not lesson.vectors[3:].any()
    assert small.read([]).vectors.shape == (0, 10)


def test_a_headword_leans_on_its_first_sense_and_its_best_known_gloss(small):
    senses = Sense("leite", language="pt", glosses=(("en", "zebu cow"), ("en", "milk")))
    corpus = toy.corpus_of(toy.entry("a", senses, Sense("vaca", language="pt", glosses=(("en", "cow"),))))
    lesson = headword_lesson(small, corpus)
    np.testing.assert_allclose(lesson.vectors[0], unit(MILK + 2**-0.75 * COW), atol=1e-5)


@pytest.mark.parametrize(
    ("language", "sense", "expected"),
    [
        ("seh", Sense("house", language="en"), True),
        ("seh", Sense("casa", language="pt", glosses=(("pt", "casa"), ("en", "house"))), True),
        ("seh", Sense("casa", language="pt"), False),
        ("en", Sense("a house", language="en"), False),
    ],
)
def test_only_english_glosses_are_taught_unasked(language, sense, expected):
    assert has_english_glosses(toy.corpus_of(toy.entry("a", sense, language=language))) == expected


def test_a_part_of_speech_moves_towards_its_own_senses(tmp_path):
    senses = tables.Senses(
        np.array([COW, GIVE, UP]), np.array([0, 2, 3]), np.zeros(3), np.array([0, 1, 0]), ["noun", "verb"]
    )
    teacher = tables.teacher_of(["milk", "Up"], np.array([MILK, UP]), np.ones(2), senses, "en")
    assert teacher.keys == [("milk", None), ("up", None), ("milk", "noun"), ("milk", "verb")]
    tables.write_table(tmp_path / "table.npz", teacher, "A notice")
    exact, stored = (
        each.read(["a milk", "to milk", "up"]).vectors
        for each in (teacher, tables.read_table(tmp_path / "table.npz"))
    )
    assert exact[0] @ COW > 0 > exact[1] @ COW
    np.testing.assert_allclose(stored @ stored.T, exact @ exact.T, atol=0.2)


def test_the_english_table_is_small_carries_its_notice_and_knows_english():
    assert ENGLISH_TABLE.stat().st_size < 5e6
    notice = np.load(ENGLISH_TABLE)["notice"].tobytes().decode()
    assert notice == ENGLISH_TABLE.with_name("NOTICE.txt").read_text("utf-8")
    assert "WordNet 3.0 Copyright 2006 by Princeton University" in notice
    big, large, little = tables.english_teacher().read(["big", "large", "little"]).vectors
    assert big @ large > big @ little + 0.4


def test_english_glosses_are_taught_by_default_and_offline(tmp_path, bert):
    source = word_list(tmp_path / "words.csv")
    taught, plain = (
        dictemb.load(source, encoder=bert, teacher_share=share, **BILINGUAL) for share in (None, 0)
    )
    leads = [each["mbwa"] @ (each["kabwa"] - each["nyumba"]) for each in (taught, plain)]
    assert leads[0] > 0.1 and leads[1] == pytest.approx(0, abs=0.01)


def test_links_alone_are_taught_only_on_request(tmp_path):
    source = word_list(tmp_path / "words.csv")
    taught, plain = (
        dictemb.load(source, method="graph", teacher_share=share, **BILINGUAL) for share in (1, None)
    )
    assert {word: taught.similar(word, 1)[0][0] for word in PARTNERS} == PARTNERS
    assert not np.allclose(taught.vectors, plain.vectors)


def test_a_portuguese_model_teaches_portuguese_glosses_until_it_is_rebuilt(tmp_path):
    source = word_list(tmp_path / "words.csv", PORTUGUESE)
    options = {"method": "graph", "language": "seh", "definition_language": "pt", "teacher_share": 1}
    for cachorro, partner in ((MILK + 0.1 * UP, "mbwa"), (COW + 0.1 * UP, "nyumba")):
        teacher = portuguese(tmp_path / "pt", cão=MILK, casa=COW, cachorro=cachorro, correr=GIVE)
        assert dictemb.load(source, teacher=teacher, **options).similar("kabwa", 1)[0][0] == partner


def test_training_starts_from_the_teacher_of_english_glosses(tmp_path):
    source = [*SENA, f"dictionary.path={word_list(tmp_path / 'words.csv')}"]
    options = [*source, "dictionary.definition_language=en", "model=hill", "encoder.hidden=16", *toy.QUICK]
    run = dictemb.fit([*options, "evaluation.dev=none"], tmp_path / "run")
    assert run.lexicon.vectors.shape[1] == tables.WIDTH
    start = start_vectors(Job.open(run.folder).settings, corpus := run.datamodule.corpus, corpus)
    taught = start.vectors[
        start.words.index(corpus.tokens[corpus.headword_tokens[corpus.words.index("mbwa")]])
    ]
    np.testing.assert_allclose(taught, tables.english_teacher().read(["dog"]).vectors[0], atol=1e-5)


@pytest.mark.parametrize(
    ("build", "typed", "expected"),
    [
        ("", [], {"pretrained"}),
        ("", ["pretrained=skipgram"], set()),
        ("teacher_share = 0", [], set()),
        ("teacher = 'pt'", [], {"pretrained", "pretrained.path"}),
    ],
)
def test_training_follows_the_teacher_of_the_project(tmp_path, build, typed, expected):
    word_list(tmp_path / "words.csv")
    (tmp_path / "dictemb.toml").write_text(
        f"dictionary = 'words.csv'\n[read]\nlanguage = 'seh'\ndefinition_language = 'en'\n[build]\n{build}"
    )
    typed = ["dictionary=file", f"dictionary.path={tmp_path}", "model=cpae_p", *typed]
    implied = {key_of(each) for each in with_implied(typed, None) if each not in typed}
    assert {key for key in implied if key.startswith("pretrained")} == expected


def test_mistakes_are_named(tmp_path):
    source, teacher = word_list(tmp_path / "words.csv"), portuguese(tmp_path / "pt", casa=MILK)
    for options, message in (
        ({"teacher": teacher}, "knows words in 'pt', but .* explained in 'en'"),
        ({"teacher": source}, "is not a model. Build it with"),
        ({"teacher": tmp_path / "lost"}, "is not a model. Check the path"),
        ({"teacher_share": 65}, "from 0 to 1"),
    ):
        with pytest.raises(DictembError, match=message):
            dictemb.load(source, method="graph", **options, **BILINGUAL)

"""The sense that a word has in a sentence, with the real encoder."""

import json
import math
import shutil

import pytest
from typer.testing import CliRunner

import dictemb
from dictemb.cli.main import application
from dictemb.encoder import hub
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.lexicon.glossing.glosser import LONGEST, passages

ENGLISH = """\
word,pos,definition,example
bank,noun,a business that keeps money and lends it,She paid her wages into the bank.
bank,noun,the sloping land beside a river,Reeds grew along the bank.
bank,verb,to tilt an aircraft as it turns,The pilot banked to the left.
bat,noun,a wooden club that hits the ball in cricket or baseball,
bat,noun,a small flying mammal that hunts insects at night,
goose,noun,a large water bird with a long neck,
see,verb,to notice with the eyes,I see a ship.
saw,noun,a tool with a toothed blade for cutting wood,He cut the plank with a saw.
take,verb,to lay hold of with the hands,Take an apple.
take off,verb,to leave the ground and begin to fly,The plane took off at noon.
river,noun,a large stream of water that flows to the sea,
money,noun,coins and notes that pay for things,
C++,noun,a programming language,
IT,noun,information technology,
"""
# An invented language, which no encoder knows.
FIELD = """\
word,definition,example
kulo,fish,
tamba,river,
miso,fire,
dara,firewood,
penu,to burn,
penu,to swim,
seki,house,
seki,to sing,wanu seki lolo
ma-,plural,
"""


def written(folder, text):
    (path := folder / "words.csv").write_text(text, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def file(tmp_path_factory, encoder):
    return written(tmp_path_factory.mktemp("english"), ENGLISH)


@pytest.fixture(scope="module")
def english(file):
    return dictemb.Project(file, language="en").lexicon


@pytest.fixture(scope="module")
def field(tmp_path_factory, encoder):
    file = written(tmp_path_factory.mktemp("field"), FIELD)
    return dictemb.Project(file, language="qaa", definition_language="en").lexicon


@pytest.fixture(scope="module")
def guesser(private_folders):
    """The real one, which is downloaded once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DICTEMB_OFFLINE")
        return Guesser.open()


def run(*arguments):
    return CliRunner().invoke(application(), list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("text", "word", "meaning"),
    [
        ("The bank refused him a loan.", "bank", "money"),
        ("We fished from the muddy banks of the stream.", "bank", "river"),
        ("The jet banked steeply in the sky.", "bank", "aircraft"),
        ("Bats flew out of the cave at dusk.", "bat", "mammal"),
        ("He swung his bat and missed the ball.", "bat", "club"),
    ],
)
def test_the_sentence_chooses_the_sense(english, text, word, meaning):
    matches = english.disambiguate(text, word)
    assert meaning in matches[0].sense.definition
    assert {match.sense for match in matches} == set(english.entry(word).senses)
    assert sum(match.score for match in matches) == pytest.approx(1)


def test_a_span_tells_two_uses_apart_and_a_part_of_speech_narrows_them(english):
    text = "The bank lent me the money for a boat. " + "Time passed. " * 8 + "I moor it at the river bank."
    first, last = (english.disambiguate(text, "bank", (at, at + 4))[0] for at in (4, text.rindex("bank")))
    assert "money" in first.sense.definition and "river" in last.sense.definition
    assert [match.sense.pos for match in english.disambiguate(text, "bank", pos="v")] == ["verb"]


def test_a_local_copy_of_the_encoder_glosses_as_the_default_does(english, file, tmp_path):
    shutil.copytree(hub.locate(hub.ENGLISH), tmp_path / "copy")
    local = dictemb.Project(file, language="en", encoder=str(tmp_path / "copy")).lexicon
    scores = (
        [match.score for match in each.disambiguate("He walked to the bank.", "bank")]
        for each in (local, english)
    )
    assert next(scores) == pytest.approx(next(scores), abs=1e-3)


def test_the_words_that_could_stand_in_its_place_tell_its_sense(file, guesser):
    lexicon = dictemb.Project(file, language="en").lexicon
    lexicon.embedder.guesser = guesser
    glosser = lexicon.glosser
    found = {}
    for text in ("They swam to the bank.", "They paid it to the bank."):
        question = glosser.question(text, "bank", glosser.finder.rows("bank"), None, "noun")
        found[text] = glosser.substitutes(*question.place, question.candidates)[:, 0].argmax()
    assert list(found.values()) == [1, 0]
    # The network reads 128 tokens, and the word stands past those.
    long = "[MASK] " + "a, " * 120 + "they swam to the muddy bank of the river"
    assert "river" in lexicon.disambiguate(long, "bank")[0].sense.definition


@pytest.mark.parametrize(("first", "trust"), [("wanu lolo", 1.0), ("", 0.0)])
def test_the_order_of_senses_counts_if_the_first_have_the_most_examples(tmp_path, encoder, first, trust):
    second = "" if first else "wanu lolo"
    rows = [f"{a}{b}ki,a pot,{first}\n{a}{b}ki,to sing,{second}\n" for a in "ptkms" for b in "aeiou"]
    file = written(tmp_path, "word,definition,example\n" + "".join(rows))
    evidence = dictemb.Project(file, language="qaa", definition_language="en").lexicon.glosser.evidence
    assert evidence.candidates(0)[1].priors[0] == pytest.approx(-trust * math.log(2))


def test_without_the_word_the_whole_text_is_read(english):
    assert "mammal" in english.disambiguate("an animal with wings, in a cave", "bat")[0].sense.definition


def test_gloss_finds_forms_and_phrases_and_marks_what_has_no_entry(english):
    text = "I saw 12 geese as it took off, in C++."
    found = [(text[each.start : each.end], each.sense and each.word) for each in english.gloss(text)]
    assert found == [
        *[("I", None), ("saw", "see"), ("geese", "goose"), ("as", None), ("it", None)],
        *[("took off", "take off"), ("in", None), ("C++", "C++")],
    ]
    assert english.gloss("Cut the log with a sharp saw.")[-1].word == "saw"


def test_a_sense_that_the_dictionary_lacks_does_not_fit(english):
    def fits(text, word):
        return next(each.fits for each in english.gloss(text) if each.word == word)

    assert fits("The goose swam on the pond and hissed.", "goose")
    assert not fits("The minister hoped to goose quarterly output with tax cuts.", "goose")


def test_in_a_field_language_the_neighbours_glosses_and_the_examples_choose(field):
    def meaning(text, word):
        return field.disambiguate(text, word)[0].sense.definition

    assert meaning("kulo penu tamba", "penu") == "to swim"
    assert meaning("dara penu miso", "penu") == "to burn"
    assert meaning("wanu seki lolo bi", "seki") == "to sing"
    assert [(each.word, bool(each.sense)) for each in field.gloss("makulo zuzu")] == [
        ("kulo", True),
        ("zuzu", False),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((" ", "bank"), "text is empty"),
        (("A bank.", "bank", (2, 40)), "the text has 7 characters"),
        (("A bank.", "bank", (True, "x")), "Give .start, end."),
        (("A bank.", "zzqx"), "zzqx"),
    ],
)
def test_a_mistake_is_named(english, arguments, message):
    with pytest.raises(DictembError, match=message):
        english.disambiguate(*arguments)


@pytest.mark.parametrize("text", ["Short. Two. " * 50, "word " * 500, "x" * 2000, "一。" * 300, "A."])
def test_passages_cover_the_text_once(text):
    spans = list(passages(text))
    assert "".join(text[slice(*span)] for span in spans) == text
    assert max(last - first for first, last in spans) <= LONGEST


def test_the_command_prints_senses_and_json(file):
    text = "The bank keeps my money."
    lines = run("gloss", file, text).splitlines()
    assert lines[0].startswith("bank") and lines[0].endswith("keeps money and lends it")
    assert lines[-1] == "No entry: The, keeps, my"
    first, second, *_ = json.loads(run("gloss", file, text, "--json"))
    assert first == {"start": 0, "end": 3, "word": "The", "score": 0, "sense": None}
    assert (second["start"], second["end"], second["sense"]["pos"]) == (4, 8, "noun")


def test_an_axolotl_file_is_its_own_dictionary(tmp_path, encoder):
    rows = [
        ("word", "sense_id", "gloss", "example", "period"),
        ("bat", "1", "a club that hits a ball", "He swung the bat.", "old"),
        ("bat", "2", "a flying mammal", "A bat hung in the cave.", "old"),
        ("bat", "1", "", "The batsman raised his bat after the match.", "new"),
        ("bat", "2", "", "Bats hunt moths at night.", "new"),
        ("bat", "2", "", "A bat hung in the cave.", "new"),
        ("bat", "3", "", "She did not bat an eyelid.", "new"),
    ]
    (file := tmp_path / "dev.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    output = run("evaluate", file, "--senses", file, "--language", "en", "--json")
    scores = json.loads(output)["results"][0]["senses"]
    wanted = {"usages": 2, "f1": 100, "first_sense": 50, "chance": 50, "lacking": 1, "own_examples": 1}
    assert {key: scores[key] for key in wanted} == wanted


def test_a_raganato_file_is_scored_by_wordnets_keys(file, tmp_path, monkeypatch):
    (wordnet := tmp_path / "wordnet").mkdir()
    for part in ("noun", "verb", "adj", "adv"):
        for name in (f"data.{part}", f"index.{part}", f"{part}.exc"):
            (wordnet / name).touch()
    (wordnet / "data.noun").write_text(
        "00000001 14 n 01 bank 0 000 | a business that keeps money and lends it\n"
        '00000002 17 n 01 bank 1 000 | the sloping land beside a river; "a steep bank"\n'
        "00000003 05 n 01 otter 0 000 | a mammal that swims\n"
    )
    monkeypatch.setenv("WNSEARCHDIR", str(wordnet))
    (tmp_path / "dev.data.xml").write_text(
        '<corpus lang="en"><text><sentence><instance id="a" lemma="otter" pos="NOUN">Otters</instance>'
        "<wf>swim</wf><wf>by</wf><wf>the</wf><wf>river</wf>"
        '<instance id="b" lemma="bank" pos="NOUN">banks</instance></sentence></text></corpus>'
    )
    (tmp_path / "dev.gold.key.txt").write_text("a otter%1:05:00::\nb bank%1:17:01::\n")
    output = run("evaluate", file, "--senses", tmp_path / "dev.data.xml", "--json")
    scores = json.loads(output)["results"][0]["senses"]
    # One of two is answered, and rightly: a precision of 1, and a recall of a half.
    assert (scores["usages"], round(scores["f1"], 1), scores["first_sense"]) == (2, 66.7, 0)

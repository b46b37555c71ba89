"""Grammar, sounds and remarks leave the definition of a dictd, StarDict or tabfile article."""

from base64 import b64encode

import pytest

from dictemb.dictionaries.articles import Article
from dictemb.dictionaries.entry import Example, Pronunciation, Variant
from tests.dictionaries.support import CASES, load, save


def freedict(folder, keys, article):
    size = b64encode(len(article.encode()).to_bytes(3)).decode()
    save(folder, article, "freedict-deu-eng.dict")
    (entry,), _ = load(save(folder, "".join(f"{key}\tA\t{size}\n" for key in keys), "freedict-deu-eng.index"))
    return entry


@pytest.mark.parametrize(
    ("path", "word", "pos", "definition", "forms", "sounds"),
    [
        ("dictd-plural-after-pos/d.index", "kibaza", "noun", "small porch", ("vibaza",), ["kibˈaza"]),
        ("dictd-priority-marks/d.index", "灯す", "verb", "зажигать фонарь", ("ともす",), ["tomosɯ"]),
        ("tabfile-grammar-line.txt", "dibber", "noun", "Pflanzholz", (), ["dɪbə", "dɪbɚ"]),
        ("stardict-n/d.ifo", "kiln", "noun", "an oven for pots", (), []),
    ],
)
def test_the_definition_is_the_meaning_alone(path, word, pos, definition, forms, sounds):
    entry = load(CASES.with_name("folders") / path if "/" in path else CASES / path)[0][0]
    sense = entry.senses[0]
    assert (entry.word, sense.pos, sense.definition, entry.forms) == (word, pos, definition, forms)
    assert [each.text for each in (sense.heading.pronunciations if sense.heading else ())] == sounds


def test_a_whole_freedict_article(tmp_path):
    entry = freedict(
        tmp_path,
        ["topf", "töpfe"],
        "Topf /tˈɔpf/ (Töpfe /tˈœpfə/ <pl>) <masc, n, sg>\n [cook.] pot <n>, pan <n>\n; jar\n"
        '         Note: of clay\n      "ein Topf"  - a pot\n   Synonyms: {Pott}, {Kessel, groß}\n',
    )
    (sense,) = entry.senses
    assert (sense.definition, sense.pos, sense.tags) == ("pot, pan; jar", "noun", ("cook.",))
    assert (entry.variants, sense.heading.pronunciations) == ((Variant("Töpfe"),), (Pronunciation("tˈɔpf"),))
    assert sense.whole_examples == (Example("ein Topf", (("en", "a pot"),)),)
    assert (sense.synonyms, sense.notes[0].text) == (("Pott", "Kessel, groß"), "of clay")


def test_a_note_that_runs_into_the_meaning(tmp_path):
    text = "形 /(en)tʃˈaɪniːz(ja)/\n(形)\n(noun (common) (futsuumeishi))\n         Note: archaismформа\n"
    (sense,) = freedict(tmp_path, ["形"], text).senses
    assert (sense.definition, sense.labels, sense.heading) == ("форма", ("archaism",), None)


@pytest.mark.parametrize(
    ("text", "senses"),
    [
        ("noun", [(None, "noun")]),
        ("noun\nnoun", [("noun", "noun")]),
        ("particle of dust\nin the air", [(None, "particle of dust in the air")]),
        ("/dev/null, a file", [(None, "/dev/null, a file")]),
        ("noun, masculine\n1. a\n2. b\nverb\n1. c", [("noun", "a"), ("noun", "b"), ("verb", "c")]),
        (
            '<ol><li><div><font color="green">pronoun</font></div>rare<ol><li>a</li><li>b</li></ol>'
            "<div>Related: c</div></li></ol>",
            [("pronoun", "a; b")],
        ),
    ],
)
def test_what_is_grammar(text, senses):
    assert [(each.pos, " ".join(each.text.split())) for each in Article().read("w", text)] == senses

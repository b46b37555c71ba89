import json

import pytest

import dictemb
from dictemb import DictembError
from dictemb.editing.review.sheets import read_review
from tests.editing.support import run, table

pytestmark = pytest.mark.usefixtures("encoder")

OURS = """
id,word,pos,definition
b1,bank,noun,a business that keeps and lends money
b2,bank,noun,the land along the side of a river
b3,bank,verb,to put money into an account
m1,mole,noun,a small furry animal that digs tunnels
s1,sofa,noun,a long upholstered seat for several people
"""
THEIRS = """
id,word,pos,definition
1,Bank,noun,the sloping ground at the edge of a stream
2,Bank,noun,a financial institution that takes deposits and gives loans
3,mole,noun,a unit for the amount of a chemical substance
4,couch,noun,a long padded seat on which several people can sit
5,violin,noun,an instrument with four strings played with a bow
"""
FIELD = (
    "\\lx asu\n\\ge dog\n\n\\lx kelmo\n\\ge pot; jar\n\n\\lx rain\n\\ge to sleep\n\n\\lx sira\n\\ge salt\n"
)


def links(results):
    return {sense.id: [link.id for link in sense.matches] for sense in results}


def test_senses_are_linked_within_a_headword_or_across_all(tmp_path):
    ours, theirs = table(tmp_path / "a.csv", OURS), table(tmp_path / "b.csv", THEIRS)
    aligned = {"1": ["b2"], "2": ["b1"], "3": [], "4": [], "5": []}
    assert links(dictemb.match(ours, theirs, same_headword=True)) == aligned
    assert links(dictemb.match(ours, theirs)) == aligned | {"4": ["s1"]}
    done = run("match", ours, theirs, "--missing", "--json", "--out", tmp_path / "missing.xlsx")
    assert [(each["id"], each["word"], each["matches"]) for each in json.loads(done.stdout)] == [
        ("3", "mole", []),
        ("5", "violin", []),
    ]
    assert [(row.kind, row.id) for row in read_review(tmp_path / "missing.xlsx")] == [
        ("missing", "3"),
        ("missing", "5"),
    ]
    assert "Linked: 3. Missing: 2." in run("match", ours, theirs).stdout


def test_two_languages_meet_in_their_glosses_and_not_in_their_spelling(tmp_path):
    other = table(tmp_path / "b.csv", "word,definition\nchien,dog\nrain,edge of a forest\ndormir,sleep\n")
    options = {"language": "fr", "definition_language": "en"}
    found = dictemb.match(table(tmp_path / "a.sfm", FIELD), other, other_options=options)
    assert [[link.word for link in sense.matches] for sense in found] == [["asu"], [], ["rain"]]
    assert found[2].matches[0].reason == "Both mean 'sleep'."


@pytest.mark.parametrize(
    ("words", "missing"), [("word\ndog\njar\nmountain\n", ["mountain"]), ("asu\nsira\ntambi\n", ["tambi"])]
)
def test_a_bare_word_list_of_glosses_or_of_headwords(tmp_path, words, missing):
    found = dictemb.match(table(tmp_path / "a.sfm", FIELD), table(tmp_path / "b.csv", words), missing=True)
    assert [sense.word for sense in found] == missing


def test_a_table_that_cannot_be_read_is_not_taken_for_a_word_list(tmp_path):
    ours, theirs = (
        table(tmp_path / "a.csv", OURS),
        table(tmp_path / "b.csv", "aa,bb,cc\nx,sofa,a long seat\n"),
    )
    with pytest.raises(DictembError, match="'aa'"):
        dictemb.match(ours, theirs)
    flags = ["--other-column", "word=bb", "--other-column", "definition=cc", "--other-language", "en"]
    assert "Linked: 1." in run("match", ours, theirs, *flags).stdout


def test_a_headword_with_too_many_senses_is_refused(tmp_path):
    path = table(
        tmp_path / "a.csv", "word,definition\n" + "".join(f"noun,a thing {n}\n" for n in range(1001))
    )
    with pytest.raises(DictembError, match=r"'noun'.* limit"):
        dictemb.match(path, path, same_headword=True, language="en", other_options={"language": "en"})


def test_opposites_and_strangers_are_not_linked_though_nothing_is_nearer(tmp_path):
    ours, theirs = (
        table(
            tmp_path / f"{code}.sfm",
            "".join(f"\\lx {code}{'a' * len(gloss)}\n\\ge {gloss}\n\n" for gloss in glosses),
        )
        for code, glosses in (
            ("k", ("north", "elder brother", "hot", "corpse", "salt")),
            ("m", ("south", "elder sister", "cold", "cadaver", "mountain")),
        )
    )
    found = dictemb.match(ours, theirs)
    assert [(sense.definition, link.definition) for sense in found for link in sense.matches] == [
        ("cadaver", "corpse")
    ]

"""`check --texts`, on small texts."""

from itertools import product
from pathlib import Path

import docx
import numpy as np
import pytest

import dictemb
from dictemb.editing.texts.corpus import Corpus
from dictemb.editing.texts.neighbours import like_entries
from dictemb.editing.texts.phrases import Words, phrases_of
from dictemb.editing.texts.prose import Text, texts_in
from dictemb.errors import DictembError

GLOSSARY = """word,definition,status,use instead,example
kiln,An oven in which pots are fired until the clay is hard.,,,
glaze,A coat of glass that is melted onto a pot.,,,The glaze ran.
Wet Clay Store (WCS),The room in which soft clay is kept damp.,,,
IT,The people who keep the computers running.,,,
slip,Clay that is thinned with water and painted onto a pot.,,,
slip,A small sheet of paper that records a sale or a payment.,,,
allowlist,The addresses that may connect.,,,
whitelist,The addresses that may connect.,deprecated,allowlist,
trowel,A flat tool for spreading mortar.,,,
"""
GUIDE = """# Firing

We fire all of our clay pots in two kilns behind the shop.
It is glazed first, in the WCS.

The Pyrometric Cone Equivalent (PCE) tells how hot a firing was. A low PCE suits earthenware.
Write the PCE on each shelf, and
tell us if your address is whitelisted.

```
trowel whitelist ZZZ ZZZ ZZZ
```

Run `whitelist --add` to see https://example.org/whitelist today.

Paint the thin wet slip onto the damp clay pot with a brush.
"""


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "guide.md").write_text(GUIDE, "utf-8")
    (tmp_path / "terms.csv").write_text(GLOSSARY, "utf-8")
    return tmp_path


def found(folder, kind, name="terms.csv", **options):
    options = {"language": "en"} | options
    return dictemb.check(folder / name, texts=[folder / "docs"], kinds=[kind], **options)


def test_a_missing_term_comes_with_its_sentence_and_line(shop):
    first, *others = found(shop, "missing")
    assert (first.words, first.proposal) == (("PCE", "Pyrometric Cone Equivalent"), "PCE")
    assert first.file == str(shop / "docs" / "guide.md")
    assert "Pyrometric Cone Equivalent" in first.reason and "3 times" in first.reason and first.line in (6, 7)
    assert {"ZZZ", "kiln", "kilns", "the"}.isdisjoint(each.proposal for each in others)


def test_a_phrase_is_missing_though_each_of_its_words_has_an_entry(shop):
    (shop / "docs" / "guide.md").write_text(
        "# Slip glaze\n\nA **slip glaze** is a coat of clay. Stir each slip glaze. The slip glazes dry.",
        "utf-8",
    )
    assert found(shop, "missing")[0].proposal == "slip glaze"


def test_a_link_to_a_term_without_an_entry_is_missing(shop):
    (shop / "docs" / "more.rst").write_text(
        "Fire the :term:`kiln`.\n\nAdd some\n:term:`grog` now.\n", "utf-8"
    )
    first = found(shop, "missing")[0]
    assert (first.proposal, first.line) == ("grog", 4)


def test_an_entry_is_used_in_any_inflection_or_name_but_not_in_code(shop):
    findings = found(shop, "unused")
    assert {each.words[0]: each.line for each in findings} == {"IT": 5, "allowlist": 8, "trowel": 10}
    assert {each.file for each in findings} == {str(shop / "terms.csv")}


def test_a_discouraged_term_is_found_in_prose_alone(shop):
    (finding,) = [each for each in found(shop, "discouraged") if each.file.endswith("guide.md")]
    assert (finding.words, finding.line) == (("whitelist",), 8)
    assert "Use 'allowlist'" in finding.reason


def test_an_everyday_word_is_discouraged_only_in_the_dictionarys_sense(shop):
    row = "biscuit,Clay that has been fired once and has no glaze yet.,deprecated,bisque,\n"
    (shop / "terms.csv").write_text(GLOSSARY + row, "utf-8")
    text = "She gave the dog a biscuit.\nLet the fired biscuits cool before you glaze them."
    (shop / "docs" / "guide.md").write_text(text, "utf-8")
    assert [each.line for each in found(shop, "discouraged")] == [2]


def test_an_example_goes_to_the_sense_that_it_shows(shop):
    findings = {each.senses[0].definition[:9]: each for each in found(shop, "example")}
    assert {name: each.proposal for name, each in findings.items()} == {
        "An oven i": "We fire all of our clay pots in two kilns behind the shop.",
        "Clay that": "Paint the thin wet slip onto the damp clay pot with a brush.",
    }
    assert findings["An oven i"].line == 3


def test_a_draft_gives_no_example(shop):
    (shop / "docs" / "guide.md").write_text(f"---\ndraft: true\n---\n{GUIDE}", "utf-8")
    assert found(shop, "example") == []


def test_in_a_field_language_the_words_that_nothing_explains_are_missing(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "words.sfm").write_text(
        "\\lx tolu\n\\ge dog\n\n\\lx melik\n\\va melek\n\\ge run\n\n\\lx -ni\n\\ge plural\n\n"
        "\\lx ka-\n\\ge past\n\n\\lx sabu\n\\ge moon\n",
        "utf-8",
    )
    story = "toluni kamelik wa peko.\nwa tolu melek wa Rano.\npeko wa Rano melikni dumi.\n"
    (tmp_path / "docs" / "story.txt").write_text(story, "utf-8")
    options = {"name": "words.sfm", "language": "qaa", "definition_language": "en"}
    assert [each.proposal for each in found(tmp_path, "missing", **options)] == ["wa", "peko", "Rano"]
    assert [each.words for each in found(tmp_path, "unused", **options)] == [("sabu",)]
    assert found(tmp_path, "example", **options)[0].proposal in story.split("\n")


@pytest.mark.parametrize(
    "story",
    [
        "wa tolu melik. peko dumi wa\nrano ni.\n",
        "wa tolu melik\npeko dumi wa rano ni\n",
        "\\ref 1\n\\tx wa  tolu melik\n\\ge the dog run\n\\ft The dog ran.\n\n"
        "\\ref 2\n\\tx peko dumi\n\\ge sit eat\n\n\\tx wa rano ni\n\\ge the man it\n",
    ],
)
def test_a_story_is_cut_into_its_sentences_however_it_is_written_down(tmp_path, story):
    (tmp_path / "story.txt").write_text(story, "utf-8")
    (text,) = texts_in([tmp_path])
    sentences = [text.prose[start:end].rstrip(".") for start, end in text.sentences()]
    assert sentences == ["wa tolu melik", "peko dumi wa rano ni"]


def test_every_format_gives_its_prose_without_its_code(tmp_path):
    files = {
        "a.md": "Fire\nthe pot.\n\n    rm(x)\n\n`rm`",
        "b.rst": "Fire\nthe pot.\n\n::\n\n   rm\n\n.. code-block:: sh\n\n   rm\n\n:func:`rm`",
        "c.html": "<script>rm</script><p>Fire\nthe pot.</p><pre>rm</pre><code>rm</code><nav>rm</nav>",
        "d.txt": "Fire\nthe pot. /bin/rm",
        "e.tex": "Fire % rm\nthe pot. \\texttt{rm}",
        "broken.docx": "rm",
        "f.py": "rm",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    file = docx.Document()
    file.add_paragraph("Listen.")
    file.add_paragraph("Fire the pot.")
    file.save(tmp_path / "g.docx")
    texts = list(texts_in([tmp_path]))
    assert len(texts) == 6
    for text in texts:
        assert "Fire the pot." in text.prose and "rm" not in text.without_code()
        assert text.line_at(text.prose.index("pot")) == 2


def test_the_dictionary_is_not_one_of_its_own_texts(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "glossary.md").write_text("**kiln**: An oven.\n\n**pot**: A jar.", "utf-8")
    with pytest.raises(DictembError, match="holds no text besides the dictionary"):
        found(tmp_path, "unused", "docs/glossary.md")
    (tmp_path / "docs" / "a.txt").write_text("Two pots broke.", "utf-8")
    assert [each.words for each in found(tmp_path, "unused", "docs/glossary.md")] == [("kiln",)]
    with pytest.raises(DictembError, match="gone do not exist"):
        dictemb.check(tmp_path / "docs/glossary.md", texts=[tmp_path / "gone"], kinds=["unused"])


def test_a_term_is_counted_in_its_plural_and_in_compounds(shop):
    filler = (
        "The shop opens at nine and shuts at five.\n\n" * 2500
    )  # From this size, a term needs three uses.
    uses = "A saggarpot holds a pot. Stack the saggarpots. Clean the saggarpots. "
    uses += "The RKU is hot. Ask for an RKU. An RKU-fired pot is black."
    (shop / "docs" / "guide.md").write_text(f"{uses}\n\n{filler}", "utf-8")
    reasons = {each.proposal: each.reason for each in found(shop, "missing", min_score=0.01)}
    assert "3 times" in reasons["saggarpot"] and "saggarpots" not in reasons
    assert "RKU" in reasons


def test_a_phrase_between_the_same_words_as_the_entries_is_used_as_they_are():
    names = ["".join(letters) for letters in product("bdgkmpt", "aeiou", ["lk", "rn"])]
    tools, others = names[:10], names[10:]
    lines = [f"Sharpen the {name} daily." for name in tools] + [f"We {name} {name}ly." for name in others]
    words = Words(Corpus([Text(Path("notes.txt"), "\n".join(lines * 2))], "en"))
    groups = list(phrases_of(words, 2))
    keys = [" ".join(key) for group in groups for key in group.keys]
    scores = like_entries(words, groups, np.isin(keys, tools[:5]))
    for kind in scores.values():
        assert {keys[at] for at in np.argsort(-kind)[:10]} == set(tools)

"""What each kind of document keeps, folders of pages, and Yomitan."""

import json
import shutil
from pathlib import Path

import docx
import pytest

from dictemb.dictionaries.source import Source, fingerprint
from dictemb.errors import DictembError
from tests.dictionaries.support import DOCUMENTS, load, pairs, save, senses, skips

CLOCHE = "A glass bell that shields a plant from frost."
WORDS = {
    "md-table-unknown-header.md": "锄头 喷壶 花铲",
    "md-numbered-list-one-entry.md": "anvil bellows chisel tongs",
    "md-nested-list-one-entry.md": "如雨露 鍬 熊手",
    "md-index-table.md": "cloche compost dibber trug",
    "md-contents-heading.md": "cloche dibber trug",
    "md-index-letters.md": "cloche dibber trug",
    "md-label-subheading.md": "Cloche Dibber Trug Mulch",
    "md-dash-lines-swallowed.md": "Gießkanne Spaten Harke Schubkarre Schere Eimer",
    "myst-stubs-and-lists.md": "kettle teapot mug saucer strainer cosy",
    "plain-dash.txt": "Cloche Dibber Trug",
    "plain-equals.txt": "lantern ladder kettle basket",
    "folder": "Cloche Dibber",
    "folder/cloche.md": "Cloche",
    "sphinx.rst": "cloche dibber",
    "page.html": "cloche dibber",
    "glossaries.tex": "cloche NPK",
    "garden.docx": "Cloche Dibber",
    "yomitan": "lumpa sekeh",
}


@pytest.mark.parametrize("name", WORDS)
def test_each_case_gives_its_terms(name):
    found = pairs(DOCUMENTS / name)
    assert [word for word, _ in found] == WORDS[name].split()
    assert all(text.rstrip(".") == CLOCHE.rstrip(".") for word, text in found if word.lower() == "cloche")


def test_the_cases_keep_their_other_names_links_and_lines():
    assert load(DOCUMENTS / "md-label-subheading.md")[0][0].forms == ("Bell jar",)
    assert pairs(DOCUMENTS / "md-table-unknown-header.md")[0][1] == "用来松土和除草的长柄工具"
    assert senses(DOCUMENTS / "myst-stubs-and-lists.md")[0].references == ("teapot", "mug")
    for name, line in (("sphinx.rst", 9), ("page.html", 5)):
        (sense,) = load(DOCUMENTS / name)[0][1].senses
        assert (sense.references, sense.place.line) == (("cloche",), line)


def test_a_link_gives_the_headword_that_it_leads_to(tmp_path):
    text = (
        "## Mud kiln {#oven}\nIt fires [pots](#clay-pot), as [they](https://example.org/#clay-pot) say.\n"
        "## Clay pot\nFired in [one](#oven).\n\nSee also: [glaze](#glaze), the handbook\n"
    )
    kiln, pot = senses(save(tmp_path, text, "a.md"))
    assert (kiln.references, pot.references) == (("Clay pot",), ("Mud kiln", "glaze"))


def test_html_counts_lines_past_those_that_its_parser_counts(tmp_path):
    text = "<dl>" + "\n" * 70_000 + "<dt>kiln</dt><dd></dd><dt>pot</dt><dd>A jar.</dd></dl>"
    entries, report = load(save(tmp_path, text, "a.html"))
    assert [(entry.word, entry.senses[0].place.line) for entry in entries] == [("pot", 70_001)]
    assert report.unread[0].word == "kiln"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", ".. include:: {0}\n\n.. |s| raw:: html\n   :file: {0}\n\nkiln\n   An oven. |s|\n\n"
         "   .. include:: {0}\n\n   .. csv-table::\n      :file: {0}\n\npot\n   A jar.\n"),
        ("a.md", "```{{include}} {0}\n```\n\nkiln\n: An oven.\n\npot\n: A jar.\n"),
        ("a.tex", "\\input{{{0}}}\\newacronym{{k}}{{kiln}}{{An oven.\\input{{{0}}}}}\n"
         "\\newacronym{{p}}{{pot}}{{A jar.}}"),
        ("a.html", '<!DOCTYPE html [<!ENTITY s SYSTEM "{0}">]><dl><dt>kiln<dd>An oven.'
         '<iframe src="{0}"></iframe><dt>pot<dd>A jar.</dl>'),
    ],
)  # fmt: skip
def test_no_other_file_is_included(tmp_path, name, text):
    secret = save(tmp_path, "SECRET\n   text", "secret.txt")
    found = pairs(save(tmp_path, text.format(secret.as_posix()), name))
    assert [word for word, _ in found] == ["kiln", "pot"]
    assert "SECRET" not in str(found)


def test_latex_keeps_plurals_links_and_accents_and_loses_one_broken_entry(tmp_path):
    text = r"""\newcommand{\shop}{Caf\'e Ann}
\newglossaryentry{k}{name={kiln}, plural={kilnen}, see={[cf.]{s}},
  description={Fires \glspl{p} at \shop, 50\% \cite{a}}}
\newglossaryentry{x}{name={broken}, description={No end}
% \newacronym{old}{OLD}{Commented out}
\newglossaryentry{p}{name=pot, description={A \emph{clay} jar of $n$ litres}}
\newacronym[description={Wet clay}]{s}{SL}{slip}
"""
    (kiln, pot, slip), report = load(save(tmp_path, text, "a.tex"))
    assert (kiln.forms, kiln.senses[0].definition) == (("kilnen",), "Fires pots at Café Ann, 50%")
    assert kiln.senses[0].references == ("pot", "SL")
    assert (pot.senses[0].definition, pot.senses[0].place.line) == ("A clay jar of n litres", 6)
    assert (slip.forms, slip.senses[0].definition) == (("slip",), "Wet clay")
    assert skips(report) == {"entry with a brace that is never closed": [4]}


def test_word_gives_headings_tables_and_no_hidden_text(tmp_path):
    file = docx.Document()
    file.add_heading("Pots", 1)
    for word, text in (("mud kiln", "An oven."), ("glaze", "A coat.")):
        paragraph = file.add_paragraph(style="List Bullet")
        for part in (word[:2], word[2:]):
            paragraph.add_run(part, "Strong")
        paragraph.add_run(f"\t{text}")
        paragraph.add_run(" SECRET").font.hidden = True
    file.add_heading("Tools", 1)
    table = file.add_table(0, 2)
    for row in (("Term", "Definition"), ("rib", "A scraper.")):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    file.save(path := tmp_path / "a.docx")
    assert pairs(path) == [("mud kiln", "An oven."), ("glaze", "A coat."), ("rib", "A scraper.")]
    assert [sense.tags for sense in senses(path)] == [("Pots",), ("Pots",), ("Tools",)]


def pages(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        save(folder, text, name)
    return folder


SITE = {
    "README.md": "# Our site\nAsk us.",
    "content/en/kiln.md": "---\ntitle: Mud kiln\nstatus: Deprecated\ntags: [heat, '']\n---\n\n"
    "It fires [pots](/pot/).\n\n## Why\nTo harden them.\n",
    "content/en/pot/index.md": "+++\ntitle = 'Pot'\n+++\nA jar.",
    "content/en/rib.md": "---\ntitle: Rib\n---\n",
    "content/de/kiln.md": "---\ntitle: Ofen\n---\n## Was es ist\nEr brennt Töpfe.\n## Warum\nDarum.",
    "content/de/pot.md": "---\ntitle: Topf\ndraft: true\n---\nSECRET",
    "content/de/old.md": "---\ntitle: Alt\n---\nFort.",
}


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_a_folder_has_a_page_for_each_term_and_a_subfolder_for_each_language(tmp_path, packing):
    path = pages(tmp_path / "site", SITE)
    (kiln, pot), report = load(Path(shutil.make_archive(path, packing, path)) if packing else path)
    (sense,) = kiln.senses
    assert (kiln.word, kiln.language, sense.status, sense.tags) == ("Mud kiln", "en", "deprecated", ("heat",))
    assert sense.glosses == (("en", "It fires pots."), ("de", "Er brennt Töpfe."))
    assert (sense.references, sense.reversals) == (("Pot",), (("de", "Ofen"),))
    assert (sense.place.file, sense.place.line, sense.notes[0].kind) == ("content/en/kiln.md", 7, "Why")
    assert (pot.word, pot.senses[0].glosses) == ("Pot", ())
    assert {(each.word, each.place.file) for each in report.unread} == {
        ("Rib", "content/en/rib.md"),
        ("Alt", "content/de/old.md"),
    }


def test_another_language_of_a_folder_may_be_the_dictionary(tmp_path):
    assert ("Ofen", "Er brennt Töpfe.") in pairs(pages(tmp_path, SITE), language="de")
    assert pairs(tmp_path, definition_language="de")[0] == ("Mud kiln", "Er brennt Töpfe.")


@pytest.mark.parametrize(
    "mark",
    [
        "draft: true",
        "private: yes",
        "published: false",
        "publish: no",
        "status: draft",
        "a: b: c\ndraft: true",
    ],
)
def test_front_matter_withholds_a_page(tmp_path, mark):
    files = {
        "kiln.md": f"---\ntitle: Kiln\n{mark}\n---\nAn oven.",
        "pot.md": "---\ntitle: Pot\ndraft: false\n---\nA jar.",
    }
    assert [sense.all_withheld for sense in senses(pages(tmp_path / "terms", files))] == [("*",), ()]
    whole = save(tmp_path, f"---\n{mark}\n---\n**kiln**: An oven.\n\n**pot**: A jar.", "glossary.md")
    assert [sense.all_withheld for sense in senses(whole)] == [("*",), ("*",)]


def test_pages_need_no_front_matter_and_a_subfolder_may_be_a_subject(tmp_path):
    files = {
        "it/kiln.md": "# Mud kiln\nFires a [[Pot]].",
        "ml/Pot.md": "A jar.",
        "ml/rib.rst": "Rib\n===\nA tool.",
    }
    found = load(pages(tmp_path, files))[0]
    assert [(entry.word, entry.senses[0].tags) for entry in found] == [
        ("Mud kiln", ("it",)),
        ("Pot", ("ml",)),
        ("Rib", ("ml",)),
    ]
    assert found[0].senses[0].references == ("Pot",)
    before = fingerprint(Source(tmp_path))
    (tmp_path / "ml/Pot.md").rename(tmp_path / "ml/Pan.md")
    assert fingerprint(Source(tmp_path)) != before


def test_a_folder_may_have_a_page_for_each_letter(tmp_path):
    files = {
        "k.md": "# K\n## kiln\nAn oven.\n## knife\nA blade.",
        "p.md": "# P\n## pot\nA jar.",
        "q.md": "# Q\n",
    }
    assert [(sense.place.file, sense.place.line) for sense in senses(pages(tmp_path, files))] == [
        ("k.md", 2),
        ("k.md", 4),
        ("p.md", 2),
    ]


def test_a_manual_is_no_glossary_and_a_link_out_of_the_folder_is_not_followed(tmp_path):
    manual = {
        "start.md": "# Start\nRun it.",
        "stop.md": "# Stop\nEnd it.",
        "glossary.md": "**kiln**: An oven.\n" * 9,
    }
    with pytest.raises(DictembError, match=r"glossary\.md\. Name that file"):
        load(pages(tmp_path / "manual", manual))
    folder = pages(tmp_path / "terms", {"kiln.md": "An oven.", "pot.md": "A jar."})
    try:
        (folder / "secret.md").symlink_to(save(tmp_path, "SECRET", "secret.md"))
    except OSError:
        pytest.skip("links cannot be made here")
    assert pairs(folder) == [("kiln", "An oven."), ("pot", "A jar.")]


def test_yomitan_reads_every_bank_with_readings_and_structured_senses(tmp_path):
    def part(role, *content, tag="div"):
        return {"tag": tag, "data": {"content": role}, "content": list(content)}

    glosses = part("glossary", part("", "kiln", tag="li"), part("", "oven", tag="li"), tag="ul")
    example = part("example-sentence", part("a", "窯だ"), part("b", "It is a kiln."))
    listed = part("", part("sense", glosses, example, tag="li"), part("sense", "hearth", tag="li"), tag="ol")
    content = [part("part-of-speech-info", "noun", tag="span"), listed, part("attribution", "JMdict")]
    files = {
        "index.json": {"title": "Pots", "format": 3, "sourceLanguage": "ja", "targetLanguage": "en"},
        "term_bank_1.json": [
            ["窯", "かま", "", "", 0, [{"type": "structured-content", "content": content}], 1, ""]
        ],
        "term_bank_2.json": [["焼く", "やく", "v5k craft", "v5", 0, ["to fire", "to bake"], 2, ""], 7],
    }
    folder = pages(tmp_path / "pots", {name: json.dumps(value) for name, value in files.items()})
    for path in (folder, Path(shutil.make_archive(folder, "zip", folder))):
        (kiln, fire), report = load(path)
        assert [(s.definition, s.pos) for s in kiln.senses] == [("kiln; oven", "noun"), ("hearth", "noun")]
        assert (kiln.forms, kiln.language) == (("かま",), "ja")
        assert kiln.senses[0].example_details[0].translations == (("en", "It is a kiln."),)
        assert (fire.senses[0].definition, fire.senses[0].pos, fire.senses[0].tags) == (
            "to fire; to bake",
            "verb",
            ("craft",),
        )
        assert report.unread[0].place.file == "term_bank_2.json"

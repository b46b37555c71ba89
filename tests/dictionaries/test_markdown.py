import pytest

from tests.dictionaries.support import CASES, FILES, load, pairs, save, skips

BOTH = [("kelmo", "A clay pot."), ("dulap", "A small cup.")]
LAYOUTS = {
    "table without outer bars": "Term | Meaning\n--|--\n<span id='k'>kelmo</span> | A clay pot.\n"
    "dulap | A small<br>cup.",
    "table for each letter": "## K\n|Term|Definition|\n|-|-|\n|kelmo|A clay pot.|\n## D\n"
    "|Term|Definition|\n|-|-|\n"
    "|dulap|A small cup.|\n## Changes\n|Version|Date|\n|-|-|\n|1|today|",
    "table with other names": "|Kürzel|Langform|\n|-|-|\n|kelmo|A clay pot.|\n|dulap|A small cup.|",
    "HTML table": "<table>\n<tr><th>Term</th><th>Definition</th></tr>\n"
    "<tr><td>kelmo</td><td>A clay pot.</td></tr>\n"
    "<tr><td><b>dulap</b></td><td>A small cup.</td></tr>\n</table>",
    "colon inside the bold": "**kelmo:** A clay pot.\n\n__dulap:__ A small cup.",
    "bold with dashes": "Our words.\n\n* **kelmo** – A clay\n  pot.\n"
    "* **[dulap](d.md)** - A small cup.\n\nThe end.",
    "bold on its own line": "**kelmo**  \nA clay pot.\n\n<a id='d'></a>**dulap**\n\nA small cup.\n\n"
    "---\nThe end.",
    "bold lines that touch": "**kelmo** A clay pot.\n**dulap** A small cup.",
    "bold word that opens a line": "**kelmo**: A\n**clay** pot.\n\n**dulap**: A\n\n**small** cup.",
    "bold with a nested definition": "1. **kelmo**\n   - A clay pot.\n2. **dulap**\n   - A small cup.",
    "bold under letters": "# Pots\n## K\n**kelmo**: A clay pot.\n## D\n**dulap**: A small cup.\n"
    "## Licence\nFree.",
    "bold in HTML": "<b>kelmo</b>: A clay pot.\n\n<strong>dulap</strong>: A small cup.",
    "bold with a label": "**kelmo**:\nA clay pot.\n_Avoid_: jar\n\n**dulap**:\nA small cup.",
    "definition list": "kelmo\n: A clay pot.\n\n**dulap**\n\n:   A small\n\n    cup.\n\nThe end.",
    "HTML definition list": "<dl>\n<dt>kelmo</dt>\n<dd>A clay pot.</dd>\n"
    "<dt>dulap<dd>A <i>small</i> cup.\n</dl>",
    "folded": "<details><summary>kelmo</summary>\n\nA clay pot.\n</details>\n\n"
    "<details><summary>dulap</summary>A small cup.</details>",
    "MyST": "```{glossary}\n:sorted:\n\nkelmo\n  A {term}`clay`\n  pot.\n\ndulap\n  A small cup.\n```",
    "MyST with colons": ":::{glossary}\nkelmo\n    A clay pot.\n\ndulap\n    A small cup.\n:::\n",
    "headings under letters": "# Terms\n## K\n### kelmo\nA clay pot.\n## Q\n## D\n### `dulap`\n"
    "> A small cup.",
    "underlined headings": "Glossary\n===\nOur words.\n\nkelmo\n---\nA clay pot.\n\ndulap\n---\nA small cup.",
    "headings of one level": "# Glossary\nOur words.\n# 1. kelmo\nA clay pot.\n# 2. dulap\nA small cup.",
    "headings with labels": "## kelmo\n**Definition:** A clay pot.\n\n**Tags:** home\n"
    "## dulap\n**Definition:** A small cup.\n\n**Tags:** home",
    "headings with subheadings": "## kelmo\n### Definition\nA clay pot.\n### Example\nFill it.\n"
    "## dulap\n### Definition\nA small cup.\n### Example\nSip it.",
    "links back to the top": "## kelmo\nA clay pot.\n\n[Back to top](#top)\n## dulap\nA small cup.\n\n[↑](#)",
    "plain list": "# Words\n- kelmo: A clay pot.\n- `dulap` - A small cup.",
    "plain paragraphs": "# Words\nkelmo: A clay pot.\n\ndulap — A small cup.",
    "table beside bold terms": "**kelmo**: A clay pot.\n\n|Term|Definition|\n|-|-|\n|dulap|A small cup.|",
    "site templates": '## kelmo\n{: #k}\nA {{< glossary_tooltip text="clay" term_id="c" >}} pot.{% endif %}\n'
    "## dulap\nA [[little|small]] cup. ![picture](cup.png)",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_entries(tmp_path, layout):
    assert pairs(save(tmp_path, LAYOUTS[layout], "terms.md")) == BOTH


def test_a_table_loses_its_markup_and_keeps_an_escaped_bar():
    assert pairs(CASES / "glossary-table.md") == [
        ("kelmo", "A clay pot, larger than a dulap."),
        ("dulap", "A small cup."),
        ("vorni", "Either a stand | or a shelf."),
    ]


def test_bold_terms_are_not_split_at_commas():
    assert pairs(CASES / "glossary-list.md") == [
        ("kelmo", "A clay pot, used for water, oil, or grain."),
        ("vorni", "To stand up."),
    ]


def test_headings_keep_their_category_labels_and_links():
    (kelmo, dulap, vorni), report = load(FILES / "handbook.md")
    assert kelmo.forms == ("kelm", "KLM")
    (sense,) = kelmo.senses
    assert sense.definition == "A clay pot, larger than a dulap and named <kelmo>."
    assert (sense.examples, sense.tags, sense.references) == (
        ("The kelmo is full.",),
        ("Pottery",),
        ("dulap",),
    )
    assert (dulap.senses[0].definition, dulap.senses[0].references) == (
        "A small cup: round, or square.",
        ("kelmo",),
    )
    assert (vorni.senses[0].definition, vorni.senses[0].tags) == ("Vorni is to stand up.", ("Motion",))
    assert skips(report) == {"text outside any entry": [7, 11, 12], "entry without a definition": [45]}


def test_a_term_may_have_other_names_a_part_of_speech_and_several_senses(tmp_path):
    text = "**kelmo**, **kelm** (KLM): A pot.\n\n**vorni** *(v.)*: To rise.\n\ndulap\n: A cup.\n: A drum.\n"
    kelmo, vorni, dulap = load(save(tmp_path, text))[0]
    assert (kelmo.forms, vorni.senses[0].pos) == (("kelm", "KLM"), "verb")
    assert [sense.definition for sense in dulap.senses] == ["A cup.", "A drum."]


def test_a_word_that_is_also_a_label_or_a_title_may_be_a_term(tmp_path):
    words = ["Example", "C", "Glossary", "References", "Overview", "Terms of trade"]
    text = "# Our words\n" + "".join(f"## {word}\nIt means {word}.\n" for word in words)
    assert dict(pairs(save(tmp_path, text, "a.md"))).keys() == set(words)


def test_a_table_within_a_definition_is_counted_and_gives_no_terms(tmp_path):
    text = "## kelmo\nA clay pot.\n\n|Size|Litres|\n|-|-|\n|big|nine|\n## dulap\nA small cup.\n## a\nb"
    path = save(tmp_path, text)
    assert pairs(path) == [*BOTH, ("a", "b")]
    assert skips(load(path)[1]) == {"table within a definition": [4]}


def test_a_table_with_unknown_columns_is_read_and_takes_flags(tmp_path):
    path = save(tmp_path, "|Nr|Wort A|Sinn|\n|-|-|-|\n|1|kelmo|`<b>a</b>` pot|")
    for columns in ({}, {"word": "Wort A", "definition": "Sinn"}, {"word": 2, "definition": 3}):
        assert pairs(path, columns=columns) == [("kelmo", "<b>a</b> pot")]


def test_a_label_at_the_level_of_the_terms_is_no_entry_but_a_term_of_that_name_is(tmp_path):
    text = (
        "# kelmo\nA clay pot.\n## Related terms\n* dulap\n"
        "# dulap\nA small cup.\n## Related terms\n* kelmo\n"
        "# sarn\nA flat lid.\n## Related terms\n* dulap\n"
        "# tovi\nA long spoon.\n# Related terms\n* sarn\n"
        "# Related terms\nWords that a reader may want to look up next.\n"
    )
    entries = load(save(tmp_path, text, "terms.md"))[0]
    assert [(entry.word, entry.senses[0].references) for entry in entries[3:]] == [
        ("tovi", ("sarn",)),
        ("Related terms", ()),
    ]

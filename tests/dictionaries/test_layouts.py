"""One small glossary, in the layouts that public glossaries have."""

# ruff: noqa: E501 (a layout to a line)

import pytest

from dictemb.errors import DictembError
from tests.dictionaries.support import load, pairs, save, skips

ROWS = [
    ("Anvil", "An iron block on which hot metal is shaped."),
    ("Bellows", "A bag that blows air into a fire."),
    ("Blast furnace", "A tower in which ore is smelted: the largest kind."),
    ("Chisel", "A blade that cuts when it is struck."),
    ("Crucible", "A pot for melting metal - often of clay."),
    ("Tongs", "A tool that grips hot things."),
]


def each(template, rows=ROWS, between=""):
    return between.join(
        template.replace("@W", word)
        .replace("@D", text)
        .replace("@N", str(n))
        .replace("@K", word.lower().replace(" ", "-"))
        for n, (word, text) in enumerate(rows, 1)
    )


def grouped(heading, template, end="", names=("Heating", "Shaping")):
    return "".join(
        heading.replace("@G", name) + each(template, rows) + end
        for name, rows in zip(names, (ROWS[:3], ROWS[3:]), strict=True)
    )


def lettered(heading, template, end=""):
    letters = dict.fromkeys(word[0] for word, _ in ROWS)
    return "".join(
        heading.replace("@G", c) + each(template, [r for r in ROWS if r[0][0] == c]) + end for c in letters
    )


def page(body):
    return (
        '<!DOCTYPE html><html><head><title>Smithy</title><script>let a = "<h2>";</script></head><body>\n'
        '<div class="topnav"><a href="/">Home</a> <a href="/shop">Shop</a></div>\n'
        f"<h1>Smithy words</h1><p>The words of our trade.</p>\n<div>{body}</div>\n<div>Made by us.</div></body></html>"
    )


INDEX = each("- [@W](#@K)\n")
LAYOUTS = {
    "headings below a contents list.md": f"# Smithy\n## Inhaltsübersicht\n{INDEX}\n" + each("## @W\n@D\n"),
    "headings with a footer.md": "# Smithy\n" + each("## @W\n> @D\n\n---\n") + "\n*Changed in May.*\n",
    "headings without a space.md": each("##@W\n@D\n\n"),
    "headings in categories with text.md": grouped("## @G\nWhat we use for that.\n", "### @W\n@D\n"),
    "headings with foreign labels.md": each("## @W\n**Definición:** @D\n\n**Fuente:** El libro @N\n\n"),
    "headings with lists of fields.md": each("### @N. @W\n- **Meaning**: @D\n- **Example**: Use it @N times.\n"),
    "headings with tables of fields.md": each("## @W\n|Field|Value|\n|-|-|\n|Definition|@D|\n|Source|Book @N|\n\n"),
    "headings that hold the entry.md": "# Smithy\n" + each("### @W — @D\n"),
    "headings over one bullet.md": each("#### @W\n* @D\n\n"),
    "bold below facts about the file.md": "# Smithy\n> **Version:** 2\n> **Owner:** Ann\n\n" + lettered("## @G\n", "**@W**  \n@D\n\n"),
    "bold in categories with text.md": grouped("## @G\nThese are the things that we use for that work.\n\n", "- **@W**: @D\n"),
    "bold under bold letters.md": lettered("**@G**\n\n", "**@W** - @D\n\n"),
    "bold under bold categories.md": grouped("- **@G**\n", "  - **@W**: @D\n"),
    "bold with a stray space.md": each("**@W: **@D\n\n"),
    "bold that one item lacks.md": each("- **@W**: @D\n").replace("**Chisel**", "Chisel"),
    "bold with examples.md": each('- **@W**: @D\n  Example: "Use it @N times."\n\n'),
    "bold over an indented text.md": each("**@W**\n\n    @D\n\n"),
    "bold over a quotation.md": each("__@W__\n> @D\n\n"),
    "bold in folds.md": grouped("<details><summary>@G</summary>\n\n", "**@W**: @D\n\n", "</details>\n\n"),
    "italic.md": each("*@W*: @D\n\n"),
    "code.md": each("* `@W` @D\n"),
    "links.md": each("- [@W](https://example.org/@K) - @D\n"),
    "quoted.md": each('"@W": @D\n\n'),
    "colon at the end of a line.md": each("@W:\n@D\n\n"),
    "nested list.md": each("- @W\n  - @D\n"),
    "grid table.md": "+---+---+\n| Term | Definition |\n+===+===+\n" + each("| @W | @D |\n+---+---+\n"),
    "table with an empty header.md": "| | |\n|-|-|\n" + each("|**@W**|@D|\n"),
    "table with too short a rule.md": "|Term|Meaning|\n|-|\n" + each("|@W|@D|\n"),
    "headings with a hard space.md": each("##\xa0@W\n@D\n\n"),
    "table with letters.md": "|Term|Meaning|\n|-|-|\n" + lettered("|**@G**||\n", "|@W|@D|\n"),
    "tables in categories.md": "# Smithy\n" + grouped("## @G\nWhat we use.\n\n|Werkzeug|Zweck|\n|-|-|\n", "|@W|@D|\n"),
    "list table.md": "```{list-table}\n:header-rows: 1\n\n* - Term\n  - Meaning\n" + each("* - @W\n  - @D\n") + "```",
    "section of a report.md": "# The forge\n## Aim\nWe build a forge in the old barn this year.\n## Costs\nAbout nine thousand in all.\n"
    "## Glossary\n" + each("- **@W**: @D\n"),
    "cards.html": page(each('<div class="card"><span class="badge">tool</span><div class="term">@W</div><div class="text">@D</div></div>\n')),
    "cards with headings.html": page(lettered("<h2>@G</h2>", '<article><div><h3>@W <span class="tag">new</span></h3></div><p>@D</p><button>Copy</button></article>\n')),
    "spans.html": page("<ul>" + each('<li><span class="w">@W</span><span class="d">@D</span></li>\n') + "</ul>"),
    "bold between breaks.html": page("<p>" + each("<b>@W</b>:\n @D\n<br>\n<br>\n") + "</p>"),
    "bold by a style.html": "<style>.c1{color:red;font-weight:700}</style>" + each('<p><span class="c1">@W</span><span> – @D</span></p>'),
    "accordion.html": page(each('<button class="accordion">@W</button><div class="panel"><p>@D</p></div>\n')),
    "folds.html": page(each("<details><summary>@W</summary><p>@D</p></details>\n")),
    "list with letters.html": page("<dl>" + lettered("<dt>@G</dt>", "<dt>@W<dd>@D") + "</dl>"),
    "nested lists.html": page("<dl>" + grouped("<dt>@G</dt><dd><dl>", "<dt>@W</dt><dd>@D</dd>", "</dl></dd>") + "</dl>"),
    "table.html": page("<table>" + each("<tr><th>@W</th><td><p>@D</p></td></tr>\n") + "</table>"),
    "table as the page.html": '<table><tr><td><a href="/">Home</a></td><td>' + each("<h3>@W</h3>@D") + "</td></tr><tr><td>a</td><td>b</td></tr></table>",
    "list with arrows.html": page("<dl>" + each('<dt>@W</dt><dd>@D<a href="more.html#@K">&rarr;</a></dd>') + "</dl>"),
    "paragraphs.html": page(each("<p>@W - @D</p>")),
    "definition list.rst": "Smithy\n======\n\n.. contents::\n\n" + each(".. _@K:\n\n@W\n   @D\n\n"),
    "glossary with options.rst": ".. glossary::\n   :sorted:\n\n" + each("   @W : tool\n      @D\n\n      .. code:: c\n\n         x;\n\n"),
    "glossary without a gap.rst": ".. glossary::\n" + each("  @W\n    @D\n"),
    "headings.rst": "======\nSmithy\n======\n\n" + each("@W\n-------------\n@D\n\n"),
    "bold.rst": each("* **@W**: @D\n"),
    "bold over a quotation.rst": each("**@W**\n\n   @D\n\n"),
    "fields.rst": "Smithy\n======\n\n" + each(":@W: @D\n"),
    "rubrics.rst": each(".. rubric:: @W\n\n@D\n\n"),
    "list table.rst": ".. list-table:: Words\n   :header-rows: 1\n\n   * - Term\n     - Meaning\n" + each("   * - @W\n     - @D\n"),
    "csv table.rst": '.. csv-table::\n   :header: "Term", "Meaning"\n\n' + each('   "@W", "@D"\n'),
    "entries.tex": each("% @N\n\\newglossaryentry{k@N}\n{\n  name=@W,\n  description={@D}\n}\n"),
    "long entries.tex": each("\\longnewglossaryentry{k@N}{name={@W}}{@D}\n"),
    "acronyms.tex": "\\begin{acronym}[X]\n" + each("\\acro{@W}{@D}\n") + "\\end{acronym}",
    "description.tex": "\\chapter{Glossary}\\begin{description}\n" + each("\\item[@W] \\hfill \\\\ @D\n") + "\\end{description}",
    "bold items.tex": "\\begin{itemize}\n" + each("\\item \\textbf{@W:} @D\n") + "\\end{itemize}",
    "bold paragraphs.tex": each("\\noindent{\\bf @W} -- @D\\\\\n\n"),
    "sections.tex": lettered("\\section*{@G}\n", "\\subsection*{@W}\\label{@K}\n@D\n"),
    "table.tex": "\\begin{longtable}{|l|p{9cm}|}\\hline\n\\textbf{Term} & Meaning \\\\ \\hline\n" + each("@W & @D \\\\\n") + "\\end{longtable}",
    "table of tabularray.tex": "\\begin{longtblr}[label=none]{\nhlines = {1pt},\ncolspec={X X}\n}\nTerm & Meaning \\\\\n" + each("\\textbf{@W} & @D \\\\\n") + "\\end{longtblr}",
    "own table.tex": "\\begin{words}\n" + each("@W & @D \\\\\n") + "\\end{words}",
    "own command.tex": "\\newcommand{\\entry}[2]{\\textbf{#1} #2}\n" + lettered("\\section{@G}\n", "\\entry{@W}{@D}\n\n"),
    "colons.txt": "SMITHY WORDS\n\n" + each("@W: @D\n"),
    "numbered dashes.txt": each("@N. @W – @D\n"),
    "lines above.txt": each("@W\n@D\n\n"),
    "indented.txt": "Smithy\n======\n\n" + each("@W\n    @D\n"),
    "aligned.txt": each("@W        @D\n"),
    "aligned by tabs.txt": "# Term:\tMeaning\n#\n" + each("@W:\t\t@D\n").replace("furnace:\t", "furnace:"),
    "aligned by tabs without a header.txt": each("@W\t\t@D\n").replace("furnace\t", "furnace"),
    "a bare title.txt": "Glossary:\n" + each("@W - @D\n"),
    "letters.txt": lettered("@G\n\n", "@W - @D\n", "\n"),
}  # fmt: skip


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_entries(tmp_path, name):
    assert pairs(save(tmp_path, LAYOUTS[name], name)) == ROWS


def test_a_word_list_that_was_typed_carelessly_loses_no_line_silently(tmp_path):
    text = (
        "anvil - наковальня\n bellows - мехи\nchisel-зубило\nsource - источник\ntongs -клещи\n(ask Ann)\n"
        "ore - руда\nwhat is the price of this old iron hammer - сколько стоит этот молот?\n\n"
        "slag - шлак\nore - рудный\nfile - напильник\nrivet - заклёпка\nnail - гвоздь\nsee - видеть\n"
    )
    entries, report = load(save(tmp_path, text, "words.txt"))
    assert [entry.senses[0].place.line for entry in entries] == [1, 2, 3, 4, 5, 7, 8, *range(10, 16)]
    assert skips(report) == {"line that is not a term with its definition": [6]}


def test_an_author_may_change_the_layout_with_no_heading(tmp_path):
    more = [(f"{metal} bar", f"A rod of {metal}.") for metal in ("tin", "zinc", "lead", "gold")]
    text = each("@W - @D\n") + "\nStock\n" + each("  - @W\n    + @D\n", more)
    assert pairs(save(tmp_path, text, "a.txt")) == ROWS + more


def test_a_wrapped_definition_stays_whole(tmp_path):
    long = "A heavy block of iron or steel with a flat top, on which the smith lays"
    text = f"Anvil - {long}\nthe metal - hot or cold.\nTongs - {long}\nnothing.\n"
    assert pairs(save(tmp_path, text, "a.txt")) == [
        ("Anvil", f"{long} the metal - hot or cold."),
        ("Tongs", f"{long} nothing."),
    ]


def test_a_list_within_a_definition_gives_no_terms(tmp_path):
    text = each("## @W\n@D\n\n").replace("fire.\n", "fire.\n\n- **Hand**: small\n- **Foot**: large\n")
    assert [word for word, _ in pairs(save(tmp_path, text, "a.md"))] == [word for word, _ in ROWS]


def test_most_terms_may_be_stubs(tmp_path):
    text = each("#### @W\n@D\n", ROWS[:2]) + each("#### @W\n\n", ROWS[2:])
    entries, report = load(save(tmp_path, text, "a.md"))
    assert len(entries) == 2
    assert [(each.word, each.place.line) for each in report.unread][:2] == [
        ("Blast furnace", 5),
        ("Chisel", 7),
    ]


PROSE = "We went down to the old forge at dawn, and found that the fire had gone out in the night.\n\n"
NO_GLOSSARIES = {
    "words without definitions.md": "# Tools\n" + each("- @W\n"),
    "words in categories.md": ("## Tools\n" + each("- @W\n") + "## Things\n" + each("- Old @W\n")),
    "links.html": page(
        grouped("<h3>@G</h3><ul>", '<li><a href="https://example.org/@K">@W</a></li>', "</ul>")
    ),
    "story.txt": PROSE * 5 + "He said: light it.\n\nShe said: no.\n\n" + PROSE * 5,
    "story.md": "# The forge\n" + PROSE * 9,
    "words.txt": each("@W\n"),
    "filled by a script.html": page('<div id="terms"></div><b>No advice.</b><p>Ask a smith.</p>'),
    "template.md": "# Glossary\n{% for term in terms %}\n## {{ term.name }}\n{{ term.text }}\n{% endfor %}\n",
}


@pytest.mark.parametrize("name", NO_GLOSSARIES)
def test_what_is_no_glossary_is_refused(tmp_path, name):
    with pytest.raises(DictembError, match="does not read as a glossary"):
        load(save(tmp_path, NO_GLOSSARIES[name], name))


def test_a_refusal_gives_the_option_that_reads_the_file(tmp_path):
    path = save(tmp_path, PROSE * 20 + "# Tools\n" + each("- **@W**: @D\n"), "a.md")
    with pytest.raises(DictembError, match=r"(?s)only \d+% of the text.*'Anvil' \(line 42\).*--layout bold"):
        load(path)
    assert pairs(path, layout="bold") == ROWS
    with pytest.raises(DictembError, match="'blod' is not known"):
        load(path, layout="blod")


def test_a_file_of_which_most_lines_are_not_understood_is_refused(tmp_path):
    path = save(tmp_path, "word\tdefinition\nore\trock\n" + each("@W\tn.\t@D\n"), "a.tsv")
    with pytest.raises(DictembError, match=r"number only 1.*lines 3, 4.*--format csv"):
        load(path)
    assert pairs(path, format="csv") == [("ore", "rock")]


def test_a_layout_or_a_separator_may_be_stated(tmp_path):
    path = save(tmp_path, grouped("## @G\n", "### @W\n@D\n"), "a.md")
    assert pairs(path, layout="h3") == ROWS
    assert pairs(save(tmp_path, each("@W ~ @D\n"), "a.txt"), separator="~") == ROWS
    assert pairs(save(tmp_path, LAYOUTS["cards.html"], "a.html"), layout=".term") == ROWS

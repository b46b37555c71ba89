import pytest

from dictemb.dictionaries.markup import from_html, plain_text
from tests.dictionaries.support import CASES, WRITERS, pairs, save, senses


def test_html_is_removed_from_a_table():
    assert [text for _, text in pairs(CASES / "table-html.csv")] == [
        "A clay pot. It holds water & oil.",
        "To stand up; see kelmo.",
        "A count where a < b and b > c.",
    ]


def test_markdown_is_removed_from_json():
    assert [text for _, text in pairs(CASES / "json-markdown.json")] == [
        "A clay pot, larger than a dulap.",
        "A small cup, of size 2 * 3 * 4.",
    ]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("*very* _old_, ***so*** __very old__ ~~new~~", "very old, so very old new"),
        ("<style>b {}</style><!--[if mso]--><b>a pot<o:p></o:p></b>", "a pot"),
        ("**a *clay* pot**", "a clay pot"),
        ("一个**陶罐**啊", "一个陶罐啊"),
        ("the `<b>x</b>` and `*p*` of [`a_b`](#c)", "the <b>x</b> and *p* of a_b"),
        ('![a pot](pot.png "Pot") [b](https://x.org/b_(c)) [[lid|cover]]', "a pot b cover"),
        ('H<SUB>2</SUB>O<img src="a.png">&#33; &lt;b&gt;', "H2O! <b>"),
    ],
)
def test_markup_goes(text, plain):
    assert plain_text(text) == plain


@pytest.mark.parametrize(
    "text",
    [
        "the <a> element, List<int> and <script>alert(1)</script>",
        "2*3*4, __init__, snake_case_name and LD_PRELOAD",
        "from *kala or *kalu; C:\\*.txt and /var/*/log/*; /** a comment **/",
        "a[0](x), word[s](plural), [[1, 2]] and AT&T; ?a=1&copy=2",
        "`old' and `quoted' text, -_- and *_*",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain_text(text) == text


def test_headwords_and_examples_lose_their_markup_too(tmp_path):
    path = save(tmp_path, "word,definition,example\n**kelmo**,a pot,Fill the <i>kelmo</i>.\n<br>,a break,\n")
    assert pairs(path) == [("kelmo", "a pot"), ("<br>", "a break")]
    assert senses(path)[0].examples == ("Fill the kelmo.",)


def test_wiktionary_and_urban_dictionary_are_plain_text_already(tmp_path):
    text = "as in *hugs* or <a href=x>y</a>"
    assert pairs(save(tmp_path, WRITERS["wiktextract"]([("a", text)]))) == [("a", text)]
    assert pairs(save(tmp_path, WRITERS["jsonl"]([("a", text)])), name="urban") == [("a", text)]


def test_known_html_loses_every_tag():
    assert from_html("<style>p {}</style><k>a</k><!-- <b> --><div>b &amp; c</div>").split() == [
        "a",
        "b",
        "&",
        "c",
    ]

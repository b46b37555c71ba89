import logging

import pytest

from dictemb.errors import DictembError
from dictemb.evaluation import benchmarks
from dictemb.evaluation.benchmarks import load_standard, read_pairs
from dictemb.evaluation.published import rows_of

PAIRS = [("café", "null"), ("NaN", "maçã"), ("pão", "007"), ("irmã", "coração")]
RATINGS = [7.5, 0.25, 3.0, 10.0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_DATA", str(tmp_path))
    (tmp_path / "benchmarks").mkdir()
    return tmp_path / "benchmarks"


def test_each_layout_gives_its_words_and_ratings(folder):
    (folder / "MEN_dataset_lemma_form.dev").write_text("ice-n melt-v 30.000000\n")
    (folder / "SimVerb-500-dev.txt").write_text("hum\tsing\tV\t6.5\tNONE\n")
    (folder / "ratings.txt").write_text(
        "1\tOslo\tn\tfjord\tn\tin <b> Oslo </b>\ta <b> fjord </b>\t4.5\t4\t5\n"
    )
    (folder / "EN-MTurk-771.txt").write_bytes(b"oar raft 2.5\t\r\n")
    (folder / "SimLex-999.txt").write_bytes(
        b"word1\tword2\tPOS\tSimLex999\ta\tb\tc\td\tSimAssoc333\tSD\r\n"
        b"damp\tarid\tA\t1.5\t2\t2\t2\t7\t1\t0.4\r\nelk\tmoose\tN\t9\t2\t2\t2\t7\t0\t0.4\r\n"
    )
    found = {key: (b.pairs, b.ratings.tolist()) for key, b in load_standard().items() if key != "ws353"}
    assert found == {
        "men_dev": ([("ice", "melt")], [30]),
        "simverb_dev": ([("hum", "sing")], [6.5]),
        "simlex999": ([("damp", "arid"), ("elk", "moose")], [1.5, 9]),
        "simlex333": ([("damp", "arid")], [1.5]),
        "scws": ([("Oslo", "fjord")], [4.5]),
        "mturk771": ([("oar", "raft")], [2.5]),
    }


def test_without_a_network_gensims_sets_remain_and_one_line_says_so(folder, caplog):
    with caplog.at_level(logging.INFO):
        sets = load_standard()
    assert {key: len(b.pairs) for key, b in sets.items()} == {"ws353": 353, "simlex999": 999}
    assert len(caplog.messages) == 1
    assert "men_dev" in caplog.text
    assert str(folder) in caplog.text


def test_one_failed_download_ends_the_attempts(folder, monkeypatch):
    asked = []

    def unreachable(relative, url, sha256):
        asked.append(url)
        raise DictembError("no network")

    monkeypatch.setattr(benchmarks, "fetch", unreachable)
    (folder / "EN-RW-STANFORD.txt").write_text("a\tb\t1\n")
    assert "rw" in load_standard()
    assert asked == [f"{benchmarks.ADDRESS}/MEN/MEN_dataset_lemma_form.dev"]


@pytest.mark.parametrize(("text", "message"), [("a b 1\n<html>\n", "line 2"), ("", "holds no pairs")])
def test_a_damaged_standard_file_is_named(folder, text, message):
    (folder / "EN-RG-65.txt").write_text(text)
    with pytest.raises(DictembError, match=f"EN-RG-65.txt.*{message}"):
        load_standard()


def test_published_tables_have_the_papers_rows():
    tables = ("wilson", "bosc_table1", "bosc_table2", "bosc_table3")
    assert [len(rows_of(table)) for table in tables] == [36, 5, 6, 3]
    assert sum(row.identity["in_table2"] == "true" for row in rows_of("wilson")) == 12
    assert round(rows_of("wilson")[-1].scores["mean10"], 1) == 59.7


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("", "{a}\t{b}\t{r}\n"),
        ("", "{a}   {b} {r}\t\r\n"),
        ("", "{a}-n {b}-v {r}\r"),
        ("Word 1,Word 2,Human (mean)\n", '"{a}", {b},{r},,\n,,\n'),
        ("My pairs, 2024\n\npalavra;outra;nota\n", "{a};{b};{comma}\n"),
        ("#Word 1\tWord 2\tHuman (mean)\n# S = siblings, in 1 sense\n", "S\t{a}\t{b}\t{r}\n"),
        ("word1\tword2\tPOS\tSimLex\tSD\n", "{a}\t{b}\tN\t{r}\t{n}\n"),
        ("", "{n}|{a}|n|{b}|n|{r}|1|2\n"),
        ("rating,word1,word2,raters\n", "{r},{a},{b},{n}\n"),
        ("", ",{a},{b},{r}\n"),
        ("", '"{a}"\t{b}\t" a context\t{r}\n'),
        ("Word 1 Word 2 Human (mean)\n", "{a} {b} {r}\n"),
    ],
)
def test_pairs_read_the_same_however_they_were_saved(tmp_path, above, line, encoding):
    lines = [
        line.format(n=n, a=a, b=b, r=r, comma=str(r).replace(".", ","))
        for n, ((a, b), r) in enumerate(zip(PAIRS, RATINGS, strict=True))
    ]
    (path := tmp_path / "mine.txt").write_bytes("".join([above, *lines]).encode(encoding))
    pairs = read_pairs(path)
    assert (pairs.key, pairs.pairs, pairs.ratings.tolist()) == ("mine", PAIRS, RATINGS)


def test_phrases_and_hashtags_are_words(tmp_path):
    (path := tmp_path / "p.tsv").write_text("#love\tice cream\t1\nNew York\tcity\t2\n")
    assert read_pairs(path).pairs == [("#love", "ice cream"), ("New York", "city")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no rated pairs"),
        ("cat\tdog\n", "holds no rated pairs"),
        ("a\tb\t1\nc\td\thigh\ne\tf\t3\n", "line 2.*'high'"),
        ("a\tb\t1\nc\td\tnan\ne\tf\t3\n", "line 2"),
        ("a\tb\nc\td\t2\ne\tf\t3\n", "line 1"),
        ("a\tb\tn/a\nc\td\t2\ne\tf\t3\n", "line 1"),
        ("a\tb\tabout 2.5\nc\td\t2\ne\tf\t3\n", "line 1"),
        ("word1,word2,score\na,b,high\nc,d,#REF!\ne,f,3\ng,h,1\n", "line 2"),
        ('"a\nb",c,1\nd,e,2\nf,g,3\n', "line 1"),
        ("a b 1\nice cream cone 2\ne f 3\n", "line 2"),
        ("a,b,1.5\nc,d,2,5\ne,f,3.5\n", "line 2"),
        ("a,b,1,5\nc,d,2,25\ne,f,3,5\n", "decimal comma"),
        ("a\tb\t1\nc\td\t1\n", "every rating .* is the same"),
        ("p\ta\tb\t1\nq\tc\td\t2\nr\te\tf\t3\n", "cannot tell which"),
        ("\0\1\2\3" * 50, "not .*text"),
    ],
)
def test_unclear_pairs_are_refused_with_the_cause(tmp_path, text, message):
    (path := tmp_path / "p.txt").write_text(text)
    with pytest.raises(DictembError, match=message):
        read_pairs(path)

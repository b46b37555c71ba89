import csv
import json

import pytest
from typer.testing import CliRunner

import dictemb
from dictemb.cli.main import application
from dictemb.errors import DictembError
from dictemb.evaluation.benchmarks import Benchmark
from dictemb.evaluation.scoring import MEAN10, POLICIES, Space, score
from tests.evaluation.made_up import WORDS, benchmark, noisy, write_pairs, write_run, write_vectors
from tests.lexicon.tiny import save_tiny

PAIRS = benchmark("mine", 120)


def run(*arguments):
    result = CliRunner().invoke(application(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def results(*arguments):
    return json.loads(run("evaluate", *arguments, "--json"))["results"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pairs(tmp_path / "mine.tsv", PAIRS)
    write_vectors(tmp_path / "good.txt", WORDS[10:], noisy(0.1)[10:])
    write_vectors(tmp_path / "poor.txt", WORDS[:-5], noisy(2)[:-5])


@pytest.mark.parametrize("missing", POLICIES)
def test_each_policy_reaches_the_score(missing):
    expected = score(PAIRS, Space(WORDS[10:], noisy(0.1)[10:]), missing)
    (result,) = results("good.txt", "--pairs", "mine.tsv", "--missing", missing)
    assert result["scores"] == {"mine": pytest.approx(expected.rho)}
    assert result["coverage"] == {"mine": pytest.approx(expected.coverage)}
    assert f"{expected.rho:.1f}" in run("evaluate", "good.txt", "--pairs", "mine.tsv", "--missing", missing)


def test_several_are_compared_on_their_common_pairs():
    shared = PAIRS.subset([set(pair) <= set(WORDS[10:-5]) for pair in PAIRS.pairs])
    poor, good = results("poor.txt", "good.txt", "--pairs", "mine.tsv", "--common")
    assert poor["pairs"] == good["pairs"] == {"mine": len(shared.pairs)}
    assert poor["scores"]["mine"] == pytest.approx(score(shared, Space(WORDS, noisy(2))).rho)
    test = good["against_first"]["mine"]
    assert 0 < test["interval"][0] < test["difference"] < test["interval"][1]
    assert "#2 minus #1" in run("evaluate", "poor.txt", "good.txt", "--pairs", "mine.tsv", "--common")


def test_composing_scores_other_spellings_without_counting_them_as_covered(tmp_path):
    known = PAIRS.subset([set(pair) <= set(WORDS[10:]) for pair in PAIRS.pairs])
    hyphenated = [(f"{first[:2]}-{first[2:]}", second) for first, second in known.pairs]
    write_pairs(tmp_path / "spelt.tsv", Benchmark("spelt", hyphenated, known.ratings))
    (result,) = results("good.txt", "--pairs", "spelt.tsv", "--compose")
    assert result["scores"]["spelt"] == pytest.approx(score(known, Space(WORDS, noisy(0.1))).rho)
    assert result["coverage"]["spelt"] == 0


def test_a_model_is_scored_on_the_standard_sets_and_on_descriptions(tmp_path):
    lexicon = dictemb.load(save_tiny(tmp_path / "model"))
    assert set(results("model")[0]["scores"]) == {"ws353", "simlex999"}
    lines = [f"{word}\t{lexicon.entry(word).senses[0].definition}\n" for word in lexicon.headwords[:5]]
    (tmp_path / "said.tsv").write_text("".join(lines), encoding="utf-8")
    assert results("model", "--descriptions", "said.tsv")[0]["search"]["top10"] == 1
    assert "5 descriptions" in run("evaluate", "model", "--descriptions", "said.tsv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate good.txt", "both words of no pair in the standard sets"),
        ("evaluate nothing.txt", "nothing.txt does not exist"),
        ("evaluate good.txt --pairs nothing.tsv", "nothing.tsv is not a file"),
        ("evaluate good.txt --descriptions mine.tsv", "needs a run or model folder"),
        ("evaluate good.txt --common --compose", "Use one of them"),
        ("report nothing", "nothing does not exist"),
        ("report . --format csv --show spread", "CSV is one table"),
        ("report . --out mine.tsv", "is a file"),
    ],
)
def test_a_mistake_gets_its_cause(arguments, message):
    with pytest.raises(DictembError, match=message):
        run(*arguments.split())


def test_report_prints_and_writes_every_format(tmp_path):
    metrics = write_run(tmp_path / "runs" / "a", overrides=["dictionary.path=$a_{.csv"])
    write_run(tmp_path / "runs" / "b", "hill", noise=2)
    ours = f"{metrics['mean10']:.1f}"
    assert f"{ours}*" in run("report", "runs")
    assert f"**{ours}**" in run("report", "runs", "--format", "markdown")
    assert f"\\textbf{{{ours}}}" in run("report", "runs", "--format", "latex")
    row = next(csv.DictReader(run("report", "runs", "--format", "csv").splitlines()))
    assert (float(row["mean10"]), row["rw_paper"]) == (round(metrics["mean10"], 4), "31.5")
    run("report", "runs", "--out", "out")
    written = {path.name for path in (tmp_path / "out").iterdir()}
    assert written == {"report.md", "report.csv", "report.tex", "published.png", "curves.png"}
    assert "Paired test" in (tmp_path / "out" / "report.md").read_text(encoding="utf-8")


def test_a_report_replaces_only_its_own_files(tmp_path):
    write_run(tmp_path / "runs", benchmarks={"mine": PAIRS}, history=[])
    for _ in range(2):
        run("report", "runs", "--out", "out")
    (tmp_path / "out/report.tex").write_text("mine")
    with pytest.raises(DictembError, match=r"report\.tex.*--force"):
        run("report", "runs", "--out", "out")
    assert (tmp_path / "out/report.tex").read_text() == "mine"


def test_errors_give_each_pairs_ranks_and_where_two_models_differ(tmp_path):
    (tmp_path / "four.tsv").write_text("a\tb\t4\na\tc\t3\na\td\t2\na\te\t1\n")
    (tmp_path / "1.txt").write_text("a 1 0\nb 1 0.1\nc 1 0.5\nd 1 1\ne -1 1\n")
    (tmp_path / "2.txt").write_text("a 1 0\nc 1 0.5\nd 1 1\ne 1 2\n")
    shown = run("evaluate", "1.txt", "2.txt", "--pairs", "four.tsv", "--missing", "zero", "--errors", "e.csv")
    rows = list(csv.DictReader((tmp_path / "e.csv").read_text("utf-8-sig").splitlines()))
    columns = {name: [float(row[name]) for row in rows] for name in ("gold_rank", "rank_1", "rank_2")}
    assert columns == {"gold_rank": [1, 2, 3, 4], "rank_1": [1, 2, 3, 4], "rank_2": [4, 1, 2, 3]}
    assert [row["covered_2"] for row in rows] == ["0", "1", "1", "1"]
    lines = [line.split() for line in shown.splitlines()]
    assert ["top", "1,000", "4", "0.0", "37.5", "+37.5"] in lines
    assert lines[lines.index(["set", "pair", "people", "#1", "#2"]) + 2] == [
        "four",
        "a,",
        "b",
        "1",
        "1",
        "4?",
    ]


def test_sense_links_are_scored_on_other_words_than_chose_the_threshold(tmp_path):
    lines = [
        f"{word}\tnoun\tthe {word}\tthe {other}\t{'exact' if other == word else 'none'}\n"
        for word in WORDS[10:30]
        for other in (word, *WORDS[40:43])
    ]
    (tmp_path / "links.tsv").write_text("".join(lines))
    write_vectors(tmp_path / "same.txt", WORDS, 0 * noisy(0) + 1)
    same, good = (result["links"] for result in results("same.txt", "good.txt", "--links", "links.tsv"))
    assert (same["f1"], same["coverage"]) == (pytest.approx(40), 0.5)
    assert good["f1"] > 80 and good["against_first"]["interval"][0] > 20
    with pytest.raises(DictembError, match="line 1: this is not a pair of senses"):
        run("evaluate", "good.txt", "--links", "mine.tsv")


def test_a_missing_mean_and_a_missing_table_say_why(tmp_path, monkeypatch, caplog):
    sets = {key: benchmark(key, 40) for key in MEAN10[1:]} | {
        "rg65": Benchmark("rg65", [WORDS[:2]] * 5, PAIRS.ratings[:5])
    }
    monkeypatch.setattr("dictemb.reports.side_by_side.load_standard", lambda: sets)
    said = " ".join(run("evaluate", "good.txt", "poor.txt", "--common").split())
    assert "fewer than 3 pairs in common: rg65." in said and "could not be had: men_test." in said
    write_run(tmp_path / "runs/a", "graph")
    run("report", "runs", "--show", "effects", "--show", "summary")
    assert "there is no effects table, which needs two of a paper's rows" in caplog.text

"""What a report must not let a reader conclude."""

import csv
import shutil
import subprocess

import numpy as np
import pytest

from dictemb.errors import DictembError
from dictemb.evaluation.benchmarks import Benchmark
from dictemb.evaluation.scoring import Space, score
from dictemb.evaluation.tables import latex
from dictemb.reports import runs
from dictemb.reports.report import VIEWS, Report
from tests.evaluation.made_up import WORDS, benchmark, noisy, standard, write_run

FEW = {key: standard()[key] for key in ("men_dev", "simverb_dev", "simlex999")}


@pytest.fixture
def at_hand(monkeypatch):
    monkeypatch.setattr(runs, "load_standard", lambda download: standard())
    runs._at_hand.cache_clear()
    yield
    runs._at_hand.cache_clear()


def lines(table):
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


def summary(folder):
    return lines(Report([folder]).tables(["summary"])[0])


@pytest.mark.parametrize(
    ("first", "second", "labels"),
    [
        ({"code": "1"}, {"code": "2"}, ["cpae_p code=1", "cpae_p code=2"]),
        ({"commit": "abc"}, {"commit": "def"}, ["cpae_p code=abc", "cpae_p code=def"]),
        ({"code": "1", "commit": "abc"}, {"code": "1", "commit": "def"}, ["cpae_p"]),
    ],
)
def test_only_runs_of_one_code_are_averaged(tmp_path, first, second, labels):
    for seed, record in enumerate((first, second)):
        write_run(tmp_path / str(seed), seed=seed, benchmarks=FEW, setting="same", **record)
    assert [row["model"] for row in summary(tmp_path)] == labels
    tests = Report([tmp_path]).tables([])
    assert ["different code" in test.notes[0] for test in tests] == [True] * (len(labels) - 1)


@pytest.mark.parametrize(("key", "run"), [("structure", {"structure": True}), ("recipe.lr", {})])
def test_a_setting_with_no_effect_is_no_row_of_its_own(tmp_path, key, run):
    write_run(tmp_path / "a", "graph", benchmarks=FEW, setting="a")
    write_run(tmp_path / "b", "graph", benchmarks=FEW, run=run, overrides=[f"+{key}=1"], no_effect=[key])
    (table,) = Report([tmp_path]).tables(["summary"])
    assert [row["model"] for row in lines(table)] == ["graph"]
    assert f"No effect on graph, and so no comparison: {key}." in table.notes


def test_released_runs_that_are_one_model_get_no_test(tmp_path):
    for structure in (False, True):
        write_run(tmp_path / str(structure), "graph", benchmarks=FEW, run={"structure": structure})
    (table,) = Report([tmp_path]).tables([])
    assert table.title == "No comparison"
    assert table.rows == [["wordnet graph +structure", "wordnet graph"]]


def test_a_set_of_the_runs_own_has_a_column_and_distance_counts_both_ways(tmp_path):
    metrics = write_run(tmp_path, benchmarks=standard() | {"mine": benchmark("mine", seed=99)}, noise=0.9)
    report = Report([tmp_path])
    for table in report.tables(["summary", "scores"]):
        assert lines(table)[0]["mine"] == f"{metrics.scores['mine']:.1f}"
    (row,) = report.sections[0].rows
    gaps = [metrics.scores[key] - row.paper.scores[key] for key in row.averaged]
    assert min(gaps) < 0 < max(gaps)
    assert summary(tmp_path)[0]["distance"] == f"{np.abs(gaps).mean():.1f}"
    above = write_run(tmp_path / "above", "ae", noise=0.1).mean10 - 40.5
    note = Report([tmp_path]).tables(["summary"])[0].notes[0]
    assert "1 within 1 point of it, 1 above by" in note
    assert float(note.split(" by ")[1].split(",")[0]) == pytest.approx(above, abs=0.11)


@pytest.mark.usefixtures("at_hand")
def test_simlex_is_also_scored_without_the_dev_pairs(tmp_path, monkeypatch):
    simlex = standard()["simlex999"]
    dev = Benchmark("men_dev", [pair[::-1] for pair in simlex.pairs[:10]], simlex.ratings[:10])
    sets = FEW | {"men_dev": dev}
    monkeypatch.setattr(runs, "load_standard", lambda download: sets)
    known = {frozenset(pair) for key in ("men_dev", "simverb_dev") for pair in sets[key].pairs}
    rest = simlex.subset([frozenset(pair) not in known for pair in simlex.pairs])
    expected = score(rest, Space(WORDS[2:], noisy(0.5)[2:])).rho
    assert write_run(tmp_path, benchmarks=sets).without_dev == {"simlex999": pytest.approx(expected)}
    stored = (tmp_path / "metrics.json").read_text().splitlines()
    released = [line for line in stored if '"without_dev"' not in line]
    for text in (stored, released):
        (tmp_path / "metrics.json").write_text("\n".join(text))
        shown = lines(Report([tmp_path]).tables(["scores"])[0])[0]["simlex999 without dev pairs"]
        assert float(shown) == pytest.approx(expected, abs=0.2)


def test_a_test_set_that_chose_the_epoch_is_flagged_in_every_table(tmp_path):
    half = standard()["simlex999"].subset([at % 2 for at in range(40)])
    for seed in (0, 1):
        write_run(tmp_path / f"a{seed}", seed=seed, benchmarks=standard() | {"mine": half}, dev="pairs")
    write_run(tmp_path / "b", "ae_p", noise=1)
    report = Report([tmp_path])
    scored = [view for view in VIEWS if view != "dictionaries"]
    tables = report.tables(scored)
    assert len(tables) == len(scored) + 1
    assert all("A test set was used as the dev set" in " ".join(table.notes) for table in tables)
    flagged = [row for row in csv.DictReader(report.csv().splitlines()) if "simlex999" in row["notes"]]
    assert [row["label"] for row in flagged] == ["cpae_p‡"]


@pytest.mark.usefixtures("at_hand")
def test_rows_are_compared_on_the_pairs_that_both_cover(tmp_path):
    write_run(tmp_path / "a", "ae", benchmarks=FEW, lacks=0)
    write_run(tmp_path / "b", "cpae", benchmarks=FEW, lacks=15)
    shared = FEW["simlex999"].subset([set(pair) <= set(WORDS[15:]) for pair in FEW["simlex999"].pairs])
    expected = score(shared, Space(WORDS, noisy(0.5))).rho
    whole, common = (
        {row["set"]: row for row in lines(Report([tmp_path]).tables([], common=common)[0])}["simlex999"]
        for common in (False, True)
    )
    assert float(whole["A - B"]) < -5
    assert (common["A - B"], common["95% interval"]) == ("+0.0", "+0.0 to +0.0")
    assert float(common["A"]) == pytest.approx(expected, abs=0.2)
    with pytest.raises(DictembError, match="there are 1"):
        Report([tmp_path / "a"]).tables([], common=True)


def test_names_are_escaped_wherever_latex_shows_them(tmp_path):
    name = "a_b%c&d#e"
    for at, model in enumerate((name, "ae")):
        sets, run = {name: benchmark(name)}, {"dictionary": name}
        write_run(tmp_path / str(at), model, 1 + at, benchmarks=sets, run=run, experiment=name, dev="pairs")
    text = "".join(map(latex, Report([tmp_path]).tables(list(VIEWS))))
    assert text.count(r"a\_b\%c\&d\#e") == text.count("a\\_b") + text.count("a_b") > 8
    if shutil.which("pdflatex"):
        head = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
        (tmp_path / "t.tex").write_text(f"{head}\n{text}\\end{{document}}\n", "utf-8")
        subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, check=True, input=b"")

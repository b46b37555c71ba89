import csv
import json
import shutil
import statistics

import pytest
from matplotlib.image import imread

from dictemb.errors import DictembError
from dictemb.evaluation.metrics import Metrics
from dictemb.evaluation.results import print_scores
from dictemb.evaluation.scoring import MEAN10
from dictemb.evaluation.tables import Best, Table, latex, markdown, show
from dictemb.reports import pages, plots
from dictemb.reports.report import VIEWS, Report, summarise
from tests.evaluation.made_up import benchmark, standard, write_run


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    root = tmp_path_factory.mktemp("reference")

    def job(experiment, row, seed=0, **more):
        write_run(
            root / experiment / f"{row}-{seed}",
            seed=seed,
            experiment=experiment,
            row=row,
            setting=row,
            **more,
        )

    for seed in range(3):
        job("table2", "wordnet_cpae_p", seed, noise=0.8)
        job("table2", "wordnet_cpae_p_structure", seed, noise=0.2, run={"structure": True})
    job("table2", "wordnet_sgns", model="sgns", noise=2, history=[])
    job("table2", "urban_sgns_full", model="sgns", run={"dictionary": "urban", "pretrained_on": "full"})
    job("table3", "wordnet_ae_p", model="ae_p", noise=1.5)
    job("bosc_table1", "bosc1_glove", model="glove")
    splits = {"seen": dict.fromkeys(standard(), 60.0), "unseen": dict.fromkeys(standard(), 20.0)}
    job("bosc_table3", "bosc3_cpae", model="cpae", splits=splits)
    job("best", "graph", model="graph", composed=True, plain={"scores": dict.fromkeys(standard(), 41.0)})
    job("best", "graph_relations", model="graph", run={"relations": True})
    (failed := root / "table2" / "wordnet_hill-0").mkdir()
    failure = {"version": 1, "row": "wordnet_hill", "experiment": "table2", "error": "=out of memory"}
    (failed / "failure.json").write_text(json.dumps(failure))
    return root


def cells(report, title, view):
    """A table as {model: {column: text}}."""
    table = VIEWS[view](next(section for section in report.sections if section.title == title))
    return {row[1]: dict(zip(table.header, row, strict=True)) for row in table.rows}


def stored(reference, pattern):
    return [json.loads(path.read_text()) for path in sorted(reference.glob(f"{pattern}/metrics.json"))]


def test_metrics_are_strict_json_with_every_standard_key(tmp_path):
    sets = {"simlex999": benchmark("simlex999"), "mine": benchmark("mine", seed=1)}
    returned = write_run(tmp_path, benchmarks=sets, history=[{"epoch": 1, "dev": float("nan")}])
    metrics = json.loads((tmp_path / "metrics.json").read_text(), parse_constant=pytest.fail)
    assert metrics == returned.as_json()
    assert Metrics.read(tmp_path) == returned
    assert set(metrics["scores"]) == {*standard(), "mine"}
    assert (metrics["version"], metrics["mean10"], metrics["scores"]["rw"]) == (1, None, None)
    low, high = metrics["intervals"]["mine"]
    assert low < metrics["scores"]["mine"] < high


def test_a_run_prints_beside_its_paper_row(reference, capsys):
    print_scores(Metrics.read(reference / "table2/wordnet_sgns-0"))
    lines = {line.split()[0]: line.split()[1:] for line in capsys.readouterr().out.splitlines() if line}
    assert (lines["men_dev"][1], lines["mean10"][1]) == ("58.6", "44.8")
    assert lines["men_dev"][2].endswith("%")


def test_seeds_are_averaged_and_the_best_is_marked(reference):
    rows = cells(Report([reference]), "Wilson 2020, Table 2", "summary")
    assert list(rows) == ["cpae_p", "cpae_p +structure", "sgns", "sgns (full)"]
    means = [metrics["mean10"] for metrics in stored(reference, "table2/wordnet_cpae_p_structure-*")]
    best = rows["cpae_p +structure"]
    assert best["mean10"] == f"{statistics.mean(means):.1f} ± {statistics.stdev(means):.1f}"
    assert (best["paper"], best["seeds"], best["minutes"]) == ("54.5", "3", "1.5")
    assert [name for name, row in rows.items() if isinstance(row["mean10"], Best)] == ["cpae_p +structure"]


def test_stored_resamples_give_the_stored_interval(reference):
    shown = cells(Report([reference]), "Wilson 2020, Table 2", "summary")["sgns"]["95% interval"]
    expected = stored(reference, "table2/wordnet_sgns-0")[0]["intervals"]["mean10"]
    assert list(map(float, shown.split(" to "))) == pytest.approx(expected, abs=0.08)


def test_the_urban_sample_is_labelled_and_gets_no_difference(reference):
    report = Report([reference / "table2"])
    row = cells(report, "Wilson 2020, Table 2", "summary")["sgns (full)"]
    assert (row["dictionary"], row["difference"]) == ("urban†", "-")
    assert "not comparable" in report.tables(["scores"])[0].notes[0]


def test_a_full_urban_dump_is_comparable(tmp_path):
    write_run(tmp_path, "ae", run={"dictionary": "urban"}, data={"tokens": 50_000_000})
    assert cells(Report([tmp_path]), "Runs", "summary")["ae"]["dictionary"] == "urban"


def test_table3_takes_the_rows_that_were_run_for_table2(reference):
    rows = cells(Report([reference]), "Wilson 2020, Table 3", "summary")
    assert list(rows)[:2] == ["ae_p", "cpae_p"]
    assert rows["cpae_p"]["seeds"] == "3"


def test_table3_takes_no_row_of_another_recipe(tmp_path):
    for experiment, model, recipe in (
        ("table3", "ae_p", "fast"),
        ("table2", "hill", "fast"),
        ("table2", "cpae_p", "short"),
    ):
        row = f"wordnet_{model}"
        write_run(tmp_path / row, model=model, experiment=experiment, row=row, setting=row, recipe=recipe)
    assert list(cells(Report([tmp_path]), "Wilson 2020, Table 3", "summary")) == ["ae_p", "hill"]


def test_boscs_tables_have_their_own_columns_and_rows(reference):
    report = Report([reference])
    glove = cells(report, "Bosc 2018, Table 1", "scores")["glove"]
    assert glove["mturk771"].endswith("(49.4)")
    assert "rw" not in glove
    rows = cells(report, "Bosc 2018, Table 3", "scores")
    assert rows["cpae"]["scws"].endswith("(53.2)")
    assert (rows["cpae, seen"]["scws"], rows["cpae, unseen"]["scws"]) == ("60.0 (57.1)", "20.0 (40.3)")


def test_relations_and_composed_words_are_kept_apart(reference):
    report = Report([reference / "best"])
    assert list(cells(report, "Beyond the papers, with listed relations", "summary")) == ["graph_relations"]
    assert cells(report, "Beyond the papers", "summary")["graph"]["not composed"] == "41.0"


def test_effects_answer_the_papers_questions(reference):
    table = Report([reference]).tables(["effects"])[1]
    rows = {(row[0], row[2], row[3]): dict(zip(table.header, row, strict=True)) for row in table.rows}
    structure = rows["structure", "cpae_p +structure", "cpae_p"]
    assert (structure["p"], structure["paper"]) == ("0.002", "+0.3")
    assert structure["95% interval"].startswith("+")
    assert structure["holds"] == "yes"
    assert ("consistency", "cpae_p", "ae_p") in rows


def test_ad_hoc_runs_are_labelled_by_what_differs_and_two_are_tested(tmp_path):
    for name, weight in (("a", 8), ("b", 64)):
        for seed in (0, 1):
            overrides = [f"model.heads.consistency.weight={weight}", "trainer.max_epochs=3", f"seed={seed}"]
            write_run(tmp_path / name / str(seed), noise=4 / weight, seed=seed, overrides=overrides)
    report = Report([tmp_path])
    assert list(cells(report, "Runs", "summary")) == [
        "cpae_p consistency.weight=8",
        "cpae_p consistency.weight=64",
    ]
    assert "All wordnet rows set trainer.max_epochs=3." in report.tables(["scores"])[0].notes
    test = report.tables([])[0]
    (mean,) = [row for row in test.rows if row[0] == "mean10"]
    assert (float(mean[3]), mean[5]) == (pytest.approx(float(mean[1]) - float(mean[2]), abs=0.11), "0.002")


def test_runs_on_different_pairs_get_no_paired_test(tmp_path):
    for seed, model in enumerate(("ae", "cpae")):
        write_run(tmp_path / model, model, benchmarks={"simlex999": benchmark("simlex999", seed=seed)})
    assert Report([tmp_path]).tables([])[0].rows[0][-2:] == ["-", "-"]


def test_against_takes_a_name_or_a_folder(reference):
    report = Report([reference / "table2"])
    named = report.tables([], "wordnet_sgns")
    assert named == report.tables([], str(reference / "table2" / "wordnet_sgns-0"))
    assert len(named) == 3 + 1
    with pytest.raises(DictembError, match=r"'sgsn' is not among these runs.*wordnet_sgns"):
        report.tables([], "sgsn")


def test_the_flat_table_has_each_row_and_failure(reference):
    columns, rows = summarise([reference / "table2", reference / "table2" / "wordnet_sgns-0"])
    records = {record["row"]: record for record in (dict(zip(columns, row, strict=True)) for row in rows)}
    assert len(rows) == 5
    assert records["wordnet_sgns"]["rw"] == round(
        stored(reference, "table2/wordnet_sgns-0")[0]["scores"]["rw"], 4
    )
    assert records["urban_sgns_full"]["comparable"] is False
    assert list(csv.DictReader(Report([reference]).csv().splitlines()))[-1]["error"] == "'=out of memory"


def test_the_least_that_a_run_can_store_is_reported(tmp_path):
    least = {
        "version": 1,
        "run": {"dictionary": "wordnet", "model": "hill"},
        "scores": dict.fromkeys(MEAN10, 5),
    }
    (tmp_path / "metrics.json").write_text(json.dumps(least))
    assert [table.rows[0][2] for table in Report([tmp_path]).tables(list(VIEWS))] == ["5.0", "5.0 (59.9)"]


def test_a_run_without_benchmarks_shows_its_label_free_score(tmp_path):
    write_run(tmp_path, "graph", benchmarks={}, run={"dictionary": "file"}, label_free=31.0)
    assert cells(Report([tmp_path]), "Runs", "summary")["graph"]["label_free"] == "31.0"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "holds no metrics"),
        ("{", "not a result"),
        ('{"version": 2}', "version 2"),
        ("[" * 9999, "not a result"),
    ],
    ids=["none", "cut", "newer", "deep"],
)
def test_an_unreadable_result_is_named(tmp_path, text, message):
    if text:
        (tmp_path / "metrics.json").write_text(text)
    with pytest.raises(DictembError, match=message):
        Report([tmp_path])


def test_damaged_resamples_cost_only_the_intervals(reference, tmp_path, caplog):
    run = shutil.copytree(reference / "table2" / "wordnet_sgns-0", tmp_path / "run")
    (run / "pairs.npz").write_bytes((run / "pairs.npz").read_bytes()[:900])
    assert "95% interval" not in cells(Report([run]), "Wilson 2020, Table 2", "summary")["sgns"]
    assert "damaged" in caplog.text


def test_text_stays_text_in_every_format(capsys):
    table = Table("t", ["name", "a_b"], [["[red]x|<b>_y_\n\x1b 5% & $\\z#", Best("-1.0")]])
    assert "| [red]x\\|\\<b\\>\\_y\\_  5% \\& \\$\\\\z# | **-1.0** |" in markdown(table)
    assert r"\_y\_  5\% \& \$\textbackslash{}z\# & \textbf{$-$1.0} \\" in latex(table)
    show(table)
    assert "[red]x|<b>_y_  5% & $\\z#  -1.0*" in capsys.readouterr().out


def test_a_page_is_rebuilt_between_its_markers_and_nowhere_else(reference, tmp_path):
    example = "```\r\n<!-- report nothing -->\r\n```\r\n"
    marked = "<!-- report table2 scores wordnet_cpae* -->\r\nstale\r\n<!-- end report -->\r\n"
    (page := tmp_path / "page.md").write_bytes(f"Olá\r\n{example}{marked}end".encode())
    assert pages.update(page, Report([reference]))
    text = page.read_bytes().decode()
    assert text.startswith(f"Olá\r\n{example}<!-- report table2")
    assert text.endswith("\r\n<!-- end report -->\r\nend")
    assert ("stale" in text, "sgns" in text, text.count("| wordnet |")) == (False, False, 2)
    assert not pages.update(page, Report([reference]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prose\n", "has no markers"),
        ("<!-- report table2 -->\nprose\n", "line 1: this marker is never closed"),
        (
            "<!-- report table2 -->\nprose\n<!-- report best -->\n<!-- end report -->\n",
            "line 1: .* never closed",
        ),
        ("\n<!-- report table9 -->\n<!-- end report -->\n", "line 2: .*'table9'"),
        ("<!-- report table2 score -->\n<!-- end report -->\n", "'score' is not a view"),
    ],
)
def test_a_wrong_marker_leaves_the_page_alone(reference, tmp_path, text, message):
    (page := tmp_path / "page.md").write_text(text)
    with pytest.raises(DictembError, match=message):
        pages.update(page, Report([reference]))
    assert page.read_text() == text


def test_a_plot_is_drawn_only_when_a_paper_has_the_row(reference, tmp_path):
    assert plots.plot_published([reference / "table2"], tmp_path / "ours.png")
    assert imread(tmp_path / "ours.png").std() > 0
    assert not plots.plot_published([reference / "best"], tmp_path / "none.png")
    assert not (tmp_path / "none.png").exists()

"""A program written against the first release's documentation. Add to it, and never adapt it."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import numpy as np
import openpyxl
import pytest
import yaml

import dictemb
from dictemb import DictembError, Lexicon, Match, load
from tests.compat.support import RELEASE, V1, command, train, work_in_copy

MODEL = V1 / "model-v1"
COMPONENTS = Path(__file__).with_name("components.py")
FILE = "dictionary=file dictionary.path=words.csv dictionary.language=en"
VECTORS = "pretrained=file pretrained.path=vectors.txt"
SKIPGRAM = (
    "pretrained.width=8 pretrained.window=3 pretrained.min_count=1 pretrained.sample=1 pretrained.lr=0.1 "
    "pretrained.epochs=1 pretrained.negatives=1 pretrained.definitions_only=true"
)


def under(prefix, settings):
    return " ".join(f"{prefix}.{setting}" for setting in settings.split())


def target(key, name):
    return f"{key}._target_=dictemb.{name}"


# Each is one real run: its overrides, and the kind of embedder that it saves.
RUNS = {
    "every key of the papers' model": (
        f"{FILE} {VECTORS} model=cpae_p encoder=lstm +structure=true +relations=true seed=1 force=true "
        "logger=csv recipe=fast "
        + under("encoder", "hidden=4 vocabulary=50 freeze=false standardise=true quick_start=true")
        + " encoder.bucket=true encoder.sparse=true "
        + under("recipe", "batch_size=4 min_batches=1 lr=0.01 decay=false softmax_sample=8 patience=2 ")
        + " "
        + under("trainer", "precision=32-true gradient_clip_val=1 accelerator=cpu devices=1 num_nodes=1")
        + " "
        + under("dictionary", "max_tokens=20 phrases=false vote_weights=true format=csv separator=','")
        + " "
        + under("dictionary", "encoding=utf-8 affixes=false licence=CC0 definition_language=en")
        + " dictionary.columns.word=word "
        + under("evaluation", "dev=pairs pairs=pairs.tsv missing=skip compose=true standard=false")
        + " evaluation.simverb_weight=2 "
        + under("model.finish.relations", "synonyms=1 hypernyms=1 antonyms=1 spread=1")
        + " "
        + under("model.heads", "definition.vocabulary=20 consistency.weight=2 authors.weight=0")
        + " "
        + " ".join(
            [
                target("encoder", "models.encoders.LSTMEncoder"),
                target("model.finish.relations", "models.relations.Relations"),
                *(
                    target(f"model.heads.{head.lower()}", f"models.heads.{head}Head")
                    for head in ("Definition", "Consistency", "Examples", "Tags")
                ),
            ]
        ),
        "recurrent",
    ),
    "urban": (
        "dictionary=urban dictionary.path=urban.jsonl dictionary.min_uses=1 dictionary.pretrained_on=full "
        f"dictionary.word_list=list.txt model=ae_p encoder=gru encoder.hidden=4 {SKIPGRAM} recipe=paper "
        f"model.heads.authors.weight=1 evaluation.dev=none {target('encoder', 'models.encoders.GRUEncoder')} "
        + target("model.heads.authors", "models.heads.AuthorsHead"),
        "recurrent",
    ),
    "wordnet": (
        "dictionary=wordnet dictionary.path=wordnet dictionary.multiword=true dictionary.base_senses=false "
        f"model=hill encoder=mean pretrained=wiktionary pretrained.path=wiktionary.jsonl {SKIPGRAM} "
        f"evaluation.dev=none {target('encoder', 'models.encoders.MeanEncoder')}",
        "recurrent",
    ),
    "graph": (
        "dictionary=merged dictionary.sources.wordnet.path=wordnet dictionary.sources.mine.path=words.csv "
        "model=graph evaluation.dev=label_free model.heads.contrast.temperature=0.5 "
        + under("model.encoder", "width=4 vocabulary=50 examples=0.1 shared=0.5 back_links=0.5 mix=0.5")
        + f" {target('model.encoder', 'models.graph.GraphEncoder')} "
        + target("model.heads.contrast", "models.graph.ContrastHead"),
        "bag",
    ),
    "transformer": (
        f"{FILE} model=transformer {under('model.encoder', 'model=bert device=cpu direct=0.5')} "
        + target("model.encoder", "models.transformer.TransformerEncoder"),
        "sentence",
    ),
    "transformer_plain": (
        f"{FILE} model=transformer_plain model.encoder.model=bert "
        + target("model.encoder", "models.transformer.PlainTransformerEncoder"),
        "sentence",
    ),
    "sgns": (f"{FILE} model=sgns pretrained=corpus pretrained.path=words.csv {SKIPGRAM}", "bag"),
    "glove": (
        f"dictionary=wiktionary dictionary.path=wiktionary.jsonl model=glove evaluation.dev=none "
        f"{target('model.baseline', 'baselines.glove.glove')} "
        + under(
            "model.baseline", "width=4 window=3 min_count=1 x_max=2 lr=0.1 epochs=1 definitions_only=true"
        ),
        "bag",
    ),
    "retrofit": (
        f"{FILE} {VECTORS} model=retrofit {target('model.baseline', 'baselines.retrofit.retrofit')} "
        + under("model.baseline", "keep=0.4 iterations=2 common=0.5"),
        "bag",
    ),
    "dict2vec": (
        f"{FILE} {VECTORS} model=dict2vec {target('model.baseline', 'baselines.dict2vec.dict2vec')} "
        + under("model.baseline", "strong=0.2 weak=0.2 neighbours=2 common=0.5 window=3 sample=1 negatives=1")
        + " "
        + under("model.baseline", "definitions_only=true lr=0.1 epochs=1"),
        "bag",
    ),
}
CHOICES = {
    "dictionary": "file merged urban wiktionary wordnet wordnet_wiktionary",
    "experiment": "ablation best bosc_table1 bosc_table2 bosc_table3 table2 table3",
    "logger": "csv wandb",
    "model": "ae ae_p cpae cpae_p dict2vec glove graph hill retrofit sgns transformer transformer_plain",
    "row": (RELEASE / "rows.txt").read_text(),
}


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The release's files, and its dictionary in the shapes of the three named ones."""
    work_in_copy(RELEASE, tmp_path, monkeypatch)
    rows = list(csv.DictReader(Path("words.csv").read_text("utf-8").splitlines()))
    rows = list({row["word"]: row for row in rows if row["word"].isascii()}.values())
    urban = [row | {"author": f"a{at % 2}", "thumbs_up": 3, "thumbs_down": 1} for at, row in enumerate(rows)]
    wiktionary = [
        {"word": row["word"], "pos": "noun", "lang_code": "en", "senses": [{"glosses": [row["definition"]]}]}
        for row in rows
    ]
    for name, records in (("urban", urban), ("wiktionary", wiktionary)):
        Path(f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    Path("list.txt").write_text("cat\ndog\npet\ncar\nbus\n")
    (wordnet := Path("wordnet")).mkdir()
    for part in ("verb", "adj", "adv"):
        (wordnet / f"index.{part}").touch()
        (wordnet / f"data.{part}").touch()
    lemmas = [(f"{at:08}", row["word"].replace(" ", "_"), row["definition"]) for at, row in enumerate(rows)]
    (wordnet / "index.noun").write_text("".join(f"{word} n 1 0 1 0 {at}\n" for at, word, _ in lemmas))
    (wordnet / "data.noun").write_text(
        "".join(f"{at} 05 n 01 {word} 0 000 | {text}\n" for at, word, text in lemmas)
    )


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        capsys.readouterr()
        command(*arguments)
        return capsys.readouterr().out

    return run


def trained(overrides):
    train("trainer.max_epochs=1", "hydra.run.dir=run", *overrides.split())
    return json.loads(Path("run/metrics.json").read_bytes())


def test_python():
    assert {"DictembError", "Lexicon", "Match", "load"} <= set(dictemb.__all__)
    lexicon = load(path=str(MODEL))
    assert isinstance(lexicon, Lexicon)
    assert (lexicon.vectors.dtype, lexicon.vectors.shape) == (np.float32, (len(lexicon.words), 16))
    assert lexicon.headwords == lexicon.words[:22]
    about = lexicon.about
    assert (about.model, about.language, about.definition_language) == ("tiny", "en", "en")
    assert about.sources[0]["licence"] == "CC0"
    for typed, word in {"CAT": "cat", "cats": "cat", "ACL": "Access Control List (ACL)"}.items():
        assert typed in lexicon
        assert lexicon[typed].tolist() == lexicon.vectors[lexicon.words.index(word)].tolist()
    assert lexicon["cafe"].tolist() == lexicon["café"].tolist()
    assert "motorwayless" not in lexicon
    assert lexicon["motorwayless"].any()
    with pytest.raises(KeyError) as caught:
        lexicon["motorwy"]
    assert isinstance(caught.value, DictembError)
    assert "motorway" in caught.value.suggestions

    entry = lexicon.entry(word="goose")
    assert (entry.word, entry.forms, entry.senses[0].definition) == ("goose", ("geeses",), "a water bird")
    assert lexicon.entry("animal") is None
    fields = "examples tags pos votes author source id entry_id homograph synonyms antonyms hypernyms base"
    assert all(hasattr(entry.senses[0], field) for field in [*fields.split(), "language"])
    assert np.linalg.norm(lexicon.sense_vectors(word="bank"), axis=1) == pytest.approx([1, 1], abs=1e-3)
    assert lexicon.embed(texts=["a pet", "money"], headwords=["cat", None]).shape == (2, 16)

    assert len(lexicon.similar("cat")) == len(lexicon.search("qq cat zz")) == 10
    ((word, cosine),) = lexicon.similar(word="bank", k=1, homograph=2)
    (match,) = lexicon.similar_senses(word="bank", k=1, homograph=2)
    assert (match.word, match.score) == (word, pytest.approx(cosine))
    assert word in ("river", "lake")
    query = {"text": "land by a river", "k": 1, "pos": "noun", "tag": "geography", "pattern": "b?n*"}
    ((word, score),), (match,) = lexicon.search(**query), lexicon.search_senses(**query)
    assert isinstance(match, Match)
    assert (match.word, match.score, match.sense.homograph, match.sense.entry_id) == (word, score, 2, "e2")


def test_queries_and_exports(printed, tmp_path):
    similar = json.loads(printed("similar", MODEL, "bank", "--homograph", 1, "-k", 2, "--json"))
    assert {match["word"] for match in similar} == {"coin", "loan"}
    assert "=" in printed("similar", MODEL, "--top", 1, "--", "-ing")
    filters = ["--pos", "noun", "--tag", "zoology", "--pattern", "d*", "--top", 3]
    (match,) = json.loads(printed("search", MODEL, "a pet", *filters, "--json"))
    assert (match["word"], match["sense"]["definition"]) == ("dog", "a pet animal that barks")
    assert isinstance(match["score"], float)

    for extension in ("txt", "vec", "bin", "npz", "npy", "tsv", "csv", "xlsx"):
        printed("export", MODEL, tmp_path / f"v.{extension}", "-k", 2)
    lexicon = load(MODEL)
    assert (tmp_path / "v.txt").read_text("utf-8").startswith(f"{len(lexicon.words)} 16\ncat ")
    assert np.load(tmp_path / "v.npz")["words"].tolist() == lexicon.words
    assert np.load(tmp_path / "v.npy").tolist() == lexicon.vectors.tolist()
    assert (tmp_path / "v.words.txt").exists() and (tmp_path / "v.metadata.tsv").exists()
    columns = [f"{side}{name}" for side in ("", "related_") for name in ("id", "headword", "homograph")]
    header = (tmp_path / "v.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    assert {*columns, "definition", "related_definition", "rank", "score"} <= set(header)


def test_inspect_add_and_cache(printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))
    Path("new.txt").write_bytes("a;b\nkitten;a small café cat\n-ish;an ending\n".encode("cp1252"))
    options = "--format csv --separator ; --encoding cp1252 --column word=a --column definition=b "
    options = (options + "--language en --definition-language en --no-affixes").split()
    keys = (
        "version format encoding licence columns unused entries headwords senses examples tags distinct_tags "
        "language definition_language bilingual definitions_sampled definition_words defined_words "
        "defined_share skipped warnings notes samples model reason"
    )
    found = json.loads(printed("inspect", "new.txt", *options, "--json"))
    assert set(keys.split()) <= set(found)
    assert (found["version"], found["headwords"], found["model"]) == (1, 1, "transformer")
    printed("add", MODEL, "new.txt", "larger", *options)
    assert load("larger").similar("kitten", 1)[0][0] in ("cat", "dog")

    Path("d.sfm").write_text("\\lx gato\n\\zz cat\n")
    book = openpyxl.Workbook()
    for row in (["word", "definition"], ["gato", "cat"]):
        (book["Second"] if "Second" in book else book.create_sheet("Second")).append(row)
    book.save("d.xlsx")
    for arguments in (["d.sfm", "--marker", "definition=zz"], ["d.xlsx", "--sheet", "Second"]):
        entry = json.loads(printed("inspect", *arguments, "--entries"))
        assert (entry["word"], entry["senses"][0]["definition"]) == ("gato", "cat")
    assert str(tmp_path / "cache") in printed("cache", "--clear", "--kind", "skipgram")


@pytest.mark.usefixtures("here")
def test_evaluate_and_report(printed):
    pairs = ["gru", "vectors.txt", "--pairs", "pairs.tsv", "--missing", "zero", "--json"]
    scored = json.loads(printed("evaluate", *pairs, "--common"))
    assert [scored[key] for key in ("version", "missing", "common", "composed")] == [1, "zero", True, False]
    assert {"path", "scores", "mean10", "coverage", "pairs", "intervals"} <= set(scored["results"][0])
    assert set(scored["results"][1]["against_first"]["pairs"]) == {"difference", "interval", "p"}
    assert json.loads(printed("evaluate", *pairs, "--compose"))["composed"]
    Path("described.tsv").write_text("bus\ta large road vehicle\n")
    scored = json.loads(printed("evaluate", "gru", "--descriptions", "described.tsv", "--json"))
    expected = {"median_rank": 1, "top1": 1, "top10": 1, "top100": 1}
    assert expected.items() <= scored["results"][0]["search"].items()

    views = [f"--show={view}" for view in ["summary", "scores", "coverage", "spread", "intervals", "effects"]]
    assert "| cpae_p" in printed("report", ".", *views, "--format", "markdown", "--against", "finished")
    assert r"\toprule" in printed("report", "finished", "--format", "latex")
    (row,) = csv.DictReader(printed("report", "finished", "--format", "csv").splitlines())
    assert {"pairs", "pairs_low", "pairs_high", "pairs_coverage"} <= set(row)
    Path("page.md").write_text("<!-- report copy summary -->\n<!-- end report -->\n")
    printed("report", Path.cwd(), "--update", "page.md", "--out", "report", "--format", "terminal")
    assert "| cpae_p" in Path("page.md").read_text("utf-8")
    written = {path.name for path in Path("report").iterdir()}
    assert {"report.md", "report.tex", "report.csv", "curves.png"} <= written


def test_routes():
    start = [sys.executable, "-c", "from dictemb.cli.main import main; main()"]
    arguments = ["serve", str(MODEL), "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen([*start, *arguments], stdout=subprocess.PIPE, cwd=V1) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=120) as client:
                assert "<html" in client.get("?view=similar&q=bank&homograph=2").text
                similar = client.get("api/similar?q=BANK&k=2&homograph=2").json()
                search = client.get("api/search?q=a+pet&k=1&pos=noun&tag=zoology&pattern=c*").json()
                define = client.get("api/define?q=metal+money&k=3").json()
                about = client.get("api/about").json()
                unknown, empty = client.get("api/similar?q=motorwy"), client.get("api/search?q=")
        finally:
            server.terminate()
    assert (similar["word"], similar["how"], similar["entry"]["word"]) == ("bank", "case", "bank")
    assert (search["word"], search["results"][0]["word"], len(define["results"])) == (None, "cat", 3)
    for reply in (similar, search, define):
        assert {"word", "score", "sense", "entry", "point"} <= set(reply["results"][0])
        assert all(0 <= place <= 1 for place in reply["point"])
    assert {"model", "language", "definition_language", "sources", "senses", "pos", "tags"} <= set(about)
    assert (about["headwords"], unknown.status_code, empty.status_code) == (22, 404, 400)
    assert "motorway" in unknown.json()["suggestions"] and empty.json()["error"]


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize("name", RUNS)
def test_settings_and_targets(name):
    overrides, embedder = RUNS[name]
    metrics = trained(overrides)
    keys = "run scores coverage mean10 intervals benchmarks experiment row recipe overrides data job setting"
    assert {*keys.split(), "commit", "hardware", "dev", "best_epoch", "history", "seconds"} <= set(metrics)
    assert (metrics["version"], metrics["run"]["model"]) == (1, re.search(r"\bmodel=(\w+)", overrides)[1])
    assert json.loads(Path("run/model/model.json").read_bytes())["embedder"] == embedder
    assert np.load("run/pairs.npz")["version"] == 1
    assert load("run")["cat"].any()


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize("encoder", ["Largest", "Table"])
def test_extension_points(encoder):
    heads = f"polysemy._target_={COMPONENTS}:Polysemy polysemy.weight=0.5 polysemy.limit=3 "
    heads += "lengths._target_=tests.compat.components.Lengths lengths.weight=1"
    if encoder == "Largest":
        model = f"model=cpae encoder._target_={COMPONENTS}:Largest encoder.name=largest encoder.hidden=4"
    else:
        Path("mine/model").mkdir(parents=True)
        own = {"name": "table", "pretrained": False, "encoder": {"_target_": f"{COMPONENTS}:Table"}}
        Path("mine/model/table.yaml").write_text(yaml.safe_dump(own | {"heads": {}}))
        model = "model=table"
    finish = under("model.finish.length", f"_target_={COMPONENTS}:Length length=3")
    more = "--config-dir mine" * (encoder == "Table")
    metrics = trained(f"{FILE} {model} {under('model.heads', heads)} {finish} evaluation.dev=none {more}")
    assert metrics["history"][0]["loss/polysemy"] > 0 and metrics["history"][0]["loss/lengths"] > 0
    assert np.linalg.norm(load("run")["cat"]) == pytest.approx(3, abs=1e-4)


def test_choices(capsys):
    train("--help")
    listed = dict(re.findall(r"^(\w+): (.+)", capsys.readouterr().out, re.M)[::-1])
    for group, names in CHOICES.items():
        assert set(names.split()) <= set(listed[group].split(", ")), group
    wandb = "logger=wandb logger.project=p logger.entity=e logger.offline=true"
    train("--cfg", "job", "row=wordnet_wiktionary_graph", "hydra.sweep.dir=x", *wandb.split())
    config = yaml.safe_load(capsys.readouterr().out)
    assert {"project": "p", "entity": "e", "offline": True}.items() <= config["logger"].items()
    assert config["model"]["name"] == "graph"

"""The editing commands as whole processes: on 10,000 senses, and `check` on WordNet with its recall.

python -m benchmarks.editing [WORDNET_MODEL]. Without a model, one is built, which takes minutes once.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import dictemb
from dictemb.dictionaries.locate import locate
from dictemb.editing.review.sheets import read_review, write_review
from dictemb.storage.cache import data_folder

SENSES = 10_000
SHOWN = (100, 1000, 3000, 10_000)


def timed(label, *arguments):
    command = [sys.executable, "-c", "from dictemb.cli.main import main; main()", *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
    assert printed and os.waitstatus_to_exitcode(status) == (arguments[0] == "check")
    peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    seconds, processor = time.perf_counter() - start, used.ru_utime + used.ru_stime
    print(f"{label}: {seconds:.1f} s ({processor:.1f} processor s, {peak:.0f} MB)", flush=True)
    return printed


def sample(lexicon, path, step):
    """The senses of every so many of WordNet's entries."""
    entries = map(lexicon.senses.entry, range(0, len(lexicon.headwords), step))
    rows = [(entry.word, sense.definition, sense.pos) for entry in entries for sense in entry.senses]
    assert len(rows) >= SENSES
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("word", "definition", "pos"), *rows[:SENSES]])
    return path


def prepare(model, folder):
    if not model:
        dictemb.build(locate("wordnet", None), model := folder / "wordnet", method="transformer")
    lexicon = dictemb.load(model)
    ours, other = sample(lexicon, folder / "ours.csv", 18), sample(lexicon, folder / "other.csv", 12)
    dictemb.load(ours)
    return model, ours, other


def commands(ours, other, folder):
    domains, sheet = data_folder() / "domains/SemDom.xml.gz", folder / "tags.xlsx"
    for arguments in (
        ("check", ours),
        ("topics", ours),
        ("match", ours, other),
        ("tag", ours, "--domains", domains),
    ):
        # The first run encodes what the cache lacks, such as the list's example words.
        for label in ("first run", "again")[: 1 + (arguments[0] in ("match", "tag"))]:
            timed(f"{arguments[0]}, {label}", *arguments, "--json")
    timed("tag, with a sheet", "tag", ours, "--domains", domains, "--out", sheet)
    rows = [replace(row, decision="no" if at % 5 else "yes") for at, row in enumerate(read_review(sheet))]
    write_review(sheet, rows)
    timed(f"apply, {len(rows):,} decisions", "apply", ours, sheet, folder / "copy.csv")


def wordnet(model):
    findings = json.loads(timed("check on WordNet", "check", model, "--json", "--min-score", 0.05))
    shown = [{sense["id"] for sense in each["senses"]} for each in findings if each["kind"] == "duplicate"]
    with (data_folder() / "alignment/wordnet30-merged-by-editors.tsv").open(encoding="utf-8") as stream:
        rows = csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
        merged = [{row["wn30_removed"], row["wn30_kept"]} for row in rows]
    for count in (*(count for count in SHOWN if count < len(shown)), len(shown)):
        print(
            f"{count:,} pairs shown: {sum(pair in shown[:count] for pair in merged)} of {len(merged)} merged"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        # In a process of its own, because a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            model, *samples = pool.submit(prepare, next(iter(sys.argv[1:]), None), Path(name)).result()
        commands(*samples, Path(name))
        wordnet(model)

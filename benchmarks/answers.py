"""From a glossary to an answer, as whole processes, beside sentence-transformers with the same encoder.

python -m benchmarks.answers [--no-scaling]. It exits 1 if a must is missed.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from huggingface_hub import snapshot_download

from dictemb.encoder.hub import ENGLISH, REVISIONS
from dictemb.storage.cache import data_folder

GLOSSARY = "samples/table/Cybersecurity_Glossary_A-Z.csv"
QUERY, ANSWER = "a fake server that lures intruders", "honeypot"
COMMAND = Path(sys.executable).with_name("dictemb")
REPEATS = 3


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.processor:.1f} processor s, {self.megabytes:.0f} MB)"


def measure(*arguments, cache, expected=ANSWER):
    settings = os.environ | {"DICTEMB_CACHE": str(cache), "HF_HUB_OFFLINE": "1"}
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env=settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        printed = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0 and expected in printed.lower(), printed
    peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, peak)


def typical(costs):
    costs = list(costs)
    return next(cost for cost in costs if cost.seconds == median(each.seconds for each in costs))


def write(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])
    return path


def tenfold(rows):
    """Each copy's headwords and texts differ from all others, so nothing is encoded only once."""
    for copy in range(10):
        for word, meaning in rows:
            words = meaning.split()
            yield f"{word} {copy}" if copy else word, " ".join(words[copy:] + words[:copy])


def main(folder):
    wanted = ["*.json", "vocab.txt", "model.safetensors"]
    encoder = snapshot_download(ENGLISH, revision=REVISIONS[ENGLISH], allow_patterns=wanted)
    with (data_folder() / GLOSSARY).open(encoding="utf-8", newline="") as stream:
        header, *rows = csv.reader(stream)
    file = write(folder / "glossary.csv", header, rows)

    def ours(path=file, cache="cache"):
        return measure(COMMAND, "search", path, QUERY, cache=folder / cache)

    def built():
        return measure(COMMAND, "build", file, folder / "model", cache=folder / "built", expected="senses")

    def peer():
        return measure(Path(__file__).with_name("peer.py"), encoder, file, QUERY, cache=folder)

    def edited(run):
        for row in range(REPEATS):
            rows[row][1] += " It was edited."
            write(file, header, rows)
            yield run()

    # Once each beforehand, so that neither pays for compiling its modules or for a cold disk.
    subprocess.run([sys.executable, "-c", "import sentence_transformers"], check=True)
    ours(
        write(folder / "few.csv", header, [row for row in rows if ANSWER in row[0].lower()] + rows[:30]),
        "few",
    )

    cold, peer_cold = ours(), peer()
    later, peer_later = (typical(run() for _ in range(REPEATS)) for run in (ours, peer))
    answered_again, cold_build = typical(edited(ours)), built()
    table = [
        ("File to first answer", cold, "the peer", peer_cold, 2, 4),
        ("A later answer", later, "the peer", peer_later, 5, 10),
        ("Rebuild after one edited row", typical(edited(built)), "our cold build", cold_build, 5, 10),
        ("That rebuild and an answer", answered_again, "our first answer", cold, 5, 10),
    ]
    met = []
    for work, cost, name, other, must, goal in table:
        met.append((ratio := other.seconds / cost.seconds) >= must)
        print(f"{work}: {cost}, {ratio:.1f}x as fast as {name}, {other}. Must {must}x, goal {goal}x.")
    if "--no-scaling" not in sys.argv:
        large = ours(write(folder / "large.csv", header, tenfold(rows)), "large")
        met.append((ratio := large.seconds / cold.seconds) <= 11 and large.megabytes < 1500)
        print(f"Ten times the senses: {large}, {ratio:.1f}x the time. Must 11x at most, under 1,500 MB.")
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))

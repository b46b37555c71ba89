"""From a glossary to an answer, as whole processes, beside two scripts with the same encoder.

One uses sentence-transformers, and the other the hub's int8 ONNX model.
python -m benchmarks.answers [--no-scaling] exits 1 if a must is missed.
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import httpx
from huggingface_hub import snapshot_download

from dictemb.encoder.hub import ENGLISH, REVISIONS
from dictemb.storage.cache import data_folder

GLOSSARY = "samples/table/Cybersecurity_Glossary_A-Z.csv"
QUERY, ANSWER = "a fake server that lures intruders", "honeypot"
COMMAND = Path(sys.executable).with_name("dictemb")
ONNX, ONNX_REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
REPEATS = 5


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.processor:.1f} processor s, {self.megabytes:.0f} MB)"


def environment(cache):
    settings = os.environ | {"DICTEMB_CACHE": str(cache), "HF_HUB_OFFLINE": "1"}
    settings.pop("OMP_NUM_THREADS", None)  # The ONNX script would not heed it.
    settings.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy is compiled, as the peers' are.
    return settings


def measure(*arguments, cache, expected=ANSWER):
    settings = environment(cache)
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


def while_serving(path, cache, save):
    """The seconds from each save to an answer that has it. `save` puts a mark into the answer's entry."""
    command = [COMMAND, "serve", path, "--port", "0"]
    settings = environment(cache)
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline().decode())[0]
            for number in range(1 + REPEATS):
                save(mark := f"Revision {number}.")
                start = time.perf_counter()
                while mark not in httpx.get(f"{address}api/search", params={"q": QUERY}, timeout=60).text:
                    assert time.perf_counter() - start < 60
                if number:  # The first also waits for the server's start.
                    yield time.perf_counter() - start
        finally:
            server.terminate()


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
    wanted = ["*.json", "vocab.txt", "model.safetensors", "onnx/model_quantized.onnx"]
    encoders = {
        "peer.py": snapshot_download(ENGLISH, revision=REVISIONS[ENGLISH], allow_patterns=wanted[:-1]),
        "peer_onnx.py": snapshot_download(ONNX, revision=ONNX_REVISION, allow_patterns=wanted),
    }
    with (data_folder() / GLOSSARY).open(encoding="utf-8", newline="") as stream:
        header, *rows = csv.reader(stream)
    file = write(folder / "glossary.csv", header, rows)

    def ours(path=file, cache="cache"):
        return measure(COMMAND, "search", path, QUERY, cache=folder / cache)

    def peer(script, path=file):
        return measure(Path(__file__).with_name(script), encoders[script], path, QUERY, cache=folder)

    def all_three(path=file, cache="cache"):
        return ours(path, cache), *(peer(script, path) for script in encoders)

    def changed(rows, path=file, cache="cache"):
        """The costs after an edit to one row, and after an insertion."""
        edited = [[rows[0][0], f"In short, {rows[0][1]}"], *rows[1:]]
        inserted = [*rows[:9], ["Decoy Number", "A false account, kept as bait 2 times."], *rows[9:]]
        return [ours(write(path, header, each), cache) for each in (edited, inserted)]

    def one_round():
        """In turns, so that a slow spell of the machine falls on all alike."""
        shutil.rmtree(folder / "cache", ignore_errors=True)
        for saved in folder.glob("*.npy"):
            saved.unlink()
        write(file, header, rows)
        first, after_changes = ours(), changed(rows)
        write(file, header, rows)
        return first, *after_changes, *map(peer, encoders), *all_three()

    # Once each beforehand, so that none pays for compiling its modules or for a cold disk.
    few = [row for row in rows if ANSWER in row[0].lower()] + rows[:30]
    all_three(write(folder / "few.csv", header, few), "few")
    changed(few, folder / "few.csv", "few")

    costs = map(typical, zip(*(one_round() for _ in range(REPEATS)), strict=True))
    cold, after_edit, after_insertion, peer_cold, onnx_cold, later, peer_later, onnx_later = costs
    as_later = cold.seconds / later.seconds
    table = [
        ("File to first answer", cold, "sentence-transformers", peer_cold, 2.5, 4),
        ("File to first answer", cold, "the ONNX script", onnx_cold, 1.4, 2),
        ("A later answer", later, "sentence-transformers", peer_later, 5, 10),
        ("Edit one row, then an answer", after_edit, "our first answer", cold, 10, as_later),
        ("Insert one row, then an answer", after_insertion, "our first answer", cold, 10, as_later),
    ]
    met = []
    for work, cost, name, other, must, goal in table:
        met.append((ratio := other.seconds / cost.seconds) >= must)
        print(f"{work}: {cost}, {ratio:.2f}x as fast as {name}, {other}. Must {must}x, goal {goal:.3g}x.")
    print(f"A later answer of the ONNX script: {onnx_later}.", flush=True)

    def save(mark):
        write(
            file,
            header,
            [[word, f"{text} {mark}" if word.lower() == ANSWER else text] for word, text in rows],
        )

    served = median(while_serving(file, folder / "cache", save))
    print(f"Edit one row while `serve` runs: {served:.2f} s, {cold.seconds / served:.2f}x our first answer.")
    if "--no-scaling" not in sys.argv:
        large = ours(write(folder / "large.csv", header, tenfold(rows)), "large")
        met.append((ratio := large.seconds / cold.seconds) <= 11 and large.megabytes < 1500)
        print(f"Ten times the senses: {large}, {ratio:.1f}x the time. Must 11x at most, under 1,500 MB.")
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))

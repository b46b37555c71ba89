"""Time and memory against a generated dictionary's size.

python -m benchmarks.scaling         prepares and trains one epoch at 1x and 10x WordNet's size
python -m benchmarks.scaling urban   prepares one of the full Urban Dictionary's size
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from dictemb.progress import track

# Headwords, senses, and tokens in a definition and in an example.
WORDNET = (83_000, 139_000, 10, 3)
URBAN = (2_000_000, 3_500_000, 34, 22)
PREPARE = """
import sys
from dictemb.data.sources.choice import open_dictionary
urban = open_dictionary({"name": "urban", "path": sys.argv[1], "language": "en", "min_uses": 500})
print(f"{urban.unfiltered().counts.sum():,} tokens; {len(urban.corpus):,} common headwords")
"""


def generate(path, headwords, senses, definition, example):
    """Words follow Zipf's law, and a headword's senses are scattered over the file."""
    rng = np.random.default_rng(0)
    names = np.array([f"w{number:x}" for number in range(headwords)], object)
    owners = rng.permutation(
        np.concatenate([np.arange(headwords), rng.integers(0, headwords, senses - headwords)])
    )
    blocks = np.array_split(owners, senses // 10_000)
    with path.open("w", encoding="ascii") as lines:
        for block in track(blocks, "Generating", len(blocks)):
            cuts = 1 + rng.poisson(definition - 1, len(block))
            ends = cuts + rng.poisson(3 * example, len(block)) * (rng.random(len(block)) < 1 / 3)
            texts = names[(headwords ** rng.random((len(block), ends.max()))).astype(int) - 1].tolist()
            for owner, text, cut, end in zip(block, texts, cuts, ends, strict=True):
                record = {
                    "word": names[owner],
                    "definition": " ".join(text[:cut]),
                    "example": " ".join(text[cut:end]),
                }
                lines.write(json.dumps(record) + "\n")


def measure(folder, *arguments):
    """Wall seconds, processor seconds and peak gigabytes of a Python process with a cold cache."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], env=os.environ | {"DICTEMB_CACHE": str(folder)})
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    peak = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak


def run(size, train):
    with tempfile.TemporaryDirectory() as name:
        generate(path := Path(name) / "generated.jsonl", *size)
        if not train:
            return measure(name, "-c", PREPARE, path)
        options = ["model=cpae", "trainer.max_epochs=1", "evaluation.dev=none", f"hydra.run.dir={name}/run"]
        source = ["dictionary=file", f"dictionary.path={path}", "dictionary.language=en"]
        return measure(name, "-m", "dictemb.train", *source, *options)


if __name__ == "__main__":
    if sys.argv[1:] == ["urban"]:
        print(
            "Prepared in {:.0f} s ({:.0f} processor s) and {:.2f} GB (target 8 GB)".format(*run(URBAN, False))
        )
    else:
        one, ten = (run((scale * WORDNET[0], scale * WORDNET[1], *WORDNET[2:]), True) for scale in (1, 10))
        for name, small, large, target in zip(
            ("seconds", "processor s", "GB"), one, ten, (12, 12, 5), strict=True
        ):
            print(f"{name}: {small:.2f} at 1x, {large:.2f} at 10x: {large / small:.1f}x (target {target}x)")

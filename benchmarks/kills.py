"""Kill a small run at random moments, and resume it each time: python -m benchmarks.kills [COUNT]"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import torch

import dictemb
from dictemb.storage.atomic import PARTIAL, remove
from dictemb.storage.cache import entries
from dictemb.training.runs.command import launch
from tests import toy
from tests.training import killing

SIGNALS = (signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT)
# Each stage begins when a file of this pattern appears.
STAGES = {
    "preparation": "run/config.yaml",
    "skip-gram": "cache/derived/*skipgram-*",
    "training": "cache/derived/skipgram-*/manifest.json",
    "saving": "run/checkpoints/*best.ckpt",
}


def start(folder):
    options = [
        *toy.source(folder.parent / "words.jsonl"),
        "model=cpae_p",
        *toy.QUICK,
        *toy.NARROW,
        "+structure=true",
    ]
    os.environ["DICTEMB_CACHE"] = str(folder / "cache")
    process = killing.start([*options, f"hydra.run.dir={folder / 'run'}"], folder / "run/config.yaml")
    return process, options


def wait_for(folder, pattern):
    while not any(folder.glob(pattern)):
        time.sleep(0.001)
    return time.perf_counter()


def main(root, count):
    toy.write_dictionary(root / "words.jsonl")
    process, _ = start(root / "timed")
    moments = [wait_for(root / "timed", pattern) for pattern in (*STAGES.values(), "run/metrics.json")]
    process.said()
    rng, hit, drafts, lengths = random.Random(0), Counter(), 0, np.diff(moments)
    while (number := hit.total()) < count:
        folder, stage = root / str(number), number % len(STAGES)
        process, options = start(folder)
        wait_for(folder, list(STAGES.values())[stage])
        said = killing.stop(process, rng.uniform(0, lengths[stage]), rng.choice(SIGNALS))
        assert "Traceback" not in said, said
        if (folder / "run/metrics.json").exists():
            # It came too late to count.
            lengths[stage] /= 2
            remove(folder)
            continue
        begun = [name for name, pattern in STAGES.items() if any(folder.glob(pattern))]
        hit[begun[-1]] += 1
        drafts += any(folder.rglob(f"{PARTIAL}*"))
        killing.assert_nothing_damaged(folder / "run", folder / "cache")
        launch([f"resume={folder / 'run'}"])
        launch([*options, f"hydra.run.dir={folder / 'whole'}"])
        assert np.array_equal(dictemb.load(folder / "run").vectors, dictemb.load(folder / "whole").vectors)
        assert entries() and not any(folder.rglob(f"{PARTIAL}*"))
        remove(folder)
    print(
        f"{count} resumed runs equal unbroken ones. Stopped during {dict(hit)}; "
        f"{drafts} in the middle of a write."
    )


if __name__ == "__main__":
    torch.set_num_threads(1)  # as the stopped runs have
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), int(sys.argv[1]) if sys.argv[1:] else 30)

"""How much sooner than the paper's recipe does CPAE-P on WordNet reach a dev score of 56?

python -m benchmarks.recipes [SEEDS [VARIANT ...]] times each variant in a process of its own, from a cold
cache, so start-up, reading, pretraining and dev scoring all count. `paper` takes most of the time.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import mean

from dictemb.training.ahead import reading_ahead

DEV, TARGET = 56, 25
VARIANTS = {
    "paper": ["recipe=paper", "trainer.max_epochs=12"],
    "fast": [],
    "warm": ["recipe=warm"],
    "spectral": ["recipe=warm", "pretrained=spectral"],
    "brief": [
        "recipe=warm",
        "pretrained=spectral",
        "trainer.max_epochs=1",
        "trainer.limit_train_batches=0.2",
    ],
}


def until_reached(began, *overrides):
    """Prints the seconds since `began` and those of the epochs alone, and leaves before anything is saved."""
    from pytorch_lightning import Callback

    import dictemb

    class Reached(Callback):
        def on_train_start(self, trainer, model):
            self.started = time.time()

        def on_train_epoch_end(self, trainer, model):
            if trainer.callback_metrics["dev"] >= DEV:
                print(json.dumps([time.time() - float(began), time.time() - self.started]), flush=True)
                os._exit(0)

    dictemb.fit(overrides, callbacks=[Reached()])
    print("null")


def timed(variant, seed):
    with tempfile.TemporaryDirectory() as folder:
        overrides = [*VARIANTS[variant], f"seed={seed}", f"hydra.run.dir={folder}/run"]
        command = [sys.executable, "-m", __spec__.name, "--one", str(time.time()), *overrides]
        env = os.environ | {"DICTEMB_CACHE": f"{folder}/cache"}
        return json.loads(subprocess.check_output(command, env=env, text=True).splitlines()[-1])


def main(seeds="3", *variants):
    means = {}
    for variant in variants or VARIANTS:
        if None in (runs := [timed(variant, seed) for seed in range(int(seeds))]):
            print(f"{variant}: {runs.count(None)} of {seeds} seeds never reach {DEV}")
            continue
        whole, epochs = means[variant] = [mean(column) for column in zip(*runs, strict=True)]
        line = f"{variant}: {DEV} after {whole:.0f} s, of which {epochs:.0f} s in epochs ({seeds} seeds)"
        if variant != "paper" and (paper := means.get("paper")):
            line += f": {paper[0] / whole:.1f}x sooner, {paper[1] / epochs:.1f}x in epochs (goal {TARGET}x)"
        print(line, flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        with reading_ahead(sys.argv[3:]):  # as `python -m dictemb.train` does
            until_reached(*sys.argv[2:])
    else:
        main(*sys.argv[1:])

"""Does the label-free score pick as good an epoch as MEN and SimVerb do?

python -m benchmarks.stopping [MODEL ...] trains each once on WordNet, and scores every epoch both ways.
"""

import sys

from pytorch_lightning import Callback

from benchmarks.support import fitted
from dictemb.evaluation.benchmarks import DEV, load_standard
from dictemb.evaluation.scoring import mean10
from dictemb.training.dev_scores import RatedPairs


class Rated(Callback):
    def __init__(self):
        self.score, self.epochs = RatedPairs(list(load_standard().values()), {}, "mean"), []

    def on_train_epoch_end(self, trainer, model):
        rhos = self.score(model)
        self.epochs.append({"rated": sum(rhos[key] for key in DEV) / 2, "mean10": mean10(rhos)})


if __name__ == "__main__":
    for name in sys.argv[1:] or ["cpae_p", "cpae", "graph"]:
        _, history = fitted(f"model={name}", "evaluation.dev=label_free", callbacks=[watch := Rated()])
        epochs = [one | other for one, other in zip(history, watch.epochs, strict=True)]
        free, rated = (max(epochs, key=lambda epoch: epoch[key]) for key in ("label_free", "rated"))
        print(
            f"{name}: label-free picks epoch {free['epoch']}, mean10 {free['mean10']:.1f}. "
            f"MEN and SimVerb pick epoch {rated['epoch']}, mean10 {rated['mean10']:.1f} (target: within 1)."
        )

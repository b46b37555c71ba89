"""Does the label-free score pick as good an epoch as MEN and SimVerb do?

python -m tests.speed.stopping [MODEL ...] trains each once on WordNet, and scores every epoch both ways.
"""

import sys

from dictemb.data.sources.choice import open_dictionary
from dictemb.evaluation.benchmarks import DEV
from dictemb.evaluation.scoring import mean10
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import composed
from dictemb.training.console import set_up_console
from dictemb.training.dev_scores import RatedPairs
from dictemb.training.protocol import settle
from tests.speed.support import fitted


def history(name):
    settings = checked(composed([f"model={name}", "evaluation.dev=label_free"]), ())
    wordnet = open_dictionary(settings.dictionary)
    protocol = settle(settings.evaluation, wordnet)
    rated = RatedPairs(list(protocol.benchmarks.values()), {}, settings.evaluation.missing)

    def both(model):
        rhos = rated(model)
        return protocol.dev(model) | {"rated": sum(rhos[key] for key in DEV) / 2, "mean10": mean10(rhos)}

    return fitted(settings, wordnet, protocol, both)[1]


if __name__ == "__main__":
    set_up_console()
    for name in sys.argv[1:] or ["cpae_p", "cpae", "graph"]:
        epochs = history(name)
        free, rated = (max(epochs, key=lambda epoch: epoch[key]) for key in ("label_free", "rated"))
        print(
            f"{name}: label-free picks epoch {free['epoch']}, mean10 {free['mean10']:.1f}. "
            f"MEN and SimVerb pick epoch {rated['epoch']}, mean10 {rated['mean10']:.1f} (target: within 1)."
        )

"""Whether each of two definitions follows from the other. A paraphrase does, and a sister term's does not."""

import logging
from functools import cache

import numpy as np

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.wording import opening
from dictemb.editing.fitter import Evidence
from dictemb.encoder.inference import VERDICTS, Inference
from dictemb.errors import DictembError
from dictemb.vectors import Places, Scores

log = logging.getLogger(__name__)

LEAST = 0.03  # the chance from which a pair is read
PAIRS, SHARE = 100, 0.1  # that are read at most: so many, and so many more for each meaning

_network = cache(Inference)


def worth_reading(checked: CheckContext, chances: Scores) -> Places:
    """The network reads only English, and takes as long over a pair as the encoder over ten definitions."""
    most = int(PAIRS + SHARE * len(checked.meanings)) * bool(
        checked.encoder and checked.senses.language == "en"
    )
    best = np.argsort(-chances, kind="stable")[:most]
    return best[chances[best] >= LEAST]


def entailment(checked: CheckContext, left: Places, right: Places) -> Evidence | None:
    if not len(left):
        return None
    try:
        network = _network()
    except DictembError as error:
        cause = str(error).partition(". Or copy")[0]
        log.warning("%s. Without it, fewer duplicates under two names are found.", cause)
        return None
    one, other = (
        [f"{checked.refs[checked.firsts[at]].word}: {opening(checked.texts[at])}" for at in side]
        for side in (left, right)
    )
    both = network(one + other, other + one).reshape(2, len(left), len(VERDICTS))
    return {
        f"{verdict}, {way}": scores[:, at]
        for way, scores in (("one way", both.max(0)), ("both ways", both.min(0)))
        for at, verdict in enumerate(VERDICTS)
    }

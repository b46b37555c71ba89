"""What a run trains on and what judges it, settled before any training."""

import logging
from dataclasses import dataclass, field

import numpy as np

from dictemb.data.corpus import Corpus
from dictemb.data.held_out import hold_out
from dictemb.data.ragged import Ints
from dictemb.data.sources.base import Dictionary
from dictemb.data.unseen import split_by_definitions
from dictemb.errors import DictembError
from dictemb.evaluation.benchmarks import DEV, Benchmark, load_standard, read_pairs
from dictemb.evaluation.scoring import Space
from dictemb.text.tokens import primary
from dictemb.training.config.settings import Evaluation
from dictemb.training.dev_scores import DevScore, LabelFree, RatedPairs, ValidationLoss

log = logging.getLogger(__name__)


@dataclass
class Protocol:
    kind: str
    benchmarks: dict[str, Benchmark]  # scored at the end
    corpus: Corpus  # without what is held out
    text: Corpus  # to pretrain on
    rows: Ints  # the headwords to fit
    dev: DevScore | None = None
    unseen: list[str] = field(default_factory=list)  # headwords whose definitions were not trained on


def settle(evaluation: Evaluation, dictionary: Dictionary) -> Protocol:
    corpus, text = dictionary.corpus, dictionary.pretraining_corpus()
    english = primary(corpus.language) == "en"
    benchmarks = (
        load_standard() if (evaluation.standard and english) or evaluation.dev == "benchmarks" else {}
    )
    own = [read_pairs(evaluation.pairs)] if evaluation.pairs else []
    standard = [benchmarks[key] for key in DEV if key in benchmarks]
    kind: str = evaluation.dev
    if kind == "auto":
        kind = "pairs" if own else "benchmarks" if len(standard) == len(DEV) else "label_free"
        if kind == "label_free" and evaluation.standard and english:
            log.warning("MEN and SimVerb are not at hand, so the label-free score chooses the epoch.")
    if kind == "benchmarks" and len(standard) < len(DEV):
        raise DictembError("evaluation.dev=benchmarks needs MEN and SimVerb. Use evaluation.dev=label_free.")
    _check_coverage(own + standard * (kind == "benchmarks"), corpus)

    benchmarks |= {each.key + "_own" * (each.key in benchmarks): each for each in own}
    protocol = Protocol(kind, benchmarks, corpus, text, np.arange(len(corpus)))
    if kind in ("pairs", "benchmarks"):
        weights = {"simverb_dev": evaluation.simverb_weight}
        protocol.dev = RatedPairs(own if kind == "pairs" else standard, weights, evaluation.missing)
    elif kind == "unseen":
        split = split_by_definitions(corpus)
        protocol.corpus = protocol.text = split.removed_from(corpus)
        protocol.rows, protocol.dev = split.train, ValidationLoss(split.validation)
        protocol.unseen = [corpus.words[row] for row in split.test]
    elif kind == "label_free":
        if (held := hold_out(corpus)).rows:
            protocol.corpus, protocol.text = (
                held.removed_from(corpus, corpus),
                held.removed_from(text, corpus),
            )
            protocol.dev = LabelFree(held, len(corpus))
        else:
            log.warning("No entry is long enough to hold text out, so the last epoch is kept.")
    return protocol


def _check_coverage(benchmarks: list[Benchmark], corpus: Corpus) -> None:
    words = corpus.words if corpus.bilingual else corpus.words + corpus.tokens
    space = Space(words, np.empty((len(words), 0), np.float32))
    for benchmark in benchmarks:
        if not space.covers(benchmark).any():
            raise DictembError(
                f"No pair of {benchmark.key} has both its words in the dictionary, so it cannot score this "
                "run. Give pairs in the dictionary's words with evaluation.pairs=FILE, "
                "or use evaluation.dev=label_free."
            )

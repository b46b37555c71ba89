"""What a run trains on and what judges it, settled before any training."""

import logging
import zlib
from dataclasses import dataclass, field

import numpy as np

from dictemb.data.corpus import Corpus
from dictemb.data.held_out import hold_out
from dictemb.data.ragged import Ints
from dictemb.data.sources.base import Dictionary
from dictemb.data.unseen import split_by_definitions
from dictemb.errors import DictembError
from dictemb.evaluation.benchmarks import DEV, STANDARD, Benchmark, load_standard, read_pairs
from dictemb.evaluation.leaks import tuned_on
from dictemb.evaluation.scoring import Space
from dictemb.storage.cache import digest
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

    @property
    def signature(self) -> dict[str, str]:
        """Equal where a checkpoint's rows stand for the same words, and its dev scores for the same test."""
        corpus = self.corpus
        sums = [zlib.crc32(text.values.data) for text in (corpus.definitions, corpus.examples)]
        return {"dev": self.kind, "text": digest([corpus.words, corpus.tokens, sums])}


def settle(evaluation: Evaluation, dictionary: Dictionary, earlier: str | None = None) -> Protocol:
    """`earlier` is the kind of dev score that the run had before it was interrupted."""
    corpus, text = dictionary.corpus, dictionary.pretraining_corpus()
    wanted = wants_standard(evaluation, corpus.language)
    benchmarks, own = load_standard() if wanted else {}, own_pairs(evaluation)
    standard = [benchmarks[key] for key in DEV if key in benchmarks]
    kind: str = earlier or evaluation.dev
    if kind == "auto":
        # The first few headwords of a dictionary would cover next to none of the rated pairs.
        usable = len(standard) == len(DEV) and not dictionary.limit
        kind = "pairs" if own else "benchmarks" if usable else "label_free"
        if kind == "label_free" and wanted and len(standard) < len(DEV):
            log.warning("MEN and SimVerb are not at hand, so the label-free score chooses the epoch.")
    if kind == "benchmarks" and len(standard) < len(DEV):
        raise DictembError("evaluation.dev=benchmarks needs MEN and SimVerb. Use evaluation.dev=label_free.")
    _check_coverage(own + standard * (kind == "benchmarks"), corpus)

    benchmarks = with_own(benchmarks, own)
    if kind == "pairs" and (tests := tuned_on(benchmarks)):
        log.warning(
            "evaluation.pairs holds pairs of the test set %s and chooses the epoch, so those scores will "
            "not be held out. To only score a set, give it to `dictemb evaluate`.",
            ", ".join(tests),
        )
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


def wants_standard(evaluation: Evaluation, language: str | None) -> bool:
    return (evaluation.standard and primary(language) == "en") or evaluation.dev == "benchmarks"


def own_pairs(evaluation: Evaluation) -> list[Benchmark]:
    return [read_pairs(evaluation.pairs)] if evaluation.pairs else []


def with_own(standard: dict[str, Benchmark], own: list[Benchmark]) -> dict[str, Benchmark]:
    return standard | {each.key + "_own" * (each.key in STANDARD): each for each in own}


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

"""The stages of a run: prepare, start vectors, fit, finish, save, score."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pytorch_lightning.loggers import Logger

from dictemb.building.saving import save_model
from dictemb.data.corpus import Corpus
from dictemb.data.sources.choice import open_dictionary
from dictemb.errors import DictembError
from dictemb.evaluation.results import print_scores, write_results
from dictemb.storage.atomic import remove
from dictemb.training.callbacks import KeepBest
from dictemb.training.config.settings import Model
from dictemb.training.loggers import log_scores
from dictemb.training.protocol import settle
from dictemb.training.runs.job import Job
from dictemb.training.runs.record import description, final_scores
from dictemb.training.start_vectors import start_vectors
from dictemb.training.trainer import LAST, build_model, build_trainer, finishing_steps, fit

log = logging.getLogger(__name__)

SMALL_TOKENS = 100_000


def train(job: Job, folder: Path, logger: Logger | None) -> None:
    """Run the job, or what is left of it. Without a logger this is a helper rank, which only fits."""
    settings, seconds = job.settings, {"prepare": 0.0, "pretrain": 0.0, "fit": 0.0}
    began, cpu_began = time.perf_counter(), time.process_time()
    keeper = KeepBest(None, settings.recipe.patience)
    trainer = build_trainer(job, folder, keeper, logger or False)

    with _timed(seconds, "prepare"):
        dictionary = open_dictionary(settings.dictionary)
        _introduce(dictionary.corpus, settings.model)
        protocol = settle(settings.evaluation, dictionary)
        keeper.dev = protocol.dev
    with _timed(seconds, "pretrain"):
        start = start_vectors(settings, protocol.corpus, protocol.text)
        model = build_model(settings, protocol.corpus, start)
    with _timed(seconds, "fit"):
        diverged = fit(trainer, keeper, model, dictionary, protocol, settings) if model.heads else None
    if logger is None:
        return

    record: dict[str, Any] = {
        "dev": protocol.kind,
        "best_epoch": keeper.best_epoch,
        "history": keeper.history,
    }
    if protocol.kind == "label_free" and protocol.dev:
        record["label_free"] = protocol.dev(model)["label_free"]
    if protocol.corpus is not dictionary.corpus:
        model.encoder.read(dictionary.corpus)
        model.finish = finishing_steps(settings, dictionary.corpus, model.encoder)
    vectors = model.vectors()
    with model.evaluating():
        save_model(folder / "model", settings.model.name, dictionary, model.encoder, vectors)
    if diverged:
        raise DictembError(f"{diverged} The best epoch, {keeper.best_epoch}, is kept in {folder / 'model'}.")

    scores, extra = final_scores(settings.evaluation, protocol, model.encoder.words, vectors)
    record["seconds"] = seconds | {
        "total": time.perf_counter() - began,
        "cpu": time.process_time() - cpu_began,
    }
    record = description(job, dictionary) | extra | record
    metrics = write_results(folder, scores, protocol.benchmarks, record)
    remove(folder / LAST)
    log_scores(logger, metrics)
    print_scores(metrics)
    log.info("Saved in %s, after %.0f s", folder, metrics["seconds"]["total"])


def _introduce(corpus: Corpus, model: Model) -> None:
    tokens = int(corpus.counts.sum())
    log.info(
        "%s headwords, %s senses, %s tokens",
        *(f"{n:,}" for n in (len(corpus), len(corpus.definitions), tokens)),
    )
    for note in corpus.notes:
        log.warning("%s", note)
    if not tokens:
        raise DictembError(
            "No definition holds a word. Check how the file is read with `dictemb inspect FILE`."
        )
    if tokens < SMALL_TOKENS and not model.name.startswith("transformer"):
        log.warning(
            "This is too little text for model=%s to learn a language from, so expect weak vectors. "
            'model=transformer suits it better, and needs: pip install ".[transformer]"',
            model.name,
        )


@contextmanager
def _timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    seconds[stage] = time.perf_counter() - began

"""The stages of a run: prepare, start vectors, fit, finish, save, score."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pytorch_lightning import Callback
from pytorch_lightning.loggers import Logger

from dictemb.building.saving import save_model
from dictemb.data.corpus import NO_VOTES, Corpus
from dictemb.data.sources.choice import open_dictionary
from dictemb.errors import DictembError
from dictemb.evaluation.results import write_results
from dictemb.storage.atomic import remove
from dictemb.training.callbacks import Average, KeepBest
from dictemb.training.checkpoints import BEST, DATA, LAST, read_checkpoint
from dictemb.training.clock import Clock
from dictemb.training.config.overrides import key_of
from dictemb.training.config.settings import Model
from dictemb.training.datamodule import DictionaryData
from dictemb.training.loggers import log_scores
from dictemb.training.module import DictionaryModel
from dictemb.training.protocol import settle
from dictemb.training.runs.job import Job
from dictemb.training.runs.record import description, final_scores
from dictemb.training.start_weights import Earlier
from dictemb.training.trainer import build_trainer, fit

log = logging.getLogger(__name__)

SMALL_TOKENS = 100_000


class Fitted(NamedTuple):
    module: DictionaryModel
    datamodule: DictionaryData


def train(job: Job, folder: Path, work: Path, logger: Logger | None, callbacks: Sequence[Callback]) -> Fitted:
    """Run the job, or what is left of it, and write its result to `work`.

    Without a logger this is a helper rank, which only fits.
    """
    settings, clock = job.settings, Clock()
    recipe, diverged = settings.recipe, None
    keeper = KeepBest(recipe.patience, Average(recipe.average) if recipe.average else None, recipe.keep_last)
    trainer = build_trainer(job, folder, work, keeper, logger, callbacks)
    earlier = Earlier(job, folder, work)
    clock.add(earlier.seconds)

    with clock.stage("prepare"):
        dictionary = open_dictionary(settings.dictionary)
        _introduce(dictionary.corpus, settings.model)
        protocol = settle(settings.evaluation, dictionary, earlier.dev)
        keeper.dev = protocol.dev
    with clock.stage("pretrain"):
        model = DictionaryModel.of(settings, protocol)
        model.clock = clock
        data = DictionaryData.of(settings, dictionary, model.encoder, protocol.rows)
    if idle := [key for key in _idle(job, model, dictionary.corpus) if key not in job.no_effect]:
        log.warning("This dictionary has nothing for %s, so that has no effect.", ", ".join(idle))
    with clock.stage("fit"):
        if model.heads:
            diverged = fit(trainer, keeper, model, data, work, earlier.restore(trainer, keeper, model))
    if logger is None:
        return Fitted(model, data)

    record: dict[str, Any] = {
        "no_effect": job.no_effect + idle,
        "dev": protocol.kind,
        "best_epoch": keeper.best_epoch,
        "best_dev": keeper.best_dev,
        "history": keeper.history,
    }
    if protocol.kind == "label_free" and protocol.dev:
        record["label_free"] = protocol.dev(model)["label_free"]
    model.put_back(settings, dictionary.corpus)
    vectors = model.vectors()
    with model.evaluating():
        save_model(work / "model", settings.model.name, dictionary, model.encoder, vectors)
    if diverged:
        raise DictembError(f"{diverged} The best epoch, {keeper.best_epoch}, is kept in {work / 'model'}.")

    words, language = model.encoder.words, dictionary.corpus.language
    scores, extra = final_scores(settings.evaluation, protocol.benchmarks, words, vectors, language)
    record = description(job, dictionary) | extra | record | {"seconds": clock.read()}
    metrics = write_results(work, scores, protocol.benchmarks, record, protocol.unseen)
    remove(work / LAST)
    log_scores(logger, metrics)
    return Fitted(model, data)


def restored(job: Job, folder: Path) -> Fitted:
    """What `train` returned for a job that is finished."""
    settings, dictionary = job.settings, open_dictionary(job.settings.dictionary)
    best = read_checkpoint(folder / BEST) if settings.model.heads else {}
    protocol = settle(settings.evaluation, dictionary, best.get(DATA, {}).get("dev"))
    model = DictionaryModel.of(settings, protocol)
    if best:
        model.take_whole(best, folder / BEST, dictionary)
    model.put_back(settings, dictionary.corpus)
    return Fitted(model, DictionaryData.of(settings, dictionary, model.encoder, protocol.rows))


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
            "model=transformer suits it better.",
            model.name,
        )


def _idle(job: Job, model: DictionaryModel, corpus: Corpus) -> Iterator[str]:
    """Settings that would change this model, but not on this dictionary."""
    settings = job.settings
    absent = set(settings.model.heads) - set(model.heads)
    if settings.structure and {"examples", "tags"} <= absent:
        yield "structure"
    senses = (sense for entry in corpus.entries() for sense in entry.senses)
    if settings.relations and not any(each.synonyms or each.antonyms or each.hypernyms for each in senses):
        yield "relations"
    if settings.dictionary.get("vote_weights") and (corpus.votes == NO_VOTES).all():
        yield "dictionary.vote_weights"
    prefixes = tuple(f"model.heads.{name}." for name in absent)
    yield from (key for key in map(key_of, job.overrides) if key.startswith(prefixes))

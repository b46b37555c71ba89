"""Scoring a finished run on the standard sets that could not be downloaded when it ran."""

import logging
from collections.abc import Mapping
from pathlib import Path

from dictemb.data.sources.choice import open_dictionary
from dictemb.data.unseen import split_by_definitions
from dictemb.evaluation.benchmarks import DEV, STANDARD, load_standard
from dictemb.evaluation.metrics import Metrics
from dictemb.evaluation.results import write_results
from dictemb.lexicon.store.model import Stored
from dictemb.training.protocol import own_pairs, wants_standard, with_own
from dictemb.training.runs.folder import MODEL, locked
from dictemb.training.runs.job import Job
from dictemb.training.runs.record import final_scores

log = logging.getLogger(__name__)


def score_again(jobs: Mapping[Path, Job]) -> None:
    """Of these finished jobs, those that lack a set get every set that can be had now."""
    lacking = {folder: keys for folder, job in jobs.items() if (keys := _lacking(job, folder))}
    standard = load_standard() if lacking else {}
    for folder, keys in lacking.items():
        if not keys & set(standard):
            continue
        settings = jobs[folder].settings
        saved, metrics = Stored(folder / MODEL).vocabulary, Metrics.read(folder)
        benchmarks, unseen = with_own(standard, own_pairs(settings.evaluation)), []
        if metrics.dev == "unseen":
            corpus = open_dictionary(settings.dictionary).corpus
            unseen = [corpus.words[row] for row in split_by_definitions(corpus).test]
        scores, extra = final_scores(
            settings.evaluation, benchmarks, saved.words, saved.vectors[:], saved.about.language
        )
        with locked(folder):
            write_results(folder, scores, benchmarks, metrics.as_json() | extra, unseen)
        log.info("%s is now scored on %d more sets.", folder, len(keys & set(standard)))
        if settings.evaluation.dev == "auto" and metrics.dev == "label_free" and keys & set(DEV):
            log.warning("The label-free score chose its epoch. force=true trains it with MEN and SimVerb.")
    if waiting := sum(bool(keys - set(standard)) for keys in lacking.values()):
        log.warning("Runs that still lack scores: %d. The same sweep, or resume=RUN, tries again.", waiting)


def _lacking(job: Job, folder: Path) -> set[str]:
    evaluation, keys = job.settings.evaluation, set(STANDARD) - set(Metrics.read(folder).benchmarks)
    if not (keys and wants_standard(evaluation, "en") and (folder / MODEL).exists()):
        return set()
    return keys if wants_standard(evaluation, Stored(folder / MODEL).about.language) else set()

"""A run's folder: who may write to it, and what is left there after a failure or a signal.

It may hold the user's files too, so only files with our names are ever replaced, and logs are only added.
"""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pytorch_lightning import Callback
from pytorch_lightning.utilities import rank_zero_only

from dictemb.errors import DictembError, explain
from dictemb.evaluation.metrics import FAILURE, METRICS, PAIRS, Failure, Metrics
from dictemb.evaluation.results import print_scores
from dictemb.lexicon.store.folder import FILES, MANIFEST, PACKED_ENTRIES
from dictemb.storage.atomic import PARTIAL, remove
from dictemb.training.checkpoints import BEST, LAST
from dictemb.training.loggers import run_logger
from dictemb.training.runs.job import CONFIG, Job
from dictemb.training.stages import Fitted, train
from dictemb.training.trainer import is_distributed

log = logging.getLogger(__name__)

MODEL = "model"
RESULTS = (METRICS, PAIRS, MODEL, BEST, LAST)
# A run that is to replace another works in this subfolder until it is whole.
SUCCESSOR = ".successor"
# Lightning starts the other ranks by running the program again, and this tells them the folder.
RUN_VARIABLE = "DICTEMB_RUN"


def is_helper_rank(job: Job) -> bool:
    """With several devices, every rank runs this program, and only the first one writes."""
    ranks = getattr(rank_zero_only, "rank", 0), int(os.environ.get("NODE_RANK", 0))
    return is_distributed(job.settings) and any(ranks)


def working(folder: Path) -> Path:
    """Where the job that was begun last keeps its files."""
    return folder / SUCCESSOR if (folder / SUCCESSOR / CONFIG).exists() else folder


def is_finished(folder: Path) -> bool:
    return (folder / METRICS).exists() and not (folder / SUCCESSOR).exists()


def begin(job: Job, folder: Path, force: bool) -> None:
    """Make `folder` this job's, unless that would lose another's result."""
    if (folder / CONFIG).exists():
        Job.open(folder)
    elif strange := [name for name in (*RESULTS, FAILURE) if (folder / name).exists()]:
        raise DictembError(f"{folder} is no run's folder, yet holds {strange[0]}. Set another hydra.run.dir.")
    with locked(folder):
        _promote(folder)
        if (taken := any((folder / name).exists() for name in RESULTS)) and not force:
            raise DictembError(
                f"{folder} already holds a run. Continue it with resume={folder}, replace it with "
                "force=true, or set another hydra.run.dir."
            )
        remove(folder / SUCCESSOR)
        job.save(folder / SUCCESSOR if taken else folder)


def finish(job: Job, folder: Path, callbacks: Sequence[Callback] = ()) -> Fitted | None:
    """Train whatever is left of the job in `folder`. None if that was nothing."""
    with locked(folder):
        _promote(folder)
        work = working(folder)
        for draft in (*work.glob(f"{PARTIAL}*"), *work.glob(f"checkpoints/{PARTIAL}*")):
            remove(draft)
        if is_finished(folder):
            log.info("%s is already finished.", folder)
            return None
        remove(folder / FAILURE)
        os.environ[RUN_VARIABLE] = str(folder.absolute())
        try:
            with run_logger(job, folder) as logger:
                fitted = train(job, folder, work, logger, callbacks)
        except KeyboardInterrupt:
            log.warning("\nInterrupted. Continue with: python -m dictemb.train resume=%s", folder)
            raise
        except Exception as error:
            if work != folder and not (work / LAST).exists():
                remove(work)
            known = isinstance(error, DictembError | OSError)
            record_failure(job, folder, explain(error) if known else repr(error))  # type: ignore[arg-type]
            raise
        finally:
            del os.environ[RUN_VARIABLE]
        _promote(folder)
    _announce(folder, Metrics.read(folder))
    return fitted


def record_failure(job: Job, folder: Path, cause: str) -> None:
    Failure(version=1, row=job.name, experiment=job.experiment, error=cause).write(folder)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise DictembError(
            f"Another run is working in {folder}. Wait for it, or set another hydra.run.dir."
        ) from None
    with lock:
        yield


def _promote(folder: Path) -> None:
    """Put a whole successor in the earlier run's place. After a kill, calling it again does the rest."""
    new = folder / SUCCESSOR
    if (new / METRICS).exists():
        if (new / CONFIG).exists():
            for name in (METRICS, PAIRS, BEST, LAST):
                remove(folder / name)
            (new / CONFIG).replace(folder / CONFIG)
        if (new / MODEL).exists() and (folder / MODEL).exists():
            for path in (folder / MODEL).iterdir():
                if (
                    path.name not in (*FILES, PACKED_ENTRIES, MANIFEST)
                    and not (new / MODEL / path.name).exists()
                ):
                    path.rename(new / MODEL / path.name)
            (folder / MODEL).rename(new / "earlier")
        for name in (MODEL, BEST, PAIRS, METRICS):
            if (new / name).exists():
                (folder / name).parent.mkdir(exist_ok=True)
                (new / name).replace(folder / name)
    if not (new / CONFIG).exists():
        remove(new)


def _announce(folder: Path, metrics: Metrics) -> None:
    print_scores(metrics)
    if metrics.best_dev is not None:
        note = (
            " The table scores the saved model, where a missing word is composed or gets the mean of all "
            "words, and not of the dev words alone."
        )
        log.info(
            "Epoch %d was kept, with a dev score of %.4g while training (best_dev in %s).%s",
            *(metrics.best_epoch, metrics.best_dev, METRICS, note * (metrics.dev in ("pairs", "benchmarks"))),
        )
    log.info("Saved in %s, after %.0f s", folder, metrics.seconds["total"])

"""A run's folder: who may write to it, and what is left there after a failure or a signal."""

import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pytorch_lightning.utilities import rank_zero_only

from dictemb.errors import DictembError, explain
from dictemb.evaluation.metrics import METRICS, PAIRS
from dictemb.storage.atomic import PARTIAL, atomic, remove
from dictemb.training.loggers import run_logger
from dictemb.training.runs.job import CONFIG, Job
from dictemb.training.stages import train
from dictemb.training.trainer import is_distributed

log = logging.getLogger(__name__)

FAILURE = "failure.json"
PRODUCTS = (METRICS, PAIRS, FAILURE, "model", "checkpoints", "logs")
INTERRUPTED = 130


def is_helper_rank(job: Job) -> bool:
    """With several devices, every rank runs this program, and only the first one writes."""
    ranks = getattr(rank_zero_only, "rank", 0), int(os.environ.get("NODE_RANK", 0))
    return is_distributed(job.settings) and any(ranks)


def begin(job: Job, folder: Path, force: bool) -> None:
    """Make `folder` this job's, unless that would lose another's result."""
    with _locked(folder):
        earlier = [name for name in PRODUCTS[:-1] if name != FAILURE and (folder / name).exists()]
        if (folder / CONFIG).exists() or earlier:
            if not (folder / CONFIG).exists():
                raise DictembError(
                    f"{folder} is no run's folder, yet holds {earlier[0]}. Set another hydra.run.dir."
                )
            Job.open(folder)
        if earlier and not force:
            raise DictembError(
                f"{folder} already holds a run. Continue it with resume={folder}, replace it with "
                "force=true, or set another hydra.run.dir."
            )
        if earlier:
            _set_aside(folder)
        job.save(folder)


def finish(job: Job, folder: Path) -> None:
    """Train whatever is left of the job in `folder`."""
    # Lightning starts the other ranks by repeating the command line.
    sys.argv[1:] = [f"resume={folder}"]
    if is_helper_rank(job):
        logging.getLogger("dictemb").setLevel(logging.ERROR)
        train(job, folder, None)
        return
    with _locked(folder):
        for draft in (*folder.glob(f"{PARTIAL}*"), *folder.glob(f"checkpoints/{PARTIAL}*")):
            remove(draft)
        if (folder / METRICS).exists():
            log.info("%s is already finished.", folder)
            return
        remove(folder / FAILURE)
        try:
            with run_logger(job, folder) as logger:
                train(job, folder, logger)
        except (KeyboardInterrupt, SystemExit):
            log.warning("\nInterrupted. Continue with: python -m dictemb.train resume=%s", folder)
            raise SystemExit(INTERRUPTED) from None
        except Exception as error:
            record_failure(
                job, folder, explain(error) if isinstance(error, DictembError | OSError) else repr(error)
            )
            raise
        remove(folder / "replaced")


def record_failure(job: Job, folder: Path, cause: str) -> None:
    failure = {"version": 1, "row": job.name, "experiment": job.experiment, "error": cause}
    with atomic(folder / FAILURE) as draft:
        draft.write_text(json.dumps(failure), encoding="utf-8")


def _set_aside(folder: Path) -> None:
    """A forced run keeps the result that it replaces in `replaced/` until it has one of its own."""
    if (folder / METRICS).exists():
        remove(folder / "replaced")
        (folder / "replaced").mkdir()
        for name in (*PRODUCTS, CONFIG):
            if (folder / name).exists():
                (folder / name).rename(folder / "replaced" / name)
    for name in PRODUCTS:
        remove(folder / name)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise DictembError(
            f"Another run is working in {folder}. Wait for it, or set another hydra.run.dir."
        ) from None
    with lock:
        yield

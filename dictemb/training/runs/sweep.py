"""Hydra multiruns: checked as a whole first, then one process for each job that is not finished."""

import logging
import shutil
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from omegaconf import DictConfig, open_dict

from dictemb.errors import DictembError, explain
from dictemb.evaluation.metrics import FAILURE, METRICS, Metrics
from dictemb.storage.atomic import atomic, remove
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import CONF, composed, key_of, value_of
from dictemb.training.console import console
from dictemb.training.loggers import log_sweep
from dictemb.training.runs.folder import is_finished, record_failure
from dictemb.training.runs.job import CONFIG, Job, inputs_of, job_from
from dictemb.training.runs.processes import Task, lanes_for, run_all
from dictemb.training.runs.rescoring import score_again
from dictemb.training.trainer import is_distributed

log = logging.getLogger(__name__)

Choice = frozenset[tuple[str, str]]  # a job's overrides, however Hydra spells them
Runner = Callable[[list[Task]], None]


def sweep(overrides: list[str], config_dir: str | None) -> None:
    parser = OverridesParser.create()
    fixed = [override for override in overrides if not _is_swept(override, parser)]
    base = composed(fixed, config_dir).hydra
    # As in Hydra, the command line wins over an experiment's own lists.
    lists = {key_of(key): f"{key}={value}" for key, value in (base.sweeper.params or {}).items()}
    lists |= {key_of(override): override for override in overrides}
    if "row" in lists and (clash := {"dictionary", "model"} & set(lists)):
        raise DictembError(
            f"{clash.pop()}= would rewrite every row instead of picking some. Name the rows with row=a,b."
        )
    root, missing = Path(base.sweep.dir), []
    # Jobs that differ only in settings without effect, each with its choice and its folder.
    twins: dict[object, list[tuple[Choice, Path, Job]]] = {}
    for choice in product(*(_choices(override, parser) for override in lists.values())):
        config = composed([*choice, "hydra.mode=MULTIRUN"], config_dir)
        job = job_from(config, checked(config, choice), choice, root.name)
        if is_distributed(job.settings):
            raise DictembError(
                "Each job of a sweep takes one device. To spread jobs over devices, use hydra/launcher."
            )
        remove(_folder(root, job))  # the record of an earlier sweep that lacked the job's data
        job, cause = _with_inputs(job)
        effective = tuple(each for each in job.overrides if key_of(each) not in job.no_effect)
        twins.setdefault(effective, []).append((_choice(choice), _folder(root, job), job))
        missing += [f"  {job.name}: {cause}"] if cause else []
    if missing:
        log.warning("These rows lack their data, and are left out:\n%s", "\n".join(dict.fromkeys(missing)))
    chosen = [max(group, key=lambda twin: is_finished(twin[1])) for group in twins.values()]
    folders = {folder: job for _, folder, job in chosen}
    skipped = {each[0] for group in twins.values() for each in group} - {each[0] for each in chosen}
    for notice in dict.fromkeys(job.notice for job in folders.values() if job.notice):
        log.warning("%s", notice)
    if skipped:
        log.warning("Jobs left out, since each would train the same model as another: %d", len(skipped))
    log.info("%d jobs in %s", len(folders), root)

    arguments = ["-m", *(["--config-dir", config_dir] if config_dir else []), *overrides]
    if base.runtime.choices["hydra/launcher"] == "basic":
        tasks: list[Task] = []
        _launch(arguments, skipped, tasks.extend)
        run_all(tasks, lanes_for(folders.values(), config.side_by_side))
    else:
        _launch(arguments, skipped, run_all)

    failed = [folder.name for folder in folders if not is_finished(folder) or (folder / FAILURE).exists()]
    score_again({folder: job for folder, job in folders.items() if folder.name not in failed})
    if len(failed) < len(folders):
        log_sweep(job.settings.logger, root, [folder for folder in folders if folder.exists()])
    log.info(
        "%d of %d jobs are finished. For the table: dictemb report %s",
        len(folders) - len(failed),
        len(folders),
        root,
    )
    if failed:
        raise DictembError(f"These jobs did not finish; each one's {FAILURE} says why: {', '.join(failed)}")


def run_job(config: DictConfig, skipped: Collection[Choice] = (), run: Runner = run_all) -> None:
    """Hydra's task function, which a launcher may call in another process."""
    with open_dict(config):
        config.hydra = HydraConfig.get()
    root, overrides = Path(config.hydra.sweep.dir), list(config.hydra.overrides.task)
    if _choice(overrides) in skipped:
        return
    with console(always=True):
        job, cause = _with_inputs(job_from(config, checked(config, ()), overrides, root.name))
        folder = _folder(root, job)
        if cause:
            record_failure(job, folder, cause)
            return
        if not config.force and (is_finished(folder) or _borrow(job, folder)):
            log.info("%s is already finished. force=true runs it again.", folder.name)
            remove(folder / FAILURE)  # of a forced job that left this result in place
            return
        run([Task(job, folder, config.force)])


def _launch(arguments: list[str], skipped: Collection[Choice], run: Runner) -> None:
    """Hydra starts its launchers from the command line alone."""
    before, sys.argv = sys.argv, [sys.argv[0], *arguments]
    try:
        hydra.main(str(CONF), "train", "1.3")(lambda config: run_job(config, skipped, run))()
    finally:
        sys.argv = before


def _choice(overrides: Iterable[str]) -> Choice:
    own = (override for override in overrides if not key_of(override).startswith("hydra"))
    return frozenset((key_of(override), value_of(override)) for override in own)


def _with_inputs(job: Job) -> tuple[Job, str | None]:
    """The job with the hashes of its files, or else why they cannot be had."""
    try:
        return replace(job, inputs=inputs_of(job.settings)), None
    except (DictembError, OSError) as error:
        return job, explain(error)


def _folder(root: Path, job: Job) -> Path:
    return root / f"{job.name}-{job.hash}"


def _borrow(job: Job, folder: Path) -> bool:
    """Copy the same job from a sweep beside this one, as Table 3 holds all the rows of Table 2."""
    for metrics in folder.absolute().parents[1].glob(f"*/{folder.name}/{METRICS}"):
        # A folder that is there may hold the user's files, and one that was trained for longer another job.
        if (
            not folder.exists()
            and (metrics.parent / CONFIG).exists()
            and Metrics.read(metrics.parent).job == job.hash
        ):
            with atomic(folder) as draft:
                shutil.copytree(metrics.parent, draft, ignore=shutil.ignore_patterns("wandb", ".lock"))
                job.save(draft)
                Metrics.read(draft).model_copy(update={"experiment": job.experiment}).write(draft)
            return True
    return False


def _is_swept(override: str, parser: OverridesParser) -> bool:
    return parser.parse_override(override).is_sweep_override()


def _choices(override: str, parser: OverridesParser) -> Sequence[str]:
    parsed = parser.parse_override(override)
    if not parsed.is_sweep_override():
        return [override]
    if not (parsed.is_choice_sweep() or parsed.is_range_sweep()):
        raise DictembError(f"{override} cannot be swept. List the values, as in KEY=a,b or KEY=range(3).")
    return [f"{parsed.get_key_element()}={value}" for value in parsed.sweep_string_iterator()]

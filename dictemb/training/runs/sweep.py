"""Hydra multiruns: checked as a whole first, then one process for each job that is not finished."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.override_parser.overrides_parser import OverridesParser
from omegaconf import DictConfig, open_dict

from dictemb.errors import DictembError, explain
from dictemb.evaluation.metrics import METRICS, Metrics
from dictemb.storage.atomic import atomic, remove
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import CONF, composed, key_of
from dictemb.training.console import set_up_console
from dictemb.training.loggers import log_sweep
from dictemb.training.runs.folder import FAILURE, begin, record_failure
from dictemb.training.runs.job import CONFIG, Job, inputs_of, job_from
from dictemb.training.trainer import is_distributed

log = logging.getLogger(__name__)


def sweep(overrides: list[str], flags: list[str], config_dir: str | None) -> None:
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
    root, folders, missing, logger = Path(base.sweep.dir), {}, [], None
    for choice in product(*(_choices(override, parser) for override in lists.values())):
        config = composed([*choice, "hydra.mode=MULTIRUN"], config_dir)
        job = job_from(config, checked(config, choice), choice, root.name)
        if is_distributed(job.settings):
            raise DictembError(
                "Each job of a sweep takes one device. Run jobs side by side with hydra/launcher."
            )
        remove(_folder(root, job))  # the record of an earlier sweep that lacked the job's data
        job, cause = _with_inputs(job)
        folders[_folder(root, job)], logger = job, job.settings.logger
        missing += [f"  {job.name}: {cause}"] if cause else []
    if missing:
        log.warning("These rows lack their data, and are left out:\n%s", "\n".join(dict.fromkeys(missing)))
    log.info("%d jobs in %s", len(folders), root)

    sys.argv[1:] = [*flags, *overrides]
    hydra.main(str(CONF), "train", "1.3")(run_job)()

    failed = [folder.name for folder in folders if not (folder / METRICS).exists()]
    if logger and len(failed) < len(folders):
        log_sweep(logger, root, [folder for folder in folders if folder.exists()])
    log.info(
        "%d of %d jobs are finished. For the table: dictemb report %s",
        len(folders) - len(failed),
        len(folders),
        root,
    )
    if failed:
        raise DictembError(f"These jobs did not finish; each one's {FAILURE} says why: {', '.join(failed)}")


def run_job(config: DictConfig) -> None:
    """Hydra's task function. A process for each job returns its memory, and contains its crash."""
    set_up_console()
    with open_dict(config):
        config.hydra = HydraConfig.get()
    root, overrides = Path(config.hydra.sweep.dir), list(config.hydra.overrides.task)
    job, cause = _with_inputs(job_from(config, checked(config, ()), overrides, root.name))
    folder = _folder(root, job)
    if cause:
        record_failure(job, folder, cause)
        return
    if not config.force and ((folder / METRICS).exists() or _borrow(job, folder)):
        log.info("%s is already finished. force=true runs it again.", folder.name)
        return
    log.info("\n%s, seed %d", folder.name, job.settings.seed)
    try:
        if config.force or not (folder / CONFIG).exists():
            begin(job, folder, config.force)
    except DictembError as error:
        log.warning("%s", error)
        return
    code = subprocess.run([sys.executable, "-m", "dictemb.train", f"resume={folder}"], check=False).returncode
    if code and not (folder / FAILURE).exists():
        record_failure(job, folder, f"Its process ended with status {code}. Run the sweep again to resume.")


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
        if (metrics.parent / CONFIG).exists():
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

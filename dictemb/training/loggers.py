"""CSV and wandb logging, for a run and for a sweep."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pytorch_lightning.loggers import CSVLogger, Logger, WandbLogger

from dictemb.evaluation.metrics import Metrics
from dictemb.training.config.settings import Logging
from dictemb.training.runs.job import Job
from dictemb.training.runs.record import run_columns


@contextmanager
def run_logger(job: Job, folder: Path) -> Iterator[Logger]:
    if job.settings.logger.name == "csv":
        # Each attempt at a run gets a version of its own, as the logger would wipe an earlier one.
        yield CSVLogger(folder, name="logs", flush_logs_every_n_steps=1)
        return
    config = run_columns(job.settings) | {"recipe": job.settings.recipe.name, "row": job.row}
    config["settings"] = job.settings.plain()
    name = f"{job.name}-seed{job.settings.seed}"
    # The first release stored no id, but wandb names each attempt's folder by its time and id.
    attempts = sorted(path.name.split("-")[-2:] for path in folder.glob("wandb/*run-*-*"))
    same = {"id": job.wandb_id or (attempts[-1][1] if attempts else None), "resume": "allow"}
    with _wandb_run(
        job.settings.logger, folder, name=name, group=job.sweep, job_type="train", config=config, **same
    ) as run:
        yield WandbLogger(experiment=run, save_dir=folder)


def log_scores(logger: Logger, metrics: Metrics) -> None:
    if isinstance(logger, WandbLogger):
        scores = {key: value for key, value in metrics["scores"].items() if value is not None}
        rows = [[key, value, metrics["coverage"][key]] for key, value in scores.items()]
        logger.log_table("scores", ["set", "score", "coverage"], rows)
        summary = {
            key: metrics[key] for key in ("mean10", "best_epoch", "best_dev", "label_free", "tuned_on")
        }
        logger.experiment.summary.update(summary | {f"final/{key}": value for key, value in scores.items()})


def log_sweep(logging: Logging, sweep: Path, folders: Sequence[Path]) -> None:
    if logging.name != "wandb":
        return
    import wandb

    from dictemb.reports.plots import plot_published
    from dictemb.reports.report import summarise

    with _wandb_run(
        logging, sweep, name=f"{sweep.name}-summary", group=sweep.name, job_type="summary"
    ) as run:
        columns, rows = summarise(folders)
        run.log({"table": wandb.Table(list(columns), rows)})
        if plot_published(folders, plot := sweep / "published.png"):
            run.log({"published": wandb.Image(str(plot))})


@contextmanager
def _wandb_run(logging: Logging, folder: Path, **options: Any) -> Iterator[Any]:
    import wandb

    offline = not _has_key() if logging.offline is None else logging.offline
    mode: Any = "offline" if offline else None
    if offline:
        options.pop("resume", None)  # it would only warn, and `wandb sync` joins the attempts by their id
    run = wandb.init(project=logging.project, entity=logging.entity, dir=folder, mode=mode, **options)
    exit_code = 1
    try:
        yield run
        exit_code = 0
    finally:
        run.finish(exit_code)


def _has_key() -> bool:
    """Without one, wandb would stop to ask for a login."""
    import wandb
    from requests.utils import get_netrc_auth

    settings = wandb.setup().settings
    return bool(settings.api_key or get_netrc_auth(settings.base_url))

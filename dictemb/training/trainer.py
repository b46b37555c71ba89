"""Building the model and the Trainer, and fitting from the last checkpoint if there is one."""

import logging
import warnings
from pathlib import Path
from typing import Any

import torch
from lightning_fabric.plugins.environments import LightningEnvironment
from lightning_fabric.utilities.exceptions import MisconfigurationException
from pytorch_lightning import Trainer
from pytorch_lightning.callbacks import ModelCheckpoint
from pytorch_lightning.loggers import Logger

from dictemb.data.corpus import Corpus
from dictemb.data.sources.base import Dictionary
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.models.base import Encoder, Finish
from dictemb.models.kernels.precision import cpu_has_bfloat16
from dictemb.models.table import Table
from dictemb.training.callbacks import EpochProgress, KeepBest, Reseed
from dictemb.training.checkpoints import Checkpoints
from dictemb.training.config.components import build
from dictemb.training.config.settings import Settings
from dictemb.training.datamodule import DictionaryData
from dictemb.training.module import DictionaryModel, Diverged
from dictemb.training.protocol import Protocol
from dictemb.training.runs.job import Job

log = logging.getLogger(__name__)

LAST, BEST = "checkpoints/last.ckpt", "checkpoints/best.ckpt"
MIN_BATCH = 8
# Lightning's advice on loader workers and logging intervals does not apply to slices of arrays.
NOISE = (
    r".*(many workers|exists and is not empty|logging interval|LeafSpec|`srun` command|GPU available"
    r"|transfer_batch_to_device)"
)


def build_model(settings: Settings, corpus: Corpus, start: WordVectors | None) -> DictionaryModel:
    torch.manual_seed(settings.seed)
    spec = settings.model
    encoder = build(spec.encoder, corpus, start, seed=settings.seed) if spec.encoder else Table(corpus, start)
    heads = {}
    for name, component in spec.heads.items():
        if (head := build(component, corpus, encoder, seed=settings.seed)).has_targets:
            heads[name] = head
        else:
            log.info("The dictionary has nothing for the %s head, so it is left out.", name)
    if spec.heads and not heads:
        raise DictembError(
            f"The dictionary has nothing for the heads of model={spec.name}. "
            "`dictemb inspect FILE` recommends a model that suits it."
        )
    weights = {name: spec.heads[name]["weight"] for name in heads}
    finish = finishing_steps(settings, corpus, encoder)
    return DictionaryModel(encoder, heads, weights, finish, settings.recipe.lr, settings.recipe.decay)


def finishing_steps(settings: Settings, corpus: Corpus, encoder: Encoder) -> list[Finish]:
    return [build(step, corpus, encoder, seed=settings.seed) for step in settings.model.finish.values()]


def build_trainer(job: Job, folder: Path, keeper: KeepBest, logger: Logger | bool) -> Trainer:
    warnings.filterwarnings("ignore", NOISE)
    options: dict[str, Any] = dict(job.settings.trainer)
    if options["precision"] == "auto":
        on_cpu = options["accelerator"] == "cpu"
        options["precision"] = "bf16-mixed" if on_cpu and cpu_has_bfloat16() else "32-true"
    plugins: list[Any] = [Checkpoints(job.identity())]
    if is_distributed(job.settings):
        # A batch may hold no target for a head, whose parameters then have no gradient.
        options.setdefault("strategy", "ddp_find_unused_parameters_true")
    else:
        # One job of a Slurm array must not take its neighbours for ranks.
        plugins.append(LightningEnvironment())
    last = folder / LAST
    saver = ModelCheckpoint(
        last.parent, last.stem, save_on_train_epoch_end=True, enable_version_counter=False
    )
    try:
        return Trainer(
            logger=logger,
            callbacks=[Reseed(job.settings.seed), EpochProgress(), keeper, saver],
            plugins=plugins,
            default_root_dir=folder,
            use_distributed_sampler=False,
            enable_progress_bar=False,
            enable_model_summary=False,
            **options,
        )
    except (MisconfigurationException, ValueError, TypeError) as error:
        raise DictembError(f"The trainer settings cannot be used here: {error}") from None


def is_distributed(settings: Settings) -> bool:
    devices = settings.trainer["devices"]
    return (len(devices) if isinstance(devices, list) else devices) != 1 or settings.trainer["num_nodes"] > 1


def fit(
    trainer: Trainer,
    keeper: KeepBest,
    model: DictionaryModel,
    dictionary: Dictionary,
    protocol: Protocol,
    settings: Settings,
) -> Diverged | None:
    """Leaves the best epoch's weights in `model`. Returns the cause if it diverged after a sound epoch."""
    recipe, rows = settings.recipe, protocol.rows
    size = min(recipe.batch_size, max(MIN_BATCH, len(rows) // recipe.min_batches))
    data = DictionaryData(dictionary, model.encoder, rows, size, settings.seed)
    folder, diverged = Path(trainer.default_root_dir), None
    if resuming := (folder / LAST).exists():
        log.info("Continuing from %s", folder / LAST)
    try:
        trainer.fit(model, datamodule=data, ckpt_path=folder / LAST if resuming else None)
    except Diverged as error:
        diverged = error
    if not keeper.best_weights:
        raise diverged or DictembError("No epoch ended with finite weights. Lower recipe.lr.")
    model.load_state_dict(keeper.best_weights)
    if trainer.is_global_zero:
        best = {"state_dict": keeper.best_weights, "epoch": keeper.best_epoch}
        trainer.strategy.checkpoint_io.save_checkpoint(best, folder / BEST)
        model.to(trainer.strategy.root_device)
    return diverged

"""Fitting a model as a run does, without its folder, logs or final scores."""

import tempfile
from pathlib import Path

from dictemb.training.callbacks import KeepBest
from dictemb.training.runs.job import Job
from dictemb.training.start_vectors import start_vectors
from dictemb.training.trainer import build_model, build_trainer, fit


def fitted(settings, dictionary, protocol, dev=None):
    """The model, and the record of each epoch."""
    start = start_vectors(settings, protocol.corpus, protocol.text)
    model = build_model(settings, protocol.corpus, start)
    keeper = KeepBest(dev, settings.recipe.patience)
    with tempfile.TemporaryDirectory() as folder:
        trainer = build_trainer(Job(settings, {}, []), Path(folder), keeper, False)
        fit(trainer, keeper, model, dictionary, protocol, settings)
    return model, keeper.history

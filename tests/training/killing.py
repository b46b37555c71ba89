"""Stopping a real training process at a chosen moment, and checking what it leaves."""

import json
import multiprocessing
import os
import runpy
import sys
import tempfile
import time
from unittest.mock import patch

import pytest
import torch
from pytorch_lightning import Callback

import dictemb
from dictemb.storage.cache import MANIFEST, _is_whole
from dictemb.training import stages
from dictemb.training.runs.job import Job
from tests import toy

TRAIN = [sys.executable, "-m", "dictemb.train"]


class Interrupt(Callback):
    """Ctrl-C in the middle of an epoch."""

    def __init__(self, epoch):
        self.epoch = epoch

    def on_train_batch_start(self, trainer, module, batch, index):
        if (trainer.current_epoch, index) == (self.epoch, 1):
            raise KeyboardInterrupt


def interrupted(words, folder, epoch, *overrides, model="cpae"):
    """A run that was stopped in this epoch, or while saving if it has no such epoch."""
    with patch.object(stages, "save_model", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        toy.fit(words, folder, *overrides, model=model, callbacks=[Interrupt(epoch)])


class Command:
    """`python -m dictemb.train` in a forked process, which spares it the seconds that imports take."""

    def __init__(self, arguments, prepare=lambda: None):
        self._errors = tempfile.TemporaryFile("a+", 1)  # noqa: SIM115 - closed by `said`
        self.process = multiprocessing.get_context("fork").Process(
            target=self._run, args=(arguments, prepare)
        )
        self.process.start()

    def _run(self, arguments, prepare):
        torch.set_num_threads(1)  # the parent's threads did not come along
        os.dup2(self._errors.fileno(), 2)
        sys.argv, sys.stderr = ["train", *arguments], self._errors
        prepare()
        try:
            runpy.run_module("dictemb.train", run_name="__main__")
        finally:
            for worker in multiprocessing.active_children():
                worker.terminate()  # a fork would wait minutes for joblib's idle workers

    @property
    def exitcode(self):
        return self.process.exitcode

    def said(self):
        self.process.join()
        with self._errors:
            self._errors.seek(0)
            return self._errors.read()


def start(arguments, marker):
    """A training process that has just written `marker`."""
    command = Command(arguments)
    while not marker.exists():
        assert command.exitcode is None, command.said()
        time.sleep(0.002)
    return command


def stop(command, delay, signal):
    time.sleep(delay)
    if command.exitcode is None:
        os.kill(command.process.pid, signal)
    return command.said()


def assert_nothing_damaged(run, cache):
    Job.open(run)
    for checkpoint in run.glob("checkpoints/[!.]*.ckpt"):
        assert torch.load(checkpoint, weights_only=True)["state_dict"]
    if (run / "model").exists():
        assert dictemb.load(run).words
    if (run / "metrics.json").exists():
        assert json.loads((run / "metrics.json").read_bytes())["version"] == 1
    for entry in (*cache.glob("derived/corpus-*/"), *cache.glob("derived/skipgram-*/")):
        assert _is_whole(entry), entry / MANIFEST

"""Stopping a real training process at a chosen moment, and checking what it leaves."""

import json
import subprocess
import sys
import time

import torch

import dictemb
from dictemb.storage.cache import MANIFEST, _is_whole
from dictemb.training.runs.job import Job

TRAIN = [sys.executable, "-m", "dictemb.train"]


def start(arguments, marker, env=None):
    """A training process that has just written `marker`."""
    process = subprocess.Popen(
        [*TRAIN, *arguments], env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    while not marker.exists():
        assert process.poll() is None, process.stderr.read().decode()
        time.sleep(0.002)
    return process


def stop(process, delay, signal):
    time.sleep(delay)
    process.send_signal(signal)
    return process.communicate()[1].decode()


def assert_nothing_damaged(run, cache):
    Job.open(run)
    for checkpoint in run.glob("checkpoints/[!.]*.ckpt"):
        assert torch.load(checkpoint, weights_only=True)["state_dict"]
    if (run / "model").exists():
        assert dictemb.load(run).words
    if (run / "metrics.json").exists():
        assert json.loads((run / "metrics.json").read_bytes())["version"] == 1
    for entry in cache.glob("derived/[!.]*/"):
        assert _is_whole(entry), entry / MANIFEST

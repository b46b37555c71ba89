"""Runs in format 1, stopped in their second epoch. They stand for users' files, so never remake them."""

import shutil
from pathlib import Path

import pytest
import torch

import dictemb
from dictemb.training.runs.command import launch
from tests import toy

VERSION_1 = Path(__file__).parent / "v1" / "runs-v1"


@pytest.mark.filterwarnings("ignore:.*dirpath has changed")
@pytest.mark.parametrize("model", ["cpae_p", "graph"])
def test_a_run_of_format_1_resumes_from_its_checkpoint(tmp_path, monkeypatch, model):
    monkeypatch.chdir(shutil.copytree(VERSION_1, tmp_path / "runs"))
    saved = torch.load(f"{model}/checkpoints/last.ckpt", weights_only=True)["callbacks"]["KeepBest"]
    launch([f"resume={model}"])
    first, second = toy.metrics(Path(model))["history"]
    assert (first, second["epoch"]) == (pytest.approx(saved["history"][0]), 2)
    assert dictemb.load(model).search("a large road vehicle")[0][0] == "bus"

"""The tracked results say which settings made them, and the papers' tables are those of today's defaults."""

from pathlib import Path

import pytest

from dictemb.evaluation.metrics import Metrics
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import composed
from dictemb.training.runs.job import Job

REFERENCE = Path(__file__).parents[2] / "outputs/reference"
PAPERS = sorted(folder for name in ("table?", "bosc_table?") for folder in REFERENCE.glob(f"{name}/*"))


def test_every_result_has_its_settings():
    folders = list(REFERENCE.glob("*/*"))
    assert len(folders) > len(PAPERS) > 40
    assert [folder.name for folder in folders if "recipe.lr" not in Metrics.read(folder).settings] == []


@pytest.mark.parametrize("folder", PAPERS, ids=lambda folder: folder.name)
def test_a_row_is_run_again_when_its_defaults_change(folder):
    metrics = Metrics.read(folder)
    settings = checked(composed([f"row={metrics.row}"]), ())
    assert Job(settings, {}, []).stated == metrics.settings

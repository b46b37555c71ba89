import sys

import pytest

from dictemb import progress
from dictemb.progress import Progress


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    return now


def test_a_log_gets_the_time_left_now_and_then(clock, capsys):
    with Progress("Encoding", 100) as step:
        for clock[0] in range(1, 14):
            step.advance()
    first, second = capsys.readouterr().err.splitlines()
    assert first.startswith("Encoding:   2%") and first.endswith("01:38 left")
    assert second.endswith("01:28 left")


def test_a_terminal_gets_one_line_that_is_cleared(clock, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with Progress("Reading") as step:
        for clock[0] in range(1, 4):
            step.advance(1000)
    shown = capsys.readouterr().err
    assert "\rReading: 3,000 in 00:03" in shown
    assert "\n" not in shown and not shown.rstrip("\r").rpartition("\r")[2].strip()

"""The two commands, run in this process through their entry points alone."""

import runpy
import shutil
import signal
import sys
from importlib.metadata import entry_points
from pathlib import Path
from unittest.mock import patch

V1 = Path(__file__).parent / "v1"
V2 = V1.with_name("v2")
RELEASE = V1 / "d03dd19"


def _exits_well(start, arguments):
    handler = signal.getsignal(signal.SIGTERM)
    try:
        with patch.object(sys, "argv", ["dictemb", *map(str, arguments)]):
            start()
    except SystemExit as stop:
        assert not stop.code, stop.code
    finally:
        signal.signal(signal.SIGTERM, handler)


def train(*arguments):
    """`python -m dictemb.train`"""
    _exits_well(lambda: runpy.run_module("dictemb.train", run_name="__main__"), arguments)


def command(*arguments):
    """`dictemb`"""
    _exits_well(entry_points(group="console_scripts")["dictemb"].load(), arguments)


def work_in_copy(source, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(source, tmp_path / "copy"))

"""The training command: one run through `dictemb.fit`, or a sweep."""

import argparse
import signal
import sys

import hydra

from dictemb.errors import DictembError
from dictemb.training.api import fit
from dictemb.training.config.overrides import CONF, key_of, tidy
from dictemb.training.console import console
from dictemb.training.runs.implied import with_implied
from dictemb.training.runs.sweep import run_job, sweep

# Hydra answers these itself, without running anything.
QUESTIONS = ("-h", "--help", "--hydra-help", "--version", "-c", "--cfg", "-i", "--info")
INTERRUPTED = 130


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if any(argument.partition("=")[0] in QUESTIONS for argument in sys.argv[1:]):
        sys.argv[1:] = [tidy(each) if "=" in each and each[0] != "-" else each for each in sys.argv[1:]]
        hydra.main(str(CONF), "train", "1.3")(run_job)()
        return
    parser = argparse.ArgumentParser(prog="python -m dictemb.train", add_help=False)
    parser.add_argument("-m", "--multirun", action="store_true")
    parser.add_argument("-cd", "--config-dir")
    parser.add_argument("overrides", nargs="*")
    arguments = parser.parse_intermixed_args()
    try:
        with console(always=True):
            launch(arguments.overrides, arguments.multirun, arguments.config_dir)
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


def launch(typed: list[str], sweeping: bool = False, config_dir: str | None = None) -> None:
    if not sweeping:
        fit(typed, config_dir=config_dir)
        return
    overrides = [tidy(override, sweeping) for override in typed]
    if "resume" in map(key_of, overrides):
        raise DictembError("resume= continues one run. To continue a sweep, give its command again.")
    sweep(with_implied(overrides, config_dir), config_dir)

"""The training command: one run, a resumed run, or a sweep."""

import argparse
import logging
import signal
import sys
from dataclasses import asdict, replace
from pathlib import Path

import hydra

from dictemb.data.sources.choice import open_dictionary
from dictemb.dictionaries.readers import Report, read
from dictemb.errors import DictembError, reported
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import CONF, composed, key_of, tidy, value_of
from dictemb.training.config.settings import differences
from dictemb.training.console import set_up_console
from dictemb.training.runs.folder import INTERRUPTED, begin, finish, is_helper_rank
from dictemb.training.runs.job import Job, inputs_of, job_from
from dictemb.training.runs.sweep import run_job, sweep

log = logging.getLogger(__name__)

# Hydra answers these itself, without running anything.
QUESTIONS = ("-h", "--help", "--hydra-help", "--version", "-c", "--cfg", "-i", "--info")


def main() -> None:
    set_up_console()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if any(argument.partition("=")[0] in QUESTIONS for argument in sys.argv[1:]):
        hydra.main(str(CONF), "train", "1.3")(run_job)()
        return
    parser = argparse.ArgumentParser(prog="python -m dictemb.train", add_help=False)
    parser.add_argument("-m", "--multirun", action="store_true")
    parser.add_argument("-cd", "--config-dir")
    parser.add_argument("overrides", nargs="*")
    arguments = parser.parse_intermixed_args()
    with reported():
        try:
            launch(arguments.overrides, arguments.multirun, arguments.config_dir)
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None


def launch(typed: list[str], sweeping: bool = False, config_dir: str | None = None) -> None:
    overrides = [tidy(override, sweeping) for override in typed]
    given = {key_of(override): override for override in overrides}
    if "resume" in given:
        if sweeping:
            raise DictembError("resume= continues one run. To continue a sweep, give its command again.")
        overrides.remove(given["resume"])
        _resume(Path(value_of(given["resume"])).expanduser(), overrides, config_dir)
        return
    if "experiment" in given and not sweeping:
        raise DictembError(f"{given['experiment']} is a sweep. Add -m, or run one of its rows with row=NAME.")
    if given.get("dictionary") == "dictionary=file" and not {"model", "row", "experiment"} & set(given):
        overrides.insert(0, f"model={_recommended(overrides, config_dir)}")
    if sweeping:
        sweep(overrides, ["-m", *(["--config-dir", config_dir] if config_dir else [])], config_dir)
        return
    config = composed(overrides, config_dir)
    job = job_from(config, checked(config, overrides), overrides)
    job, folder = replace(job, inputs=inputs_of(job.settings)), Path(config.hydra.run.dir).expanduser()
    if job.settings.trainer["num_nodes"] > 1 and "hydra.run.dir" not in given:
        raise DictembError("Several nodes must agree on the run's folder. Set hydra.run.dir to a shared one.")
    if not is_helper_rank(job):
        begin(job, folder, config.force)
    finish(job, folder)


def _resume(folder: Path, overrides: list[str], config_dir: str | None) -> None:
    job = Job.open(folder)
    if overrides:
        saved = [tidy(override) for override in job.overrides]
        both = list({key_of(override): override for override in saved + overrides}.values())
        before, after = (asdict(checked(composed(each, config_dir), ())) for each in (saved, both))
        if changed := differences(before, after):
            raise DictembError(
                f"The run cannot be resumed with other settings: {'; '.join(changed)}. "
                "Give resume= alone, or start a new run."
            )
    job.check_inputs()
    finish(job, folder)


def _recommended(overrides: list[str], config_dir: str | None) -> str:
    from dictemb.text.survey import recommend, survey

    own = [override for override in overrides if key_of(override).startswith("dictionary")]
    source = open_dictionary(checked(composed(own, config_dir), own).dictionary).source
    name, reason = recommend(survey(read(source, Report())))
    log.info("Using model=%s: %s.", name, reason)
    return name

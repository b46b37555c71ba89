"""Reads a named dictionary in a second process, while the first one loads torch and Lightning.

The two meet at the cache, whose lock lets one build and the other wait. Only the first reports mistakes.
"""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

# These settle the dictionary later, or may not need it at all.
_LATER = ("-", "resume=", "init_from=", "dictionary=file", "dictionary=merged")


@contextmanager
def reading_ahead(overrides: Sequence[str]) -> Iterator[None]:
    if "torch" in sys.modules or any(override.startswith(_LATER) for override in overrides):
        yield
        return
    # Nothing is downloaded for settings that have not been checked yet.
    environment = os.environ | {"DICTEMB_OFFLINE": "1"}
    with subprocess.Popen([sys.executable, "-m", __name__, *overrides], env=environment) as reader:
        try:
            yield
        finally:
            reader.kill()


def _read(overrides: Sequence[str]) -> None:
    from omegaconf import OmegaConf

    from dictemb.data.sources.choice import open_dictionary
    from dictemb.training.config.overrides import composed, tidy
    from dictemb.training.console import console

    settings = OmegaConf.to_container(composed(list(map(tidy, overrides))).dictionary, resolve=True)
    with console(always=True):
        _ = open_dictionary(settings).corpus  # type: ignore[arg-type]


if __name__ == "__main__":
    with suppress(Exception, KeyboardInterrupt):
        _read(sys.argv[1:])

"""What a training process prints."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from dictemb.errors import console_handler

# Lightning's advice on loader workers and logging intervals does not apply to slices of arrays.
NOISE = (
    r".*(many workers|exists and is not empty|logging interval|LeafSpec|`srun` command|GPU available"
    r"|transfer_batch_to_device|dirpath has changed)"
)


@contextmanager
def console(always: bool = False) -> Iterator[None]:
    """Show progress on standard error, unless the calling program has set up logging of its own."""
    ours, handler = logging.getLogger("dictemb"), console_handler()
    theirs = [logging.getLogger(name) for name in ("pytorch_lightning", "lightning_fabric")]
    before = {logger: (logger.level, logger.propagate) for logger in (ours, *theirs)}
    if not (ours.handlers if always else ours.hasHandlers()):
        ours.addHandler(handler)
        ours.setLevel(logging.INFO)
        ours.propagate = False
    for logger in theirs:
        logger.setLevel(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", NOISE)
            yield
    finally:
        ours.removeHandler(handler)
        for logger, (level, logger.propagate) in before.items():
            logger.setLevel(level)

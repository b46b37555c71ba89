"""Runs whose folders are not kept."""

import tempfile

import dictemb


def fitted(*overrides, callbacks=()):
    """The model, and the record of each epoch."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        run = dictemb.fit(overrides, folder, callbacks)
    return run.module, run.metrics.history

"""What a training process prints."""

import logging

from dictemb.errors import console_handler


def set_up_console() -> None:
    logger = logging.getLogger("dictemb")
    if not logger.handlers:
        logger.addHandler(console_handler())
        logger.setLevel(logging.INFO)
        logger.propagate = False
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.WARNING)

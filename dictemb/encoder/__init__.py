"""A pretrained sentence encoder that runs without torch."""

from dictemb.encoder.hub import ENGLISH, MULTILINGUAL, default_model
from dictemb.encoder.model import SentenceModel

__all__ = ["ENGLISH", "MULTILINGUAL", "SentenceModel", "default_model"]

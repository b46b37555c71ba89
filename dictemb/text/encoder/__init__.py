"""A pretrained sentence encoder that runs without torch."""

from dictemb.text.encoder.hub import ENGLISH, MULTILINGUAL, default_model
from dictemb.text.encoder.model import SentenceModel

__all__ = ["ENGLISH", "MULTILINGUAL", "SentenceModel", "default_model"]

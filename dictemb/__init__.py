"""Word vectors from a dictionary."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dictemb.errors import DictembError

if TYPE_CHECKING:
    from dictemb.lexicon.lexicon import Lexicon, Match, load

__all__ = ["DictembError", "Lexicon", "Match", "load"]


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `dictemb --help` does not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'dictemb' has no attribute {name!r}")
    return getattr(import_module("dictemb.lexicon.lexicon"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

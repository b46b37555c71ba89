"""Word vectors from a dictionary."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dictemb.errors import DictembError

if TYPE_CHECKING:
    from dictemb.building.sources import build, load
    from dictemb.editing.applying import apply
    from dictemb.editing.checking import check
    from dictemb.editing.matching import match
    from dictemb.editing.tagging import tag
    from dictemb.editing.topics import topics
    from dictemb.lexicon.lexicon import Lexicon, Match, SenseGroup
    from dictemb.lexicon.lookup import Lookup
    from dictemb.training.api import fit
    from dictemb.web.site.publishing import site

_HOMES = {
    "Lexicon": "lexicon.lexicon",
    "Lookup": "lexicon.lookup",
    "Match": "lexicon.lexicon",
    "SenseGroup": "lexicon.lexicon",
    "build": "building.sources",
    "fit": "training.api",
    "load": "building.sources",
    "apply": "editing.applying",
    "topics": "editing.topics",
    "site": "web.site.publishing",
    "tag": "editing.tagging",
    "match": "editing.matching",
    "check": "editing.checking",
}
__all__ = [
    "DictembError",
    "Lexicon",
    "Lookup",
    "Match",
    "SenseGroup",
    "apply",
    "build",
    "check",
    "fit",
    "load",
    "match",
    "site",
    "tag",
    "topics",
]


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `dictemb --help` does not wait for NumPy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'dictemb' has no attribute {name!r}")
    return getattr(import_module(f"dictemb.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

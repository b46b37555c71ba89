"""Word vectors from a dictionary."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dictemb.errors import DictembError

if TYPE_CHECKING:
    from dictemb.editing.apply.applying import apply
    from dictemb.editing.checks.linter import check
    from dictemb.editing.match.matching import match
    from dictemb.editing.tags.tagging import tag
    from dictemb.editing.tags.topics import topics
    from dictemb.lexicon.lexicon import Lexicon
    from dictemb.lexicon.lookup import Lookup
    from dictemb.lexicon.results import Gloss, Match, SenseGroup
    from dictemb.project.project import Project, add, build, load
    from dictemb.training.api import fit
    from dictemb.web.site.publishing import site

_HOMES = {
    "Gloss": "lexicon.results",
    "Lexicon": "lexicon.lexicon",
    "Lookup": "lexicon.lookup",
    "Match": "lexicon.results",
    "Project": "project.project",
    "SenseGroup": "lexicon.results",
    "add": "project.project",
    "build": "project.project",
    "fit": "training.api",
    "load": "project.project",
    "apply": "editing.apply.applying",
    "topics": "editing.tags.topics",
    "site": "web.site.publishing",
    "tag": "editing.tags.tagging",
    "match": "editing.match.matching",
    "check": "editing.checks.linter",
}
__all__ = [
    "DictembError",
    "Gloss",
    "Lexicon",
    "Lookup",
    "Match",
    "Project",
    "SenseGroup",
    "add",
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

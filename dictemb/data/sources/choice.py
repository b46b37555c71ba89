"""From the `dictionary` settings to a DataModule."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from dictemb.data.sources.base import DictionaryModule
from dictemb.data.sources.merged import MergedModule
from dictemb.data.sources.urban import UrbanModule
from dictemb.data.sources.wiktionary import WiktionaryModule
from dictemb.data.sources.wordnet import WordNetModule
from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.source import Source

MODULES = {"wordnet": WordNetModule, "wiktionary": WiktionaryModule, "urban": UrbanModule}
SOURCE_KEYS = tuple(field.name for field in fields(Source))
# What a merged dictionary's sources take from it, unless they say otherwise.
SHARED_KEYS = ("language", "definition_language")


def module_class(name: str) -> type[DictionaryModule]:
    return MODULES.get(name, DictionaryModule)


def open_dictionary(settings: Mapping[str, Any]) -> DictionaryModule:
    """Finds, or downloads, the files. Nothing is read yet."""
    options = {key: value for key, value in settings.items() if key not in (*SOURCE_KEYS, "sources")}
    if "sources" in settings:
        shared = {key: settings.get(key) for key in SHARED_KEYS}
        parts = [
            open_dictionary({**shared, **part, "name": name}) for name, part in settings["sources"].items()
        ]
        return MergedModule(parts, **options)
    reading = {key: value for key, value in settings.items() if key in SOURCE_KEYS}
    reading["path"] = locate(settings["name"], settings.get("path"))
    return module_class(settings["name"])(Source(**reading), **options)

"""From the `dictionary` settings to a Dictionary."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from dictemb.data.sources.base import Dictionary
from dictemb.data.sources.merged import MergedDictionary
from dictemb.data.sources.urban import UrbanDictionary
from dictemb.data.sources.wiktionary import WiktionaryDictionary
from dictemb.data.sources.wordnet import WordNetDictionary
from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.source import Source

NAMED = {"wordnet": WordNetDictionary, "wiktionary": WiktionaryDictionary, "urban": UrbanDictionary}
SOURCE_KEYS = tuple(field.name for field in fields(Source))
# What a merged dictionary's sources take from it, unless they say otherwise.
SHARED_KEYS = ("language", "definition_language", "limit")


def dictionary_class(name: str) -> type[Dictionary]:
    return NAMED.get(name, Dictionary)


def open_dictionary(settings: Mapping[str, Any]) -> Dictionary:
    """Finds, or downloads, the files. Nothing is read yet."""
    options = {key: value for key, value in settings.items() if key not in (*SOURCE_KEYS, "sources")}
    if "sources" in settings:
        shared = {key: settings.get(key) for key in SHARED_KEYS}
        parts = [
            open_dictionary({**shared, **part, "name": name}) for name, part in settings["sources"].items()
        ]
        return MergedDictionary(parts, **options)
    reading = {key: value for key, value in settings.items() if key in SOURCE_KEYS}
    reading["path"] = locate(settings["name"], settings.get("path"))
    return dictionary_class(settings["name"])(Source(**reading), **options)

"""The general English model's dictionaries: all of WordNet and, where it is at hand, Wiktionary."""

import logging
from typing import TYPE_CHECKING

from dictemb.dictionaries.locate import WIKTIONARY_URL, at_hand, locate
from dictemb.dictionaries.source import Source
from dictemb.storage.cache import data_folder

if TYPE_CHECKING:
    from dictemb.data.sources.base import Dictionary

log = logging.getLogger(__name__)


def english_sources() -> list[Source]:
    paths = {"wordnet": locate("wordnet", None), "wiktionary": at_hand("wiktionary", "wiktionary-en")}
    return [Source(path, name, language="en") for name, path in paths.items() if path]


def english_dictionary(sources: list[Source]) -> "Dictionary":
    from dictemb.data.sources.english import EnglishDictionary
    from dictemb.data.sources.wiktionary import WiktionaryDictionary
    from dictemb.data.sources.wordnet import WordNetDictionary

    wordnet = WordNetDictionary(sources[0], multiword=True)
    if len(sources) > 1:
        return EnglishDictionary([wordnet, WiktionaryDictionary(sources[1])])
    log.info(
        "Building from WordNet alone. Wiktionary would add new words, slang and inflected forms, and a "
        "second definition of the common words, which improves both search and similar words. "
        "To use it, put %s (about 3 GB) in %s.",
        WIKTIONARY_URL,
        data_folder() / "wiktionary",
    )
    return wordnet

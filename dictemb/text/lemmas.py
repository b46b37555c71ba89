"""Lemmas, in the languages that simplemma knows."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from dictemb.text.folding import fold, unpointed
from dictemb.text.tokens import Tokenizer, primary

if TYPE_CHECKING:
    from simplemma import Lemmatizer
    from simplemma.strategies import DictionaryLookupStrategy


def lemma(token: str, language: str | None) -> str:
    """The folded lemma of a token, without vowel points. A token with capitals is a name, and its own."""
    if token != fold(token, language) or not (word := unpointed(token)):
        return token
    # The lemmatiser would look such a word up first too.
    if language and word.isalpha() and "ʼ" not in word and (listed := _listed(language)(word)):
        return fold(listed, language)
    if word.isdecimal() or not has_lemmas(language):
        return word
    return fold(_simplemma()[0].lemmatize(word, primary(language)), language)


def linked_lemma(token: str, tokenizer: Tokenizer) -> str:
    """The lemma as the dictionary spells it: соба́ка for собаки."""
    base = lemma(token, tokenizer.language)
    return token if token in tokenizer and base == unpointed(token) else tokenizer.linked(base)


def is_word(token: str, language: str | None) -> bool:
    """Whether the lemmatiser lists the token."""
    return bool(token and has_lemmas(language) and _simplemma()[1].get_lemma(token, primary(language)))


@cache
def has_lemmas(language: str | None) -> bool:
    if not language:
        return False
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return primary(language) in SUPPORTED_LANGUAGES


@cache
def _listed(language: str) -> Callable[[str], str | None]:
    from dictemb.text.lemma_lists import cached_list

    words = cached_list(primary(language))
    return (dict[str, str]() if words is None else words).get


@cache
def _simplemma() -> tuple[Lemmatizer, DictionaryLookupStrategy]:
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

    from dictemb.text.lemma_lists import LemmaLists

    lists = LemmaLists()
    strategy = DefaultStrategy(dictionary_factory=lists)
    return Lemmatizer(lemmatization_strategy=strategy), DictionaryLookupStrategy(lists)

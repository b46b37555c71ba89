"""Guessing the languages of a dictionary that does not state them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from dictemb.dictionaries.detection import detect, likeliest
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, UNNAMED_HEADWORDS, Languages, short_code
from dictemb.text.lemmas import is_word
from dictemb.text.tokens import Tokenizer

SAMPLE = 2000  # entries
# Headwords are taken for another language if, of at least so many words, fewer than this share are
# words of the definitions' language.
MIN_WORDS, OWN_SHARE = 10, 0.3
UNNAMED = {UNNAMED_HEADWORDS, UNNAMED_DEFINITIONS}
UNSURE = (
    "The language of the definitions is not stated, and cannot be told from their text, so none is assumed. "
    "--language and --definition-language settle it."
)


def with_languages(entries: Iterable[Entry], notes: list[str], like: Entry | None = None) -> Iterator[Entry]:
    """The entries, with the language of their definitions guessed if it is not stated.

    `like` is an entry of an earlier reading of nearly the same file. Its guess is kept, which saves a second.
    """
    stream = iter(entries)
    sample = list(islice(stream, SAMPLE))
    guessed = guess(sample) if like is None else _kept_guess(sample, like)
    if guessed is None:
        notes += [UNSURE] * bool(sample and _stated(sample) <= UNNAMED)
        yield from chain(sample, stream)
        return
    notes.append(_note(guessed))
    for entry in chain(sample, stream):
        senses = tuple(replace(sense, language=guessed.definitions) for sense in entry.senses)
        yield replace(entry, senses=senses, language=guessed.headwords)


def guess(sample: Sequence[Entry]) -> Languages | None:
    """None if the definitions' language is stated, or cannot be told."""
    if (stated := _stated(sample)) - UNNAMED:
        return None
    definitions = [sense.definition for entry in sample for sense in entry.senses]
    if (language := detect(definitions)) is None:
        return None
    if UNNAMED_DEFINITIONS in stated:
        return Languages(sample[0].language or UNNAMED_HEADWORDS, language)
    foreign = _foreign([entry.word for entry in sample], definitions, language)
    return Languages(UNNAMED_HEADWORDS if foreign else language, language)


def _kept_guess(sample: Sequence[Entry], like: Entry) -> Languages | None:
    if _stated(sample) - UNNAMED or _stated([like]) <= UNNAMED:
        return None
    return Languages(like.language, like.senses[0].language)


def _stated(sample: Sequence[Entry]) -> set[str]:
    return {short_code(sense.language or entry.language) for entry in sample for sense in entry.senses}


def _foreign(headwords: list[str], definitions: list[str], language: str) -> bool:
    split = Tokenizer(language)
    # Abbreviations belong to no language.
    words = {word for each in headwords if not each.isupper() for word in split(each) if word.isalpha()}
    if len(words) < MIN_WORDS or likeliest(headwords) == language:
        return False
    used = {word for definition in definitions for word in split(definition)}
    return sum(word in used or is_word(word, language) for word in words) < OWN_SHARE * len(words)


def _note(guessed: Languages) -> str:
    if guessed.bilingual:
        return (
            f"The definitions seem to be in '{guessed.text}', and the headwords in another language. "
            "This is a guess, which --language and --definition-language settle."
        )
    return f"The language seems to be '{guessed.text}'. This is a guess, which --language settles."

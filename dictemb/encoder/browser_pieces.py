"""Which of an encoder's word pieces a dictionary's readers may need, and which they are likely to."""

import json
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from dictemb.storage.cache import cached
from dictemb.storage.code import code_version
from dictemb.text.lemmas import has_lemmas

SHORT = 3  # letters. With these pieces, any word can still be spelled.
MAX_FORMS = 60_000  # of a language, split to find the pieces of its endings
WORD_START = "▁"


class Choice(NamedTuple):
    """Ids, each list in the vocabulary's order, which has the commonest pieces first."""

    likely: list[int]
    possible: list[int]


def pieces_of(description: dict[str, Any]) -> list[str]:
    vocabulary = description["model"]["vocab"]
    if isinstance(vocabulary, dict):
        return sorted(vocabulary, key=vocabulary.__getitem__)
    return [piece for piece, _ in vocabulary]


def chosen(description: dict[str, Any], texts: Sequence[str], languages: Collection[str]) -> Choice:
    """For the `tokenizers` JSON, a dictionary's own texts, and the languages in which it will be asked.

    Most of a multilingual vocabulary is of other scripts, or the pieces of other languages' words.
    """
    pieces, is_multilingual = pieces_of(description), description["model"]["type"] == "Unigram"
    splitter = Tokenizer.from_str(json.dumps(description | {"padding": None, "truncation": None}))
    rows = [row for row, piece in enumerate(pieces) if not piece.startswith("[unused")]
    if is_multilingual:
        letters = {letter for text in texts for letter in unicodedata.normalize("NFKC", text)}
        scripts = {"", *map(_script, letters)}
        rows = [row for row in rows if scripts.issuperset(map(_script, pieces[row]))]
    if not languages or not all(map(has_lemmas, languages)):
        return Choice(rows, [])
    found = [_of_language(splitter, pieces, language) for language in sorted(languages)]
    likely = {*_used(splitter, texts), *(row for each in found for row in each.likely)}
    likely |= {token["id"] for token in description["added_tokens"]}
    likely |= {row for row in rows if len(piece := pieces[row].lstrip(WORD_START)) <= 1 and piece.isascii()}
    possible = {row for each in found for row in each.possible}
    return Choice(
        [row for row in rows if row in likely],
        [
            row
            for row in rows
            if row not in likely and (row in possible or len(pieces[row]) <= SHORT or not is_multilingual)
        ],
    )


def _of_language(splitter: Tokenizer, pieces: list[str], language: str) -> Choice:
    """Its ordinary words are likely. Names are possible, and so is any word that opens a sentence."""
    import simplemma

    from dictemb.text.lemma_lists import LemmaLists

    def write(folder: Path) -> None:
        listed = dict(LemmaLists().get_dictionary(language).items())
        lemmas, forms = set(listed.values()), sorted(listed)[:: 1 + len(listed) // MAX_FORMS]
        # German writes its nouns with a capital, which is how they are asked for.
        words = [word for word in chain(lemmas, forms) if language == "de" or word == word.lower()]
        whole = [(row, piece.removeprefix(WORD_START)) for row, piece in enumerate(pieces)]
        likely = _used(splitter, words) | {row for row, word in whole if word.islower() and word in listed}
        possible = _used(splitter, map(str.capitalize, lemmas))
        possible |= {row for row, word in whole if word in listed or word.lower() in listed}
        (folder / "pieces.json").write_text(json.dumps([sorted(likely), sorted(possible)]), "ascii")

    key = [code_version("encoder"), simplemma.__version__, language, splitter.to_str()]
    return Choice(*json.loads((cached("pieces", key, write) / "pieces.json").read_bytes()))


def _used(splitter: Tokenizer, words: Iterable[str]) -> set[int]:
    waiting, used = iter(words), set[int]()
    while block := list(islice(waiting, 1000)):
        used.update(splitter.encode_batch_fast([" ".join(block).encode(errors="replace").decode()])[0].ids)
    return used


@cache
def _script(letter: str) -> str:
    """Such as CYRILLIC or CJK. It is empty for what any text may hold."""
    if letter.isascii() or not letter.isalpha():
        return ""
    return unicodedata.name(letter, "").partition(" ")[0]

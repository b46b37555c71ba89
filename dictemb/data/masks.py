"""Finding a headword, in any inflection, in its own examples."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from dictemb.dictionaries.entry import Entry
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import Tokenizer, primary

MASK_TOKEN = "MASK"


class Masker:
    def __init__(self, tokenizer: Tokenizer, language: str | None) -> None:
        self._tokenizer = tokenizer
        self._english = primary(language) == "en"
        self._lemma = lru_cache(maxsize=1 << 20)(partial(lemma, language=language))

    def of(self, entry: Entry) -> Callable[[list[str]], list[str]]:
        """Masks, in an example, each token of the headword and of its listed, lemmatised or regular forms."""
        spellings = [parts for word in (entry.word, *entry.forms) if (parts := self._tokenizer(word))]
        # One token stands for `Polish` beside `polish`, and for each name in `Qakbot (Qbot)`.
        own = self._tokenizer.token(entry.word)
        if [own] not in spellings and (own != own.lower() or any(own in parts for parts in spellings)):
            spellings.append([own])
        patterns = [[self._forms(part) for part in parts] for parts in spellings]
        return partial(self._mask, patterns=patterns)

    def _forms(self, token: str) -> tuple[str, set[str]]:
        return token, {token, *(regular_english_forms(token) if self._english else ())}

    def _mask(self, tokens: list[str], patterns: list[list[tuple[str, set[str]]]]) -> list[str]:
        lemmas, masked = list(map(self._lemma, tokens)), list(tokens)
        for pattern in patterns:
            starts: Sequence[int] = range(len(tokens) - len(pattern) + 1)
            for step, (base, forms) in enumerate(pattern):
                starts = [at for at in starts if tokens[at + step] in forms or lemmas[at + step] == base]
            for at in starts:
                masked[at : at + len(pattern)] = [MASK_TOKEN] * len(pattern)
        return masked


def regular_english_forms(word: str) -> list[str]:
    """Plurals and verb forms by rule, since no lemma list knows slang. Short words would match too much."""
    if len(word) < 3:
        return []
    if word.endswith("e"):
        return [word + "s", word + "d", word[:-1] + "ing"]
    forms = [word + "s", word + "ed", word + "ing", word + word[-1] + "ed", word + word[-1] + "ing"]
    if word.endswith("y"):
        forms += [word[:-1] + "ies", word[:-1] + "ied"]
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        forms.append(word + "es")
    return forms

"""Lemmas, in the languages that simplemma knows."""

from functools import cache

from dictemb.text.tokens import fold, primary


def lemma(token: str, language: str | None) -> str:
    """The folded lemma of a folded token, or the token itself if none is known."""
    if not token or not has_lemmas(language):
        return token
    import simplemma

    return fold(simplemma.lemmatize(token, lang=primary(language)), language)


def is_word(token: str, language: str | None) -> bool:
    """Whether the lemmatiser lists the token."""
    import simplemma

    return has_lemmas(language) and simplemma.is_known(token, lang=primary(language))


@cache
def has_lemmas(language: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return primary(language) in SUPPORTED_LANGUAGES

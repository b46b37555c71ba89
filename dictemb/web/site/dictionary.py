"""What the site needs at once: the entries, and the tables for finding and browsing them."""

from collections.abc import Iterable
from typing import Any

from dictemb.dictionaries.entry import to_record
from dictemb.lexicon.lexicon import Lexicon
from dictemb.text.folding import fold
from dictemb.text.lemma_lists import LemmaLists
from dictemb.text.lemmas import has_lemmas, is_word, lemma
from dictemb.text.tokens import Tokenizer, primary
from dictemb.web import views
from dictemb.web.contents import Contents
from dictemb.web.site.plain_pages import page_name

MAX_INFLECTIONS = 200_000  # A Finnish or Swahili dictionary's words have millions.


def dictionary_data(lexicon: Lexicon, contents: Contents) -> dict[str, Any]:
    entries, spellings, about = list(lexicon.stored.entries()), lexicon.spellings, lexicon.about
    count, keys = len(entries), lexicon.vocabulary.keys
    names = [*keys[:count], *spellings.aliases]
    return {
        "about": views.about(lexicon),
        "bilingual": about.bilingual,
        "languages": {"word": primary(about.language), "text": primary(about.text_language)},
        "entries": [to_record(entry) for entry in entries],
        "pages": [page_name(entry.word) for entry in entries],
        "links": {name: word for entry in entries for name, word in views.links(lexicon, entry).items()},
        "contents": contents.overview,
        "order": contents.alphabet.order,
        "topics": contents.topics["topics"],
        "groups": [rows for _, rows in contents.groups],
        "words": lexicon.words,
        "usage": lexicon.vocabulary.usage[:count],
        "bases": [spellings.base(row) for row in range(count)],
        "spellings": {
            "cases": lexicon.vocabulary.folded,
            "plain": spellings.plain_words,
            "aliases": spellings.aliases,
            "forms": spellings.forms,
            "bare": spellings.bare_names,
            "lemmas": inflections((word for name in names for word in name.split()), about.language),
        },
        "glosses": _gloss_words(lexicon, [*names, *spellings.forms]) if about.bilingual else [],
    }


def inflections(words: Iterable[str], language: str | None) -> dict[str, str]:
    """The lemmatiser as a table, for the forms of these words. If they are too many, the shortest stay."""
    if not has_lemmas(language):
        return {}
    wanted, listed = set(words), LemmaLists().get_dictionary(primary(language))
    forms = {fold(form, language) for form, base in listed.items() if base.lower() in wanted}
    kept = sorted(forms, key=lambda form: (len(form), form))[:MAX_INFLECTIONS]
    return {form: base for form in sorted(kept) if (base := lemma(form, language)) != form}


def _gloss_words(lexicon: Lexicon, names: list[str]) -> list[str]:
    language = lexicon.about.text_language
    tokens = set(Tokenizer(language)(" ".join(names)))
    return sorted({*lexicon.stored.index.terms, *(token for token in tokens if is_word(token, language))})

"""What the site needs at once: the entries, and the tables for finding them by spelling and by gloss."""

from typing import Any

from dictemb.dictionaries.entry import to_record
from dictemb.lexicon.lexicon import Lexicon
from dictemb.text.tokens import primary
from dictemb.web import views
from dictemb.web.site.inflections import inflections


def dictionary_data(lexicon: Lexicon) -> dict[str, Any]:
    entries, spellings, about = list(lexicon.senses.entries()), lexicon.spellings, lexicon.about
    count, index, glosses = len(entries), lexicon.senses.index, lexicon.senses.glosses
    names = [*lexicon.vocabulary.keys[:count], *spellings.aliases]
    terms = [*index.terms, *index.lemmas, *glosses.terms, *glosses.lemmas]
    return {
        "about": views.about(lexicon),
        "bilingual": about.bilingual,
        "languages": {"word": primary(about.language), "text": primary(about.text_language)},
        "entries": [to_record(entry) for entry in entries],
        "words": lexicon.words,
        "usage": lexicon.vocabulary.usage[:count],
        "bases": [spellings.base(row) for row in range(count)],
        "ranks": index.ranks,
        "spellings": {
            "cases": lexicon.vocabulary.folded,
            "plain": spellings.plain_words,
            "aliases": spellings.aliases,
            "forms": spellings.forms,
            "bare": spellings.bare_names,
        },
        "lemmas": inflections(names, about.language),
        "wordings": {
            "accents": lexicon.wordings.accents(),
            "lemmas": {language: inflections(terms, language) for language in lexicon.wordings.languages},
        },
    }

"""The replies to queries, as plain data."""

from dataclasses import asdict, replace
from typing import cast

import numpy as np

from dictemb.dictionaries.entry import Entry, to_record
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.results import Match
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.reverse import UnknownTextError
from dictemb.lexicon.spellings import MAX_LETTERS, Found
from dictemb.project.public import targets_of
from dictemb.vectors import Vector
from dictemb.web import replies
from dictemb.web.display import Display
from dictemb.web.layout import layout

MAX_TAGS = 300


def about(lexicon: Lexicon) -> replies.About:
    index = lexicon.senses.index
    common = np.argsort(-np.bincount(index.tag_ids, minlength=len(index.tags)), kind="stable")[:MAX_TAGS]
    return {
        "model": lexicon.about.model,
        "language": lexicon.about.language,
        "definition_language": lexicon.about.text_language,
        "sources": [
            {"name": each.get("name"), "licence": each.get("licence")} for each in lexicon.about.sources
        ],
        "headwords": len(lexicon.headwords),
        "senses": len(index.ranks),
        "pos": sorted(filter(None, index.pos)),
        "tags": sorted(index.tags[tag] for tag in common),
    }


def word(lexicon: Lexicon, display: Display, text: str) -> replies.Word:
    meaning, wording = lexicon.look_up(text), lexicon.wordings.find(text)
    entry, suggestions = next(iter(meaning.entries), None), list(meaning.suggestions)
    if meaning.word is None and not suggestions and len(text) <= MAX_LETTERS:
        # A phrase can be composed from misspelled words, and is then offered only its very nearest.
        suggestions = lexicon.spellings.suggest(text)
    return {
        "words": [each.word for each in meaning.entries],
        "entry": to_record(entry) if entry else None,
        "shown": dict(display.shown(lexicon.index[entry.word])) if entry else None,
        "links": [list(pair) for pair in _links(lexicon, entry).items()] if entry else [],
        "gloss": wording.used,
        "meant": [_listed(lexicon, *place) for place in wording.meant],
        "suggestions": [] if wording.used else suggestions,
    }


def similar(lexicon: Lexicon, text: str, k: int, homograph: int | None, filters: Filters) -> replies.Similar:
    if not text.strip():
        raise DictembError("The word is empty. Type one.")
    found = lexicon.find(text, homograph)
    known = None if found.row is None else lexicon.words[found.row]
    entry = None if known is None else lexicon.entry(known)
    return {
        "word": known or text,
        "how": found.how,
        "entry": to_record(entry) if entry else None,
        **_mapped(lexicon, lexicon.matches(found, k, filters), found.vector),
    }


def thesaurus(
    lexicon: Lexicon, text: str, k: int, homograph: int | None, filters: Filters
) -> replies.Thesaurus:
    groups = lexicon.thesaurus(text, k, homograph=homograph, **asdict(filters))
    return {"groups": [cast(replies.Group, group.record()) for group in groups]}


def search(lexicon: Lexicon, text: str, k: int, filters: Filters, confidence: bool = False) -> replies.Search:
    matches = lexicon.search_senses(text, k, **asdict(filters))
    found = None if lexicon.about.bilingual and text not in lexicon.index else lexicon.spellings.resolve(text)
    known = lexicon.words[found.row] if found and found.row is not None else None
    plain = [replace(match, confidence=None) for match in matches]
    reply: replies.Search = {
        "word": known,
        **_mapped(lexicon, plain, lexicon.embed([lexicon.wordings.respelled(text)])[0]),
    }
    if confidence:
        reply["fits"] = any(match.fits for match in matches)
    return reply


def define(lexicon: Lexicon, text: str, k: int) -> replies.Results:
    vector = lexicon.embed([text])[0]
    if not text.strip() or not vector.any():
        raise UnknownTextError(
            f"The model knows no word of {text[:60]!r}. Write it in the words of the definitions."
        )
    return _mapped(lexicon, lexicon.matches(Found(vector, None, "definition"), k), vector)


def gloss(lexicon: Lexicon, text: str) -> replies.Glosses:
    return {"words": [cast(replies.Glossed, each.record()) for each in lexicon.gloss(text)]}


def _links(lexicon: Lexicon, entry: Entry) -> dict[str, str]:
    """The headword of each related word that has an entry."""
    named = (name for sense in entry.senses for name in targets_of(sense))
    found = {name: lexicon.spellings.resolve(name) for name in dict.fromkeys(named)}
    rows = {name: each.row for name, each in found.items() if each and each.row is not None}
    return {name: lexicon.words[row] for name, row in rows.items() if row < len(lexicon.headwords)}


def _listed(lexicon: Lexicon, row: int, place: int) -> replies.Listed:
    entry = to_record(lexicon.senses.entry(row))
    return {"word": entry["word"], "sense": entry["senses"][place], "entry": entry}


def _mapped(lexicon: Lexicon, matches: list[Match], query: Vector) -> replies.Results:
    rows = [lexicon.index[match.word] for match in matches]
    origin, *points = layout(np.vstack([query, lexicon.vocabulary.vectors[rows]])).round(4).tolist()
    results = [
        {**match.record(), "entry": to_record(lexicon.senses.entry(row)), "point": point}
        for match, row, point in zip(matches, rows, points, strict=True)
    ]
    return {"point": origin, "results": cast(list[replies.Result], results)}

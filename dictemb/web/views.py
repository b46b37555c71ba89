"""The API's replies, as plain data."""

from dataclasses import asdict
from typing import Any

import numpy as np

from dictemb.dictionaries.entry import to_record
from dictemb.errors import DictembError
from dictemb.geometry import Vector
from dictemb.lexicon.lexicon import Lexicon, Match
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.spellings import Found
from dictemb.web.layout import layout

MAX_TAGS = 300


def about(lexicon: Lexicon) -> dict[str, Any]:
    index = lexicon.stored.index
    common = np.argsort(-np.bincount(index.tag_ids, minlength=len(index.tags)), kind="stable")[:MAX_TAGS]
    return {
        "model": lexicon.about.model,
        "language": lexicon.about.language,
        "definition_language": lexicon.about.text_language,
        "sources": [
            {key: source.get(key) for key in ("name", "licence")} for source in lexicon.about.sources
        ],
        "headwords": len(lexicon.headwords),
        "senses": len(index.ranks),
        "pos": sorted(filter(None, index.pos)),
        "tags": sorted(index.tags[tag] for tag in common),
    }


def similar(lexicon: Lexicon, word: str, k: int, homograph: int | None) -> dict[str, Any]:
    if not word.strip():
        raise DictembError("The word is empty. Type one.")
    found = lexicon.find(word, homograph)
    known = None if found.row is None else lexicon.words[found.row]
    entry = None if known is None else lexicon.entry(known)
    return {
        "word": known or word,
        "how": found.how,
        "entry": entry and to_record(entry),
        **_mapped(lexicon, lexicon.matches(found, k), found.vector),
    }


def search(lexicon: Lexicon, text: str, k: int, filters: Filters) -> dict[str, Any]:
    matches = lexicon.search_senses(text, k, **asdict(filters))
    found = None if lexicon.about.bilingual and text not in lexicon.index else lexicon.spellings.resolve(text)
    word = lexicon.words[found.row] if found and found.row is not None else None
    return {"word": word, **_mapped(lexicon, matches, lexicon.embed([text])[0])}


def define(lexicon: Lexicon, text: str, k: int) -> dict[str, Any]:
    vector = lexicon.embed([text])[0]
    if not text.strip() or not vector.any():
        raise DictembError(
            f"The model knows no word of {text[:60]!r}. Write it in the words of the definitions."
        )
    return _mapped(lexicon, lexicon.matches(Found(vector, None, "definition"), k), vector)


def _mapped(lexicon: Lexicon, matches: list[Match], query: Vector) -> dict[str, Any]:
    rows = [lexicon.index[match.word] for match in matches]
    origin, *points = layout(np.vstack([query, lexicon.vectors[rows]])).round(4).tolist()
    results = [
        {**match.record(), "entry": to_record(lexicon.stored.entry(row)), "point": point}
        for match, row, point in zip(matches, rows, points, strict=True)
    ]
    return {"point": origin, "results": results}

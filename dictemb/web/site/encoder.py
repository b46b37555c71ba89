"""The sentence encoder as the page's worker takes it."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from dictemb.encoder.browser import BrowserEncoder, for_browser
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.lexicon import Lexicon
from dictemb.text.lemma_lists import LemmaLists
from dictemb.text.lemmas import has_lemmas
from dictemb.text.tokens import primary
from dictemb.web.site.files import as_json

MAX_FORMS = 300_000


def encoder_files(lexicon: Lexicon) -> dict[str, bytes]:
    encoder = browser_encoder(lexicon)
    return {"graph": encoder.onnx, "pieces": as_json(piece_settings(encoder))} if encoder else {}


def browser_encoder(lexicon: Lexicon) -> BrowserEncoder | None:
    """None for a bag of words, which needs no encoder."""
    embedder = lexicon.embedder
    if lexicon.embedder_kind == "bag":
        return None
    if not isinstance(embedder, SentenceEmbedder):
        raise DictembError(
            f"This model's {lexicon.embedder_kind} encoder cannot run in a browser. "
            "Give the dictionary's own file as SOURCE."
        )
    senses = [sense for entry in lexicon.senses.entries() for sense in entry.senses]
    glosses = [gloss for sense in senses for gloss in sense.glosses]
    texts = [*(sense.definition for sense in senses), *(text for _, text in glosses)]
    languages = {primary(lexicon.about.text_language), *(primary(code) for code, _ in glosses)}
    if not all(map(has_lemmas, languages)):
        return for_browser(embedder.model, texts)
    # Most of a multilingual encoder is the pieces of other languages' words.
    return for_browser(
        embedder.model, texts, chain(texts, lexicon.headwords, *map(_listed, languages | {"en"}))
    )


def _listed(language: str) -> Iterator[str]:
    """A language's lemmas, also as they open a sentence, and an even sample of their forms."""
    lemmas = LemmaLists().get_dictionary(language)
    for word in set(lemmas.values()):
        yield from (word, word.capitalize())
    yield from sorted(lemmas)[:: 1 + len(lemmas) // MAX_FORMS]


def encoder_name(lexicon: Lexicon) -> str | None:
    """Its last part only, as the rest may be a folder on the owner's machine."""
    embedder = lexicon.embedder
    return Path(embedder.model.settings["name"]).name if isinstance(embedder, SentenceEmbedder) else None


def piece_settings(encoder: BrowserEncoder) -> dict[str, Any]:
    """For static/site/pieces.js."""
    model, normalizer = encoder.tokenizer["model"], encoder.tokenizer.get("normalizer") or {}
    if model["type"] == "Unigram":
        pieces, scores = zip(*model["vocab"], strict=True)
        own = {"pieces": pieces, "scores": [round(score, 4) for score in scores], "unknown": model["unk_id"]}
    elif model["type"] == "WordPiece" and normalizer.get("type") == "BertNormalizer":
        lowercase, strip = normalizer["lowercase"], normalizer["strip_accents"]
        own = {
            "pieces": sorted(model["vocab"], key=model["vocab"].get),
            "unknown": model["vocab"][model["unk_token"]],
            "lowercase": lowercase,
            "stripAccents": lowercase if strip is None else strip,
        }
    else:
        raise DictembError(
            f"The sentence encoder's {model['type']} tokenizer cannot run in a browser, which takes BERT's "
            "WordPiece or Unigram. Build the model with the default encoder."
        )
    marks = Tokenizer.from_str(json.dumps(encoder.tokenizer)).encode("").ids
    shared = {"before": marks[:1], "after": marks[1:], "limit": encoder.max_tokens, "prompt": encoder.prompt}
    return {"kind": model["type"], "lowerFirst": encoder.lower_case, **shared, **own}

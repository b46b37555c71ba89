"""The sentence encoder as the page's worker takes it."""

from pathlib import Path

from dictemb.encoder.browser import for_browser
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.lexicon import Lexicon
from dictemb.text.tokens import primary
from dictemb.web.site.files import as_json


def encoder_files(lexicon: Lexicon) -> dict[str, bytes]:
    """A bag of words needs none."""
    if lexicon.embedder_kind == "bag":
        return {}
    if not isinstance(embedder := lexicon.embedder, SentenceEmbedder):
        raise DictembError(
            f"This model's {lexicon.embedder_kind} encoder cannot run in a browser. "
            "Give the dictionary's own file as SOURCE."
        )
    senses, language = list(lexicon.senses), primary(lexicon.about.text_language)
    glosses = [gloss for sense in senses for gloss in sense.glosses]
    texts = [*(sense.definition for sense in senses), *(text for _, text in glosses)]
    texts += [] if lexicon.about.bilingual else lexicon.headwords
    # A table does not name the language of its own definitions among the glosses.
    languages = {language, "en"} | {primary(code) for code, _ in glosses} - {primary(None)}
    encoder = for_browser(embedder.model, texts, languages)
    return {"graph": encoder.onnx, "table": encoder.table, "pieces": as_json(encoder.pieces)}


def encoder_name(lexicon: Lexicon) -> str | None:
    """Its last part only, as the rest may be a folder on the owner's machine."""
    embedder = lexicon.embedder
    return Path(embedder.model.settings["name"]).name if isinstance(embedder, SentenceEmbedder) else None

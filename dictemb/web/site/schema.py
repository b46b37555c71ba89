"""Every constant that the site's JavaScript takes from the Python that it repeats.

Each group goes to the script of its name in static/site/, which reads no other.
"""

import json

from dictemb.lexicon import spellings, wordings
from dictemb.lexicon.embedders import bag
from dictemb.lexicon.search import commonness, reverse, similar, terms
from dictemb.text import compose, participles
from dictemb.web import layout

CONSTANTS: dict[str, dict[str, object]] = {
    "bag": {"MIN_COMPOSED_LETTERS": bag.MIN_COMPOSED_LETTERS, "MAX_COMPOSED": bag.MAX_COMPOSED},
    "compose": {
        "MAX_LETTERS": compose.MAX_LETTERS,
        "MIN_STEM": compose.MIN_STEM,
        "MAX_AFFIX": compose.MAX_AFFIX,
        "RELATIVES": compose.RELATIVES,
        "EVIDENCE": compose.EVIDENCE,
        "DOUBT": compose.DOUBT,
        "PRIOR": compose.PRIOR,
        "SHARPNESS": compose.SHARPNESS,
        "STEM_POWER": compose.STEM_POWER,
        "NGRAM_SIZES": compose.NGRAM_SIZES,
        "NGRAM_WORDS": compose.NGRAM_WORDS,
        "NGRAM_WEIGHT": compose.NGRAM_WEIGHT,
    },
    "layout": {"STEPS": layout.STEPS},
    "reverse": {
        "ROUGH_OVERLAP": reverse.ROUGH_OVERLAP,
        "ROUGH_PRIOR": reverse.ROUGH_PRIOR,
        "TEXTS": reverse.TEXTS,
        "LEADERS": reverse.LEADERS,
        "SHARPNESS": reverse.SHARPNESS,
        "SOFTNESS": reverse.SOFTNESS,
    },
    "similar": {
        "RARE_SENSE": commonness.RARE_SENSE,
        "UNUSED": similar.UNUSED,
        "OTHER_POS": similar.OTHER_POS,
        "USED": similar.USED,
        "LEEWAY": similar.LEEWAY,
        "FORM_LEAD": similar.FORM_LEAD,
        "SHORTLIST": similar.SHORTLIST,
        "SOFTNESS": similar.SOFTNESS,
    },
    "spellings": {
        "MAX_LETTERS": spellings.MAX_LETTERS,
        "MIN_STEM": spellings.MIN_STEM,
        "MAX_ENDING": spellings.MAX_ENDING,
        "SUGGESTIONS": spellings.SUGGESTIONS,
        "PARTICIPLES": participles.RULES,
    },
    "terms": {"RARE": terms.RARE, "MIN_RARE": terms.MIN_RARE, "MAX_READ": terms.MAX_READ},
    "wordings": {
        "MAX_WORDS": wordings.MAX_WORDS,
        "MAX_MEANT": wordings.MAX_MEANT,
        "MAX_ENDING": wordings.MAX_ENDING,
        "OPENERS": wordings.OPENERS,
        "BRACKETS": wordings.BRACKETS,
        "SEPARATORS": wordings.SEPARATORS,
    },
}


def schema_script() -> bytes:
    """site/schema.js, which exports each group."""
    lines = (f"export const {name} = {json.dumps(group)};\n" for name, group in CONSTANTS.items())
    return "".join(lines).encode()

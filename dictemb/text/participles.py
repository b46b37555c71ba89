"""The verb behind a participle or a verbal noun, which a lemmatiser often lists as a word of its own."""

import re

from dictemb.text.tokens import primary

_IBERIAN = [
    (r"(.{2,})(?:ad[oa]s?|ando)", "ar"),
    (r"(.{2,}?)(?:id[oa]s?|i?endo)", "er"),
    (r"(.{2,}?)(?:id[oa]s?|ie?ndo)", "ir"),
]
# Each rule is a pattern for the whole word, and what follows its first group in the verb. The likeliest come
# first. The site's JavaScript reads the same patterns.
RULES: dict[str, list[tuple[str, str]]] = {
    "en": [
        (r"(.+([b-df-hj-np-tv-z]))\2(?:ing|ed)", ""),  # chopping
        (r"(.*[aeiouy].*[^aeiou]{2})(?:ing|ed)", ""),  # folding
        (r"(.*[aeiouy].*[^e])(?:ing|ed)", "e"),  # baking
        (r"(?![^aeiou]*[aeiou][^aeiouwxy](?:ing|ed)$)(?=.{5})(.*[aeiouy].*?)(?:ing|ed)", ""),  # not tap-ing
        (r"(.{2,})ied", "y"),
        (r"(.)ying", "ie"),
    ],
    "pt": _IBERIAN,
    "es": _IBERIAN,
    "it": [(r"(.{2,})(?:at[oaie]|ando)", "are"), (r"(.{2,})ut[oaie]", "ere"), (r"(.{2,})it[oaie]", "ire")],
    "fr": [(r"(.{2,})(?:ée?s?|ante?s?)", "er"), (r"(.{2,}?)(?:ie?s?|issante?s?)", "ir")],
    "de": [(r"(?:ge)?(.{3,}?)(?:e?t|end)", "en"), (r"ge(.{3,})en", "en")],
}


def verbs_of(word: str, language: str | None) -> list[str]:
    """Guesses for a folded word, to be checked against a dictionary's headwords."""
    rules = ((re.fullmatch(pattern, word), ending) for pattern, ending in RULES.get(primary(language), ()))
    return list(dict.fromkeys(match[1] + ending for match, ending in rules if match))

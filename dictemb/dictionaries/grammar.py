"""Telling a grammatical label from a meaning, where a dictionary sets both as plain text."""

import re
from functools import lru_cache

from dictemb.dictionaries.cleaning import part_of_speech

OPEN_CLASSES = ("noun", "verb", "adj", "adv")
_CLOSED = re.compile(
    r"pronoun|preposition|postposition|conjunction|interjection|determiner|numeral|proper noun"
    r"|(?:pron|prep|conj|interj|det|num)\.?",
    re.IGNORECASE,
)
_FEATURES = re.compile(
    r"m|f|mf|s|masc|fem|neut|(?:mascul|femin)ine|neuter|(?:fe)?male|sg|pl|singular|plural|(?:in)?tr(?:ans)?"
    r"|(?:in)?transitive|(?:un)?countable|refl|reflexive|agr: .*|\d+",
    re.IGNORECASE,
)
# JMdict spells out its codes, as in "noun (common) (futsuumeishi)", and many dictionaries derive from it.
_DESCRIBED = {
    "adj": re.compile(r"^adj|adjectiv(?:e \(|al)|`taru'|'taru'|na-adjective|`(?:shi)?ku' adj"),
    "adv": re.compile(r"^adv(?!erbial noun)"),
    "noun": re.compile(r"^n\b|\bnoun"),
    "verb": re.compile(r"^v[\dikrstz-]|\bverb\b"),
}
_OTHER_CLASSES = re.compile(
    r"(?:expressions?|interjection|conjunction|pronoun|particle|prefix|suffix|counter|numeric|copula"
    r"|auxiliary(?: adjective)?|unclassified)(?= \(|,|$)"
)
_DESCRIPTION = re.compile(
    r"noun(?: \((?:common|temporal)\)|, used as| or (?:participle|verb)|s which may)|adverbial noun"
    r"|adjectiv(?:e \(|al nouns)|adverb (?:\(|taking)|pre-noun|.{0,30}(?:[`']\w+' adjective|na-adjective)"
    r"|(?:Godan|Ichidan|Nidan|Yodan|Kuru|suru|su|irregular \w+|auxiliary|(?:in)?transitive) verb\b"
)
# What it says of a word's usage. FreeDict's text has these with no space before the meaning.
USAGE = re.compile(
    r"word usually written using kan(?:a|ji) alone|abbreviation|onomatopoeic or mimetic word|yojijukugo"
    r"|(?:honorific or respectful|humble|polite) \(\w+\) language|(?:obsolete|obscure|poetical) term"
    r"|(?:fe)?male term or language|(?:familiar|children's) language|archaism|colloquialism|sensitive"
    r"|derogatory|(?:manga |male )?slang|idiomatic expression|jocular, humorous term|proverb|rare"
    r"|vulgar expression or word|rude or X-rated term \([^()]*\)"
)


def known_pos(label: str) -> str | None:
    pos = part_of_speech(label.strip()[:20])
    return pos if pos in OPEN_CLASSES else None


def described_pos(description: str) -> str:
    return next(
        (name for name, pattern in _DESCRIBED.items() if pattern.search(description)), description[:100]
    )


@lru_cache(maxsize=4096)
def listed_pos(grammar: str) -> str | None:
    """From a list that is known to be grammar, such as `fem, n, sg`."""
    items = [item for each in grammar.split(",") if (item := each.strip()) and not _FEATURES.fullmatch(item)]
    first = next(iter(items), None)
    return next(filter(None, map(known_pos, items[:1])), "adj" if first == "a" else first)


def pos_of_line(line: str) -> str | None:
    """The part of speech, if the line is nothing but grammar: `noun, masculine` or `(transitive verb)`."""
    line = line.strip()
    if not 0 < len(line) < 300:
        return None
    inner = line[1:-1] if line[0] + line[-1] in ("()", "<>") else line
    if _DESCRIPTION.match(inner) and (inner != line or "(" in line or line.endswith("transitive verb")):
        return described_pos(inner.partition("), ")[0].partition(", noun")[0])
    if inner != line and (other := _OTHER_CLASSES.match(inner)):
        return other[0]
    words = [word for word in re.split(r"[\s,.()]+", inner) if word and not _FEATURES.fullmatch(word)]
    rest = " ".join(words)
    return known_pos(rest) or (rest.lower() if _CLOSED.fullmatch(rest) else None)

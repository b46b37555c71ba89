"""Glosses that are copied from another language, or that mean something else."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import UNNAMED
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.stubs import is_marked
from dictemb.editing.fitter import Evidence, chances_of
from dictemb.editing.records import Finding
from dictemb.encoder import MULTILINGUAL
from dictemb.encoder.weights.fitted import FittedEncoder
from dictemb.text.survey import encoder_knows
from dictemb.text.tokens import split
from dictemb.vectors import nearest

TABLE = "mistranslated"
POSSIBLE = 0.1  # the least chance that an owner can ask for
# Two languages may share `banana`, and the encoder knows too few rare words to judge one that stands alone.
WORDS = 4
SENTENCE = 12  # words
RIVAL = 0.6  # the cosine that some text reaches by chance in any but a very small dictionary
USUAL = np.linspace(0.5, 1, 10)  # cosines of true glosses, which stand in where a dictionary has few
LETTERS = 600  # of a long text, which say what it is about
_WORD = re.compile(r"[^\W\d_]+")


def mistranslated(checked: CheckContext) -> Iterator[Finding]:
    for row in checked.firsts.tolist():
        ref, sense = checked.refs[row], checked.senses.senses[row]
        for code, source in _copied(_texts(checked, row)).items():
            reason = f"Its gloss in {code} is a copy of {source}."
            yield Finding("mistranslated", (ref.word,), 0.95, reason, (ref,), code)
        for example in sense.example_details:
            if any(_is_copy(example.text, text) for _, text in example.translations):
                reason = f"Its example {example.text[:60]!r} is its own translation."
                yield Finding("mistranslated", (ref.word,), 0.9, reason, (ref,), example.text)
    if (pairs := comparable(checked)) and checked.encoder:
        model = checked.encoder if checked.encoder.multilingual else FittedEncoder.open(MULTILINGUAL)
        for code, glossed in pairs.items():
            yield from _unlike(checked, code, glossed, model)


def comparable(checked: CheckContext) -> dict[str, list[tuple[int, str]]]:
    """For each other language, the senses whose meaning can be held against a gloss, and that gloss."""
    pairs: dict[str, list[tuple[int, str]]] = {}
    for row in checked.firsts.tolist():
        (own, definition), *others = texts = _texts(checked, row)
        if others and _is_long(definition) and (encoder_knows(own) or own in UNNAMED):
            copied = _copied(texts)
            for code, text in dict(sorted(others, key=lambda pair: len(pair[1]))).items():
                judged = code in copied or is_marked(checked.refs[row].word, text, code)
                if encoder_knows(code) and _is_long(text) and not judged:
                    pairs.setdefault(code, []).append((row, text))
    return pairs


def _texts(checked: CheckContext, row: int) -> list[tuple[str, str]]:
    """The definition, and then the glosses in other languages."""
    sense = checked.senses.senses[row]
    own = short_code(sense.language or checked.senses.language)
    return [(own, sense.definition), *(pair for pair in sense.glosses if pair[0] not in (own, *UNNAMED))]


def _copied(texts: list[tuple[str, str]]) -> dict[str, str]:
    """The languages whose text is a copy, each with what it is a copy of."""
    copies: dict[str, str] = {}
    for (source, one), (code, other) in combinations(texts, 2):
        if source != code and _is_copy(one, other):
            copies.setdefault(code, "its definition" if source == texts[0][0] else f"that in {source}")
    return copies


def _unlike(
    checked: CheckContext, code: str, glossed: list[tuple[int, str]], model: FittedEncoder
) -> Iterator[Finding]:
    refs, glosses = [checked.refs[row] for row, _ in glossed], [text for _, text in glossed]
    found = evidence([ref.definition for ref in refs], glosses, model)
    chances = chances_of(found, model.weights.of(TABLE, found))
    for ref, gloss, chance in zip(refs, glosses, chances.tolist(), strict=True):
        # One rare word that the encoder misreads is enough to make a short gloss seem wrong.
        chance **= 1 + (len(split(ref.definition[:LETTERS], None)) < SENTENCE)
        if chance >= POSSIBLE:
            reason = f"Its gloss in {code} seems to mean something else: {gloss[:200]}"
            yield Finding("mistranslated", (ref.word,), chance, reason, (ref,), code)


def evidence(definitions: list[str], glosses: list[str], model: FittedEncoder) -> Evidence:
    one, other = (model.encode([text[:LETTERS] for text in texts]) for texts in (definitions, glosses))
    cosines = np.einsum("ij,ij->i", one, other)
    # Within one subject all texts are close, so a gloss is also held against the other definitions.
    rivals = nearest(other, one, 1)[1][:, 0], nearest(one, other, 1)[1][:, 0]
    behind = [np.maximum(each, RIVAL) - cosines for each in rivals]
    # The encoder reads some languages better than others, so a cosine is also held against the rest.
    lower, middle = np.quantile(np.concatenate([cosines, USUAL]), [0.25, 0.5])
    return {
        "any": np.ones_like(cosines),
        "below the median": np.log1p(np.maximum(middle - cosines, 0) / (middle - lower + 0.02)),
        "cosine": cosines,
        "behind a rival": np.sqrt(np.maximum(np.maximum(*behind), 0)),
        "behind two rivals": np.sqrt(np.maximum(np.minimum(*behind), 0)),
    }


def _is_long(text: str) -> bool:
    return len(split(text[:LETTERS], None)) >= WORDS


def _is_copy(one: str, other: str) -> bool:
    """A name, or a formula, is the same in every language."""
    if one.casefold().strip(" .") != other.casefold().strip(" ."):
        return False
    plain = [word for at, word in enumerate(_WORD.findall(one)) if not at or word == word.lower()]
    return _is_long(" ".join(plain))

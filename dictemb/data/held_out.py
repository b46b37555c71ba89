"""Text that is kept from training and pretraining, for the label-free score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import regex

from dictemb.data.corpus import Corpus
from dictemb.data.masks import MASK_TOKEN, Masker
from dictemb.data.packer import prepare
from dictemb.dictionaries.entry import Entry
from dictemb.text.tokens import Tokenizer

MAX_PIECES = 2000
MAX_SHARE = 0.2  # of the headwords
MIN_SPLIT_TOKENS = 4
# Part of the cache key. Raise it when other text would be held out.
VERSION = 2
# Text is cut only after one of these. No token ends inside a run of ASCII letters.
_STEP = regex.compile(r"[a-zA-Z]+|\X")
_MAX_GAP = 200  # characters of punctuation and spaces


@dataclass(frozen=True)
class HeldOut:
    rows: list[int]  # the headword of each piece
    texts: list[str]
    remainders: dict[str, Entry]

    def removed_from(self, corpus: Corpus, origin: Corpus) -> Corpus:
        """`corpus` without the pieces that were drawn from `origin`, but with the same words and tokens."""

        def entries(notes: list[str]) -> Iterator[Entry]:
            return (self.remainders.get(entry.word, entry) for entry in corpus.entries())

        key = ["held out", VERSION, origin.key]
        return prepare(key, entries, phrases=corpus.phrases, max_tokens=corpus.max_tokens, like=corpus)


def hold_out(corpus: Corpus) -> HeldOut:
    """One sense of an entry that has several, else an example, else half of its only definition.

    The sample is the same for every seed, so that all runs share one skip-gram model and one test.
    Entries with several senses come first: a whole sense is the fairest test.
    """
    rng = np.random.default_rng(0)
    _, inverse, counts = np.unique(corpus.sense_hash, return_inverse=True, return_counts=True)
    # A definition that synonyms share would still be trained on.
    own = (counts[inverse] == 1) & (corpus.definitions.lengths > 0)
    several = np.diff(corpus.sense_offsets) > 1
    eligible = rng.permutation(np.unique(corpus.sense_owners[own]))
    wanted = min(MAX_PIECES, int(np.ceil(MAX_SHARE * len(corpus))))
    chosen = np.zeros(len(corpus), bool)
    chosen[eligible[np.argsort(~several[eligible], kind="stable")][:wanted]] = True

    held, masker = HeldOut([], [], {}), Masker(corpus.tokenizer, corpus.language)
    for row, entry in zip(np.flatnonzero(chosen).tolist(), corpus.entries(chosen.tolist()), strict=True):
        at = int(rng.choice(np.flatnonzero(own[corpus.sense_offsets[row] : corpus.sense_offsets[row + 1]])))
        if split := _split(entry, at, corpus, masker):
            held.rows.append(row)
            held.texts.append(split[0])
            held.remainders[entry.word] = split[1]
    return held


def _split(entry: Entry, at: int, corpus: Corpus, masker: Masker) -> tuple[str, Entry] | None:
    sense = entry.senses[at]
    if len(entry.senses) > 1:
        return sense.definition, replace(entry, senses=entry.senses[:at] + entry.senses[at + 1 :])
    if sense.examples and not corpus.bilingual:
        tokens = corpus.tokenizer(sense.examples[0])
        masked = masker.of(entry)(tokens)
        spans = _spans(sense.examples[0], tokens, corpus.tokenizer)
        hidden = (MASK_TOKEN, corpus.tokenizer.token(entry.word))
        if kept := [span for span, token in zip(spans, masked, strict=False) if token not in hidden]:
            return "".join(kept).strip(), replace(
                entry, senses=(replace(sense, examples=sense.examples[1:]),)
            )
    spans = _spans(sense.definition, corpus.tokenizer(sense.definition), corpus.tokenizer)
    if len(spans) < MIN_SPLIT_TOKENS:
        return None
    cut = sum(map(len, spans[: (len(spans) + 1) // 2]))
    left = replace(sense, definition=sense.definition[:cut])
    return sense.definition[cut:].strip(), replace(entry, senses=(left,))


def _spans(text: str, tokens: list[str], tokenizer: Tokenizer) -> list[str]:
    """The stretch of `text` that gives each of its tokens, or nothing if one cannot be told apart.

    Tokens cannot stand in for their text: `qbot` is the token `qakbot (qbot, pinkslipbot)`, which would be
    read as three, and two words that a comma parts could be read as one phrase.
    """
    spans: list[str] = []
    start = 0
    for step in _STEP.finditer(text):
        if len(spans) == len(tokens) or step.end() - start > len(tokens[len(spans)]) + _MAX_GAP:
            break
        if tokenizer(span := text[start : step.end()]) == [tokens[len(spans)]]:
            spans.append(span)
            start = step.end()
    return spans if len(spans) == len(tokens) else []

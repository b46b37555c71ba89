"""Skip-gram with negative sampling (SGNS) on the dictionary's own text, trained by fastText."""

import logging
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from dictemb.data.corpus import NO_HEADWORD, SEP, Corpus
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.progress import track
from dictemb.storage.cache import cached

log = logging.getLogger(__name__)

# fastText 0.9.3 initialises a tenth of its input matrix per thread, rounded down, and leaves the rest
# as it finds it. The eleventh thread takes the remainder.
THREADS = 11
# Below this many tokens the settings are scaled, or subsampling would discard nearly everything.
FULL_SIZE = 1_000_000
MAX_EPOCHS = 200


def skipgram(
    corpus: Corpus,
    *,
    seed: int = 0,
    width: PositiveInt = 300,
    window: PositiveInt = 10,
    min_count: PositiveInt = 3,
    sample: PositiveFloat = 3e-5,
    lr: NonNegativeFloat = 0.1,
    epochs: PositiveInt = 10,
    negatives: PositiveInt = 3,
    definitions_only: bool = False,
) -> WordVectors:
    """`seed` orders the text. fastText's threads race, so runs repeat only through the cache."""
    shortfall = max(1.0, FULL_SIZE / max(1, int(corpus.counts.sum())))
    settings = {
        "dim": width,
        "ws": window,
        "minCount": min_count if shortfall < 4 else 1,
        "t": sample * shortfall,
        "lr": lr / min(shortfall**0.5, 3),
        "epoch": min(round(epochs * shortfall**0.5), max(epochs, MAX_EPOCHS)),
        "neg": negatives,
    }

    def build(folder: Path) -> None:
        try:
            import fasttext
        except ImportError:
            raise DictembError(
                "Skip-gram vectors need fastText, which is not installed, and does not build on Windows. "
                "Elsewhere, run `pip install fasttext` with a C++ compiler at hand. Or do without it: "
                "pretrained=spectral, pretrained=file, model=graph or model=transformer."
            ) from None

        # Token numbers stand in for words, so that spaces, `</s>` and `__label__` are nothing special.
        text = folder / "text.txt"
        with text.open("w", encoding="ascii", newline="\n") as lines:
            for document in documents(corpus, definitions_only, seed):
                lines.write(" ".join(map(str, document)) + "\n")
        log.info("Training skip-gram vectors; later runs take them from the cache")
        try:
            model = fasttext.train_unsupervised(
                str(text),
                "skipgram",
                maxn=0,
                bucket=0,
                thread=THREADS,
                verbose=_verbosity(corpus),
                **settings,
            )
        except (RuntimeError, ValueError) as error:
            raise DictembError(
                f"fastText could not train skip-gram vectors ({error}). "
                "Lower pretrained.lr or pretrained.min_count."
            ) from None
        text.unlink()
        rows = [row for row, word in enumerate(model.words) if word != "</s>"]
        words = [corpus.tokens[int(model.words[row])] for row in rows]
        WordVectors(words, np.asarray(model.get_input_matrix()[rows], np.float32)).save(folder)

    key = [corpus.key, settings, definitions_only, *([seed] if seed else [])]
    return WordVectors.open(cached("skipgram", key, build))


def documents(corpus: Corpus, definitions_only: bool = False, seed: int | None = 0) -> Iterator[list[int]]:
    """Each definition, example and tag list as token ids, with its headword put first.

    Senses come in a random order, unless `seed` is None: in alphabetical order, the end of the dictionary
    would always have the last word.
    """
    headwords = corpus.headword_tokens[corpus.sense_owners]
    has_headwords = not corpus.words[0].startswith(NO_HEADWORD)
    order = (
        np.arange(len(headwords)) if seed is None else np.random.default_rng(seed).permutation(len(headwords))
    )
    for sense in track(order, "Writing the text", len(order)):
        headword = int(headwords[sense])
        yield [headword] * has_headwords + corpus.definitions[sense].tolist()
        if definitions_only:
            continue
        document = [headword]
        for token in corpus.examples[sense].tolist():
            if token == SEP:
                yield document
                document = [headword]
            else:
                document.append(token)
        if tags := corpus.tag_text[sense].tolist():
            yield [headword, *tags]


def _verbosity(corpus: Corpus) -> int:
    # Its progress line is redrawn ten times a second, which suits only a terminal.
    return 2 if sys.stderr.isatty() and corpus.counts.sum() > FULL_SIZE / 10 else 0

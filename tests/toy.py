"""A generated dictionary in which each headword is defined by other words of its topic."""

import json
import random
from itertools import islice, product

import dictemb
from dictemb.data.packer import prepare
from dictemb.dictionaries.entry import Entry, Sense, to_record

TOPICS, PER_TOPIC = 6, 20
NAMES = [
    "".join(parts) for parts in islice(product(*[["ba", "ko", "mi", "tu", "ze"]] * 3), TOPICS * PER_TOPIC)
]
# Small enough for a run to take about a second.
QUICK = ["trainer.max_epochs=3", "recipe.min_batches=4", "trainer.precision=32-true"]
NARROW = ["pretrained.width=16", "pretrained.epochs=1", "pretrained.sample=1e-3"]


def topic(word):
    return NAMES.index(word) % TOPICS


def records(seed=0):
    """Items in the shape of Urban Dictionary's API, which has every element."""
    rng = random.Random(seed)
    for word in NAMES:
        kin = [other for other in NAMES if topic(other) == topic(word) and other != word]
        for _ in range(rng.randint(1, 3)):
            yield {
                "word": word,
                "definition": " ".join(["a", *rng.sample(kin, rng.randint(3, 7))]),
                "example": f"the {word} and {rng.choice(kin)}",
                "tags": [f"topic{topic(word)}"],
                "author": f"author{rng.randint(0, 3)}",
                "thumbs_up": rng.randint(2, 30),
                "thumbs_down": 1,
            }


def write_dictionary(path, seed=0):
    path.write_text("".join(json.dumps(record) + "\n" for record in records(seed)), encoding="utf-8")
    return path


def write_pairs(path):
    rng = random.Random(1)
    pairs = [rng.sample(NAMES, 2) for _ in range(300)]
    path.write_text(
        "".join(f"{a}\t{b}\t{1 + 8 * (topic(a) == topic(b))}\n" for a, b in pairs), encoding="utf-8"
    )
    return path


def source(path):
    return ["dictionary=file", f"dictionary.path={path}", "dictionary.language=en"]


def small(model, *overrides):
    """Overrides that make this model narrow, ending with those given."""
    narrow = ["encoder.hidden=16"] if model in ("ae", "cpae", "ae_p", "cpae_p", "hill") else []
    if model in ("ae", "cpae", "glove"):
        narrow += ["encoder.width=16" if narrow else "model.baseline.width=16"]
    elif model in ("ae_p", "cpae_p", "hill", "sgns", "retrofit", "dict2vec"):
        narrow += [] if {"pretrained=file", "pretrained=spectral"} & set(overrides) else NARROW
    return [f"model={model}", *QUICK, *narrow, *overrides]


def fit(path, folder, *overrides, model="cpae", callbacks=()):
    return dictemb.fit([*source(path), *small(model, *overrides)], folder, callbacks)


def train(path, folder, *overrides, model="cpae"):
    return metrics(fit(path, folder, *overrides, model=model).folder)


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text(encoding="utf-8"))


def entry(word, *senses, language="en", **fields):
    return Entry(word, tuple(Sense(s) if isinstance(s, str) else s for s in senses), language, **fields)


def corpus_of(*entries, phrases=False, max_tokens=100):
    key = [to_record(each) for each in entries]
    return prepare(key, lambda notes: entries, phrases=phrases, max_tokens=max_tokens)


def spelled(corpus, ids):
    return " ".join(corpus.tokens[token] for token in ids)

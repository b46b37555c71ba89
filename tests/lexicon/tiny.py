"""Small saved models whose vectors are made by hand, so that the right answers are known."""

import zlib
from pathlib import Path

import numpy as np

import dictemb
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.store.model import About, save
from dictemb.text.tokens import Tokenizer

VERSION_1 = Path(__file__).parents[1] / "compat" / "v1" / "model-v1"
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
TOPICS = (
    "cat dog goose geese pet animal feline fur barks bird small tame",
    "motorway street car drive road vehicle fast wheels town wide travel",
    "bank coin loan money pay lends metal borrowed business keeps",
    "bank river lake water land flows beside still sea نهر",
    "café|ice cream|ice_cream|bread food sweet cold baked flour coffee frozen",
    "Access Control List (ACL)|firewall|rules network computer file traffic",
    "-ing = sign ending equal verbs",
)


def entry(word, *definitions, pos="noun", forms=(), **fields):
    return Entry(word, tuple(Sense(text, pos=pos, **fields) for text in definitions), "en", forms)


ENTRIES = [
    entry("cat", "a small tame feline kept as a pet", tags=("zoology",), examples=("the cat slept",)),
    entry("dog", "a pet animal that barks", tags=("zoology",), synonyms=("cat",)),
    entry("goose", "a water bird", forms=("geeses",)),
    entry("geese", "plural of goose", base="goose"),
    entry("motorway", "a wide road where cars travel fast"),
    entry("street", "a road in a town"),
    entry("car", "a vehicle with four wheels"),
    entry("drive", "to travel in a car", pos="verb"),
    Entry(
        "bank",
        (
            Sense("a business that keeps and lends money", pos="noun", homograph=1, entry_id="e1"),
            Sense("the land beside a river", pos="noun", homograph=2, entry_id="e2", tags=("Geography",)),
        ),
    ),
    entry("coin", "metal money", entry_id="e3"),
    entry("loan", "money that is borrowed"),
    entry("river", "water that flows to the sea", entry_id="e4"),
    entry("lake", "still water with land around it", MARKUP),
    entry("نهر", "ماء يجري إلى البحر."),
    entry("café", "a place that sells coffee and food"),
    entry("ice cream", "a sweet frozen food"),
    entry("ice_cream", "cold sweet food"),
    entry("bread", "food baked from flour"),
    entry("Access Control List (ACL)", "rules for who may read a computer file"),
    entry("firewall", "rules that stop network traffic"),
    entry("-ing", "an ending of verbs", pos=None),
    entry("=", "=the sign for equal", pos=None),
]


def vector(word):
    """Ones on the axes of the word's topics, and a little noise of its own."""
    members = [topic.split("|")[:-1] + topic.split("|")[-1].split() for topic in TOPICS]
    noise = np.random.default_rng(zlib.crc32(word.encode())).normal(0, 0.1, 16)
    return (noise + np.pad([word in topic for topic in members], (0, 16 - len(members)))).astype(np.float32)


def save_tiny(folder, senses=False, embedder=None):
    """With `senses`, the model has sense vectors, as `graph` and `transformer` models do."""
    used = [{t for sense in e.senses for t in Tokenizer()(sense.definition)} for e in ENTRIES]
    topical = {word for topic in TOPICS for word in topic.split("|")[-1].split()}
    words = list(dict.fromkeys([*(e.word for e in ENTRIES), *sorted(topical & set().union(*used))]))
    parts = {
        "words": words,
        "vectors": np.array([vector(word) for word in words]),
        "embedder": embedder or BagEmbedder(),
        "about": About("tiny", "en", "en", True, [{"name": "tiny", "file": "tiny.csv", "licence": "CC0"}]),
        "usage": np.array([sum(word in tokens for tokens in used) for word in words]),
    }
    save(folder, entries=iter(ENTRIES), **parts)
    if senses:
        texts = [sense.definition for e in ENTRIES for sense in e.senses]
        save(folder, entries=iter(ENTRIES), sense_vectors=dictemb.load(folder).embed(texts), **parts)
    return folder


def save_bilingual(folder):
    """Portuguese `rio` is a river, and its `bank` is a false friend: a cat."""
    glosses = {
        "rio": "river",
        "lago": "lake",
        "gato": "cat",
        "bank": "feline",
        "moeda": "coin",
        "banco": "bank",
    }
    tokens = [*glosses.values(), "water", "money"]
    save(
        folder,
        words=list(glosses),
        vectors=np.array([vector(gloss) for gloss in glosses.values()]),
        entries=[Entry(word, (Sense(gloss),)) for word, gloss in glosses.items()],
        embedder=BagEmbedder(tokens, np.array([vector(token) for token in tokens])),
        about=About("tiny", "pt", "en", False, []),
        usage=np.zeros(len(glosses)),
    )
    return folder


def words_of(pairs):
    return [word for word, _ in pairs]

"""Saved models with the awkward parts of real dictionaries, and vectors made by hand."""

import zlib
from pathlib import Path

import numpy as np

from dictemb.dictionaries.entry import Entry, Heading, Sense, Variant
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.store.model import About, save
from dictemb.text.tokens import Tokenizer
from tests.lexicon.tiny import MARKUP

KITCHEN = Path(__file__).parents[2] / "docs/example/kitchen.csv"
AWKWARD = [
    "../up",
    "a/b?c#d&e=%20",
    "CON",
    "con",
    "<script>document.title=1</script>",
    "..",
    "نهر",
    "C++",
    "C#",
]
ENGLISH = About(
    "graph",
    "en",
    "en",
    True,
    [{"name": "file", "file": "Security_terms.csv.gz", "licence": "CC BY 4.0", "withheld": []}],
)
_THINGS = (
    "Audit Backup Cloud Device Email Firmware Gateway Host Identity Journal Kernel Ledger Memory Network"
)
_PARTS = "Policy Standard Procedure Baseline Checklist Register Report Review"


def entry(word, definition, pos="noun", forms=(), **fields):
    return Entry(word, (Sense(definition, pos=pos, **fields),), forms=forms)


GLOSSARY = [
    entry(
        "Banner Grabbing",
        "reading the greeting of a server to learn its version",
        tags=("1.1 Scanning",),
        synonyms=("service fingerprinting", "greeting theft"),
        hypernyms=("Port Scan",),
    ),
    entry(
        "Service Fingerprinting",
        "reading the greeting of a server to learn its version",
        tags=("1.1 Scanning",),
    ),
    entry("Port Scan", "asking a server which of its doors are open", tags=("1 Attacks",)),
    entry("probe", "to ask a server for its version", pos="verb", tags=("1.1 Scanning",)),
    entry("sniff", "to read traffic meant for others", pos="verb", tags=("1.2 Listening",)),
    entry("Call Detail Record (CDR)", "a log of telephone calls", tags=("2 Defences",)),
    entry(
        "Content Disarm and Reconstruction (CDR)", "rebuilding a file without its code", tags=("2 Defences",)
    ),
    entry("honeypot", "a fake server that lures intruders", forms=("honey trap",), tags=("2 Defences",)),
    entry("naïve", "trusting every server", pos="adjective of the predicative kind"),
    *(entry(word, f"odd name {number} {MARKUP}") for number, word in enumerate(AWKWARD)),
    *(
        entry(f"Information Security Management System {thing} {part}", f"the {part} paper on {thing} safety")
        for thing in _THINGS.split()
        for part in _PARTS.split()
    ),
]
BILINGUAL = [
    entry("nyumba", "house"),
    entry("ng'ombe", "cow"),
    entry("mtoto", "child", forms=("watoto",)),
    entry("kibanda", "small house"),
    entry("mate", "saliva"),
    entry("rafiki", "friend, mate"),
]


def glossed(word, english, portuguese, pos="noun", **fields):
    return entry(word, english, pos, glosses=(("en", english), ("pt", portuguese)), **fields)


TWO_GLOSSES = [
    glossed("mwanambwa", "dog", "cão"),
    glossed("caso", "yam", "inhame"),
    glossed("uta", "bark (of a dog)", "ladrar (o cão)", "verb"),
    glossed("djanja", "hand", "mão"),
    glossed("mwana", "child, son", "criança; filho", reversals=(("en", "offspring"),)),
    glossed("dya", "to eat", "comer", "verb"),
    glossed("mpaka", "until", "até"),
    glossed("dziko", "country", "país"),
    glossed("anyakubala", "parents", "pais"),
    glossed("sapo", "soap", "sabão"),
    glossed("nyancidwe", "toad", "sapo"),
    glossed("m'bale", "brother", "irmão"),
    glossed("ntolo", "bale of grass, 2 m long", "fardo"),
    glossed("mulambe", "baobab", "embondeiro", scientific_name="Adansonia digitata (L.)"),
    glossed(
        "ng'anjo",
        "kiln",
        "forno",
        forms=("nganzo",),
        heading=Heading(variants=(Variant("nganzo", hidden=True),)),
    ),
]
COOKING = [
    *(entry(word, f"to {word} food", "verb") for word in ("bake", "glaze", "fold in", "tap", "sauté")),
    entry("even", "level", "adj"),
    entry("oven", "a box for baking and glazing"),
]
POLYSEMOUS = [
    Entry(
        "run",
        (
            Sense("move fast on foot", pos="verb", synonyms=("manage",), antonyms=("walk",)),
            Sense("direct a business", pos="verb"),
            Sense("a tear in a stocking", pos="noun"),
        ),
    ),
    entry("sprint", "move very fast", pos="verb"),
    entry("walk", "move on foot", pos="verb"),
    entry("manage", "direct a team", pos="verb"),
    entry("ladder", "a tear in a stocking"),
    entry("rip", "a long tear"),
]


def _vector(word):
    return np.random.default_rng(zlib.crc32(word.encode())).normal(size=48).astype(np.float32)


def saved(folder, entries, about=ENGLISH):
    """A sense's vector is the mean of its words' random ones."""
    used = [[Tokenizer()(sense.definition) for sense in each.senses] for each in entries]
    tokens = sorted({token for senses in used for words in senses for token in words})
    senses = [[np.mean(list(map(_vector, words)), axis=0) for words in each] for each in used]
    words = list(dict.fromkeys([*(each.word for each in entries), *([] if about.bilingual else tokens)]))
    save(
        folder,
        words=words,
        vectors=np.array([*(np.mean(own, axis=0) for own in senses), *map(_vector, words[len(entries) :])]),
        entries=entries,
        embedder=BagEmbedder(tokens, np.array(list(map(_vector, tokens))))
        if about.bilingual
        else BagEmbedder(),
        about=about,
        usage=np.array([sum(any(word in sense for sense in each) for each in used) for word in words]),
        sense_vectors=np.vstack(senses),
        headwords=len(entries),
    )
    return folder


def save_glossary(folder):
    return saved(folder, GLOSSARY)


def save_bilingual(folder):
    return saved(folder, BILINGUAL, About("graph", "qaa", "en", False, []))


def save_two_glosses(folder):
    return saved(folder, TWO_GLOSSES, About("graph", "seh", "en", False, []))

"""Dictionaries with known duplicates, which need no annotator.

Two dictionaries' definitions of a word with one meaning are a true pair, written independently. A synonym
hides their shared name. The entries around them are taken in runs, so that each has its sisters beside it.
"""

import csv
import os
import random
import re
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.source import Source
from dictemb.storage.cache import data_folder

SIZE, RUN = 1500, 50  # senses in a dictionary, and in a run of sisters
# The shares of planted senses, which set how common the weights take duplicates to be.
RENAMED, REPEATED, HOMONYMS = 0.05, 0.03, 0.01
OPAQUE = 0.15  # of the renamed: a brand or a coinage, whose name tells the encoder nothing
EXCERPTS = (4,) * 30 + (10,) * 15 + (30,) * 5
FOLDOC_FIELDS = ("networking", "security", "operating system", "storage", "programming", "database")


@dataclass
class Planted:
    name: str
    language: str = "en"
    definition_language: str | None = None
    rows: list[tuple[str, str, str]] = field(default_factory=list)  # word, definition, part of speech
    twins: set[frozenset[tuple[str, str]]] = field(default_factory=set)

    def plant(self, row, word, definition):
        self.rows.append((word, definition, row[2]))
        self.twins.add(frozenset([row[:2], (word, definition)]))

    def written(self, folder):
        """The arguments of `Project`."""
        with (path := folder / f"{self.name}.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("word", "definition", "pos"), *self.rows])
        return {"source": path, "language": self.language, "definition_language": self.definition_language}


@dataclass(frozen=True)
class Concept:
    names: tuple[str, ...]
    pos: str
    definition: str
    other: str | None = None  # another dictionary's


def to_fit():
    yield _glossary("wordnet", in_runs([each for each in synsets() if each.pos == "noun"], 0))
    yield _glossary("opposites", _opposites())
    yield _glossary("foldoc", _foldoc())
    yield _glossary("astronomy", _astronomy())
    yield _general("mwsa-en", "english_nuig", "en")
    yield _bilingual("finnish", 0)


def to_score():
    """Wiktionary's entries, of which the fit sees only a few, as twins."""
    swapped = [Concept(each.names, each.pos, each.other, each.definition) for each in synsets() if each.other]
    yield _glossary("wiktionary", in_runs(swapped, 4))


def excerpts(whole):
    """Small dictionaries on one subject: entries whose definitions share a word, and their twins."""
    draw, users = random.Random(whole.name), {}
    places = {row[:2]: at for at, row in enumerate(whole.rows)}
    twins = dict(sorted(places[each] for each in twin) for twin in whole.twins)
    for at in range(min(twins.values())):
        for word in dict.fromkeys(re.findall(r"\w{5,}", whole.rows[at][1])):
            users.setdefault(word, []).append(at)
    for size in EXCERPTS:
        if groups := [group for group in users.values() if size <= len(group) <= 4 * size]:
            start = draw.randrange(len(group := draw.choice(groups)) - size + 1)
            run = group[start : start + size]
            rows = [whole.rows[at] for at in (*run, *(twins[at] for at in run if at in twins))]
            yield replace(whole, name=f"{whole.name}-{size}", rows=rows)


def _glossary(name, concepts):
    """One sense for each name, but for those that are planted."""
    draw, planted, used = random.Random(name), Planted(name), set()
    concepts = [
        each for each in concepts if each.names[0].lower() not in used and not used.add(each.names[0].lower())
    ]
    planted.rows = [(each.names[0], each.definition, each.pos) for each in concepts]
    left = {share: share * len(concepts) for share in (RENAMED, REPEATED, HOMONYMS)}
    for at in draw.sample(range(len(concepts)), len(concepts)):
        concept, row = concepts[at], planted.rows[at]
        # A definition that holds the word itself only points at it.
        twin = concept.other and not any(each.lower() in concept.other.lower() for each in concept.names)
        free = [each for each in concept.names[1:] if each.lower() not in used]
        others = [each.definition for each in wordnet().get(row[0], ()) if each.pos == concept.pos]
        if twin and free and left[RENAMED] > 0:
            word = _coined(draw) if draw.random() < OPAQUE else draw.choice(free)
            planted.plant(row, word, concept.other)
            used.add(word.lower())
            left[RENAMED] -= 1
        elif twin and left[REPEATED] > 0:
            planted.plant(row, row[0], concept.other)
            left[REPEATED] -= 1
        elif concept.definition in others and len(others) > 1 and left[HOMONYMS] > 0:
            planted.rows.append((row[0], draw.choice([t for t in others if t != row[1]]), concept.pos))
            left[HOMONYMS] -= 1
    # Rows are also pasted twice, and copied under a synonym.
    for at in draw.sample(range(len(concepts)), len(concepts) // 100):
        row, word = planted.rows[at], draw.choice(concepts[at].names)
        if not any(row[:2] in twin for twin in planted.twins) and (
            word == row[0] or word.lower() not in used
        ):
            planted.plant(row, word, f"{row[1].rstrip('.')}{'' if row[1].endswith('.') else '.'}")
    return planted


def _general(name, file, language):
    """Words with many senses. Of the other dictionary's senses that annotators call the same, a few join."""
    planted, draw, exact = Planted(name, language), random.Random(name), {}
    for line in (data_folder() / f"alignment/mwsa-{file}-train.tsv").read_text("utf-8").splitlines():
        word, pos, other, text, label = map(str.strip, line.split("\t"))
        exact.setdefault((word, text, pos), []).extend([other] * (label == "exact"))
    planted.rows = list(exact)[:SIZE]
    paired = [row for row in planted.rows if exact[row]]
    for row in draw.sample(paired, round(REPEATED * len(planted.rows))):
        planted.plant(row, row[0], exact[row][0])
    return planted


def _bilingual(name, seed):
    """A word is entered again, as it was or a little differently, with all or a part of its gloss."""
    entries = merged(read(Source(data_folder() / "finnish/to-english.tsv.gz")))
    rows = [(entry.word, sense.definition, sense.pos or "") for entry in entries for sense in entry.senses]
    draw = random.Random(seed)
    planted = Planted(name, "fi", "en", list(dict.fromkeys(in_runs(sorted(rows), seed, 4 * SIZE))))
    for row in draw.sample(planted.rows, round(REPEATED * len(planted.rows))):
        word, parts = row[0], re.split(r"[,;] ", row[1])
        at, vowels = draw.randrange(len(word)), [at for at, each in enumerate(word) if each in "aeiouäö"]
        vowel = draw.choice(vowels or [at])
        spellings = [
            word,
            word[:at] + word[at] + word[at:],
            word[:at] + draw.choice("-' ") + word[at:] if at > 1 else word,
            word[:vowel] + draw.choice("aeiou") + word[vowel + 1 :],
            word[:at] + draw.choice("hklmnprstw") + word[at + 1 :],
        ]
        synonyms = [each for sense in wordnet().get(parts[0], ())[:1] for each in sense.synonyms[:1]]
        glosses = [row[1], row[1], draw.choice(parts), "; ".join([*synonyms, *parts])]
        word, gloss = draw.choice(spellings), draw.choice(glosses)
        planted.plant(row, word, gloss if (word, gloss) != row[:2] else f"{gloss}.")
    return planted


def in_runs(items, seed, size=SIZE):
    starts = random.Random(seed).sample(range(0, len(items) - RUN, RUN), size // RUN)
    return [item for start in starts for item in items[start : start + RUN]]


def _coined(draw):
    return "".join(draw.choice("bdklmnprstv") + draw.choice("aeiou") for _ in range(3))


@cache
def wordnet():
    return {entry.word: entry.senses for entry in read(Source(locate("wordnet", None)))}


@cache
def _wiktionary():
    senses = {}
    for entry in read(Source(data_folder() / "wiktionary/wiktionary-en.jsonl.gz")):
        senses.setdefault(entry.word, []).extend(sense for sense in entry.senses if not sense.base)
    return senses


@cache
def synsets():
    """In the order of WordNet's files, which keeps sisters together. No proper names."""
    found = {}
    for word, senses in wordnet().items():
        for sense in senses:
            alone = [each for each in _wiktionary().get(word, ()) if each.pos == sense.pos]
            sure = len(alone) == 1 == sum(each.pos == sense.pos for each in senses)
            other = alone[0].definition if sure and len(alone[0].definition.split()) > 3 else None
            if word.islower() and (sense.id not in found or (other and not found[sense.id].other)):
                found[sense.id] = Concept((word, *sense.synonyms), sense.pos, sense.definition, other)
    return [found[key] for key in sorted(found, key=lambda key: (key[-1], key))]


def antonyms(word, pos=None):
    """Of its first sense."""
    senses = [each for each in wordnet().get(word, ()) if pos in (None, each.pos)]
    return senses[0].antonyms if senses else ()


def _opposites():
    """Each concept stands beside its antonym."""
    by_name = {(each.names[0], each.pos): each for each in reversed(synsets())}
    pairs = [
        (concept, by_name[other, pos])
        for (word, pos), concept in by_name.items()
        for other in antonyms(word, pos)[:1]
        if word < other and (other, pos) in by_name
    ]
    return [concept for pair in random.Random(0).sample(pairs, SIZE // 4) for concept in pair]


def _foldoc():
    """Its definitions have several sentences, as a glossary's do."""
    concepts = []
    for entry in read(Source(Path(os.environ["FOLDOC"]))):
        sense, other = entry.senses[0], _about(entry, "computing", "networking", "programming", "Internet")
        wanted = other or not set(FOLDOC_FIELDS).isdisjoint(sense.tags)
        if wanted and len(entry.senses) == 1 and len((text := _opening(sense.definition)).split()) > 8:
            synonyms = [each for own in wordnet().get(entry.word, ())[:1] for each in own.synonyms]
            concepts.append(Concept((entry.word, *entry.forms, *synonyms), "noun", text, other))
    return concepts


def _astronomy():
    return [
        Concept(
            (entry.word, *entry.forms, *entry.senses[0].synonyms), "noun", text, _about(entry, "astronomy")
        )
        for entry in read(Source(data_folder() / "samples/skos/UAT.rdf.gz"))
        if (text := _opening(entry.senses[0].definition))
    ]


def _about(entry, *fields):
    """Wiktionary's one definition of a term in this field, or else WordNet's one of a phrase."""
    for word in (entry.word, entry.word.lower(), entry.word.lower().removesuffix("s")):
        nouns = [each for each in _wiktionary().get(word, ()) if each.pos == "noun"]
        own = [each for each in nouns if not set(fields).isdisjoint(each.tags)]
        if len(own := own or (wordnet().get(word, ()) if " " in word else ())) == 1:
            return own[0].definition
    return None


def _opening(text):
    return " ".join(re.split(r"(?<=[a-z)]\.) (?=[A-Z])", text)[:2])[:400]

"""WordNet's database files, as the manual page wndb(5) describes them, in a folder or a zip archive."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io import encodings, streams
from dictemb.dictionaries.reading import Reading

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
MARKER = re.compile(r"\((?:p|a|ip)\)$")
# A quote opens the examples only after a separator. Elsewhere it belongs to the definition.
_FIRST_EXAMPLE = re.compile(r'(?:[;:,]|[,;(]? ?e\.g\.,?|(?<=\)) ) ?(?=")')
_EXAMPLE_BREAK = re.compile(r'; ?(?=")|(?<=")[;,:]? (?:or |\([^()]*\) )?(?=")')


class Synset(NamedTuple):
    words: list[str]
    antonyms: list[tuple[int, str, int]]  # own word's number, the other synset, its word's number
    hypernyms: list[str]  # synsets
    definition: str
    examples: list[str]


def read_wordnet(reading: Reading) -> Iterator[Entry]:
    reading.file_says("en")
    files = _files(reading)
    synsets = {key: synset for pos in PARTS for key, synset in _synsets(reading, files, pos)}
    forms = defaultdict(list)
    senses: defaultdict[str, list[Sense]] = defaultdict(list)
    for pos, letter in PARTS.items():
        for _, line in _lines(files, f"{pos}.exc"):
            form, *lemmas = map(_spelling, line.split())
            for lemma in lemmas:
                forms[lemma].append(form)
        for number, line in _lines(files, f"index.{pos}"):
            try:
                lemma, _, _, pointers, *rest = line.split()
                lemma = _spelling(lemma)
                keys = [f"{offset}-{letter}" for offset in rest[int(pointers) + 2 :]]
                senses[lemma] += [_sense(reading, lemma, pos, key, synsets) for key in keys]
            except (ValueError, LookupError):
                reading.report.skip(f"malformed line or missing synset in index.{pos}", number)
    for lemma in sorted(senses):
        yield from reading.entry(None, lemma, senses[lemma], forms.get(lemma, ()))


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition and the examples. Quotes are not always balanced, and an author may follow one."""
    definition, *rest = _FIRST_EXAMPLE.split(clean(gloss), maxsplit=1) if '"' in gloss else [clean(gloss)]
    examples = []
    for piece in _EXAMPLE_BREAK.split(rest[0]) if rest else ():
        piece = piece.removeprefix('"')
        examples.append((piece.rpartition('"')[0] or piece).strip(" ;"))
    return definition.strip(" ;"), examples


def _sense(reading: Reading, lemma: str, pos: str, key: str, synsets: dict[str, Synset]) -> Sense:
    synset = synsets[key]
    return reading.sense(
        synset.definition,
        examples=synset.examples,
        pos=pos,
        id=key,
        synonyms=[word for word in synset.words if word != lemma],
        antonyms=[
            synsets[other].words[theirs - 1]
            for own, other, theirs in synset.antonyms
            if other in synsets and (own == 0 or synset.words[own - 1] == lemma)
        ],
        hypernyms=[word for other in synset.hypernyms if other in synsets for word in synsets[other].words],
    )


def _synsets(
    reading: Reading, files: dict[str, tuple[Path, str | None]], pos: str
) -> Iterator[tuple[str, Synset]]:
    for number, line in _lines(files, f"data.{pos}"):
        try:
            start, gloss = line.split("|", 1)
            offset, _, _, count, *rest = start.split()
            end = 2 * int(count, 16)
            words = [_spelling(MARKER.sub("", word)) for word in rest[:end:2]]
            pointers = [
                (rest[at], f"{rest[at + 1]}-{rest[at + 2]}", rest[at + 3])
                for at in range(end + 1, min(end + 1 + 4 * int(rest[end]), len(rest)), 4)
                if rest[at] in ("!", "@")
            ]
            antonyms = [(int(n[:2], 16), other, int(n[2:], 16)) for kind, other, n in pointers if kind == "!"]
            hypernyms = [other for kind, other, _ in pointers if kind == "@"]
        except (ValueError, IndexError):
            reading.report.skip(f"malformed line in data.{pos}", number)
        else:
            yield f"{offset}-{PARTS[pos]}", Synset(words, antonyms, hypernyms, *split_gloss(gloss))


def _files(reading: Reading) -> dict[str, tuple[Path, str | None]]:
    """Each file by name, as a path and the member of it that an archive needs."""
    files: dict[str, tuple[Path, str | None]]
    if reading.path.is_dir():
        files = {path.name: (path, None) for path in reading.path.iterdir()}
    else:
        files = {PurePosixPath(name).name: (reading.path, name) for name in streams.members(reading.path)}
    needed = [f"{kind}.{pos}" for pos in PARTS for kind in ("index", "data")]
    if missing := [name for name in needed if name not in files]:
        raise reading.error(
            None,
            f"WordNet's {', '.join(missing)} cannot be found there. "
            "Name a dictionary file, or the folder or zip archive that holds WordNet's database files.",
        )
    return files


def _lines(files: dict[str, tuple[Path, str | None]], name: str) -> Iterator[tuple[int, str]]:
    if name in files:
        path, member = files[name]
        for number, line in enumerate(encodings.lines(path, "utf-8", member), 1):
            if not line.startswith("  ") and line.strip():  # the licence is indented
                yield number, line


def _spelling(word: str) -> str:
    return word.replace("_", " ").lower()

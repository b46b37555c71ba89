"""Words in sentences, each with its right sense: the files of Raganato et al. 2017 and of AXOLOTL 2024."""

import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dictemb.dictionaries.cleaning import clean, distinct
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.formats.wordnet import MARKER, split_gloss
from dictemb.dictionaries.io import encodings, streams
from dictemb.dictionaries.io.xml_records import xml_records
from dictemb.dictionaries.locate import locate
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError

AXOLOTL_COLUMNS = ("word", "sense_id", "gloss", "example", "period")
_POS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}


@dataclass(frozen=True)
class Usage:
    text: str
    word: str
    span: tuple[int, int] | None
    pos: str | None
    right: frozenset[str]  # the definitions that are right, or their ids
    inventory: frozenset[str] | None = None  # the definitions that the task allows, if it says


def read_usages(path: Path) -> list[Usage]:
    if not path.is_file():
        raise DictembError(f"{path} does not exist. Give a Raganato .data.xml file or an AXOLOTL .tsv file.")
    usages = list(_raganato(path) if _is_xml(path) else _axolotl(path))
    if not usages:
        raise DictembError(f"{path} holds no word in a sentence with its right sense. Give the gold file.")
    return usages


def axolotl_dictionary(path: Path) -> list[Entry]:
    """The old period's senses with their examples. They are shuffled, as their order hints at answers."""
    if _is_xml(path):
        raise DictembError(f"{path} holds no dictionary. Give a model of WordNet before --senses.")
    examples: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
    for row in _rows(path):
        if row["period"] == "old" and row["gloss"].strip():
            examples[clean(row["word"]), row["sense_id"], clean(row["gloss"])].append(row["example"])
    senses = [*examples]
    random.Random(0).shuffle(senses)
    return [
        Entry(word, (Sense(gloss, distinct(examples[word, name, gloss]), id=name),))
        for word, name, gloss in senses
    ]


def _is_xml(path: Path) -> bool:
    return b"<corpus" in streams.head(path)[:1000]


def _axolotl(path: Path) -> Iterator[Usage]:
    for row in _rows(path):
        if row["period"] == "new" and row["example"].strip() and (row["sense_id"] or row["gloss"]):
            found = re.match(r"(\d{1,9}):(\d{1,9})", row.get("indices_target_token") or "")
            span = (int(found[1]), int(found[2])) if found else None
            inside = span and span[0] < span[1] <= len(row["example"])
            right = frozenset(filter(None, (row["sense_id"], clean(row["gloss"]))))
            yield Usage(row["example"], clean(row["word"]), span if inside else None, None, right)


def _rows(path: Path) -> Iterator[dict[str, str]]:
    rows = csv.DictReader(encodings.lines(path, "utf-8-sig"), delimiter="\t", restval="")
    try:
        if lacking := [name for name in AXOLOTL_COLUMNS if name not in (rows.fieldnames or ())]:
            raise DictembError(
                f"{path} is neither Raganato's XML nor AXOLOTL's table, as it has no column {lacking[0]}. "
                "Give one of those, with tabs between the columns."
            )
        yield from rows
    except csv.Error as error:
        raise DictembError(f"{path}, line {rows.line_num}: {error}. Mend the quotes there.") from None


def _raganato(path: Path) -> Iterator[Usage]:
    lines = (line.split() for line in encodings.lines(_gold_file(path), "utf-8-sig"))
    gold, definitions = {line[0]: line[1:] for line in lines if line}, _definitions_by_key()
    inventories = defaultdict(set)
    for key, definition in definitions.items():
        inventories[key.partition("%")[0]].add(definition)
    for record in xml_records(Reading(Source(path), Report()), {"sentence"}):
        tokens = [(token, (token.text or "").replace("_", " ")) for token in record.element]
        text, start = " ".join(written for _, written in tokens), 0
        for token, written in tokens:
            if keys := gold.get(token.get("id", "")):
                right = frozenset(definitions[key] for key in keys if key in definitions)
                word, span = token.get("lemma", ""), (start, start + len(written))
                pos, inventory = _POS.get(token.get("pos", "")), frozenset(inventories[word])
                yield Usage(text, word.replace("_", " "), span, pos, right, inventory)
            start += len(written) + 1


def _gold_file(path: Path) -> Path:
    stem = path.name.partition(".data.xml")[0]
    for name in (f"{stem}.gold.key.txt", f"{stem}.gold.key.txt.gz"):
        if path.with_name(name).is_file():
            return path.with_name(name)
    raise DictembError(f"{path} has no answers. Put {stem}.gold.key.txt beside it.")


def _definitions_by_key() -> dict[str, str]:
    """From WordNet's data files, as not every copy has index.sense, and copies differ in their offsets."""
    root, found = locate("wordnet", None), {}
    members = {Path(name).name: name for name in ([] if root.is_dir() else streams.members(root))}
    for name in ("data.noun", "data.verb", "data.adj", "data.adv"):
        lines = encodings.lines(root / name if root.is_dir() else root, "utf-8", members.get(name))
        synsets = {line[:8]: line for line in lines if line[:1].isdigit()}
        for line in synsets.values():
            start, _, gloss = line.partition("|")
            _, file, kind, count, *rest = start.split()
            head = ":"
            if kind == "s":  # A satellite's key names the first word of its head synset.
                word, number = synsets[rest[rest.index("&") + 1]].split()[4:6]
                head = f"{MARKER.sub('', word).lower()}:{int(number, 16):02}"
            for at in range(0, 2 * int(count, 16), 2):
                word, number = MARKER.sub("", rest[at]).lower(), rest[at + 1]
                found[f"{word}%{_KEY_TYPES[kind]}:{file}:{int(number, 16):02}:{head}"] = split_gloss(gloss)[0]
    return found

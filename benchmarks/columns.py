"""How often a table's columns and header are told rightly, with no name to go by.

Runs of entries from real dictionaries are laid out as tables, with no header or with one of made-up words.
Usage: python -m benchmarks.columns [--seed N] [--tables N] [--show], with DICTEMB_DATA set.
"""

import argparse
import os
import random
import uuid
from collections import Counter
from itertools import islice
from pathlib import Path

from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import Source
from dictemb.dictionaries.tabular.table import Table

DICTIONARIES = (
    "samples/mdf/wersing-db.sfm",
    "samples/mdf/sidaama.sfm",
    "samples/cldf",
    "samples/tei/kha-eng.tei",
    "samples/lmf/wn-verb.emotion.xml",
    "samples/table/Cybersecurity_Glossary_A-Z.csv",
    "samples/mixed/jlpt-n5.csv",
    "samples/mixed/kaili.csv",
    "samples/mixed/banggai.csv",
    "samples/mixed/hungarian.xlsx",
    "samples/wiktextract/de-de-extract.jsonl",
    "samples/wiktextract/ru-ru-extract.jsonl",
    "portuguese/dicionario-aberto.jsonl.gz",
    "finnish/to-english.tsv.gz",
    "finnish/monolingual.tsv.gz",
)
ENTRIES = 1000  # of each
SIZES = (5, 20, 100)
# Each column but the headword and the definition is left out of half the tables.
ORDERS = (
    "number word reading pos definition example translation tag",
    "id word definition pos example tag",
    "tag word reading definition example translation number",
    "word pos example definition id",
)


def senses_of(path: Path) -> list[dict[str, str]]:
    rows = []
    for entry in islice(read(Source(path), Report()), ENTRIES):
        for sense in entry.senses:
            example = next(iter(sense.whole_examples), None)
            readings = [each.text for each in entry.variants if each.label == "reading"]
            rows.append(
                {
                    "word": entry.word,
                    "definition": sense.definition,
                    "pos": sense.pos or "",
                    "reading": "".join(readings[:1]),
                    "example": example.text if example else "",
                    "translation": example.translations[0][1] if example and example.translations else "",
                    "tag": "".join(sense.tags[:1]),
                }
            )
    return rows


def made_up(chance: random.Random) -> str:
    syllables = (chance.choice("bdklmnrstv") + chance.choice("aeiou") for _ in range(chance.randint(3, 4)))
    return "".join(syllables).capitalize()


def outcome(senses: list[dict[str, str]], size: int, chance: random.Random, show: bool) -> str:
    start = chance.randrange(max(len(senses) - size, 1))
    needed = ("word", "definition")
    roles = [role for role in chance.choice(ORDERS).split() if role in needed or chance.random() < 0.5]
    rows = []
    for number, sense in enumerate(senses[start : start + size], 1):
        cells = sense | {"number": str(number), "id": str(uuid.UUID(int=chance.getrandbits(128)))}
        rows.append([cells[role] for role in roles])
    header = [[made_up(chance) for _ in roles]] * (chance.random() < 0.5)
    table = Table.of(Reading(Source(Path()), Report()), list(enumerate(header + rows, 1)))
    chosen = tuple(roles[table.names.index(name)] for name in table.choice.needed.values())
    if not table.is_glossary:
        result = "refused"
    elif chosen != needed:
        result = "wrong column"
    else:
        result = {0: "right", 1: "entry as header", -1: "header as entry"}[bool(table.header) - len(header)]
    if show and result != "right":
        cause = (table.choice.refusal or "").partition(". Found")[0]
        print(
            result, size, roles, chosen, cause, [[cell[:40] for cell in row] for row in (header + rows)[:2]]
        )
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=10, help="for each dictionary and size")
    parser.add_argument("--show", action="store_true", help="print each table that is not right")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    dictionaries = [senses_of(Path(os.environ["DICTEMB_DATA"], name)) for name in DICTIONARIES]
    for size in SIZES:
        tables = (senses for senses in dictionaries for _ in range(options.tables))
        print(f"{size} rows:", dict(Counter(outcome(each, size, chance, options.show) for each in tables)))


if __name__ == "__main__":
    main()

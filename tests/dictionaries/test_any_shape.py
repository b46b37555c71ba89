"""Whatever a table or a document of JSON holds, it gives entries or our own error."""

import csv
import io
import json
import random
from collections import Counter

from dictemb.errors import DictembError
from tests.dictionaries.support import load, save

NAMES = (
    "word term definition meaning senses example translation tags id private status kata arti en fr terms "
    "data 0 1 2 _comment ##name source noun heading place image audio Angol reading"
)
CELLS = [
    "",
    " ",
    "-",
    "7",
    "n.",
    "yes",
    "draft",
    "kelmo",
    "a pot",
    "鍬",
    "くわ",
    "/ka/",
    "a@b.c",
    "#",
    "A b, c.",
]


def text(chance):
    return chance.choice([*CELLS, *NAMES.split(), f"w{chance.random()}", "A long text of many words. " * 2])


def value(chance, depth):
    kind, size = chance.random(), chance.choice([0, 1, 2, 3, 4, 13] if depth < 2 else [0, 1, 2, 3])
    if depth > 3 or (depth and kind < 0.15 * depth + 0.1):
        return chance.choice([text(chance), text(chance), text(chance), None, 1, 2.5, True])
    if kind < 0.6:
        return {text(chance): value(chance, depth + 1) for _ in range(size)}
    if kind < 0.85:
        keys = chance.sample(NAMES.split(), 3)
        return [{key: value(chance, depth + 2) for key in keys} for _ in range(size)]
    return [value(chance, depth + 1) for _ in range(size)]


def table(chance):
    width, stream = chance.randint(1, 6), io.StringIO()
    sizes = [width if chance.random() < 0.9 else chance.randint(0, 8) for _ in range(chance.randint(1, 12))]
    csv.writer(stream).writerows([text(chance) for _ in range(size)] for size in sizes)
    return stream.getvalue()


def outcome(folder, seed):
    chance = random.Random(seed)
    path = (
        save(folder, table(chance), "a.csv")
        if seed % 2
        else save(folder, json.dumps(value(chance, 0)), "a.json")
    )
    options = chance.choice([{}, {}, {}, {"header": 2}, {"columns": {"word": 2}}, {"language": "en"}])
    try:
        entries, _ = load(path, encoding="utf-8", **options)
    except DictembError:
        return "refused"
    assert all(entry.word and sense.definition for entry in entries for sense in entry.senses)
    return "read"


def test_random_tables_and_documents(tmp_path):
    outcomes = Counter(outcome(tmp_path, seed) for seed in range(600))
    assert min(outcomes["read"], outcomes["refused"]) > 60

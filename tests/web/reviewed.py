"""A glossary under review, which a test edits as its editor would."""

import csv
from pathlib import Path

from dictemb.editing.review.sheets import read_review

KITCHEN = Path(__file__).parents[2] / "docs/example/kitchen.csv"
ADDED = [
    ["cube", "To cut into blocks.", "", ""],
    ["oven-cook", "To cook bread, pastry or cake in the dry heat of an oven.", "", "dry heat"],
    ["temper", "TODO", "", "texture"],
]


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


class Glossary:
    """The kitchen glossary, with a duplicate, a placeholder, and more proposals than one batch of cards."""

    def __init__(self, folder):
        self.path = folder / "kitchen.csv"
        self.header, *rows = read_rows(KITCHEN)
        self.rows = [[*row[:3], row[3] if at % 3 else ""] for at, row in enumerate(rows)] + [
            *map(list, ADDED)
        ]
        self.save()

    def save(self):
        with self.path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([self.header, *self.rows])

    def reword(self, word, definition):
        next(row for row in self.rows if row[0] == word)[1] = definition
        self.save()

    @property
    def decisions(self):
        return self.path.with_name("kitchen.csv.decisions.json")

    def decided(self):
        rows = read_review(self.decisions) if self.decisions.exists() else []
        return {(row.word, row.proposal): row.decision for row in rows}

    def gained(self, name="kitchen-reviewed.csv"):
        """The rows of a copy that differ, as (word, tags)."""
        pairs = zip(read_rows(self.path.with_name(name))[1:], self.rows, strict=True)
        return [(new[0], new[3]) for new, old in pairs if new != old]

"""How near an update comes to a full build, with as many changes as it ever has.

python -m benchmarks.updates. It uses the ordinary cache, so a second run encodes nothing.
"""

import csv
import random
import tempfile
from pathlib import Path

import numpy as np

import dictemb
from dictemb.project.models import MAX_CHANGED
from dictemb.storage.cache import data_folder

GLOSSARY = "samples/table/Cybersecurity_Glossary_A-Z.csv"
KINDS = ("inserted", "lengthened", "rewritten", "deleted")


def rows_of(name, **options):
    entries = dictemb.Project(data_folder() / name, **options).entries
    return [(entry.word, sense.definition) for entry in entries for sense in entry.senses][:2500]


def earlier(rows, kinds):
    for at, (word, text) in enumerate(rows):
        words = text.split()
        before = {"lengthened": " ".join(words[: len(words) // 2 + 1]), "rewritten": rows[at - 7][1]}
        if kinds.get(at) != "inserted":
            yield word, before.get(kinds.get(at), text)


def compare(title, folder, rows, **options):
    def saved(rows):
        with (path := folder / "dictionary.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("term", "definition"), *rows])
        return dictemb.Project(path, **options)

    count = int(0.95 * MAX_CHANGED * len(dict(rows)))
    kinds = {at: KINDS[turn % 4] for turn, at in enumerate(random.Random(0).sample(range(len(rows)), count))}
    base = saved(earlier(rows, kinds)).lexicon
    project = saved(row for at, row in enumerate(rows) if kinds.get(at) != "deleted")
    update, full = project.latest, dictemb.build(project, folder / "full")
    assert "updated_from" in update.stored.folder.manifest and update.headwords == full.headwords
    groups = {kind: {rows[at][0] for at in kinds if kinds[at] == kind} for kind in KINDS[:3]}
    groups["others"] = set(base.headwords[::10]) - {rows[at][0] for at in kinds}
    print(f"{title}, after {count} changes:")
    for kind, words in groups.items():
        cosines = [update[word] @ full[word] for word in words]
        shared = [len(dict(update.similar(word)).keys() & dict(full.similar(word))) for word in words]
        near = f"cosine {np.mean(cosines):.3f}, least {min(cosines):.2f}"
        print(f"  {kind}: {near}, {np.mean(shared):.1f} of 10 neighbours alike")
    texts = [" ".join(text.split()[:8]) for _, text in [*(rows[at] for at in kinds), *rows[::25]]]
    same = [update.search(text, 1)[0][0] == full.search(text, 1)[0][0] for text in texts]
    print(f"  search: the same first result for {sum(same)} of {len(same)} descriptions")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        compare("The cyber glossary", Path(temporary), rows_of(GLOSSARY))
        lotud = rows_of("domains/Lotud.zip", definition_language="en")
        compare("Lotud", Path(temporary), lotud, language="dtr", definition_language="en")

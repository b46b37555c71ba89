"""Scores a model's choice of the sense that a word has in a sentence."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from dictemb.data.sources.own import ListedDictionary
from dictemb.dictionaries.entry import Sense
from dictemb.errors import DictembError
from dictemb.evaluation.tables import Table, number, share
from dictemb.evaluation.usage_files import Usage, axolotl_dictionary
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.results import Match
from dictemb.progress import track
from dictemb.project.models import CachedModel
from dictemb.project.project import Project
from dictemb.project.settings import Values
from dictemb.text.guessing import with_languages


def lexicon_for(source: Path, file: Path, options: Values) -> Lexicon:
    """An AXOLOTL file holds its own dictionary, which is built if the file is given as the source too."""
    project = Project(source, **options)
    if not source.is_file() or not source.samefile(file):
        return project.lexicon
    stated = project.source.language
    entries = [replace(entry, language=stated) for entry in axolotl_dictionary(file)]
    entries = entries if stated else list(with_languages(entries, []))
    dictionary = ListedDictionary(entries, [{"name": project.source.name, "file": file.name, "withheld": []}])
    return Lexicon(CachedModel(None, dictionary.key, lambda: dictionary, project.recipe).built())


def score_usages(lexicon: Lexicon, usages: Sequence[Usage]) -> dict[str, Any]:
    """F1, `first_sense` and `chance` are × 100. A usage that is one of the dictionary's examples is left out.

    Where the task has an inventory, every usage counts. Otherwise those count whose sense the dictionary
    has, and the others show how often a missing sense is noticed.
    """
    known: list[tuple[Usage, list[Match], list[Sense]]] = []
    lacking, unanswered, examples = [], 0, 0
    for usage in track(usages, "Choosing senses", len(usages)):
        senses = allowed_senses(lexicon, usage)
        if any(" ".join(usage.text.split()) in sense.examples for sense in senses):
            examples += 1
        elif senses:
            matches = [
                m
                for m in lexicon.disambiguate(usage.text, usage.word, usage.span, usage.pos)
                if m.sense in senses
            ]
            if usage.inventory or any(is_right(sense, usage) for sense in senses):
                known.append((usage, matches, senses))
            else:
                lacking.append(not matches[0].fits)
        else:
            unanswered += usage.inventory is not None
    if not known:
        raise DictembError(
            f"The dictionary has the right sense of none of these {len(usages):,} usages"
            f"{f', but for {examples:,} that are its own examples' if examples else ''}. "
            "Give the dictionary that the file's senses come from."
        )

    def f1(hits: list[float]) -> float:
        return 100 * 2 * sum(hits) / (2 * len(hits) + unanswered)

    right = [float(is_right(matches[0].sense, usage)) for usage, matches, _ in known]
    chances = [fmean(is_right(sense, usage) for sense in senses) for usage, _, senses in known]
    ambiguous = [at for at, (*_, senses) in enumerate(known) if len(senses) > 1]
    return {
        "usages": len(known) + unanswered,
        "f1": f1(right),
        "first_sense": f1([is_right(senses[0], usage) for usage, _, senses in known]),
        "chance": f1(chances),
        "ambiguous": len(ambiguous),
        "ambiguous_f1": 100 * fmean(right[at] for at in ambiguous) if ambiguous else None,
        "ambiguous_chance": 100 * fmean(chances[at] for at in ambiguous) if ambiguous else None,
        "lacking": len(lacking),
        "noticed": fmean(lacking) if lacking else None,
        "false_alarms": fmean(not matches[0].fits for _, matches, _ in known),
        "own_examples": examples,
    }


def allowed_senses(lexicon: Lexicon, usage: Usage) -> list[Sense]:
    """In the dictionary's order."""
    row = lexicon.vocabulary.row(usage.word)
    senses = lexicon.senses.entry(row).senses if row is not None and row < len(lexicon.headwords) else ()
    return [
        sense
        for sense in senses
        if (usage.pos is None or sense.pos in (usage.pos, None))
        and (usage.inventory is None or (sense.definition in usage.inventory and not sense.base))
    ]


def is_right(sense: Sense | None, usage: Usage) -> bool:
    return sense is not None and not usage.right.isdisjoint((sense.definition, sense.id))


def usages_table(names: Sequence[object], scores: Sequence[dict[str, Any]]) -> Table:
    lines = {
        "usages": lambda each: f"{each['usages']:,}",
        "F1 × 100": lambda each: number(each["f1"]),
        "the first sense": lambda each: number(each["first_sense"]),
        "chance": lambda each: number(each["chance"]),
        "usages with several senses": lambda each: f"{each['ambiguous']:,}",
        "F1 × 100 on those": lambda each: number(each["ambiguous_f1"]),
        "chance on those": lambda each: number(each["ambiguous_chance"]),
        "usages whose sense is lacking": lambda each: f"{each['lacking']:,}",
        "noticed": lambda each: share(each["noticed"]),
        "false alarms on the others": lambda each: share(each["false_alarms"]),
    }
    own = max(each["own_examples"] for each in scores)
    notes = [f"{own:,} usages are the dictionary's own examples, and are left out."] * bool(own)
    rows = [[label, *map(cell, scores)] for label, cell in lines.items()]
    return Table("Senses in context", ["", *map(str, names)], rows, notes=notes)

"""A project as its readers get it. Whatever answers them is made from an `Edition`, and from nothing else."""

import logging
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from dictemb.building.recipe import METHODS, Recipe
from dictemb.data.sources.own import ListedDictionary
from dictemb.dictionaries.entry import EVERY_PUBLICATION, Entry
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.store.model import Stored
from dictemb.project import models
from dictemb.project.project import Project
from dictemb.project.public import Audience, listed_fields, private_fields, public_entries
from dictemb.text.folding import fold

log = logging.getLogger(__name__)

# Of files that cannot have been LIFT, which is the one format whose marks an older dictemb passed over.
_NOT_LIFT = (
    ".csv .tsv .txt .xlsx .xls .ods .json .jsonl .yaml .yml .md .sfm .db .mdf .tbx .tei .ttl .rdf .obo"
)
_NAMED = ("wordnet", "wiktionary", "urban")


@dataclass(frozen=True)
class LeftOut:
    entries: int = 0  # whole headwords
    senses: int = 0  # of the other headwords
    examples: int = 0  # of the other senses
    fields: tuple[str, ...] = ()  # that the option `fields` could make public

    def sentences(self) -> list[str]:
        counts = {"headwords": self.entries, "senses": self.senses, "examples": self.examples}
        withheld = ", ".join(f"{name}: {count:,}" for name, count in counts.items() if count)
        lines = [f"Left out, as the dictionary withholds them ({withheld})."] * bool(withheld)
        if self.fields:
            lines.append(
                f"Kept private: {', '.join(self.fields)}. To publish one, name it with --field, "
                "or under fields in dictemb.toml."
            )
        return lines


@dataclass(frozen=True)
class Edition:
    lexicon: Lexicon  # its entries, words, vectors and indexes hold nothing that is withheld
    left_out: LeftOut


def edition(project: Project) -> Edition:
    """Withheld text shapes a model's vocabulary and vectors, so the public part gets a model of its own."""
    audience = Audience(project.publishing.publication, project.publishing.fields)
    built = project.is_model or project.general
    sources = project.lexicon.about.sources if built else project.provenance
    marks = [name for source in sources for name in _marks(project, source)]
    _check_publication(audience, marks)
    # A large model starts at once if its entries need not be read.
    fields = () if built and not marks else tuple(private_fields(project.entries, audience))
    if not audience.is_denied(marks):
        stored = Stored(project.lexicon.stored.folder.path, partial(listed_fields, audience=audience))
        return Edition(Lexicon(stored), LeftOut(fields=fields))
    if not (entries := public_entries(project.entries, audience)):
        raise DictembError(
            f"{project.path} withholds every entry, so there is nothing to publish. "
            "Name the publication with --publication, or remove some of its marks."
        )
    dictionary = ListedDictionary(entries, [source | {"withheld": []} for source in sources])
    recipe = _recipe_of(project.lexicon) if built else project.recipe
    folder = models.cached_model([dictionary.key, sources], lambda: dictionary, recipe, False)
    return Edition(Lexicon(Stored(folder)), replace(_left_out(project.entries, audience), fields=fields))


def _marks(project: Project, source: dict[str, Any]) -> list[str]:
    if "withheld" in source:
        return source["withheld"]
    file = str(source.get("file", ""))
    if source.get("name") in _NAMED:
        return []
    if set(Path(file.lower()).suffixes).isdisjoint(_NOT_LIFT.split()) or ".lift" in file.lower():
        raise DictembError(
            f"The model in {project.path} was made by an earlier dictemb, which did not record what {file} "
            "withholds from publication. Give the dictionary's own file, or build the model again."
        )
    log.warning(
        "This model was made by an earlier dictemb, so it holds all of %s. "
        "If that marks anything as private, build the model again.",
        file,
    )
    return []


def _check_publication(audience: Audience, marks: list[str]) -> None:
    """A misspelt name would withhold nothing."""
    names = [name for name in dict.fromkeys(marks) if name != EVERY_PUBLICATION]
    if audience.publication is not None and names and fold(audience.publication) not in map(fold, names):
        raise DictembError(
            f"The dictionary withholds nothing from a publication {audience.publication!r}. Its marks name "
            f"{', '.join(map(repr, names))}. Give one of those, or none to leave out what any withholds."
        )


def _recipe_of(lexicon: Lexicon) -> Recipe:
    if lexicon.stored.kind == "sentence":
        return Recipe(encoder=lexicon.stored.embedder.settings().get("name"))
    if lexicon.about.model not in METHODS:
        log.warning("This model was trained on withheld text, so a graph model of the rest takes its place.")
    return Recipe(method="graph")


def _left_out(entries: list[Entry], audience: Audience) -> LeftOut:
    headwords = senses = examples = 0
    for entry in entries:
        kept = [sense for sense in entry.senses if not audience.is_denied(sense.all_withheld)]
        headwords += not kept
        senses += len(entry.senses) - len(kept) if kept else 0
        examples += sum(audience.is_denied(each.withheld) for sense in kept for each in sense.example_details)
    return LeftOut(headwords, senses, examples)

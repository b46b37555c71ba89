"""A project as its readers get it. Whatever answers them is made from an `Edition`, and from nothing else."""

import logging
import posixpath
from functools import cached_property
from pathlib import Path
from typing import Any

from dictemb.building.recipe import METHODS, Recipe
from dictemb.data.sources.own import ListedDictionary
from dictemb.dictionaries.companions import Companions
from dictemb.dictionaries.entry import EVERY_PUBLICATION, Entry
from dictemb.dictionaries.report import UNREAD_KEPT
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.store.entries import line_of, unplaced
from dictemb.lexicon.store.model import Stored
from dictemb.project import models
from dictemb.project.left_out import LeftOut, left_out
from dictemb.project.project import Project
from dictemb.project.public import Audience, listed_fields, public_entries, same_name, without_hidden

log = logging.getLogger(__name__)

# Of files that cannot have been LIFT, which is the one format whose marks an older dictemb passed over.
_NOT_LIFT = (
    ".csv .tsv .txt .xlsx .xls .ods .json .jsonl .yaml .yml .md .sfm .db .mdf .tbx .tei .ttl .rdf .obo"
)
_NAMED = ("wordnet", "wiktionary", "urban")


class NotPublicError(DictembError):
    """The dictionary can be read, but no part of it may be shown to others."""


class Edition:
    """Each part is made on first use."""

    def __init__(self, project: Project, latest: bool = False) -> None:
        """With `latest`, its model may be an update, as `Project.latest` may."""
        self._latest = latest
        self._project, self._built = project, project.is_model or project.general
        self._audience = Audience(project.publishing.publication, project.publishing.fields)
        if self._built:
            self._sources = project.lexicon.about.sources
        else:  # A large file is not read again at each start.
            stored = project.model.found()
            self._sources = stored.about.sources if stored else project.provenance
        marks = [name for source in self._sources for name in _marks(project, source)]
        _check_publication(project, marks)
        self.withholds = self._audience.is_denied(marks)

    @cached_property
    def lexicon(self) -> Lexicon:
        """Its entries, words, vectors and indexes hold nothing that is withheld."""
        project = self._project
        stored = (
            self._public_model()
            if self.withholds
            else (project.latest if self._latest else project.lexicon).stored
        )
        return Lexicon(stored.showing(lambda entry: without_hidden(listed_fields(entry, self._audience))))

    @cached_property
    def left_out(self) -> LeftOut:
        entries = self._project.entries
        public = self._public if self.withholds else [listed_fields(each, self._audience) for each in entries]
        return left_out(entries, public, self._audience)

    @cached_property
    def _public(self) -> list[Entry]:
        unread = self._project.report.unread
        all_known = not self._built and len(unread) < UNREAD_KEPT and self._project.source.affixes
        undefined = [each.word for each in unread if each.word] if all_known else None
        return public_entries(self._project.entries, self._audience, undefined)

    def _public_model(self) -> Stored:
        """Withheld text shapes a model's vocabulary and vectors, so the public part gets its own."""
        project = self._project
        if not self._public:
            raise NotPublicError(
                f"{project.path} withholds every entry, so there is nothing to publish. "
                "Name the publication with --publication, or remove some of its marks."
            )
        # Without the hash of the whole file, so that an edit of what is withheld builds nothing.
        sources: list[dict[str, Any]] = [source | {"hash": None, "withheld": []} for source in self._sources]
        dictionary = ListedDictionary(self._public, sources)
        recipe = _recipe_of(project.lexicon) if self._built else project.recipe
        # An update keeps traces of earlier text in its vectors. So once anything that is marked changes, or
        # anything more is, no earlier model counts as this one's.
        marked = [
            entry
            for entry in project.entries
            if any(mark for sense in entry.senses for mark in sense.marks())
        ]
        identity = [
            project.identity,
            project.publishing.publication,
            project.publishing.fields,
            sorted(unplaced(line_of(entry)) for entry in marked),
        ]
        model = models.CachedModel(identity, [dictionary.key, sources], lambda: dictionary, recipe)
        return model.updated(lambda _: (self._public, sources)) if self._latest else model.built()


def edition(project: Project, latest: bool = False) -> Edition:
    return Edition(project, latest)


def owners_lexicon(project: Project) -> Lexicon:
    """With what is withheld, and with every field."""
    return Lexicon(project.latest.stored.showing(without_hidden))


def _marks(project: Project, source: dict[str, Any]) -> list[str]:
    if "withheld" in source:
        return source["withheld"]
    file = str(source.get("file", ""))
    if source.get("name") in _NAMED:
        return []
    if set(Path(file.lower()).suffixes).isdisjoint(_NOT_LIFT.split()) or ".lift" in file.lower():
        raise NotPublicError(
            f"The model in {project.path} was made by an earlier dictemb, which did not record what {file} "
            "withholds from publication. Give the dictionary's own file, or build the model again."
        )
    log.warning(
        "This model was made by an earlier dictemb, so it holds all of %s. "
        "If that marks anything as private, build the model again.",
        file,
    )
    return []


def _check_publication(project: Project, marks: list[str]) -> None:
    """A misspelt name would withhold nothing."""
    wanted, names = project.publishing.publication, [name for name in marks if name != EVERY_PUBLICATION]
    if wanted is None or not names:
        return
    names = list(dict.fromkeys([*names, *_listed_publications(project)]))
    if not any(same_name(name, wanted) for name in names):
        raise DictembError(
            f"The dictionary names no publication {wanted!r}, only {', '.join(map(repr, names))}. "
            "Give one of those, or none to leave out what any withholds."
        )


def _listed_publications(project: Project) -> list[str]:
    """A LIFT file's ranges also have those from which nothing is withheld."""
    if project.is_model:
        return []
    files = Companions(project.path)
    if not (name := files.find(f"{posixpath.basename(files.main)}-ranges")):
        return []
    listed = files.xml(name).iterfind(".//range[@id='do-not-publish-in']/range-element[@id]")
    return [each.get("id", "") for each in listed]


def _recipe_of(lexicon: Lexicon) -> Recipe:
    if lexicon.about.model not in METHODS:
        log.warning(
            "This model was trained on withheld text, so one that is built of the rest takes its place."
        )
    if lexicon.embedder_kind == "sentence":
        return Recipe(encoder=lexicon.embedder.settings()["model"]["name"])
    return Recipe(method="graph")

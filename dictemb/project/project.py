"""`Project`: a dictionary with its options, its entries as read, the reader's report and its model.

Each part is made on first use, so that a query to a cached model imports nothing that reading needs.
"""

import logging
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dictemb.building.recipe import Recipe
from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.entry import Entry, Place
from dictemb.dictionaries.languages import Languages
from dictemb.dictionaries.merging import by_votes, merged
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source, check_exists, fingerprint
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.store.folder import is_model
from dictemb.lexicon.store.model import Stored
from dictemb.options import FilePath, as_path
from dictemb.project import models, settings
from dictemb.project.checking import Checking
from dictemb.project.publishing import Publishing
from dictemb.project.reviewing import Reviewing

if TYPE_CHECKING:
    from dictemb.data.sources.base import Dictionary

log = logging.getLogger(__name__)

ENGLISH = "english"
_PAPERS_NAMES = ("wordnet", "wiktionary", "urban")  # which the readers hold to certain formats


class Project:
    def __init__(self, source: FilePath | Lexicon, **options: Any) -> None:
        """`source` is a dictionary, a dictemb.toml or its folder, a model, or `"english"`.

        `options` are those of any section of dictemb.toml, and override the file's.
        """
        self._named, self._given = source, settings.given(options)
        if isinstance(source, Lexicon):
            self.lexicon, source = source, source.path
        self.general = source == ENGLISH and not as_path(source).is_file()  # the general English model
        self.file, self.path, values = _located(as_path(source))  # its dictemb.toml, and the dictionary
        self.options = values = settings.overridden(values, self._given)  # those that are set
        self.is_model = not self.general and is_model(self.path)
        if not (self.general or self.is_model):
            check_exists(self.path)
        self.source = Source(self.path, **{"name": _name(self.path), **settings.section("read", values)})
        self.recipe = Recipe(**settings.section("build", values))
        self.checking = Checking(**settings.section("check", values))
        self.reviewing = Reviewing(**settings.section("review", values))
        self.publishing = Publishing(**settings.section("publish", values))
        self._refuse_useless_options()

    @classmethod
    def of(cls, source: "AnySource", **options: Any) -> "Project":
        """For functions that take a project, or anything that one is made from."""
        if not isinstance(source, Project):
            return cls(source, **options)
        return source.reopened(**options) if settings.given(options) else source

    def reopened(self, **options: Any) -> "Project":
        """The same project as its files are now."""
        return Project(self._named, **settings.overridden(self._given, settings.given(options)))

    def __repr__(self) -> str:
        return f"<Project: {self.path}>"

    @cached_property
    def lexicon(self) -> Lexicon:
        if self.is_model:
            return Lexicon(Stored(self.path))
        return Lexicon(self.model.built())

    @cached_property
    def latest(self) -> Lexicon:
        """As `lexicon`, for a question that is asked now. After a small edit it comes far sooner, but its
        scores depend a little on earlier edits, so nothing that is kept should be made from it.
        """
        if self.is_model or self.general or "lexicon" in vars(self):
            return self.lexicon
        return Lexicon(self.model.updated(self._read_like))

    @cached_property
    def model(self) -> models.CachedModel:
        files = list(
            zip(self._fingerprints, [(each.path.name, each.licence) for each in self._sources], strict=True)
        )
        return models.CachedModel(self.identity, files, self._pinned, self.recipe, self.general)

    @property
    def identity(self) -> object:
        """What stays the same when the dictionary is edited."""
        return asdict(self.source) | {"path": self.path.resolve()}

    @property
    def entries(self) -> list[Entry]:
        """One for each headword. They and their senses are the model's, in its order, but need no model."""
        return self._read[0]

    @property
    def report(self) -> Report:
        """What the reader chose, and what it could not read. A model's is empty."""
        return self._read[1]

    @property
    def provenance(self) -> list[dict[str, Any]]:
        """As `lexicon.about.sources`, but needs no model."""
        return self._read[2]

    @cached_property
    def languages(self) -> Languages:
        if self.is_model or self.general:
            return Languages(self.lexicon.about.language, self.lexicon.about.definition_language)
        return Languages.commonest(self.entries)

    @property
    def decisions(self) -> Path:
        """Where a review is saved."""
        return self.reviewing.decisions or Path(f"{self.path.resolve()}.decisions.json")

    @property
    def inputs(self) -> list[Path]:
        """The files that the project is made of, onto which nothing may be written."""
        if self.is_model:
            own = [path for path in self.path.rglob("*") if path.is_file()]
        else:
            own = [path for source in self._sources for path in files_of(source.path)]
        others = self.file, self.reviewing.domains, *self.publishing.files
        return [*own, *(path for path in others if path and path.exists())]

    def stamp(self) -> object:
        """Changes when one of `inputs` is saved, added or removed."""
        found = ((path, path.stat()) for path in self.inputs)
        return [(path, each.st_size, each.st_mtime_ns, each.st_ino) for path, each in found]

    def file_of(self, place: Place | None) -> Path:
        """The file that an editor would open. A part of an archive is given below the archive's name."""
        if place is None or place.file is None:
            return files_of(self.path)[0] if self.path.is_dir() and not self.is_model else self.path
        return self.path / place.file

    def dictionary(self, like: Entry | None = None) -> "Dictionary":
        """What a build or a training run reads. With `like`, it keeps that entry's guessed languages."""
        if self.is_model:
            raise DictembError(f"{self.path} is a model already. To build one, give the dictionary's file.")
        if self.general:
            from dictemb.building.english import english_dictionary

            return english_dictionary(self._sources)
        from dictemb.data.sources.own import OwnDictionary

        return OwnDictionary(self.source, like)

    def _pinned(self, like: Entry | None = None) -> "Dictionary":
        """It refuses a file that is no longer the one by which `model` is known."""
        dictionary = self.dictionary(like)
        if not self.general:
            (dictionary.fingerprint,) = self._fingerprints
        return dictionary

    @cached_property
    def _fingerprints(self) -> list[str]:
        return list(map(fingerprint, self._sources))

    @cached_property
    def _sources(self) -> list[Source]:
        if not self.general:
            return [self.source]
        from dictemb.building.english import english_sources

        return english_sources()

    @cached_property
    def _read(self) -> tuple[list[Entry], Report, list[dict[str, Any]]]:
        if self.is_model or self.general:
            return list(self.lexicon.senses.entries()), Report(), self.lexicon.about.sources
        return _entries_of(self.dictionary())

    def _read_like(self, like: Entry) -> tuple[list[Entry], list[dict[str, Any]]]:
        dictionary = self._pinned(like)
        is_read = "_read" in vars(self) and self.provenance[0]["hash"] == dictionary.key
        entries, _, sources = self._read if is_read else _entries_of(dictionary)
        return entries, sources

    def _refuse_useless_options(self) -> None:
        usual = Source(Path())
        unread = [
            name
            for name, value in settings.section("read", self.options).items()
            if name != "licence" and value != getattr(usual, name)
        ]
        if unread and (self.is_model or self.general):
            cause = f"{ENGLISH} is WordNet and Wiktionary" if self.general else f"{self.path} is a model"
            raise DictembError(
                f"{cause}, so the option {unread[0]!r} for reading a file has no use. Leave it out."
            )
        if self.is_model and (unused := list(settings.section("build", self.options))):
            raise DictembError(
                f"{self.path} is a model already, so the option {unused[0]!r} for building one has no use. "
                "Leave it out, or give the dictionary's file."
            )


AnySource = Project | Lexicon | FilePath


def load(path: FilePath, **options: Any) -> Lexicon:
    """Open a model or run folder, or a dictionary, which is built on first use."""
    return Project.of(path, **options).lexicon


def build(
    source: Project | FilePath, out: FilePath | None = None, *, force: bool = False, **options: Any
) -> Lexicon:
    """Make a model of a dictionary, or of `"english"`, in the folder `out` or else in the cache."""
    project = Project.of(source, **options)
    if out is None and not project.is_model:
        return project.lexicon
    dictionary, folder = project.dictionary(), as_path(out)
    models.write_model(folder, dictionary, project.recipe, project.general, force, project.inputs)
    return Lexicon(Stored(folder))


def add(source: AnySource, file: FilePath, out: FilePath, **options: Any) -> tuple[int, int]:
    """Write a model with the entries of `file` added. Returns how many headwords are new, and how many
    gained senses. The options for reading are those of `file`.
    """
    from dictemb.building.additions import write_larger
    from dictemb.storage.outputs import writing

    values = settings.given(options)
    old, new = (
        Project.of(source, **settings.section("build", values)),
        Project(file, **settings.section("read", values)),
    )
    with writing(as_path(out), "model", inputs=[*old.inputs, *new.inputs], new=True) as draft:
        return write_larger(draft, old.lexicon.stored, new.source)


def _entries_of(dictionary: "Dictionary") -> tuple[list[Entry], Report, list[dict[str, Any]]]:
    notes: list[str] = []
    entries = list(map(by_votes, merged(dictionary.entries(notes))))
    for note in notes:
        log.info("%s", note)
    return entries, dictionary.report, dictionary.provenance(notes)


def _located(path: Path) -> tuple[Path | None, Path, settings.Values]:
    """The dictemb.toml, the dictionary and the options. A dictionary takes those of a file that names it."""
    file = path if path.suffix.lower() == ".toml" else path / settings.FILE
    if file is path:
        check_exists(file)
    if file.is_file():
        return file, *settings.read_settings(file)
    if (file := path.parent / settings.FILE).is_file() and path.exists():
        named, values = settings.read_settings(file)
        if named.exists() and named.samefile(path):
            return file, path, values
    return None, path, {}


def _name(path: Path) -> str:
    name = path.resolve().name
    stem = name.partition(".")[0] if name.endswith((".gz", ".bz2", ".xz", ".dz")) else Path(name).stem
    return name if stem in _PAPERS_NAMES else stem

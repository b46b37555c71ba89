"""A dictionary's model: cached, updated or built. Finding it imports nothing that building needs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dictemb.building.recipe import Recipe
from dictemb.dictionaries.entry import Entry
from dictemb.errors import DictembError
from dictemb.lexicon.store.folder import holds_only_a_model
from dictemb.lexicon.store.model import Stored
from dictemb.storage.cache import cached, digest, discard, found, shelf
from dictemb.storage.code import code_version

if TYPE_CHECKING:
    from dictemb.data.sources.base import Dictionary

BUILDING = ("dictionaries", "text", "encoder", "lexicon", "data", "building")  # whose code makes a model
MAX_CHANGED = 0.05  # the share of the entries that may differ from the last full build's

# Gives a dictionary's entries and sources, in the languages that were guessed for this earlier entry.
Read = Callable[[Entry], tuple[list[Entry], list[dict[str, Any]]]]


class CachedModel:
    """An update is always made from the last full build, so errors do not add up from edit to edit."""

    def __init__(
        self,
        identity: object,
        content: object,
        dictionary: Callable[[], "Dictionary"],
        recipe: Recipe,
        general: bool = False,
    ) -> None:
        """`content` names all that the dictionary holds, and `identity` what its edits leave the same."""
        self._dictionary, self._recipe, self._general = dictionary, recipe, general
        how = [code_version(*BUILDING), asdict(recipe), _encoder(recipe), recipe.teacher_content(), general]
        self._key, self._identity = digest([how, content]), [how, identity]

    def built(self) -> Stored:
        """In full, so it depends on the dictionary alone."""

        def build(folder: Path) -> None:
            _write(folder, self._dictionary(), self._recipe, self._general)

        folder = cached("model", self._key, build)
        self._note("built", self._key)
        return Stored(folder)

    def found(self) -> Stored | None:
        """What `updated` would return, if nothing need be made."""
        if folder := found("model", self._key):
            self._note("built", self._key)
        elif base := self._noted("built"):
            folder = found("update", base + self._key)
        return Stored(folder) if folder else None

    def updated(self, read: Read) -> Stored:
        """The last full build, brought up to date. If there is none, or much has changed, a new one."""
        if stored := self.found():
            return stored
        if (base := self._noted("built")) and (folder := found("model", base)):
            old = Stored(folder)
            if (most := MAX_CHANGED * old.headword_count) >= 1 and (
                stored := self._update(base, old, most, read)
            ):
                return stored
        return self.built()

    def _update(self, base: str, old: Stored, most: float, read: Read) -> Stored | None:
        from dictemb.building.updating.changes import Changes, TooManyChangesError
        from dictemb.building.updating.update import write_update

        made = []

        def build(folder: Path) -> None:
            entries, sources = read(old.entry(0))
            changes = Changes(old, [entry.word for entry in entries], most)
            made.append(write_update(folder, changes, entries, sources, adding=False))

        try:
            stored = Stored(cached("update", base + self._key, build))
        except TooManyChangesError:
            return None
        for vocabulary, embedder in made:  # They take long to make again.
            stored.vocabulary.tokenizer, stored.embedder = vocabulary.tokenizer, embedder
        # An editor saves hundreds of times a day, and would push everything else out of the cache.
        if (previous := self._noted("updated")) not in (None, base + self._key):
            discard("update", previous)
        self._note("updated", base + self._key)
        return stored

    def _noted(self, name: str) -> str | None:
        with suppress(OSError):
            return (shelf("latest", self._identity) / name).read_text("ascii", "replace")
        return None

    def _note(self, name: str, key: str) -> None:
        """A note that is lost or torn names no entry, which costs only a full build."""
        if self._noted(name) != key:
            with suppress(OSError):
                (shelf("latest", self._identity) / name).write_text(key, "ascii")


def write_model(
    out: Path, dictionary: "Dictionary", recipe: Recipe, general: bool, force: bool, inputs: list[Path]
) -> None:
    from dictemb.storage.outputs import writing

    if out.is_file():
        raise DictembError(f"{out} is a file, and a model is a folder. Name a new folder.")
    with writing(out, "model", inputs=inputs, force=force, ours=holds_only_a_model) as draft:
        _write(draft, dictionary, recipe, general)


def _write(folder: Path, dictionary: "Dictionary", recipe: Recipe, general: bool) -> None:
    from dictemb.building import steps

    steps.write_model(folder, dictionary, recipe, general=general)


def _encoder(recipe: Recipe) -> object:
    """The default encoders are pinned in the code, which is in the key already."""
    if recipe.encoder:
        from dictemb.encoder import hub

        with suppress(ValueError, OSError, hub.NoHubError):  # The build then says what is wrong with it.
            return hub.identity(recipe.encoder)
    return None

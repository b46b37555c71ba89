"""A dictionary's model: cached, updated or built. Finding it imports nothing that building needs."""

import logging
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
from dictemb.storage.cache import digest, discard, opened, opened_if_there, shelf
from dictemb.storage.code import code_version

if TYPE_CHECKING:
    from dictemb.data.sources.base import Dictionary

log = logging.getLogger(__name__)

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

        stored = opened("model", self._key, Stored, build)
        self._note("built", self._key)
        return stored

    def found(self) -> Stored | None:
        """What `updated` would return, if nothing need be made."""
        if stored := opened_if_there("model", self._key, Stored):
            self._note("built", self._key)
        elif base := self._noted("built"):
            stored = opened_if_there("update", base + self._key, Stored)
        return stored

    def updated(self, read: Read) -> Stored:
        """The last full build, brought up to date. If there is none, or much has changed, a new one."""
        if stored := self.found():
            return stored
        base = self._noted("built") or ""
        if (old := opened_if_there("model", base, Stored)) and MAX_CHANGED * old.headword_count >= 1:
            with old.loading_embedder():
                from dictemb.building.updating.changes import TooManyChangesError

                with suppress(TooManyChangesError):
                    return self._update(base + self._key, old, read)
        return self.built()

    def _update(self, key: str, old: Stored, read: Read) -> Stored:
        from dictemb.building.updating.changes import Changes
        from dictemb.building.updating.update import write_update

        made: list[Any] = []

        def build(folder: Path) -> None:
            entries, sources = read(old.entry(0))
            changes = Changes(old, [entry.word for entry in entries], MAX_CHANGED * old.headword_count)
            made.extend(
                write_update(folder, changes, entries, sources, adding=False, teacher=self._recipe.teacher)
            )
            log.info("Updated the model. Entries changed since its last full build: %s.", f"{len(changes):,}")

        stored = opened("update", key, lambda folder: Stored(folder, *made), build)
        # An editor saves hundreds of times a day, and would push everything else out of the cache.
        if (previous := self._noted("updated")) not in (None, key):
            discard("update", previous)
        self._note("updated", key)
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

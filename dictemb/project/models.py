"""A dictionary's model: found in the cache, or built. Finding it imports nothing that building needs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from dictemb.building.recipe import Recipe
from dictemb.errors import DictembError
from dictemb.lexicon.store.folder import holds_only_a_model
from dictemb.storage.cache import cached
from dictemb.storage.code import code_version
from dictemb.storage.outputs import writing

if TYPE_CHECKING:
    from dictemb.data.sources.base import Dictionary

BUILDING = ("dictionaries", "text", "encoder", "lexicon", "data", "building")  # whose code makes a model


def cached_model(
    content: object, dictionary: Callable[[], "Dictionary"], recipe: Recipe, general: bool
) -> Path:
    """`content` names all that the dictionary holds."""
    key = [
        code_version(*BUILDING),
        content,
        asdict(recipe),
        _encoder(recipe),
        recipe.teacher_content(),
        general,
    ]
    return cached("model", key, lambda folder: _write(folder, dictionary(), recipe, general))


def write_model(
    out: Path, dictionary: "Dictionary", recipe: Recipe, general: bool, force: bool, inputs: list[Path]
) -> None:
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

"""What a SOURCE may be: a model folder, or a dictionary that is built on first use and cached.

Opening a model, or finding it in the cache, imports nothing that building needs.
"""

import os
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from dictemb.building.recipe import Recipe
from dictemb.dictionaries.source import READER_VERSION, Source, check_exists, fingerprint
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.lexicon import load as open_model
from dictemb.lexicon.store.folder import holds_only_a_model, is_model
from dictemb.storage.cache import cached
from dictemb.storage.outputs import writing

# Part of the cache key. Raise it when the same file and recipe would give another model.
VERSION = 2
ENGLISH = "english"
_PAPERS_NAMES = ("wordnet", "wiktionary", "urban")  # which the readers hold to certain formats
_READER_OPTIONS = tuple(field.name for field in fields(Source) if field.name != "path")

Place = str | os.PathLike[str]


def load(path: Place, **options: Any) -> Lexicon:
    """Open a model or run folder, or a dictionary file, which `options` say how to read."""
    folder = _path(path)
    if not is_model(folder):
        return build(path, **options)
    _refuse_options(options, f"{folder} is a model")
    return open_model(folder)


def build(
    source: Place,
    out: Place | None = None,
    *,
    method: str | None = None,
    encoder: str | None = None,
    relations: bool | None = None,
    force: bool = False,
    **options: Any,
) -> Lexicon:
    """Make a model of a dictionary file, or of `"english"`, in the folder `out` or else in the cache."""
    recipe, path = Recipe(method, encoder, relations), _path(source)
    if source == ENGLISH and not path.is_file():
        from dictemb.building.english import english_sources

        _refuse_options(options, f"{ENGLISH} is WordNet and Wiktionary")
        sources, general = english_sources(), True
    elif is_model(path):
        raise DictembError(f"{path} is a model already. To build one, give the dictionary's file.")
    else:
        sources, general = [file_source(path, options)], False

    def write(folder: Path) -> None:
        from dictemb.building.steps import write_model

        write_model(folder, sources, recipe, general=general)

    if out is not None and _path(out).is_file():
        raise DictembError(f"{out} is a file, and a model is a folder. Name a new folder.")
    if out is None:
        files = [(fingerprint(each), each.path.name, each.licence) for each in sources]
        return open_model(cached("model", [VERSION, READER_VERSION, asdict(recipe), files], write))
    with writing(folder := _path(out), "model", force=force, ours=holds_only_a_model) as draft:
        write(draft)
    return open_model(folder)


def file_source(path: Path, options: dict[str, Any]) -> Source:
    """The dictionary is named after its file, unless `options` name it."""
    _check_names(options)
    check_exists(path)
    name = path.resolve().name
    stem = name.partition(".")[0] if name.endswith((".gz", ".bz2", ".xz", ".dz")) else Path(name).stem
    return Source(path, **{"name": name if stem in _PAPERS_NAMES else stem, **options})


def _path(place: Place) -> Path:
    if not isinstance(place, str | os.PathLike):
        raise DictembError(f"A path was expected, but this is a {type(place).__name__}. Give a file's name.")
    return Path(place).expanduser()


def _check_names(options: dict[str, Any]) -> None:
    if unknown := [name for name in options if name not in _READER_OPTIONS]:
        raise DictembError(f"{unknown[0]!r} is not an option. The readers' are {', '.join(_READER_OPTIONS)}.")


def _refuse_options(options: dict[str, Any], cause: str) -> None:
    _check_names(options)
    usual = Source(Path())
    if given := [name for name, value in options.items() if value != getattr(usual, name)]:
        raise DictembError(
            f"{cause}, so the option {given[0]!r} for reading a file has no use. Leave it out."
        )

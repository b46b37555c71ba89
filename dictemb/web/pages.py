"""The page's HTML and files, which the server and the static site share."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dictemb.lexicon.lexicon import Lexicon

_STATIC = Path(__file__).parent / "static"
_BACK_ENDS = {"served", "site"}
_NAMES = {"wordnet": "WordNet", "wiktionary": "Wiktionary", "urban": "Urban Dictionary"}
_PACKING = (".gz", ".bz2", ".xz", ".zst", ".zip")

templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    trim_blocks=True,
    undefined=StrictUndefined,
)


def static_files(back_end: str) -> dict[str, bytes]:
    """By their addresses. Each back end has a folder of its own."""
    paths = {path.relative_to(_STATIC).as_posix(): path for path in sorted(_STATIC.rglob("*.*"))}
    others = _BACK_ENDS - {back_end}
    return {name: path.read_bytes() for name, path in paths.items() if name.split("/")[0] not in others}


def masthead(lexicon: Lexicon, title: str | None = None, licence: str | None = None) -> dict[str, str]:
    """What every page says of the dictionary."""
    sources = [(_name(source), source.get("licence") or licence) for source in lexicon.about.sources]
    credits = dict.fromkeys(f"{name} ({terms})" if terms else name for name, terms in sources)
    return {
        "title": title or " and ".join(dict.fromkeys(name for name, _ in sources)) or "dictemb",
        "summary": f"{len(lexicon.headwords):,} headwords, {len(lexicon.senses):,} senses",
        "credit": "; ".join(credits),
    }


def language_name(code: str, given: str | None = None) -> str:
    """For a browser that has no name for it: the dictionary's own, or else the English one."""
    return given or _english_names().get(code.partition("-")[0], code)


@cache
def _english_names() -> dict[str, str]:
    from langcodes.registry_parser import parse_registry

    languages = (record for record in parse_registry() if record.get("Type") == "language")
    return {record["Subtag"]: record["Description"][0].partition(" (")[0] for record in languages}


def _name(source: dict[str, Any]) -> str:
    """A dictionary that was given no name goes by that of its file."""
    if (name := source.get("name")) and name != "file":
        return _NAMES.get(name, name).replace("_", " ")
    file = Path(source.get("file") or "dictionary")
    return (file.with_suffix("") if file.suffix.lower() in _PACKING else file).stem.replace("_", " ")

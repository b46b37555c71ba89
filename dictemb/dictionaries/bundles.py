"""Dictionaries that are several files: which files a path stands for, side by side or in an archive."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from posixpath import basename, dirname
from typing import NamedTuple

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents import pages
from dictemb.dictionaries.documents.suffixes import format_named
from dictemb.dictionaries.io import archives, streams
from dictemb.errors import DictembError

WORDNET_FILES = tuple(
    name for pos in ("noun", "verb", "adj", "adv") for name in (f"index.{pos}", f"data.{pos}", f"{pos}.exc")
)
# Each format's main suffix, and those of the files that share its name.
SUFFIXES = {
    "stardict": (".ifo", ".idx", ".idx.gz", ".dict", ".dict.dz", ".syn", ".syn.dz"),
    "dictd": (".index", ".dict", ".dict.dz"),
    "lift": (".lift",),
}
CLDF_TABLES = ("senses.csv", "entries.csv", "examples.csv", "languages.csv")
_CLDF_MODULE = re.compile(rb'"dc:conformsTo"\s*:\s*"https?:[\\/]+cldf\.clld\.org[^"#]*#(\w+)')
_TERM_BANK = re.compile(r"term_bank_\d+\.json")
_PACKED = re.compile(r"\.(?:zip|gz)$")
_HIDDEN_OR_OUTSIDE = re.compile(r"(?:^|/)[./]|[:\\]")


class Bundle(NamedTuple):
    format: str
    root: Path  # a folder or an archive
    names: list[str]  # within it, the main file first


def files_of(path: Path) -> list[Path]:
    """Every file that reading this path may open, the main one first."""
    bundle = find(path)
    if bundle is None or bundle.root.is_file():
        return [path]
    return [bundle.root / name for name in bundle.names]


def find(path: Path) -> Bundle | None:
    """None for a dictionary that is a single file."""
    if path.is_dir():
        names = _listing(path)
        if bundle := _only(path, names) or _of_pages(path, pages.documents_in(path)):
            return bundle
        held = f"holds {', '.join(names[:8])}{', ...' * (len(names) > 8)}" if names else "is empty"
        raise DictembError(
            f"{path} is a folder that {held}. Name the dictionary's own file. A folder is read only if it "
            "holds a page for each term, a LIFT file, a CLDF, StarDict, dictd or Yomitan dictionary, or "
            "WordNet's index.noun, data.noun and the rest."
        )
    if names := streams.members(path):
        names = [name for name in names if not _HIDDEN_OR_OUTSIDE.search(name)]
        is_packed_document = any(name.endswith((".opf", "[Content_Types].xml", "mimetype")) for name in names)
        return _only(path, names) or (None if is_packed_document else _of_pages(path, names, len(names)))
    if names := archives.tar_members(path):
        return _of_pages(path, [name for name in names if not _HIDDEN_OR_OUTSIDE.search(name)], len(names))
    for kind in ("stardict", "dictd"):
        for end in SUFFIXES[kind]:
            main = path.name.removesuffix(end) + SUFFIXES[kind][0]
            if path.name.endswith(end) and path.with_name(main).is_file():
                bundle = _with_parts(kind, path.parent, main, _listing(path.parent, below=False))
                return bundle if len(bundle.names) > 1 else None
    if _cldf_module(path.parent, path.name):
        return _with_parts("cldf", path.parent, path.name, _listing(path.parent))
    return None


@contextmanager
def opened(bundle: Bundle) -> Iterator[Path]:
    """The path to hand to the format's reader."""
    main = bundle.names[0]
    # These have no main file that says what the others are.
    start = dirname(main) if bundle.format in ("wordnet", "yomitan") or main.endswith(".csv") else main
    start = "" if bundle.format == "folder" else start
    if bundle.root.is_dir():
        yield bundle.root / start
    elif bundle.format in ("wordnet", "lift"):  # read inside their archive
        yield bundle.root
    else:
        # Windows cannot delete a file that a failed reader still holds, which must not hide its message.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                _unpack(bundle, Path(folder))
                yield Path(folder, start)
            except DictembError as error:
                raise DictembError(str(error).replace(folder, str(bundle.root))) from None


def part(main: Path, *suffixes: str) -> Path | None:
    """The file with the same name and one of these suffixes."""
    return next((path for end in suffixes if (path := main.with_name(main.stem + end)).is_file()), None)


def _listing(folder: Path, below: bool = True) -> list[str]:
    """One level down is enough for a download that was unpacked, and is quick even in a home folder."""
    paths = [*sorted(folder.glob("[!.]*")), *(sorted(folder.glob("[!.]*/[!.]*")) if below else ())]
    # Unlike Path.is_file, this does not raise for a folder that may not be entered.
    return [path.relative_to(folder).as_posix() for path in paths if os.path.isfile(path)]  # noqa: PTH113


def _only(root: Path, names: list[str]) -> Bundle | None:
    """The dictionary nearest to the top."""
    present = set(names)
    mains: dict[tuple[str, str], str] = {}  # by format and place: a folder has one WordNet or CLDF dataset
    for name in names:
        folder = name.removesuffix(basename(name))
        if basename(name) in WORDNET_FILES:
            mains.setdefault(("wordnet", folder), name)
        elif basename(name) == "senses.csv" and f"{folder}entries.csv" in present:
            mains.setdefault(("cldf", folder), name)
        elif _TERM_BANK.fullmatch(basename(name)):
            mains.setdefault(("yomitan", folder), name)
        elif name.endswith("metadata.json"):
            module = _cldf_module(root, name)
            if module == b"Dictionary" or (module and ("cldf", folder) not in mains):
                mains["cldf", folder] = name
        for kind, (end, *others) in SUFFIXES.items():
            has_parts = not others or any(name[: -len(end)] + other in present for other in others)
            if name.lower().endswith(end) and has_parts:
                mains[kind, name] = name
    top = min((name.count("/") for name in mains.values()), default=0)
    found = [(kind, name) for (kind, _), name in mains.items() if name.count("/") == top]
    if len(found) > 1:
        listed = ", ".join(name for _, name in found[:8])
        remedy = "Name the one to read." if root.is_dir() else "Unpack it, and name the one to read."
        raise DictembError(f"{root} holds several dictionaries ({listed}). {remedy}")
    return _with_parts(found[0][0], root, found[0][1], names) if found else None


def _of_pages(root: Path, names: list[str], files: int = 0) -> Bundle | None:
    """`files` is the number of all the files in an archive, which may hold a dictionary beside its manual."""
    found = sorted(name for name in names if format_named(name) and not pages.is_companion(name))
    return Bundle("folder", root, found) if len(found) > 1 and 4 * len(found) > files else None


def _with_parts(kind: str, root: Path, main: str, names: list[str]) -> Bundle:
    folder = main.removesuffix(basename(main))
    if kind == "wordnet":
        return Bundle(kind, root, [folder + name for name in WORDNET_FILES if folder + name in names])
    if kind == "yomitan":
        banks = [
            name for name in names if name.startswith(folder) and _TERM_BANK.fullmatch(name, len(folder))
        ]
        index = [name for name in names if name == f"{folder}index.json"]
        return Bundle(kind, root, [*sorted(banks, key=lambda name: (len(name), name)), *index])
    if kind == "cldf":
        # Only files that are there can be parts, whatever addresses the metadata gives.
        text = b"" if main.endswith(".csv") else _start(root, main, limits.MAX_RECORD)
        urls = {name: _PACKED.sub("", name.removeprefix(folder)) for name in names if name.startswith(folder)}
        parts = [name for name, url in urls.items() if url in CLDF_TABLES or _is_quoted_in(url, text)]
    else:
        stem = main[: -len(SUFFIXES[kind][0])]
        parts = [stem + end for end in SUFFIXES[kind] if stem + end in names]
    return Bundle(kind, root, list(dict.fromkeys([main, *parts])))


def _is_quoted_in(name: str, text: bytes) -> bool:
    spellings = (json.dumps(name, ensure_ascii=escaped).encode(errors="replace") for escaped in (True, False))
    return any(quoted in text or b"./" + quoted[1:] in text for quoted in spellings)


def _cldf_module(root: Path, name: str) -> bytes | None:
    """Such as `Dictionary` or `Wordlist`, if this is a dataset's metadata."""
    text = _start(root, name, streams.HEAD)
    modules = _CLDF_MODULE.findall(text) if b'"tables"' in text else []
    return next((module for module in modules if not module.endswith(b"Table")), None)


def _start(root: Path, name: str, size: int) -> bytes:
    """Without the zero bytes of UTF-16."""
    with streams.open_bytes(root / name) if root.is_dir() else streams.open_bytes(root, name) as stream:
        return stream.read(size).replace(b"\0", b"")


def _unpack(bundle: Bundle, folder: Path) -> None:
    """A part may be compressed once more, so the limit is applied to all that comes out in the end."""
    packed, size = bundle.root.stat().st_size, 0
    for name in archives.unpacked(bundle.root, bundle.names, folder):
        with streams.open_bytes(folder / name) as stream:
            while block := stream.read(limits.MB):
                limits.check_expansion(bundle.root, packed, size := size + len(block))

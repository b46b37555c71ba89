"""A new dictemb.toml: what is known of the dictionary, and every other option as a comment."""

import json
import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import UNNAMED
from dictemb.errors import DictembError
from dictemb.options import declared, meaning
from dictemb.project import settings
from dictemb.project.project import Project
from dictemb.project.public import optional_fields

WIDTH = 100
INTRODUCTIONS = {
    "read": "How the file is read. `dictemb inspect .` shows the result.",
    "build": "How the model is made. The defaults suit most dictionaries.",
    "check": "What `dictemb check .` looks for.",
    "review": "The review in `dictemb serve .`, and `dictemb tag .`.",
    "publish": "What readers get from `dictemb site . FOLDER`, and assistants from `dictemb mcp .`.",
}


def write_settings(project: Project, file: Path) -> None:
    """It holds the options that `project` was given. One that is there already is never replaced."""
    if project.is_model or project.general:
        raise DictembError(f"{project.path} is a model. Give the dictionary's own file.")
    text = "\n".join(_lines(project, file.parent)) + "\n"
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8", errors="replace") as stream:
            stream.write(text)
    except FileExistsError:
        raise DictembError(
            f"{file} already exists, and is kept. Edit it, or name another folder or .toml file with --out."
        ) from None


def _lines(project: Project, folder: Path) -> Iterator[str]:
    senses = sum(len(entry.senses) for entry in project.entries)
    yield from _comment(
        "The options of this dictionary. Give this file, or its folder, to any dictemb command in place of "
        "the dictionary. A flag overrides what stands here. To use an option, remove the # before it."
    )
    yield f"version = {settings.VERSION}"
    yield ""
    yield from _comment(
        f"Read as {project.report.format}, it had {len(project.entries):,} headwords with {senses:,} senses."
    )
    yield f"dictionary = {_value(project.path, folder)}"
    found, remarks = _found(project), _remarks(project)
    for title, kind in settings.SECTIONS.items():
        yield from ("", "", *_comment(INTRODUCTIONS[title]), f"[{title}]")
        for name, option in declared(kind).items():
            yield from ("", *_comment(f"{meaning(option).help} {remarks.get(name, '')}"))
            if (value := project.options.get(name)) is not None:
                local = name == "encoder" and Path(value).is_dir()
                yield f"{name} = {_value(Path(value) if local else value, folder)}"
            else:
                yield f"# {name} = {_value(found.get(name) or meaning(option).example, folder)}"


def _found(project: Project) -> dict[str, Any]:
    """These stay comments. A guess that was set would read as the owner's word, and outlive an edit."""
    report, languages = project.report, project.languages
    named = [None if short_code(code) in UNNAMED else code for code in (languages.headwords, languages.text)]
    single = {role: name for role, name in report.columns.items() if role in ("word", "definition")}
    return {
        "name": project.source.name,
        "title": project.source.name,
        "format": report.format,
        "language": named[0],
        "definition_language": named[1],
        "licence": report.licence,
        "encoding": report.encoding,
        "columns": single if report.format in ("csv", "tsv", "xlsx") else None,
        "publication": next((name for name in report.withheld if name != "*"), None),
        "fields": optional_fields(project.entries)[:1],
    }


def _remarks(project: Project) -> dict[str, str]:
    marks, private = project.report.withheld, optional_fields(project.entries)
    return {
        "publication": f"This dictionary's marks name: {', '.join(marks)}." * bool(set(marks) - {"*"}),
        "fields": f"These are private now: {', '.join(private)}." * bool(private),
    }


def _comment(text: str) -> list[str]:
    """A dictionary's own text may be in it, which must not end the comment."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(plain, WIDTH, initial_indent="# ", subsequent_indent="# ")


def _value(value: object, folder: Path) -> str:
    if isinstance(value, Path):
        value = _relative(value, folder)
    if isinstance(value, Mapping):
        pairs = (
            f"{key if re.fullmatch('[A-Za-z_]+', key) else _value(key, folder)} = {_value(each, folder)}"
            for key, each in value.items()
        )
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_value(each, folder) for each in value)}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _relative(path: Path, folder: Path) -> str:
    """So that the folder can be moved and shared. Windows has no way from one drive to another."""
    path, folder = path.parent.resolve() / path.name, folder.resolve()
    return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()

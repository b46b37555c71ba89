"""Lists of semantic domains: SIL's SemDom.xml, a LIFT ranges file, or a table."""

import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from dictemb.dictionaries.io import streams
from dictemb.dictionaries.io.xml_records import text_of, xml_records
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.dictionaries.tabular.columns import plain
from dictemb.editing.shared_words import clauses
from dictemb.editing.tables import tables
from dictemb.errors import DictembError
from dictemb.text.guessing import detect

COLUMNS = {
    "code": "code id number no abbreviation abbrev",
    "name": "name domain semanticdomain label title tag category topic subject field",
    "description": "description definition scope",
    "examples": "examples example examplewords words keywords",
    "parent": "parent parentcode parentid broader",
}
_ROLES = {name: role for role, names in COLUMNS.items() for name in names.split()}
_NUMBERED = re.compile(r"(\d+(?:\.\d+)*)\.?(?:\s+(?:[-–:]\s+)?(.*))?")
_XML_START = re.compile(r"\s*<")


@dataclass(frozen=True, slots=True)
class Domain:
    code: str  # its name, if it has no other
    name: str
    tag: str  # as a dictionary writes it
    parent: str | None = None  # a code
    description: str = ""
    examples: tuple[tuple[str, ...], ...] = ()  # the words under each of its questions


def from_tag(tag: str) -> Domain:
    """`1.6.1 Animal` has a code, and so a parent. So has `Nature > Birds`."""
    if not (match := _NUMBERED.fullmatch(tag)):
        return Domain(tag, tag, tag, tag.rpartition(" > ")[0] or None)
    return Domain(match[1], match[2] or tag, tag, match[1].rpartition(".")[0] or None)


def read_domains(path: Path, language: str) -> tuple[list[Domain], str | None]:
    """The domains, in `language` if the list has it, and the language that they are in."""
    if not path.is_file():
        raise DictembError(f"The list of domains {path} does not exist, or is not a file. Check the path.")
    if ranges := [name for name in streams.members(path) if name.lower().endswith(".lift-ranges")]:
        with tempfile.TemporaryDirectory() as folder, streams.open_bytes(path, ranges[0]) as stream:
            with (unpacked := Path(folder, Path(ranges[0]).name)).open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            return read_domains(unpacked, language)
    reading = Reading(Source(path), Report())
    if streams.is_workbook(path) or not _XML_START.match(reading.head):
        domains = list(_from_table(path))
        found = detect(" ".join([each.name, each.description, *sum(each.examples, ())]) for each in domains)
    else:
        domains, found = _from_xml(reading, language)
    if not domains:
        raise DictembError(
            f"{path} lists no domains. Give SIL's SemDom.xml, a .lift-ranges file, "
            "or a table with a column `name` and, if you like, `code`, `description` and `examples`."
        )
    if repeated := [code for code, count in Counter(each.code for each in domains).items() if count > 1]:
        raise DictembError(
            f"{path} lists the domain {repeated[0]!r} twice. Give each one code. "
            "In a spreadsheet, format the codes as text, or 1.10 becomes 1.1."
        )
    return domains, found


def _from_xml(reading: Reading, language: str) -> tuple[list[Domain], str]:
    nodes = [
        node
        for _, record, context in xml_records(reading, {"CmSemanticDomain", "range-element"})
        if record.tag == "CmSemanticDomain" or plain(context.get("id", "")).startswith("semanticdomain")
        for node in record.iter(record.tag)
    ]
    named = Counter(code for node in nodes for code in _texts(node, "Name/AUni", "label/form"))
    whole = [code for code in (language, "en", *named) if named[code] >= 0.9 * max(named.values(), default=0)]
    codes, domains = {}, []
    for node in nodes:
        names, numbers = (
            _texts(node, "Name/AUni", "label/form"),
            _texts(node, "Abbreviation/AUni", "abbrev/form"),
        )
        # FieldWorks writes a domain's English name in a dictionary, whatever language it shows.
        tag = node.get("id") or f"{_pick(numbers, 'en')} {_pick(names, 'en')}".strip()
        own = from_tag(tag)
        codes[tag] = code = _pick(numbers, whole[0]) or own.code
        above = next(node.iterancestors(node.tag), None)
        parent = node.get("parent") if above is None else _pick(_texts(above, "Abbreviation/AUni"), whole[0])
        words = (_texts(each, "ExampleWords/AUni") for each in node.iterfind("Questions/CmDomainQ"))
        examples = tuple(tuple(clauses(each[whole[0]])) for each in words if whole[0] in each)
        description = _texts(node, "Description/AStr", "description/form").get(whole[0], "")
        name = _pick(names, whole[0]) or own.name
        domains.append(Domain(code, name, tag, parent or own.parent, description, examples))
    return [replace(each, parent=codes.get(each.parent or "", each.parent)) for each in domains], whole[0]


def _texts(node: Any, *paths: str) -> dict[str, str]:
    """By language."""
    forms = (form for path in paths for form in node.iterfind(path))
    return {short_code(form.get("ws") or form.get("lang")): text for form in forms if (text := text_of(form))}


def _pick(texts: dict[str, str], language: str) -> str:
    return texts.get(language) or next(iter(texts.values()), "")


def _from_table(path: Path) -> Iterator[Domain]:
    for rows in tables(path, _ROLES).values():
        roles, below = _header([cells for _, cells in rows])
        records = [dict(reversed([*zip(roles, cells, strict=False)])) for cells in below]
        records = [record for record in records if record.get("name") or record.get("code")]
        codes = {record.get("name"): record["code"] for record in records if record.get("code")}
        for record in records:
            code, name, parent = (record.get(role, "") for role in ("code", "name", "parent"))
            numbered = _NUMBERED.fullmatch(code) and not name.startswith(code)
            own = from_tag(f"{code} {name}".strip() if numbered else name or code)
            parent = codes.get(parent) or from_tag(parent).code or own.parent or ""
            examples = (tuple(clauses(record["examples"])),) if record.get("examples") else ()
            yield Domain(
                code or own.code, own.name, own.tag, parent or None, record.get("description", ""), examples
            )


def _header(rows: list[list[str]]) -> tuple[Iterable[str], list[list[str]]]:
    """Each column's role, and the rows below. With no header, a row is a name, or a code and a name."""
    for at, cells in enumerate(rows[:10]):
        roles = [_ROLES.get(plain(cell), "") for cell in cells]
        if "name" in roles and (not at or sum(map(bool, roles)) > 1):
            return roles, rows[at + 1 :]
    coded = all(len(cells) > 1 and _NUMBERED.fullmatch(cells[0]) for cells in rows)
    return ("code", "name", "description")[not coded :], rows

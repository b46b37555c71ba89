"""`apply`: an editor's accepted tags and cross-references, written into a copy of the dictionary."""

import logging
import tempfile
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.entry import Sense
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.editing.apply.archives import packed
from dictemb.editing.apply.document import Additions, Changes, Document
from dictemb.editing.records import Applied, Question, SenseRef, sense_refs
from dictemb.editing.review.sheets import numbered_rows, refuse
from dictemb.errors import DictembError
from dictemb.options import FilePath, as_path
from dictemb.project.project import Project
from dictemb.storage.outputs import writing

DOCUMENTS = {
    "lift": "lift.LiftDocument",
    "mdf": "mdf.MdfDocument",
    "csv": "delimited.DelimitedDocument",
    "tsv": "delimited.DelimitedDocument",
    "xlsx": "workbook.WorkbookDocument",
}
TAG_KINDS = ("tag", "topic", "mistagged")
LINK_KINDS = ("unlinked",)
HAND_KINDS = ("duplicate", "undefined", "dangling", "circular", "placeholder", "match", "missing")
NOTHING_WRITTEN = "Nothing was written."

Senses = list[tuple[SenseRef, Sense]]


def apply(
    file: Project | FilePath, decisions: FilePath, out: FilePath, *, force: bool = False, **options: Any
) -> Applied:
    """Write `out`: the dictionary `file` with what `decisions` accepts. `options` are the reader's."""
    project, review, out = Project.of(file, **options), as_path(decisions), as_path(out)
    if project.is_model:
        raise DictembError(
            f"{project.path} is a model. Give the dictionary's own file, which the copy is made of."
        )
    source = replace(project.source, path=files_of(project.path)[0])
    if out.is_dir():
        raise DictembError(f"{out} is a folder. Name the file to write, such as {out / source.path.name}.")
    if out.exists() and any(given.exists() and out.samefile(given) for given in (source.path, review)):
        raise DictembError(f"{out} is one of the files to read, and only a copy is written. Give a new name.")
    with writing(out, "dictionary", force=force) as draft:
        original, content, counts = _applied(source, review)
        draft.write_bytes(packed(content, original, source.path, out))
    return Applied(**counts)


def _applied(source: Source, review: Path) -> tuple[bytes, bytes, Counter[str]]:
    """The file's content before and after, and what became of the rows."""
    rows, faults = numbered_rows(review)
    file, report = source.path, Report()
    senses = _read(source, report)
    if report.format not in DOCUMENTS:
        raise DictembError(
            f"{file} is {report.format}, but only LIFT, MDF, CSV and xlsx can be written. "
            "Export it as one of those, or make the changes by hand."
        )
    stamped = {row.language for row in rows.values() if row.decision == "yes" and row.kind not in HAND_KINDS}
    if len(stamped) == 1 and not source.definition_language and stamped != {senses[0][0].language}:
        source, report = replace(source, definition_language=stamped.pop()), Report()
        senses = _read(source, report)
    wanted, counts = _wanted(rows, senses, faults)
    refuse(review, faults, NOTHING_WRITTEN)
    with streams.open_bytes(file) as stream:
        original = content = stream.read()
    if wanted:
        module, name = DOCUMENTS[str(report.format)].split(".")
        kind = getattr(import_module(f"dictemb.editing.apply.{module}"), name)
        content = _edited(kind(original, source, report), senses, wanted, review)
    return original, content, counts


def _read(source: Source, report: Report) -> Senses:
    entries = merged(read(source, report))
    return [pair for entry in entries for pair in zip(sense_refs(entry), entry.senses, strict=True)]


def _wanted(
    rows: dict[str, Question], senses: Senses, faults: dict[str, str]
) -> tuple[dict[str, tuple[int, Additions]], Counter[str]]:
    """For each row that adds something, the sense's number and what it gains."""
    finder = Finder([ref for ref, _ in senses])
    wanted: dict[str, tuple[int, Additions]] = {}
    counts, seen = Counter[str](), set()
    first: dict[tuple[str, ...], str] = {}
    for place, row in rows.items():
        earlier = first.setdefault(row.question, place) if row.decision else place
        if rows[earlier].decision != row.decision:
            faults[place] = f"it says {row.decision}, but {earlier} is the same question and says otherwise."
        elif row.decision != "yes":
            counts["rejected" if row.decision else "undecided"] += 1
        elif row.kind in HAND_KINDS:
            counts["by_hand"] += 1
        else:
            try:
                number, additions = _resolved(row, finder)
            except DictembError as error:
                faults[place] = str(error)
                continue
            sense = senses[number][1]
            role, text = (
                ("tags", row.proposal) if additions.tags else ("references", additions.references[0].word)
            )
            if text in getattr(sense, role) or (number, role, text) in seen:
                counts["already_there"] += 1
            else:
                wanted[place] = number, additions
                counts[role] += 1
                seen.add((number, role, text))
    return wanted, counts


class Finder:
    """The sense that a row means."""

    def __init__(self, refs: list[SenseRef]) -> None:
        self.refs = refs
        self._by_id: defaultdict[str, list[int]] = defaultdict(list)
        for number, ref in enumerate(refs):
            for key in {ref.id, _unnumbered(ref.id, ref.word), _as_number(ref.id)}:
                self._by_id[key].append(number)

    def find(self, identifier: str, word: str, fingerprint: str) -> int:
        # `word#2` is only a position, which moves when senses are sorted. And a spreadsheet makes 7 of 007.
        keys = identifier, _unnumbered(identifier, word)
        numbers = [number for key in keys for number in self._by_id.get(key, ())]
        numbers.sort(key=lambda number: self.refs[number].id != identifier)
        if not numbers:
            raise DictembError(f"the dictionary has no sense with the id {identifier!r}. Clear the decision.")
        for number in numbers:
            if self.refs[number].fingerprint == fingerprint:
                return number
        now = self.refs[numbers[0]]
        raise DictembError(
            f"the sense {identifier!r} has changed since the review was written. It now reads "
            f"{now.word!r}: {now.definition[:80]!r}. Clear the decision, or review it afresh."
        )


def _unnumbered(identifier: str, word: str) -> str:
    return f"{word}#" if identifier.startswith(f"{word}#") else identifier


def _as_number(identifier: str) -> str:
    return identifier.lstrip("0") if identifier.isdecimal() else identifier


def _resolved(row: Question, finder: Finder) -> tuple[int, Additions]:
    if row.kind not in (*TAG_KINDS, *LINK_KINDS):
        raise DictembError(f"its kind {row.kind!r} is not known. Restore it, or clear the decision.")
    one, other = (*row.fingerprints, "", "")[:2]
    number = finder.find(row.id, row.word, one)
    if row.kind in LINK_KINDS:
        return number, Additions(references=[finder.refs[finder.find(row.other_id, row.other_word, other)]])
    if not row.proposal or any(letter < " " or letter in "\ufffe\uffff" for letter in row.proposal):
        raise DictembError(f"its proposal {row.proposal!r} is not a tag. Type one, or clear the decision.")
    return number, Additions(tags=[row.proposal])


def _edited(
    document: Document, senses: Senses, wanted: dict[str, tuple[int, Additions]], review: Path
) -> bytes:
    places = _places(document, senses)
    changes: defaultdict[int, Additions] = defaultdict(Additions)
    faults = {}
    for row, (number, additions) in wanted.items():
        if (place := places[number]) is None:
            faults[row] = "the file has no place for it beside that sense. Add it by hand."
        elif objection := document.objection(place, additions):
            faults[row] = objection
        else:
            change = changes[place]
            change.tags += [tag for tag in additions.tags if tag not in change.tags]
            change.references += [
                target for target in additions.references if target not in change.references
            ]
    refuse(review, faults, NOTHING_WRITTEN)
    content = document.write(changes)
    written = _reread(document, changes, content, senses)
    for row, (number, additions) in wanted.items():
        if not set(additions.tags) <= set(written[number].tags):
            faults[row] = f"{additions.tags[0]!r} would not be read back as one tag. Spell it otherwise."
    refuse(review, faults, NOTHING_WRITTEN)
    document.validate(content)
    return content


def _places(document: Document, senses: Senses) -> list[int | None]:
    """Where each sense's additions go.

    A draft gets a numbered tag in every place, and the reader shows which sense each falls to. So the rules
    for subentries, wrapped lines and merged cells are the reader's alone.
    """
    mark = f"m{uuid.uuid4().hex[:8]}n"
    probes = {place: Additions([f"{mark}{place}"]) for place in range(document.places)}
    return [
        document.choose(sorted(int(tag[len(mark) :]) for tag in sense.tags if tag.startswith(mark)))
        for sense in _reread(document, probes, document.write(probes), senses)
    ]


def _reread(document: Document, changes: Changes, content: bytes, before: Senses) -> list[Sense]:
    """The senses of a draft, which must be the original's but for their new tags and references."""
    source = document.options(changes)
    with tempfile.TemporaryDirectory() as folder, _quiet():
        draft = Path(folder, f"draft.{document.report.format}")
        draft.write_bytes(content)
        encoding = getattr(document, "encoding", None)
        after = _read(replace(source, path=draft, format=document.report.format, encoding=encoding), Report())
    for at, (ref, old) in enumerate(before):
        new = after[at][1] if len(after) == len(before) else None
        if not new or not (
            set(old.tags) <= set(new.tags) and replace(new, tags=old.tags, references=old.references) == old
        ):
            raise DictembError(
                f"{source.path} is laid out so that adding to it would change how it reads"
                f"{f', from {ref.word!r} on' if new else ''}. {NOTHING_WRITTEN} "
                "Run `dictemb inspect` on it, and mend what that skips."
            )
    return [sense for _, sense in after]


@contextmanager
def _quiet() -> Iterator[None]:
    """The reader's notes were given once, for the original."""
    log = logging.getLogger("dictemb.dictionaries")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)

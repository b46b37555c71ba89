"""Putting a plan's additions into a file. The format's own reader finds their places and checks the result.

So the rules for subentries, wrapped lines and merged cells are the reader's alone.
"""

import logging
import re
import tempfile
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from dictemb.dictionaries.entry import Sense
from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.report import Report
from dictemb.editing.apply.document import Addition, Changes, Document, Placed
from dictemb.editing.apply.plan import Plan
from dictemb.editing.records import sense_refs
from dictemb.errors import DictembError

log = logging.getLogger(__name__)

Senses = dict[tuple[str, str], Sense]  # by headword and id

# All that may differ in a sense of the copy.
_GROWING = ("tags", "references", "withheld_links", "examples", "example_details")


def edited(document: Document, plan: Plan) -> bytes:
    """The rows that cannot be written safely are given up, and the rest are written."""
    placed, before = _placed(document, plan), _reread(document, {}, document.content)
    while True:
        while objections := dict(document.objections(placed)):
            _give_up(objections, placed, plan)
        if not placed:
            return document.content
        changes = defaultdict[int, list[Addition]](list)
        for place, addition in placed.values():
            changes[place] += [addition] * (addition not in changes[place])
        content = document.write(changes)
        if not (misread := _misread(before, _reread(document, changes, content), placed, plan)):
            document.validate(content)
            if (columns := document.options(changes).columns) != document.source.columns:
                flags = " ".join(f"--column {role}={number}" for role, number in columns.items())
                log.warning("The table has no header and gains a column, so read the copy with %s", flags)
            return content
        _give_up(misread, placed, plan)


def _give_up(reasons: dict[str, str], placed: dict[str, Placed], plan: Plan) -> None:
    for row, reason in reasons.items():
        del placed[row]
        plan.give_up(row, reason)


def _placed(document: Document, plan: Plan) -> dict[str, Placed]:
    places, senses = _places(document, plan), plan.finder.senses
    owners = defaultdict[int, list[int]](list)
    for number, own in enumerate(places):
        for at in own:
            owners[at].append(number)
    asked = {(number, addition.role, addition.text) for number, addition in plan.wanted.values()}
    placed, seen = {}, set()
    for row, (number, addition) in list(plan.wanted.items()):
        same = number, addition.role, addition.text, addition.target_id if addition.is_ambiguous else ""
        if same in seen or (
            addition.is_ambiguous and document.refers(senses[number], places[number], addition)
        ):
            plan.found_there(row)
        elif (place := document.choose(places[number], addition.role)) is None:
            plan.give_up(row, "The file has no place for it beside that sense. Add it by hand.")
        elif addition.role == "tags" and not all(
            addition.is_in(senses[other]) or (other, "tags", addition.text) in asked
            for other in owners[place]
        ):
            plan.give_up(
                row, "Another sense shares this one's cell of tags. Give each sense a row of its own."
            )
        else:
            placed[row] = Placed(place, addition)
            seen.add(same)
    return placed


def _places(document: Document, plan: Plan) -> list[list[int]]:
    """Each sense's. A draft gets a numbered tag in every place, and the reader shows whose each one is."""
    mark = f"m{uuid.uuid4().hex[:8]}n"
    probes = {place: [Addition("tags", f"{mark}{place}")] for place in range(document.places)}
    probed, numbered = _reread(document, probes, document.write(probes)), re.compile(rf"{mark}(\d+)")
    found = (probed.get((ref.word, ref.id)) for ref in plan.finder.refs)
    return [sorted(map(int, numbered.findall(" ".join(sense.tags)))) if sense else [] for sense in found]


def _misread(before: Senses, after: Senses, placed: dict[str, Placed], plan: Plan) -> dict[str, str]:
    """The copy must read as the original does, with the additions."""
    spoilt = {word for word, _ in before.keys() ^ after.keys()}
    spoilt |= {key[0] for key, old in before.items() if not _has_only_grown(old, after.get(key, old))}
    reasons = {}
    for row, (_, addition) in placed.items():
        ref = plan.finder.refs[plan.wanted[row].sense]
        held = getattr(after.get((ref.word, ref.id)), addition.role, ())
        if ref.word in spoilt:
            reasons[row] = "Adding it there would change how the entry reads. Add it by hand."
        elif not spoilt and {addition.text, addition.word}.isdisjoint(held):
            reasons[row] = (
                f"{addition.text!r} would not be read back as a part of that sense. Add it by hand."
            )
    if spoilt and not reasons:
        raise DictembError(
            f"{plan.project.path} is laid out so that adding to it would change how {min(spoilt)!r} reads. "
            "Nothing was written. Run `dictemb check` on it, and mend what that could not read."
        )
    return reasons


def _has_only_grown(old: Sense, new: Sense) -> bool:
    if new == old:
        return True
    before = {name: getattr(old, name) for name in _GROWING}
    is_kept = all(set(items) <= set(getattr(new, name)) for name, items in before.items())
    return is_kept and replace(new, **before) == old


def _reread(document: Document, changes: Changes, content: bytes) -> Senses:
    kind, encoding = document.report.format, getattr(document, "encoding", None)
    with tempfile.TemporaryDirectory() as folder, _quiet():
        (draft := Path(folder, f"draft.{kind}")).write_bytes(content)
        source = replace(document.options(changes), path=draft, format=kind, encoding=encoding)
        entries = merged(read(source, Report()))
    pairs = (pair for entry in entries for pair in zip(sense_refs(entry), entry.senses, strict=True))
    return {(ref.word, ref.id): sense for ref, sense in pairs}


@contextmanager
def _quiet() -> Iterator[None]:
    """The reader's notes were given once, for the original."""
    readers = logging.getLogger("dictemb.dictionaries")
    level = readers.level
    readers.setLevel(logging.ERROR)
    try:
        yield
    finally:
        readers.setLevel(level)

"""The text below a term, sorted into its definitions, examples, links and notes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dictemb.dictionaries.documents import labels
from dictemb.dictionaries.documents.links import Targets
from dictemb.dictionaries.documents.openings import SENTENCE_END, is_name, length
from dictemb.dictionaries.documents.tree import Block, Line, joined
from dictemb.dictionaries.entry import OUTSIDE, Note

WORD_LISTS = ("synonyms", "antonyms", "hypernyms", "references", "forms", "discouraged", "tags", "status")
_STYLES = {
    "examples": re.compile(r"example"),
    "references": re.compile(r"related|see-?also"),
    "tags": re.compile(r"badge|(?<![a-z])(?:tags?|cat|category)(?![a-z])"),
}
_ARROWS = set("→↗➔»›↩🔗")  # a link that shows only this says "read on"
_AFTER_SEE = re.compile(r"(?i)\b(?:see|cf\.) (?:[^.;]|\.(?=\w))*$")
_DIVIDER = re.compile(r"[,;，、；·•|](?![^()]*\))")


class Body:
    """One sense. `sections` says whether the text under an unknown subheading is a note, as in an article."""

    def __init__(self, blocks: list[Block], targets: Targets, sections: bool = False) -> None:
        self.words: defaultdict[str, list[str]] = defaultdict(list)  # by role
        self.examples: list[str] = []
        self._targets = targets
        self._definition: list[str] = []
        self._notes: defaultdict[str, list[str]] = defaultdict(list)
        self._pointers: list[str] = []
        heading, inline = ("definition", ""), None
        for block in blocks:
            if block.kind in ("label", "heading"):
                role = labels.role_of(block.text) or ("notes" if sections and self._definition else "")
                stated = role or "definition", block.text
                # Only a heading holds for all that follows it.
                heading, inline = (stated, None) if block.level else (heading, stated)
                continue
            styled = next((role for role, name in _STYLES.items() if name.search(block.style.lower())), None)
            current = (styled, styled) if styled else inline or heading
            waits = False
            for own, line in self._paragraphs(block):
                current, waits = own or current, bool(own) and not line.text
                self._take(*current, line)
            # A label on a line of its own holds for the list below it, or for one paragraph.
            inline = current if waits or (inline and block.depth > blocks[0].depth) else None

    @property
    def definition(self) -> str:
        """An entry that only says `See: kiln` keeps that."""
        return " ".join(self._definition or self._pointers)

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(Note(kind, " ".join(" ".join(texts).split())) for kind, texts in self._notes.items())

    def _paragraphs(self, block: Block) -> Iterator[tuple[tuple[str, str] | None, Line]]:
        """Its lines, joined up to each label, and with that label's role and name."""
        stated, lines = None, list[Line]()
        fields = [joined([Line(at, f"{cells[0].text}:"), *cells[1:]]) for at, cells in block.rows]
        for line in block.lines or [each for each in fields if labels.labelled(each)]:
            found = labels.labelled(line)
            is_running = lines and lines[-1].is_wrapped and line.text[0].islower()
            if found and found[0] != "remark" and not is_running:
                yield from self._joined(stated, lines)
                stated, lines = found[:2], [found[2]]
            else:
                lines.append(line)
        yield from self._joined(stated, lines)

    def _joined(
        self, stated: tuple[str, str] | None, lines: list[Line]
    ) -> Iterator[tuple[tuple[str, str] | None, Line]]:
        if all(length(line.text) < 5 or ":" in line.text.partition(" ")[0] for line in lines):
            yield from ((stated, line) for line in lines)  # a list without bullets
        else:
            yield stated, joined(line for line in lines if line.text)

    def _take(self, role: str, label: str, line: Line) -> None:
        last = line.links[-1] if line.links else None
        if last and (self._targets.leads_back(last) or line.text[last.start : last.end] in _ARROWS):
            before = line.text[: last.start].rstrip(" ([↑⬆\ufe0f")
            if (not before or before.endswith(SENTENCE_END)) and len(line.text) - last.end < 3:
                line = line.part(0, len(before))
        if not line.text:
            return
        linked = [word for link in line.links if (word := self._targets.of(line, link))]
        if role in WORD_LISTS:
            self._list(role, label, line, linked)
            return
        self.words["references"] += linked
        if role == "examples":
            self.examples.append(line.text)
        elif role == "notes":
            self._notes[label].append(line.text)
        else:
            self._definition.append(line.text)
            for name in self._pointed_outside(line):
                self._notes[OUTSIDE].append(name)

    def _pointed_outside(self, line: Line) -> Iterator[str]:
        """What follows `See`, and is code or a link to something other than a term."""
        for mark in line.marks:
            is_outside = mark.kind == "code" or (
                mark.kind == "link"
                and not (self._targets.of(line, mark) or self._targets.is_broken(line, mark))
            )
            if is_outside and _AFTER_SEE.search(line.text[max(0, mark.start - 80) : mark.start]):
                yield line.text[mark.start : mark.end]

    def _list(self, role: str, label: str, line: Line, linked: list[str]) -> None:
        if role in ("references", "synonyms", "forms"):
            self._pointers.append(f"{label}: {line.text}" if not self._pointers else line.text)
        if role in ("references", "hypernyms"):
            broken = [
                line.text[link.start : link.end] for link in line.links if self._targets.is_broken(line, link)
            ]
            self.words[role] += linked + broken
            text = list(line.text)
            for link in line.links:
                text[link.start : link.end] = "," * (link.end - link.start)
            items = [item.strip(" .:") for item in _DIVIDER.split("".join(text)[:2000])]
            items = [re.sub(r"^(?:and|or)\b ?| (?:and|or)$", "", item) for item in items]
            self.words[role] += filter(None, map(self._targets.named, filter(None, items)))
            self.words["unlinked"] += [
                item
                for item in items
                if is_name(item, 4) and not line.links and not self._targets.named(item)
            ]
            if len(linked) < len(line.links) or any(item and not self._targets.named(item) for item in items):
                self._notes[label].append(line.text)
            return
        items = [item.strip(" .#") for item in _DIVIDER.split(line.text[:2000])]
        if all(is_name(item, 8) and ":" not in item for item in items if item):
            self.words[role] += filter(None, items)
        else:
            self._notes[label].append(line.text)

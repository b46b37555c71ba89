"""LIFT: a tag is a trait of its sense, and a cross-reference is a `Compare` relation of its entry."""

import html
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from importlib.resources import files
from itertools import product, starmap
from xml.sax.saxutils import escape

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Sense
from dictemb.editing.apply.document import Addition, Changes, Edit, Placed, TextDocument
from dictemb.editing.apply.domain_lists import has_code, made_up, own_list
from dictemb.errors import DictembError
from dictemb.project.project import Project

log = logging.getLogger(__name__)

DOMAIN_TRAIT = "semantic-domain-ddp4"
RELATION = "Compare"  # FieldWorks has it in every project, as a set of entries
_MARKUP = re.compile(
    r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>"
    r"""|<(/?)(entry|sense|subsense|trait|relation)(?=[\s/>])((?:[^'">]+|"[^"]*"|'[^']*')*+)>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_SPELLINGS = re.compile(r"<(citation|lexical-unit)\b[^>]*(?<!/)>(.*?)</\1", re.DOTALL)
_FORM = re.compile(r"""<form\s[^>]*?lang\s*=\s*["']([^"']*)["'][^>]*>(.*?)</form""", re.DOTALL)
_SPACE = re.compile(r"\s*")


@dataclass(eq=False)
class Element:
    """An entry or a sense."""

    start: int
    inside: int  # where its content starts
    above: "Element | None"  # the entry of a sense
    end: int = 0  # where a child is added: before its first subsense, or else before its closing tag
    relations: list[tuple[str, str]] = field(default_factory=list)  # their types, and the ids that they name

    @property
    def entry(self) -> "Element":
        return self.above or self


class LiftDocument(TextDocument):
    def __init__(self, content: bytes, project: Project) -> None:
        super().__init__(content, project)
        self._senses: list[Element] = []
        self._by_id: dict[str, Element] = {}
        self._traits: dict[str, tuple[str, str]] = {}  # for each tag in use, its trait's name and value
        stack: list[Element] = []
        for match in _MARKUP.finditer(self.text):
            closing, name, rest = match.groups()
            found = {key: html.unescape(value) for key, _, value in _ATTRIBUTE.findall(rest or "")}
            if name == "trait":
                if re.match(r"(?i)semantic.?domain|domain.?type", found.get("name", "")):
                    self._traits.setdefault(clean(value := found.get("value", "")), (found["name"], value))
            elif name == "relation":
                if stack and not closing:
                    stack[-1].relations.append((found.get("type", ""), found.get("ref", "")))
            elif name and not rest.endswith("/"):
                if closing or name == "subsense":
                    stack[-1].end = stack[-1].end or match.start()
                if closing:
                    stack.pop()
                    continue
                stack.append(Element(match.start(), match.end(), stack[0] if stack else None))
                self._by_id |= {found[key]: stack[-1] for key in ("id", "guid") if key in found}
                if name != "entry":
                    self._senses.append(stack[-1])
        self.places = len(self._senses)
        names = Counter(name for name, _ in self._traits.values() if name.lower().startswith("semantic"))
        self._usual = max(names, key=names.__getitem__, default=DOMAIN_TRAIT)
        self._is_ascii = content.isascii()

    def write(self, changes: Changes) -> bytes:
        edits: dict[Edit, None] = {}
        now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        for place, additions in changes.items():
            sense = self._senses[place]
            # FieldWorks skips an entry whose date is the one that it has.
            edits[self._dated(sense.entry, now)] = None
            edits |= dict.fromkeys(self._edit(sense, addition) for addition in additions)
        return self.spliced(edits)

    def refers(self, sense: Sense, places: list[int], addition: Addition) -> bool:
        target = self._target(addition)
        owners = (owner for at in places for owner in (self._senses[at], self._senses[at].entry))
        named = (self._by_id.get(ref) for owner in owners for _, ref in owner.relations)
        return addition.word in sense.references and any(each and each.entry is target for each in named)

    def objections(self, placed: Mapping[str, Placed]) -> Iterator[tuple[str, str]]:
        links = {}
        for row, (place, addition) in placed.items():
            if addition.role == "tags" and not self._is_listed(addition):
                yield row, made_up(addition.text)
            elif addition.role == "references":
                if (target := self._target(addition)) is None:
                    yield row, f"{addition.word!r} has no id for a relation to point at. Give its entry one."
                elif target is self._senses[place].entry:
                    yield row, "Both senses are in one entry, which cannot refer to itself."
                else:
                    links[row] = self._senses[place].entry, target
        yield from self._merging_sets(links)

    def validate(self, copy: bytes) -> None:
        before, after = _invalid(self.text), _invalid(copy.decode(self.encoding))
        if broken := [after[number] for number in after.keys() - before.keys()]:
            raise DictembError(f"The copy would not be valid LIFT ({broken[0]}), so it is not written.")
        if before:
            log.warning(
                "%s is not valid LIFT 0.13 in %d of its entries (%s). The copy keeps them as they are.",
                *(self.source.path.name, len(before), next(iter(before.values()))),
            )

    @cached_property
    def _own_list(self) -> dict[str, str]:
        return own_list(self.source.path)

    def _is_listed(self, tag: Addition) -> bool:
        """FieldWorks adds any other text to the project's list of domains."""
        if tag.text in self._traits or tag.text in self._own_list or tag.text in self.given_list:
            return True
        return not self._own_list and (has_code(tag.text) or not tag.is_topic)

    def _merging_sets(self, links: dict[str, tuple[Element, Element]]) -> Iterator[tuple[str, str]]:
        """FieldWorks makes one set of all the relations that share an entry, and links each two of a set."""
        sets = defaultdict[Element, set[Element]](set)

        def members(element: Element) -> set[Element]:
            return sets[element] or {element}

        def join(one: Element, other: Element) -> None:
            smaller, larger = sorted((members(one), members(other)), key=len)
            if smaller is not larger:
                larger |= smaller
                sets.update(dict.fromkeys((*smaller, one, other), larger))

        for element in dict.fromkeys(self._by_id.values()):
            for kind, ref in element.relations:
                if kind.lower() == RELATION.lower() and ref in self._by_id:
                    join(element, self._by_id[ref])
        accepted = set(map(frozenset, links.values()))

        def may_link(one: Element, other: Element) -> bool:
            """Homographs stand side by side anyway."""
            words = self._headwords.get(one), self._headwords.get(other)
            return frozenset((one, other)) in accepted or (bool(words[0]) and words[0] == words[1])

        for row, (one, other) in links.items():
            if other in members(one) or all(starmap(may_link, product(members(one), members(other)))):
                join(one, other)
            else:
                reason = (
                    f"One of the two has another {RELATION} link, and FieldWorks would merge both into one "
                    "set, linking entries that you did not pair. Add this one in FieldWorks."
                )
                yield row, reason

    def _target(self, addition: Addition) -> Element | None:
        found = self._by_id.get(addition.target_id)
        return found and found.entry

    def _edit(self, sense: Element, addition: Addition) -> Edit:
        if addition.role == "references":
            return self._child(
                sense.entry, f'<relation type="{RELATION}" ref="{_safe(addition.target_id)}"/>'
            )
        if addition.role == "examples":
            form = f'<form lang="{self._script(sense.entry)}"><text>{escape(addition.text)}</text></form>'
            return self._child(sense, f"<example>{form}</example>")
        # Some of FieldWorks' domains end in a space, without which it would take them for new ones.
        listed = self._usual, self._own_list.get(addition.text, addition.text)
        name, value = self._traits.get(addition.text, listed)
        return self._child(sense, f'<trait name="{_safe(name)}" value="{_safe(value)}"/>')

    def _script(self, entry: Element) -> str:
        """The writing system of the headword that was read."""
        parts = sorted(_SPELLINGS.findall(self.text, entry.inside, entry.end))
        forms = [form for _, part in parts for form in _FORM.findall(part)]
        word = self._headwords.get(entry)
        own = (tag for tag, text in forms if clean(html.unescape(re.sub("<[^>]*>", "", text))) == word)
        return next(own, forms[0][0] if forms else "und")

    @cached_property
    def _headwords(self) -> dict[Element, str]:
        ids = (
            (sense.entry_id or sense.id, entry.word)
            for entry in self.project.entries
            for sense in entry.senses
        )
        return {self._by_id[key].entry: word for key, word in ids if key in self._by_id}

    def _dated(self, entry: Element, now: str) -> Edit:
        for match in _ATTRIBUTE.finditer(self.text, entry.start, entry.inside):
            if match[1] == "dateModified":
                return *match.span(3), now
        return entry.inside - 1, entry.inside - 1, f' dateModified="{now}"'

    def _child(self, parent: Element, markup: str) -> Edit:
        """On a line of its own and indented like the first child, if that is."""
        at = parent.inside + len(self.text[parent.inside : parent.end].rstrip())
        indent = _SPACE.match(self.text, parent.inside)[0]  # type: ignore[index]
        # A file that is all ASCII may declare any encoding, and references are right in every one.
        limit = "ascii" if self._is_ascii else self.encoding
        return at, at, (indent + markup).encode(limit, "xmlcharrefreplace").decode(limit)


def _safe(value: str) -> str:
    return escape(value, {'"': "&quot;"})


def _invalid(text: str) -> dict[int, str]:
    """The entries that the schema refuses, by number, each with its line and the cause."""
    from lxml import etree

    schema = etree.RelaxNG(etree.fromstring(files(__package__).joinpath("lift-entry.rng").read_bytes()))
    parser = etree.XMLParser(resolve_entities=False, recover=True, encoding="utf-8", huge_tree=True)
    root = etree.fromstring(text.lstrip("\ufeff \t\r\n").encode(), parser)
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return {
        number: f"line {entry.sourceline}: {schema.error_log[0].message}"
        for number, entry in enumerate(root.iter("entry"))
        if not schema.validate(entry)
    }

"""LIFT: a tag is a trait of its sense, and a cross-reference is a `Compare` relation of its entry."""

import html
import logging
import re
from collections import Counter
from dataclasses import dataclass
from importlib.resources import files
from xml.sax.saxutils import escape

from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.editing.apply.document import Additions, Changes, Edit, TextDocument
from dictemb.errors import DictembError

log = logging.getLogger(__name__)

DOMAIN_TRAIT = "semantic-domain-ddp4"
RELATION = "Compare"  # FieldWorks has it in every project, as a relation between entries
_MARKUP = re.compile(
    r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>"
    r"""|<(/?)(entry|sense|subsense|trait)(?=[\s/>])((?:[^'">]+|"[^"]*"|'[^']*')*+)>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_SPACE = re.compile(r"\s*")


@dataclass
class Element:
    start: int
    inside: int  # where its content starts
    entry: "Element | None"
    end: int = 0  # where a child is added: before its first subsense, or else before its closing tag


class LiftDocument(TextDocument):
    def __init__(self, content: bytes, source: Source, report: Report) -> None:
        super().__init__(content, source, report)
        self._senses: list[Element] = []
        self._traits: dict[str, str] = {}  # the name of the trait that has each value
        stack: list[Element] = []
        for match in _MARKUP.finditer(self.text):
            closing, name, attributes = match.groups()
            if name == "trait":
                found = {key: html.unescape(value) for key, _, value in _ATTRIBUTE.findall(attributes)}
                if re.match(r"(?i)semantic.?domain|domain.?type|usage.?type", found.get("name", "")):
                    self._traits.setdefault(found.get("value", ""), found["name"])
            elif name and not attributes.endswith("/"):
                if closing or name == "subsense":
                    stack[-1].end = stack[-1].end or match.start()
                if closing:
                    stack.pop()
                    continue
                stack.append(Element(match.start(), match.end(), stack[0] if stack else None))
                if name != "entry":
                    self._senses.append(stack[-1])
        self.places = len(self._senses)
        names = Counter(name for name in self._traits.values() if name.lower().startswith("semantic"))
        self._usual = max(names, key=names.__getitem__, default=DOMAIN_TRAIT)

    def write(self, changes: Changes) -> bytes:
        edits: dict[Edit, None] = {}
        for place, additions in changes.items():
            sense = self._senses[place]
            entry = sense.entry or sense
            for tag in additions.tags:
                edits[self._child(sense, "trait", name=self._traits.get(tag, self._usual), value=tag)] = None
            for target in additions.references:
                edits[self._child(entry, "relation", type=RELATION, ref=target.entry_id or target.id)] = None
        return self.spliced(edits)

    def objection(self, place: int, additions: Additions) -> str | None:
        for target in additions.references:
            if not target.entry_id and target.id.startswith(f"{target.word}#"):
                return f"{target.word!r} has no id for a relation to point at. Give its entry one."
        return None

    def validate(self, copy: bytes) -> None:
        before, after = _invalid(self.text), _invalid(copy.decode(self.encoding))
        if broken := [after[number] for number in after.keys() - before.keys()]:
            raise DictembError(f"The copy would not be valid LIFT ({broken[0]}), so it is not written.")
        if before:
            log.warning(
                "%s is not valid LIFT 0.13 in %d of its entries (%s). The copy keeps them as they are.",
                *(self.source.path.name, len(before), next(iter(before.values()))),
            )

    def _child(self, parent: Element, tag: str, **attributes: str) -> Edit:
        """On a line of its own and indented like the first child, if that is."""
        at = parent.inside + len(self.text[parent.inside : parent.end].rstrip())
        indent = _SPACE.match(self.text, parent.inside)[0]  # type: ignore[index]
        pairs = " ".join(f'{key}="{escape(text, {chr(34): "&quot;"})}"' for key, text in attributes.items())
        # A file that is all ASCII may declare any encoding, and references are right in every one.
        limit = "ascii" if self.content.isascii() else self.encoding
        return at, at, f"{indent}<{tag} {pairs}/>".encode(limit, "xmlcharrefreplace").decode(limit)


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

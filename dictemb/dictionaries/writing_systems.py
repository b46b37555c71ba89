"""What a FieldWorks or WeSay export says beside its entries: writing systems, and names in each language."""

import logging
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass

from lxml.etree import _Element as Element

from dictemb.dictionaries.companions import Companions
from dictemb.dictionaries.io.xml_records import text_of
from dictemb.dictionaries.sort_rules import Rule, icu_rules, simple_rules, usual_rules
from dictemb.errors import DictembError, explain

log = logging.getLogger(__name__)

Names = dict[str, dict[str, str]]  # a value's name in each language

_STRENGTHS = {"p": 1, "s": 2, "t": 3, "q": 3, "i": 3}
_NAMED_RANGES = ("semantic-domain", "semantic_domain", "grammatical-info", "usage-type", "domain-type")


@dataclass(frozen=True)
class WritingSystem:
    name: str | None = None  # of the language
    font: str | None = None
    rules: tuple[Rule, ...] = ()


def writing_system(files: Companions | None, language: str | None) -> WritingSystem:
    """Without rules of its own, a language sorts as its speakers usually do."""
    usual = tuple(usual_rules(language))
    places = (f"{folder}{language}.ldml" for folder in ("WritingSystems/", ""))
    if not files or not language or not (name := next(filter(None, map(files.find, places)), None)):
        return WritingSystem(rules=usual)
    try:
        root = files.xml(name)
        return WritingSystem(
            _first(root, "//languageName/@value | //names/name/text()"),
            _first(root, "//defaultFontFamily/@value | //font/@name"),
            tuple(_collation(root)) or usual,
        )
    except (DictembError, OSError) as error:
        _unusable(name, error, "words are sorted in the usual order")
        return WritingSystem(rules=usual)


def range_names(files: Companions | None) -> Names:
    """The names of domains, parts of speech and labels, by the value that entries give."""
    if not files or ".lift" not in files.main.lower():
        return {}
    # The LIFT file may have been renamed, and its ranges not.
    others = files.beside(".lift-ranges")
    wanted = others[0] if len(others) == 1 else f"{posixpath.basename(files.main)}-ranges"
    if not (name := files.find(wanted)):
        return {}
    try:
        root = files.xml(name)
    except (DictembError, OSError) as error:
        _unusable(name, error, "domains keep the names that the entries give them")
        return {}
    names: Names = {}
    for group in root.iter("range"):
        for element in group.iter("range-element") if group.get("id", "").startswith(_NAMED_RANGES) else ():
            forms = element.iterfind("label/form")
            labels = {form.get("lang", ""): text for form in forms if (text := text_of(form))}
            names.setdefault(" ".join(element.get("id", "").split()), labels)
    return names


def _unusable(name: str, error: Exception, result: str) -> None:
    cause = explain(error) if isinstance(error, OSError) else error
    log.warning("%s cannot be used: %s. Until it is exported again, %s.", name, cause, result)


def _first(root: Element, path: str) -> str | None:
    return next((str(found).strip() for found in root.xpath(path)), None)


def _collation(root: Element) -> list[Rule]:
    chosen = _first(root, "//defaultCollation/text() | //collations/default/@type") or "standard"
    collation = next(
        (each for each in root.iter("collation") if each.get("type", "standard") == chosen), None
    )
    if collation is None:
        return []
    # FieldWorks makes its ICU rules from the simple ones, which are what the owner typed.
    if simple := _first(collation, ".//simple/text()"):
        return simple_rules(simple)
    other = _first(collation, ".//import/@source | .//alias/@source | .//inherited/@source")
    rules = [*usual_rules(other), *icu_rules(collation.findtext("cr") or "")]
    return rules + list(_xml_rules(collation.find("rules")))


def _xml_rules(rules: Element | None) -> Iterator[Rule]:
    """LDML's earlier form of the rules, which FieldWorks wrote until version 9."""
    for node in (
        rules.iter("reset", "p", "s", "t", "q", "i", "pc", "sc", "tc", "ic") if rules is not None else ()
    ):
        text = (node.text or "") + "".join(_code_point(child) + (child.tail or "") for child in node)
        text = text.strip()
        if node.tag == "reset":
            position = next((child.tag.replace("_", " ") for child in node if child.tag != "cp"), None)
            yield Rule(0, text, position, before=node.get("before") == "primary")
        else:
            yield from (Rule(_STRENGTHS[node.tag[0]], each) for each in (text if node.tag[1:] else [text]))


def _code_point(node: Element) -> str:
    try:
        return chr(int(node.get("hex"), 16)) if node.tag == "cp" else ""
    except (TypeError, ValueError, OverflowError):
        raise DictembError(f"{node.get('hex')!r} is not the number of a character") from None

"""A first pass through a LIFT file: its languages, what each id names, and which entry stands under which."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from dictemb.dictionaries.entry import Publications
from dictemb.dictionaries.formats.lift_parts import (
    Parts,
    forms,
    main_entry_marks,
    marks,
    meanings,
    name_of,
    value_of,
)
from dictemb.dictionaries.io.xml_records import Element, children, xml_records
from dictemb.dictionaries.marks import inherited, together
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.marks import is_yes

TO_MAIN_ENTRY = ("_component-lexeme", "variant", "minorentry", "main", "baseform")
TO_SUBENTRY = "subentry"


class Target(NamedTuple):
    entry: int  # its number in the file
    sense: int = 0  # from 1; 0 is the whole entry


class Tie(NamedTuple):
    """An entry that depends on another, as a variant or as a subentry."""

    main: Target
    entry: int
    is_variant: bool
    label: str | None = None


@dataclass(slots=True)
class Listed:
    spellings: dict[str, str]  # by writing system
    is_defined: bool = False
    is_variant: bool = False  # with no meaning of its own
    parent: int | None = None
    variants: list[tuple[int, str | None]] = field(default_factory=list)  # with the kind of each


class Index:
    def __init__(self, reading: Reading) -> None:
        self.entries: list[Listed] = []
        self.targets: dict[str, Target] = {}  # by the id of an entry or a sense
        self.scripts, self.glosses = Counter[str](), Counter[str]()
        self._marks: dict[Target, Publications] = {}
        self._below = defaultdict[Target, list[Target]](list)
        self._pointers: list[tuple[Target, str, bool, bool, str | None]] = []
        headless = {}
        for number, (_, entry, _) in enumerate(xml_records(reading, {"entry"})):
            parts = children(entry)
            self.entries.append(Listed(forms(parts["lexical-unit"]) | forms(parts["citation"])))
            if not entry.get("dateDeleted"):
                self._add(number, entry, parts)
                if names := main_entry_marks(parts):
                    headless[number] = names
        ties = [
            Tie(own, other.entry, is_variant, label) if is_main else Tie(other, own.entry, is_variant, label)
            for own, ref, is_main, is_variant, label in self._pointers
            if (other := self.targets.get(ref)) and other.entry != own.entry
        ]
        self._tie(ties)
        for number, names in headless.items():
            if self.entries[number].parent is None and not self.entries[number].is_variant:
                self._marks[Target(number)] = together(self.marks(Target(number)), names)
        self._marks = inherited(self._marks, self._below)

    def marks(self, target: Target) -> Publications:
        """With those of the entry that it is a variant or a subentry of."""
        return self._marks.get(target, ())

    def link_marks(self, target: Target) -> Publications:
        return together(self.marks(Target(target.entry)), self.marks(target))

    def _add(self, number: int, entry: Element, parts: Parts) -> None:
        listed, whole = self.entries[number], Target(number)
        self.scripts.update(iter(listed.spellings))
        self.targets |= dict.fromkeys(ids(entry), whole)
        self._pointers += [(whole, *pointer) for pointer in _pointers(parts)]
        shown = []
        for at, (sense, own, names) in enumerate(_senses(parts["sense"], ()), 1):
            self.targets |= dict.fromkeys(ids(sense), Target(number, at))
            subentries = (each for each in own["relation"] if name_of(each).lower() == TO_SUBENTRY)
            self._pointers += [
                (Target(number, at), each.get("ref", ""), True, False, None) for each in subentries
            ]
            if names:
                self._marks[Target(number, at)] = names
            if languages := dict(meanings(own)):
                self.glosses.update(iter(languages))
                shown.append(names)
        listed.is_defined = bool(shown)
        # What withholds every sense withholds the entry, and so its variants and the links to it.
        of_all = [name for name in shown[0] if all(name in names for names in shown)] if shown else []
        if not shown:
            of_all = [name for *_, names in _senses(parts["sense"], ()) for name in names]
        if names := together(marks(parts), of_all):
            self._marks[whole] = names

    def _tie(self, ties: list[Tie]) -> None:
        direct = defaultdict[int, list[tuple[int, str | None]]](list)
        for main, number, is_variant, label in ties:
            for above in {main, Target(main.entry)}:
                self._below[above].append(Target(number))
            entry = self.entries[number]
            if is_variant and not entry.is_defined:
                direct[main.entry].append((number, label))
            elif not is_variant and entry.parent is None:
                entry.parent = main.entry
        for number, variants in direct.items():
            if (entry := self.entries[number]).is_defined:
                entry.variants = [*variants, *(each for one, _ in variants for each in direct.get(one, ()))]
                for other, _ in entry.variants:
                    self.entries[other].is_variant = True


def ids(node: Element) -> Iterator[str]:
    return filter(None, (node.get("id"), node.get("guid")))


def _senses(nodes: list[Element], above: Publications) -> Iterator[tuple[Element, Parts, Publications]]:
    for node in nodes:
        parts = children(node)
        names = together(above, marks(parts)) if above else marks(parts)
        yield node, parts, names
        yield from _senses(parts["subsense"], names)


def _pointers(entry: Parts) -> Iterator[tuple[str, bool, bool, str | None]]:
    """An id, whether this entry is the main one of the two, whether the other is a variant, and its kind."""
    for relation in entry["relation"]:
        kind, ref = name_of(relation).lower(), relation.get("ref", "")
        traits = {name_of(trait): value_of(trait) for trait in relation if trait.tag == "trait"}
        # FieldWorks ties both a variant and a compound to other entries with `_component-lexeme`.
        is_compound = "complex-form-type" in traits and "variant-type" not in traits
        if kind == TO_SUBENTRY:
            yield ref, True, False, None
        elif kind in TO_MAIN_ENTRY and not is_compound:
            yield ref, False, True, traits.get("variant-type") or None
        elif kind in TO_MAIN_ENTRY and is_yes(traits.get("is-primary", "")):
            yield ref, False, False, None
    yield from ((ref, True, True, None) for each in entry["variant"] if (ref := each.get("ref")))

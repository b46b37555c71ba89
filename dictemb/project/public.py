"""What may leave the owner's machine. `public_entries` decides it for the site, the server and MCP."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from dictemb.dictionaries.entry import EVERY_PUBLICATION, Entry, Example, Heading, Note, Sense
from dictemb.text.folding import fold

LINKS = ("synonyms", "antonyms", "hypernyms", "references")
SENSE_FIELDS = (
    *("definition", "glosses", "language", "pos", "tags", "labels", "status", "preferred", "base"),
    *("examples", "example_details", "pictures", "reversals", "scientific_name", *LINKS),
    *("source", "id", "entry_id", "homograph", "votes", "heading"),
)
HEADING_FIELDS = ("pronunciations", "variants", "etymology", "parent")
EXAMPLE_FIELDS = ("text", "translations", "sounds")
# Private, like each kind of note, unless the option `fields` names them.
AUTHOR, EXAMPLE_SOURCE = "author", "example source"

Part = TypeVar("Part", bound=Any)


@dataclass(frozen=True)
class Audience:
    """Who is reading: that of one publication, or with None that of them all."""

    publication: str | None = None
    fields: Collection[str] = ()  # that are public besides the usual ones

    def is_denied(self, withheld: Collection[str]) -> bool:
        if not withheld or self.publication is None:
            return bool(withheld)
        return any(name == EVERY_PUBLICATION or fold(name) == fold(self.publication) for name in withheld)

    def sees(self, name: str) -> bool:
        return any(fold(name) == fold(listed) for listed in self.fields)


def public_entries(entries: Iterable[Entry], audience: Audience) -> list[Entry]:
    """The merged entries without what is withheld, without links to it, and with only the listed fields."""
    kept = [entry for each in entries if (entry := _without_withheld(each, audience)).senses]
    # The target of a link may be withheld and have no definition, and so be no entry at all.
    names = {fold(name) for entry in kept for name in (entry.word, *entry.forms)}
    return [listed_fields(_linked_within(entry, names), audience) for entry in kept]


def listed_fields(entry: Entry, audience: Audience) -> Entry:
    """Enough on its own only for a dictionary that withholds nothing from this audience."""
    return replace(entry, senses=tuple(_listed(sense, audience) for sense in entry.senses))


def private_fields(entries: Iterable[Entry], audience: Audience) -> list[str]:
    """The names that the option `fields` could make public."""
    names = dict.fromkeys(name for entry in entries for sense in entry.senses for name in _optional(sense))
    return [name for name in names if not audience.sees(name)]


def _optional(sense: Sense) -> Iterator[str]:
    yield from [AUTHOR] * bool(sense.author)
    yield from (EXAMPLE_SOURCE for example in sense.example_details if example.source)
    yield from (note.kind for note in (*sense.notes, *(sense.heading.notes if sense.heading else ())))


def _without_withheld(entry: Entry, audience: Audience) -> Entry:
    if not any(audience.is_denied([*sense.marks()]) for sense in entry.senses):
        return entry

    def allowed(parts: Iterable[Part]) -> tuple[Part, ...]:
        kept = (part for part in parts if not audience.is_denied(part.withheld))
        return tuple(
            replace(one, sounds=allowed(one.sounds)) if hasattr(one, "sounds") else one for one in kept
        )

    senses = []
    for sense in allowed(entry.senses):
        if heading := sense.heading:
            if audience.is_denied(heading.withheld):
                continue
            heading = replace(
                heading, pronunciations=allowed(heading.pronunciations), variants=allowed(heading.variants)
            )
        examples = tuple(example.text for example in allowed(sense.whole_examples))
        details, pictures = allowed(sense.example_details), allowed(sense.pictures)
        senses.append(
            replace(sense, heading=heading, examples=examples, example_details=details, pictures=pictures)
        )
    # `Reading.entry` lists every form of a marked entry in its heading, so these are all that may be lost.
    lost = _variant_texts(entry.senses) - _variant_texts(senses)
    return replace(entry, senses=tuple(senses), forms=tuple(form for form in entry.forms if form not in lost))


def _variant_texts(senses: Iterable[Sense]) -> set[str]:
    return {variant.text for sense in senses if sense.heading for variant in sense.heading.variants}


def _linked_within(entry: Entry, names: set[str]) -> Entry:
    def public(target: str | None) -> str | None:
        # A link may end in the number of a homograph or a sense, as `melik2` and `tolu–2` do.
        stem = (target or "").rstrip("0123456789₀₁₂₃₄₅₆₇₈₉¹²³⁴⁵⁶⁷⁸⁹ ._–-")
        return target if target and (fold(target) in names or fold(stem) in names) else None

    senses = []
    for sense in entry.senses:
        links: dict[str, Any] = {name: tuple(filter(public, getattr(sense, name))) for name in LINKS}
        heading = sense.heading and replace(sense.heading, parent=public(sense.heading.parent))
        senses.append(
            replace(
                sense, **links, base=public(sense.base), preferred=public(sense.preferred), heading=heading
            )
        )
    return replace(entry, senses=tuple(senses))


def _listed(sense: Sense, audience: Audience) -> Sense:
    def notes(all_notes: tuple[Note, ...]) -> tuple[Note, ...]:
        return tuple(note for note in all_notes if audience.sees(note.kind))

    def example(whole: Example) -> Example:
        source = whole.source if audience.sees(EXAMPLE_SOURCE) else None
        return Example(**_copied(whole, EXAMPLE_FIELDS), source=source)

    values = _copied(sense, SENSE_FIELDS)
    if sense.heading:
        heading = Heading(**_copied(sense.heading, HEADING_FIELDS), notes=notes(sense.heading.notes))
        values["heading"] = None if heading == Heading() else heading
    values["example_details"] = tuple(map(example, sense.example_details))
    return Sense(**values, notes=notes(sense.notes), author=sense.author if audience.sees(AUTHOR) else None)


def _copied(part: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(part, name) for name in names}

"""What may leave the owner's machine. `public_entries` decides it for the site, the server and MCP."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from dictemb.dictionaries.entry import EVERY_PUBLICATION, Entry, Example, Heading, Note, Sense
from dictemb.dictionaries.limits import MAX_HEADWORD
from dictemb.text.folding import bare, fold
from dictemb.text.names import names
from dictemb.text.tokens import split

LINKS = ("synonyms", "antonyms", "hypernyms", "references")
SENSE_FIELDS = (
    *("definition", "glosses", "language", "pos", "tags", "labels", "status", "preferred", "base"),
    *("examples", "reversals", "scientific_name", *LINKS),
    *("source", "id", "entry_id", "homograph", "votes"),
)
HEADING_FIELDS = ("etymology", "parent")
EXAMPLE_FIELDS = ("text", "translations")
PRONUNCIATION_FIELDS = ("text",)
VARIANT_FIELDS = ("text", "label", "status", "hidden")
MEDIA_FIELDS = ("path", "caption")
# Private, like each kind of note, unless the option `fields` names them.
AUTHOR, EXAMPLE_SOURCE = "author", "example source"

MIN_STEM = 3  # letters of a withheld word, from which a link that only starts with it is taken to name it
# A link may end in the number of a homograph, and then in that of a sense: `melik2`, `tolu–2`.
_NUMBERED = re.compile(r"(.+?)\s?(\d*)(?:[ ._–-]\d[\d.]*)?")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789" * 2)
# FieldWorks exports one publication with no marks, but its links still hold the absent entries' ids.
_ENTRY_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", re.IGNORECASE)

Part = TypeVar("Part", bound=Any)


@dataclass(frozen=True)
class Audience:
    """Who is reading: that of one publication, or with None that of them all."""

    publication: str | None = None
    fields: Collection[str] = ()  # that are public besides the usual ones

    def is_denied(self, withheld: Collection[str]) -> bool:
        if not withheld or self.publication is None:
            return bool(withheld)
        return any(name == EVERY_PUBLICATION or same_name(name, self.publication) for name in withheld)

    def sees(self, name: str) -> bool:
        return any(same_name(name, listed) for listed in self.fields)


def same_name(one: str, other: str) -> bool:
    return fold(one).split() == fold(other).split()


def public_entries(
    entries: Sequence[Entry], audience: Audience, undefined: Iterable[str] | None = None
) -> list[Entry]:
    """The merged entries without what is withheld, without links to it, and with only the listed fields.

    `undefined` are the file's headwords that made no entry, any of which may be withheld. If they are not
    known, every link goes that leads to no public entry.
    """
    kept = [entry for each in entries if (entry := _without_withheld(each, audience)).senses]
    undefined = None if undefined is None else list(undefined)
    while True:
        targets = _Targets(entries, kept, undefined)
        # "Plural of X" names X in its very definition, and may be what another such sense points at.
        standing = [_kept(entry, [targets.stands(sense) for sense in entry.senses]) for entry in kept]
        if standing == kept:
            return [listed_fields(targets.linked(entry), audience) for entry in kept]
        kept = [entry for entry in standing if entry.senses]


def listed_fields(entry: Entry, audience: Audience) -> Entry:
    """Enough on its own only for a dictionary that withholds nothing from this audience."""
    return replace(entry, senses=tuple(_listed(sense, audience) for sense in entry.senses))


def without_hidden(entry: Entry) -> Entry:
    """A hidden variant, such as a common misspelling, stays in the model's index but is never shown."""
    headings = [sense.heading for sense in entry.senses if sense.heading]
    if not any(variant.hidden for heading in headings for variant in heading.variants):
        return entry

    def shown(heading: Heading | None) -> Heading | None:
        return heading and replace(heading, variants=tuple(one for one in heading.variants if not one.hidden))

    return _with_senses(entry, [replace(sense, heading=shown(sense.heading)) for sense in entry.senses])


def optional_fields(entries: Iterable[Entry]) -> list[str]:
    """The names that the option `fields` can make public."""
    found = (name for entry in entries for sense in entry.senses for name in _optional(sense))
    return list(dict.fromkeys(found))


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
    for sense in entry.senses:
        unlinked = {word for word, name in sense.withheld_links if audience.is_denied([name])}
        if audience.is_denied(sense.all_withheld) or sense.base in unlinked:
            continue
        if heading := sense.heading:
            heading = replace(
                heading, pronunciations=allowed(heading.pronunciations), variants=allowed(heading.variants)
            )
        examples = tuple(example.text for example in allowed(sense.whole_examples))
        details, pictures = allowed(sense.example_details), allowed(sense.pictures)
        sense = replace(sense, heading=heading, examples=examples, example_details=details, pictures=pictures)
        senses.append(_unlinked(sense, unlinked))
    return _with_senses(entry, senses)


def _kept(entry: Entry, flags: list[bool]) -> Entry:
    senses = [sense for sense, flag in zip(entry.senses, flags, strict=True) if flag]
    return entry if all(flags) else _with_senses(entry, senses)


def _with_senses(entry: Entry, senses: list[Sense]) -> Entry:
    """`Reading.entry` lists every form of a marked entry in its heading, so only those can be lost."""
    lost = _variant_texts(entry.senses) - _variant_texts(senses)
    return replace(entry, senses=tuple(senses), forms=tuple(form for form in entry.forms if form not in lost))


def _variant_texts(senses: Iterable[Sense]) -> set[str]:
    return {variant.text for sense in senses if sense.heading for variant in sense.heading.variants}


def targets_of(sense: Sense) -> list[str]:
    """Every word that a sense links to."""
    single = sense.base, sense.preferred, sense.heading.parent if sense.heading else None
    return [*filter(None, single), *(word for name in LINKS for word in getattr(sense, name))]


def _unlinked(sense: Sense, words: Collection[str]) -> Sense:
    if not words:
        return sense
    links: dict[str, Any] = {
        name: tuple(word for word in getattr(sense, name) if word not in words) for name in LINKS
    }
    links |= {name: None for name in ("base", "preferred") if getattr(sense, name) in words}
    if sense.heading and sense.heading.parent in words:
        links["heading"] = replace(sense.heading, parent=None)
    return replace(sense, **links)


class _Targets:
    """Which words a public sense may link to."""

    def __init__(self, entries: Sequence[Entry], public: list[Entry], undefined: list[str] | None) -> None:
        self._all_known = undefined is not None
        self._public = {fold(name) for entry in public for name in _names(entry)}
        every = [*(name for entry in entries for name in _names(entry)), *(undefined or ())]
        self._withheld = {bare(key) for name in every if (key := fold(name)) not in self._public} - {""}
        self._withheld_homographs = _homographs(entries) - _homographs(public)

    def stands(self, sense: Sense) -> bool:
        return sense.base is None or not self._is_withheld(sense.base)

    def linked(self, entry: Entry) -> Entry:
        senses = (
            _unlinked(sense, [word for word in targets_of(sense) if not self._is_open(word)])
            for sense in entry.senses
        )
        return replace(entry, senses=tuple(senses))

    def _is_open(self, target: str) -> bool:
        return not self._is_withheld(target) and (self._all_known or self._is_public(target))

    def _is_public(self, target: str) -> bool:
        return fold(target) in self._public or _numbered(target)[0] in self._public

    def _is_withheld(self, target: str) -> bool:
        """A link that names no entry may still hold a withheld word, as "wembas" or "old wemba" does."""
        if (key := fold(target)) in self._public:
            return False
        if bare(key) in self._withheld or _numbered(target) in self._withheld_homographs:
            return True
        if self._is_public(target):
            return False
        whole = bare(key)
        starts = (whole[:size] for size in range(MIN_STEM, min(len(whole), MAX_HEADWORD)))
        return not self._withheld.isdisjoint(
            [*starts, bare(_numbered(target)[0]), *map(bare, split(key, None))]
        )


def _names(entry: Entry) -> list[str]:
    held = names(entry.word)
    return [entry.word, *entry.forms, *held.sure, *held.likely]


def _homographs(entries: Iterable[Entry]) -> set[tuple[str, str]]:
    return {
        (fold(entry.word), str(sense.homograph))
        for entry in entries
        for sense in entry.senses
        if sense.homograph
    }


def _numbered(target: str) -> tuple[str, str]:
    """The folded headword, and the homograph's number if there is one."""
    match = _NUMBERED.fullmatch(key := fold(target).translate(_DIGITS))
    return (match[1], match[2]) if match else (key, "")


def _listed(sense: Sense, audience: Audience) -> Sense:
    def notes(all_notes: tuple[Note, ...]) -> tuple[Note, ...]:
        return tuple(note for note in all_notes if audience.sees(note.kind))

    def media(parts: Iterable[Part]) -> tuple[Part, ...]:
        return tuple(_copied(part, MEDIA_FIELDS) for part in parts)

    def example(whole: Example) -> Example:
        source = whole.source if audience.sees(EXAMPLE_SOURCE) else None
        return _copied(whole, EXAMPLE_FIELDS, sounds=media(whole.sounds), source=source)

    if heading := sense.heading:
        heading = _copied(
            heading,
            HEADING_FIELDS,
            pronunciations=tuple(
                _copied(each, PRONUNCIATION_FIELDS, sounds=media(each.sounds))
                for each in heading.pronunciations
            ),
            variants=tuple(_copied(each, VARIANT_FIELDS) for each in heading.variants),
            notes=notes(heading.notes),
        )
    sense = _copied(
        sense,
        SENSE_FIELDS,
        heading=None if heading == Heading() else heading,
        example_details=tuple(map(example, sense.example_details)),
        pictures=media(sense.pictures),
        notes=notes(sense.notes),
        author=sense.author if audience.sees(AUTHOR) else None,
    )
    return _unlinked(sense, [word for word in targets_of(sense) if _ENTRY_ID.search(word)])


def _copied(part: Part, listed: Iterable[str], **others: Any) -> Part:
    """A new part, in which every field that is not named keeps its default."""
    return type(part)(**{name: getattr(part, name) for name in listed}, **others)

"""MDF, the standard format markers of Toolbox and FieldWorks, in its standard or its alternate hierarchy."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry, Heading, Media, Pronunciation, Sense, Variant
from dictemb.dictionaries.formats.mdf_index import Index
from dictemb.dictionaries.formats.mdf_markers import choose_markers
from dictemb.dictionaries.formats.mdf_records import Draft, Part, records, split
from dictemb.dictionaries.marks import together
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number

LINKS = ("synonyms", "antonyms", "hypernyms", "references")


def read_mdf(reading: Reading) -> Iterator[Entry]:
    index = Index(reading)
    markers = choose_markers(reading, index.markers, index.samples)
    if index.has_marks:
        index.find_marks(records(reading, markers, reports=False))
    reader = Mdf(reading, index, markers.language)
    for main, *subentries in records(reading, markers):
        yield from reader.entry(main, None)
        for draft in subentries:
            yield from reader.entry(draft, next(iter(main.spellings), None))


class Mdf:
    def __init__(self, reading: Reading, index: Index, language: str) -> None:
        self._reading, self._index, self._language = reading, index, language

    def entry(self, draft: Draft, parent: str | None) -> Iterator[Entry]:
        index, own, spellings = self._index, draft.own.texts, draft.spellings
        mains = [index.name(text).word for text in draft.senses[0].texts.get("base", ())]
        if index.defined.intersection(mains) and not any(sense.has_meaning for sense in draft.senses):
            self._reading.note("A minor entry, which only points at a main one, is read as a form of it.")
            return iter(())
        homograph = whole_number(own["homograph"][-1]) if own["homograph"] else None
        parts = [draft.senses[0], *(sense for sense in draft.senses[1:] if not sense.is_bare)]
        senses = [self._sense(part, draft, homograph) for part in parts]
        variants = [*map(Variant, spellings), *self._variants(draft)]
        for word in spellings if any(sense.definition for sense in senses) else ():
            for minor in index.take_minors(word, homograph):
                variants += [Variant(text, withheld=index.marks(minor.line)) for text in minor.spellings]
        heading = Heading(
            _pronunciations(draft),
            tuple(variants),
            "; ".join(
                filter(
                    None,
                    (
                        _etymology(part)
                        for part in (draft.own, *draft.senses)
                        if not part.marks or part is draft.own
                    ),
                )
            )
            or None,
            parent or (mains[0] if mains and own["compound"] else None),
            tuple(draft.own.notes),
            index.marks(draft.line),
        )
        return self._reading.entry(draft.line, spellings[0] if spellings else "", senses, heading=heading)

    def _variants(self, draft: Draft) -> Iterator[Variant]:
        """A variant may have an entry of its own that is withheld, or stand in a sense that is."""
        within = {form: sense.marks for sense in draft.senses if sense.marks for form in sense.texts["forms"]}
        for variant in draft.variants:
            name = self._index.name(variant.text)
            marks = together(self._index.link_marks(name), within.get(variant.text, ()))
            yield replace(variant, text=name.word, withheld=marks)

    def _sense(self, part: Part, draft: Draft, homograph: int | None) -> Sense:
        texts = part.texts
        if draft.own.texts["compound"]:  # FieldWorks lists a compound's parts as its main entries
            texts["references"] += texts.pop("base", ())
        return self._reading.glossed(
            [
                (language, "; ".join(found))
                for kind in ("definition", "gloss")
                for language, found in _by_language(part, kind)
            ],
            self._language,
            examples=part.examples,
            tags=[tag for text in texts["tags"] for tag in text.split(";")],
            labels=split(texts["labels"]),
            reversals=[(tag, text) for tag, found in _by_language(part, "reversals") for text in found],
            pos=_last(texts["pos"]),
            entry_id=_last(draft.own.texts["entry_id"]),
            homograph=homograph,
            base=self._index.name(texts["base"][-1]).word if "base" in texts else None,
            pictures=tuple(Media(path) for path in texts["pictures"] if path),
            scientific_name="; ".join(texts["scientific_name"]) or None,
            notes=tuple(part.notes),
            withheld=part.marks,
            place=self._reading.place(part.line),
            **self._links(part),
        )

    def _links(self, part: Part) -> dict[str, Any]:
        names = {
            role: [*map(self._index.name, split(part.texts[role]))] for role in LINKS if role in part.texts
        }
        links: dict[str, Any] = {role: [name.word for name in found] for role, found in names.items()}
        withheld = [
            (name.word, mark)
            for found in names.values()
            for name in found
            for mark in self._index.link_marks(name)
        ]
        return links | {"withheld_links": tuple(dict.fromkeys(withheld))} if withheld else links


def _by_language(part: Part, role: str) -> list[tuple[str, list[str]]]:
    return [(key.partition(" ")[2], found) for key, found in part.texts.items() if key.startswith(f"{role} ")]


def _pronunciations(draft: Draft) -> tuple[Pronunciation, ...]:
    """The first has the recordings."""
    parts = (draft.own, *draft.senses)
    sounds = tuple(Media(path, withheld=part.marks) for part in parts for path in part.texts["sound"])
    spoken = [(text, part.marks) for part in parts for text in part.texts["pronunciation"]]
    spoken = list(dict.fromkeys(spoken)) or [("", ())] * bool(sounds)
    return tuple(Pronunciation(text, () if at else sounds, marks) for at, (text, marks) in enumerate(spoken))


def _etymology(own: Part) -> str | None:
    """Such as `POc *pano ‘go’`, then the language that it was borrowed from."""
    if not (said := {marker: ", ".join(found) for marker, found in _by_language(own, "etymology")}):
        return None
    gloss, loan = said.pop("eg", ""), said.pop("bw", "")
    etymon = clean(" ".join([said.pop("el", ""), *said.values(), f"‘{gloss}’" * bool(gloss)]))
    return "; ".join(filter(None, (etymon, loan)))


def _last(texts: list[str]) -> str | None:
    return texts[-1] if texts else None

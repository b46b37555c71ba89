"""LIFT, as FieldWorks, WeSay and The Combine write it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from dictemb.dictionaries import languages
from dictemb.dictionaries.cleaning import gloss_text
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io.xml_records import Element, children, text_of, xml_records
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number
from dictemb.dictionaries.tabular.columns import plain

TAG_TRAITS = ("semanticdomain", "domaintype", "usagetype")
FORM_FIELDS = ("plural", "singular")
# By the start of their type. Any other relation is a cross-reference.
RELATIONS = {
    "synonyms": ("syn", "sin"),
    "antonyms": ("anton", "antôn", "antón", "opposite"),
    "hypernyms": ("hypern", "generic"),
}
TO_MAIN_ENTRY = ("_component-lexeme", "variant", "minorentry", "main", "baseform")


def read_lift(reading: Reading) -> Iterator[Entry]:
    lift = Lift(reading)
    for number, (line, element, _) in enumerate(xml_records(reading, {"entry"})):
        if element.get("dateDeleted"):
            reading.report.skip("deleted entry", line)
        elif number in lift.minor:
            reading.note(
                f"Variant entries with no meaning of their own ({len(lift.minor):,}) are read as forms."
            )
        else:
            yield from lift.entry(number, line, element)


class Lift:
    def __init__(self, reading: Reading) -> None:
        """A first pass finds the languages, and the entries behind the ids that relations point at."""
        self._reading = reading
        self._spellings: list[dict[str, str]] = []  # by the entry's number in the file
        self._numbers: dict[str, int] = {}  # by the id of an entry or a sense
        scripts, glosses = Counter[str](), Counter[str]()
        defined, links = set(), []
        for number, (_, entry, _) in enumerate(xml_records(reading, {"entry"})):
            parts, senses = children(entry), list(entry.iter("sense", "subsense"))
            self._spellings.append(_forms(parts["lexical-unit"]) | _forms(parts["citation"]))
            if entry.get("dateDeleted"):
                continue
            scripts.update(iter(self._spellings[-1]))
            self._numbers |= {key: number for node in (entry, *senses) for key in _ids(node)}
            for sense in senses:
                if meanings := dict(_meanings(children(sense))):
                    glosses.update(iter(meanings))
                    defined.add(number)
            links += [(number, each.get("ref"), False) for each in parts["relation"] if _is_to_main(each)]
            links += [(number, each.get("ref"), True) for each in parts["variant"] if each.get("ref")]
        self._variants = self._variants_by_entry(links, defined)
        self.minor = set().union(*self._variants.values())
        self._script = reading.pick("language", scripts) or ""
        self._gloss = reading.pick("definition_language", glosses) or ""
        reading.file_says(languages.short_code(self._script), languages.short_code(self._gloss))
        reading.report.columns = {
            "word": "citation, else lexical-unit",
            "definition": "definition, else gloss",
        }

    def _variants_by_entry(
        self, links: list[tuple[int, str, bool]], defined: set[int]
    ) -> dict[int, list[int]]:
        """The entries with no meaning that are variants of each, or of one of its variants."""
        direct = defaultdict[int, list[int]](list)
        for number, ref, is_main in links:
            if (other := self._numbers.get(ref)) is not None:
                main, variant = (number, other) if is_main else (other, number)
                direct[main] += [variant] * (variant not in defined)
        return {
            main: [*variants, *(further for each in variants for further in direct.get(each, ()))]
            for main, variants in direct.items()
            if main in defined
        }

    def entry(self, number: int, line: int, entry: Element) -> Iterator[Entry]:
        parts, spellings = children(entry), self._spellings[number]
        fields = [
            field
            for field in parts["field"]
            if field.get("type", field.get("name", "")).lower() in FORM_FIELDS
        ]
        forms = [*spellings.values(), *_forms(parts["lexical-unit"]).values()]
        forms += [form for variant in parts["variant"] for form in _forms([variant]).values()]
        forms += [_forms([field]).get(self._script, "") for field in fields]
        forms += [
            form for other in self._variants.get(number, ()) for form in self._spellings[other].values()
        ]
        kinds = [trait.get("value", "") for trait in parts["trait"] if trait.get("name") == "morph-type"]
        affix = kinds[0].endswith(("fix", "clitic")) if kinds else None
        senses = [
            sense for node in parts["sense"] for sense in self._senses(entry, node, [], parts["relation"])
        ]
        return self._reading.entry(line, self._spelled(spellings), senses, forms, affix)

    def _senses(
        self, entry: Element, sense: Element, grammar: list[Element], relations: list[Element]
    ) -> Iterator[Sense]:
        """The sense and its subsenses. `grammar` and `relations` are those that it inherits."""
        parts = children(sense)
        grammar, meanings = parts["grammatical-info"] or grammar, _meanings(parts)
        if meanings or not parts["subsense"]:  # not a mere heading of subsenses
            links = defaultdict(list)
            for relation in (*parts["relation"], *relations):
                role, ref = _role(relation.get("type", "")), relation.get("ref", "")
                if ref in self._numbers:
                    links[role].append(self._spelled(self._spellings[self._numbers[ref]]))
                elif role == "references":  # it leads nowhere, which an editor wants to know
                    links[role].append(ref)
            yield self._reading.glossed(
                meanings,
                self._gloss,
                examples=[self._spelled(_forms([example])) for example in parts["example"]],
                tags=[trait.get("value", "") for trait in parts["trait"] if _is_tag(trait.get("name", ""))],
                pos=grammar[0].get("value") if grammar else None,
                id=sense.get("id"),
                entry_id=next(_ids(entry), None),
                homograph=(whole_number(order) or None) if (order := entry.get("order")) else None,
                **links,
            )
        for subsense in parts["subsense"]:
            yield from self._senses(entry, subsense, grammar, relations)

    def _spelled(self, spellings: dict[str, str]) -> str:
        return spellings.get(self._script) or next(iter(spellings.values()), "")


def _ids(node: Element) -> Iterator[str]:
    return filter(None, (node.get("id"), node.get("guid")))


def _is_to_main(relation: Element) -> bool:
    """FieldWorks ties both a variant and a compound to other entries in this way."""
    traits = {trait.get("name") for trait in relation}
    is_compound = "complex-form-type" in traits and "variant-type" not in traits
    return relation.get("type", "").lower() in TO_MAIN_ENTRY and not is_compound


@lru_cache(maxsize=256)
def _role(kind: str) -> str:
    return next((role for role, starts in RELATIONS.items() if kind.lower().startswith(starts)), "references")


@lru_cache(maxsize=256)
def _is_tag(trait: str) -> bool:
    return plain(trait).startswith(TAG_TRAITS)


def _meanings(sense: dict[str, list[Element]]) -> list[tuple[str, str]]:
    """Definitions, and then glosses. The reversal index stands in for a sense that has neither."""
    glosses = [(language, gloss_text(text)) for language, text in _by_language(sense["gloss"]).items()]
    return [*_forms(sense["definition"]).items(), *glosses] or list(_forms(sense["reversal"]).items())


def _forms(parents: list[Element]) -> dict[str, str]:
    return (
        _by_language([form for parent in parents for form in parent if form.tag == "form"]) if parents else {}
    )


def _by_language(forms: Iterable[Element]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for form in forms:
        language = form.get("lang") or languages.UNNAMED_HEADWORDS
        # A form may also hold annotations, and an audio "writing system" holds a file's name.
        text = text_of(next((child for child in form if child.tag == "text"), None) if len(form) else form)
        if text and "x-audio" not in language:
            texts[language] = f"{texts[language]}; {text}" if language in texts else text
    return texts

"""LIFT, as FieldWorks, WeSay and The Combine write it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dictemb.dictionaries import languages
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io.xml_records import Element, text_of, xml_records
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number
from dictemb.dictionaries.tabular.columns import plain

TAG_TRAITS = ("semanticdomain", "domaintype", "usagetype")
FORM_FIELDS = ("plural", "singular")


def read_lift(reading: Reading) -> Iterator[Entry]:
    lift = Lift(reading)
    for line, element, _ in xml_records(reading, {"entry"}):
        if element.get("dateDeleted"):
            reading.report.skip("deleted entry", line)
        else:
            yield from lift.entry(line, element)


class Lift:
    def __init__(self, reading: Reading) -> None:
        """A first pass finds the languages, and the words behind the ids that relations point at."""
        self._reading = reading
        self._spellings: dict[str, dict[str, str]] = {}
        scripts, glosses = Counter[str](), Counter[str]()
        for _, entry, _ in xml_records(reading, {"entry"}):
            spellings = _headwords(entry)
            scripts.update(list(spellings))
            for node in (entry, *_senses(entry)):
                self._spellings |= {
                    node.attrib[key]: spellings for key in ("id", "guid") if key in node.attrib
                }
            for sense in _senses(entry):
                glosses.update(list(_meanings(sense)))
        self._script = reading.pick("language", scripts) or ""
        self._gloss = reading.pick("definition_language", glosses) or ""
        reading.file_says(languages.short_code(self._script), languages.short_code(self._gloss))
        reading.report.columns = {
            "word": "citation, else lexical-unit",
            "definition": "definition, else gloss",
        }

    def entry(self, line: int, entry: Element) -> Iterator[Entry]:
        spellings = _headwords(entry)
        forms = [*spellings.values(), *_by_language(entry.iterfind("lexical-unit/form")).values()]
        forms += _texts(entry.iterfind("variant/form"), self._script)
        for field in entry.iterfind("field"):
            if field.get("type", field.get("name", "")).lower() in FORM_FIELDS:
                forms += _texts(field.iterfind("form"), self._script)
        kinds = [trait.get("value", "") for trait in entry.iterfind("trait[@name='morph-type']")]
        affix = kinds[0].endswith(("fix", "clitic")) if kinds else None
        relations = entry.findall("relation")
        senses = [
            self._sense(entry, sense, grammar, relations)
            for parent in entry.iterfind("sense")
            for grammar in [parent.findall("grammatical-info")]
            for sense in (parent, *parent.iter("subsense"))
            if _meanings(sense) or sense.find("subsense") is None  # not a mere heading of subsenses
        ]
        return self._reading.entry(line, self._spelled(spellings), senses, forms, affix)

    def _sense(
        self, entry: Element, sense: Element, grammar: list[Element], relations: list[Element]
    ) -> Sense:
        """`grammar` and `relations` are those that the sense inherits."""
        grammar, relations = (
            sense.findall("grammatical-info") + grammar,
            sense.findall("relation") + relations,
        )
        return self._reading.sense(
            _meanings(sense).get(self._gloss, ""),
            examples=[
                self._spelled(_by_language(each.iterfind("form"))) for each in sense.iterfind("example")
            ],
            tags=[
                trait.get("value", "")
                for trait in sense.iterfind("trait")
                if plain(trait.get("name", "")).startswith(TAG_TRAITS)
            ],
            pos=grammar[0].get("value") if grammar else None,
            id=sense.get("id"),
            entry_id=entry.get("id") or entry.get("guid"),
            homograph=whole_number(entry.get("order", "")) or None,
            synonyms=self._related(relations, ("syn", "sin")),
            antonyms=self._related(relations, ("anton", "antôn", "antón", "opposite")),
        )

    def _related(self, relations: list[Element], kinds: tuple[str, ...]) -> list[str]:
        return [
            self._spelled(self._spellings.get(relation.get("ref", ""), {}))
            for relation in relations
            if relation.get("type", "").lower().startswith(kinds)
        ]

    def _spelled(self, spellings: dict[str, str]) -> str:
        return spellings.get(self._script) or next(iter(spellings.values()), "")


def _senses(entry: Element) -> list[Element]:
    return [*entry.iter("sense"), *entry.iter("subsense")]


def _headwords(entry: Element) -> dict[str, str]:
    return _by_language(entry.iterfind("lexical-unit/form")) | _by_language(entry.iterfind("citation/form"))


def _meanings(sense: Element) -> dict[str, str]:
    return _by_language(sense.iterfind("gloss")) | _by_language(sense.iterfind("definition/form"))


def _texts(forms: Iterable[Element], language: str) -> list[str]:
    return [text_of(form.find("text")) for form in forms if form.get("lang") == language]


def _by_language(forms: Iterable[Element]) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for form in forms:
        language = form.get("lang") or languages.UNNAMED_HEADWORDS
        # A form may also hold annotations, and an audio "writing system" holds a file's name.
        text = text_of(form.find("text") if len(form) else form)
        if text and "x-audio" not in language:
            texts.setdefault(language, []).append(text)
    return {language: "; ".join(found) for language, found in texts.items()}

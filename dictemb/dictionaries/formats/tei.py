"""TEI dictionaries: Lex-0, FreeDict, and the looser forms that the TEI Guidelines allow."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from dictemb.dictionaries.entry import Entry, Heading, Sense
from dictemb.dictionaries.formats import tei_parts
from dictemb.dictionaries.formats.tei_parts import DEFINITION, ORIGINAL, TRANSLATION, Path, children, language
from dictemb.dictionaries.io.xml_records import (
    XML_ID,
    XML_LANG,
    Element,
    Record,
    list_unkept,
    text_of,
    xml_records,
)
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, UNNAMED_HEADWORDS, code_for, short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number

ENTRIES = ("entry", "entryFree", "superEntry", "re")
AFFIXES = ("affix", "prefix", "suffix", "infix")
_READ = "form orth gramGrp pos gram sense hom def gloss cit quote trans eg usg xr note graphic figure pc"
KEPT = {
    **dict.fromkeys(ENTRIES, (*_READ.split(), *ENTRIES, "etym", "media")),
    **dict.fromkeys(("sense", "hom"), (*_READ.split(), *ENTRIES)),
    "form": ("form", "orth", "pron", "gramGrp", "usg", "media", "pc"),
    "gramGrp": ("pos", "gram"),
}
_FREEDICT_TITLE = re.compile(r"(\w+) ?[-–] ?(\w+)\b.*FreeDict")


def read_tei(reading: Reading) -> Iterator[Entry]:
    tei = Tei(reading)
    for record in xml_records(reading, ENTRIES):
        stated = _stated(record.element)
        if tei.only and stated and tei.only not in stated:
            reading.report.leave_out("record in another language", None)
            continue
        list_unkept(reading.report, record.element, KEPT)
        for entry, spellings, parent in _entries(record.element, []):
            yield from tei.entry(record, entry, spellings, parent)


class Tei:
    def __init__(self, reading: Reading) -> None:
        """A first pass chooses the languages."""
        self._reading = reading
        roles: dict[str, list[str]] = {}
        outer = None
        self._words: dict[str, str] = {}  # by the id of an entry or a sense
        pointers: list[tuple[Element, list[str]]] = []
        defined: set[str] = set()
        scripts = Counter[str]()
        labels: dict[str, Counter[str]] = defaultdict(Counter)  # of the senses, by the headword's language
        for _, element, context in xml_records(reading, {*ENTRIES, "teiHeader"}):
            if element.tag == "teiHeader":
                roles = _from_header(reading, element)
                continue
            outer, script = context.get(XML_LANG), next(iter(_stated(element)), "")
            scripts[script] += 1
            for entry, spellings, _ in _entries(element, []):
                word, is_defined = next(iter(spellings), ""), False
                for path in _senses((entry,)):
                    labels[script].update(iter(found := dict(tei_parts.meanings(path))))
                    is_defined = is_defined or bool(found)
                    if name := path[-1].get(XML_ID) or path[-1].get("id"):
                        self._words[name] = word
                if is_defined:
                    defined.add(word)
                elif not _nested(entry):
                    pointers.append((entry, spellings))
        self._variants = defaultdict[str, list[str]](list)
        for entry, spellings in pointers:
            for main in defined.intersection(self._pointed_at(entry)):
                self._variants[main] += spellings
        self._minor = {word for words in self._variants.values() for word in words}
        # Where most entries state no language, those that do are loanwords.
        unstated = scripts.pop("", 0)
        source = next(iter(roles.get("objectLanguage") or roles.get("sourceLanguage") or ()), None)
        self.only = (
            reading.pick("language", scripts) if len(scripts) > 1 and scripts.total() > unstated else None
        )
        if scripts.total() >= unstated:
            source = self.only or next(iter(scripts), source)
        read = sum(
            (found for key, found in labels.items() if not self.only or key in ("", self.only)),
            Counter[str](),
        )
        # Above the entries, xml:lang may be the header's language.
        self._settle(source or (outer if TRANSLATION not in read else None), roles, read)

    def _settle(self, source: str | None, roles: dict[str, list[str]], labels: Counter[str]) -> None:
        reading = self._reading
        own = short_code(reading.source.language or source)
        working = [short_code(tag) for tag in roles.get("workingLanguage", ())]
        targets = [
            code for code in (*map(short_code, roles.get("targetLanguage", ())), *working) if code != own
        ]
        other = targets[0] if targets else UNNAMED_DEFINITIONS
        # A definition with no language of its own is in the header's, or goes with the translations.
        untranslated = labels.keys() <= {DEFINITION}
        is_freedict = targets and "objectLanguage" not in roles and (untranslated or TRANSLATION in labels)
        translated = is_freedict or 2 * labels[TRANSLATION] > labels[DEFINITION]
        usual = (own if own in working else working[0]) if working else other if translated else own
        self._meant = {TRANSLATION: other, DEFINITION: usual, ORIGINAL: own}
        counts = Counter[str]()
        for label, count in labels.items():
            if label != ORIGINAL or reading.source.definition_language:
                counts[self._code(label)] += count
        # Unlabelled definitions are in whatever language the user says they are.
        only_unlabelled = labels.keys() == {DEFINITION}
        self._chosen = usual if only_unlabelled else reading.pick("definition_language", counts) or own
        if source or self._chosen != UNNAMED_HEADWORDS:
            reading.file_says(own, self._chosen)

    def _pointed_at(self, entry: Element) -> list[str]:
        return [
            word for path in _senses((entry,)) for word in tei_parts.links(path, self._words)["references"]
        ]

    def entry(
        self, record: Record, entry: Element, spellings: list[str], parent: str | None
    ) -> Iterator[Entry]:
        reading, word = self._reading, next(iter(spellings), "")
        senses = [self.sense(path, record) for path in _senses((entry,)) if self.is_sense(path)]
        if tei_parts.meanings((entry,)):
            reading.note("A definition that stands directly in its entry, in no <sense>, counts as a sense.")
        is_defined = any(sense.definition for sense in senses)
        if not is_defined and word in self._minor and self._pointed_at(entry):
            reading.note("An entry that only points at another is read as a form of it.")
        elif senses or not _nested(entry):  # a wrapper of homographs has no sense of its own
            kind = f"{entry.get('type', '')} {tei_parts.part_of_speech((entry,))}".lower()
            affix = any(name in kind for name in AFFIXES) or None
            heading = Heading(
                tei_parts.pronunciations(entry),
                etymology=tei_parts.etymology(entry),
                parent=parent if parent != word else None,
                notes=tei_parts.notes(entry),
            )
            forms = [*spellings[1:], *(self._variants.pop(word, ()) if is_defined else ())]
            yield from reading.entry(record.line_of(entry), word, senses, forms, affix, heading)

    def is_sense(self, path: Path) -> bool:
        """True for a sense to read, or one to report as empty; false for what groups or explains others."""
        if found := tei_parts.meanings(path):
            return self._meant[ORIGINAL] == self._chosen or any(label != ORIGINAL for label, _ in found)
        return path[-1].tag == "sense" and not children(path[-1])["sense"]

    def sense(self, path: Path, record: Record) -> Sense:
        found = tei_parts.meanings(path)
        if self._meant[ORIGINAL] != self._chosen:
            below = (
                pair for child in children(path[-1])["sense"] for pair in tei_parts.meanings((*path, child))
            )
            found = found + [pair for pair in below if pair[0] == ORIGINAL]
        texts: dict[str, dict[str, None]] = {}
        for label, text in found:
            texts.setdefault(self._code(label), {})[text] = None
        numbers = [whole_number(n) for node in path if node.tag != "sense" and (n := node.get("n"))]
        return self._reading.glossed(
            [(code, "; ".join(found)) for code, found in texts.items()],
            self._chosen,
            examples=list(tei_parts.examples(path, self._meant[TRANSLATION])),
            pictures=tei_parts.pictures(path),
            notes=tei_parts.notes(path[-1]) if len(path) > 1 else (),
            place=self._reading.place(record.line_of(path[-1])),
            pos=tei_parts.part_of_speech(path),
            id=path[-1].get(XML_ID) or path[-1].get("id"),
            entry_id=path[0].get(XML_ID) or path[0].get("id"),
            homograph=next(filter(None, reversed(numbers)), None),
            **tei_parts.usage(path),
            **tei_parts.links(path, self._words),
        )

    def _code(self, label: str) -> str:
        return self._meant.get(label) or short_code(label)


def _stated(entry: Element) -> list[str]:
    """The languages of its headword and of itself, which differ for a loanword."""
    forms = children(entry)["form"][:1]
    nodes = (*(children(forms[0])["orth"][:1] if forms else ()), *forms, entry)
    return [short_code(tag) for node in nodes if (tag := language(node))]


def _entries(entry: Element, inherited: list[str]) -> Iterator[tuple[Element, list[str], str | None]]:
    """An entry and those inside it, each with its headword and other forms, and the headword above it."""
    spellings, parts = tei_parts.spellings(entry), children(entry)
    if not parts["orth"] and all(
        form.get("type") in ("inflected", "infl", "variant") for form in parts["form"]
    ):
        spellings = inherited + spellings
    yield entry, spellings, next(iter(inherited), None)
    for child in _nested(entry):
        yield from _entries(child, spellings)


def _nested(element: Element) -> list[Element]:
    if next(element.iterdescendants(*ENTRIES), None) is None:
        return []
    inside = [_nested(child) if child.tag in ("sense", "hom") else [child] for child in element]
    return [child for found in inside for child in found if child.tag in ENTRIES]


def _senses(path: Path) -> Iterator[Path]:
    """The entry itself comes first, since it may hold a definition with no <sense> around it."""
    yield path
    for child in path[-1]:
        if child.tag in ("sense", "hom"):
            yield from _senses((*path, child))


def _from_header(reading: Reading, header: Element) -> dict[str, list[str]]:
    """The languages in each of Lex-0's roles."""
    terms = [*header.iter("licence"), *header.iterfind(".//availability//ref")]
    reading.report.licence = next((text_of(each)[:200] or each.get("target") for each in terms), None)
    found = [(node.get("role", ""), node.get("ident")) for node in header.iter("language")]
    if match := _FREEDICT_TITLE.match(text_of(header.find(".//title"))[:200]):
        found += [("sourceLanguage", code_for(match[1])), ("targetLanguage", code_for(match[2]))]
    roles = defaultdict(list)
    for names, tag in found:
        for role in names.split() if tag else ():
            roles[role].append(tag)
    return roles

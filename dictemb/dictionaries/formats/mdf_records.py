"""The fields of an MDF file, sorted into entries, subentries and senses by either of its hierarchies."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import gloss_text
from dictemb.dictionaries.entry import EVERY_PUBLICATION, Example, Media, Note, Publications, Variant
from dictemb.dictionaries.formats.mdf_fields import fields, plain
from dictemb.dictionaries.formats.mdf_markers import FORM_LABELS, Markers, note_kind
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.marks import may_withhold, together, withheld_by
from dictemb.dictionaries.reading import Reading

FUNCTIONS = {"syn": "synonyms", "ant": "antonyms", "gen": "hypernyms"} | dict.fromkeys(
    ("cf", "see", "sim"), "references"
)
OF_THE_ENTRY = ("citation", "spellings", "homograph", "entry_id", "compound")
# These are the entry's too, but are withheld with the sense in which they stand.
OF_THE_HEADING = ("forms", "pronunciation", "sound", "etymology")
ENTRY_NOTES = ("literal meaning", "morphology", "paradigm", "status")
LABEL_WORDS = 4  # a longer remark on usage is a note
_NUMBER = re.compile(r"\W*(\d{1,9})(.*)")
_PICTURE = re.compile(r"(?:\.[gG]\.)?([^;]*)")  # as in `.G.\pcx\eagle.pcx;1.5";1";PCX`

Number = tuple[int, str]  # of a sense, such as (2, "a")


@dataclass(slots=True)
class Part:
    """A sense, or what an entry says above its senses."""

    line: int
    # By role. That of a definition, a gloss or a reversal is followed by its language.
    texts: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    examples: list[Example] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    marks: Publications = ()

    @property
    def has_meaning(self) -> bool:
        return "meanings" in self.texts or "glosses" in self.texts

    @property
    def is_summary(self) -> bool:
        """Glosses alone, which may stand above the numbered senses. They go to the first of those."""
        return not self.examples and not any(role.startswith(("sense", "definition")) for role in self.texts)

    @property
    def is_bare(self) -> bool:
        """As a template leaves one after the last sense."""
        return not self.examples and all(role.startswith(("pos", *OF_THE_HEADING)) for role in self.texts)


class Draft:
    """An entry or a subentry, as its fields come in."""

    def __init__(self, line: int, word: str, markers: Markers) -> None:
        self.line, self.word, self._markers = line, word, markers
        self.own, self.senses = Part(line), [Part(line)]
        self.above: Part | None = None  # of a subentry: the part of the entry that it follows
        self.variants: list[Variant] = []
        self._function = self._paradigm = self._source = self._last_role = ""
        self._number: Number | None = None  # the last that a sense had
        self._pos_leads: bool | None = None  # whether \ps stands before the meaning that it belongs to

    @property
    def spellings(self) -> list[str]:
        """The headword first."""
        own = self.own.texts
        return [word for word in (*own["citation"][-1:], self.word, *own["spellings"]) if word]

    @property
    def part(self) -> Part:
        """The one that is open. Before a sense has begun, that is the entry."""
        sense = self.senses[-1]
        return sense if len(self.senses) > 1 or "sense" in sense.texts or sense.has_meaning else self.own

    def open_sense(self, line: int) -> None:
        last = self.senses[-1].texts
        if "meanings" in last or "sense" in last:
            self.senses.append(Part(line, defaultdict(list, pos=last["pos"][-1:])))

    def takes_back(self, line: int, subentry: "Draft", text: str) -> bool:
        """True if this sense number goes on from our own senses, and not from the subentry's."""
        number, theirs = _number(text), subentry._number
        if not number or not self._number or number <= self._number:
            return False
        if theirs and theirs < number and number[0] <= theirs[0] + 1:
            return False
        self.open_sense(line)
        if len(subentry.senses) > 1 and subentry.senses[-1].is_bare:  # its \ps stood before the number
            self.senses[-1].texts["pos"] = subentry.senses.pop().texts["pos"]
        return True

    def add(self, line: int, marker: str, role: str, text: str) -> None:
        if role == "sense":
            if not (self.senses[-1].is_summary and _number(text) == (1, "")):
                self.open_sense(line)
            self.senses[-1].line = line
            self.senses[-1].texts["sense"].append(text)
            self._number = _number(text) or self._number
        elif role == "pos":
            has_meaning = "meanings" in self.senses[-1].texts
            self._pos_leads = not has_meaning if self._pos_leads is None else self._pos_leads
            if has_meaning and self._pos_leads:
                self.open_sense(line)
        elif role == "function":  # `\lf Syn` and then `\lv word`, or `\lf Syn = word`
            self._function, _, text = (part.strip(" .:") for part in text.partition("="))
        elif role == "example_source":
            self._source = text
        elif role == "paradigm_label":
            self._paradigm = text
        if role not in ("sense", "example_source", "paradigm_label") and text.strip("* "):
            self._keep(marker, role, text)  # Toolbox writes *** for a gloss that is not known
        self._last_role = role

    def _keep(self, marker: str, role: str, text: str) -> None:
        sense, language = self.senses[-1], self._markers.languages.get(marker)
        if role in ("definition", "gloss"):
            sense.texts["meanings" if language == self._markers.language else "glosses"].append(text)
            sense.texts[f"{role} {language}"].append(gloss_text(text) if role == "gloss" else text)
        elif role == "reversals":
            sense.texts[f"{role} {language}"] += text.split(";")
        elif role in ("examples", "translation", "sound", "example_sound"):
            self._keep_example(role, text, language or "")
        elif role in ("forms", "form_label"):
            self._keep_form(marker, role, text)
        elif role in ("function", "value") and (link := FUNCTIONS.get(self._function.lower()[:3])):
            sense.texts[link].append(text)
        elif role in ("function", "value"):
            sense.notes.append(Note(self._function or "lexical function", text))
        elif role == "notes" or (role == "labels" and not self._is_label(text, language)):
            note = Note(note_kind(marker), text, short_code(language) if language else None)
            (self.own if note.kind in ENTRY_NOTES else self.part).notes.append(note)
        elif role == "tags" and self._last_role == "domain_number" and sense.texts["tags"]:
            sense.texts["tags"][-1] += f" {text}"  # as FieldWorks writes a domain: its number, then its name
        elif role == "domain_number":
            sense.texts["tags"].append(text)
        elif role == "pictures":
            sense.texts[role].append(_PICTURE.split(text, 1)[1])
        elif role == "phonetic":
            self.own.texts["spellings"].append(text)
            self.own.texts["pronunciation"].append(text)
        elif role == "etymology":
            self.part.texts[f"etymology {marker[:2]}"].append(text)
        elif role == "pronunciation":
            self.part.texts[role].append(text)
        elif role != "withheld":
            (self.own if role in OF_THE_ENTRY else sense).texts[role].append(text)

    def _is_label(self, text: str, language: str | None) -> bool:
        return language in (None, self._markers.language) and text.count(" ") < LABEL_WORDS

    def _keep_example(self, role: str, text: str, language: str) -> None:
        examples = self.senses[-1].examples
        if role == "examples":
            examples.append(Example(text, source=self._source or None))
            self._source = ""
        elif role == "sound" and not self._is_of_example(text):
            self.part.texts["sound"].append(text)
        elif examples and role == "translation":
            examples[-1] = replace(
                examples[-1], translations=(*examples[-1].translations[:99], (language, text))
            )
        elif examples:
            examples[-1] = replace(examples[-1], sounds=(*examples[-1].sounds[:99], Media(text)))
        else:
            self.senses[-1].notes.append(Note(f"{role.replace('_', ' ')} without its example", text))

    def _is_of_example(self, path: str) -> bool:
        """`\\sf` serves both. After an example it is the example's, unless it is named for the headword."""
        is_named = PureWindowsPath(path).stem.casefold() == self.word.casefold()
        return (
            self._last_role in ("examples", "translation") and bool(self.senses[-1].examples) and not is_named
        )

    def _keep_form(self, marker: str, role: str, text: str) -> None:
        if role == "forms":
            label = (self._paradigm or None) if marker == "pdv" else FORM_LABELS.get(marker)
            self.part.texts["forms"] += (forms := split([text]))
            self.variants += [Variant(form, label) for form in forms]
        elif self.variants and not self.variants[-1].label:
            self.variants[-1] = replace(self.variants[-1], label=text)


def records(reading: Reading, markers: Markers, reports: bool = True) -> Iterator[list[Draft]]:
    """Each entry, followed by its subentries."""
    drafts: list[Draft] = []
    marks: list[tuple[Draft, Part, Publications]] = []
    draft, size = None, 0
    for line, marker, text in fields(reading):
        if (role := markers.roles.get(marker)) is None:
            continue
        text = plain(text)
        if role == "word":
            yield from _marked(drafts, draft, marks)
            drafts, marks, size = [draft := Draft(line, text, markers)], [], 0
        elif draft is None and role != "subentry":
            if reports and role in ("definition", "gloss"):
                reading.report.skip("definition above the first headword", line)
        elif draft is None or (role == "subentry" and text):
            drafts.append(draft := Draft(line, text, markers))
            draft.above = drafts[0].part
        elif role == "subentry":  # with no form of its own, it is the headword in another use
            (draft := drafts[0]).open_sense(line)
        else:
            if role == "sense" and draft is not drafts[0] and drafts[0].takes_back(line, draft, text):
                draft = drafts[0]
            if role == "withheld" or (role == "notes" and may_withhold(marker)):
                marks.append((draft, draft.part, marks_of(marker, role, text)))
            draft.add(line, marker, role, text)
        if (size := size + len(text) + 64) > limits.MAX_RECORD:  # an empty field takes memory too
            raise limits.too_large(reading.path, drafts[0].line if drafts else line)
    yield from _marked(drafts, draft, marks)


def marks_of(marker: str, role: str | None, text: str) -> Publications:
    """A marker that the user has named for this withholds, unless it says no."""
    if may_withhold(marker):
        return withheld_by(marker, text)
    return (EVERY_PUBLICATION,) if role == "withheld" and withheld_by("private", text) else ()


def _marked(
    drafts: list[Draft], last: Draft | None, marks: list[tuple[Draft, Part, Publications]]
) -> Iterator[list[Draft]]:
    """A mark holds for the part that it stands in. MDF puts an entry's own status after all of its parts."""
    if last is None:
        return
    is_of_parts = len({id(part) for _, part, _ in marks}) > 1
    for draft, part, names in marks:
        if part is last.part and not is_of_parts:
            part = drafts[0].own
        elif len(draft.senses) == 1 and "sense" not in part.texts:
            part = draft.own
        part.marks = together(part.marks, names)
    yield drafts


def split(texts: list[str]) -> list[str]:
    return [item.strip() for text in texts for item in text.replace(";", ",").split(",")]


def _number(text: str) -> Number | None:
    match = _NUMBER.match(text)
    return (int(match[1]), match[2].strip(" .)")) if match else None

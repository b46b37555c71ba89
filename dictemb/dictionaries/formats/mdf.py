"""MDF, the standard format markers of Toolbox and FieldWorks, in its standard or its alternate hierarchy."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean, gloss_text
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.formats.mdf_markers import choose_markers, named_markers, usual_role
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number

_FIELD = re.compile(r"\n[ \t\xa0\ufeff]*+\\(\S+)")
# Character styles: `|fv{word}` and `fv{word}`, `fv:word`, and `|bword|r`.
_BRACED = re.compile(r"(?:\|[a-z]{1,3}|\b(?:f[a-z]|sc|u[a-z]))\{([^{}]*)\}")
_STYLE = re.compile(r"\b(?:f[bceinrsv]|uc|ub|ui|sc):(?=\S)|\|(?:f[a-z](?= )|[bir*])")
_NUMBER = re.compile(r"\W*(\d{1,9})(.*)")
LINKS = ("synonyms", "antonyms", "hypernyms", "references")
FUNCTIONS = {"syn": "synonyms", "ant": "antonyms", "gen": "hypernyms"} | dict.fromkeys(
    ("cf", "see", "sim"), "references"
)
OF_THE_ENTRY = ("citation", "spellings", "homograph", "forms", "entry_id", "compound")

Fields = defaultdict[str, list[str]]  # texts by role; a definition's or a gloss's is followed by its language
Number = tuple[int, str]  # of a sense, such as (2, "a")


def read_mdf(reading: Reading) -> Iterator[Entry]:
    index = Index(reading)
    markers = choose_markers(reading, index.markers)
    drafts: list[Draft] = []  # an entry and its subentries
    draft, size = None, 0
    for line, marker, text in _fields(reading):
        if (role := markers.roles.get(marker)) is None:
            continue
        text = _plain(text)
        if role == "word":
            yield from chain.from_iterable(each.entry(reading, index) for each in drafts)
            drafts, size = [draft := Draft(line, text, markers.language)], 0
        elif draft is None and role != "subentry":
            if marker in markers.languages:
                reading.report.skip("definition above the first headword", line)
        elif draft is None or (role == "subentry" and text):
            drafts.append(draft := Draft(line, text, markers.language))
        elif role == "subentry":  # with no form of its own, it is the headword in another use
            (draft := drafts[0]).open_sense()
        else:
            if role == "sense" and draft is not drafts[0] and drafts[0].takes_back(draft, text):
                draft = drafts[0]
            draft.add(role, text, markers.languages.get(marker))
        if (size := size + len(text) + 64) > limits.MAX_RECORD:  # an empty field takes memory too
            raise limits.too_large(reading.path, drafts[0].line if drafts else line)
    yield from chain.from_iterable(each.entry(reading, index) for each in drafts)


class Index:
    """A first pass: the markers, the words, and the minor entries, which only point at a main one."""

    def __init__(self, reading: Reading) -> None:
        self.markers = Counter[str]()
        self.defined: set[str] = set()
        roles: dict[str, str | None] = {marker: role for role, marker in named_markers(reading).items()}
        pointers: list[tuple[list[str], list[str]]] = []
        words: list[str] = []
        mains: list[str] = []
        for _, marker, text in _fields(reading):
            self.markers[marker] += 1
            role = roles[marker] if marker in roles else roles.setdefault(marker, usual_role(marker))
            if role in ("word", "subentry", "citation"):
                if role != "citation" and "_" not in marker:
                    words, mains = [], []
                words.append(_plain(text))
            elif role == "base":
                if not mains:
                    pointers.append((words, mains))
                mains.append(_plain(text))
            elif role in ("definition", "gloss") and words and text.strip("* \n"):
                self.defined.update(words)
                words.clear()
        self.variants = defaultdict[str, list[str]](list)  # by main entry
        for words, mains in pointers:
            for main in mains:
                self.variants[self.word(main)] += words

    def word(self, reference: str) -> str:
        """Without the homograph number that may follow it."""
        bare = (reference := reference.strip()).rstrip("0123456789₁₂₃₄₅₆₇₈₉").rstrip(" _")
        return bare if reference not in self.defined and bare in self.defined else reference


class Draft:
    """An entry or a subentry, as its fields come in."""

    def __init__(self, line: int, word: str, language: str) -> None:
        self.line, self.word, self._language = line, word, language
        self._own: Fields = defaultdict(list)
        self._senses: list[Fields] = [defaultdict(list)]
        self._function = ""
        self._number: Number | None = None  # the last that a sense had
        self._pos_leads: bool | None = None  # whether \ps stands before the meaning that it belongs to

    def open_sense(self) -> None:
        if "meanings" in self._senses[-1] or "sense" in self._senses[-1]:
            self._senses.append(defaultdict(list, pos=self._senses[-1]["pos"][-1:]))

    def takes_back(self, subentry: "Draft", text: str) -> bool:
        """True if this sense number goes on from our own senses, and not from the subentry's."""
        number, theirs = _number(text), subentry._number
        if not number or not self._number or number <= self._number:
            return False
        if theirs and theirs < number and number[0] <= theirs[0] + 1:
            return False
        self.open_sense()
        if len(subentry._senses) > 1 and subentry._senses[-1].keys() == {"pos"}:  # it stood before the number
            self._senses[-1]["pos"] = subentry._senses.pop()["pos"]
        return True

    def add(self, role: str, text: str, language: str | None) -> None:
        has_meaning = "meanings" in self._senses[-1]
        if role == "sense":
            self.open_sense()
            self._senses[-1]["sense"].append(text)
            self._number = _number(text) or self._number
            return
        if role == "pos":
            if self._pos_leads is None:
                self._pos_leads = not has_meaning
            if has_meaning and self._pos_leads:
                self.open_sense()
        elif role == "function":  # `\lf Syn` and then `\lv word`, or `\lf Syn = word`
            name, _, text = text.partition("=")
            role = self._function = FUNCTIONS.get(name.strip(" .:").lower()[:3], "")
        elif role == "value":
            role = self._function
        if role and text.strip("* "):  # Toolbox writes *** for a gloss that is not known
            fields = self._own if role in OF_THE_ENTRY else self._senses[-1]
            if language is not None:
                fields["meanings" if language == self._language else "glosses"].append(text)
                fields[f"{role} {language}"].append(gloss_text(text) if role == "gloss" else text)
            else:
                fields[role].append(text)

    def entry(self, reading: Reading, index: Index) -> Iterator[Entry]:
        own = self._own
        spellings = [word for word in (*own["citation"][-1:], self.word, *own["spellings"]) if word]
        mains = self._senses[0].get("base", ())
        if (
            mains
            and not any(sense.keys() & {"meanings", "glosses"} for sense in self._senses)
            and index.defined.intersection(map(index.word, mains))
        ):
            reading.note("A minor entry, which only points at a main one, is read as a form of it.")
            return iter(())
        # What a template leaves empty after the last sense is none.
        filled = [self._senses[0], *(sense for sense in self._senses[1:] if sense.keys() != {"pos"})]
        senses = [self._sense(reading, index, sense) for sense in filled]
        # Homographs are merged later, so the first that is defined takes the variants of them all.
        is_defined = any(sense.definition for sense in senses)
        variants = [form for word in spellings if is_defined for form in index.variants.pop(word, ())]
        forms = [*spellings, *map(index.word, _split(own["forms"])), *variants]
        return reading.entry(self.line, spellings[0] if spellings else "", senses, forms)

    def _sense(self, reading: Reading, index: Index, sense: Fields) -> Sense:
        if self._own["compound"]:  # FieldWorks lists a compound's parts as its main entries
            sense["references"] += sense.pop("base", ())
        meanings = [
            (key.partition(" ")[2], "; ".join(texts))
            for kind in ("definition ", "gloss ")
            for key, texts in sense.items()
            if key.startswith(kind)
        ]
        return reading.glossed(
            meanings,
            self._language,
            examples=sense["examples"],
            tags=[tag for text in sense["tags"] for tag in text.split(";")],
            pos=_last(sense["pos"]),
            entry_id=_last(self._own["entry_id"]),
            homograph=whole_number(number[-1]) if (number := self._own["homograph"]) else None,
            base=index.word(sense["base"][-1]) if "base" in sense else None,
            **{role: [*map(index.word, _split(sense[role]))] for role in LINKS if role in sense},
        )


def _fields(reading: Reading) -> Iterator[tuple[int, str, str]]:
    """Each field's line, marker and text. A field runs on until the next marker."""
    line, rest = -1, "\n\\start\n"  # what stands above the first marker is a field of no use
    for block in chain(reading.blocks(), ["\n\\end"]):
        parts = _FIELD.split(rest + block)[1:]
        rest = f"\n\\{parts[-2]}{parts[-1]}"
        for marker, text in zip(parts[:-2:2], parts[1:-2:2], strict=True):
            if line := line + 1:
                yield line, marker.lower(), text
            line += text.count("\n")
        if len(rest) > limits.MAX_RECORD:
            raise limits.too_large(reading.path, line + 1)


def _plain(text: str) -> str:
    if "{" in text or ":" in text or "|" in text:
        text = _STYLE.sub("", _BRACED.sub(r"\1", text))
    return clean(text.strip())


def _number(text: str) -> Number | None:
    match = _NUMBER.match(text)
    return (int(match[1]), match[2].strip(" .)")) if match else None


def _split(texts: list[str]) -> list[str]:
    return [item for text in texts for item in text.replace(";", ",").split(",")]


def _last(texts: list[str]) -> str | None:
    return texts[-1] if texts else None

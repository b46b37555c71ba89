"""Which marker of an MDF file plays which role, and in which language."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from dictemb.dictionaries.detection import detect
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, UNNAMED_HEADWORDS, language_named, short_code
from dictemb.dictionaries.marks import may_withhold
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns

FORM_LABELS = {"pl": "plural", "sg": "singular", "rd": "reduplication"} | {
    marker: marker for marker in ("1i", "1e", *(person + number for person in "1234" for number in "sdp"))
}
# Named as FieldWorks names them in LIFT, where it has them.
NOTES = {
    "nt": "note",
    "co": "comment",
    "na": "anthropology",
    "nd": "discourse",
    "ng": "grammar",
    "np": "phonology",
    "nq": "questions",
    "ns": "sociolinguistics",
    "bb": "bibliography",
    "so": "source",
    "lt": "literal meaning",
    "mr": "morphology",
    "pd": "paradigm",
    "th": "thesaurus",
    "tb": "table",
    "es": "etymology source",
    "ec": "etymology comment",
    "st": "status",
}
MARKERS = {
    "word": "lx",
    "citation": "lc",
    "subentry": "se",
    "homograph": "hm",
    "entry_id": "guid",
    "pos": "ps",
    "sense": "sn",
    "definition": "",
    "gloss": "",
    "examples": "xv",
    "tags": "sd",
    "synonyms": "sy",
    "antonyms": "an",
    "references": "cf",
    "forms": f"va a pdv {' '.join(FORM_LABELS)}",
    "form_label": "ve vn vr",
    "paradigm_label": "pdl",
    "base": "mn",
    "compound": "ct",
    "function": "lf",
    "value": "lv",
    "pronunciation": "ph",
    "sound": "sf",
    "example_sound": "sfx",
    "example_source": "rf",
    "translation": "",
    "reversals": "",
    "labels": "",
    "pictures": "pc",
    "scientific_name": "sc",
    "domain_number": "is",
    "etymology": "et eg el bw",
    "notes": " ".join(NOTES),
    "withheld": "",
}
MEANINGS = {"d": "definition", "g": "gloss"}
# The fields that come in several languages, by their first letter.
MULTILINGUAL = MEANINGS | {"x": "translation", "r": "reversals", "u": "labels", "e": "notes", "o": "notes"}
_NOTES_BY_LETTER = {"u": "usage", "e": "encyclopedic", "o": "restrictions"}
# The last letter of \de, \dn, \dr and \dv (and of \ge, \gn, ...) tells the language.
ENGLISH, NATIONAL, REGIONAL, VERNACULAR = "en", "mis-x-national", "mis-x-regional", "und-x-vernacular"
LETTERS = {"e": ENGLISH, "n": NATIONAL, "r": REGIONAL, "v": VERNACULAR}
# FieldWorks adds the writing system's label instead, as in \d_en and \g_Spn.
_IN_LANGUAGE = re.compile(r"([dgxrueo])(?:([enrv])|[enr]?_(.+))")
PHONETIC = re.compile("ipa|phon")  # in the label of a writing system
_MARKER = re.compile(r"^\\([^_\s]\S*)", re.MULTILINE)
OWN_MEANINGS = dict.fromkeys(("g", "gl", "gloss"), "gloss") | dict.fromkeys(("d", "df", "def"), "definition")
INTERLINEAR = {"ref", "tx", "t", "ft"}  # such a file is a text, whose words have glosses too
_OLD_LABELS = {"spn": "es", "frn": "fr"}
_USUAL = {marker: role for role, markers in MARKERS.items() for marker in markers.split()}


class Markers(NamedTuple):
    roles: dict[str, str]  # by marker
    languages: dict[str, str]  # of the fields that come in several, by marker
    language: str  # the one to read


def named_markers(reading: Reading) -> dict[str, str]:
    asked = columns.chosen(reading.source.markers, "markers", MARKERS)
    named = {role: marker.lstrip("\\").lower() for role, marker in asked.items()}
    return named if "word" in named else _own_markers(reading, named) | named


def _own_markers(reading: Reading, named: dict[str, str]) -> dict[str, str]:
    """A Toolbox lexicon need not be MDF. Its first marker is then the headword's, as it opens each record."""
    found = list(dict.fromkeys(_MARKER.findall(reading.head.lower())))
    roles = {usual_role(marker) for marker in found}
    if "word" in roles or "pos" not in roles or usual_role(found[0]) or not INTERLINEAR.isdisjoint(found):
        return {}
    own = {"word": found[0]}
    if roles.isdisjoint(MEANINGS.values()) and named.keys().isdisjoint(MEANINGS.values()):
        own |= {OWN_MEANINGS[marker]: marker for marker in found if marker in OWN_MEANINGS}
    reading.note(
        f"There is no \\lx, so \\{found[0]} is read as the headword. "
        f"For another, set {option('markers.word', 'NAME')}."
    )
    return own


def usual_role(marker: str) -> str | None:
    if role := _USUAL.get(marker.partition("_")[0]):
        return role
    if match := _IN_LANGUAGE.fullmatch(marker):
        return MULTILINGUAL[match[1]]
    return "withheld" if may_withhold(marker) else None


def note_kind(marker: str) -> str:
    usual = _NOTES_BY_LETTER.get(marker[0]) if _IN_LANGUAGE.fullmatch(marker) else None
    return NOTES.get(marker.partition("_")[0]) or usual or marker


def choose_markers(reading: Reading, found: Counter[str], samples: Mapping[str, list[str]]) -> Markers:
    """This also settles the languages."""
    named = named_markers(reading)
    tags = {marker: tag for marker in found if (tag := _language(marker, found))}
    meanings = {marker: tag for marker, tag in tags.items() if marker[0] in MEANINGS}
    seen = _seen_languages(meanings, samples)
    language = _choose_language(reading, found, meanings, seen, named.get("definition") or named.get("gloss"))
    roles = {}
    is_fieldworks = any("_" in marker for marker in meanings)  # elsewhere, \xv_ref is the author's own
    for marker in found:
        role = usual_role(marker) if is_fieldworks or "_" not in marker or may_withhold(marker) else None
        if (
            role
            and (role not in named or role in ("notes", "withheld") or tags.get(marker, language) != language)
            and (language or marker not in meanings)
        ):
            roles[marker] = role
    # Of several writing systems one is read. A word's other spellings are its forms.
    for role in ("word", "citation", "subentry", "pos", "tags"):
        alike = [marker for marker, _ in found.most_common() if roles.get(marker) == role]
        alike.sort(key=lambda marker: ("_" in marker, _language(f"d{marker[2:]}", found) != language))
        for marker in alike[1:]:
            if role in ("pos", "tags"):
                del roles[marker]
            else:
                roles[marker] = "phonetic" if PHONETIC.search(marker) else "spellings"
    roles |= {marker: role for role, marker in named.items()}
    tags |= {named[role]: language for role in MEANINGS.values() if role in named}
    tags = {marker: language for role, marker in named.items() if role in ("translation", "reversals")} | tags
    _report(reading, found, Markers(roles, tags, language), named)
    if ENGLISH in seen and not reading.source.definition_language:
        reading.note(
            f"\\de and \\ge are meant for English, but their text is in '{seen[ENGLISH]}', "
            f"and is read as that. If it is not, set {option('definition_language', 'CODE')}."
        )
    tags, language = {key: seen.get(tag, tag) for key, tag in tags.items()}, seen.get(language, language)
    if language != VERNACULAR:
        reading.file_says(*(UNNAMED_HEADWORDS, short_code(language)) if language else (None, None))
    if reading.source.definition_language:
        stated = short_code(reading.source.definition_language)
        tags, language = {key: stated if tag == language else tag for key, tag in tags.items()}, stated
    return Markers(roles, tags, language)


def _seen_languages(tags: dict[str, str], samples: Mapping[str, list[str]]) -> dict[str, str]:
    """The true language of each standard letter, where its text surely tells more than the letter does."""
    seen: dict[str, str] = {}
    for tag in (ENGLISH, NATIONAL, REGIONAL):
        texts = [
            text for marker in tags if tags[marker] == tag and "_" not in marker for text in samples[marker]
        ]
        code = detect(texts)
        # Two letters in one language would be read as one.
        if code and code not in (seen.get(ENGLISH, ENGLISH), *seen.values()):
            seen[tag] = code
    return seen


def _language(marker: str, found: Counter[str]) -> str | None:
    if marker in _USUAL or not (match := _IN_LANGUAGE.fullmatch(marker)):
        return None
    if match[2] or f"lx_{match[3]}" in found:
        return LETTERS[match[2] or "v"]
    label = match[3]
    unknown = label if len(label) == 3 else f"{UNNAMED_DEFINITIONS}-x-{label}"
    return _OLD_LABELS.get(label) or language_named(label) or unknown


def _choose_language(
    reading: Reading, found: Counter[str], tags: dict[str, str], seen: dict[str, str], named: str | None
) -> str:
    """Of the definitions to read; empty if their marker is not a standard one."""
    if named:
        return tags.get(named, "")
    counts = Counter[str]()
    for marker, tag in tags.items():
        counts[tag] = max(counts[tag], found[marker])
    asked = reading.source.definition_language
    if asked and asked == reading.source.language and VERNACULAR in counts:
        return VERNACULAR
    if any("_" in marker for marker in tags):
        return reading.pick("definition_language", counts) or ""
    present = [tag for tag in LETTERS.values() if tag in counts]
    foreign = [tag for tag in present if asked and seen.get(tag) == short_code(asked)]
    foreign += [
        tag for tag in present if tag in (NATIONAL, REGIONAL) and asked and short_code(asked) != ENGLISH
    ]
    language = next(iter(foreign or present), "")
    if len(present) > 1:
        letter = {tag: letter for letter, tag in LETTERS.items()}
        others = " or ".join(f"d{letter[tag]}" for tag in present if tag != language)
        reading.note(
            f"The definitions are in several languages. Read \\d{letter[language]} and "
            f"\\g{letter[language]}; for {others}, set {option('markers.definition', 'NAME')}."
        )
    return language


def _report(reading: Reading, found: Counter[str], markers: Markers, named: dict[str, str]) -> None:
    used: dict[str, list[str]] = {}
    for marker in found:
        if role := markers.roles.get(marker):
            is_other = role in MEANINGS.values() and markers.languages[marker] != markers.language
            used.setdefault("glosses" if is_other else role, []).append(f"\\{marker}")
    for role in ("word", *named, *(() if "gloss" in used else ("definition",))):
        if role not in used:
            listed = ", ".join(f"\\{marker} ({count:,})" for marker, count in found.most_common(40))
            raise reading.error(
                None,
                f"it is not clear which marker holds the {'headword' if role == 'word' else role}. "
                f"Found: {listed or 'none'}. Name it with {option(f'markers.{role}', 'NAME')}.",
            )
    reading.report.use(used, [f"\\{marker}" for marker in found])

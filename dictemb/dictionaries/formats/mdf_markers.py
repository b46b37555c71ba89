"""Which marker of an MDF file plays which role."""

from collections import Counter

from dictemb.dictionaries import languages
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns

MARKERS = {
    "word": "lx",
    "citation": "lc",
    "subentry": "se",
    "homograph": "hm",
    "entry_id": "guid",
    "pos": "ps",
    "sense": "sn",
    "definition": "de",
    "gloss": "ge",
    "examples": "xv",
    "tags": "sd",
    "synonyms": "sy",
    "antonyms": "an",
    "forms": "va a pl sg pdv",
    "base": "mn",
    "function": "lf",
    "value": "lv",
}
# The last letter of \de, \dn, \dr and \dv (and of \ge, \gn, ...) tells the language.
ENGLISH, NATIONAL, REGIONAL, VERNACULAR = "enrv"


def choose_markers(reading: Reading, found: Counter[str]) -> dict[str, str]:
    """The role of each marker to read. This also settles the languages."""
    asked = columns.chosen(reading.source.markers, "markers", MARKERS)
    named = {role: marker.lstrip("\\").lower() for role, marker in asked.items()}
    letters = [letter for letter in "enrv" if f"d{letter}" in found or f"g{letter}" in found]
    letter = _letter(reading, letters, named.get("definition") or named.get("gloss"))
    usual = MARKERS | {"definition": f"d{letter}" * bool(letter), "gloss": f"g{letter}" * bool(letter)}
    roles = {
        marker: role for role, markers in usual.items() if role not in named for marker in markers.split()
    }
    roles |= {marker: role for role, marker in named.items()}
    used = {role: [f"\\{marker}" for marker in found if roles.get(marker) == role] for role in MARKERS}
    for role in ("word", *named, *(() if used["gloss"] else ("definition",))):
        if not used[role]:
            listed = ", ".join(f"\\{marker} ({count:,})" for marker, count in found.most_common(40))
            raise reading.error(
                None,
                f"it is not clear which marker holds the {'headword' if role == 'word' else role}. "
                f"Found: {listed or 'none'}. Name it with {option(f'markers.{role}', 'NAME')}.",
            )
    reading.report.use(
        {role: names for role, names in used.items() if names}, [f"\\{name}" for name in found]
    )
    if letter and len(letters) > 1 and not named.keys() & {"definition", "gloss"}:
        others = " or ".join(f"d{other}" for other in letters if other != letter)
        reading.note(
            f"The definitions are in several languages. Read \\d{letter} and \\g{letter}; "
            f"for {others}, set {option('markers.definition', 'NAME')}."
        )
    if letter != VERNACULAR:
        known = "en" if letter == ENGLISH else languages.UNNAMED_DEFINITIONS
        reading.file_says(languages.UNNAMED_HEADWORDS if letter else None, known if letter else None)
    return roles


def _letter(reading: Reading, letters: list[str], named: str | None) -> str:
    """The language of the definitions to read; empty if the marker is not a standard one."""
    if named:
        return named[1] if len(named) == 2 and named[0] in "dg" and named[1] in "enrv" else ""
    source = reading.source
    if source.definition_language and source.definition_language == source.language and VERNACULAR in letters:
        return VERNACULAR
    foreign = source.definition_language and languages.short_code(source.definition_language) != "en"
    others = [letter for letter in letters if letter in (NATIONAL, REGIONAL)]
    if ENGLISH in letters and not (foreign and others):
        return ENGLISH
    return next(iter(others or letters), "")

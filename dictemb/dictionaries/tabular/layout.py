"""How records with these columns or keys are read, where they may be in several languages."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, language_named, short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.columns import Roles, Usual, usual

Says = Callable[[str], Usual]  # what a column is taken for

# These are in the headwords' language, so their columns in any other are translations.
WITH_THE_HEADWORD = (
    "word",
    "citation",
    "examples",
    "synonyms",
    "antonyms",
    "hypernyms",
    "references",
    "forms",
)


class Layout(NamedTuple):
    roles: Roles
    glosses: list[tuple[str, str | None]]  # further columns that explain the sense, each with its language
    spare: list[str]  # columns that could have been the definition
    equivalents: list[tuple[str, str]]  # those that give the term in another language, with that language
    translations: dict[str, list[tuple[str, str | None]]]  # for an example's column, those that translate it
    strays: list[str]  # keys that only an odd record has, beside the usual one for their role

    @property
    def columns(self) -> Roles:
        """For the report."""
        more = {
            "glosses": [name for name, _ in (*self.glosses, *self.equivalents)],
            "example_translation": [name for found in self.translations.values() for name, _ in found],
        }
        return self.roles | {role: found for role, found in more.items() if found}


class Layouts:
    """The languages are chosen once, by the first record that names any."""

    def __init__(self, reading: Reading, named: Mapping[str, str], says: Says) -> None:
        self._reading, self._named, self._says = reading, named, says
        self._chosen: dict[str, str] = {}  # by role

    def of(self, line: int, names: Sequence[str]) -> Layout:
        says = self._says
        spoken = _languages(names, says)
        everything = columns.assign(names, self._named, says)
        headwords = self._language(line, "word", [spoken[name] for name in everything.get("word", ())])
        meanings = [name for name in names if says(name).role == "definition"]
        best, explicit = everything.get("definition", []), "definition" in self._named
        rivals = meanings if not explicit and all(map(spoken.get, best)) else best
        definitions = self._language(line, "definition", [spoken[name] for name in rivals])
        if self._chosen:
            self._reading.file_says(headwords, definitions)
        wanted = dict.fromkeys(WITH_THE_HEADWORD, headwords) | {"definition": definitions}
        fitting = [
            name
            for name in names
            if not spoken[name]
            or wanted.get(says(name).role or "") in (None, spoken[name])
            or name in self._named.values()
        ]
        roles = columns.assign(fitting, self._named, says)
        roles.pop("equivalent", None)
        others = [name for name in meanings if not any(name in found for found in roles.values())]
        glosses = [
            (name, spoken[name])
            for name in sorted(others, key=lambda name: says(name).rank)
            if spoken[name] or (says(name).rank == columns.GLOSS and not explicit)
        ]
        spare = [name for name in others if name not in dict(glosses)]
        translations = _translations(names, roles, says, spoken, definitions)
        layout = Layout(roles, glosses, spare, [], translations, [])
        used = {name for found in layout.columns.values() for name in found}
        for name in (name for name in names if name not in used):
            is_term = says(name).role in ("word", "equivalent")
            if code := spoken[name] if is_term else None if says(name).role else columns.language_of(name):
                layout.equivalents.append((name, code))
            else:
                roles.setdefault("labels" if columns.plain(name) == "usage" else "notes", []).append(name)
        return layout

    def _language(self, line: int, role: str, codes: list[str | None]) -> str | None:
        found = list(dict.fromkeys(filter(None, codes)))
        if found and role not in self._chosen:
            key = "language" if role == "word" else "definition_language"
            what = "headwords" if role == "word" else "definitions"
            asked = getattr(self._reading.source, key)
            if asked and len(found) > 1 and short_code(asked) not in found:
                raise self._reading.error(
                    line,
                    f"no {what} are in {asked!r}. The file has {', '.join(found)}. "
                    f"Pick one with {option(key, 'CODE')}.",
                )
            preferred = (asked and short_code(asked), self._chosen.get("word"), "en", found[0])
            self._chosen[role] = next(code for code in preferred if code in found)
            if len(found) > 1 and not asked:
                self._reading.note(
                    f"The {what} are in {', '.join(found)}. Read {self._chosen[role]}; "
                    f"for another, set {option(key, 'CODE')}."
                )
        return self._chosen.get(role)


def _translations(
    names: Sequence[str], roles: Roles, says: Says, spoken: Mapping[str, str | None], definitions: str | None
) -> dict[str, list[tuple[str, str | None]]]:
    """Takes the columns that translate examples out of `roles`. Each belongs to the example before it."""
    examples = roles.get("examples", [])
    # Of `Example` and `Example (English)`, or of two languages, one is the original.
    languages = sorted(
        dict.fromkeys(spoken[name] for name in examples), key=lambda code: (bool(code), code == definitions)
    )
    originals = [name for name in examples if spoken[name] == languages[0]]
    stated = roles.pop("example_translation", [])
    found: dict[str, list[tuple[str, str | None]]] = {}
    if originals:
        roles["examples"], example = originals, originals[0]
        numbered = {columns.number_in(name): name for name in originals if columns.number_in(name)}
        for name in names:
            if name in originals:
                example = name
            elif name in stated or (says(name).role == "examples" and spoken[name]):
                own = numbered.get(columns.number_in(name), example)
                found.setdefault(own, []).append((name, spoken[name]))
    return found


def _languages(names: Sequence[str], says: Says) -> dict[str, str | None]:
    """Beside `Gloss (English)`, the brackets of `Gloss (TP)` name a language too."""
    marked = {name.partition("(")[0] for name in names if "(" in name and says(name).language}
    return {
        name: says(name).language
        or (UNNAMED_DEFINITIONS if "(" in name and name.partition("(")[0] in marked else None)
        for name in names
    }


def by_language(record: dict[str, Any]) -> dict[str, Any]:
    """`{"en": {"term": …}}` and `{"term": {"en": …}}` become `{"term (en)": …}`."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        inner = value if isinstance(value, dict) else {}
        if any(usual(name).role in columns.REQUIRED for name in inner) and _is_code(key):
            flat |= {f"{name} ({key})": item for name, item in inner.items()}
        elif inner and usual(key).role and all(map(_is_code, inner)):
            flat |= {f"{key} ({code})": item for code, item in inner.items()}
        else:
            flat[key] = value
    return flat


def _is_code(key: str) -> bool:
    return not usual(key).role and bool(language_named(key))

"""Which column or key plays which role."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.languages import language_named
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.errors import DictembError

# For each role, groups of usual names. A later group counts only if no name of an earlier one is there,
# and two names of one group are ambiguous for the headword and the definition.
NAMES = {
    "word": (
        "word headword term lemma lexeme words terms headwords "
        "palavra termo palabra término mot terme wort begriff stichwort parola termine слово термин",
        "entry phrase expression concept keyword vocabulary lexemeform lexicalunit",
        "name title",
    ),
    "definition": (
        "definition definitions def defn meaning meanings "
        "definição significado definición définition bedeutung definizione определение значение",
        "description desc explanation descrição descripción beschreibung",
        "gloss glosses",
        "translation translations sense",
        "text shortdescription summary",
    ),
    "citation": ("citationform",),
    "senses": ("senses subsenses",),
    "examples": (
        "example examples examplesentence exemplo exemplos ejemplo exemple beispiel",
        "usage sentence",
    ),
    "tags": (
        "tag tags label labels category categories domain domains semanticdomain semanticdomains "
        "topic topics subject",
    ),
    "pos": ("pos partofspeech wordclass speechpart grammaticalinfo grammaticalcategory",),
    "synonyms": ("synonym synonyms",),
    "antonyms": ("antonym antonyms",),
    "hypernyms": ("hypernym hypernyms",),
    "references": (
        "seealso see crossreference crossreferences references related relatedterms relatedwords ref",
    ),
    "forms": (
        "forms inflections variants aliases alias aka alternativeterms "
        "acronym acronyms abbreviation longform",
    ),
    "base": ("base",),
    "id": ("id senseid defid wordid", "slug"),
    "entry_id": ("entryid entryguid guid",),
    "homograph": ("homograph homographnumber homonymnumber hm",),
    "author": ("author",),
    "votes": ("votes",),
    "up": ("thumbsup upvotes up likes",),
    "down": ("thumbsdown downvotes down dislikes",),
}
REQUIRED = ("word", "definition")
# Several columns may play these at once, as in `Example 1` and `Example 2`.
LISTS = ("examples", "tags", "synonyms", "antonyms", "hypernyms", "references", "forms")
GLOSS, TRANSLATION = 2, 3  # ranks among the names of the definition

_RANKS = {
    name: (role, rank)
    for role, groups in NAMES.items()
    for rank, group in enumerate(groups)
    for name in group.split()
}
_DECORATION = re.compile(r"\(s\)|[\W_]")
_REMARK = re.compile(r"([^(\[]*)[(\[]?([^)\]]*)")
_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")

Roles = dict[str, list[str]]


class Usual(NamedTuple):
    """What a column's name says."""

    role: str | None
    rank: int
    language: str | None


def plain(name: str) -> str:
    """`Part of speech`, `part_of_speech` and `partOfSpeech` are one name."""
    return _DECORATION.sub("", clean(name).casefold())


def chosen(options: Mapping[str, object], group: str, roles: Iterable[str]) -> dict[str, str]:
    """The roles that the user has set under `dictionary.GROUP`."""
    for role, value in options.items():
        if value is not None and role not in roles:
            raise DictembError(f"dictionary.{group}.{role} is not known. The roles are {', '.join(roles)}.")
    return {role: str(value) for role, value in options.items() if value is not None}


def assign(names: Iterable[str], named: Mapping[str, str]) -> Roles:
    """For each role, the columns that fit it best: the one that the user named, or else the usual ones."""
    taken = {plain(name): role for role, name in named.items()}
    fits: dict[str, list[tuple[int, str]]] = {}
    for name in names:
        key = plain(name)
        if key in taken:
            fits.setdefault(taken[key], []).append((0, name))
        elif (role := usual(name).role) and role not in named:
            fits.setdefault(role, []).append((usual(name).rank, name))
    return {role: [name for rank, name in found if rank == min(found)[0]] for role, found in fits.items()}


@lru_cache(maxsize=4096)
def usual(name: str) -> Usual:
    """Of `Meaning`, and so of `Meaning 2`, `Meaning (English)`, `meaning_en` and `English meaning`."""
    stem, remark = _REMARK.match(normalize("NFKC", name[:100]).replace("(s)", "")).groups()  # type: ignore[union-attr]
    if found := _RANKS.get(plain(stem).rstrip("0123456789")):
        return Usual(*found, language_named(remark.strip()))
    words = _WORDS.split(stem.strip())
    for label, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        role, rank = _RANKS.get(plain("".join(rest)), (None, 0))
        # `Word no` and `gloss_id` are numbers, and `translation_en` is as often that of an example.
        is_label = role in REQUIRED and label.lower() not in _RANKS and label.lower() != "no"
        if is_label and (language := language_named(label)):
            return Usual(role if rank < TRANSLATION else None, rank, language)
    return Usual(None, 0, None)


def only_headword(roles: Roles, samples: Mapping[str, list[str]]) -> str | None:
    """The one column that could be the headword, where none has a usual name. `samples` are their cells."""
    meanings = roles.get("definition") or roles.get("senses")
    if "word" in roles or not meanings:
        return None
    names = list(samples)
    worded = [name for name in names if not samples[name] or any(map(str.isalpha, "".join(samples[name])))]
    unknown = [name for name in worded if not usual(name).role and name not in chain(*roles.values())]
    before = names[: names.index(meanings[0])]
    found = (
        roles.get("citation")
        or [name for name in unknown if name in before]
        or [name for name in roles.get("forms", ()) if name in before]  # as in `Acronym, Meaning`
        or [name for name in roles.get("tags", ()) if name in before] + unknown  # or `Topic, Description`
    )
    return found[0] if len(found) == 1 else None


def check(reading: Reading, line: int, names: list[str], roles: Roles, required: Iterable[str]) -> None:
    """Refuse to guess: each required role has one column, or numbered ones such as `Meaning 2`."""
    for role in required:
        found = roles.get(role, [])
        numbered = role != "word" and len({plain(name).rstrip("0123456789") for name in found}) == 1
        if len(found) == 1 or numbered or (found and role in LISTS):
            continue
        what = "headword" if role == "word" else role
        if found:
            cause = f"both {found[0]!r} and {found[1]!r} could hold the {what}"
        elif named := reading.source.columns.get(role):
            cause = f"there is no column {str(named)!r} for the {what}"
        else:
            cause = f"no column or key has a usual name for the {what}"
        listed = ", ".join(repr(name[:40]) for name in names[:30])
        raise reading.error(
            line,
            f"{cause}. Found: {listed}. Name it with {option(f'columns.{role}', 'NAME')}. "
            "In a table with no header, give the column's number, from 1.",
        )

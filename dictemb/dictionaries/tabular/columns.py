"""Which column or key plays which role."""

import re
from collections.abc import Iterable, Mapping

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.errors import DictembError

# For each role, groups of usual names. A later group counts only if no name of an earlier one is there,
# and two names of one group are ambiguous for the headword and the definition.
NAMES = {
    "word": (
        "word headword term lemma lexeme words terms headwords "
        "palavra termo palabra término mot terme wort begriff stichwort parola termine слово термин",
        "entry phrase expression concept keyword vocabulary",
        "name title",
    ),
    "definition": (
        "definition definitions def defn meaning meanings "
        "definição significado definición définition bedeutung definizione определение значение",
        "description explanation descrição descripción beschreibung",
        "gloss glosses",
        "translation translations sense",
        "text",
    ),
    "senses": ("senses subsenses",),
    "examples": (
        "example examples examplesentence exemplo exemplos ejemplo exemple beispiel",
        "usage sentence",
    ),
    "tags": ("tag tags label labels category categories domain domains semanticdomain topic topics subject",),
    "pos": ("pos partofspeech wordclass speechpart grammaticalinfo",),
    "synonyms": ("synonym synonyms",),
    "antonyms": ("antonym antonyms",),
    "hypernyms": ("hypernym hypernyms",),
    "forms": ("forms inflections variants aliases",),
    "base": ("base",),
    "id": ("id senseid defid wordid",),
    "entry_id": ("entryid",),
    "homograph": ("homograph homographnumber homonymnumber hm",),
    "author": ("author",),
    "votes": ("votes",),
    "up": ("thumbsup upvotes up likes",),
    "down": ("thumbsdown downvotes down dislikes",),
}
REQUIRED = ("word", "definition")
# Several columns may play these at once, as in `Example 1` and `Example 2`.
LISTS = ("examples", "tags", "synonyms", "antonyms", "hypernyms", "forms")

_RANKS = {
    name: (role, rank)
    for role, groups in NAMES.items()
    for rank, group in enumerate(groups)
    for name in group.split()
}
_DECORATION = re.compile(r"\(s\)|[\W_]")

Roles = dict[str, list[str]]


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
        elif (usual := _usual(name)) and usual[0] not in named:
            fits.setdefault(usual[0], []).append((usual[1], name))
    return {role: [name for rank, name in found if rank == min(found)[0]] for role, found in fits.items()}


def _usual(name: str) -> tuple[str, int] | None:
    """The role and the rank of `Meaning`, and so of `Meaning 2` and `Meaning (English)`."""
    return _RANKS.get(plain(name.partition("(")[0]).rstrip("0123456789"))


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

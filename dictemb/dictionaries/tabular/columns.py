"""Which column or key plays which role."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.languages import language_named
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular.cells import word_set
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
    "pronunciation": (
        "pronunciation pronunciations ipa phonetic phonetics phonemic phoneticform transcription "
        "pronúncia pronunciación prononciation aussprache произношение транскрипция",
    ),
    "reading": (
        "reading readings kana hiragana furigana romaji pinyin jyutping romanization romanisation "
        "transliteration",
    ),
    "sound": ("sound sounds audio recording soundfile audiofile audiourl",),
    "picture": ("picture pictures image images img photo illustration imagefile imageurl picturefile",),
    "caption": ("caption picturecaption imagecaption",),
    "example_translation": (
        "exampletranslation exampletranslations translationofexample translatedexample examplegloss "
        "examplemeaning sentencetranslation sentencemeaning examplesentencetranslation freetranslation",
    ),
    "etymology": ("etymology wordorigin etimologia etimología étymologie etymologie этимология",),
    "scientific_name": ("scientificname latinname botanicalname binomial taxon",),
    "labels": ("register usagelabel usagelabels usagetype usages",),
    "status": ("status termstatus administrativestatus usagestatus approvalstatus",),
    "discouraged": (
        "donotuse dontuse avoid termstoavoid notrecommended forbidden forbiddenterms deprecated "
        "deprecatedterms bannedterms insteadof",
    ),
    "preferred": ("useinstead replacedby supersededby",),
    # These two withhold a row. `_MARK_WORDS` finds their names.
    "private": (),
    "publish": (),
    # Any column with no other role is a note, which is private. These are never taken for anything else.
    "notes": (
        "note notes comment comments remark remarks memo todo email mail phone editor reviewer contributor "
        "speaker consultant informant owner user username contact createdby addedby updatedby modifiedby "
        "submittedby translator nota notas comentário comentario remarque anmerkung bemerkung kommentar "
        "catatan megjegyzés примечание комментарий 备注 備考 비고",
    ),
}
REQUIRED = ("word", "definition")
# Several columns may play these at once, as in `Example 1` and `Example 2`.
LISTS = (
    *("examples", "tags", "synonyms", "antonyms", "hypernyms", "references", "forms", "labels", "status"),
    *(
        "example_translation",
        "pronunciation",
        "sound",
        "picture",
        "discouraged",
        "private",
        "publish",
        "notes",
    ),
)
IN_A_LANGUAGE = (*REQUIRED, "examples", "example_translation")  # as in `example_en`
GLOSS, TRANSLATION = 2, 3  # ranks among the names of the definition

_RANKS = {
    name: (role, rank)
    for role, groups in NAMES.items()
    for rank, group in enumerate(groups)
    for name in group.split()
}
_PRIVATE_WORDS = word_set(
    "private confidential secret hidden hide unpublished draft sensitive restricted internal withheld "
    "withhold exclude excluded embargo embargoed sacred taboo privado privada privé privat confidencial "
    "confidentiel vertraulich intern interne interno borrador brouillon entwurf rascunho rahasia черновик "
    "非公開 草稿"
)
_PUBLISH_WORDS = word_set(
    "publish published publishable public visible visibility privacy access publicar publicado público "
    "publier publié veröffentlichen öffentlich sichtbar опубликовать 公開 公开"
)
_NEGATIONS = word_set("not no non don dont never não nicht ne pas")
# What may stand beside those words in the name of a mark, as in `Hide from the website`.
_MARK_WORDS = word_set(
    "is do t to be for from in on the keep ok ready can may only entry row sense word term flag level status "
    "online web website site export publication dictionary use y n yes or true false x"
).union(_PRIVATE_WORDS, _PUBLISH_WORDS, _NEGATIONS)
_PERSONAL_WORDS = word_set("note notes comment comments email mail author editor reviewer")
_DECORATION = re.compile(r"\(s\)|[\W_]")
_REMARK = re.compile(r"([^(\[]*)[(\[]?([^)\]]*)")
_LANGUAGE_NAME = re.compile(r"[^\W\d_][^\d_-]{3,40}|[a-z]{2}[-_][A-Z]{2}")
_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")

Roles = dict[str, list[str]]


class Usual(NamedTuple):
    """What a column's name says."""

    role: str | None
    rank: int
    language: str | None


NOTE = Usual("notes", 0, None)


def plain(name: str) -> str:
    """`Part of speech`, `part_of_speech` and `partOfSpeech` are one name."""
    return _DECORATION.sub("", clean(name).casefold())


def chosen(options: Mapping[str, object], group: str, roles: Iterable[str]) -> dict[str, str]:
    """The roles that the user has set under `dictionary.GROUP`."""
    for role, value in options.items():
        if value is not None and role not in roles:
            raise DictembError(f"dictionary.{group}.{role} is not known. The roles are {', '.join(roles)}.")
    return {role: str(value) for role, value in options.items() if value is not None}


def assign(
    names: Iterable[str], named: Mapping[str, str], says: Callable[[str], Usual] | None = None
) -> Roles:
    """For each role, the columns that fit it best: the one that the user named, or else the usual ones."""
    taken = {plain(name): role for role, name in named.items()}
    fits: dict[str, list[tuple[int, str]]] = {}
    for name in names:
        if taken and (key := plain(name)) in taken:
            fits.setdefault(taken[key], []).append((0, name))
            continue
        role, rank, _ = (says or usual)(name)
        if role and (role not in named or role in ("private", "publish", "notes")):
            fits.setdefault(role, []).append((rank, name))
    best = {role: min(found)[0] for role, found in fits.items()}
    return {role: [name for rank, name in found if rank == best[role]] for role, found in fits.items()}


@lru_cache(maxsize=4096)
def usual(name: str) -> Usual:
    """Of `Meaning`, and so of `Meaning 2`, `Meaning (English)`, `meaning_en` and `English meaning`."""
    stem, remark = _REMARK.match(normalize("NFKC", name[:100]).replace("(s)", "")).groups()  # type: ignore[union-attr]
    if role := _guarded(name[:100], stem):
        return Usual(role, 0, None)
    if found := _RANKS.get(re.sub(r"\d", "", plain(stem))):
        return Usual(*found, language_named(remark.strip()))
    words = _WORDS.split(stem.strip())
    for mark, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        role, rank = _RANKS.get(plain("".join(rest)), (None, 0))
        # `Word no` and `gloss_id` are numbers, and `translation_en` is as often that of an example.
        is_label = role in IN_A_LANGUAGE and mark.lower() not in _RANKS and mark.lower() != "no"
        if is_label and (language := language_named(mark)):
            return Usual(role if rank < TRANSLATION else None, rank, language)
    return Usual("notes" if _PERSONAL_WORDS.intersection(_words(stem)) else None, 0, None)


def label(name: str) -> str:
    """A column with no header goes by its number."""
    return f"column {name}" if name.isdecimal() else name


def number_in(name: str) -> str:
    return "".join(filter(str.isdecimal, name))


@lru_cache(maxsize=4096)
def language_of(name: str) -> str | None:
    """For a column that is called `German`. Small languages do not count: one of them is called Label."""
    code = language_named(name) if _LANGUAGE_NAME.fullmatch(name) and not usual(name).role else None
    return code if code and len(code) == 2 else None


def _words(name: str) -> list[str]:
    return [word.casefold() for word in _WORDS.split(name) if word]


def _guarded(name: str, stem: str) -> str | None:
    """The role of a column that withholds rows, such as `Do not publish`, or is itself not for readers."""
    words = set(_words(stem))
    if words <= _MARK_WORDS and not words.isdisjoint(_PRIVATE_WORDS | _PUBLISH_WORDS):
        withholds = bool(words & _PRIVATE_WORDS) != bool(
            words & _NEGATIONS - {"no"} or _words(stem)[0] == "no"
        )
        return "private" if withholds else "publish"
    return "notes" if _PRIVATE_WORDS.intersection(_words(name)) else None  # as in `Definition (draft)`


def rivals(roles: Roles, role: str) -> list[str]:
    """The columns that claim a role which only one can play, or numbered ones such as `Meaning 2`."""
    found = roles.get(role, [])
    numbered = role != "word" and len({plain(name).rstrip("0123456789") for name in found}) == 1
    return [] if len(found) == 1 or numbered or role in LISTS else found


def check(reading: Reading, line: int, names: list[str], roles: Roles, required: Iterable[str]) -> None:
    for role in required:
        what = "headword" if role == "word" else role
        if found := rivals(roles, role):
            cause = f"both {found[0]!r} and {found[1]!r} could hold the {what}"
        elif role in roles:
            continue
        elif named := reading.source.columns.get(role):
            cause = f"there is no column {str(named)!r} for the {what}"
        else:
            cause = f"no column or key holds what could be the {what}"
        listed = ", ".join(repr(name[:40]) for name in names[:30])
        raise reading.error(
            line, f"{cause}. Found: {listed}. Name it with {option(f'columns.{role}', 'NAME')}."
        )

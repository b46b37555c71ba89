"""Which column is the headword and which the definition, going by their names and by what they hold.

Usual names decide, unless the cells contradict them. Otherwise the columns that cannot be the one that is
sought are set aside, kind by kind. Where two are left that nothing tells apart, there is no choice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS
from dictemb.dictionaries.source import Source, option
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.choosing import hints
from dictemb.dictionaries.tabular.choosing.candidates import (
    NO_TEXT,
    OPEN,
    ROLE_NAMES,
    Candidates,
    NoChoiceError,
    shown,
)
from dictemb.dictionaries.tabular.choosing.content import HOLDS, Column
from dictemb.dictionaries.tabular.choosing.definitions import definitions
from dictemb.dictionaries.tabular.choosing.headwords import headwords
from dictemb.dictionaries.tabular.choosing.other_roles import guess_other_roles
from dictemb.dictionaries.tabular.columns import NOTE, REQUIRED, TRANSLATION, Usual

ROWS_JUDGED = 200
MOST_COLUMNS = 64  # that are judged; any further ones go by their names
CHOSEN = -1  # a rank above that of every name


@dataclass(frozen=True)
class Choice:
    needed: dict[str, str] = field(default_factory=dict)  # the columns of the headword and the definition
    guessed: dict[str, Usual] = field(default_factory=dict)  # by column, in place of what its name says
    is_named: bool = False  # Their usual names, or the user, gave both.
    note: str | None = None  # what was chosen on the user's behalf
    refusal: str | None = None  # why there is no choice, and the remedy


def choose(
    table: Sequence[Column],
    source: Source,
    named: Mapping[str, str],
    stated: Mapping[str, Usual] | None = None,
    in_order: bool = False,
) -> Choice:
    """`named` are the roles that the user gave, and `stated` what the format says of some columns.

    With `in_order`, the format puts the headword first and the definition next, which settles any doubt.
    """
    table = [each if at < MOST_COLUMNS else Column(each.name, ()) for at, each in enumerate(table)]
    known = Candidates(table, named, dict(stated or {}))
    try:
        word, definition, is_named = _needed(known, source, in_order)
    except NoChoiceError as doubt:
        return Choice(refusal=_refusal(doubt, table))
    if not is_named:
        _take(known, word, definition)
    guess_other_roles(known, word, definition, is_named)
    note = _note({name: said for name, said in known.guessed.items() if name not in (stated or ())})
    return Choice({"word": word.name, "definition": definition.name}, known.guessed, is_named, note)


def _needed(known: Candidates, source: Source, in_order: bool) -> tuple[Column, Column, bool]:
    contradicted = _set_aside_contradicted(known)
    word, definition = _by_names(known)
    if word and definition:
        return word, definition, True
    try:
        word = word or headwords(known, definition, source.language, in_order)
        definition = definition or definitions(known, word, source.definition_language, in_order)
    except NoChoiceError:
        if found := _despite(known, contradicted) if contradicted else None:
            return *found, True
        fields = [each for each in known.having(*OPEN) if each.kind not in (*NO_TEXT, "empty")]
        if not in_order or len(fields) < 2 or known.named.keys() & REQUIRED:
            raise
        return fields[0], fields[1], False
    if not in_order and not known.role(definition) and not _covers(known, word, definition):
        raise NoChoiceError("no two columns give a word and its meaning in most rows", word=word)
    if not known.role(word) and (rival := _repeated_headwords(known, word, definition)):
        raise NoChoiceError.between("word", rival, word)
    if not in_order and _is_data(known, word, definition):
        raise NoChoiceError("this looks like a table of data, and not of words with their meanings")
    return word, definition, False


def _by_names(known: Candidates) -> tuple[Column | None, Column | None]:
    roles = known.roles()
    for role in REQUIRED:
        if role in known.named and role not in roles:
            raise NoChoiceError(
                f"there is no column {known.named[role]!r} for the {ROLE_NAMES.get(role, role)}"
            )
    words = roles.get("word", [])
    spoken = [each for each in words if known.says(each.name).language]
    definition = next(iter(roles.get("definition") or roles.get("senses") or ()), None)
    if not definition and "word" not in known.named and spoken == words:
        return None, None  # `English term` may as well be the translation.
    if len(words) > 1 and not spoken:
        raise NoChoiceError.between("word", *words[:2])
    return next(iter(words), None), definition


def _set_aside_contradicted(known: Candidates) -> list[Column]:
    """Such as a column `Entry` of numbers, or a `Description` that is an address."""
    found: list[Column] = []
    while more := {
        column: said
        for role, rivals in known.roles().items()
        if role in REQUIRED and role not in known.named
        for column in rivals
        if (said := _contradiction(known, column, len(rivals) > 1))
    }:
        known.guessed |= {column.name: said for column, said in more.items()}
        found += more
    return found


def _contradiction(known: Candidates, column: Column, has_rival: bool) -> Usual | None:
    """What it is instead, if its cells show that it is not what its name says."""
    role, rank, language = known.says(column.name)
    is_plain = rank <= 0 and not has_rival
    if role == "word":  # A glossary may well be one of numbers or codes.
        return NOTE if not is_plain and not language and column.kind in ("empty", "number", "id") else None
    before = known.before(column)
    if rank == TRANSLATION and before and known.role(before) == "examples" and column.translates(before):
        return Usual("example_translation", 0, language)
    is_wordless = len(column.filled) >= (5 if is_plain else 2) and column.kind in (*NO_TEXT, "pos")
    return NOTE if is_wordless else None


def _despite(known: Candidates, contradicted: list[Column]) -> tuple[Column, Column] | None:
    """With no other reading the names hold after all, as in a list of numerals. Ids define nothing."""
    for column in contradicted:
        del known.guessed[column.name]
    word, definition = _by_names(known)
    if definition and definition in contradicted and definition.kind in HOLDS:
        are_numerals = definition.kind == "number" and not known.says(definition.name).rank
        if not are_numerals:
            cause = f"{shown(definition.name)} holds {HOLDS[definition.kind]}, which are no definitions"
            raise NoChoiceError(cause, word=word, definition=definition)
    return (word, definition) if word and definition else None


def _repeated_headwords(known: Candidates, word: Column, definition: Column) -> Column | None:
    """Headwords with many senses look like categories. Before the definition is their usual place."""
    is_unsure = known.is_before(definition, word) or len(word.filled) < 0.9 * len(definition.filled)
    before = [each for each in known.having(None) if each is not word and known.is_before(each, definition)]
    repeating = [each for each in before if each.kind == "category"]
    return repeating[-1] if repeating and is_unsure and definition.is_prose else None


def _covers(known: Candidates, word: Column, definition: Column) -> bool:
    """A guess that leaves most of the table unread is wrong."""
    rows = max(len(each.filled) for each in known.table if each.kind != "number")
    return 2 * sum(map(all, zip(word.cells, definition.cells, strict=False))) >= rows


def _is_data(known: Candidates, word: Column, definition: Column) -> bool:
    """Many a table has two columns of words, such as one of people or of rated pairs."""
    if hints.folded(word.name) == hints.folded(definition.name) not in ("", "column"):
        return True
    if definition.is_prose or any(
        known.role(each) or hints.language(each.name) for each in (word, definition)
    ):
        return False
    has_mail = any(
        each.kind == "address" and "://" not in each.filled[0] and "@" in each.filled[0]
        for each in known.table
    )
    numbers = sum(each.kind == "number" for each in known.table)
    others = {text for text, own in zip(definition.cells, word.cells, strict=False) if text != own}
    are_pairs = numbers > 0 and 10 * len(others.intersection(word.filled)) > len(others) > 20
    return has_mail or numbers > 2 or are_pairs


def _take(known: Candidates, word: Column, definition: Column) -> None:
    heads, meanings = (hints.language(each.name) for each in (word, definition))
    if not (heads and meanings):
        meanings = None if hints.is_code(definition.name) else meanings
        # Alone, the headwords' language would be taken for that of the definitions too.
        is_glossed = not (
            hints.is_code(word.name) or known.role(definition) == "definition" or definition.is_prose
        )
        heads = heads if is_glossed else None
        meanings = meanings or (heads and UNNAMED_DEFINITIONS)
    roles = known.roles()
    if roles.get("word") != [word]:
        known.guessed[word.name] = Usual("word", CHOSEN, heads)
    if definition not in (*roles.get("definition", ()), *roles.get("senses", ())):
        stem = hints.folded(definition.name)
        for each in known.table:  # `Arti 1` and `Arti 2` are two senses.
            is_sibling = columns.number_in(each.name) and hints.folded(each.name) == stem not in (
                "",
                "column",
            )
            if each is definition or is_sibling:
                known.guessed[each.name] = Usual("definition", CHOSEN, meanings)


def _note(guessed: Mapping[str, Usual]) -> str | None:
    roles = {
        name: "gloss" if said.rank == columns.GLOSS else said.role or "" for name, said in guessed.items()
    }
    public = [name for name, role in roles.items() if role not in ("notes", "equivalent")]
    public.sort(key=lambda name: (roles[name] != "word", roles[name] != "definition"))
    read = [
        f"{shown(name)} {'as' if at else 'is read as'} the {ROLE_NAMES.get(roles[name], roles[name])}"
        for at, name in enumerate(public)
    ]
    if not read:
        return None
    text = f"{', '.join(read[:-1])} and {read[-1]}" if len(read) > 1 else read[0]
    return f"{text[0].upper()}{text[1:]}. To change that, set {option('columns.ROLE', 'NAME')}."


def _refusal(doubt: NoChoiceError, table: Sequence[Column]) -> str:
    listed = ", ".join(
        shown(each.name) + (f" (such as {each.filled[0][:30]!r})" if each.filled else "")
        for each in table[:30]
    )
    names = {role: column.name if (column := doubt.suggested.get(role)) else "NAME" for role in REQUIRED}
    quoted = {role: f'"{name}"' if " " in name else name for role, name in names.items()}
    flags = " ".join(f"--column {role}={name}" for role, name in quoted.items())
    keys = " ".join(f"dictionary.columns.{role}={name}" for role, name in quoted.items())
    remedy = f"Say which is which, by name or number, as in {flags} (for training: {keys})."
    return f"{doubt.cause}. Found: {listed}. {remedy}"

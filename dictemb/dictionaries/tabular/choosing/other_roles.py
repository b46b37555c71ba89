"""The roles of the remaining columns. A wrong guess could publish a private one, so most stay notes."""

from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.choosing import hints
from dictemb.dictionaries.tabular.choosing.candidates import Candidates
from dictemb.dictionaries.tabular.choosing.content import Column
from dictemb.dictionaries.tabular.choosing.definitions import is_example
from dictemb.dictionaries.tabular.columns import GLOSS, Usual

_SUGGESTED = ("examples", "example_translation", "pos", "pronunciation", "reading", "forms")


def guess_other_roles(known: Candidates, word: Column, definition: Column, is_named: bool) -> None:
    """Where the file uses the usual names, a column with none is not judged by its text."""
    taken = set(known.roles())
    _find_stand_in(known, word, definition)
    for column in known.table:
        if column in (word, definition) or known.settled(column):
            continue
        role = _by_name(column) or (None if is_named else _by_content(known, column, word, definition))
        if role == "equivalent":
            known.guessed[column.name] = Usual(role, 0, hints.language(column.name))
        elif role and (role not in taken or role in ("status", "example_translation")):
            known.guessed[column.name] = Usual(role, 0, None)
            # A second column of examples that is not numbered repeats the first, as with a gap in it.
            is_one_of_many = role in columns.LISTS and (role != "examples" or columns.number_in(column.name))
            taken |= set() if is_one_of_many else {role}


def _find_stand_in(known: Candidates, word: Column, definition: Column) -> None:
    """A bilingual list explains few of its words. For the others, the translation is the meaning."""
    enough = 1 if word.name in known.guessed else 0.6
    if len(definition.filled) >= enough * len(word.filled) or known.says(definition.name).language:
        return
    for column in known.having(None, "word", "translation"):
        is_full = (
            column is not word and column.kind == "text" and len(column.filled) >= 0.7 * len(word.filled)
        )
        if is_full and (known.role(column) == "translation" or _is_language(column, word)):
            known.guessed[column.name] = Usual("definition", GLOSS, hints.language(column.name))
            return


def _by_name(column: Column) -> str | None:
    role, is_whole = hints.hint(column.name)
    if role == "status" or column.kind == "status":
        return "status"
    if role in ("private", "publish"):
        return role
    if role in ("word", "definition", "translation", "id", "notes", "aside") or not is_whole:
        return None
    return "pos" if role == "tags" and column.kind == "pos" else role


def _by_content(known: Candidates, column: Column, word: Column, definition: Column) -> str | None:
    role, is_unnamed = known.role(column), column.name.isdecimal()
    if role not in (None, "word", "translation"):
        return role if role in _SUGGESTED else None
    if column.kind in ("pos", "phonetic") or (is_unnamed and column.kind in ("sound", "picture")):
        return "pronunciation" if column.kind == "phonetic" else column.kind
    if column.kind == "category":  # Anki puts its tags last.
        is_last = not any(each.filled for each in known.table if known.is_before(column, each))
        return "tags" if is_unnamed and is_last and not column.could_be_names else None
    if column.kind != "text":
        return None
    if not column.is_prose and _is_language(column, word):
        return "equivalent"
    if not column.is_prose and column.spells(word):
        return "reading"
    # A spreadsheet's formula may string the headword and the definition together.
    if is_example(column, word) and column.width <= 120 and column.mentions(definition) < 0.8:
        return "examples"
    before = known.before(column)
    translates = before and known.settled(before) == "examples" and column.translates(before)
    return "example_translation" if translates else None


def _is_language(column: Column, word: Column) -> bool:
    return bool(hints.language(column.name) and (hints.language(word.name) or not hints.is_code(column.name)))

"""A table's columns, with what is known or suspected of each while they are chosen."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.choosing import hints
from dictemb.dictionaries.tabular.choosing.content import Column, is_part_of_speech
from dictemb.dictionaries.tabular.columns import Usual

NO_TEXT = ("number", "id", "address", "sound", "picture")  # kinds of column
OPEN = (None, "word", "definition", "translation")  # roles that a name may only have suggested
ROLE_NAMES = {"word": "headword", "pos": "part of speech", "example_translation": "examples' translation"}


class NoChoiceError(Exception):
    """`suggested` are the likeliest columns, by role."""

    def __init__(self, cause: str, **suggested: Column | None) -> None:
        self.cause, self.suggested = cause, suggested

    @classmethod
    def between(cls, role: str, one: Column, other: Column, word: Column | None = None) -> "NoChoiceError":
        cause = f"both {shown(one.name)} and {shown(other.name)} could hold the {ROLE_NAMES.get(role, role)}"
        return cls(cause, **{"word": word, role: one})


class Candidates:
    def __init__(self, table: Sequence[Column], named: Mapping[str, str], guessed: dict[str, Usual]) -> None:
        self.table, self.named, self.guessed = list(table), named, guessed
        self._given = {columns.plain(name): role for role, name in named.items()}

    def says(self, name: str) -> Usual:
        return self.guessed.get(name) or columns.usual(name)

    def roles(self) -> dict[str, list[Column]]:
        """As names, options and the guesses so far settle them."""
        by_name = {column.name: column for column in self.table}
        roles = columns.assign(by_name, self.named, self.says)
        return {role: [by_name[name] for name in names] for role, names in roles.items()}

    def settled(self, column: Column) -> str | None:
        return self._given.get(columns.plain(column.name)) or self.says(column.name).role

    def role(self, column: Column) -> str | None:
        """The role that it has, or that its name suggests."""
        role = self.settled(column) or hints.hint(column.name).role
        if role not in ("id", "aside") or column.name in self.guessed or column.kind != "text":
            return role
        others = [each for each in self.table if each is not column and each.kind == "text"]
        if role == "id":  # or Indonesian, beside another language
            is_slug = any("_" in text for text in column.filled) or any(
                column.copies(e) > 0.5 for e in others
            )
            is_spoken = hints.language(column.name) and any(hints.language(each.name) for each in others)
            return None if is_spoken and not is_slug else role
        # In `root, gloss` and `source, target`, there is nothing for it to stand beside.
        said = [self.settled(each) or hints.hint(each.name).role for each in others]
        is_first = all(self.is_before(column, each) for each in others)
        is_needed = sum(each in OPEN for each in said) == 1 or said[:1] == ["translation"]
        return None if is_first and is_needed and "word" not in said else role

    def having(self, *roles: str | None) -> list[Column]:
        return [each for each in self.table if self.role(each) in roles and not _is_one_class(each)]

    def is_before(self, one: Column, other: Column) -> bool:
        return self.table.index(one) < self.table.index(other)

    def before(self, column: Column) -> Column | None:
        at = self.table.index(column)
        return self.table[at - 1] if at else None


def shown(name: str) -> str:
    return f"column {name}" if name.isdecimal() else repr(name[:40])


def narrowed(found: list[Column], holds: Callable[[Column], object]) -> list[Column]:
    """Those for which it holds, unless that leaves none."""
    return list(filter(holds, found)) or found


def in_language(found: Iterable[Column], asked: str | None) -> Column | None:
    return next((each for each in found if asked and hints.language(each.name) == short_code(asked)), None)


def _is_one_class(column: Column) -> bool:
    """A column called `noun` has only a part of the meanings, as `verb` has others."""
    name = column.name
    return (
        len(name) > 3
        and name.isascii()
        and " " not in name
        and is_part_of_speech(name, wholly=True)
        and not columns.usual(name).role
    )

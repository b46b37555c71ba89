"""Which column holds the definitions, where no name says so."""

from dictemb.dictionaries.tabular.choosing import hints
from dictemb.dictionaries.tabular.choosing.candidates import (
    OPEN,
    Candidates,
    NoChoiceError,
    in_language,
    narrowed,
    shown,
)
from dictemb.dictionaries.tabular.choosing.content import Column


def definitions(known: Candidates, word: Column, language: str | None, in_order: bool) -> Column:
    free = known.having(*OPEN, *["forms"] * (known.role(word) == "forms"))  # as in `Acronym, Long form`
    found = [each for each in free if each is not word and _could_define(known, each, word)]
    if not found:
        raise NoChoiceError("no column holds what could be definitions", word=word)
    if asked := in_language(found, language):
        return asked
    found = narrowed(found, lambda each: 5 * len(each.filled) >= len(word.filled))
    if suggested := _by_name(known, found, word):
        return suggested
    found = narrowed(found, lambda each: each.resembles(word) < 0.6 and not each.spells(word))
    found = _fullest(narrowed(_without_examples(found, word), lambda each: each.kind == "text"))
    if in_order:
        return found[0]
    if word.script == "CJK" and all(each.spells(word) for each in found):
        raise NoChoiceError(f"{shown(found[0].name)} holds readings, and no column definitions", word=word)
    return _likeliest(known, found, word)


def is_example(column: Column, word: Column) -> bool:
    """Examples use their word. A definition that does so mostly opens with it, and is longer."""
    uses = column.mentions(word)
    defines = column.width > 60 and 2 * column.opens_with(word) >= uses
    return uses >= 0.45 and 1.5 * word.width <= column.width <= 200 and not defines


def _could_define(known: Candidates, column: Column, word: Column) -> bool:
    if column.kind == "category":  # or many words with one meaning
        is_said = known.role(column) in ("definition", "translation")
        return is_said or (column.is_prose and len(set(column.filled)) > 1)
    return column.kind == "text" and (column.copies(word) < 0.8 or bool(hints.language(column.name)))


def _by_name(known: Candidates, found: list[Column], word: Column) -> Column | None:
    for role in ("definition", "translation"):
        if hinted := [each for each in found if known.role(each) == role]:
            return _fullest(hinted)[0]
    spoken = [each for each in found if hints.language(each.name)]
    if not spoken or (all(hints.is_code(each.name) for each in spoken) and not hints.language(word.name)):
        return None
    # `Japanese reading` and the like are in the headwords' own language.
    spoken = narrowed(spoken, lambda each: hints.language(each.name) != hints.language(word.name))
    return narrowed(_fullest(spoken), lambda each: hints.language(each.name) == "en")[0]


def _without_examples(found: list[Column], word: Column) -> list[Column]:
    examples = [each for each in found if is_example(each, word)]
    if len(examples) == len(found):
        return [min(found, key=lambda each: each.mentions(word))]
    found = [each for each in found if each not in examples]
    glosses = [each for each in found if not each.is_prose]

    def translates_an_example(column: Column) -> bool:
        uses_a_gloss = any(is_example(column, gloss) for gloss in glosses if gloss is not column)
        return uses_a_gloss or any(column.translates(example) for example in examples)

    return narrowed(found, lambda each: not translates_an_example(each))


def _likeliest(known: Candidates, found: list[Column], word: Column) -> Column:
    prose = [each for each in found if each.is_prose]
    short = [each for each in found if not each.is_prose]
    if prose and short and known.is_before(short[0], prose[0]) and _is_gloss(short[0], prose, word):
        prose = []
    first, *others = prose or narrowed(short, lambda each: each.script != word.script)
    if rivals := [each for each in others if _is_as_good(each, first, word)]:
        raise NoChoiceError.between("definition", first, rivals[0], word)
    return first


def _is_gloss(short: Column, prose: list[Column], word: Column) -> bool:
    """True if the short text is the meaning, and the longer ones after it may be examples or remarks."""
    long = prose[0]
    is_foreign = short.script != word.script == long.script
    is_pair = len(prose) > 1 and prose[1].translates(long)
    if is_foreign or is_pair or len(long.filled) < 0.9 * len(short.filled):
        return True
    could_be_used = max(long.mentions(word), long.mentions(short)) >= 0.2 and long.opens_with(word) < 0.2
    if could_be_used and long.width < 100:
        raise NoChoiceError.between("definition", short, long, word)
    return False


def _is_as_good(later: Column, first: Column, word: Column) -> bool:
    """The order of the columns decides only between texts that are plainly of different kinds."""
    if first.script != later.script:
        return False
    if first.is_prose:
        is_as_long = max(first.width, later.width) < 1.5 * min(first.width, later.width)
        return is_as_long and later.mentions(word) < first.mentions(word) + 0.2
    return first.lists < later.lists + 0.2 and first.width < 2 * later.width


def _fullest(found: list[Column]) -> list[Column]:
    most = max(len(each.filled) for each in found)
    return [each for each in found if len(each.filled) >= 0.75 * most]

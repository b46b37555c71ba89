"""The one table of checks, which `check`, the review sheets, the review page and `apply` all read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from dictemb.editing.checks.circular import circular
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.discouraged import discouraged
from dictemb.editing.checks.duplicates import duplicates, unlinked
from dictemb.editing.checks.references import dangling
from dictemb.editing.checks.tags import mistagged
from dictemb.editing.checks.translations import mistranslated
from dictemb.editing.checks.undefined import undefined
from dictemb.editing.checks.unfinished import incomplete, placeholders
from dictemb.editing.checks.unread import unread
from dictemb.editing.records import Finding
from dictemb.editing.texts.discouraged import discouraged_in_texts
from dictemb.editing.texts.examples import examples
from dictemb.editing.texts.missing import missing
from dictemb.editing.texts.unused import unused

Finder = Callable[[CheckContext], Iterable[Finding]]


@dataclass(frozen=True)
class Check:
    kind: str
    title: str
    claim: str  # what each of its findings claims
    accepting: str  # what follows from a yes: what `apply` writes, or else what the editor has to do
    find: Finder | None = None  # in the dictionary
    in_texts: Finder | None = None  # in the texts that use it; runs only if the option `texts` is set
    # What `apply` adds to the first sense: the proposal as a tag or an example, or a reference to the second.
    writes: Literal["tag", "reference", "example"] | None = None
    default: bool = True  # Off are the kinds of which fewer than four findings in five are real.
    least: float = 0.0  # the score from which a finding is shown, unless the owner sets another


_TABLE = (
    Check(
        "unread",
        "Not read",
        "This part of the file could not be read, so it is in no search, check or site.",
        "Mend it in the file by hand.",
        unread,
    ),
    Check(
        "placeholder",
        "Unfinished definition",
        "This text only stands in for a definition.",
        "Write the definition by hand.",
        placeholders,
    ),
    Check(
        "incomplete",
        "Incomplete sense",
        "This sense lacks a part that nearly all the others have.",
        "Add that part by hand.",
        incomplete,
    ),
    Check(
        "mistranslated",
        "Wrong translation",
        "This gloss is copied from another language, or means something else.",
        "Translate it again by hand.",
        mistranslated,
        least=0.8,
    ),
    Check(
        "discouraged",
        "Discouraged term",
        "The dictionary deprecates or forbids this term.",
        "Put the preferred term in its place by hand.",
        discouraged,
        discouraged_in_texts,
    ),
    Check(
        "dangling",
        "Dead reference",
        "This sense refers to an entry that does not exist.",
        "Correct the reference, or add the entry, by hand.",
        dangling,
    ),
    Check(
        "duplicate",
        "Duplicate",
        "These two senses say the same thing.",
        "Merge them, or list one as a synonym of the other, by hand.",
        duplicates,
    ),
    Check(
        "circular",
        "Circular definition",
        "A reader who does not know these words learns nothing from their definitions.",
        "Reword one of the definitions by hand.",
        circular,
    ),
    Check(
        "undefined",
        "Undefined term",
        "Several definitions use this term, which has no entry.",
        "Add an entry for it by hand.",
        undefined,
        least=0.5,
    ),
    Check(
        "unlinked",
        "Missing cross-reference",
        "The first sense should refer to the second.",
        "The first sense gets a cross-reference to the second.",
        unlinked,
        writes="reference",
        default=False,
    ),
    Check(
        "mistagged",
        "Better tag",
        "The senses that are nearest to this one have another tag.",
        "The sense gets the proposed tag. Remove its old one by hand.",
        mistagged,
        writes="tag",
        default=False,
    ),
    Check(
        "missing",
        "Missing term",
        "The texts lean on this term, which has no entry.",
        "Add an entry for it by hand.",
        in_texts=missing,
    ),
    Check(
        "unused",
        "Unused entry",
        "None of the texts uses this entry.",
        "Remove the entry, or use the term, by hand.",
        in_texts=unused,
    ),
    Check(
        "example",
        "Proposed example",
        "This sentence shows the word in this sense, which has no example.",
        "The sense gets the sentence as an example.",
        in_texts=examples,
        writes="example",
    ),
)
CHECKS = {check.kind: check for check in _TABLE}

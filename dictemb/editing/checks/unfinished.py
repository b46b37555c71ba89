"""Senses that are not finished."""

from collections.abc import Iterator

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding


def placeholders(checked: CheckContext) -> Iterator[Finding]:
    for row in sorted(checked.placeholders):
        ref = checked.refs[row]
        yield Finding("placeholder", (ref.word,), 0.98, "The definition is not finished.", (ref,))

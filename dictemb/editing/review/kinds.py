"""Every kind of question in a review: the findings of `check`, and the rows of the other commands."""

from dictemb.editing.checks.kinds import CHECKS, Check
from dictemb.editing.records import Question

_TAG = "The sense gets this tag."
_OF_COMMANDS = (
    Check("tag", "Proposed tag", "This sense has no tag, and this one fits it.", _TAG, writes="tag"),
    Check("topic", "Topic", "This sense belongs to this group of entries.", _TAG, writes="tag"),
)
# Its first sense is one of another dictionary.
_OF_MATCH = Check("match", "Match", "These two senses mean the same.", "Note the link by hand.")
KINDS = {each.kind: each for each in (_OF_MATCH, *_OF_COMMANDS)} | CHECKS


def is_of_match(row: Question) -> bool:
    """`check` has a kind `missing` too, which names a term."""
    return row.kind == "match" or (row.kind == "missing" and not row.proposal)

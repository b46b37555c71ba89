"""The semantic domains that a field dictionary may be given. FieldWorks makes a new one of any other text."""

import re
from contextlib import suppress
from pathlib import Path

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.io import streams
from dictemb.editing.tags.domains import read_domains
from dictemb.errors import DictembError

CODED = re.compile(r"(\d+(?:\.\d+)*)(?: (.+))?")  # as in `1.6.1 Mammal`


def has_code(tag: str) -> bool:
    """With a dot, since a topic's name may well start with a number."""
    return bool((match := CODED.fullmatch(tag)) and "." in match[1])


def tags_in(path: Path) -> dict[str, str]:
    """Each tag as a review has it, and as the list spells it."""
    return {clean(domain.tag): domain.tag for domain in read_domains(path, "en")[0]}


def own_list(lift: Path) -> dict[str, str]:
    """That of a FieldWorks export, which is in its archive or lies beside its LIFT file."""
    is_packed = any(name.lower().endswith(".lift-ranges") for name in streams.members(lift))
    with suppress(DictembError):  # There is no such file, or it lists no domains.
        return tags_in(lift if is_packed else lift.with_suffix(".lift-ranges"))
    return {}


def made_up(tag: str) -> str:
    return (
        f"{tag!r} is not in the dictionary's list of semantic domains, and FieldWorks would add it there. "
        "Choose a listed domain, or name a list that has this one with --domains."
    )

"""The dictionary's own entries that share a spelling, and so share one of our entries."""

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.errors import DictembError

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def homographs(entry: Entry) -> list[list[int]]:
    """The places of the senses of each."""
    groups: dict[tuple[str | None, int | None], list[int]] = {}
    for place, sense in enumerate(entry.senses):
        groups.setdefault((sense.entry_id, sense.homograph), []).append(place)
    return list(groups.values())


def senses_of(entry: Entry, homograph: int) -> list[int]:
    if places := [place for place, sense in enumerate(entry.senses) if sense.homograph == homograph]:
        return places
    numbers = sorted({sense.homograph for sense in entry.senses if sense.homograph is not None})
    remedy = (
        f"Choose from {', '.join(map(str, numbers))}" if numbers else "It has none, so leave the number out"
    )
    raise DictembError(f"{entry.word!r} has no homograph {homograph}. {remedy}.")


def label(word: str, sense: Sense | None) -> str:
    """The headword as a dictionary prints it: bank²."""
    return word + str(sense.homograph).translate(_RAISED) if sense and sense.homograph else word

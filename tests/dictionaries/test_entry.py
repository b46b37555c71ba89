"""The whole entry as a record, and the identity of a sense."""

import json
from dataclasses import fields, is_dataclass, replace
from types import NoneType
from typing import get_args, get_origin

from hypothesis import given
from hypothesis import strategies as st

from dictemb.dictionaries.entry import Entry, Sense, from_record, to_record
from dictemb.dictionaries.identity import identities

TEXTS = st.sampled_from(["a", "b"])
SENSES = st.builds(
    Sense, TEXTS, st.tuples(TEXTS), pos=st.sampled_from(["verb", "adj"]), id=st.sampled_from([None, "7"])
)


def whole(kind):
    """With a value for every field, at every depth."""
    if is_dataclass(kind):
        return st.builds(kind, **{each.name: whole(each.type) for each in fields(kind)})
    parts = get_args(kind)
    if get_origin(kind) is tuple:
        return st.tuples(*(whole(part) for part in parts if part is not ...))
    return whole(parts[0]) if NoneType in parts else st.from_type(kind)


@given(whole(Entry))
def test_every_field_comes_back_from_json(entry):
    back = from_record(json.loads(json.dumps(to_record(entry))))
    assert back == entry and [sense.place for sense in back.senses] == [sense.place for sense in entry.senses]


@given(st.lists(SENSES, unique=True, min_size=1, max_size=6), st.randoms())
def test_an_identity_survives_sorting_and_new_tags(senses, random):
    names = dict(zip(senses, identities(Entry("word", tuple(senses))), strict=True))
    assert len(set(names.values())) == len(senses)
    random.shuffle(senses)
    tagged = tuple(replace(sense, tags=("new",), references=("other",)) for sense in senses)
    assert identities(Entry("word", tagged)) == [names[sense] for sense in senses]


def test_an_identity_survives_a_new_row_and_tells_parts_of_speech_apart():
    verb, adjective = Sense("to be or make dry", pos="verb"), Sense("to be or make dry", pos="adj")
    before = identities(Entry("dry", (verb, adjective)))
    assert identities(Entry("dry", (Sense("not sweet"), adjective, verb)))[1:] == before[::-1]

"""Which entries, links and fields are public."""

from dataclasses import fields

import pytest

import dictemb
from dictemb.dictionaries.entry import Entry, Example, Heading, Media, Note, Place, Sense, Variant, to_record
from dictemb.project import public
from dictemb.project.edition import edition
from dictemb.project.left_out import left_out
from dictemb.project.public import Audience, listed_fields, public_entries, without_hidden
from tests.compat.support import V2
from tests.web.marked import write_lift

ALL = ("*",)
WITHHELD = [
    Entry(
        "wemba",
        (Sense("a flute", heading=Heading(variants=(Variant("uemba"),), withheld=ALL)),),
        forms=("uemba",),
    ),
    Entry("B12", (Sense("a code", withheld=ALL),)),
    Entry("B", (Sense("a letter"),)),
    Entry("melik", (Sense("a stone", homograph=1), Sense("a curse", homograph=2, withheld=ALL))),
    Entry("Kept Hidden Rite (KHR)", (Sense("a rite", withheld=ALL),)),
]


def links_left(targets, undefined):
    entries = [*WITHHELD, Entry("tolu", (Sense("a canoe", synonyms=tuple(targets)),))]
    return list(public_entries(entries, Audience(), undefined)[-1].senses[0].synonyms)


def test_no_link_names_a_withheld_word_however_it_is_written():
    named = ["wemba", "Wémba", "uemba", "wembas", "the old wemba", "wemba2", "B12"]
    named += ["melik2", "melik₂", "khr", "nodef"]
    allowed = ["B", "melik", "melik1", "melik–2", "a boat with no entry"]
    assert links_left(named + allowed, ["nodef"]) == allowed
    # A model does not know which withheld words had no definition.
    assert links_left(named + allowed, None) == allowed[:-1]


def test_a_sense_that_only_points_at_a_withheld_word_goes_with_it():
    pointers = [
        Entry("wembi", (Sense("plural of wemba", base="wemba"),)),
        Entry("oembi", (Sense("variant of wembi", base="wembi"), Sense("a reed"))),
    ]
    *_, last = kept = public_entries([*WITHHELD, *pointers], Audience(), [])
    assert [entry.word for entry in kept] == ["B", "melik", "oembi"]
    assert [sense.definition for sense in last.senses] == ["a reed"]


def test_every_field_is_either_listed_or_known_to_be_private():
    """A new field fails here until someone has decided about it."""
    made = {"heading", "example_details", "pictures", "notes", "author"}
    private = {"withheld", "withheld_links", "place"}
    assert {each.name for each in fields(Sense)} == {*public.SENSE_FIELDS, *made, *private}
    sense = Sense(
        "a canoe",
        examples=("tolu na",),
        example_details=(
            Example("tolu na", source="SECRET", sounds=(Media("a.wav", withheld=("SECRET",)),)),
        ),
        author="SECRET",
        notes=(Note("anthropology", "SECRET"), Note("usage", "rare")),
        heading=Heading(notes=(Note("comment", "SECRET"),), withheld=("SECRET",)),
        place=Place(3, "SECRET"),
    )
    shown = str(to_record(listed_fields(Entry("tolu", (sense,)), Audience("Main", ["Usage"]))))
    assert ("SECRET" in shown, "rare" in shown, "a.wav" in shown) == (False, True, True)


def test_a_hidden_variant_is_not_shown():
    heading = Heading(variants=(Variant("kiln"), Variant("kilm", hidden=True)))
    entry = without_hidden(Entry("oven", (Sense("for pots", heading=heading),), forms=("kiln", "kilm")))
    assert (entry.forms, "kilm" in str(entry)) == (("kiln",), False)


def test_the_owner_is_told_of_public_text_that_holds_a_withheld_word():
    entries = [*WITHHELD, Entry("reed", (Sense("a grass", examples=("Cut it for a Wemba.",)),))]
    audience = Audience(fields=["auther"])
    report = left_out(entries, public_entries(entries, audience), audience)
    assert (report.entries, report.senses, report.mentions, report.absent) == (3, 1, ("reed",), ("auther",))


@pytest.fixture(scope="module", params=["file", "model"])
def source(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    if request.param == "file":
        return write_lift(folder), {"method": "graph"}
    return dictemb.build(write_lift(folder), folder / "model", method="graph").path, {}


@pytest.mark.parametrize(
    ("publication", "headwords", "has_secrets"),
    [
        (None, ["canoe", "yam", "paddle"], False),
        ("main", ["canoe", "yam", "paddle", "beer"], False),
        ("School", ["canoe", "secretflute", "yam", "paddle"], True),
    ],
)
def test_an_edition_is_that_of_its_publication(source, publication, headwords, has_secrets):
    path, options = source
    lexicon = edition(dictemb.Project(path, publication=publication, **options)).lexicon
    everything = str([lexicon.words, list(lexicon.senses.entries()), lexicon.spellings.forms])
    assert (lexicon.headwords, "secret" in everything) == (headwords, has_secrets)
    assert "secretnote" not in everything


def test_what_was_left_out_is_said(source):
    path, options = source
    assert edition(dictemb.Project(path, **options)).left_out.sentences() == [
        "Left out, as the dictionary withholds them: 2 headwords, 2 senses, 1 example, 2 links.",
        "Kept private: anthropology. To publish one, name it with --field, or under fields in dictemb.toml.",
    ]


def test_a_misspelt_publication_and_an_unmarked_model_are_refused(source):
    path, options = source
    with pytest.raises(dictemb.DictembError, match=r"no publication 'Mian', only 'Main', 'School'"):
        edition(dictemb.Project(path, publication="Mian", **options))
    with pytest.raises(dictemb.DictembError, match="did not record what"):
        edition(dictemb.Project(V2 / "lift"))


def test_a_publication_that_only_the_ranges_name_has_everything(tmp_path):
    (tmp_path / "words.lift-ranges").write_text(
        '<lift-ranges><range id="do-not-publish-in"><range-element id="Archive"/></range></lift-ranges>'
    )
    assert not edition(dictemb.Project(write_lift(tmp_path), publication="Archive")).withholds


def test_a_models_public_part_keeps_its_encoder(tmp_path):
    encoder = str(V2.with_name("v1") / "d03dd19/bert")
    built = dictemb.build(write_lift(tmp_path), tmp_path / "model", encoder=encoder)
    lexicon = edition(dictemb.Project(built.path)).lexicon
    assert (lexicon.embedder.model.settings["name"], len(lexicon.headwords)) == (encoder, 3)

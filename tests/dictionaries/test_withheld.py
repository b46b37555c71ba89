"""What LIFT, MDF and TBX withhold, as the public gets it."""

import pytest

from dictemb.dictionaries.entry import to_record
from dictemb.dictionaries.marks import withheld_by
from dictemb.dictionaries.merging import merged
from dictemb.project.public import Audience, public_entries
from tests.dictionaries.support import CASES, load, save
from tests.dictionaries.test_lift import PRIMARY, form, lift, relation, sense
from tests.dictionaries.test_mdf import mdf

MARK = '<trait name="do-not-publish-in" value="School"/>'


def public(path, publication=None):
    entries = public_entries(merged(load(path)[0]), Audience(publication))
    return {entry.word: entry for entry in entries}


def text_of(entries):
    return str([to_record(entry) for entry in entries.values()])


@pytest.mark.parametrize(
    ("name", "value", "marks"),
    [
        ("do-not-publish-in", "School", ("School",)),
        ("st", "no print", ("*",)),
        ("Status", "checked; do not publish", ("*",)),
        ("st", "not confidential", ()),
        ("status", "Pending", ()),
        ("Publish", "no", ("*",)),
        ("Publish", "yes", ()),
        ("nopub", "", ("*",)),
        ("private", "false", ()),
        ("securitySubset", "public", ()),
        ("note", "secret", ()),
    ],
)
def test_what_a_field_withholds(name, value, marks):
    assert withheld_by(name, value) == marks


def test_an_entry_a_sense_and_an_example():
    entries = public(CASES / "private.lift")
    assert (list(entries), "SECRET" in text_of(entries)) == (["tolu", "kiru"], False)
    assert load(CASES / "private.lift")[1].withheld == ["Main Dictionary"]


def test_every_part_of_a_lift_entry_can_be_withheld(tmp_path):
    parts = (
        f"<pronunciation>{form('SECRET')}{MARK}</pronunciation>"
        f'<pronunciation>{form("ke")}<media href="SECRET.wav">{MARK}</media></pronunciation>'
        f"<etymology>{form('SECRET')}{MARK}</etymology>"
        f"<variant>{form('SECRETform')}{MARK}</variant>"
        + sense(f'<illustration href="SECRET.png">{MARK}</illustration>', en="pot")
        + sense(f'{MARK}<subsense><gloss lang="en"><text>SECRET too</text></gloss></subsense>', en="SECRET")
    )
    path = lift(tmp_path, kelmo=parts)
    assert "SECRET" not in text_of(public(path)) and "'ke'" in text_of(public(path))
    assert text_of(public(path, "Scholars")).count("SECRET") >= 6


def test_what_depends_on_a_withheld_lift_entry_goes_with_it(tmp_path):
    path = lift(
        tmp_path,
        kelmo=sense(en="pot") + sense(f'{MARK}<relation type="subentry" ref="bone"/>', en="skull"),
        SECRETunder=sense(en="bone"),
        SECRETvariant=relation("kelmo_1") + MARK,
        SECRETfurther=relation("SECRETvariant_1"),
        SECRETofsense=relation("skull"),
        kelmu=relation("kelmo_1"),
        SECRET=sense(en="flute") + MARK,
        SECRETsub=sense(en="flute case")
        + f'<relation type="_component-lexeme" ref="flute">{PRIMARY}</relation>',
        SECRETsubsub=sense(en="lid")
        + f'<relation type="_component-lexeme" ref="SECRETsub_1">{PRIMARY}</relation>',
        SECRETold=sense(en="drum") + '<trait name="ExcludeAsHeadword" value="true"/>',
        tarbu=sense(en="jar") + '<trait name="exclude-as-headword" value="false"/>',
    )
    entries = public(path)
    assert (list(entries), entries["kelmo"].forms) == (["kelmo", "tarbu"], ("kelmu",))
    assert "SECRET" not in text_of(entries)


def test_a_lift_link_to_a_withheld_homograph(tmp_path):
    links = '<relation type="Synonym" ref="two"/><relation type="Compare" ref="three"/>'
    entries = [("one", "melik", ""), ("two", "melik", MARK), ("three", "tovu", ""), ("four", "sarn", links)]
    body = "".join(
        f'<entry id="{id}"><lexical-unit>{form(word)}</lexical-unit>{sense(en=f"a {id}")}{more}</entry>'
        for id, word, more in entries
    )
    path = save(tmp_path, f"<lift>{body}</lift>")
    sarn = public(path)["sarn"].senses[0]
    assert (sarn.synonyms, sarn.references) == ((), ("tovu",))
    assert public(path, "Scholars")["sarn"].senses[0].synonyms == ("melik",)


@pytest.mark.parametrize(
    ("fields", "left"),
    [
        ("de w/se b/de x/st no print", ""),
        ("nopub/de w/se b/de x", ""),
        ("de w/st private/se b/de x", ""),
        ("de w/se b/de x/st private/se c/de y", "wy"),
        ("sn 1/de w/st private/sn 2/de x", "x"),
        ("sn 1/de w/st done/sn 2/de x/st private", "w"),
        ("de w/st check/publish yes", "w"),
    ],
)
def test_where_an_mdf_mark_holds(tmp_path, fields, left):
    entries = public(mdf(tmp_path, f"lx a/{fields}/lx z/de z"))
    assert "".join(each.definition for entry in entries.values() for each in entry.senses) == f"{left}z"


def test_what_depends_on_a_withheld_mdf_entry_goes_with_it(tmp_path):
    path = mdf(
        tmp_path,
        "lx melik/hm 1/de song/va SECRETown/va meliku/lx melik/hm 2/de SECRET/va SECRETform/st no print/"
        "lx SECRETminor/mn melik2/lx SECRETown/mn melik1/st no print/lx melig/mn melik1/"
        "lx sarn/sn 1/de rat/sy melik2/sn 2/de tune/cf melik1",
    )
    entries = public(path)
    rat, tune = entries["sarn"].senses
    assert (entries["melik"].forms, rat.synonyms, tune.references) == (("meliku", "melig"), (), ("melik",))
    assert "SECRET" not in text_of(entries)


def test_what_stands_in_a_withheld_mdf_sense_goes_with_it(tmp_path):
    within = "ph SECRET/sf SECRET.wav/et SECRET/va SECRETform/st private/se SECRETsub/de part"
    entries = public(mdf(tmp_path, f"lx a/ph ah/sn 1/de SECRET/{within}/sn 2/de x/et old"))
    assert "SECRET" not in text_of(entries) and entries["a"].senses[0].heading.etymology == "old"


def test_a_marker_of_ones_own_withholds_once_it_is_named(tmp_path):
    path = mdf(tmp_path, "lx a/de w/tabu/lx b/de x/tabu no")
    entries, _ = load(path, markers={"withheld": "tabu"})
    assert [entry.senses[0].all_withheld for entry in entries] == [("*",), ()]


def test_confidential_concepts_terms_languages_and_texts(tmp_path):
    mark = '<admin type="securitySubset">confidential</admin>'
    text = f"""<martif xml:lang="en"><text><body>
    <termEntry id="a">{mark}<descrip type="definition">SECRET</descrip>
      <langSet xml:lang="en"><tig><term>kiln</term></tig></langSet></termEntry>
    <termEntry id="b"><descrip type="definition">an oven</descrip><langSet xml:lang="en">
      <tig><term>SECRET name</term><termNote type="administrativeStatus">preferred</termNote>{mark}</tig>
      <tig><term>kiln</term><descripGrp><descrip type="context">SECRET use</descrip>{mark}</descripGrp></tig>
      </langSet><langSet xml:lang="de"><adminGrp>{mark}</adminGrp><tig><term>SECRET</term></tig>
      </langSet></termEntry>
    <termEntry id="c"><descrip type="definition">clay</descrip>
      <ref type="crossReference" target="a">kiln</ref>
      <langSet xml:lang="en"><tig><term>slip</term></tig></langSet></termEntry></body></text></martif>"""
    entries = public(save(tmp_path, text))
    assert (list(entries), entries["slip"].senses[0].references) == (["kiln", "slip"], ())
    assert "SECRET" not in text_of(entries)

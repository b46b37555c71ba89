"""What the readers keep besides the definition."""

import pytest

from dictemb.dictionaries.entry import Example, Media, Note, Pronunciation, Variant
from tests.dictionaries.support import CASES, load, pairs, save, senses
from tests.dictionaries.test_lift import PRIMARY, form, lift, relation, sense
from tests.dictionaries.test_mdf import mdf


def test_lift_sounds_pictures_translations_and_reversals():
    aba = senses(CASES / "rich.lift")[0]
    assert aba.heading.pronunciations == (Pronunciation("ˈaːba", (Media("a.wav"),)),)
    assert aba.whole_examples == (Example("Aba na mai.", (("en", "Father is coming."),)),)
    assert (aba.reversals, aba.pictures) == ((("en", "dad"),), (Media("p.png"),))


def test_the_rest_of_a_lift_entry(tmp_path):
    more = (
        f'<trait name="usage-type" value="archaic"/><field type="scientific-name">{form("Olla")}</field>'
        f'<note type="anthropology">{form("Made by women.", "en")}</note><annotation name="checked"/>'
        f'<example source="Ana">{form("Kelmo na.")}{form("k.wav", "qaa-Zxxx-x-audio")}</example>'
    )
    etymology = (
        f'<etymology type="borrowed" source="Malay">{form("kendi", "ms")}'
        '<gloss lang="en"><text>jug</text></gloss></etymology>'
    )
    path = lift(
        tmp_path,
        kelmo=f'{etymology}<field type="Plural">{form("kelmi")}</field>\n{sense(more, en="pot")}',
        kelmu=relation("kelmo_1"),
        kelmota=sense(en="lid") + f'<relation type="_component-lexeme" ref="pot">{PRIMARY}</relation>',
    )
    (kelmo, kelmota), report = load(path)
    (pot,) = kelmo.senses
    assert kelmo.variants == (Variant("kelmi", "plural"), Variant("kelmu", "x"))
    assert (pot.labels, pot.tags, pot.scientific_name) == (("archaic",), (), "Olla")
    assert (pot.heading.etymology, pot.place.line) == ("Malay kendi ‘jug’", 2)
    assert pot.notes == (Note("anthropology", "Made by women.", "en"),)
    assert pot.example_details == (Example("Kelmo na.", source="Ana", sounds=(Media("k.wav"),)),)
    assert (kelmota.senses[0].heading.parent, report.unused) == ("kelmo", ["sense/checked"])


def test_mdf_sounds_pictures_translations_and_reversals():
    (entry, *_), report = load(CASES / "rich.sfm")
    (tolu,) = entry.senses
    assert tolu.heading.pronunciations == (Pronunciation("toːlu", (Media("tolu.wav"),)),)
    assert tolu.whole_examples == (Example("Tolu na mai.", (("en", "The canoe is coming."),)),)
    assert (tolu.reversals, tolu.pictures) == ((("en", "canoe, outrigger"),), (Media("tolu.jpg"),))
    assert (tolu.scientific_name, report.unused) == ("Canoa ficta", ["\\_sh", "\\dt"])


def test_the_rest_of_an_mdf_entry(tmp_path):
    path = mdf(
        tmp_path,
        r"lx a/va ah/ve coastal/pl aa/sn 1/de w/is 1.6/sd Animal/is 2.1/ue rare/rf Ana/xv A na./sf 7.wav/"
        r"pc .G.pcx\a.pcx;1.5;PCX/na Not eaten./sn 2/de x/et *qa/eg fish/se a b/de y",
    )
    first, second, subentry = senses(path)
    assert first.heading.variants == (Variant("ah", "coastal"), Variant("aa", "plural"))
    assert (first.tags, first.labels, first.pictures) == (
        ("1.6 Animal", "2.1"),
        ("rare",),
        (Media(r"pcx\a.pcx"),),
    )
    assert first.example_details == (Example("A na.", source="Ana", sounds=(Media("7.wav"),)),)
    assert (first.notes, first.heading.etymology) == ((Note("anthropology", "Not eaten."),), "*qa ‘fish’")
    assert (second.place.line, subentry.heading.parent) == (16, "a")


def test_mdf_styles_and_sense_numbers_leave_the_text():
    assert pairs(CASES / "mdf-style-codes.txt")[0] == ("talu", "rain water (opp. miso, sea water)")
    assert {each.references for each in senses(CASES / "sense-references.sfm")[2:]} == {("tolu",)}


def test_tbx_statuses():
    allowlist, _ = load(CASES / "status.tbx")[0]
    assert (allowlist.word, allowlist.senses[0].status) == ("allowlist", "preferred")
    assert [(each.text, each.status) for each in allowlist.variants] == [
        ("safelist", "admitted"),
        ("whitelist", "deprecated"),
    ]


def test_tbx_categories_however_they_are_named():
    assert pairs(CASES / "tbx-untyped.tbx")[0] == ("kiln", "an oven for pots")
    (kiln,), _ = load(CASES / "tbx-spaced-names.tbx")
    assert (kiln.word, kiln.senses[0].pos, kiln.senses[0].tags) == ("kiln", "noun", ("pottery",))


def test_a_thesaurus_need_not_define_its_concepts_but_a_glossary_must(tmp_path):
    def unread(defined):
        body = "".join(
            f'<termEntry><descrip type="definition">{"text" * (n < defined)}</descrip>'
            f'<langSet xml:lang="en"><tig><term>t{n}</term></tig></langSet></termEntry>'
            for n in range(20)
        )
        return [each.word for each in load(save(tmp_path, f"<martif><body>{body}</body></martif>"))[1].unread]

    assert (unread(10), unread(19)) == ([], ["t19"])


def test_a_label_that_is_not_preferred_is_no_headword():
    for name in ("labels.ttl", "labels.owl"):
        assert [word for word, _ in pairs(CASES / name)][:2] == ["mud kiln", "glaze pot"]
    assert load(CASES / "labels.ttl")[0][1].variants == (Variant("glase pot", hidden=True),)


def test_a_jmdict_sense_stays_with_its_spelling():
    weed, bird = load(CASES / "jmdict-stagk.xml")[0]
    assert [(each.word, each.forms, len(each.senses)) for each in (weed, bird)] == [
        ("灯台草", ("とうだいぐさ",), 1),
        ("燈台鳥", ("とうだいぐさ",), 1),
    ]
    assert bird.senses[0].definition.startswith("a bird")


def test_measure_words_leave_a_cedict_gloss():
    kiln, *_, clay = senses(CASES / "cedict-v2.u8")
    assert (kiln.definition, kiln.notes) == ("mud kiln", (Note("measure words", "座,个"),))
    assert clay.heading.pronunciations == (Pronunciation("3D ni2"),)


@pytest.mark.parametrize("name", ["null", "noheader", "comment"])
def test_a_cldf_dialect_is_honoured(name):
    (entry,), _ = load(CASES.with_name("folders") / f"cldf-{name}")
    (sense,) = entry.senses
    assert (entry.word, sense.definition, sense.place.file) == ("tovu", "river otter", "senses.csv")
    assert sense.pos == (None if name == "null" else "noun")


def test_lmf_links_of_every_name_and_in_either_direction(tmp_path):
    glorny, _, tarn, _ = senses(CASES / "lmf.xml")
    assert (glorny.antonyms, tarn.hypernyms) == (("plim",), ("brook",))
    text = (CASES / "lmf.xml").read_text(encoding="utf-8").replace("instance_hypernym", "hyponym")
    assert senses(save(tmp_path, text))[3].hypernyms == ("Tarn",)


def test_a_tei_link_by_id_and_an_entry_that_only_points():
    (kiln, _), report = load(CASES / "lex0.xml")
    assert (kiln.senses[0].references, kiln.forms, report.unread) == (("slip",), ("kylne",), [])


def test_the_rest_of_a_tei_entry(tmp_path):
    text = """<TEI><text><body><entry><form><orth>Topf</orth><pron>tɔpf</pron><hyph>Topf</hyph></form>
    <etym>From <lang>Low German</lang><mentioned>dop</mentioned>.</etym>
    <sense><usg type="register">informal</usg><def>pot</def><note>Of clay.</note><graphic url="t.png"/>
    <cit type="example"><quote>ein Topf</quote>
    <cit type="translation" xml:lang="en"><quote>a pot</quote></cit></cit></sense>
    <re><form><orth>Topfhut</orth></form><sense><def>hat</def></sense></re></entry></body></text></TEI>"""
    (topf, hut), report = load(save(tmp_path, text))
    (pot,) = topf.senses
    assert (pot.heading.pronunciations, pot.heading.etymology) == (
        (Pronunciation("tɔpf"),),
        "From Low German dop.",
    )
    assert (pot.labels, pot.notes, pot.pictures) == (
        ("informal",),
        (Note("note", "Of clay."),),
        (Media("t.png"),),
    )
    assert (pot.whole_examples, pot.place.line) == ((Example("ein Topf", (("en", "a pot"),)),), 3)
    assert (hut.senses[0].heading.parent, report.unused) == ("Topf", ["form/hyph"])


def test_a_headword_in_a_phonetic_writing_system_is_a_pronunciation_too(tmp_path):
    (entry,), _ = load(mdf(tmp_path, "lx sha/lx_SidIPA ʃa/g_en kill"))
    assert (entry.forms, entry.senses[0].heading.pronunciations) == (("ʃa",), (Pronunciation("ʃa"),))

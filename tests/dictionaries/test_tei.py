import pytest

from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, FILES, load, pairs, save, senses


def tei(folder, *bodies, header=""):
    entries = "".join(f"<entry><form><orth>w{n}</orth></form>{body}</entry>" for n, body in enumerate(bodies))
    return save(folder, f"<TEI><teiHeader>{header}</teiHeader><text><body>{entries}</body></text></TEI>")


def languages(path, **options):
    return {(entry.language, sense.language) for entry in load(path, **options)[0] for sense in entry.senses}


def test_a_definition_may_hold_several_languages():
    path = CASES / "tei-definition-in-languages.xml"
    assert (pairs(path), languages(path)) == ([("kelmo", "jar; a clay pot that holds water")], {("sl", "en")})


def test_headwords_in_another_language_are_named_and_can_be_picked():
    path = CASES / "tei-two-headword-languages.xml"
    entries, report = load(path)
    assert [entry.word for entry in entries] == ["kelmo", "dulap"]
    assert "pt (1)" in report.notes[0]
    assert (pairs(path, language="pt"), languages(path, language="pt")) == (
        [("vornir", "levantar-se cedo")],
        {("pt", "pt")},
    )


def test_a_loanword_stays_among_its_neighbours(tmp_path):
    content = (
        (CASES / "tei-two-headword-languages.xml")
        .read_text()
        .replace('entry xml:lang="pt"', 'entry xml:lang="en"')
    )
    path = save(tmp_path, content.replace("<orth>vornir", '<orth xml:lang="pt">vornir'))
    assert (len(pairs(path)), languages(path)) == (3, {("en", "en")})


def test_one_translation_makes_no_bilingual_dictionary():
    path = CASES / "tei-one-translation.xml"
    vorni = senses(path)[-1]
    assert (languages(path), vorni.definition) == ({("en", "en")}, "to stand up")
    assert ("mis", "se lever") in vorni.glosses


def test_definitions_are_in_the_working_language():
    assert languages(CASES / "tei-working-language.xml") == {("la", "en")}


def test_a_marked_quote_or_note_is_a_meaning_but_not_in_an_example(tmp_path):
    example = '<cit><quote>w0 ui</quote><quote type="trans">it swims</quote></cit>'
    path = tei(
        tmp_path,
        f'<sense><cit><quote type="trans">fish</quote></cit>{example}</sense>',
        '<sense><note type="def">a net</note><note>checked</note></sense>',
    )
    assert [(s.definition, s.examples) for s in senses(path)] == [("fish", ("w0 ui",)), ("a net", ())]


def test_links_and_glosses(tmp_path):
    links = '<xr type="hypernymy"><ref>ware</ref></xr><xr>see <ref>cup</ref></xr>'
    (pot,) = senses(tei(tmp_path, f"<sense><def>a pot</def>{links}</sense>"))
    assert (pot.hypernyms, pot.references) == (("ware",), ("cup",))
    assert senses(FILES / "freedict.tei")[0].glosses == (("en", "bear; bruin"), ("de", "großes Raubtier"))


def test_prefixes_and_repeated_ids_do_no_harm(tmp_path):
    entry = '<t:entry xml:id="1"><t:form><t:orth>a</t:orth></t:form><x:sense><def>b</def></x:sense></t:entry>'
    assert pairs(save(tmp_path, f'<t:TEI xmlns:t="urn:t">{entry * 2}</t:TEI>')) == [("a", "b")] * 2


def test_a_parameter_entity_is_not_read(tmp_path):
    dtd = save(tmp_path, '<!ENTITY inside "SECRET">', "outer.dtd").as_uri()
    body = tei(tmp_path, "<sense><def>a &inside;pet</def></sense>").read_text()
    assert pairs(save(tmp_path, f'<!DOCTYPE TEI [<!ENTITY % p SYSTEM "{dtd}">%p;]>{body}')) == [
        ("w0", "a pet")
    ]


def test_a_wordnet_takes_its_definitions_from_another_by_ili(tmp_path):
    path = CASES / "lmf-definition-by-ili.xml"
    assert (pairs(path, language="qaa"), languages(path)) == ([("kelmo", "a clay pot")], {("qaa", "en")})
    alone = path.read_text().partition('<Lexicon id="e"')[0] + "</LexicalResource>"
    with pytest.raises(DictembError, match="in another wordnet"):
        load(save(tmp_path, alone))

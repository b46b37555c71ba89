import pytest

import dictemb
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.discouraged import DiscouragedTerms
from tests.editing.support import GLOSSARY, table

FILES = GLOSSARY.parent

pytestmark = pytest.mark.usefixtures("encoder")


def found(source, *kinds, **options):
    return sorted((each.kind, *each.words) for each in dictemb.check(source, kinds=kinds, **options))


def test_a_shared_opening_makes_no_duplicate_and_hides_none(tmp_path):
    assert found(FILES / "long.csv", language="en") == []
    text = (FILES / "long.csv").read_text("utf-8")
    twin = text.splitlines()[1].replace("Peril A", "Inundation").replace("by a flood,", "from a flood,")
    path = table(tmp_path / "d.csv", text.replace("Peril A", "Flooding") + twin)
    assert found(path, "duplicate", language="en") == [("duplicate", "Flooding", "Inundation")]


def test_a_reference_may_name_a_homograph_or_a_sense(tmp_path):
    assert found(FILES / "sense-references.sfm", "dangling") == []
    names = ["melik2", "melik 2", "melik–2", "melik (1)", "melik₂", "melik2 1", "melik_2", "molik2"]
    names += ["see melik", "melik.md", "melik 'cup'", "melik~"]
    rows = "".join(f"w{'x' * at},thing {at},{name}\n" for at, name in enumerate(names))
    path = table(tmp_path / "d.csv", f"word,definition,see also\nmelik,a cup,\n{rows}")
    assert [words[-1] for words in found(path, "dangling")] == ["molik2"]


def test_a_pointer_to_code_or_to_another_page_does_not_dangle(tmp_path):
    (path := tmp_path / "glossary.rst").write_text(
        ".. glossary::\n\n"
        "   kiln\n      An oven for clay. See :mod:`firing`.\n\n"
        "   slip\n      Clay in water. See :ref:`mixing-slip` for a recipe.\n\n"
        "   rim and foot\n      The two ends of a pot. See glaze.\n\n"
        "   bowl\n      An open pot. See also the :term:`rim and foot`.\n"
    )
    assert found(path, "dangling", language="en") == [("dangling", "rim and foot", "glaze")]


def test_a_reference_in_the_text_ends_where_its_name_does(tmp_path):
    assert found(FILES / "see-with-tail.csv", "dangling") == [("dangling", "ladle", "kitchen-tools")]
    text = (
        "word,definition\nkettle,A pot. See also teapots.\nteapot,A pot for tea. See also Node.js and mug.\n"
        "mug,A cup. See the Cups documentation.\n"
        "Node.js,A runtime. See also saucer or tray for details.\ntray,\n"
    )
    assert found(table(tmp_path / "d.csv", text), "dangling") == [("dangling", "Node.js", "saucer")]


def test_a_stub_is_known_by_being_repeated(tmp_path):
    stubs = [("placeholder", word) for word in ("cosy", "saucer", "strainer")]
    assert found(FILES / "myst-stubs-and-lists.md", language="en") == stubs
    rows = [f"{word},Ask Maria about this one" for word in ("volcano", "violin", "tax")]
    rows += [f"{word},a long padded seat for several people" for word in ("sofa", "couch", "settee")]
    rows += [f"{word},A surname." for word in ("Smith", "Jones", "Taylor")]
    path = table(tmp_path / "d.csv", "\n".join(["word,definition", *rows]))
    assert [words[1] for words in found(path, "placeholder", language="en")] == ["tax", "violin", "volcano"]


def test_a_common_gloss_is_no_stub(tmp_path):
    glosses = ["kind of tree"] * 12 + ["work"] * 3 + ["not yet"] * 3 + ["needs translation"] * 3
    text = "".join(f"\\lx ka{'l' * at}\n\\ps n\n\\ge {gloss}\n\n" for at, gloss in enumerate(glosses))
    findings = dictemb.check(table(tmp_path / "d.sfm", text), kinds="placeholder")
    assert [each.senses[0].definition for each in findings] == ["needs translation"] * 3


def test_a_sense_lacks_only_what_nearly_all_of_its_kind_have(tmp_path):
    whole = "\\lx {0}\n\\ps n\n\\ge thing {0}\n\\xv {0} ta\n\\xe a thing\n\n"
    text = "".join(whole.format(f"ka{'l' * at}") for at in range(40))
    text += whole.format("mesi").replace("\\ps n\n", "") + whole.format("tolu").replace("\\xe a thing\n", "")
    text += whole.format("ka ta").replace("\\ps n\n", "") + whole.format("ka tu").replace("\\ps n\n", "")
    findings = dictemb.check(table(tmp_path / "d.sfm", text), kinds="incomplete")
    assert sorted((*each.words, each.proposal) for each in findings) == [
        ("mesi", "part of speech"),
        ("tolu", "translation in en"),
    ]


@pytest.mark.parametrize(("name", "more"), [("status.csv", [("greenlist",)]), ("status.tbx", [])])
def test_a_discouraged_term_is_found_with_the_preferred_one(name, more):
    use, *others = dictemb.check(FILES / name, language="en")
    assert (use.kind, use.words, use.proposal) == ("discouraged", ("gate", "whitelist"), "allowlist")
    assert [each.words for each in others] == more


@pytest.mark.parametrize(
    ("sentence", "terms"),
    [
        ("Two hosts were whitelisted.", ["whitelist"]),
        ("The allowlist, formerly whitelist, is short.", []),
        ("The masters copy each write to the other database servers.", ["master"]),
        ("She is a master of the violin.", []),
        ("Send an e-mail.", ["e-mail"]),
        ("Send an email.", []),
        ("Run the sanity checks first.", ["sanity check"]),
    ],
)
def test_a_discouraged_term_in_any_inflection_but_only_in_its_sense(tmp_path, sentence, terms):
    text = (
        "Term,Definition,Do not use\nallowlist,A list of addresses that may connect.,whitelist\n"
        "primary,The database server that accepts writes.,master\nemail,A message on a network.,e-mail\n"
        "smoke test,A quick first test.,sanity check\n"
    )
    checked = CheckContext(dictemb.Project(table(tmp_path / "d.csv", text), language="en"))
    assert [term.text for term in DiscouragedTerms(checked).uses(sentence)] == terms


def test_in_a_bilingual_dictionary_a_duplicate_is_spelled_alike(tmp_path):
    glosses = {
        "kelmo": "clay pot",
        "kelmu": "clay pot",
        "barang": "clay pot",
        "sira": "salt",
        "masira": "salt",
    }
    text = "".join(f"\\lx {word}\n\\ge {gloss}\n\n" for word, gloss in glosses.items())
    assert found(table(tmp_path / "d.sfm", text), "duplicate") == [("duplicate", "kelmo", "kelmu")]


def test_forms_and_affixes_that_are_spelled_alike_are_no_duplicates(tmp_path):
    glosses = {"kilomu": "bone", "kilamu": "bones", "-tina": "you all", "-tena": "you all"}
    glosses |= {"t-": "far away", "-t": "far away"}
    text = "".join(f"\\lx {word}\n\\ge {gloss}\n\n" for word, gloss in glosses.items())
    assert found(table(tmp_path / "d.sfm", text), "duplicate") == []


def test_opposites_are_no_duplicates(tmp_path):
    text = (
        "word,definition\nnorth,the direction on the left of someone who faces the sunrise\n"
        "south,the direction on the right of someone who faces the sunrise\n"
        "ascend,to move to a higher place\ndescend,to move to a lower place\n"
        "sofa,a long padded seat for several people\ncouch,an upholstered seat on which several can sit\n"
    )
    path = table(tmp_path / "d.csv", text)
    assert found(path, "duplicate", language="en") == [("duplicate", "sofa", "couch")]


def test_a_concept_that_a_thesaurus_only_names_is_no_dead_end(tmp_path):
    text = "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
    text += "".join(
        f'<urn:{word}> a s:Concept; s:prefLabel "{word}"@en .\n' for word in ("sun", "moon", "star")
    )
    text += '<urn:sun> s:definition "The star of our system."@en; s:related <urn:moon>, "comet"@en .\n'
    assert found(table(tmp_path / "d.ttl", text), "dangling") == [("dangling", "sun", "comet")]


def test_a_term_that_everyone_knows_is_undefined_only_at_a_lower_score(tmp_path):
    text = (
        "word,definition\nrelay,Passes an NTLM login on over USB.\nhash,What NTLM keeps on a USB key.\n"
        "ticket,It replaces NTLM and is never stored on USB media.\n"
    )
    path = table(tmp_path / "d.csv", text)
    assert found(path, "undefined", language="en") == [("undefined", "NTLM")]
    assert [words[1] for words in found(path, "undefined", language="en", min_score=0.1)] == ["NTLM", "USB"]


def test_a_deprecated_term_with_no_successor_is_one_finding(tmp_path):
    text = "term,definition,status\ngreenlist,An old register of trusted partners.,deprecated\n"
    text += "gate,A filter that checks the greenlist.,\nclerk,Someone who keeps the greenlist.,\n"
    (finding,) = dictemb.check(table(tmp_path / "d.csv", text), kinds=["discouraged"], language="en")
    assert finding.words == ("greenlist", "gate", "clerk")
    assert finding.reason.endswith("no term to use in its place. It is still used under gate, clerk.")

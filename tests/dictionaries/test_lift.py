import pytest

from dictemb.dictionaries.cleaning import gloss_text
from dictemb.dictionaries.io import encodings
from tests.dictionaries.support import CASES, FILES, load, pairs, save, senses, skips

PRIMARY = '<trait name="complex-form-type" value=""/><trait name="is-primary" value="true"/>'


def form(text, language="qaa"):
    return f'<form lang="{language}"><text>{text}</text></form>'


def lift(folder, **entries):
    body = "".join(
        f'<entry id="{word}_1"><lexical-unit><form lang="qaa"><text>{word}</text></form></lexical-unit>'
        f"{parts}</entry>\n"
        for word, parts in entries.items()
    )
    return save(folder, f"<lift>{body}</lift>")


def sense(more="", **glosses):
    texts = "".join(f'<gloss lang="{code}"><text>{text}</text></gloss>' for code, text in glosses.items())
    return f'<sense id="{"-".join(glosses.values())}">{texts}{more}</sense>'


def relation(ref, kind="_component-lexeme", trait="variant-type"):
    return f'<relation type="{kind}" ref="{ref}"><trait name="{trait}" value="x"/></relation>'


def test_a_variant_entry_is_a_form():
    entries, report = load(CASES / "lift-variant-entry.lift")
    assert [(entry.word, entry.forms) for entry in entries] == [("kelmo", ("tiramu",)), ("vorni", ())]
    assert report.summary() == []


def test_variants_of_a_sense_of_a_variant_and_by_reference(tmp_path):
    path = lift(
        tmp_path,
        early=relation("pot"),
        kelmo=sense(en="pot") + '<variant ref="named_1"/>',
        further=relation("early_1"),
        named="",
        compound=relation("kelmo_1", trait="complex-form-type"),
        orphan=relation("gone"),
    )
    (kelmo,), report = load(path)
    assert (kelmo.forms, skips(report)) == (
        ("early", "named", "further"),
        {"entry without a definition": [5, 6]},
    )


def test_a_gloss_is_kept_beside_the_definition():
    tarbu, kelmo = senses(CASES / "lift-gloss-and-definition.lift")
    assert tarbu.glosses == (("en", "Diceros bicornis"), ("en", "rhinoceros"))
    assert (tarbu.definition, tarbu.id, tarbu.entry_id) == ("Diceros bicornis", "s1", "tarbu_1")
    assert (kelmo.definition, kelmo.glosses) == ("clay pot", ())


@pytest.mark.parametrize("gloss", ["1SG.OBL", "tree sp.", "dead (e.g. a tree)", "p.ex. poule", "1.5 kg"])
def test_other_dots_in_a_gloss_stay(gloss):
    assert gloss_text(gloss) == gloss


def test_a_sense_in_another_language_is_kept_unless_one_was_asked_for(tmp_path):
    reversal = '<reversal type="en"><form lang="en"><text>lid</text></form></reversal>'
    path = lift(tmp_path, a=sense(pt="copo"), b=sense(en="pot"), c=sense(reversal))
    assert [(s.definition, s.language) for s in senses(path)] == [
        ("copo", "pt"),
        ("pot", "en"),
        ("lid", "en"),
    ]
    assert pairs(path, definition_language="en") == [("b", "pot"), ("c", "lid")]


def test_relations_become_references_even_if_they_lead_nowhere(tmp_path):
    links = relation("b_1", "Compare") + relation("gone", "Compare") + relation("cup", "Generic")
    found = senses(lift(tmp_path, a=sense(links, en="pot"), b=sense(en="cup")))[0]
    assert (found.references, found.hypernyms) == (("b", "gone"), ("b",))


@pytest.mark.parametrize("name", ["field.lift", "lex0.xml", "wordnet.xml"])
def test_xml_is_read_across_any_block_boundary(monkeypatch, name):
    whole = load(FILES / name)
    for size in (3, 50, 333):
        monkeypatch.setattr(encodings, "BLOCK", size)
        assert load(FILES / name, encoding="utf-8") == whole

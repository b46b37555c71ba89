"""YAML, TBX, SKOS, OBO and CLDF."""

import json

import pytest

from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, FILES, load, pairs, save, skips
from tests.dictionaries.writers import CLDF, SKOS, cldf, saved

THESAURI = ["termbase.tbx", "thesaurus.ttl", "thesaurus.rdf"]


@pytest.mark.parametrize("name", THESAURI)
def test_a_concept_keeps_its_id_terms_links_and_languages(name):
    (kelmo, vessel), report = load(FILES / name)
    (sense,) = kelmo.senses
    assert (kelmo.word, kelmo.forms, kelmo.language) == ("kelmo", ("kelm",), "en")
    assert (sense.definition, sense.examples) == ("A clay pot.", ("The kelmo is full.",))
    assert (sense.id.removeprefix("urn:pots:"), sense.hypernyms, sense.tags) == (
        "c1",
        ("vessel",),
        ("pottery",),
    )
    assert sense.glosses == (("en", "A clay pot."), ("pt", "quelmo"), ("pt", "Um pote de barro."))
    assert (vessel.senses[0].definition, vessel.senses[0].references) == ("A hollow thing.", ("kelmo",))
    counts = {reason.split()[0]: skipped.count for reason, skipped in report.skipped.items()}
    assert counts == ({"entry": 1} if "tbx" in name else {"entry": 1, "deprecated": 1, "link": 1})


@pytest.mark.parametrize("name", [*THESAURI, "languages.yml"])
def test_another_language_can_be_read(name):
    assert pairs(FILES / name, language="pt")[0] == ("quelmo", "Um pote de barro.")
    assert pairs(FILES / name, language="en", definition_language="pt")[0] == ("kelmo", "Um pote de barro.")
    with pytest.raises(DictembError, match=r"no headwords are in 'fi'.*pt"):
        load(FILES / name, language="fi")


def test_a_termbase_without_definitions_is_bilingual(tmp_path):
    terms = "".join(
        f'<langSec xml:lang="{tag}"><termSec><term>{term}</term></termSec></langSec>'
        for tag, term in [("de", "Topf"), ("en", "pot")]
    )
    subject = '<min:subjectField xmlns:min="urn:min">home</min:subjectField>'
    text = f"<tbx><conceptEntry>{subject}{terms}</conceptEntry></tbx>"
    (entry,), _ = load(save(tmp_path, text))
    (sense,) = entry.senses
    assert (entry.word, entry.language, sense.definition, sense.language) == ("pot", "en", "Topf", "de")
    assert sense.tags == ("home",)


def test_a_thesaurus_of_scope_notes_is_read_by_them(tmp_path):
    triples = f'<urn:a> <{SKOS}prefLabel> "kelmo" .\n<urn:a> <{SKOS}scopeNote> "A <b>pot</b>."@en .\n'
    (entry,), report = load(save(tmp_path, triples))
    assert (entry.word, entry.language, entry.senses[0].definition) == ("kelmo", "en", "A pot.")
    assert report.columns["definition"] == "scopeNote"


def test_relative_addresses_and_owl_classes(tmp_path):
    text = """<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns="urn:o#" xml:base="http://a.test/o">
    <Class r:ID="k"><label>kelmo</label><comment>A pot.</comment><subClassOf r:resource="http://a.test/o#v"/>
    <subClassOf><Restriction/></subClassOf></Class>
    <Class r:about="#v"><label>vessel</label></Class></r:RDF>"""
    (entry,), report = load(save(tmp_path, text))
    assert (entry.senses[0].id, entry.senses[0].hypernyms) == ("http://a.test/o#k", ("vessel",))
    assert list(report.skipped) == ["entry without a definition"]


def test_obo():
    assert pairs(CASES / "terms.obo") == [
        ("kelmo", "A clay pot, used for water."),
        ("vorni", "A stand for a pot."),
    ]
    (kelmo, vessel), report = load(FILES / "ontology.obo")
    (sense,) = kelmo.senses
    assert (kelmo.word, kelmo.forms, sense.id, sense.synonyms) == ("kelmo", ("kelm",), "XX:1", ("jar",))
    assert sense.definition == 'A "clay" pot, for water! Or oil.'
    assert (sense.hypernyms, sense.references) == (("vessel", "artefact"), ("tarbu",))
    assert (sense.tags, vessel.senses[0].tags) == (("pottery",), ("things",))
    assert report.licence == "https://example.org/licence"
    assert skips(report) == {
        "obsolete term": [26],
        "stanza that is not a term": [32],
        "entry without a definition": [22],
    }


@pytest.mark.parametrize(
    "text",
    [
        "no: 007\nnull: 1e3\n",
        "title: Ours\nterms:\n- {term: no, def: 007}\n- {term: null, def: 1e3, tags: null}\n",
        "---\nterm: no\ndefinition: !!python/name:os.system 007\n---\nterm: 'null'\ndefinition: |\n  1e3\n",
        "entries:\n  no:\n    description: 007\n  null:\n    description: 1e3\n  other:\n"
        "    description: ~\n",
    ],
)
def test_yaml_in_any_shape_is_text(tmp_path, text):
    assert pairs(save(tmp_path, text)) == [("no", "007"), ("null", "1e3")]


def test_yaml_with_a_block_for_each_language():
    assert pairs(CASES / "glossary.yml") == [
        ("kelmo", "A clay pot, used for water."),
        ("vorni", "To stand up."),
    ]
    (kelmo, dulap), _ = load(FILES / "languages.yml")
    (sense,) = kelmo.senses
    assert (kelmo.forms, kelmo.language, sense.id, sense.references) == (
        ("KLM",),
        "en",
        "clay_pot",
        ("dulap",),
    )
    assert sense.definition == "A clay pot, larger than a dulap."
    assert dulap.senses[0].glosses == (("en", "A small cup."), ("pt", "Um copo."))


def test_yaml_keeps_a_repeated_term_and_names_a_fault(tmp_path):
    assert pairs(save(tmp_path, "bank: a shore\nbank: a lender\n")) == [
        ("bank", "a shore"),
        ("bank", "a lender"),
    ]
    with pytest.raises(DictembError, match=r"line 2: the YAML is malformed.*quotes"):
        load(save(tmp_path, "a: b\nc: see: d\n", "a.yml"))
    with pytest.raises(DictembError, match=r"line 1: \*a is no known alias"):
        load(save(tmp_path, "a: &a [*a]\n", "a.yml"))


def test_cldf_is_read_by_its_metadata_or_by_its_usual_names(tmp_path):
    about = {"dc:conformsTo": f"{CLDF}Dictionary", "tables": [{"url": "entries.csv"}, {"url": "senses.csv"}]}
    save(
        tmp_path,
        "ID,Language_ID,Headword,Part_Of_Speech\nLX1,qaa,kelmo,noun\nLX2,qaa,vorni,verb\n",
        "entries.csv",
    )
    save(
        tmp_path,
        "ID,Description,Entry_ID\nSN1,a clay pot,LX1\nSN2,a drum,LX1\nSN3,to stand up,LX2\n",
        "senses.csv",
    )
    right = [("kelmo", "a clay pot"), ("kelmo", "a drum"), ("vorni", "to stand up")]
    assert pairs(tmp_path) == right
    assert pairs(save(tmp_path, json.dumps(about), "cldf-metadata.json")) == pairs(tmp_path) == right


def test_cldf_with_its_own_names(tmp_path):
    def table(url, kind, **terms):
        columns = [{"name": name, "propertyUrl": CLDF + term} for name, term in terms.items()]
        columns += [
            {"name": "alt_translation1", "titles": "French"},
            {"name": "Sense_IDs", "separator": " | "},
        ]
        return {"url": url, "dc:conformsTo": CLDF + kind, "tableSchema": {"columns": columns}}

    about = {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{CLDF}Dictionary",
        "dc:license": "CC0",
        "tables": [
            table("words.tsv", "EntryTable", Key="id", Lemma="headword", Tongue="languageReference"),
            table("meanings.csv", "SenseTable", Text="description", Of="entryReference"),
            table("../examples.csv", "ExampleTable"),
        ],
    }
    folder = tmp_path / "cldf"
    folder.mkdir()
    save(tmp_path, "Primary_Text,Sense_IDs\noutside,s1\n", "examples.csv")
    files = {
        "Dictionary-metadata.json": json.dumps(about),
        "words.tsv": "Key\tLemma\tTongue\tDialectal_Variant\n1\tkelmo\tx1\tkelm; kelmu\n2\tdulap\tx1\t\n",
        "meanings.csv": "ID,Text,Of,Synonym,Semantic_Domain,alt_translation1\n"
        "s1,a pot,1,2,home,un pot\ns2,lost,9,,,\n",
        "languages.csv": "ID,ISO639P3code\nx1,seh\n",
        "sentences.csv": "Primary_Text,Sense_IDs\nkelmo ta,s0 | s1\n",
    }
    (kelmo,), report = load(saved(folder, files).parent.parent)
    (sense,) = kelmo.senses
    assert (kelmo.forms, kelmo.language, sense.language, report.licence) == (
        ("kelm", "kelmu"),
        "seh",
        "en",
        "CC0",
    )
    assert (sense.id, sense.entry_id, sense.synonyms, sense.tags) == ("s1", "1", ("dulap",), ("home",))
    assert sense.glosses == (("en", "a pot"), ("fr", "un pot"))
    assert skips(report) == {"entry without a definition": [3], "sense whose entry does not exist": [3]}
    assert not sense.examples and "../examples.csv, is not in the dataset's folder" in report.notes[0]
    about["tables"][2]["url"] = "sentences.csv"
    path = save(folder, json.dumps(about), "Dictionary-metadata.json")
    assert load(path)[0][0].senses[0].examples == ("kelmo ta",)


def test_cldf_that_is_incomplete_or_no_dictionary(tmp_path):
    path = saved(tmp_path, cldf([("kelmo", "a pot")]))
    (tmp_path / "senses.csv").unlink()
    with pytest.raises(DictembError, match=r"SenseTable, senses\.csv, is not in its folder"):
        load(path)
    path.write_bytes(path.read_bytes().replace(b"#Dictionary", b"#Wordlist"))
    with pytest.raises(DictembError, match="a CLDF Wordlist"):
        load(tmp_path)

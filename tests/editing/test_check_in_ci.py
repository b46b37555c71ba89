import pytest

import dictemb
from dictemb import DictembError
from dictemb.project.project import Project
from tests.editing.support import run, table

FAULTY = """
Term,Definition,See also
cat,A small pet that purrs.,lion
fox,A wild dog, red in colour.,,cat
dog,TODO,
"""
PLAIN = ("unread", "dangling", "placeholder")
ONLY_PLAIN = [flag for kind in PLAIN for flag in ("--kind", kind)]


@pytest.fixture
def pets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    return table(tmp_path / "pets.csv", FAULTY)


def test_each_finding_has_its_file_and_line_on_every_run(pets):
    for _ in range(2):
        done = run("check", "pets.csv", *ONLY_PLAIN)
        starts = [line.split(" (")[0] for line in done.stdout.splitlines() if line.startswith("pets.csv")]
        assert starts == [
            "pets.csv:3: unread: fox",
            "pets.csv:4: placeholder: dog",
            "pets.csv:2: dangling: cat | lion",
        ]
        assert done.exit_code == 1


def test_a_baseline_knows_an_unread_row_by_its_text(pets, tmp_path):
    baseline = table(tmp_path / "baseline.json", run("check", pets, *ONLY_PLAIN, "--json").stdout)
    table(pets, FAULTY.replace("cat,A", "owl,A bird, awake at night.,,cat\ncat,A"))
    (finding,) = dictemb.check(pets, baseline, kinds=PLAIN)
    assert (finding.kind, finding.line) == ("unread", 2)
    assert finding.senses[0].definition.startswith("owl,A bird")


def test_a_kind_that_is_off_is_not_computed(pets, tmp_path, monkeypatch):
    monkeypatch.setattr(Project, "lexicon", property(lambda _: pytest.fail("A model was built.")))
    table(
        tmp_path / "dictemb.toml",
        'dictionary = "pets.csv"\n[check]\nkinds = ["unread", "dangling", "placeholder"]\n'
        'without = ["unread"]\nignore = ["Lion"]\n',
    )
    assert [(each.kind, *each.words) for each in dictemb.check(tmp_path)] == [("placeholder", "dog")]
    with pytest.raises(DictembError, match="'dupes' is not known"):
        dictemb.check(pets, also=["dupes"])


def test_users_text_stays_text_in_githubs_format(pets, tmp_path):
    table(tmp_path / "a,b.csv", 'Term,Definition\ncat,A pet.\n"50%0A::error x,line=9::y",TODO\n')
    done = run("check", tmp_path / "a,b.csv", *ONLY_PLAIN, "--output-format", "github")
    assert [line for line in done.stdout.splitlines() if "::" in line] == [
        "::warning file=a%2Cb.csv,line=3,title=placeholder%3A 50%250A%3A%3Aerror x%2Cline=9%3A%3Ay"
        "::placeholder: 50%250A::error x,line=9::y%0AThe definition is not finished.%0A- TODO"
    ]

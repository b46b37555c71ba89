"""An update after an edit, against a full build of the same file."""

import json
import os
import random
import signal
import subprocess
import sys
from dataclasses import asdict
from itertools import count

import numpy as np
import pytest
from typer.testing import CliRunner

import dictemb
from dictemb import DictembError
from dictemb.cli.main import application
from dictemb.data.sources import base
from dictemb.project import models
from dictemb.project.edition import edition
from dictemb.storage.cache import cache_folder

TOPICS = (
    "cat dog horse goat sheep rabbit mouse fox wolf bear lion tiger",
    "bread cake soup rice cheese butter apple pear onion bean milk honey",
    "car train boat truck bicycle wagon ship plane tram ferry engine wheel",
    "river lake sea hill valley forest desert island beach cave meadow swamp",
    "hammer knife saw drill needle spade axe rope ladder nail chisel bucket",
)
QUALITIES = ["small", "large", "old", "wild", "common", "heavy", "quiet", "guards", "US", "us"]
GRAPH = {"method": "graph", "language": "en"}
_builds = count()


def glossary():
    rng, rows = random.Random(0), {}
    for words in map(str.split, TOPICS):
        for word in words + [f"{rng.choice(QUALITIES[:7])} {word}" for word in words[:8]]:
            first, second, third = rng.sample(words, 3)
            text = f"a {rng.choice(QUALITIES)} {first} like a {second}, or some {third}s"
            rows[word] = {"definition": text, "tags": [words[0]], "pos": "noun"}
    rows["cat"] |= {"example": "the cat likes a snooze"}
    rows["fox"] |= {"definition": "a sly thief that follows the Rules of Hunting, or ROH, in C++"}
    rows["Safe Working Load (SWL)"] = {
        "definition": "what a rope bears",
        "tags": ["rigging"],
        "pos": "phrase",
    }
    rows["ladder"] |= {"definition": "steps with an SWL, which is their safe working load"}
    return rows


class Editor:
    def __init__(self, folder, rows, **options):
        self.path, self.rows, self.options = folder / "glossary.jsonl", rows, options
        self.base = self.save().latest

    def save(self):
        lines = (json.dumps({"word": word, **row}) + "\n" for word, row in self.rows.items())
        self.path.write_text("".join(lines), "utf-8")
        return dictemb.Project(self.path, **self.options)

    def update(self):
        lexicon = self.save().latest
        assert is_update(lexicon)
        return lexicon

    def full(self):
        return dictemb.build(self.save(), self.path.with_name(f"full-{next(_builds)}"))


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))
    return Editor(tmp_path, glossary(), **GRAPH)


@pytest.fixture
def encoded(tmp_path, encoder):
    """A word of its own keeps one test's full build from being another's."""
    return Editor(tmp_path, glossary() | {tmp_path.name: {"definition": "a word"}}, language="en")


def is_update(lexicon):
    return "updated_from" in lexicon.stored.folder.manifest


def stored_text(lexicon):
    files = [path for path in lexicon.path.glob("*.json*") if path.name != "embedder.json"]
    return " ".join(path.read_text() for path in files).lower()


def assert_same_but_for_vectors(update, full):
    for name in ("entries.jsonl", "forms.json", "index.json", "index.safetensors"):
        assert (update.path / name).read_bytes() == (full.path / name).read_bytes(), name
    usage = [dict(zip(each.words, each.vocabulary.usage.tolist(), strict=True)) for each in (update, full)]
    assert usage[0] == usage[1]
    assert (update.headwords, asdict(update.about)) == (full.headwords, asdict(full.about))


def cosines(one, other):
    return {word: float(one[word] @ other[word]) for word in one.words}


def rename(rows, old, new):
    rows[new] = rows.pop(old)


def shuffle(rows):
    for word in random.Random(1).sample(list(rows), len(rows)):
        rename(rows, word, word)


EDITS = {
    "edit": lambda rows: rows["dog"].update(definition=rows["dog"]["definition"] + " that barks"),
    "rewrite": lambda rows: rows["fox"].update(definition="a sweet cake with honey and almonds"),
    "insert": lambda rows: rows.update(canoe={"definition": "a narrow boat that is paddled on a river"}),
    "delete": lambda rows: rows.pop("fox"),
    "rename": lambda rows: rename(rows, "hammer", "mallet"),
    "reorder": shuffle,
    "new phrase": lambda rows: rows.update({"Rules of Hunting (ROH)": {"definition": "laws on the forest"}}),
    "lost phrase": lambda rows: rows.pop("Safe Working Load (SWL)"),
    "new symbols": lambda rows: rows.update({"C++": {"definition": "a language for an engine"}}),
    "two cases": lambda rows: rows.update(US={"definition": "a country"}, us={"definition": "me and you"}),
    "used word": lambda rows: rows.update(heavy={"definition": "hard to lift, as a truck is"}),
    "new lemma": lambda rows: rows["dog"].update(definition="an animal that is a guard"),
    "example": lambda rows: rows["cat"].update(example="it purrs", tags=["pets"], pos="verb"),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_update_is_nearly_a_full_build(encoded, edit):
    edit(encoded.rows)
    update, full = encoded.update(), encoded.full()
    assert_same_but_for_vectors(update, full)
    assert min(cosines(update, full).values()) > 0.9
    assert np.mean(list(cosines(update, full).values())) > 0.995
    assert (update.senses.vectors() * full.senses.vectors()).sum(axis=1).min() > 0.97


def test_the_neighbours_of_an_edit_follow_it(encoded):
    EDITS["rewrite"](encoded.rows)
    update, full, before = encoded.update(), encoded.full(), encoded.base
    moved = [word for word in before if word in update.index and (before[word] != update[word]).any()]
    assert {"fox", "cake"} <= set(moved) and "river" not in moved
    errors = [
        sum(1 - each[word] @ full[word] for word in moved if word != "fox") for each in (update, before)
    ]
    assert errors[0] < 0.7 * errors[1]  # The centre of so few senses moves too, and an update keeps it.
    assert update.search("a sweet cake with almonds", 1)[0][0] == "fox"


def test_what_was_removed_is_nowhere_in_the_update(editor):
    gone = ("sly", "thief", "snooze", "rigging", "what a rope", "(swl)")
    assert all(text in stored_text(editor.base) for text in gone)
    for name in ("rewrite", "example", "lost phrase"):
        EDITS[name](editor.rows)
    update = editor.update()
    assert not [text for text in gone if text in stored_text(update)]
    assert_same_but_for_vectors(update, editor.full())


def test_a_pointer_follows_its_word(editor):
    editor.rows["foxes"] = {"senses": [{"definition": "plural of fox", "base": "fox"}]}
    before = editor.save().lexicon
    EDITS["rewrite"](editor.rows)
    update = editor.update()
    assert update.entry("foxes").senses[0].base == "fox"
    assert np.array_equal(update["foxes"], update["fox"])
    assert update["foxes"] @ update["cake"] > before["foxes"] @ before["cake"] + 0.1


def test_many_edits_end_where_one_would_and_enough_of_them_build_in_full(editor, tmp_path):
    rng, words = random.Random(2), ["dog", "soup", "tram", "cave"]
    for _ in range(12):
        editor.rows[rng.choice(words)]["definition"] = " ".join(rng.sample(" ".join(TOPICS).split(), 5))
        last = editor.update()
    assert len(list(cache_folder().glob("derived/update-*/"))) == 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICTEMB_CACHE", str(tmp_path / "another"))
        at_once = Editor(tmp_path, glossary(), **GRAPH)
        at_once.rows = editor.rows
        assert np.array_equal(at_once.update().vectors, last.vectors)
    for word in ("goat", "rice"):
        editor.rows[word]["definition"] += " too"
    rebuilt = editor.save().latest
    assert not is_update(rebuilt) and np.array_equal(rebuilt.vectors, editor.full().vectors)
    editor.rows["bear"]["definition"] += " too"
    assert np.array_equal(editor.update()["tram"], rebuilt["tram"])


def test_what_is_kept_does_not_depend_on_earlier_edits(editor):
    EDITS["rewrite"](editor.rows)
    update, full = editor.update(), editor.full()
    assert not np.array_equal(update["fox"], full["fox"])
    flags = ["--method", "graph", "--language", "en"]
    for source, more in ((editor.path, flags), (full.path, [])):
        out = source.with_name(f"{source.stem}.txt")
        assert CliRunner().invoke(application(), ["export", str(source), str(out), *more]).exit_code == 0
    assert editor.path.with_suffix(".txt").read_text() == full.path.with_suffix(".txt").read_text()
    for lexicon in (edition(editor.save()).lexicon, dictemb.load(editor.path, **GRAPH)):
        assert np.array_equal(lexicon.vectors, full.vectors)


def test_newly_withheld_text_leaves_no_trace_even_in_the_vectors(editor, tmp_path):
    def public():
        return edition(editor.save(), latest=True).lexicon

    editor.rows["swamp"]["private"] = "yes"
    assert "swamp" not in public().headwords
    EDITS["edit"](editor.rows)
    assert is_update(public()) and "swamp" not in public().headwords
    editor.rows["fox"]["private"] = "yes"
    shown = public()
    assert "thief" not in stored_text(shown)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICTEMB_CACHE", str(tmp_path / "another"))
        assert np.array_equal(shown.vectors, public().vectors)


def test_glosses_in_two_languages_follow_an_edit(tmp_path, encoder):
    def senses(gloss, other):
        return {
            "senses": [{"definition": gloss, "glosses": [["en", gloss], ["la", other]], "language": "en"}]
        }

    rows = {f"ka{at}": senses(word, f"res {at}") for at, word in enumerate(" ".join(TOPICS).split())}
    options = {"language": "seh", "definition_language": "en", "encoder": encoder.settings["name"]}
    editor = Editor(tmp_path, rows, **options)
    del rows["ka0"]
    rows["ka7"], rows["nyati"] = senses("canoe", "linter"), senses("leopard", "pardus")
    update, full = editor.update(), editor.full()
    assert_same_but_for_vectors(update, full)
    assert sorted(update.embedder.bag.tokens) == sorted(full.embedder.bag.tokens)
    assert (update.senses.gloss_vectors * full.senses.gloss_vectors).sum(axis=1).min() > 0.99
    assert [update.search(text, 1)[0][0] for text in ("linter", "leopard")] == ["ka7", "nyati"]
    assert update.entry(update.similar("nyati", 1)[0][0]).senses[0].definition in ("lion", "tiger")


def test_a_guessed_language_is_kept_until_one_is_stated(tmp_path):
    editor = Editor(tmp_path, glossary(), method="graph")
    EDITS["edit"](editor.rows)
    assert_same_but_for_vectors(editor.update(), editor.full())
    editor.options["language"] = "de"
    assert editor.save().latest.about.language == "de"


def test_add_gives_new_words_nearly_the_vectors_of_a_full_build(encoded, tmp_path):
    new = {"canoe": {"definition": "a narrow kayak for a river"}, "kayak": {"definition": "a small boat"}}
    (tmp_path / "new.jsonl").write_text("\n".join(json.dumps({"word": word, **new[word]}) for word in new))
    old = encoded.full()
    assert dictemb.add(old.path, tmp_path / "new.jsonl", tmp_path / "larger") == (2, 0)
    encoded.rows |= new
    larger, full = dictemb.load(tmp_path / "larger"), encoded.full()
    assert min(larger[word] @ full[word] for word in (*new, "narrow")) > 0.95
    assert all(np.array_equal(larger[word], old[word]) for word in old)
    assert {path.stat().st_nlink for path in larger.path.iterdir()} == {1} and not is_update(larger)


@pytest.mark.parametrize("model", ["latest", "lexicon"])
def test_a_save_during_the_reading_is_not_cached_as_the_earlier_file(editor, monkeypatch, model):
    EDITS["edit"](editor.rows)
    project, earlier, read = editor.save(), editor.path.read_bytes(), base.read
    EDITS["insert"](editor.rows)
    with monkeypatch.context() as patch, pytest.raises(DictembError, match="saved while it was being read"):
        patch.setattr(base, "read", lambda *arguments: editor.save() and read(*arguments))
        getattr(project, model)
    editor.path.write_bytes(earlier)
    assert "canoe" not in getattr(project.reopened(), model).headwords


def test_a_lost_or_damaged_base_costs_only_a_full_build(editor):
    (editor.base.path / "words.json").write_text("[]")
    EDITS["insert"](editor.rows)
    assert not is_update(lexicon := editor.save().latest) and "canoe" in lexicon.headwords


def search(editor, before=""):
    program = f"{before}\nfrom dictemb.cli.main import main\nmain()"
    arguments = ["search", editor.path, "a narrow boat", "-k", "1", "--method", "graph", "--language", "en"]
    return subprocess.Popen([sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE, text=True)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_after_a_kill_two_processes_make_one_update(editor):
    EDITS["insert"](editor.rows)
    editor.save()
    kill = "import os, dictemb.lexicon.store.writer as it; it.seal = lambda *_: os.kill(os.getpid(), 9)"
    with search(editor, kill) as killed:
        assert killed.wait() == -signal.SIGKILL
    assert list(cache_folder().glob("derived/.partial-*"))
    slow = {"scipy", "py3langid", "chardet", "dictemb.building.steps"}
    light = f"import atexit, sys; atexit.register(lambda: print({slow} & set(sys.modules)))"
    with search(editor, light) as first, search(editor, light) as second:
        answers = first.communicate()[0], second.communicate()[0]
    assert answers[0] == answers[1] and "canoe" in answers[0] and answers[0].endswith("set()\n")
    assert [path.name[:6] for path in cache_folder().glob("derived/*update-*/")] == ["update"]


def test_a_tiny_dictionary_is_always_built_in_full(tmp_path):
    editor = Editor(tmp_path, dict(list(glossary().items())[: int(1 / models.MAX_CHANGED) - 1]), **GRAPH)
    EDITS["edit"](editor.rows)
    assert not is_update(editor.save().latest)


def test_a_new_gloss_learns_from_the_teacher(tmp_path, encoder):
    rows = {f"ka{at}": {"definition": word} for at, word in enumerate(" ".join(TOPICS).split())}
    editor = Editor(tmp_path, rows, language="seh", definition_language="en")
    rows["nyati"] = {"definition": "canoe"}
    update, full = editor.update(), editor.full()
    assert update.about.teacher == "english"
    # So few words leave most of the teacher's rotation open, so only the cosines can be compared.
    near, wanted = (each.vectors[:-1] @ each["nyati"] for each in (update, full))
    assert abs(near - wanted).mean() < 0.025


AWKWARD = (
    "guard guards Guard US us café cafe C++ c .NET net l'eau run running ice cream ZT (ZT) -ing 東京 東 Мир"
)


@pytest.mark.parametrize("seed", range(10))
def test_random_edits_of_awkward_words_give_a_full_builds_index(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(models, "MAX_CHANGED", 1)
    rng = random.Random(seed)

    def phrase(most):
        return " ".join(rng.choices(AWKWARD.split(), k=rng.randint(1, most)))

    def row():
        return {"definition": f"a {phrase(6)}", "example": phrase(2)}

    editor = Editor(tmp_path, {phrase(3): row() for _ in range(10)}, **GRAPH)
    rename(editor.rows, rng.choice(list(editor.rows)), phrase(2))
    editor.rows |= {phrase(2): row(), rng.choice(list(editor.rows)): row()}
    shuffle(editor.rows)
    update, full = editor.update(), editor.full()
    for name in ("entries.jsonl", "index.json", "index.safetensors"):
        assert (update.path / name).read_bytes() == (full.path / name).read_bytes()
    assert set(update.words) == set(full.words)

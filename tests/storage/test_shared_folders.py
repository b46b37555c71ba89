import json
import shutil
from pathlib import Path

import pytest

from dictemb.errors import DictembError
from dictemb.storage.shared_folders import ANY_CONTENT, RECEIPT, updating

FIRST = {"style.css": "a {}\n", "index.html": "one\n", "entries/secret.html": "secret\n"}
SECOND = {"style.css": "b {}\n", "index.html": "two\n", "pages/new.html": "new\n"}


def publish(folder, files, **options):
    with updating(folder, "site", editable=["style.css"], **options) as update:
        for name, text in files.items():
            (update.draft / name).parent.mkdir(exist_ok=True)
            (update.draft / name).write_text(text)
    return update.kept


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECEIPT)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def site(tmp_path):
    publish(tmp_path / "site", FIRST)
    return tmp_path / "site"


@pytest.mark.parametrize("force", [False, True])
def test_the_owners_files_and_style_stay_on_any_machine(site, tmp_path, monkeypatch, force):
    own = {"style.css": "mine\n", "CNAME": "example.org\n"}
    for name, text in own.items():
        (site / name).write_text(text)
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "another"))
    clone = shutil.copytree(site, tmp_path / "clone")
    for file in (path for path in clone.rglob("*") if path.is_file()):
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    for _ in range(2):
        assert publish(clone, SECOND, force=force) == ("style.css",)
        assert held(clone) == SECOND | own
    assert not (clone / "entries").exists()
    (clone / "style.css").unlink()
    assert publish(clone, SECOND) == ()
    assert held(clone)["style.css"] == SECOND["style.css"]


@pytest.mark.parametrize("name", ["index.html", "entries/secret.html", "pages/new.html"])
def test_any_other_change_is_neither_lost_nor_left_outdated_unasked(site, name):
    (site / name).parent.mkdir(exist_ok=True)
    (site / name).write_text("mine")
    with pytest.raises(DictembError, match=f"would be lost, in {name}"):
        publish(site, SECOND)
    assert held(site) == FIRST | {name: "mine"}
    publish(site, SECOND, force=True)
    assert held(site) == SECOND


@pytest.mark.parametrize("damage", ["", "[]", '{"format": "dictemb-receipt", "version": 1, "kind": "site"}'])
def test_without_a_receipt_only_what_the_caller_lists_is_ours(site, damage):
    (site / RECEIPT).write_text(damage)
    with pytest.raises(DictembError, match="no record of writing it"):
        publish(site, SECOND)
    publish(site, SECOND, earlier=lambda folder: dict.fromkeys(FIRST, (ANY_CONTENT,)))
    assert held(site) == SECOND


def test_a_receipt_reaches_no_file_outside_its_folder_and_no_input(site, tmp_path):
    (tmp_path / "mine").touch()
    receipt = json.loads((site / RECEIPT).read_bytes())
    receipt["files"] |= dict.fromkeys(["../mine", str(tmp_path / "mine"), "\0"], ANY_CONTENT)
    (site / RECEIPT).write_text(json.dumps(receipt))
    with pytest.raises(DictembError, match="files to read"):
        publish(site, SECOND, inputs=[site / "index.html"], force=True)
    publish(site, SECOND, inputs=[tmp_path])  # A site may lie among the texts that are checked.
    assert (tmp_path / "mine").exists()


def test_an_update_that_was_cut_short_is_finished_by_the_next(site, monkeypatch):
    def replace(path, target, real=Path.replace):
        if path.name == "index.html":
            raise KeyboardInterrupt
        return real(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace)
        publish(site, SECOND)
    publish(site, FIRST)
    assert held(site) == FIRST

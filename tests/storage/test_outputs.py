import os
import stat
import subprocess
import sys

import pytest

from dictemb.errors import DictembError
from dictemb.storage import outputs
from dictemb.storage.outputs import writing

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and pipes")


def write_folder(target, text, **options):
    with writing(target, **options) as draft:
        (draft / "pages").mkdir(parents=True)
        (draft / "pages" / text).write_text(text)


def listed(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_our_folder_is_replaced_until_a_user_adds_to_it(tmp_path):
    for text in ("one", "two"):
        write_folder(tmp_path / "site", text)
    (tmp_path / "site" / "pages" / "mine").touch()
    with pytest.raises(DictembError, match="--force"):
        write_folder(tmp_path / "site", "three")
    assert listed(tmp_path) == ["site/pages/mine", "site/pages/two"]
    write_folder(tmp_path / "site", "three", force=True)
    with pytest.raises(DictembError, match="--force"):
        write_folder(tmp_path / "site", "four")
    assert listed(tmp_path) == ["site/pages/mine", "site/pages/three", "site/pages/two"]


def test_our_file_is_replaced_until_a_user_edits_it(tmp_path):
    for text in ("one", "two"):
        with writing(tmp_path / "sheet") as draft:
            draft.write_text(text)
    with pytest.raises(DictembError, match="--force"), writing(tmp_path / "sheet", "export"):
        pytest.fail("It is another kind of file.")
    (tmp_path / "sheet").write_text("too")
    with pytest.raises(DictembError, match="--force"), writing(tmp_path / "sheet"):
        pytest.fail("The work is not begun.")


@pytest.mark.parametrize("last_moment", [False, True])
@pytest.mark.parametrize("made", [False, True])
def test_of_two_writers_one_wins_and_the_other_says_so(tmp_path, monkeypatch, last_moment, made):
    if last_moment:
        monkeypatch.setattr(outputs, "_stamp", lambda path: None)
    if made:
        (tmp_path / "out").mkdir()
    with pytest.raises(DictembError, match="Another command wrote"), writing(tmp_path / "out") as draft:
        draft.mkdir()
        (draft / "loser").touch()
        write_folder(tmp_path / "out", "winner")
    assert listed(tmp_path) == ["out/pages/winner"]


def test_a_failure_leaves_not_even_the_new_folders(tmp_path):
    with pytest.raises(KeyboardInterrupt), writing(tmp_path / "a" / "b" / "c") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@posix
def test_links_and_modes_are_kept(tmp_path):
    (tmp_path / "file").touch(0o640)
    (tmp_path / "folder").mkdir(0o750)
    for name in ("file", "folder", "absent"):
        (tmp_path / f"{name}.link").symlink_to(name)
    for text in ("one", "two"):
        write_folder(tmp_path / "folder.link", text)
        for name in ("file.link", "absent.link"):
            with writing(tmp_path / name) as draft:
                draft.write_text(text)
    assert [link.is_symlink() for link in tmp_path.glob("*.link")] == [True] * 3
    assert {(tmp_path / name).read_text() for name in ("file", "absent", "folder/pages/two")} == {"two"}
    assert [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("file", "folder")] == [0o640, 0o750]


@posix
def test_what_is_no_ordinary_file_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(DictembError, match="not an ordinary file"), writing(tmp_path / "pipe", force=True):
        pass
    assert (tmp_path / "pipe").is_fifo()


@posix
@pytest.mark.parametrize("name", ["words.csv", "link.csv", "hard.csv", "texts/../words.csv", "unborn.json"])
def test_an_input_is_never_written_under_any_of_its_names(tmp_path, name):
    with writing(words := tmp_path / "words.csv") as draft:
        draft.write_text("mine")
    (tmp_path / "texts").mkdir()
    (tmp_path / "link.csv").symlink_to(words)
    (tmp_path / "hard.csv").hardlink_to(words)
    inputs = [words, tmp_path / "unborn.json"]
    with (
        pytest.raises(DictembError, match="files to read"),
        writing(tmp_path / name, inputs=inputs, force=True),
    ):
        pytest.fail("The work is not begun.")


def test_a_folder_takes_no_input_with_it(tmp_path):
    write_folder(tmp_path / "out", "one")
    inputs = [tmp_path / "out/pages/one"]
    with pytest.raises(DictembError, match="files to read"):
        write_folder(tmp_path / "out", "two", inputs=inputs)
    (tmp_path / "out/mine").touch()
    with pytest.raises(DictembError, match="files to read"):
        write_folder(tmp_path / "out", "one", inputs=inputs, force=True)
    write_folder(tmp_path / "out", "two", inputs=inputs, force=True)


def test_a_folder_of_inputs_may_hold_the_commands_own_output(tmp_path):
    (tmp_path / "guide.txt").write_text("mine")
    for _ in range(2):
        with writing(tmp_path / "sheet", inputs=[tmp_path]) as draft:
            draft.write_text("ours")
    with pytest.raises(DictembError, match="files to read"):
        writing(tmp_path / "guide.txt", inputs=[tmp_path], force=True).__enter__()


def test_a_receipt_holds_only_for_the_same_sources(tmp_path):
    for _ in range(2):
        with writing(tmp_path / "copy", made_from=[tmp_path / "pets"]) as draft:
            draft.write_text("pets")
    with pytest.raises(DictembError, match=r"was made from .*pets"):
        writing(tmp_path / "copy", made_from=[tmp_path / "tools"]).__enter__()


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe\0", None])
def test_a_damaged_receipt_only_asks_for_force(tmp_path, damage):
    def write(**options):
        with writing(tmp_path / "sheet", **options) as draft:
            draft.write_text("ours")

    write()
    (receipt := outputs._receipt(tmp_path / "sheet")).unlink()
    receipt.mkdir() if damage is None else receipt.write_bytes(damage)
    with pytest.raises(DictembError, match="--force"):
        write()
    write(force=True)
    if damage is not None:
        write()


def test_a_killed_commands_draft_goes_and_a_running_ones_stays(tmp_path):
    code = (
        "import sys, pathlib; from dictemb.storage.outputs import writing\n"
        "with writing(pathlib.Path(sys.argv[1])) as draft: draft.touch(); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, tmp_path / "slow"], **pipes) as slow:
        slow.stdout.readline()
        write_folder(tmp_path / "out", "one")
        assert len(list(tmp_path.glob(".partial-*"))) == 1
        slow.kill()
    # These have no note, as if they were of another machine.
    (old := tmp_path / ".partial-00000000-out").touch()
    (tmp_path / ".partial-11111111-out").touch()
    os.utime(old, (0, 0))
    write_folder(tmp_path / "out", "two")
    assert listed(tmp_path) == [".partial-11111111-out", "out/pages/two"]

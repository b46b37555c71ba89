import os
import stat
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

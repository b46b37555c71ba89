"""Only media from inside the dictionary's own folder or archive is published, and only as media."""

import io
import shutil
import wave
import zipfile

import pytest
from PIL import Image

from dictemb.dictionaries.companions import Companions
from dictemb.web.media import SIDE, Library
from tests.web.village import PLACE, photo, sound


@pytest.fixture
def folder(tmp_path):
    inside = tmp_path / "words"
    small = photo((30, 20))
    files = {
        "words.lift": b"<lift/>",
        "pictures/Caf\u00e9 1.jpg": small,
        "pictures/page.jpg": b"<script>alert(1)</script>",
        "pictures/drawing.svg": b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
        "pictures/cut.jpg": photo((300, 200))[:900],
        "audio/page.mp3": b"ID3\3\0\0\0\0\0\0<html><script>alert(1)</script>",
        "audio/sound.html": sound(),
        ".private/own.jpg": small,
        "../outside.jpg": small,
    }
    for name, content in files.items():
        (inside / name).parent.mkdir(parents=True, exist_ok=True)
        (inside / name).write_bytes(content)
    return inside


@pytest.fixture(params=["file", "folder", "archive"])
def library(request, folder):
    if request.param == "archive":
        shutil.make_archive(folder.parent / "export", "zip", folder.parent, "words")
    path = {"file": folder / "words.lift", "folder": folder, "archive": folder.parent / "export.zip"}
    return Library(Companions(path[request.param]))


def test_a_file_is_found_as_windows_and_fieldworks_name_it(library):
    written = [
        "Café 1.jpg",
        "pictures\\cafe\u0301 1.JPG",
        "./pictures/Caf%C3%A9%201.jpg",
        "C:\\Users\\Ana\\My Project\\Pictures\\Café 1.jpg",
        "file:///C:/Ana/Pictures/Café 1.jpg",
    ]
    assert len({library.item(path, "word").name for path in written}) == 1
    assert library.item("sound.html", "word").name.endswith(".wav")
    assert not library.notes()


def test_nothing_from_outside_and_nothing_that_runs_is_published(library, folder):
    outside = ["../outside.jpg", "pictures/../../outside.jpg", "..\\outside.jpg", "%2e%2e/outside.jpg"]
    outside += [str(folder.parent / "outside.jpg"), ".private/own.jpg", "a\0b", "x" * 5000, "pictures", ""]
    refused = [*outside, "page.jpg", "drawing.svg", "cut.jpg", "page.mp3", "words.lift"]
    assert [path for path in refused if library.item(path, "word")] == []
    assert library.names() == []
    (note,) = library.notes()
    assert note.startswith(
        f"Sounds and pictures left out: {len(refused)}.\n  ../outside.jpg (word): it is missing"
    )


def test_a_link_must_stay_inside(folder):
    (folder / "out.jpg").symlink_to(folder.parent / "outside.jpg")
    (folder / "up").symlink_to(folder.parent)
    (folder / "hidden.jpg").symlink_to(folder / ".private/own.jpg")
    (folder / "in.jpg").symlink_to(folder / "pictures/Café 1.jpg")
    library = Library(Companions(folder / "words.lift"))
    paths = ["out.jpg", "up/outside.jpg", "hidden.jpg", "in.jpg"]
    assert [path for path in paths if library.item(path, "word")] == ["in.jpg"]


def published(folder, content):
    (folder / "file").write_bytes(content)
    library = Library(Companions(folder / "words.lift"))
    item = library.item("file", "word")
    return item, library.content(item.name)


def test_a_photo_is_shrunk_and_turned_upright_and_loses_its_place(folder):
    original = photo()
    assert Image.open(io.BytesIO(original)).getexif().get_ifd(0x8825)
    item, content = published(folder, original)
    image = Image.open(io.BytesIO(content))
    assert image.size == item.size == (SIDE * 2 // 3, SIDE)
    assert not image.getexif()
    assert PLACE.encode() not in content


@pytest.mark.parametrize(
    ("mode", "kind"), [("1", "BMP"), ("P", "GIF"), ("I;16", "TIFF"), ("CMYK", "JPEG"), ("LA", "PNG")]
)
def test_a_picture_of_any_depth_is_published(folder, mode, kind):
    Image.new(mode, (8, 4)).save(saved := io.BytesIO(), kind)
    assert published(folder, saved.getvalue())[0].size == (8, 4)


def test_a_recording_loses_its_tags_and_keeps_its_sound(folder):
    def box(kind, body):
        return (len(body) + 8).to_bytes(4) + kind + body

    place = PLACE.encode()
    _, content = published(folder, sound() + b"LIST" + len(place).to_bytes(4, "little") + place)
    assert (content, wave.open(io.BytesIO(content)).getnframes()) == (sound(), 16000)  # noqa: SIM115
    frames = b"\xff\xfb\x90\x00" + bytes(400)
    assert published(folder, b"ID3\3\0\0\0\0\0" + bytes([len(place)]) + place + frames)[1] == frames
    movie = box(b"ftyp", b"M4A ") + box(b"moov", box(b"udta", place)) + box(b"mdat", b"sound")
    item, content = published(folder, movie)
    assert (item.kind, place in content, content.index(b"sound")) == ("audio", False, movie.index(b"sound"))


def test_a_workbooks_media_lies_beside_it(folder):
    with zipfile.ZipFile(folder / "words.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "")
    assert Library(Companions(folder / "words.xlsx")).item("Café 1.jpg", "word")

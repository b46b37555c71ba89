"""The quick way to tell UTF-8, against chardet."""

import pytest

from dictemb.dictionaries.io import encodings

TEXT = "word,definition\ncafé,a place for coffee – and crème brûlée\nдом,a house\n"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"word,definition\n",
        TEXT.encode(),
        TEXT.encode()[:-10],
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("cp1252", "ignore"),
        "word,definition\ncoffee,café".encode("cp1252"),
        f'<?xml version="1.0" encoding="UTF-8"?><a>{TEXT}</a>'.encode(),
        f'<meta charset="windows-1252">{TEXT}'.encode(),
    ],
)
def test_the_encoding_is_the_one_that_chardet_gives(content, tmp_path, monkeypatch):
    (path := tmp_path / "file").write_bytes(content)
    quick = encodings.encoding_of(path)
    monkeypatch.setattr(encodings, "_is_plain_utf8", lambda sample: False)
    assert quick == encodings.encoding_of(path)

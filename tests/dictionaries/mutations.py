"""Seeded damage to our own small files. Each must give entries or our own error."""

import bz2
import gzip
import io
import json
import lzma
import random
import re
import zipfile
from functools import cache

from dictemb.dictionaries.entry import to_record
from dictemb.errors import DictembError
from tests.dictionaries import writers
from tests.dictionaries.support import CASES, DOCUMENTS, FILES, WORDNET, WRITERS, load, save

ROWS = [("café", "a small restaurant"), ("tea", 'a "hot" drink, or a meal'), ("猫", "cat")]
SPLINTERS = [
    *(bytes([byte]) for byte in b"\"',;\t\n\r\\<>/&[]{}:|=-0\0\xff\xc3"),
    *(b"null", b"NaN", b"true", b"[]", b"{}", b'""', b"-1", b"1e999", b"9" * 30, b"\\ud800", b"&#0;", b"&x;"),
    *(
        b"\n## ",
        b"**",
        b"\n: ",
        b"\n- ",
        b" &a ",
        b" *a",
        b"<<: ",
        b"@en",
        b"^^",
        b"(",
        b"`",
        b"#",
        b"\n[Term]",
    ),
    *(
        *(
            b"\n.. a::",
            b"\n   ",
            b"\n===",
            b"\\gls{",
            b"\\item[",
            b"$",
            b"%",
            b"<dt>",
            b"<td>",
            b"</div>",
            b"\n:::",
        ),
        b"\\lx ",
        b"\\sn",
        b"<sense>",
        b"</entry>",
        b"<entry/>",
        b"\xef\xbb\xbf",
        b"\xe2\x80\xa8",
        "²".encode(),
    ),
]
_VALUE = re.compile(rb'"[^"\n]*"|\[[^\[\]]*\]|\{[^{}]*\}|<(\w+)[^<>]*>[^<>]*</\1>|<\w+[^<>]*/>|\w+')


@cache
def originals():
    """Each is a file's bytes, or the members of an archive."""
    written = [WRITERS[name](ROWS) for name in sorted(WRITERS) if name != "xlsx"]
    with zipfile.ZipFile(io.BytesIO(WRITERS["xlsx"](ROWS))) as book:
        parts = {name: book.read(name) for name in book.namelist() if "theme" not in name}
    return [
        *(path.read_bytes() for path in sorted(FILES.iterdir())),
        *(path.read_bytes() for path in sorted(CASES.glob("*.*")) if path.suffix != ".xlsx"),
        *(text.encode() for text in written),
        *(_encoded(write(ROWS[::2])) for write in writers.WRITERS.values()),
        parts,
        writers.pages(ROWS),
        writers.word(ROWS),
        *(path.read_bytes() for path in sorted(DOCUMENTS.glob("*.*"))),
        {name: text.encode() for name, text in WORDNET.items()},
    ]


def _encoded(content):
    return content if isinstance(content, dict) else content.encode()


def mutated(seed):
    rng = random.Random(seed)
    original = rng.choice(originals())
    if isinstance(original, dict):
        name = rng.choice(sorted(original))
        content = _zipped({**original, name: _damage(rng, original[name])})
    else:
        content = _damage(rng, original)
    if rng.random() < 0.15:
        content = rng.choice([gzip.compress, bz2.compress, lzma.compress, _zipped_alone])(content)
    return _damage(rng, content) if rng.random() < 0.1 else content


def outcome(folder, seed):
    """`read` or `refused`. Anything else raises."""
    path = save(folder, mutated(seed))
    try:
        entries, _ = load(path, language="en" if seed % 4 == 0 else None, affixes=seed % 3 > 0)
    except DictembError as error:
        assert path.name in str(error) or "encoding" in str(error)
        return "refused"
    assert all(entry.word and entry.senses and all(s.definition for s in entry.senses) for entry in entries)
    json.dumps([to_record(entry) for entry in entries], ensure_ascii=False, allow_nan=False).encode()
    return "read"


def _damage(rng, content):
    for _ in range(rng.choice([1, 1, 2, 4])):
        start = rng.randrange(len(content) + 1)
        end = min(start + rng.choice([0, 1, 1, 8, 60]), len(content))
        values = list(_VALUE.finditer(content))
        new = rng.choice([b"", rng.choice(SPLINTERS), rng.randbytes(2), content[start:end] * 3])
        if values and rng.random() < 0.6:  # swapping whole values gets past the syntax, to the reader
            start, end = rng.choice(values).span()
            new = rng.choice([b"", rng.choice(SPLINTERS), rng.choice(values)[0], rng.choice(values)[0]])
        content = content[:start] + new + (b"" if rng.random() < 0.05 else content[end:])
    return content


def _zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _zipped_alone(content):
    return _zipped({"dictionary": content})

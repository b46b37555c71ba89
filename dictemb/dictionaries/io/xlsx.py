"""The two things that calamine does not do: bound a sheet's size, and show `007` as it is formatted."""

import io
import re
import zipfile

from dictemb.dictionaries import limits
from dictemb.dictionaries.reading import Reading

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)><(?!/)')
_PADDING = re.compile(rb'<numFmt (?=[^<>]*numFmtId="(\d+)")[^<>]*formatCode="(0{2,30})"')
_STYLE = re.compile(rb'<xf (?:[^<>]*numFmtId="(\d+)")?')
_STYLED_NUMBER = re.compile(rb'<c (r="\w+" s="(\d+)")(?: t="n")?><v>(\d+)</v>')


def prepared(reading: Reading, content: io.BytesIO) -> io.BytesIO:
    if content.getbuffer()[:2] != b"PK":
        return io.BytesIO(content.getvalue())
    archive = zipfile.ZipFile(content)
    expanded = sum(member.file_size for member in archive.infolist())
    limits.check_expansion(reading.path, reading.path.stat().st_size, expanded, limits.MAX_WORKBOOK)
    parts = {
        name: archive.read(name)
        for name in archive.namelist()
        if name.endswith((".xml", ".rels", "mimetype"))
    }
    widths = _padded_styles(parts.get("xl/styles.xml", b""))

    def as_text(cell: re.Match[bytes]) -> bytes:
        width = widths.get(int(cell[2]))
        return b'<c %s t="str"><v>%s</v>' % (cell[1], cell[3].zfill(width)) if width else cell[0]

    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as unpacked:
        for name, part in parts.items():
            _check_size(reading, part)
            unpacked.writestr(name, _STYLED_NUMBER.sub(as_text, part) if widths else part)
    copy.seek(0)
    return copy


def _padded_styles(styles: bytes) -> dict[int, int]:
    """The number of digits that each such style shows."""
    padding = dict(_PADDING.findall(styles))
    formats = _STYLE.findall(styles.partition(b"<cellXfs")[2])
    return {style: len(padding[code]) for style, code in enumerate(formats) if code in padding}


def _check_size(reading: Reading, sheet: bytes) -> None:
    """calamine allocates every cell up to the last, so one far away would end the process."""
    cells = _FILLED_CELL.findall(sheet)
    letters = max({column for column, _ in cells}, key=lambda column: (len(column), column), default=b"")
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters[:4])))
    height = max((int(row) for _, row in cells), default=0)
    if width * height > limits.MAX_CELLS:
        raise reading.error(
            None,
            f"a sheet has values as far as column {letters.decode()} and row {height:,}, past the "
            f"limit of {limits.MAX_CELLS:,} cells. Clear the stray cells, or save the table as CSV.",
        )

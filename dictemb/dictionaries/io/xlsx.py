"""What calamine does not read of Excel's format: a sheet's size beforehand, and `007` as it is formatted."""

import re

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)><(?!/)')
_PADDING = re.compile(rb'<numFmt (?=[^<>]*numFmtId="(\d+)")[^<>]*formatCode="(0{2,30})"')
_STYLE = re.compile(rb'<xf (?:[^<>]*numFmtId="(\d+)")?')
_STYLED_NUMBER = re.compile(rb'<c (r="\w+" s="(\d+)")(?: t="n")?><v>(\d+)</v>')


def with_zeros(parts: dict[str, bytes]) -> dict[str, bytes]:
    """`parts` are the archive's files."""
    widths = _padded_styles(parts.get("xl/styles.xml", b""))

    def as_text(cell: re.Match[bytes]) -> bytes:
        width = widths.get(int(cell[2]))
        return b'<c %s t="str"><v>%s</v>' % (cell[1], cell[3].zfill(width)) if width else cell[0]

    return {name: _STYLED_NUMBER.sub(as_text, part) for name, part in parts.items()} if widths else parts


def size(sheet: bytes) -> tuple[int, int]:
    """The height and the width, as far as the last value."""
    cells = _FILLED_CELL.findall(sheet)
    letters = max({column for column, _ in cells}, key=lambda column: (len(column), column), default=b"")
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters[:4])))
    return max((int(row) for _, row in cells), default=0), width


def _padded_styles(styles: bytes) -> dict[int, int]:
    """The number of digits that each such style shows."""
    padding = dict(_PADDING.findall(styles))
    formats = _STYLE.findall(styles.partition(b"<cellXfs")[2])
    return {style: len(padding[code]) for style, code in enumerate(formats) if code in padding}

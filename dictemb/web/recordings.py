"""Sound and video files, known by their content so that no other file can pass for one."""

import re
from collections.abc import Iterator
from typing import Literal

Recording = tuple[Literal["audio", "video"], str, bytes]  # its kind, its suffix and its content

_SOUNDS = {
    ".ogg": re.compile(b"OggS\0"),
    ".flac": re.compile(b"fLaC"),
    ".aac": re.compile(b"\xff[\xf0\xf1\xf8\xf9]"),
    ".mp3": re.compile(b"\0*\xff[\xe2\xe3\xf2-\xf5\xfa-\xfd]"),
}
_PHOTOS = (b"heic", b"heix", b"mif1", b"avif")  # which have the same container as MP4


def recording(content: bytes) -> Recording | None:
    """Without the tags in which a phone or a recorder notes the place. None if it is no recording."""
    if content[:4] == b"RIFF" and content[8:12] == b"WAVE":
        return "audio", ".wav", _bare_wave(content)
    if content[4:8] == b"ftyp" and content[8:12] not in _PHOTOS:
        bare = _bare_mp4(content)
        return (
            ("video", ".mp4", bare)
            if re.search(b"hdlr.{8}vide", bare, re.DOTALL)
            else ("audio", ".m4a", bare)
        )
    if content[:4] == b"\x1a\x45\xdf\xa3":
        return "video" if re.search(b"V_(VP|AV1|MPEG)", content[:4096]) else "audio", ".webm", content
    if content[:3] == b"ID3":
        content = content[10 + sum(byte << 7 * place for place, byte in enumerate(content[9:5:-1])) :]
    suffix = next((suffix for suffix, start in _SOUNDS.items() if start.match(content)), None)
    return ("audio", suffix, content) if suffix else None


def _bare_wave(content: bytes) -> bytes:
    kept, at = [b"WAVE"], 12
    while at + 8 <= len(content):
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        # A recorder that was cut off never wrote the size of its sound.
        end = len(content) if content[at : at + 8] == b"data\0\0\0\0" else at + 8 + size + size % 2
        if content[at : at + 4] in (b"fmt ", b"fact", b"data"):
            kept.append(content[at:end])
        at = end
    return b"".join([b"RIFF", sum(map(len, kept)).to_bytes(4, "little"), *kept])


def _bare_mp4(content: bytes) -> bytes:
    """Tags are blanked and not cut out, since the file refers to its own parts by their places."""
    bare, spans = bytearray(content), [(0, len(content))]
    for span in spans:
        for kind, start, end in _boxes(content, *span):
            if kind in (b"udta", b"meta", b"uuid"):
                bare[start + 4 : end] = b"free".ljust(end - start - 4, b"\0")
            elif kind in (b"moov", b"trak"):
                spans.append((start + 8, end))
    return bytes(bare)


def _boxes(content: bytes, at: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    while at + 8 <= end:
        size = int.from_bytes(content[at : at + 4])
        size = int.from_bytes(content[at + 8 : at + 16]) if size == 1 else size or end - at
        if size < 8:
            return
        yield content[at + 4 : at + 8], at, min(at + size, end)
        at += size

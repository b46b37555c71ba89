"""The sounds and pictures that public entries name, made fit to publish."""

import hashlib
import io
import re
import tempfile
import warnings
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import PurePosixPath
from threading import Lock
from typing import IO, TYPE_CHECKING, Literal
from urllib.parse import unquote

from dictemb.dictionaries.companions import Companions
from dictemb.dictionaries.limits import MB
from dictemb.errors import DictembError, explain
from dictemb.web.recordings import recording

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURE, MAX_RECORDING = 64 * MB, 25 * MB  # the second is the least that a common host allows a file
MAX_PIXELS = 120_000_000
SIDE = 960
LISTED = 10
# Pillow reads more, but hands some to other programs. SVG is no picture here, as it can hold scripts.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")
# Where FieldWorks, WeSay, Toolbox and Lexique Pro keep what an entry names without its folder.
_FOLDERS = ("audio", "pictures", "AudioVisual", "sound", "sounds", "images", "media", "others")
_ABSOLUTE = re.compile(r"/|[a-zA-Z]:/")

Kind = Literal["img", "audio", "video"]


@dataclass(frozen=True)
class Item:
    kind: Kind
    name: str  # its address from the site's root, which tells nothing of the owner's folders
    size: tuple[int, int] | None = None  # of a picture


class Library:
    """Converts each file once. The results wait in a temporary file, since they may not fit in memory."""

    def __init__(self, files: Companions | None) -> None:
        self._files, self._turn = files, Lock()
        self._items: dict[tuple[str, object], Item] = {}
        self._spans: dict[str, tuple[int, int]] = {}
        self._spool: IO[bytes] | None = None
        self._problems: dict[str, str] = {}

    def item(self, written: str, word: str) -> Item | None:
        """None for a file that cannot be published, which `notes` then reports."""
        with self._turn:
            try:
                return self._item(written)
            except (DictembError, OSError) as error:
                cause = explain(error) if isinstance(error, OSError) else error
                self._problems.setdefault(written, f"{written} ({word}): {cause}")
                return None

    def content(self, name: str) -> bytes | None:
        with self._turn:
            if self._spool is None or name not in self._spans:
                return None
            start, size = self._spans[name]
            self._spool.seek(start)
            return self._spool.read(size)

    def names(self) -> list[str]:
        return list(self._spans)

    def held(self) -> AbstractContextManager[None]:
        return self._files.held() if self._files else nullcontext()

    def notes(self) -> list[str]:
        if not (problems := list(self._problems.values())):
            return []
        if self._files is None:
            return [
                f"Sounds and pictures left out, as a model holds none: {len(problems):,}. "
                "To publish them, give the dictionary's own file."
            ]
        more = [f"  and {len(problems) - LISTED:,} more"] * (len(problems) > LISTED)
        lines = [f"  {problem}" for problem in problems[:LISTED]]
        return ["\n".join([f"Sounds and pictures left out: {len(problems):,}.", *lines, *more])]

    def _item(self, written: str) -> Item:
        files = self._files
        if files is None or not (found := next(filter(None, map(files.find, _places(written))), None)):
            raise DictembError("it is missing from the dictionary's folder or archive")
        if (key := (found, files.stamp(found))) not in self._items:
            content = files.read(found, MAX_PICTURE)
            kind: Kind
            if sound := recording(content):
                (kind, suffix, content), size = sound, None
                if len(content) > MAX_RECORDING:
                    raise DictembError(f"it is larger than {MAX_RECORDING // MB} MB")
            else:
                image = picture(content, SIDE)
                (suffix, content), kind, size = packed(image), "img", image.size
            name = f"media/{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
            self._keep(name, content)
            self._items[key] = Item(kind, name, size)
        return self._items[key]

    def _keep(self, name: str, content: bytes) -> None:
        if self._spool is None:
            self._spool = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._spool.close)
        if name not in self._spans:
            self._spans[name] = self._spool.seek(0, io.SEEK_END), self._spool.write(content)


def picture(content: bytes, side: int) -> "Image":
    """Upright, at most `side` across, and with nothing but its pixels: no place, date or camera."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
            image.draft(None, (2 * side, 2 * side))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if image.mode.startswith("I"):  # a scan with 16 bits of grey
                image = image.point(lambda value: value / 256)
            image = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
            image.thumbnail((side, side))
    except Image.DecompressionBombError:
        raise DictembError(f"it has more than {MAX_PIXELS // 10**6} million pixels") from None
    except (OSError, ValueError, SyntaxError):
        raise DictembError(
            "it is damaged, or of a kind that is not published; save a picture as JPEG or PNG, a sound as MP3"
        ) from None
    return Image.frombytes(image.mode, image.size, image.tobytes())


def packed(image: "Image") -> tuple[str, bytes]:
    """A suffix and the content. Drawings stay sharp, and photographs become small."""
    is_drawing = image.getcolors(256) is not None
    has_holes = image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
    stream = io.BytesIO()
    if is_drawing or has_holes:
        image.save(stream, "PNG")
    else:
        image.convert("RGB").save(stream, "JPEG", quality=78, optimize=True, progressive=True)
    return ".png" if is_drawing or has_holes else ".jpg", stream.getvalue()


def _places(written: str) -> Iterator[str]:
    """Where the file may lie, from the dictionary's own. `Companions` refuses any place outside."""
    for path in dict.fromkeys([written, unquote(written)]):
        path = re.sub(r"^file:(//)?", "", path.strip().replace("\\", "/"))
        if _ABSOLUTE.match(path):
            # A path on its author's machine names a file here only if the last folder came along.
            yield "/".join(PurePosixPath(path).parts[-2:])
        else:
            yield path
            yield from (f"{folder}/{path}" for folder in _FOLDERS if ".." not in path.split("/"))

"""A model folder's manifest, and checked access to the files that it lists."""

import errno
import json
import math
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictemb.errors import DictembError
from dictemb.storage.open_files import OpenFile

FORMAT = "dictemb-model"
VERSION = 3
MANIFEST = "model.json"
MAX_MANIFEST_BYTES = 16 << 20
# Names never come from the manifest, so a model cannot point outside its folder.
FILES = (
    "words.json",
    "vectors.safetensors",
    "senses.safetensors",
    "entries.jsonl",
    "index.json",
    "index.safetensors",
    "forms.json",
    "embedder.json",
    "embedder.safetensors",
)
ENTRIES, PACKED_ENTRIES = "entries.jsonl", "entries.jsonl.gz"  # A compact model has the second instead.
_DTYPES = {"BOOL": "?"} | {
    f"{kind.upper()}{8 * size}": f"<{kind}{size}" for kind in "fiu" for size in (1, 2, 4, 8)
}


def write_json(path: Path, value: Any) -> None:
    path.write_bytes(json.dumps(value, separators=(",", ":")).encode())


def write_tensors(path: Path, tensors: Mapping[str, NDArray]) -> None:
    from safetensors import SafetensorError
    from safetensors.numpy import save_file

    path.touch()
    mode = path.stat().st_mode
    try:
        save_file({name: np.asarray(array, order="C") for name, array in tensors.items()}, str(path))
    except SafetensorError as error:
        # The library reports a failed write as text, without the system's error number.
        full = any(sign in str(error).lower() for sign in ("space", "quota"))
        raise OSError(errno.ENOSPC if full else errno.EIO, str(error)) from None
    path.chmod(mode)  # Some of its releases leave the file readable by its owner alone.


def seal(path: Path, fields: dict[str, Any], measured: Mapping[str, object] | None = None) -> None:
    """Write the manifest of a folder that holds all of `FILES`, of which some are `measured` already."""
    files = {
        name: (measured or {}).get(name) or _measure(OpenFile(path / name)) for name in _file_names(fields)
    }
    manifest = json.loads(json.dumps({"format": FORMAT, "version": VERSION, **fields, "files": files}))
    (path / MANIFEST).write_bytes(json.dumps({**manifest, "crc32": _crc(manifest)}, indent=1).encode())


class Folder:
    """Opens and checks every file at once, and reads a part only when it is asked for."""

    def __init__(self, path: Path) -> None:
        self.path = _locate(path)
        self.manifest = self._read_manifest()
        names = _file_names(self.manifest)
        if missing := [name for name in names if not (self.path / name).is_file()]:
            raise self.damaged(f"{missing[0]} is missing")
        self._open = {name: OpenFile(self.path / name) for name in names}
        self._layouts: dict[str, tuple[int, dict[str, Any]]] = {}
        for name, file in self._open.items():
            if _measure(file) != self.manifest["files"].get(name):
                raise self.damaged(f"{name} has been cut short or altered since it was saved")

    def read(self, name: str, start: int = 0, stop: int | None = None) -> NDArray[np.uint8]:
        file = self._open[name]
        start, stop = int(start), file.size if stop is None else int(stop)
        if not 0 <= start <= stop <= file.size:
            raise self.damaged(f"{name} is shorter than its index says")
        content = np.empty(stop - start, np.uint8)
        file.fill(content.data, start)
        if file.changed():
            raise DictembError(
                f"The model in {self.path} has changed since it was opened. Open it again, or restart."
            )
        return content

    def json(self, name: str, start: int = 0, stop: int | None = None) -> Any:
        try:
            return json.loads(self.read(name, start, stop).tobytes())
        except (ValueError, RecursionError):
            raise self.damaged(f"{name} is not valid JSON") from None

    def names(self, name: str) -> list[str]:
        return sorted(self._layout(name)[1].keys() - {"__metadata__"})

    def tensor(self, name: str, key: str, rows: slice | None = None) -> NDArray:
        """The safetensors library would map the file, and so die if another is copied over it."""
        body, layout = self._layout(name)
        try:
            dtype, shape = np.dtype(_DTYPES[layout[key]["dtype"]]), layout[key]["shape"]
            start, stop = (body + offset for offset in layout[key]["data_offsets"])
            if rows is not None:
                chosen, size = range(shape[0])[rows], math.prod(shape[1:]) * dtype.itemsize
                start += chosen.start * size
                stop, shape = start + len(chosen) * size, [len(chosen), *shape[1:]]
            return self.read(name, start, stop).view(dtype).reshape(shape)
        except (LookupError, TypeError, ValueError):
            raise self.damaged(f"{name} has no readable array '{key}'") from None

    def _layout(self, name: str) -> tuple[int, dict[str, Any]]:
        """Where the numbers of a safetensors file start, and its header."""
        if name not in self._layouts:
            body = 8 + int.from_bytes(self.read(name, 0, 8).tobytes(), "little")
            if not isinstance(header := self.json(name, 8, body), dict):
                raise self.damaged(f"{name} cannot be read")
            self._layouts[name] = body, header
        return self._layouts[name]

    def damaged(self, cause: str) -> DictembError:
        return DictembError(
            f"The model in {self.path} is damaged: {cause}. Copy it again, or train it again."
        )

    def _read_manifest(self) -> dict[str, Any]:
        with (self.path / MANIFEST).open("rb") as stream:
            try:
                manifest = json.loads(stream.read(MAX_MANIFEST_BYTES))
            except (ValueError, RecursionError):
                raise self.damaged(f"{MANIFEST} is not valid JSON") from None
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise DictembError(
                f"{self.path} is not a dictemb model: its {MANIFEST} is another program's, or is damaged. "
                "Give a run folder of `python -m dictemb.train`, or its model/ folder."
            )
        version = manifest.get("version")
        if isinstance(version, int) and version > VERSION:
            raise DictembError(
                f"The model in {self.path} has format version {version}, which is newer than this dictemb "
                f"reads ({VERSION}). Upgrade dictemb."
            )
        if manifest.pop("crc32", None) != _crc(manifest) or not isinstance(manifest.get("files"), dict):
            raise self.damaged(f"{MANIFEST} has been altered since it was saved")
        return manifest


def is_model(path: Path) -> bool:
    """Whether this is meant as a model or run folder, though it may be damaged or unfinished."""
    signs = (MANIFEST, f"model/{MANIFEST}", "vectors.safetensors", "model/vectors.safetensors", "config.yaml")
    return path.is_dir() and (any((path / sign).exists() for sign in signs) or not any(path.iterdir()))


def holds_only_a_model(path: Path) -> bool:
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        names = {file.name for file in path.iterdir()}
        return manifest["format"] == FORMAT and names <= {MANIFEST, *manifest["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _locate(path: Path) -> Path:
    for folder in (path, path / "model"):
        if (folder / MANIFEST).is_file():
            return folder
    if not path.exists():
        cause = "does not exist"
    elif not path.is_dir():
        cause = "is a file, not a model folder"
    elif any((folder / name).exists() for folder in (path, path / "model") for name in FILES):
        cause = f"holds a damaged model, whose {MANIFEST} is missing"
    elif (path / "config.yaml").exists() and not (path / "metrics.json").exists():
        cause = f"is a run that did not finish (`python -m dictemb.train resume={path}` continues it)"
    else:
        cause = f"holds no dictemb model, as it has neither {MANIFEST} nor model/{MANIFEST}"
    raise DictembError(f"{path} {cause}. Give a finished run's folder, or its model/ folder.")


def _file_names(manifest: dict[str, Any]) -> list[str]:
    return [PACKED_ENTRIES if name == ENTRIES and manifest.get("compact") else name for name in FILES]


def _measure(file: OpenFile) -> dict[str, int]:
    return {"bytes": file.size, "crc32": file.crc32()}


def _crc(manifest: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest, sort_keys=True).encode())

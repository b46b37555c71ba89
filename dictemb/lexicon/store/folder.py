"""A model folder's manifest, and checked access to the files that it lists."""

import errno
import json
import mmap
import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from dictemb.errors import DictembError

FORMAT = "dictemb-model"
VERSION = 1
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


def write_json(path: Path, value: Any) -> None:
    path.write_bytes(json.dumps(value, separators=(",", ":")).encode())


def write_tensors(path: Path, tensors: Mapping[str, NDArray]) -> None:
    path.touch()
    mode = path.stat().st_mode
    try:
        save_file({name: np.asarray(array, order="C") for name, array in tensors.items()}, str(path))
    except SafetensorError as error:
        # The library reports a failed write as text, without the system's error number.
        full = any(sign in str(error).lower() for sign in ("space", "quota"))
        raise OSError(errno.ENOSPC if full else errno.EIO, str(error)) from None
    path.chmod(mode)  # Some of its releases leave the file readable by its owner alone.


def seal(path: Path, fields: dict[str, Any]) -> None:
    """Write the manifest of a folder that holds all of `FILES`."""
    files = _measure_all(path)
    manifest = json.loads(json.dumps({"format": FORMAT, "version": VERSION, **fields, "files": files}))
    (path / MANIFEST).write_bytes(json.dumps({**manifest, "crc32": _crc(manifest)}, indent=1).encode())


class Folder:
    """Checks and maps every file at once, and parses one only when it is asked for."""

    def __init__(self, path: Path) -> None:
        self.path = _locate(path)
        self.manifest = self._read_manifest()
        if missing := [name for name in FILES if not (self.path / name).is_file()]:
            raise self.damaged(f"{missing[0]} is missing")
        self._open: dict[str, Any] = {}
        for name, found in _measure_all(self.path).items():
            file = self.path / name
            if found != self.manifest["files"].get(name):
                raise self.damaged(f"{name} has been cut short or altered since it was saved")
            try:
                self._open[name] = safe_open(str(file), "np") if name.endswith("tensors") else _map(file)
            except SafetensorError as error:
                raise self.damaged(f"{name} cannot be read ({error})") from None

    def json(self, name: str, start: int = 0, stop: int | None = None) -> Any:
        try:
            return json.loads(self._open[name][start:stop])
        except (ValueError, RecursionError):
            raise self.damaged(f"{name} is not valid JSON") from None

    def names(self, name: str) -> list[str]:
        return list(self._open[name].keys())

    def tensor(self, name: str, key: str, rows: slice | None = None) -> NDArray:
        try:
            return self._open[name].get_tensor(key) if rows is None else self._open[name].get_slice(key)[rows]
        except (SafetensorError, TypeError):
            raise self.damaged(f"{name} has no readable array '{key}'") from None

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
    names = {file.name for file in path.iterdir()}
    return {MANIFEST, "vectors.safetensors"} <= names <= {MANIFEST, *FILES}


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


def _map(path: Path) -> mmap.mmap | bytes:
    with path.open("rb") as stream:
        return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) if path.stat().st_size else b""


def _measure_all(folder: Path) -> dict[str, dict[str, int]]:
    with ThreadPoolExecutor(4) as pool:
        return dict(zip(FILES, pool.map(_measure, [folder / name for name in FILES]), strict=True))


def _measure(path: Path) -> dict[str, int]:
    crc, block = 0, memoryview(bytearray(1 << 18))
    with path.open("rb", buffering=0) as stream:
        while size := stream.readinto(block):
            crc = zlib.crc32(block[:size], crc)
        return {"bytes": stream.tell(), "crc32": crc}


def _crc(manifest: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest, sort_keys=True).encode())

"""ONNX Runtime Web, which runs the encoder in the browser."""

import tarfile
from dataclasses import dataclass
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.storage.cache import file_digest
from dictemb.storage.downloads import fetch

PACKAGE, VERSION = "onnxruntime-web", "1.31.1"
URL = f"https://registry.npmjs.org/{PACKAGE}/-/{PACKAGE}-{VERSION}.tgz"
SHA256 = "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c"
FILES = ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm")


@dataclass(frozen=True)
class Runtime:
    script: bytes
    wasm: bytes


def downloaded() -> Runtime:
    try:
        path = fetch(f"runtime/{PACKAGE}-{VERSION}.tgz", URL, SHA256, "35 MB")
    except DictembError as error:
        raise DictembError(
            f"{error} Or run `npm install {PACKAGE}@{VERSION}`, and give --runtime node_modules."
        ) from None
    # A file that was put there by hand has not been checked yet, and the site's readers will run it.
    if file_digest(path) != SHA256:
        raise DictembError(f"{path} has the wrong checksum. Delete it, so that it is downloaded again.")
    with tarfile.open(path) as archive:
        return Runtime(*(archive.extractfile(f"package/{name}").read() for name in FILES))  # type: ignore[union-attr]


def installed(folder: Path) -> Runtime:
    """From a node_modules folder, the folder that holds one, or the package's own."""
    for package in (folder / PACKAGE, folder / "node_modules" / PACKAGE, folder):
        if all((package / name).is_file() for name in FILES):
            return Runtime(*((package / name).read_bytes() for name in FILES))
    raise DictembError(
        f"--runtime {folder} does not hold {PACKAGE}/{FILES[0]} and its WebAssembly file. "
        f"Run `npm install {PACKAGE}@{VERSION}`, and give the node_modules folder that it makes."
    )

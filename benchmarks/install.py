"""The light install: its size with pip, its wheels on each system, and `uv tool install`.

python -m benchmarks.install. It needs a package index.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

LITE = Path(__file__).parents[1] / "lite"
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.12", "3.13")


def run(*command, **settings):
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=usual | settings)


def main(folder):
    uv = (sys.executable, "-m", "uv", "-q", "--no-python-downloads")
    for system in SYSTEMS:
        for python in PYTHONS:
            target = f"--python-platform={system}", f"--python-version={python}"
            run(
                *uv,
                "pip",
                "compile",
                f"--group={LITE.parent}/pyproject.toml:light",
                "--only-binary=:all:",
                *target,
            )
        print(f"{system}: wheels alone resolve on Python {', '.join(PYTHONS)}")

    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run(*uv, "tool", "install", "--python", sys.executable, LITE, **places)
    run(folder / "bin/dictemb", "--help")
    print(f"uv tool install: {megabytes(folder / 'tools'):.0f} MB")

    run(sys.executable, "-m", "venv", folder / "venv")
    empty = megabytes(folder / "venv")
    run(folder / "venv/bin/pip", "install", LITE)
    size = megabytes(folder / "venv") - empty
    print(f"pip install, which also compiles every module: {size:.0f} MB")


def megabytes(folder):
    return sum(Path(at, name).lstat().st_size for at, _, names in os.walk(folder) for name in names) / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))

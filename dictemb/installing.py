"""The command that installs all of dictemb, from wherever this copy came."""

import json
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

LITE = "dictemb-lite"


def install_command(extra: str | None = None) -> str:
    """Never by the name alone: dictemb is not on PyPI, so that would find nothing, or a stranger's."""
    name, found = _installed()
    # The light package's one extra holds all the others, and leaves no second owner of the same files.
    extras = "[full]" if name == LITE else f"[{extra}]" if extra else ""
    install, source = "pip install", origin()
    if found and (found.read_text("INSTALLER") or "").strip() == "uv":
        install = "uv tool install" if Path(sys.prefix, "uv-receipt.toml").exists() else "uv pip install"
    if vcs := source.get("vcs_info"):
        below = f"#subdirectory={source['subdirectory']}" if "subdirectory" in source else ""
        return f'{install} "{name}{extras} @ {vcs["vcs"]}+{source["url"]}@{vcs["commit_id"]}{below}"'
    if "dir_info" in source:
        return f'{install} "{Path(url2pathname(urlsplit(source["url"]).path))}{extras}"'
    return f'{install} "{"./lite" if name == LITE else "."}{extras}", in a clone of the dictemb repository'


def version() -> str:
    """With the commit, where it was installed from a repository, as releases between versions differ."""
    name, found = _installed()
    commit = origin().get("vcs_info", {}).get("commit_id", "")
    return f"{name} {found.version if found else '(not installed)'}{f' ({commit[:12]})' if commit else ''}"


def origin() -> dict[str, Any]:
    """What the installer recorded. A wheel does not say where its source is."""
    _, found = _installed()
    return json.loads((found and found.read_text("direct_url.json")) or "{}")


def _installed() -> tuple[str, Distribution | None]:
    for name in (LITE, "dictemb"):
        for found in distributions(name=name):
            return name, found
    return "dictemb", None

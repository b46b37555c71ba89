"""The command that installs all of dictemb, from wherever this copy came."""

import json
from importlib.metadata import distributions
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname


def install_command(extra: str | None = None) -> str:
    """Never by the name alone: dictemb is not on PyPI, so that would find nothing, or a stranger's."""
    extras, origin = f"[{extra}]" if extra else "", _origin()
    if vcs := origin.get("vcs_info"):
        return f'pip install "dictemb{extras} @ {vcs["vcs"]}+{origin["url"]}@{vcs["commit_id"]}"'
    if "dir_info" in origin:
        folder = Path(url2pathname(urlsplit(origin["url"]).path))
        folder = folder.parent if folder.name == "lite" else folder
        return f'pip install "{folder}{extras}"'
    return f'pip install ".{extras}", in a clone of the dictemb repository'


def _origin() -> dict[str, Any]:
    """What the installer recorded. A wheel does not say where its source is."""
    for name in ("dictemb-lite", "dictemb"):
        for found in distributions(name=name):
            return json.loads(found.read_text("direct_url.json") or "{}")
    return {}

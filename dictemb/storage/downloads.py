"""Checked downloads into the data folder."""

import logging
import os
from pathlib import Path

from filelock import FileLock

from dictemb.errors import DictembError
from dictemb.progress import Progress
from dictemb.storage.atomic import atomic, remove_drafts
from dictemb.storage.cache import cache_folder, data_folder, file_digest

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
READ_SECONDS = 60


def fetch(relative: str, url: str, sha256: str | None, size: str | None = None) -> Path:
    """The file at `relative` in the data folder, downloaded first if it is missing.

    It goes to the cache if the data folder is read-only. `DICTEMB_OFFLINE=1` forbids the download.
    """
    wanted, spare = data_folder() / relative, cache_folder() / relative
    for path in (wanted, spare):
        if path.is_file():
            return path
    remedy = f"Get {url}{f' ({size})' if size else ''} and put it at {wanted}."
    if os.environ.get("DICTEMB_OFFLINE", "0") not in ("", "0"):
        raise DictembError(f"{wanted.name} is missing, and DICTEMB_OFFLINE forbids downloads. {remedy}")
    target = wanted if _can_write(wanted) else spare
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock")):
        if not target.is_file():  # another job may have been first
            remove_drafts(target)
            if size:
                log.info("Downloading %s (%s) to %s", url, size, target)
            with atomic(target) as draft:
                _download(url, draft, target.name, remedy)
                if sha256 and (found := file_digest(draft)) != sha256:
                    raise DictembError(
                        f"The download of {target.name} has the wrong checksum (SHA-256 {found}, "
                        f"expected {sha256}), so it was discarded. Try again, or: {remedy}"
                    )
    return target


def _download(url: str, draft: Path, name: str, remedy: str) -> None:
    import requests

    try:
        with requests.get(url, stream=True, timeout=(CONNECT_SECONDS, READ_SECONDS)) as response:
            response.raise_for_status()
            total = int(response.headers.get("Content-Length", 0))
            with draft.open("wb") as stream, Progress(f"Downloading {name}", total) as progress:
                for block in response.iter_content(1 << 16):
                    progress.advance(stream.write(block))
    except requests.HTTPError as error:
        raise DictembError(f"Cannot download {name}: {error}. {remedy}") from None
    except requests.RequestException:
        cause = "the connection was cut" if draft.exists() else "the server cannot be reached"
        raise DictembError(f"Cannot download {name}: {cause}. {remedy}") from None


def _can_write(path: Path) -> bool:
    folder = next(folder for folder in path.absolute().parents if folder.exists())
    # Root may write anywhere, but a folder without a write bit is meant to stay as it is.
    return os.access(folder, os.W_OK) and bool(folder.stat().st_mode & 0o222)

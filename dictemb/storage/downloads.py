"""Checked downloads into the data folder."""

from __future__ import annotations

import logging
import os
import time
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from dictemb.errors import DictembError
from dictemb.progress import Progress
from dictemb.storage.atomic import atomic, remove_drafts
from dictemb.storage.cache import cache_folder, data_folder, file_digest

if TYPE_CHECKING:
    from requests import RequestException

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
READ_SECONDS = 60
ATTEMPTS = 5
FIRST_WAIT_SECONDS = 1.0  # it doubles each time, unless the server names a wait
MAX_WAIT_SECONDS = 120
_PASSING = (408, 429, 500, 502, 503, 504)


def offline() -> bool:
    return os.environ.get("DICTEMB_OFFLINE", "0") not in ("", "0")


def fetch(relative: str, url: str, sha256: str | None, size: str | None = None) -> Path:
    """The file at `relative` in the data folder, downloaded first if it is missing.

    It goes to the cache if the data folder is read-only. `DICTEMB_OFFLINE=1` forbids the download.
    """
    wanted, spare = data_folder() / relative, cache_folder() / relative
    for path in (wanted, spare):
        if path.is_file():
            return path
    remedy = f"Get {url}{f' ({size})' if size else ''} and put it at {wanted}."
    if offline():
        raise DictembError(f"{wanted.name} is missing, and DICTEMB_OFFLINE forbids downloads. {remedy}")
    from filelock import FileLock

    target = wanted if _can_write(wanted) else spare
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock")):
        if not target.is_file():  # another job may have been first
            remove_drafts(target)
            if size:
                log.info("Downloading %s (%s) to %s", url, size, target)
            with atomic(target) as draft:
                _download(url, draft, target.name, remedy)
                _check_is_no_page(draft, url, target.name, remedy)
                if sha256 and (found := file_digest(draft)) != sha256:
                    raise DictembError(
                        f"The download of {target.name} has the wrong checksum (SHA-256 {found}, "
                        f"expected {sha256}), so it was discarded. Try again, or: {remedy}"
                    )
    return target


def _check_is_no_page(draft: Path, url: str, name: str, remedy: str) -> None:
    from dictemb.storage.network import LOGIN_PAGE, host_of, is_web_page

    with draft.open("rb") as stream:
        if is_web_page(stream.read(1000)):
            raise DictembError(
                f"Cannot download {name}: {LOGIN_PAGE.format(host=host_of(url))}. Or: {remedy}"
            )


def _download(url: str, draft: Path, name: str, remedy: str) -> None:
    """pooch has retries too, but they ignore `Retry-After` and repeat a 404."""
    from pooch import HTTPDownloader
    from requests import RequestException

    from dictemb.storage.network import obstacle

    for attempt in count(1):
        bar = _Bar(f"Downloading {name}")
        try:
            with bar:
                HTTPDownloader(bar, 1 << 16, timeout=(CONNECT_SECONDS, READ_SECONDS))(url, draft, None)
            return
        except RequestException as error:
            cause, wait = _judge(error, bar.answered, FIRST_WAIT_SECONDS * 2 ** (attempt - 1))
            cause = cause if wait is not None else obstacle(error, url) or cause
        if wait is None or wait > MAX_WAIT_SECONDS or attempt == ATTEMPTS:
            raise DictembError(f"Cannot download {name}: {cause}. {remedy}")
        log.info("Cannot download %s yet: %s. Trying again in %.0f s.", name, cause, wait)
        time.sleep(wait)


def _judge(error: RequestException, answered: bool, wait: float) -> tuple[str, float | None]:
    """The cause, and the seconds until another try. A machine with no network should learn that at once."""
    from requests import ReadTimeout
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader, ProtocolError

    if error.response is None:
        cut = answered or any(isinstance(each, ReadTimeout | ProtocolError) for each in (error, *error.args))
        return ("the connection was cut", wait) if cut else ("the server cannot be reached", None)
    cause = f"the server answers {error.response.status_code} {error.response.reason}"
    if error.response.status_code not in _PASSING:
        return cause, None
    try:
        wait = Retry().parse_retry_after(error.response.headers.get("Retry-After", ""))
    except InvalidHeader:
        return cause, wait
    return f"{cause}, and asks for a pause of {wait:.0f} s", wait


class _Bar(Progress):
    """Under the names that pooch calls."""

    answered = False

    def update(self, amount: int) -> None:
        self.answered = True
        self.advance(amount)

    def reset(self) -> None:
        self.done = 0


def _can_write(path: Path) -> bool:
    folder = next(folder for folder in path.absolute().parents if folder.exists())
    # Root may write anywhere, but a folder without a write bit is meant to stay as it is.
    return os.access(folder, os.W_OK) and bool(folder.stat().st_mode & 0o222)

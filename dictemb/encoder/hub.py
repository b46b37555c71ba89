"""Finds a pretrained encoder's files: in a folder, in Hugging Face's cache, or on its hub."""

import logging
import os
import time
from fnmatch import fnmatch
from json import JSONDecodeError
from pathlib import Path

from dictemb.storage.downloads import offline
from dictemb.storage.open_files import OpenFile
from dictemb.text.tokens import primary

log = logging.getLogger(__name__)

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MASKED = "distilbert/distilbert-base-uncased"
INFERENCE = "cross-encoder/nli-MiniLM2-L6-H768"
REVISIONS = {
    INFERENCE: "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    MASKED: "12040accade4e8a0f71eabdb258fecc2e7e948be",
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
# All that is read of those. Any other name is looked up, since a missing file would change its vectors.
PINNED_FILES = ("config.json", "tokenizer.json", "model.safetensors")
ANSWER_SECONDS = 10
MAX_WAIT_SECONDS = 60

# Of each group, the first choice that the repository has is fetched.
_WANTED = (
    [
        "config.json modules.json sentence_bert_config.json config_sentence_transformers.json "
        "[0-9]_*/config.json"
    ],
    ["model.safetensors", "model-*.safetensors model.safetensors.index.json", "pytorch_model.bin"],
    ["[0-9]_*/model.safetensors"],
    ["tokenizer.json", "tokenizer_config.json special_tokens_map.json vocab.* merges.txt *.model"],
)


class NoHubError(Exception):
    """The hub cannot be asked now."""


class NotOfferedError(ValueError):
    """The hub itself says that it has no such model for us."""


def default_model(language: str | None) -> str:
    return ENGLISH if primary(language) == "en" else MULTILINGUAL


def locate(name: str) -> Path:
    """The folder that holds the encoder `name`, `name@revision` or path, downloaded first if need be."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    if folder.is_absolute() or name.startswith(".") or name.count("/") > 1 or folder.exists():
        raise ValueError("there is no such folder")
    repository, _, revision = name.partition("@")
    revision = revision or REVISIONS.get(name, "main")
    if (local := _downloaded(repository, revision)) and is_downloaded(name):
        return local
    try:
        return _download(repository, revision)
    except (NoHubError, NotOfferedError) as error:
        if local is None or name in REVISIONS or not _has_weights(local):
            raise
        if not offline():
            log.warning("Using the copy of %s that was downloaded before, since %s.", name, error)
        return local


def is_downloaded(name: str) -> bool:
    """Whether this is one of the pinned encoders, and all of it is here."""
    local = _downloaded(name, REVISIONS[name]) if name in REVISIONS else None
    return local is not None and all((local / file).is_file() for file in PINNED_FILES)


def _has_weights(folder: Path) -> bool:
    return any(next(folder.glob(pattern), None) for choice in _WANTED[1] for pattern in choice.split()[:1])


def identity(name: str) -> object:
    """Changes whenever the encoder's files do. The hub is asked only for one that is not downloaded yet."""
    if name in REVISIONS:
        return REVISIONS[name]
    repository, _, revision = name.partition("@")
    if not Path(name).expanduser().is_dir() and (local := _downloaded(repository, revision or "main")):
        return local.name
    return content(locate(name))


def content(folder: Path) -> object:
    """A commit of the hub names its content already."""
    if folder.parent.name == "snapshots" and folder.parents[1].name.startswith("models--"):
        return folder.name
    files = sorted(path for path in (*folder.glob("*"), *folder.glob("[0-9]_*/*")) if path.is_file())
    return [
        (path.relative_to(folder).as_posix(), path.stat().st_size, OpenFile(path).crc32()) for path in files
    ]


def _downloaded(repository: str, revision: str) -> Path | None:
    from huggingface_hub.constants import HF_HUB_CACHE

    # The cache's layout is documented, and the client's own look-up is slow to import.
    home = Path(HF_HUB_CACHE, f"models--{repository.replace('/', '--')}")
    if (reference := home / "refs" / revision).is_file():
        revision = reference.read_text(encoding="ascii").strip()
    return folder if ((folder := home / "snapshots" / revision) / "config.json").is_file() else None


def _download(repository: str, revision: str) -> Path:
    if offline():
        raise NoHubError("it has not been downloaded, and DICTEMB_OFFLINE forbids downloads")
    commit, files = _listing(repository, revision)
    if "config.json" not in files:
        raise ValueError("it has no config.json")
    if not _downloaded(repository, commit):
        log.info("Downloading the sentence encoder %s. This is needed only once.", repository)
    for choices in _WANTED:
        found = ([file for file in files if any(fnmatch(file, each) for each in c.split())] for c in choices)
        for file in next(filter(None, found), []):
            _fetch(repository, file, commit)
    # Asked for by its revision, so that the client notes which commit that is, for use offline.
    return _fetch(repository, "config.json", revision).parent


def _fetch(repository: str, file: str, revision: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, file, revision=revision))
    except Exception as error:  # The client's releases use different HTTP libraries.
        detail = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise NoHubError(_obstacle(error) or f"the download of its {file} failed ({detail})") from None


def _listing(repository: str, revision: str, retries: int = 4) -> tuple[str, list[str]]:
    """Asked first, so that a machine with no network is told at once. Downloads retry for minutes."""
    from huggingface_hub import HfApi
    from huggingface_hub.errors import HFValidationError

    try:
        found = HfApi().model_info(repository, revision=revision, timeout=ANSWER_SECONDS)
    except HFValidationError:
        raise ValueError("it is neither a folder nor a name on Hugging Face") from None
    except Exception as error:
        if cause := _obstacle(error):
            raise NoHubError(cause) from None
        if (reply := getattr(error, "response", None)) is None:
            raise NoHubError(f"{_hub()} cannot be reached. Check the connection") from None
        cause, wait = f"HTTP {reply.status_code}", reply.headers.get("Retry-After", "")
        if reply.status_code in (401, 403, 404):
            if repository in REVISIONS:
                raise NoHubError(f"{_hub()} does not hand out this public model ({cause})") from None
            raise NotOfferedError(f"it is no folder, and {_hub()} does not offer it ({cause})") from None
        seconds = int(wait) if wait.isdecimal() else 2
        if not retries or seconds > MAX_WAIT_SECONDS:
            raise NoHubError(f"{_hub()} is busy ({cause}). Try again later") from None
        time.sleep(seconds)
        return _listing(repository, revision, retries - 1)
    return found.sha or revision, [file.rfilename for file in found.siblings or []]


def _obstacle(error: Exception) -> str | None:
    """What stands between us and the hub, which answers in JSON, and never with a page."""
    from huggingface_hub import constants

    from dictemb.storage.network import LOGIN_PAGE, host_of, is_web_page, obstacle

    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE forbids downloads"
    page = LOGIN_PAGE.format(host=host_of(constants.ENDPOINT))
    if isinstance(error, JSONDecodeError | UnicodeDecodeError):
        return page
    if isinstance(error, OSError) and error.filename:  # the disk's fault
        return None
    reply = getattr(error, "response", None)
    is_page = reply is not None and reply.status_code < 405 and is_web_page(reply.content)
    return page if is_page else obstacle(error, constants.ENDPOINT)


def _hub() -> str:
    from huggingface_hub import constants

    from dictemb.storage.network import host_of

    is_mirror = os.environ.get("HF_ENDPOINT")
    return f"the mirror {host_of(constants.ENDPOINT)} (HF_ENDPOINT)" if is_mirror else "Hugging Face"

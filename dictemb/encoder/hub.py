"""Finds a pretrained encoder's files: in a folder, in Hugging Face's cache, or on its hub."""

import logging
import os
import time
from fnmatch import fnmatch
from pathlib import Path

from dictemb.storage.open_files import OpenFile
from dictemb.text.tokens import primary

log = logging.getLogger(__name__)

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MASKED = "distilbert/distilbert-base-uncased"
REVISIONS = {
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
    local = _downloaded(repository, revision)
    if local and name in REVISIONS and all((local / file).is_file() for file in PINNED_FILES):
        return local
    try:
        return _download(repository, revision)
    except NoHubError:
        if local and name not in REVISIONS:
            return local
        raise
    except OSError as error:  # as the client's own errors are
        raise NoHubError(f"its download failed ({error.strerror or error})") from None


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
    if os.environ.get("DICTEMB_OFFLINE", "0") not in ("", "0"):
        raise NoHubError("it has not been downloaded, and DICTEMB_OFFLINE forbids downloads")
    from huggingface_hub import hf_hub_download

    commit, files = _listing(repository, revision)
    if "config.json" not in files:
        raise ValueError("it has no config.json")
    if not _downloaded(repository, commit):
        log.info("Downloading the sentence encoder %s. This is needed only once.", repository)
    for choices in _WANTED:
        found = ([file for file in files if any(fnmatch(file, each) for each in c.split())] for c in choices)
        for file in next(filter(None, found), []):
            hf_hub_download(repository, file, revision=commit)
    # Asked for by its revision, so that the client notes which commit that is, for use offline.
    return Path(hf_hub_download(repository, "config.json", revision=revision)).parent


def _listing(repository: str, revision: str, retries: int = 4) -> tuple[str, list[str]]:
    """Asked first, so that a machine with no network is told at once. Downloads retry for minutes."""
    from huggingface_hub import HfApi

    try:
        found = HfApi().model_info(repository, revision=revision, timeout=ANSWER_SECONDS)
    except ValueError:
        raise ValueError("it is neither a folder nor a name on Hugging Face") from None
    except Exception as error:  # The client's releases use different HTTP libraries.
        if (reply := getattr(error, "response", None)) is None:
            raise NoHubError("it has not been downloaded, and Hugging Face cannot be reached") from None
        cause, wait = f"HTTP {reply.status_code}", reply.headers.get("Retry-After", "")
        if reply.status_code in (401, 403, 404):
            raise ValueError(f"it is no folder, and Hugging Face does not offer it ({cause})") from None
        seconds = int(wait) if wait.isdecimal() else 2
        if not retries or seconds > MAX_WAIT_SECONDS:
            raise NoHubError(f"it has not been downloaded, and Hugging Face is busy ({cause})") from None
        time.sleep(seconds)
        return _listing(repository, revision, retries - 1)
    return found.sha or revision, [file.rfilename for file in found.siblings or []]

"""Where a named dictionary is: at the given path, in the data folder, on the system, or to be downloaded."""

import os
from pathlib import Path

from dictemb.dictionaries.source import check_exists
from dictemb.errors import DictembError
from dictemb.storage.cache import data_folder
from dictemb.storage.downloads import fetch

WORDNET_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
WORDNET_SHA256 = "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59"
WIKTIONARY_URL = "https://kaikki.org/dictionary/raw-wiktextract-data.jsonl.gz"
WORDNET_SYSTEM_FOLDERS = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/WordNet-3.0/dict",
    "~/nltk_data/corpora/wordnet",
    "~/nltk_data/corpora/wordnet.zip",
    "~/AppData/Roaming/nltk_data/corpora/wordnet.zip",
)
SUFFIXES = {".jsonl", ".ndjson", ".json", ".csv", ".tsv"}


def locate(name: str, path: str | None) -> Path:
    if path:
        check_exists(given := Path(path).expanduser())
        return given
    if name == "wordnet":
        return _wordnet() or fetch("wordnet/wordnet.zip", WORDNET_URL, WORDNET_SHA256, "11 MB")
    if name == "wiktionary":
        relative = "wiktionary/raw-wiktextract-data.jsonl.gz"
        return at_hand(name, "wiktionary-en") or fetch(relative, WIKTIONARY_URL, None, "about 3 GB")
    if name == "urban":
        if found := at_hand(name, "urban"):
            return found
        raise DictembError(
            "Urban Dictionary has no official dump, so it cannot be downloaded. Put your copy "
            f"(such as urban.jsonl.gz or urban.csv) in {data_folder() / 'urban'}, "
            "or set dictionary.path=FILE."
        )
    raise DictembError(f"The dictionary {name!r} needs a file. Set dictionary.path=FILE.")


def _wordnet() -> Path | None:
    own = data_folder() / "wordnet"
    places = [own, own / "dict", own / "wordnet.zip", os.environ.get("WNSEARCHDIR"), *WORDNET_SYSTEM_FOLDERS]
    for place in filter(None, places):
        path = Path(place).expanduser()
        if (path if path.suffix == ".zip" else path / "data.noun").is_file():
            return path
    return None


def at_hand(name: str, usual: str) -> Path | None:
    """The file with the usual name, or else the only dictionary file, in its data folder."""
    folder = data_folder() / name
    files = sorted(path for path in folder.glob("[!.]*") if SUFFIXES.intersection(path.suffixes))
    if preferred := [path for path in files if path.name.startswith(f"{usual}.")]:
        return preferred[0]
    if len(files) > 1:
        names = ", ".join(path.name for path in files)
        raise DictembError(
            f"{folder} holds several dictionaries ({names}). Pick one with dictionary.path=FILE."
        )
    return files[0] if files else None

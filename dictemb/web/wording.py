"""The page's own words, in each language that ships with dictemb or that the owner adds."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dictemb.dictionaries.languages import short_code
from dictemb.errors import DictembError
from dictemb.web.markup import direction

SHIPPED = Path(__file__).parent / "languages"
ENGLISH = "en"
VERSION = 1
MAX_BYTES = 1 << 20
_PLURAL = re.compile(r"_(?:zero|one|two|few|many)$")
_BLANK = re.compile(r"\{(\w+)\}")

Phrases = dict[str, Any]  # by key, with `model_translated` and `dir`


class Wording:
    def __init__(self, files: Iterable[Path], chosen: str | None, usual: str | None) -> None:
        """The page's language is the one `chosen`, or else the `usual` one if there are words for it."""
        self.languages = {path.stem: _read(path) for path in sorted(SHIPPED.glob("*.toml"))}
        for path in files:
            if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]+)*", path.stem):
                raise DictembError(
                    f"{path} must be named by its language's code, such as sw.toml. Rename it."
                )
            phrases = _checked(path, _read(path), self.languages[ENGLISH])
            self.languages[path.stem] = self.languages.get(path.stem, {}) | phrases
            if "language_name" not in self.languages[path.stem]:
                raise DictembError(
                    f'{path} does not name its language. Add a line such as language_name = "Kiswahili".'
                )
        for phrases in self.languages.values():
            phrases["dir"] = direction(phrases["language_name"]) or "ltr"
        offered = (code for code in (chosen or usual, short_code(chosen or usual)) if code in self.languages)
        if (found := next(offered, None)) is None and chosen:
            raise DictembError(
                f"interface_language is {chosen!r}, and the page has no words in it. "
                f"Choose from {', '.join(self.languages)}, or name its file under interface_files."
            )
        self.language = found or ENGLISH
        self.phrases = self.languages[ENGLISH] | self.languages[self.language]

    def say(self, key: str, n: int | None = None, **blanks: str) -> str:
        """In the page's language, for readers without JavaScript."""
        own = self.languages[self.language] if key in self.languages[self.language] else self.phrases
        phrase: str = (n == 1 and own.get(f"{key}_one")) or own[key]
        number = f"{n or 0:,}" if self.language == ENGLISH else str(n)
        return _BLANK.sub(lambda blank: number if blank[1] == "n" else blanks[blank[1]], phrase)

    def index_name(self, language: str) -> str:
        """Of the reversal index for the language with this name, if it has one."""
        return self.say("index_of", language=language) if language else self.say("index")


def _read(path: Path) -> Phrases:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise DictembError(f"{path} is larger than {MAX_BYTES >> 20} MB, so it is no file of phrases.")
        phrases = tomllib.loads(path.read_text("utf-8-sig"))
    except FileNotFoundError:
        raise DictembError(f"interface_files names {path}, which does not exist. Check the path.") from None
    except UnicodeDecodeError:
        raise DictembError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise DictembError(f'{path} cannot be read: {error}. Write each line as key = "text".') from None
    if (version := phrases.pop("version", VERSION)) != VERSION:
        raise DictembError(
            f"{path} is of version {version!r}, and this dictemb reads {VERSION}. Upgrade dictemb."
        )
    return phrases


def _checked(path: Path, phrases: Phrases, english: Phrases) -> Phrases:
    for key, text in phrases.items():
        if (model := english.get(_PLURAL.sub("", key))) is None or key == "dir":
            close = get_close_matches(key, list(english), 1)
            remedy = f"Did you mean {close[0]}?" if close else f"The keys are those of {SHIPPED / 'en.toml'}."
            raise DictembError(f"{path}: the page has no phrase {key!r}. {remedy}")
        if type(text) is not type(model):
            wanted = "true or false" if isinstance(model, bool) else "a text in quotes"
            raise DictembError(f"{path}: {key} is {text!r}, but it must be {wanted}.")
        if unknown := set(_BLANK.findall(str(text))) - set(_BLANK.findall(str(model))):
            raise DictembError(
                f"{path}: {key} has {{{min(unknown)}}}, which the page cannot fill in. "
                f"Leave what stands in braces as it is in English: {model}"
            )
    return {key: text for key, text in phrases.items() if text != ""}

"""A language's order of letters, from ICU's rules, FieldWorks' simple rules or a plain list."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dictemb.dictionaries.languages import short_code
from dictemb.errors import DictembError

MAX_RULES = 10_000


class Rule(NamedTuple):
    """Puts `text` after that of the rule before it. A strength of 0 only says where to go on from."""

    strength: int  # 1 makes a letter of its own; 2 and 3 an accented form and a capital of the same letter
    text: str
    position: str | None = None  # in place of a text, such as "first regular"
    before: bool = False


START = Rule(0, "", "first regular", before=True)
# Where these languages' alphabets differ from the order that Unicode gives their letters.
_USUAL = {
    "es gl eu ast qu ay": "&n<ñ",
    "tl": "&n<ñ<ng",
    "sv fi": "&z<å<ä<<æ<ö<<ø",
    "da no nb nn": "&z<æ<<ä<ø<<ö<å",
    "is": "&a<á &d<ð &e<é &i<í &o<ó &u<ú &y<ý &z<þ<æ<ö",
    "et": "&s<š<z<ž &w<õ<ä<ö<ü",
    "cy": "&c<ch &d<dd &f<ff &g<ng &l<ll &p<ph &r<rh &t<th",
    "tr": "&c<ç &g<ğ &[before 1]i<ı<<<I &i<<<İ &o<ö &s<ş &u<ü",
    "pl": "&a<ą &c<ć &e<ę &l<ł &n<ń &o<ó &s<ś &z<ź<ż",
    "cs": "&c<č &h<ch &r<ř &s<š &z<ž",
    "sk": "&a<ä &c<č &h<ch &o<ô &s<š &z<ž",
    "sl lt": "&c<č &s<š &z<ž",
    "hr bs": "&c<č<ć &d<dž<đ &l<lj &n<nj &s<š &z<ž",
    "hu": "&c<cs &d<dz<dzs &g<gy &l<ly &n<ny &o<ö<<ő &s<sz &t<ty &u<ü<<ű &z<zs",
    "ro": "&a<ă<â &i<î &s<ș<<<ş &t<ț<<<ţ",
    "vi": "&a<ă<â &d<đ &e<ê &o<ô<ơ &u<ư",
    "yo": "&e<ẹ &g<gb &o<ọ &s<ṣ",
    "eo": "&c<ĉ &g<ĝ &h<ĥ &j<ĵ &s<ŝ &u<ŭ",
    "fa ur ps": "&ن<و<ه<ی",
}
_ESCAPE = r"\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}|\\."
_TOKEN = re.compile(
    rf"(?P<text>{_ESCAPE}|''|'[^']*(?:''[^']*)*')|(?P<sign><{{1,4}}\*?|=\*?|[&;,/|])"
    r"|\[(?P<option>(?:[^\[\]]|\[[^\[\]]*\])*)\]|#[^\n]*|[\s\u200e\u200f]+|(?P<letter>.)",
    re.DOTALL,
)
_STRENGTHS = {"&": 0, "<": 1, "<<": 2, ";": 2}


def usual_rules(language: str | None) -> list[Rule]:
    code = short_code(language)
    return icu_rules(next((rules for codes, rules in _USUAL.items() if code in codes.split()), ""))


def written_rules(parts: Sequence[str]) -> list[Rule]:
    """The option `alphabet`: ICU's rules, a line for each letter, or the letters in a row."""
    text = " ".join(parts).strip()
    if text.startswith("&"):
        return icu_rules(text)
    return simple_rules(text if "\n" in text else "\n".join(text.replace(",", " ").split()))


def simple_rules(text: str) -> list[Rule]:
    """Each line is a letter, with all its forms. Some owners put a slash between those."""
    rules, seen = [START], set[str]()
    for line in text.splitlines():
        forms = [_unescaped(form) for form in re.findall(r"[^\s()/]+", line)]
        # `a A b B` names two letters and not four.
        if forms and not (len(forms) == 1 and forms[0].lower() in seen):
            rules += [Rule(2 if place else 1, form) for place, form in enumerate(forms)]
            seen.update(form.lower() for form in forms[:1] if len(forms) == 1)
    return _within_limit(iter(rules))


def icu_rules(text: str) -> list[Rule]:
    return _within_limit(_icu_rules(text))


def _icu_rules(text: str) -> Iterator[Rule]:
    for sign, pieces, options in _steps(text):
        letters = "".join(letters for letters, _ in pieces)
        strength = _STRENGTHS.get(sign.rstrip("*"), 3)
        if sign == "&":
            position = next((each for each in options if each.startswith(("first", "last", "top"))), None)
            yield Rule(0, letters, position, before="before 1" in options)
        elif sign.endswith("*"):
            yield from (Rule(strength, letter) for letter in _spelled_out(pieces))
        elif letters and sign not in "/|":  # an expansion or a context, which no alphabet's headings need
            yield Rule(strength, letters)


def _steps(text: str) -> list[tuple[str, list[tuple[str, bool]], list[str]]]:
    """Each sign, with the texts after it and whether each was quoted, and with its options."""
    steps: list[tuple[str, list[tuple[str, bool]], list[str]]] = [("/", [], [])]
    for token in _TOKEN.finditer(text):
        if sign := token["sign"]:
            if sign == "|":
                steps.pop()
            steps.append((sign, [], []))
        elif option := token["option"]:
            steps[-1][2].append(" ".join(option.split()))
        elif quoted := token["text"]:
            inner = quoted[1:-1].replace("''", "'") or "'" if quoted.startswith("'") else quoted
            steps[-1][1].append((_unescaped(inner), True))
        elif letter := token["letter"]:
            steps[-1][1].append((letter, False))
    return steps


def _spelled_out(pieces: list[tuple[str, bool]]) -> Iterator[str]:
    """`<*a-dx` is short for five rules."""
    last, in_range = "", False
    for letters, quoted in pieces:
        if letters == "-" and not quoted:
            in_range = bool(last)
            continue
        if in_range:
            yield from map(chr, range(ord(last) + 1, ord(letters[0])))
        yield from letters
        last, in_range = letters[-1], False


def _unescaped(text: str) -> str:
    text = re.sub(_ESCAPE, lambda found: chr(int(found[0][2:], 16)) if found[0][2:] else found[0][1], text)
    # A character beyond U+FFFF may be written as its two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _within_limit(rules: Iterator[Rule]) -> list[Rule]:
    if len(found := list(islice(rules, MAX_RULES + 1))) > MAX_RULES:
        raise DictembError(f"the alphabet has more than {MAX_RULES:,} rules")
    return found

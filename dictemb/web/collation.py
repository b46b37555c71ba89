"""Sorting by an alphabet, whose letters may be written with several characters, as ng is."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

import regex

from dictemb.dictionaries.sort_rules import Rule, icu_rules
from dictemb.text.folding import APOSTROPHES

NO_LETTER = "#"

_decomposed = partial(unicodedata.normalize, "NFD")
# Accents, Hebrew and Arabic vowel points, the voicing of kana, and apostrophes.
_MARK = regex.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u0591-\u05c7\u0640\u064b-\u065f\u0670\u3099\u309a"
    rf"\u02b9-\u02ff\ua700-\ua721\p{{Cf}}{APOSTROPHES}]"
)
_LATIN = re.compile(
    r"LATIN (?:SMALL )?LETTER (?:\w+ )*?([A-Z]|ENG|SCHWA|ESH|EZH|GAMMA|IOTA|UPSILON|ALPHA|ETH)\b"
)
_NAMED = {"ENG": "n", "SCHWA": "e", "ESH": "s", "EZH": "z", "ETH": "d"}
# Thai and Lao write these vowels before the consonant that a word is listed under.
_LEADING_VOWEL = re.compile("([\u0e40-\u0e44\u0ec0-\u0ec4])(.)")
_KATAKANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
# Where the order of Unicode's numbers is far from that of any alphabet.
_GENERAL = icu_rules(
    "&ae<<æ &oe<<œ &ss<<ß &o<<ø &l<<ł &d<<đ &h<<ħ &σ<<<ς &г<ґ &д<ђ &е<є &и<і<ї<й<ј &л<љ &н<њ &т<ћ &у<ў &ч<џ "
    "&כ<<<ך &מ<<<ם &נ<<<ן &פ<<<ף &צ<<<ץ &ب<پ &ج<چ &ز<ژ &ك<ک<گ"
)
_FIRST_LETTER, _LAST_LETTER = ord("9") + 1, 0x10FFFF
_SPECIAL_PLACE = 0x8000  # of ŋ beside n: after any letter that rules may put there
_GAPS = re.compile("\0+")

Key = tuple[str, str, str]


@dataclass(eq=False)
class _Letter:
    code: int  # of the character that it stands beside; 0 for a gap between words
    name: str = ""
    place: int = 0  # among the letters there

    @property
    def weight(self) -> str:
        return chr(self.code) + chr(self.place + 1) if self.code else "\0"


Form = tuple[tuple[_Letter, ...], int]  # the letters that a text sorts as, and its rank among their forms


class Collation:
    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._beside: dict[int, list[_Letter]] = {}
        self._forms: dict[str, Form] = {}
        self._plain: dict[str, tuple[_Letter, ...]] = {}
        self._apply([*_GENERAL, *rules])
        for text, form in list(self._forms.items()):
            if text != "I" or "ı" not in self._forms:
                self._forms.setdefault(text.lower(), form)
            # Keyboards differ in their apostrophes.
            for own in set(text) & set(APOSTROPHES):
                for other in APOSTROPHES:
                    self._forms.setdefault(text.lower().replace(own, other), form)
        for letters in self._beside.values():
            for place, letter in enumerate(letters):
                letter.place = place
        longer = sorted((text for text in self._forms if len(text) > 1), key=len, reverse=True)
        self._piece = re.compile("|".join([*map(re.escape, longer), "."]), re.IGNORECASE | re.DOTALL)
        self._weight = cache(lambda piece: "".join(letter.weight for letter in self._form(piece)[0]))
        self._rank = cache(lambda piece: chr(self._form(piece)[1]))

    def key(self, word: str) -> Key:
        """By letters, two characters for each, then by accents, and then small letters before capitals."""
        pieces = self._pieces(word)
        # The hyphen of a suffix is passed over, and other gaps count once.
        letters = _GAPS.sub("\0", "".join(map(self._weight, pieces))).strip("\0")
        return letters, "".join(map(self._rank, pieces)), word.swapcase()

    def initial(self, word: str) -> str:
        """The heading under which the word is listed."""
        letters = (letter for piece in self._pieces(word) for letter in self._form(piece)[0])
        return next((letter.name for letter in letters if letter.code), "") or NO_LETTER

    def _pieces(self, word: str) -> list[str]:
        return self._piece.findall(word if word.isascii() else _LEADING_VOWEL.sub(r"\2\1", _decomposed(word)))

    def _form(self, text: str) -> Form:
        if form := self._forms.get(text) or self._forms.get(text.lower()):
            return form
        if len(text) != 1:
            return tuple(letter for character in text for letter in self._form(character)[0]), 0
        letters = self._letters_of(text)
        return letters, 0 if letters else ord(text)

    def _letters_of(self, character: str) -> tuple[_Letter, ...]:
        """Of a character that no rule names."""
        if character not in self._plain:
            simple = unicodedata.normalize("NFKD", character).lower().translate(_KATAKANA)
            if simple != character:
                letters = tuple(letter for each in simple for letter in self._letters_of(each))
            elif _MARK.match(character):
                letters = ()
            elif unicodedata.category(character)[0] not in "LMN":
                letters = (_Letter(0),)
            elif character.isdecimal():
                letters = (_Letter(ord("0") + int(character), NO_LETTER),)
            elif base := _latin_base(character):
                letters = (_Letter(ord(base), _capital(character), _SPECIAL_PLACE + ord(character)),)
            else:
                letters = (_Letter(ord(character), _capital(character)),)
            self._plain[character] = letters
        return self._plain[character]

    def _apply(self, rules: list[Rule]) -> None:
        current: tuple[_Letter, ...] = ()
        rank, before = 0, False
        for rule in rules:
            text = _decomposed(rule.text)
            if not rule.strength:
                current, rank, before = self._anchor(text, rule.position), 0, rule.before
                continue
            if rule.strength == 1:
                *lead, last = current or self._anchor("", "first regular")
                current, rank = (*lead, self._inserted(rule.text, last, before)), 0
            elif current and rule.text in ("I", "İ") and current[0].name in ("ı", "I"):
                current[0].name = rule.text  # Turkish has a capital for each of its two kinds of i
            rank += rule.strength == 2
            before = False
            if text:
                self._forms[text] = current, rank

    def _anchor(self, text: str, position: str | None) -> tuple[_Letter, ...]:
        if position is None:
            return self._form(text)[0]
        if "ignorable" in position and "non ignorable" not in position:
            return ()
        code = _FIRST_LETTER if position.startswith("first") or "variable" in position else _LAST_LETTER
        return (self._beside.setdefault(code, [_Letter(code)])[0],)

    def _inserted(self, text: str, anchor: _Letter, before: bool) -> _Letter:
        letters = self._beside.setdefault(anchor.code, [])
        if anchor not in letters:
            # A character's own letter comes first, and a special one such as ŋ after those that rules add.
            letters.insert(len(letters) if anchor.place else 0, anchor)
            if (
                anchor.place
                and anchor.code < 128
                and (base := self._letters_of(chr(anchor.code))[0]) not in letters
            ):
                letters.insert(0, base)
        letter = _Letter(anchor.code, _capital(unicodedata.normalize("NFC", text)))
        letters.insert(letters.index(anchor) + (not before), letter)
        return letter


@cache
def _latin_base(character: str) -> str | None:
    """The letter that ɓ, ɛ or ŋ follows, going by its name."""
    found = None if character.isascii() else _LATIN.match(unicodedata.name(character, ""))
    return found and _NAMED.get(found[1], found[1][0].lower())


def _capital(letter: str) -> str:
    capital = letter.capitalize()
    # ß and the dotless ı would take the names of other letters, and Georgian has no capitals in use.
    return capital if capital.lower() == letter.lower() else letter

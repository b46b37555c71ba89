"""What a column holds, in terms that fit any language and script."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from statistics import StatisticsError, correlation, median
from unicodedata import east_asian_width
from unicodedata import name as character_name

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.markup import plain_text
from dictemb.dictionaries.tabular import marks
from dictemb.dictionaries.tabular.cells import word_set
from dictemb.dictionaries.tabular.choosing.hints import folded

CHARACTERS_JUDGED = 300  # of a cell
MOST = 0.65  # the share of a column's cells that gives it their kind
PROSE = 30  # the width, in Latin letters, from which a text is more than a word or a term
# The kinds of column that hold no words, as a message names them.
HOLDS = {
    "number": "numbers",
    "id": "ids",
    "code": "codes",
    "address": "addresses",
    "sound": "names of sounds",
    "picture": "names of pictures",
    "pos": "parts of speech",
}

_NOTHING = word_set("- – — -- ? n/a N/A")
_KINDS = {
    "number": r"[-+−#($€]?\d[\d.,:/ %+\-TZ]*+\)?",
    "sound": r"\[sound:.*|\S.*\.(?i:mp3|wav|ogg|opus|m4a|flac)",
    "picture": r"<img .*|\S.*\.(?i:png|jpe?g|gif|svg|webp)",
    "address": r"(?:https?://|www\.)\S.*|[^\s@]++@[^\s@]++",
    # A hash, a UUID, or the jumble of signs and letters by which Anki knows a note.
    "id": r"(?=\D*\d)[\da-fA-F-]{16,}|(?=.*[a-zA-Z\d][!#$%&*+<=>?@^~{}|`\[\]]+[!-~])[!-~]{8,12}",
    "phonetic": r"/[^/]++/.{0,40}|\[[^\[\]]++\]|\S*[ˈˌː].{0,30}",
    "code": r"(?=.*(?:[\d_]|[a-z][A-Z].*[a-z][A-Z]))[!-~]++",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_PARTS_OF_SPEECH = word_set(
    "n v a s m f nm nf vt vi vb vtr vintr adj adv prep pro pron conj interj intj num det art aux "
    "part phr propn "
    "noun verb adjective adverb preposition pronoun conjunction interjection numeral determiner particle "
    "phrase idiom nom verbe adjectif adverbe sustantivo substantivo sostantivo verbo adjetivo aggettivo "
    "adverbio avverbio substantiv nomen adjektiv nomina verba adjektiva adverbia fonev ige melleknev isim "
    "fiil sifat zarf rzeczownik czasownik przymiotnik сущ гл прил нареч существительное глагол "
    "прилагательное наречие іменник дієслово прикметник 名 动 形 名词 动词 形容词 副词 "
    "名詞 動詞 形容詞 副詞 명사 동사 "
    "형용사 부사 kata_benda kata_kerja kata_sifat kata_keterangan danh_tu dong_tu tinh_tu"
)
_ENDS_A_SENTENCE = (".", "!", "?", "。", "！", "？", "।", "؟", "…")
_ONE_SCRIPT = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK", "IDEOGRAPHIC": "CJK"}
_HAN, _KANA = re.compile("[\u3400-\u9fff]"), re.compile("[\u3040-\u30ff]")
_DIGITS = re.compile(r"\d")
_SYLLABLE = "(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?[aeiouv]{1,3}(?:ng|n|r)?|r)"
_REMARK = re.compile(r"[(\[（,;/|].*")


def judged(cell: str) -> str:
    text = clean(plain_text(cell[:CHARACTERS_JUDGED])) or clean(cell[:CHARACTERS_JUDGED])
    return "" if text in _NOTHING else text


def kind_of(text: str) -> str:
    if found := _KIND.fullmatch(text):
        return found.lastgroup or ""
    return "text" if any(map(str.isalpha, text)) else "sign" if text else "empty"


def script_of(text: str) -> str:
    """That of most of its first letters."""
    letters = [letter for letter in text[:24] if letter.isalpha()]
    if text.isascii() or not letters:
        return "LATIN" if letters else ""
    scripts = Counter(character_name(letter, "").partition(" ")[0] for letter in letters)
    # Latin acronyms stand in texts of every script.
    script = max(scripts, key=lambda each: scripts[each] / (3 if each == "LATIN" else 1))
    return _ONE_SCRIPT.get(script, script)


def width_of(text: str) -> int:
    """A Chinese character says as much as three letters."""
    return len(text) if text.isascii() else sum(3 if east_asian_width(each) == "W" else 1 for each in text)


def ends_a_sentence(text: str) -> bool:
    return len(text) > 8 and text.endswith(_ENDS_A_SENTENCE)


def is_part_of_speech(text: str, wholly: bool = False) -> bool:
    """Unless `wholly`, it is enough to start with one, as `noun, plural` does."""
    words = folded(text).split()
    if not 0 < len(words) < 5:
        return False
    return "_".join(words[:2]) in _PARTS_OF_SPEECH or _PARTS_OF_SPEECH.issuperset(
        words if wholly else words[:1]
    )


class Column:
    """A sample of one column. The cells of a table's columns line up."""

    def __init__(self, name: str, cells: Iterable[str]) -> None:
        self.name, self._raw = name, list(cells)

    @cached_property
    def cells(self) -> list[str]:
        return list(map(judged, self._raw))

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @cached_property
    def kind(self) -> str:
        """`text`, `empty`, one of `_KINDS`, or one whose few values repeat: `pos`, `status`, `category`."""
        if not self.filled:
            return "empty"
        kinds = Counter(map(kind_of, self.filled))
        if kinds["id"] + kinds["code"] >= MOST * len(self.filled) / 1.5 and 4 * kinds["id"] > len(
            self.filled
        ):
            return "id"
        kind, count = kinds.most_common(1)[0]
        if kind not in ("text", "sign") and count >= MOST * len(self.filled):
            return kind
        few = self.variety <= (0.5 if len(self.filled) < 20 else 0.4)
        if not few and self.is_serial:
            return "code"
        # A glossary of grammar has each part of speech once, and `n. an oven` only starts with one.
        could_be_labels = self.width < PROSE + 10 and (self.variety < 1 or len(self.filled) < 4)
        if (
            could_be_labels
            and self._share(lambda text: is_part_of_speech(text, wholly=not few or _is_phrase(text))) >= MOST
        ):
            return "pos"
        if self._share(marks.is_status) == 1 and (self.variety < 1 or len(self.filled) > 1):
            return "status"
        is_flag = (
            len(self.filled) > 1 and self._share(lambda text: marks.is_yes(text) or marks.is_no(text)) == 1
        )
        return "category" if few or is_flag else "text"

    @cached_property
    def variety(self) -> float:
        return len(set(self.filled)) / max(len(self.filled), 1)

    @cached_property
    def is_serial(self) -> bool:
        """As `Card 1`, `Card 2` and `Card 3` are."""
        stems = Counter(_DIGITS.sub("", text) for text in set(self.filled))
        return max(stems.values(), default=0) >= max(3, MOST * stems.total())

    @cached_property
    def width(self) -> float:
        return median(map(width_of, self.filled)) if self.filled else 0

    @cached_property
    def script(self) -> str:
        scripts = Counter(map(script_of, self.filled[:100]))
        return max(scripts, key=scripts.__getitem__, default="")

    @cached_property
    def sentences(self) -> float:
        return self._share(ends_a_sentence)

    @cached_property
    def is_prose(self) -> bool:
        return self.width >= PROSE or self.sentences > 0.6

    @cached_property
    def lists(self) -> float:
        """The share of cells that give alternatives or a remark, as glosses do."""
        return self._share(lambda text: bool(_REMARK.search(text)))

    @property
    def could_be_names(self) -> bool:
        """Of people, that is."""
        return self._share(lambda text: not text[0].islower() and "_" not in text) > 0.3

    def mentions(self, words: "Column") -> float:
        """The share of cells that use their row's word within a longer text, as examples do."""

        def uses(text: str, word: str) -> bool:
            stems = _stems(word)
            return bool(stems) and len(text) > len(word) + 1 and all(stem in text for stem in stems)

        return self._share_with(words, uses)

    def opens_with(self, words: "Column") -> float:
        """As a definition may, in `A kiln is an oven`."""
        return self._share_with(words, lambda text, word: 0 <= text.find(word) <= 4)

    def copies(self, words: "Column") -> float:
        """The share of cells that are their row's word again, but for case, accents and punctuation."""
        return self._share_with(words, lambda text, word: text.replace(" ", "") == word.replace(" ", ""))

    def resembles(self, words: "Column") -> float:
        """The share of cells that are spelled much as their row's word is, as its plural would be."""
        from rapidfuzz.distance import Indel

        def is_like(text: str, word: str) -> bool:
            return text[0] == word[0] and Indel.normalized_similarity(text, word) >= 0.65

        return self._share_with(words, is_like)

    def spells(self, words: "Column") -> bool:
        """True for the same words in another script, such as kana, pinyin or any transliteration."""
        if self.script == words.script != "CJK" or self.width > 4 * words.width:
            return False
        if words._share(_HAN.search) > 0.4 and (
            self._share(lambda text: bool(_KANA.search(text)) and not _HAN.search(text)) >= MOST
            or self._share_with(words, _is_pinyin) >= MOST
        ):
            return True
        # Words that start alike do so in any script. Glosses do only where they start with `to` or `the`.
        groups: dict[str, list[str]] = {}
        for text, word in self._pairs(words):
            groups.setdefault(word[0], []).append(text.split()[0])
        pairs = [pair for group in groups.values() for pair in pairwise(group)]
        alike = [one[0] == other[0] for one, other in pairs if one != other]
        return len(alike) >= 4 and sum(alike) >= MOST * len(alike)

    def translates(self, other: "Column") -> bool:
        """True if the two are filled in the same rows, and long in the same rows."""
        sizes = [(width_of(a), width_of(b)) for a, b in zip(self.cells, other.cells, strict=False) if a and b]
        if len(sizes) < max(4, MOST * max(len(self.filled), len(other.filled))):
            return False
        try:
            return correlation(*map(list, zip(*sizes, strict=True))) > 0.7
        except StatisticsError:  # All are of one length.
            return False

    @cached_property
    def _folded(self) -> list[str]:
        return [" ".join(map(folded, (text[:100], text[100:200]))).strip() for text in self.cells]

    @cached_property
    def _heads(self) -> list[str]:
        """Without what follows in brackets or after a comma."""
        return [folded(_REMARK.sub("", text) or text) for text in self.cells]

    def _pairs(self, other: "Column") -> list[tuple[str, str]]:
        return [(own, head) for own, head in zip(self._folded, other._heads, strict=False) if own and head]

    def _share(self, holds: Callable[[str], object]) -> float:
        return sum(bool(holds(text)) for text in self.filled) / max(len(self.filled), 1)

    def _share_with(self, other: "Column", holds: Callable[[str, str], bool]) -> float:
        pairs = self._pairs(other)
        return sum(holds(*pair) for pair in pairs) / max(len(pairs), 1)


def _is_phrase(text: str) -> bool:
    """`a pot` starts as `a.` for an adjective does."""
    return text[1:2] == " "


def _is_pinyin(text: str, word: str) -> bool:
    """It has one syllable for each character."""
    count = len(_HAN.findall(word))
    return 0 < count <= 6 and bool(re.fullmatch(f"{_SYLLABLE}{{{count}}}", text.replace(" ", "")))


def _stems(word: str) -> list[str]:
    """What is left of its words when they are inflected. Articles and the like do not count."""
    if _HAN.search(word) or _KANA.search(word):
        return [word[: (len(word) + 1) // 2]]
    parts = word.split()
    longer = [part for part in parts if len(part) > 3] or parts[-1:]
    return [part[: max(4, len(part) - 3)] if len(part) > 2 else f" {part} " for part in longer]

"""CC-CEDICT, versions 1 and 2, and the dictionaries that share its lines, such as HanDeDict and CC-Canto."""

import re
from collections.abc import Iterator

from dictemb.dictionaries.entry import Entry, Heading, Note, Pronunciation, Sense
from dictemb.dictionaries.reading import Reading

LINE = re.compile(r"(\S++)\s++(\S++)\s++\[\[?([^\[\]]*+)\]\]?\s*+(?:\{[^{}]*+\}\s*+)?/(.*)/\s*+(?:#.*)?")
OTHER_LANGUAGES = {"handedict": "de", "cfdict": "fr", "chdict": "hu"}
TRADITIONAL = ("hant", "tw", "hk", "mo")
# 漢字|汉字[han4 zi4], or 字[zi4] where the two scripts agree
_REFERENCE = re.compile(r"(?<![^\s,;:(])([^\s,;:()|\[\]]++)(?:\|([^\s,;:()|\[\]]++))?+(\[\[?[^\[\]]*+\]\]?)?")
_POINTER = re.compile(r"(?:\([^()]*\) )?(?:(?:\w+ )?variant of|see(?! also)|abbr\. for|same as) ")
_MEASURE_WORDS = re.compile(r" ?\((CL:[^()]*)\)")  # of one sense
_ALSO_SAID = re.compile(r"(?:^|/)(?:also|Taiwan|colloquial|old) pr\. ?\[([^\[\]]*)\]")
_REMARK = re.compile(r"CL:|(?:also|Taiwan|colloquial|old) pr\. ?\[[^\[\]]*\]$|also written \S+\[[^\[\]]*\]$")


def read_cedict(reading: Reading) -> Iterator[Entry]:
    comments = " ".join(re.findall(r"^#.*", reading.head[:2000], re.MULTILINE)).lower()
    names = f"{reading.path.name.lower()} {comments[:200]}"
    reading.file_says("zh", next((code for name, code in OTHER_LANGUAGES.items() if name in names), "en"))
    if licence := re.search(r"license=(\S+)", comments):
        reading.report.licence = licence[1]
    is_traditional = (reading.source.language or "").lower().endswith(TRADITIONAL)
    reading.report.columns = {"word": "traditional" if is_traditional else "simplified"}
    for number, line in enumerate(map(str.strip, reading.lines()), 1):
        if match := LINE.fullmatch(line):
            traditional, simplified, pinyin, glosses = match.groups()
            senses = _senses(reading, glosses, is_traditional)
            word = traditional if is_traditional else simplified
            pinyin = pinyin.replace("{", "").replace("}", "")  # version 2 puts Latin letters in braces
            heading = Heading(tuple(map(Pronunciation, filter(None, (pinyin, *_ALSO_SAID.findall(glosses))))))
            yield from reading.entry(number, word, senses, [traditional, simplified, pinyin], False, heading)
        elif line and not line.startswith("#"):
            reading.report.skip("line that is not `traditional simplified [pinyin] /gloss/`", number)


def _senses(reading: Reading, glosses: str, is_traditional: bool) -> list[Sense]:
    """Measure words and other pronunciations are written like senses, and are not."""
    parts = [(part, *_spelled(part, is_traditional)) for part in glosses.split("/") if part.strip()]
    meanings = [each for each in parts if not _REMARK.match(each[0])] or parts
    others = [word for part, _, words in parts if _REMARK.match(part) for word in words]
    measures = [text for part, text, _ in parts if part.startswith("CL:")][:3]
    return [
        reading.sense(
            _MEASURE_WORDS.sub("", text) or text,
            notes=tuple(Note("measure words", each[3:]) for each in _MEASURE_WORDS.findall(text) + measures),
            references=words + (others if at == 0 else []),
            base=words[0] if words and _POINTER.match(part) else None,
        )
        for at, (part, text, words) in enumerate(meanings)
    ]


def _spelled(gloss: str, is_traditional: bool) -> tuple[str, list[str]]:
    """The gloss with each Chinese word in one script and without its pinyin, and those words."""
    words = []

    def spell(match: re.Match[str]) -> str:
        if match[1].isascii() or not (match[2] or match[3]):
            return match[0]
        words.append(match[1] if is_traditional else match[2] or match[1])
        return words[-1]

    return (gloss if gloss.isascii() else _REFERENCE.sub(spell, gloss)), words

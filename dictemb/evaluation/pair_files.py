"""A user's own rated pairs, in whatever columns and separator the file has."""

import logging
import math
import re
import unicodedata
from collections import Counter
from pathlib import Path

from dictemb.dictionaries.tabular.table import Row
from dictemb.errors import DictembError
from dictemb.evaluation.rows import read_rows

log = logging.getLogger(__name__)

SAMPLE = 200  # rows that decide the columns
MAX_LABELS = 12  # a column with few values, such as the part of speech, holds no words
MAX_WORD = 60  # nor does one of sentences

_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
_WORD_NAME = re.compile(r"(word|term|w)[\s_-]*[12ab]", re.IGNORECASE)
_HEADER = re.compile(r"#?(word|term)\W?1 (word|term)\W?2\b", re.IGNORECASE)
_RATING_NAME = re.compile(r"rating|score|sim(ilarity)?|relatedness|.*\b(mean|average)\b.*", re.IGNORECASE)
_POS_SUFFIX = re.compile(r".+-[nvj]")
_FAULTY_RATING = re.compile(r"|[-?]|n/?a|nan|null|none|-?inf(inity)?|#.+|.*\d[.,]\d.*|\d.*", re.IGNORECASE)
_SHAPE = "Each line needs two words and a rating, separated by tabs, commas, semicolons or spaces."


def rated_pairs(path: Path) -> tuple[list[tuple[str, str]], list[float]]:
    rows = [row for row in read_rows(path, _fit, _SHAPE, spaces=True) if not _is_comment(row[1])]
    start = next((place for place, (_, cells) in enumerate(rows) if _may_be_pair(cells)), None)
    if start is None:
        raise DictembError(f"{path} holds no rated pairs. {_SHAPE}")
    if _splits_decimals([cells for _, cells in rows[:SAMPLE]]):
        raise DictembError(
            f"{path}: its last two columns may be one rating with a decimal comma. "
            "Write decimal points, or add a header that names all four columns."
        )
    header = next(
        (cells for _, cells in rows[:start] if _names_words(cells)), rows[start - 1][1] if start else []
    )
    columns = _columns(
        path, header, [cells for _, cells in rows[start : start + SAMPLE] if _may_be_pair(cells)]
    )
    while start and _is_unrated(rows[start - 1][1], header, columns):
        start -= 1
    above, body = rows[:start], [row for row in rows[start:] if not (start and row[1] == header)]
    widths = [len(cells) for _, cells in body]
    # Cells that only a few lines have are no column, but a separator inside a word or a number.
    if max(len(header), Counter(widths).most_common(1)[0][0]) == 3 < max(widths):
        number = body[widths.index(max(widths))][0]
        raise DictembError(f"{path}, line {number}: a word or number holds the separator. Quote or mend it.")

    pairs, ratings = [], []
    for number, cells in body:
        first, second, rating = (cells[column] if column < len(cells) else "" for column in columns)
        if not first or not second or "\n" in first + second or (value := _number(rating)) is None:
            raise DictembError(
                f"{path}, line {number}: expected two words and a number in columns {_listed(columns)}, "
                f"but found {first[:40]!r}, {second[:40]!r} and {rating[:40]!r}. Mend or remove the line."
            )
        pairs.append((first, second))
        ratings.append(value)
    if len(set(ratings)) < 2:
        raise DictembError(
            f"{path}: every rating in column {columns[2] + 1} is the same, so none can be ranked."
        )
    if above or columns != (0, 1, 2) or len(body[0][1]) > 3:
        skipped = f" Line {above[-1][0]} and any above it are taken as a heading." if above else ""
        log.info("%s: %d pairs from columns %s.%s", path.name, len(pairs), _listed(columns), skipped)
    if all(_POS_SUFFIX.fullmatch(word) for pair in pairs for word in pair):
        pairs = [(first[:-2], second[:-2]) for first, second in pairs]
    return pairs, ratings


def _splits_decimals(rows: list[list[str]]) -> bool:
    long = [cells for cells in rows if len(cells) > 3]
    whole = all(len(cells) == 4 and (cells[2] + cells[3]).lstrip("-").isdecimal() for cells in long)
    return whole and 2 * len(long) > len(rows)


def _fit(rows: list[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows if _may_be_pair(cells))
    return max(widths.values(), default=0)


def _number(cell: str) -> float | None:
    cell = unicodedata.normalize("NFKC", cell)
    if not _NUMBER.fullmatch(cell):
        return None
    value = float(cell.replace(",", ".").replace("−", "-"))
    return value if math.isfinite(value) else None


def _is_comment(cells: list[str]) -> bool:
    # `#love` may be a word.
    return cells[0].startswith("#") and (cells[0][1:2] in ("", " ") or not _has_rating(cells))


def _has_rating(cells: list[str]) -> bool:
    return sum(map(bool, cells)) >= 3 and any(_number(cell) is not None for cell in cells)


def _may_be_pair(cells: list[str]) -> bool:
    return _has_rating(cells) and not _is_comment(cells) and not _names_words(cells)


def _names_words(cells: list[str]) -> bool:
    return sum(bool(_WORD_NAME.fullmatch(cell)) for cell in cells) == 2 or bool(
        _HEADER.match(" ".join(cells))
    )


def _is_unrated(cells: list[str], header: list[str], columns: tuple[int, int, int]) -> bool:
    """True for a line above the first pair that is no heading, but a pair with a faulty rating."""
    first, second, rating = (cells[column] if column < len(cells) else "" for column in columns)
    if not first or not second or _names_words(cells):
        return False
    is_title = not rating and " " in first + second
    return _names_words(header) or (not is_title and bool(_FAULTY_RATING.fullmatch(rating)))


def _columns(path: Path, header: list[str], sample: list[list[str]]) -> tuple[int, int, int]:
    width = Counter(map(len, sample)).most_common(1)[0][0]
    values = list(zip(*(cells for cells in sample if len(cells) == width), strict=True))
    names = header if len(header) == width else []
    numeric = [
        at for at in range(width) if 2 * sum(_number(v) is not None for v in values[at]) > len(values[at])
    ]
    words = [at for at, name in enumerate(names) if _WORD_NAME.fullmatch(name)]
    if len(words) != 2:
        words = [at for at in range(width) if at not in numeric and any(values[at])]
    if len(words) > 2:
        words = [at for at in words if sum(map(len, values[at])) <= MAX_WORD * len(values[at])]
        variety = {at: len(set(values[at])) for at in words}
        labels = min(MAX_LABELS, max(variety.values(), default=0) // 2)
        words = [at for at in words if variety[at] > labels]
    numeric = [at for at in numeric if at not in words]
    if len(words) != 2 or not numeric:
        raise DictembError(
            f"{path}: cannot tell which of its {width} columns are the two words and the rating. "
            "Add a header that names them word1, word2 and rating."
        )
    named = [at for at in numeric if names and _RATING_NAME.fullmatch(names[at])]
    # Row numbers come before the words, and each rater's own figures after the mean.
    return words[0], words[1], (named or [at for at in numeric if at > words[1]] or numeric[::-1])[0]


def _listed(columns: tuple[int, int, int]) -> str:
    return "{}, {} and {}".format(*(column + 1 for column in columns))

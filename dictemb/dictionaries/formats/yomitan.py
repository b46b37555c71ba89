"""Yomitan's term banks: rows of term, reading, tags, rules, score, glossary, sequence and the term's tags."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from dictemb.dictionaries.articles import known_pos, numbered_parts
from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.entry import Entry, Example, Heading, Pronunciation, Sense, Variant
from dictemb.dictionaries.io.json_values import Scanner
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS
from dictemb.dictionaries.reading import Reading

# The parts of structured content that are no part of a definition, as the large dictionaries name them.
_BESIDE = (
    "attribution",
    "backlink",
    "forms",
    "preamble",
    "tag",
    "summary",
    "xref",
    "antonym",
    "references",
    "sense-note",
)
_BLOCKS = ("div", "li", "br", "tr", "td", "ul", "ol", "details")


@dataclass
class _Meaning:
    parts: list[str] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    pos: str | None = None

    @property
    def text(self) -> str:
        items = (" ".join(item.split()) for item in "".join(self.parts).split("\0"))
        return "; ".join(filter(None, items))


def read_yomitan(reading: Reading) -> Iterator[Entry]:
    files = files_of(reading.path)
    for path in sorted(files, key=lambda path: path.name != "index.json"):
        part = reading.beside(path)
        scanner = Scanner(part)
        if path.name == "index.json":
            about = about if isinstance(about := scanner.value(), dict) else {}
            reading.file_says(_text(about.get("sourceLanguage")) or None, _text(about.get("targetLanguage")))
            continue
        reading.file = path.name if reading.path.is_dir() else None
        if scanner.peek() != "start_array":
            raise part.error(1, "a term bank is a JSON array of rows, and this is not. Export it again.")
        for _ in scanner.children():
            line, row = scanner.line, scanner.value()
            if isinstance(row, list) and len(row) > 5 and isinstance(row[0], str):
                yield from _entry(reading, line, row)
            else:
                reading.report.skip("row that is not a term with its glossary", reading.place(line))


def _entry(reading: Reading, line: int, row: list[Any]) -> Iterator[Entry]:
    word, spoken = row[0], _text(row[1])
    items = row[5] if isinstance(row[5], list) else row[5:]  # the first version lists them in the row
    names = [name for name in _text(row[2]).split() if not name.isdecimal()]
    pos = next(filter(None, map(_pos, [*names, *_text(row[3]).split()])), None)
    tags = [name for name in names if not _pos(name)]
    senses = [
        reading.sense(f"{' '.join(map(_text, item[1]))} form of {item[0]}", base=item[0])
        for item in items
        if isinstance(item, list) and len(item) == 2 and _text(item[0]) and isinstance(item[1], list)
    ]
    senses += _senses(reading, word, items, pos, tags)
    # Japanese and Chinese are looked up by their reading. Other dictionaries put a pronunciation there.
    is_name = any(letter > "\u2e7f" for letter in word)
    said = (Pronunciation(spoken),) * (spoken not in ("", word) and not is_name)
    heading = Heading(said, (Variant(spoken, "reading"),) * is_name)
    return reading.entry(line, word, senses, heading=heading)


def _senses(reading: Reading, word: str, items: list[Any], pos: str | None, tags: list[str]) -> list[Sense]:
    """A row's strings are wordings of one sense, unless one of them numbers several."""
    texts = [_text(item.get("text") if isinstance(item, dict) else item).strip() for item in items]
    texts = [text for text in texts if text]
    meanings = [_Meaning([text + "\0" for text in texts])]
    if len(texts) == 1:
        first, _, rest = texts[0].partition("\n")
        text = rest if rest and (first.strip() == word or f"【{word}】" in first) else texts[0]
        meanings = [_Meaning([part], pos=stated) for stated, part in numbered_parts(text)]
    for item in items:
        if isinstance(item, dict) and item.get("type") == "structured-content":
            own = [_Meaning()]
            _walk(reading, item.get("content"), own, is_in_sense=False)
            meanings += own[1:] if any(each.text for each in own[1:]) else own
    return [
        reading.sense(each.text, examples=each.examples, pos=each.pos or pos, tags=tags)
        for each in meanings
        if each.text
    ]


def _walk(reading: Reading, node: Any, meanings: list[_Meaning], is_in_sense: bool, above: str = "") -> None:
    if isinstance(node, str):
        meanings[-1].parts.append(node)
    elif isinstance(node, list):
        for child in node:
            _walk(reading, child, meanings, is_in_sense, above)
    elif isinstance(node, dict):
        tag, role = _text(node.get("tag")), _role(node)
        if role == "example-sentence" or (role == "examples" and tag == "ul"):
            text, *others = [*map(_plain, _listed(node.get("content")))] or [""]
            language = reading.definition_language or UNNAMED_DEFINITIONS
            meanings[-1].examples.append(Example(text, tuple((language, each) for each in others[:1])))
        elif role.startswith("part-of-speech"):
            meanings[0].pos = _pos(_plain(node))
        elif tag not in ("rt", "rp", "summary") and not role.startswith(_BESIDE):
            opens = not is_in_sense and (
                role == "sense" or (tag == "li" and above == "ol" and role != "sense-group")
            )
            meanings += [_Meaning(pos=meanings[0].pos)] * opens
            meanings[-1].parts.append("\0" if tag == "li" else " " * (tag in _BLOCKS))
            _walk(reading, node.get("content"), meanings, is_in_sense or opens, tag)
            meanings[-1].parts.append(" " * (tag in _BLOCKS))


def _role(node: dict[str, Any]) -> str:
    data = node.get("data")
    if not isinstance(data, dict):
        return ""
    role = _text(data.get("content"))
    return "tag" if data.get("class") == "tag" and not role.startswith("part-of-speech") else role


def _plain(node: Any) -> str:
    if isinstance(node, dict):
        is_shown = node.get("tag") not in ("rt", "rp") and not _role(node).startswith("attribution")
        return _plain(node.get("content")) if is_shown else ""
    return "".join(map(_plain, node)) if isinstance(node, list) else _text(node)


def _listed(content: Any) -> list[Any]:
    return content if isinstance(content, list) else [content]


def _pos(tag: str) -> str | None:
    """Also for JMdict's codes, such as `v5r` and `adj-i`."""
    return "verb" if tag[:1] == "v" and tag[1:2].isdecimal() else known_pos(tag.partition("-")[0])


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""

"""The ways in which a line may open with a term."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dictemb.dictionaries.articles import known_pos
from dictemb.dictionaries.documents.tree import Line

LONGEST = 12  # words in a term; what is longer is a sentence
SENTENCE_END = (".", "!", "?", "。", "！", "？", "।", "؟", ".)", '."', ".”")
SEPARATORS = {
    "dash": r" (?:-{1,3}|[–—―−]) | ?(?:—+|――) ?",
    "colon": r" ?:(?:\s+|$)| ?： ?",
    "equals": r" ?(?<![=<>!])=(?![=>]) ?",
    "arrow": r" ?(?:→|⇒|-+>|=>) ?",
    "tab": r" ?\t\s*",
}
ANY_SEPARATOR = "|".join(SEPARATORS.values())
# As people mistype them. These count only among lines that are entries.
CARELESS = (
    rf"{ANY_SEPARATOR}|[-–] | [-–]|–|:(?!//)|(?<=[a-z])-(?=[^\W\d\0-\u036f])|(?<=[^\W\d\0-\u036f])-(?=[a-z])"
)

_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_PREFIX = re.compile(
    r"(?:[•·●▪◦►▶➤§]|[\U0001f300-\U0001faff\u2600-\u27bf]\ufe0f?|\(?\d{1,4}(?:\.\d+)*[.)、]\s)\s*"
)
_AFTER_NAME = re.compile(r"\s*(?:[:：]+|[–—―]+|(?:-{1,3}|=|→|->|=>)(?=\s|$)|-(?=[A-Z])|\.(?:\s|$)|\t|$)\s*")
_WITHIN_NAME = re.compile(r" ?[:：]$| ?[–—]$|(?<=\S) -$|(?<=\w{5})-$|(?<=[a-z]{3})\.$| =$")
_ANOTHER = re.compile(r"(?:,| ?/| or| \|) ?| ")
_REMARK = re.compile(r" ?(?:[(（]((?:[^()（）]|\([^()]*+\)){1,150}+)[)）]|(/[^/]{1,60}/|\[[^\[\]]{1,60}\]))")
_LEAD_IN = re.compile(r"(?:An?|The) |[\"“«„「]|\d+(?:\.\d+)+\s")
_DEFINES = re.compile(r"(?: \([^()]*\))? (?:is|are|refers?|means|describes|denotes|represents)\b")
_QUOTED = re.compile(r"[\"“«„「]([^\"“”«»「」]{1,80})[\"”»“」]")
_OTHER_SCRIPT = "\u0370-\u1dff\u2e80-\ud7ff"
_SCRIPTS = re.compile(
    rf"([^{_OTHER_SCRIPT}]{{2,80}}?)\s+(?=[(（]?[{_OTHER_SCRIPT}])|([{_OTHER_SCRIPT}][^A-Za-z(]{{0,40}}?)\s+(?=[A-Za-z])"
)


@dataclass(slots=True)
class Opened:
    names: list[str]  # the headword first
    rest: Line
    is_set_off: bool = True  # from its definition, as by a colon or the end of the line
    pos: str | None = None
    pronunciation: str = ""


Opening = Callable[[Line], Opened | None]


def length(text: str) -> float:
    """In words, also for scripts that have no spaces."""
    text = text[:2000]
    return len(text.split()) + (0 if text.isascii() else len(_UNSPACED.findall(text)) / 3)


def is_name(text: str, longest: float = LONGEST) -> bool:
    """What stands in brackets may spell the name out, and does not count."""
    words = length(re.sub(r"[(（][^()（）]*[)）]", "", text[:300]) or text)
    is_sentence = text.endswith("。") or (words > 4 and text.endswith(SENTENCE_END))
    return 0 < len(text) < 200 and words <= longest and not is_sentence and "://" not in text


def named(text: str, rest: Line) -> Opened:
    """A name loses the colon after it, and a part of speech in brackets."""
    text = _WITHIN_NAME.sub("", text.strip()).strip() or text
    grammar = re.search(r" [(\[]([\w.]{1,12})[)\]]$", text)
    if grammar and not grammar[1].isupper() and (pos := known_pos(grammar[1])):
        return Opened([text[: grammar.start()]], rest, pos=pos)
    return Opened([text], rest)


def unprefixed(line: Line) -> Line:
    """Without a bullet or a number that was typed by hand."""
    return line.part(prefix.end()) if (prefix := _PREFIX.match(line.text)) else line


def marked(kind: str) -> Opening:
    """For terms that are bold, or have another kind of mark."""

    def opening(line: Line) -> Opened | None:
        if not line.marks:
            return None
        line = unprefixed(line)
        text, ends = line.text, {mark.start: mark.end for mark in line.marks[::-1] if mark.kind == kind}
        at = lead_in.end() if 0 not in ends and (lead_in := _LEAD_IN.match(text)) else 0
        if at not in ends:
            return None
        spans = [(at, ends[at])]
        while len(spans) < 20:
            start, end = spans[-1]
            between = None if end in ends else _ANOTHER.match(text, end)
            following = between.end() if between else end
            if following not in ends or _WITHIN_NAME.search(text[start:end]):
                break
            if between and between[0] != " ":
                spans.append((following, ends[following]))
            else:  # Word splits a phrase into runs as it pleases.
                spans[-1] = start, ends[following]
        names, end = [text[start:end] for start, end in spans], spans[-1][1]
        if (
            text[end - 1].isalpha()
            and text[end : end + 1].islower()
            and text[end - 1].isascii()
            and kind[0] != "."
        ):
            return None  # only a part of the word is marked
        if not is_name(names[0].rstrip("."), 2 * LONGEST if _WITHIN_NAME.search(names[0]) else LONGEST):
            return None
        end += bool(at and text[end : end + 1] in ('"', "”", "»", "“", "」"))
        opened = _with_remarks(names, line, end)
        if at and text[0].isalpha():  # `A **kiln** is an oven.`
            opened.rest, opened.is_set_off = line, False
            return opened if _DEFINES.match(text, end) else None
        return opened

    return opening


def _with_remarks(names: list[str], line: Line, at: int) -> Opened:
    """Brackets between a term and its separator hold a part of speech, a pronunciation or more names."""
    opened = named(names[0], line)
    opened.names += [named(name, line).names[0] for name in names[1:]]
    is_closed = bool(_WITHIN_NAME.search(names[-1]))
    remarks, end = list[re.Match[str]](), at
    while not is_closed and len(remarks) < 3 and (remark := _REMARK.match(line.text, end)):
        remarks.append(remark)
        end = remark.end()
    if not (separator := _AFTER_NAME.match(line.text, end)):
        opened.rest, opened.is_set_off = line.part(at), is_closed or line.text[at:].lstrip()[:1].isupper()
        return opened
    kept = []
    for remark in remarks:
        text = remark[1] or remark[2]
        if pos := known_pos(text.strip("[]")):
            opened.pos = pos
        elif text.startswith("/"):
            opened.pronunciation = text.strip("/")
        elif remark[1] and not text.islower() and (" " not in text or opened.names[0].isupper()):
            opened.names.append(text)
        else:
            kept.append(remark)
    opened.rest = line.part(separator.end())
    if kept:
        opened.rest = line.part(kept[0].start())
        cut = line.text[kept[-1].end() : separator.end()]
        if (at := opened.rest.text.find(cut, kept[-1].end() - kept[0].start() - 2)) > 0:
            text = opened.rest.text  # Spaces stand in for the separator, so that the marks stay in place.
            opened.rest.text = (text[:at] + " " * len(cut) + text[at + len(cut) :]).rstrip()
    return opened


def separated(separator: str, longest: int = 7) -> Opening:
    """For lines such as `term - definition`."""
    pattern = re.compile(separator)

    def opening(line: Line) -> Opened | None:
        line = unprefixed(line)
        for found in pattern.finditer(line.text[:220], 1):
            name = line.text[: found.start()]
            is_within = any(mark.start < found.start() < found.end() < mark.end for mark in line.marks[:3])
            if name.count("(") > name.count(")") or (is_within and line.marks[0].end < len(line.text)):
                continue
            rest = line.part(found.end())
            if is_name(name, longest if rest.text else 4) and not re.search(r"[a-z]{4}\. [A-Z]|。", name):
                return named(name, rest)
            break
        return None

    return opening


def quoted(line: Line) -> Opened | None:
    """As in a contract: `"Kiln" means an oven.`"""
    found = _QUOTED.match((line := unprefixed(line)).text)
    return _with_remarks([found[1]], line, found.end()) if found and is_name(found[1]) else None


def before_another_script(line: Line) -> Opened | None:
    """As in `anvil 铁砧`."""
    found = _SCRIPTS.match((line := unprefixed(line)).text)
    name = found and (found[1] or found[2])
    if found and name and is_name(name, 7) and any(map(str.isalpha, name)):
        return named(name.rstrip(" -–—:=") or name, line.part(found.end()))
    return None


def alone(line: Line) -> Opened | None:
    """A short line, with its definition below it."""
    line = unprefixed(line)
    if is_name(line.text, 6) and not line.text.endswith((*SENTENCE_END, ",", ";")):
        return named(line.text, line.part(len(line.text)))
    return None

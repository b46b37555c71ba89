"""An article as FreeDict lays it out for dictd: a line of headwords with their grammar, then the senses."""

import re

from dictemb.dictionaries.articles import Article, Meaning, linked_word
from dictemb.dictionaries.entry import Example, Note, Variant
from dictemb.dictionaries.grammar import USAGE, listed_pos
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS
from dictemb.dictionaries.reading import Reading

_NOT_IN_KEYS = re.compile(r"[\W_]+")
_END = "\ufdd0"  # stands where a pronunciation or grammar has closed a headword
_SOUND = re.compile(r" /(?! )([^/]*)/(?![^\s,)])")
_SPELLED_OUT = re.compile(r"\([a-z]{2,3}\)")  # the speech program could not read it, and named its letters
_GRAMMAR = re.compile(r" ?<([^<>\n]{1,80})>")
_INFLECTIONS = re.compile(rf" \((?:([^(){{}}:]{{1,30}}): )?([^()]*?[{{{_END}][^()]*+)\)")
_MARKS = re.compile(r"(?:[\s,]*+(?:\[[^\[\]]*+\]|\((?:[^()]|\([^()]*+\))*+\)(?!\S)))++")
_LINK = re.compile(r"\{([^{}]*)\}")
_LINKS_ONLY = re.compile(r"(?:[\s,]*+\{[^{}]*+\})++\s*+")
_ROMAN = re.compile(r"^[IVX]{1,4}\.[ \t]+(?:<([^<>\n]*)>)?", re.MULTILINE)
_ONLY_FOR = re.compile(r"^ ?\(([^()\n]+)\)\n(?= ?\()", re.MULTILINE)  # the spelling that a sense belongs to
_NEXT_NUMBER = re.compile(r", (?=\(\d\) )")
_EXAMPLE = re.compile(r'^ {4,}"(.+?)"(?: +- (.*))?$', re.MULTILINE)
_SUBSENSE = re.compile(r" \d{1,2}\.$", re.MULTILINE)
_DOMAINS = re.compile(r"\s*+\[([^\[\]]{1,40})\] ")
_ANCHOR = re.compile(r"(?<=\w)#[A-Z]\w+")  # left over from a link in Wiktionary
# A note, and the meaning that follows it with no space between.
_RUN_ON = re.compile(
    rf"^( +Note: (?:(?:{USAGE.pattern})(?![ a-z,]*$)|[ -~]++(?<=[a-z)])(?=[Ѐ-ӿ])))", re.MULTILINE
)
_ALWAYS_RUN_ON = re.compile(r"^( +Note: word usually written using kana alone)(?=.)", re.MULTILINE)


def key_of(word: str) -> str:
    """As dictd's index has it: in lower case, and without punctuation."""
    return _NOT_IN_KEYS.sub("", word.lower()) or word.strip()


def article(reading: Reading, keys: list[str], text: str, is_wikdict: bool) -> tuple[list[str], Article]:
    """The headword and its other spellings, and the rest."""
    head, _, body = text.strip("\n").partition("\n")
    whole = Article()
    words, pos = _head(whole, head, known := {key_of(key) for key in keys})
    if "(" in body:
        body = _ONLY_FOR.sub(lambda match: "" if key_of(match[1]) in known else match[0], body)
        body = _NEXT_NUMBER.sub("\n", body) if "(1) " in body else body
    if "Note: " in body:
        body = _RUN_ON.sub(r"\1\n", _ALWAYS_RUN_ON.sub(r"\1\n", body))
    first, *sections = _ROMAN.split(body)
    for grammar, section in [(None, first), *zip(sections[::2], sections[1::2], strict=True)]:
        if section.strip() or not sections:
            for meaning in whole.read_lines("", section, listed_pos(grammar) if grammar else pos):
                _tidy(reading, meaning, is_wikdict)
    spelled = {key_of(word) for word in (*words, *(variant.text for variant in whole.variants))}
    return words + [key for key in keys if key_of(key) not in spelled] or keys, whole


def _head(whole: Article, line: str, keys: set[str]) -> tuple[list[str], str | None]:
    """Such as `[news1] kibaza /kibˈaza/ <n> (pl: {vibaza})`."""
    sounds = [(match.start(), match[1]) for match in _SOUND.finditer(line)]
    line = _SOUND.sub(lambda match: _END * len(match[0]), line)
    for match in _INFLECTIONS.finditer(line):
        forms = _LINK.findall(match[2]) or _GRAMMAR.sub("", match[2]).replace(_END, "").split(",")
        whole.variants += [Variant(form, match[1]) for form in forms]
        sounds = [(at, text) for at, text in sounds[:100] if not match.start() <= at < match.end()]
    whole.pronunciations += [text for _, text in sounds if not _SPELLED_OUT.search(text)]
    line = _INFLECTIONS.sub(_END, line)
    grammar = next(iter(_GRAMMAR.findall(line)), "")
    if "," in grammar:
        whole.notes.append(Note("grammar", grammar))
    words = []
    for part in filter(None, (each.strip(", ") for each in _GRAMMAR.sub(_END, line).split(_END))):
        if (key_of(part) not in keys or part.startswith("() ")) and (marks := _MARKS.match(part)):
            part = part[marks.end() :].strip(", ")
        if key_of(part) in keys:
            words.append(part)
        else:
            words += [word for word in map(_unmarked, part.split(", ")) if key_of(word) in keys]
    if not words and not any(keys):  # a headword of signs alone has an empty key
        words = [_GRAMMAR.sub("", line).partition(_END)[0]]
    return words, listed_pos(grammar)


def _unmarked(word: str) -> str:
    return _MARKS.sub("", word[:300]).strip()


def _tidy(reading: Reading, meaning: Meaning, is_wikdict: bool) -> None:
    parts, text = meaning.parts, meaning.text
    if is_wikdict:  # a line of translations, and then definitions in the headword's own language
        text, *own = _SUBSENSE.sub("", text).strip().split("\n")
        meaning.text = _ANCHOR.sub("", text)
        parts["glosses"] = [(reading.definition_language or "", meaning.text)]
        parts["glosses"] += [(reading.language or "", line) for line in own]
        return
    language = reading.definition_language or UNNAMED_DEFINITIONS
    parts["examples"] = [Example(said, ((language, meant),)) for said, meant in _EXAMPLE.findall(text)]
    lines = [line for line in _EXAMPLE.sub("", text).split("\n") if line.strip()]
    parts["references"] += [linked_word(link) for line in lines for link in _LINK.findall(line)]
    kept = []
    for line in [line for line in lines if not _LINKS_ONLY.fullmatch(line)] or lines:
        at = 0
        while domain := _DOMAINS.match(line, at):
            parts["tags"].append(domain[1])
            at = domain.end()
        kept.append(_LINK.sub(r"\1", _GRAMMAR.sub("", _SOUND.sub(_unless_phonetic, line[at:]))).strip(" ;,"))
    meaning.text = "; ".join(filter(None, kept))


def _unless_phonetic(match: re.Match[str]) -> str:
    return "" if "ˈ" in match[1] else match[0]

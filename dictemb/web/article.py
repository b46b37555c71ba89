"""An entry as a printed dictionary shows it. The explorer, the site and its plain pages all draw this."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from unicodedata import normalize

from dictemb.dictionaries.entry import DISCOURAGED, Entry, Example, Heading, Media, Note, Sense, Variant
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, UNNAMED_HEADWORDS
from dictemb.lexicon.homographs import homographs
from dictemb.lexicon.lexicon import Lexicon
from dictemb.web.markup import Node, direction, filled, joined, node, say
from dictemb.web.media import Library

OPEN_SENSES = 12
RELATIONS = ("synonyms", "antonyms", "hypernyms", "references")
# As in `melik2`, `kiru_2` and `tolu–2`. After a dash, the number is that of a sense.
_NUMBERED = re.compile(r"(.+?)[ _]?([0-9₀-₉¹²³⁴-⁹]{1,2})?(?: ?[–. -] ?\d+(?:\.\d+)*)?")
SAMPLE, WHOLE_SITE = 4000, 25_000  # headwords


def in_order(entry: Entry) -> list[list[int]]:
    """The places of each homograph's senses, by its number.

    Not every file numbers them, so senses with another pronunciation or origin stand apart too.
    """
    groups: list[list[int]] = []
    for places in sorted(homographs(entry), key=lambda places: entry.senses[places[0]].homograph or 0):
        apart: dict[object, list[int]] = {}
        for place in places:
            heading = entry.senses[place].heading or Heading()
            said = tuple(each.text for each in heading.pronunciations if each.text), heading.etymology
            apart.setdefault(said if any(said) else next(reversed(apart), said), []).append(place)
        groups += apart.values()
    return groups


def sampled(lexicon: Lexicon, size: int = SAMPLE) -> Iterator[Entry]:
    """Enough entries to tell what a dictionary has. Reading all of a very large one takes many seconds."""
    count = len(lexicon.headwords)
    return map(lexicon.senses.entry, range(0, count, 1 if count <= size else count // SAMPLE))


def language_tag(code: str | None) -> str:
    return "" if code in (None, UNNAMED_HEADWORDS, UNNAMED_DEFINITIONS) else str(code).replace("_", "-")


class Articles:
    def __init__(self, lexicon: Lexicon, media: Library) -> None:
        self._lexicon, self._media = lexicon, media
        self._language = language_tag(lexicon.about.language)

    def whole(self, entry: Entry) -> Node:
        """With the page's heading."""
        groups = in_order(entry)
        if len(groups) == 1:
            return node("article.entry", self._homograph(entry, groups[0], "h1"))
        title = node("h1.unseen" if groups else "h1.headword", self._word(entry.word))
        return node("article.entry", title, (self._homograph(entry, places, "h2") for places in groups))

    def in_a_list(self, entry: Entry) -> Node:
        return node("article.entry", (self._homograph(entry, each, "h2") for each in in_order(entry)))

    def brief(self, word: str, sense: Sense | None) -> Node:
        """A line about another entry."""
        own = self.link(word, sense.homograph if sense else None)
        if sense is None:
            return node("li.result", node("div.line", own))
        status = sense.status in DISCOURAGED and (" ", _status(str(sense.status)))
        line = node("div.line", own, " ", _pos(sense.pos), status)
        return node("li.result", line, self._meanings(sense), dir=direction(sense.definition))

    def _homograph(self, entry: Entry, places: list[int], level: str) -> Node:
        senses, is_first = [entry.senses[place] for place in places], 0 in places
        headings = list(dict.fromkeys(sense.heading for sense in senses if sense.heading))
        number, kinds = senses[0].homograph, {sense.pos for sense in senses}
        name = self._word(entry.word, number if level != "h1" else None)
        title = name if level == "h1" else node("a", name, data_word=entry.word, data_homograph=number)
        variants = list(self._variants(entry, headings, is_first))
        items = [self._sense(entry.word, sense, with_pos=len(kinds) > 1) for sense in senses]
        shown = len(items) if len(items) <= OPEN_SENSES + 2 else OPEN_SENSES
        more = say("more_senses", "summary", len(items) - shown)
        return node(
            "section.homograph",
            node(
                "div.head",
                node(f"{level}.headword", title),
                self._pronunciations(entry.word, headings),
                len(kinds) == 1 and (" ", _pos(senses[0].pos)),
            ),
            filled("p.forms", joined(map(self._variant, variants), "; ")),
            node("ol.senses" if len(items) > 1 else "ol.senses.only", *items[:shown]),
            items[shown:] and node("details", more, node("ol.senses", *items[shown:], start=shown + 1)),
            (_line("etymology", _text(text)) for text in _distinct(each.etymology for each in headings)),
            (_line("parent", self._related(word)) for word in _distinct(each.parent for each in headings)),
            map(_note, dict.fromkeys(note for heading in headings for note in heading.notes)),
            self._subentries(entry, number, is_first),
            data_homograph=number,
            dir=direction(senses[0].definition),
        )

    def _pronunciations(self, word: str, headings: list[Heading]) -> Iterator[Node]:
        for each in dict.fromkeys(each for heading in headings for each in heading.pronunciations):
            bracketed = each.text if each.text[:1] in "[/" else f"[{each.text}]"
            text = filled("bdi.pronunciation", bracketed)
            if spoken := filled("span.spoken", text, self._recordings(word, each.sounds)):
                yield from (" ", spoken)

    def _variants(self, entry: Entry, headings: list[Heading], is_first: bool) -> Iterator[Variant]:
        own = [variant for heading in headings for variant in heading.variants]
        said = {each.text for sense in entry.senses if sense.heading for each in sense.heading.variants}
        # A form that no heading claims belongs to the headword as a whole.
        others = [Variant(form) for form in entry.forms if is_first and form not in said]
        spoken = {each.text for heading in headings for each in heading.pronunciations}
        return (each for each in dict.fromkeys([*own, *others]) if not (each.hidden or each.text in spoken))

    def _variant(self, variant: Variant) -> Node:
        label = _name("bdi.label", variant.label) if variant.label else say("also", "span.label")
        status = variant.status if variant.status in DISCOURAGED else None
        return node("span", label, " ", self._word(variant.text), status and (" ", _status(status)))

    def _sense(self, word: str, sense: Sense, with_pos: bool) -> Node:
        marks = joined(
            [
                with_pos and _pos(sense.pos),
                sense.status in (*DISCOURAGED, "draft") and _status(str(sense.status)),
                *(_name("bdi.label", label) for label in sense.labels),
            ],
            " ",
        )
        tags = (_name("a.tag", tag, data_tag=tag) for tag in sense.tags if tag not in sense.labels)
        return node(
            "li.sense",
            filled("p.marks", marks),
            self._meanings(sense),
            sense.scientific_name and node("p.scientific", node("i", sense.scientific_name, lang="la")),
            sense.preferred and _line("preferred", self._related(sense.preferred), tag="p.instead"),
            sense.base and _line("base", self._related(sense.base)),
            (self._example(word, example) for example in sense.whole_examples),
            filled("div.pictures", (self._picture(word, picture) for picture in sense.pictures)),
            (
                _line(name, joined(map(self._related, words)))
                for name in RELATIONS
                if (words := getattr(sense, name))
            ),
            map(_note, sense.notes),
            sense.author and _line("author", _text(sense.author)),
            filled("p.tags", joined(tags, " ")),
            dir=direction(sense.definition),
        )

    def _meanings(self, sense: Sense) -> Node:
        """The reader's page moves their own language to the front."""
        own = sense.language or self._lexicon.about.text_language
        texts = {language_tag(own): [sense.definition]}
        for code, text in sense.glosses:
            is_own = not language_tag(code) or (not language_tag(own) and text == sense.definition)
            said = texts.setdefault(language_tag(own if is_own else code), [])
            # A gloss mostly repeats a part of the definition in its language.
            if not any(text.lower() in each.lower() for each in said):
                said.append(text)
        return _in_languages("meaning", [(code, "; ".join(said)) for code, said in texts.items()])

    def _example(self, word: str, example: Example) -> Node:
        said = node("span.said", example.text, lang=self._language)
        return node(
            "div.example",
            node("p", said, self._recordings(word, example.sounds), dir=direction(example.text)),
            example.translations and _in_languages("translation", example.translations),
            example.source and node("p.detail", "— ", _text(example.source)),
        )

    def _recordings(self, word: str, sounds: Iterable[Media]) -> Iterator[Node]:
        return filter(None, (self._picture(word, sound) for sound in sounds))

    def _picture(self, word: str, media: Media) -> Node | None:
        """Files are filed under either heading, so their content says what they are."""
        if (item := self._media.item(media.path, word)) is None:
            return None
        if item.size is None:
            return node(item.kind, src=item.name, controls="", preload="none", title=media.caption or word)
        width, height = item.size
        alt = "" if media.caption else word
        image = node("img", src=item.name, alt=alt, width=width, height=height, loading="lazy")
        return node("span.picture", image, media.caption and node("bdi.detail", media.caption))

    def _subentries(self, entry: Entry, number: int | None, is_first: bool) -> Node | None:
        below = [
            self.brief(word, sense)
            for wanted, word, sense in self._children.get(entry.word, ())
            if wanted == number or (is_first and all(each.homograph != wanted for each in entry.senses))
        ]
        return filled("div.subentries", below and (say("subentries", "p.label"), node("ul", *below)))

    @cached_property
    def _children(self) -> dict[str, list[tuple[int | None, str, Sense]]]:
        found = defaultdict(list)
        if any(
            sense.heading and sense.heading.parent
            for each in sampled(self._lexicon, WHOLE_SITE)
            for sense in each.senses
        ):
            for entry in self._lexicon.senses.entries():
                for sense in (entry.senses[places[0]] for places in in_order(entry)):
                    if sense.heading and sense.heading.parent and (to := self._target(sense.heading.parent)):
                        found[to[0]].append((to[1], entry.word, sense))
        return found

    def _word(self, word: str, number: int | None = None) -> Node:
        return node("bdi", word, number and node("sup", str(number)), lang=self._language)

    def link(self, word: str, number: int | None = None, text: str | None = None) -> Node:
        return node("a", self._word(text or word, number), data_word=word, data_homograph=number)

    def _related(self, text: str) -> Node:
        target = self._target(text)
        return self.link(*target) if target else self._word(text)

    def _target(self, text: str) -> tuple[str, int | None, str] | None:
        """The headword that a reference names, its homograph, and the reference without that number."""
        lexicon, numbered = self._lexicon, _NUMBERED.fullmatch(text)
        readings = [(text, None), *([(numbered[1], numbered[2])] if numbered and numbered[1] != text else [])]
        for spelling, digits in readings:
            found = lexicon.spellings.resolve(spelling)
            if found and found.row is not None and found.row < len(lexicon.headwords):
                number = int(normalize("NFKC", digits)) if digits else None
                numbers = {sense.homograph for sense in lexicon.senses.entry(found.row).senses} - {None}
                if number is None or number in numbers:
                    return lexicon.words[found.row], number, spelling if number else text
                if number == 1 and not numbers:
                    return lexicon.words[found.row], None, spelling
        return None


def _in_languages(kind: str, texts: Iterable[tuple[str | None, str]]) -> Node:
    """Each text says which language it is in, unless there is only one."""
    pairs = [(language_tag(code), text) for code, text in dict.fromkeys(texts)]
    several = len({code for code, _ in pairs}) > 1
    lines = (
        node(f"p.{kind}", text, lang=code, dir=direction(text), data_code=code if several and code else None)
        for code, text in pairs
    )
    return node("div.versions", lines)


def _line(key: str, *parts: Node, tag: str = "p.detail") -> Node:
    return node(tag, say(key, "span.label"), " ", *parts)


def _note(note: Note) -> Node:
    return node("p.detail", node("bdi.label", note.kind), " ", _text(note.text, note.language))


def _text(text: str, language: str | None = None) -> Node:
    return node("bdi", text, lang=language_tag(language) or None)


def _name(tag: str, value: str, **attributes: str) -> Node:
    return node(tag, value, data_name=value, **attributes)


def _pos(pos: str | None) -> Node | None:
    return _name("bdi.pos", pos) if pos else None


def _status(status: str) -> Node:
    return say(status, "strong.status")


def _distinct(texts: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))

"""What domains, parts of speech and labels are called in each language of the interface."""

from collections.abc import Iterable, Iterator

from dictemb.dictionaries.writing_systems import Names
from dictemb.lexicon.lexicon import Lexicon
from dictemb.text.tags import tag_path
from dictemb.web.article import sampled
from dictemb.web.contents import Contents
from dictemb.web.replies import Tag
from dictemb.web.wording import Wording


def reader_names(lexicon: Lexicon, contents: Contents, wording: Wording) -> Names:
    """Only for the values that the edition uses, since a list of domains may name withheld ones too."""
    ranges, names = contents.ranges, Names()
    for pos in lexicon.senses.index.pos:
        usual = {code: own[key] for code, own in wording.languages.items() if (key := f"pos_{pos}") in own}
        given = ranges.get(pos, {}).items()
        names[pos] = usual | {code: name.lower() if name[1:].islower() else name for code, name in given}
    if ranges:
        labels = {label for entry in sampled(lexicon) for sense in entry.senses for label in sense.labels}
        names |= {label: ranges.get(label, {}) for label in sorted(labels)}
        by_path = {tag_path(value): own for value, own in ranges.items()}
        for tag in _tags(contents.overview["tags"]):
            path = tag_path(tag)
            number = f"{'.'.join(path)} " if all(map(str.isdecimal, path)) else ""
            given = ranges.get(tag, by_path.get(path, {}) if tag == number.strip() else {}).items()
            names[tag] = {code: number + name for code, name in given}
    kept = {
        value: {code: name for code, name in own.items() if code in wording.languages and name != value}
        for value, own in names.items()
    }
    return {value: own for value, own in kept.items() if own}


def _tags(tree: Iterable[Tag]) -> Iterator[str]:
    for tag in tree:
        yield tag["name"]
        yield from _tags(tag["children"])

"""Tags as a hierarchy: `1.6.1 Mammal` lies under `1.6 Animal`, and `Nature > Birds` under `Nature`."""

import re
from collections.abc import Sequence

from dictemb.text.folding import fold

_CODE = re.compile(r"(\d+(?:\.\d+)*)\.?(?:[\s:–-]+(.*))?", re.DOTALL)
_LEVELS = re.compile(r"\s*(?:>|›|::)\s*")


def tag_path(tag: str) -> tuple[str, ...]:
    """A tag lies under each tag whose path starts its own."""
    key = fold(tag.strip())
    return tuple(coded[1].split(".") if (coded := _CODE.fullmatch(key)) else _LEVELS.split(key))


def tags_within(wanted: str, tags: Sequence[str]) -> list[int]:
    """The places of the tag and of all below it. Its code alone, or its name alone, will do."""
    key, keys, paths = fold(wanted.strip()), [fold(tag) for tag in tags], list(map(tag_path, tags))
    own = {place for place, each in enumerate(keys) if each == key}
    own = own or {place for place, each in enumerate(keys) if _name(each) == key}
    own = own or {place for place, path in enumerate(paths) if path == tag_path(wanted)}
    roots = {paths[place] for place in own} or {tag_path(wanted)}
    return [
        place
        for place, path in enumerate(paths)
        if place in own or any(path[:size] in roots for size in range(1, len(path)))
    ]


def _name(key: str) -> str | None:
    return coded[2] if (coded := _CODE.fullmatch(key)) else _LEVELS.split(key)[-1]

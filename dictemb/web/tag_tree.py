"""A dictionary's tags as a tree, with the number of senses under each."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from dictemb.lexicon.store.index import SenseIndex
from dictemb.text.folding import fold
from dictemb.text.tags import tag_path
from dictemb.web.replies import Tag

Path = tuple[str, ...]


def tag_tree(index: SenseIndex, listed: Iterable[str] = ()) -> list[Tag]:
    """Numbered tags keep their order, and the others come commonest first.

    A parent that no sense is tagged with takes its name from the dictionary's list of domains, `listed`.
    """
    known = {tag_path(tag): tag for tag in listed}
    owners = np.repeat(np.arange(len(index.ranks)), np.diff(index.tag_offsets))
    senses: dict[str, set[int]] = defaultdict(set)
    keys = [fold(tag) for tag in index.tags]
    for tag, sense in zip(index.tag_ids.tolist(), owners.tolist(), strict=True):
        senses[keys[tag]].add(sense)
    names: dict[Path, dict[str, str]] = defaultdict(dict)
    below: dict[Path, dict[Path, str]] = defaultdict(dict)
    for tag, key in zip(index.tags, keys, strict=True):
        path = tag_path(tag)
        names[path].setdefault(key, tag)
        for size in range(len(path)):
            below[path[:size]].setdefault(path[: size + 1], tag)

    def branches(path: Path) -> tuple[list[Tag], set[int]]:
        nodes: list[Tag] = []
        all_senses: set[int] = set()
        for child, example in below[path].items():
            children, under = branches(child)
            own = [(name, senses[key] | under) for key, name in names[child].items()]
            if not own and (len(children) > 1 or (child in known and not path)):
                own = [(known.get(child) or _implied(child, example), under)]
            if not own:
                nodes += children
            for name, within in own:
                nodes.append({"name": name, "senses": len(within), "children": children})
            all_senses.update(under, *(within for _, within in own))
        return sorted(nodes, key=_order), all_senses

    return branches(())[0]


def _implied(path: Path, example: str) -> str:
    """The name of a parent that no sense is tagged with, from that of a tag below it."""
    if all(map(str.isdecimal, path)):
        return ".".join(path)
    return " > ".join(re.split(r"\s*(?:>|›|::)\s*", example.strip())[: len(path)])


def _order(node: Tag) -> tuple[bool, list[tuple[int, str]], int]:
    code = [(len(part), part) for part in tag_path(node["name"]) if part.isdecimal()]
    return not code, code, -node["senses"]

"""The YAML or TOML at the top of a page."""

import re
import tomllib
from typing import Any

import yaml

from dictemb.dictionaries.documents.tree import Builder

LONGEST = 100_000  # characters
FENCED = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n((?=\s*+(?:#.*+\s*+)*+[\"']?[\w$-][^\n:=]{0,60}[:=]|---)(?:.*+\n)*?)"
    r"(?:\1|\.\.\.)[ \t]*(?=\n|\Z)"
)
_PAIR = re.compile(r"^([\w-]+) *[:=] *(.*)", re.MULTILINE)


class _Loader(yaml.BaseLoader):
    """Every value is text, so that `title: null` is a term. An alias could repeat text without bound."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError("it has an alias")
        return super().compose_node(parent, index)


def taken(text: str, builder: Builder) -> str:
    """Gives the document its front matter, and returns the text with empty lines in its place."""
    if not (found := FENCED.match(text[:LONGEST])):
        return text
    try:
        values = yaml.load(found[2], _Loader) if found[1] == "---" else tomllib.loads(found[2])
    except (yaml.YAMLError, ValueError, RecursionError):
        # A colon in a title is enough to break YAML, and `draft: true` must hold all the same.
        values = {key: value.partition(" #")[0].strip(" \"'") for key, value in _PAIR.findall(found[2])}
    builder.document.front_matter = values if isinstance(values, dict) else {}
    return "\n" * found[0].count("\n") + text[found.end() :]

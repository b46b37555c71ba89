"""Parts of a page as plain data, which the plain pages write out and static/markup.js draws.

A node is a text, or a list: a tag with its classes (`p.example`), perhaps a dict of attributes, and nodes.
Text is never markup. These attributes stand for what differs between pages and readers:

    data-word, data-homograph   a link to an entry
    data-tag                    a link to a tag's entries
    data-say, data-n            a phrase of the interface, and its number
    data-name                   a domain or part of speech, which may have a name in the reader's language
    data-language               the name of a language
    src                         an address from the site's root
"""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import Any
from unicodedata import bidirectional

from markupsafe import Markup

Node = Any
Attributes = dict[str, Any]
_EMPTY = ("img", "br", "hr")


def node(tag: str, *children: Any, **attributes: Any) -> Node:
    """Children may be nested in tuples or generators. Those that are empty are left out."""
    given = {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}
    return [tag, *filter(None, [given]), *_flat(children)]


def filled(tag: str, *children: Any, **attributes: Any) -> Node | None:
    """None if it would have no children."""
    flat = list(_flat(children))
    return node(tag, *flat, **attributes) if flat else None


def say(key: str, tag: str = "span", n: int | None = None) -> Node:
    return node(tag, data_say=key, data_n=n)


def joined(nodes: Iterable[Node], between: str = ", ") -> tuple[Node, ...]:
    return tuple(part for each in nodes if each for part in (between, each))[1:]


def direction(text: str) -> str | None:
    """That of its first letter."""
    kinds = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return {"L": "ltr", "R": "rtl", "AL": "rtl"}.get(next(kinds, ""))


def html(part: Node, complete: Callable[[Attributes], str | None]) -> str:
    """`complete` finishes a node's attributes in place, and may give a text for it.

    A part that was written before is given as `Markup`.
    """
    if isinstance(part, str):
        return str(part) if isinstance(part, Markup) else escape(part, quote=False)
    tag, *classes = part[0].split(".")
    has_attributes = len(part) > 1 and isinstance(part[1], dict)
    attributes = dict(part[1]) if has_attributes else {}
    text = complete(attributes) if attributes else None
    if classes:
        attributes["class"] = " ".join(classes)
    opening = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    if tag in _EMPTY:
        return f"<{tag}{opening}>"
    children = part[1 + has_attributes :] if text is None else [text]
    return f"<{tag}{opening}>{''.join(html(child, complete) for child in children)}</{tag}>"


def _flat(children: Iterable[Any]) -> Iterator[Node]:
    for child in filter(None, children):
        if isinstance(child, str | list):
            yield child
        else:
            yield from _flat(child)

"""Text without its HTML or Markdown.

A cell does not say that it holds either. A parser would take `List<int>`, `2*3*4`, `__init__` and `C:\\*.txt`
for markup, so only what can hardly be anything else is removed.
"""

import html
import re

_BLOCKS = (
    "br p li hr ul ol dl dt dd div blockquote pre table thead tbody tr td th h1 h2 h3 h4 h5 h6 body html "
    "article center details figcaption figure section summary"
)
_INLINES = (
    "a abbr acronym b bdi big cite code dfn del em font i img ins kbd mark nobr o:p q s samp "
    "small span strike strong sub sup tt u var"
)
_GAPS = dict.fromkeys(_BLOCKS.split(), " ") | dict.fromkeys(_INLINES.split(), "")
_UNPAIRED = {"br", "p", "li", "hr"}

_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)((?:\s[^<>]*)?)/?>")
_HIDDEN = re.compile(r"<!--(?:[^<>]|<(?!!--)|(?<!--)>)*+>|<(style|script)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_LEAKED_BREAK = re.compile(r"</?(?:br|p|li|ul|ol|div) ?/?>", re.IGNORECASE)
_LEAKED_INLINE = re.compile(r"</?(?:sub|sup|math|chem|i|b|u|em|strong|small|span|code)>", re.IGNORECASE)

_MAYBE_MARKUP = re.compile(r"[<&*_`\[~]")
_CODE = re.compile(r"(?<![\w`])``?(?![\s`])([^`]+)(?<!\s)``?(?![\w`])")
_SET_ASIDE = {ord(mark): 0xFDD0 + at for at, mark in enumerate("<&*_[~")}
_PUT_BACK = {aside: mark for mark, aside in _SET_ASIDE.items()}
_LINK = re.compile(
    r"""(?<![\w\]])!?\[([^\[\]]*+)\]\((?=[^\s()\[]*[/#.:])(?:[^\s()\[]|\([^\s()]*+\))++(?: "[^"\[]*")?\)"""
)
_WIKI_LINK = re.compile(r"(?<![\w\[])\[\[(?:[^\[\]|]*+\|)?([^\W\d_][^\[\]|:]*+)\]\]")
# One mark counts only around whole words. In a script with no spaces, two may stand between letters.
_EMPHASIS = [
    re.compile(pattern)
    for pattern in (
        r"(?<![a-zA-Z\d*\\])\*(?=[^\W_])([^*]++)(?<![\s(/\\-])\*(?![a-zA-Z\d*])",
        r"(?<![a-zA-Z\d*/])\*\*\*?+(?![\s/])((?:[^*]|\*(?!\*))++)(?<![\s/])\*\*\*?(?![a-zA-Z\d*])",
        r"(?<![\w/\\.-])__([^\s_]++ [^_]++)(?<!\s)__(?!\w)",
        r"(?<![\w/\\.-])_(?=[^\W_])([^_]++)(?<!\s)_(?!\w)",
        r"~~(?=\w)([^~]++)(?<!\s)~~",
    )
]


def plain_text(text: str) -> str:
    """For text that may hold HTML or Markdown. What stands in backticks is code, and stays as it is."""
    if not _MAYBE_MARKUP.search(text):
        return text
    # The marks in code are set aside as noncharacters, so that a link or a tag may still hold code.
    text = _CODE.sub(lambda code: code[1].translate(_SET_ASIDE), text) if "`" in text else text
    if "[" in text:
        text = _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", text))
    for pattern in _EMPHASIS:
        text = pattern.sub(r"\1", text)
    return without_html(text).translate(_PUT_BACK)


def without_html(text: str) -> str:
    """A tag goes if it is HTML's and is closed or needs no closing. So `the <a> element` stays."""
    if "<" in text:
        closed = {name.lower() for slash, name, _ in _TAG.findall(text) if slash}

        def gap(tag: re.Match[str]) -> str:
            name = tag[2].lower()
            is_markup = name in closed or name in _UNPAIRED or (name == "img" and "src=" in tag[3])
            return _GAPS.get(name, tag[0]) if is_markup else tag[0]

        is_page = not closed.isdisjoint(_GAPS)  # then its styles and comments are markup too
        text = _TAG.sub(gap, _HIDDEN.sub("", text) if is_page and "<script" not in text else text)
    return _unescaped(text)


def from_html(text: str) -> str:
    """For text that is known to be HTML or XML. Every tag goes, and styles, scripts and comments."""
    if "<" in text:
        text = _TAG.sub(lambda tag: _GAPS.get(tag[2].lower(), ""), _HIDDEN.sub("", text))
    return html.unescape(text)


def without_leaked_html(text: str) -> str:
    """For a web site's plain text, into which a few bare tags leak. Any other tag is what it is about."""
    return _unescaped(_LEAKED_INLINE.sub("", _LEAKED_BREAK.sub(" ", text)) if "<" in text else text)


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text

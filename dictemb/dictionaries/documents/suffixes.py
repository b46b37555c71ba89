"""The format of a document, going by its name."""

import re
from pathlib import PurePath

SUFFIXES = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".rst", ".rest"), "rst"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".docx": "docx",
    ".tex": "latex",
}
# Sphinx publishes the source of a page as `page.rst.txt`.
_WRAPPED = re.compile(r"\.(?:gz|bz2|xz|zip)$|(?<=\.rst)\.txt$|(?<=\.md)\.txt$")


def format_named(name: str) -> str | None:
    return SUFFIXES.get(PurePath(_WRAPPED.sub("", name.lower())).suffix)

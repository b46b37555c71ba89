"""How many of a file's pronunciations and example translations reach its pages.

    python -m benchmarks.published FILE...

The file is counted here without dictemb's readers. A text counts if a page shows it in the same role, with
the same letters and digits, and each that is shown counts once.
"""

import re
import sys
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from lxml import html

from dictemb import Project
from dictemb.project.edition import edition
from dictemb.web.article import Articles
from dictemb.web.markup import html as written
from dictemb.web.media import Library

Counts = dict[str, Counter[str]]

LISTED = 6
_MARKERS = {"pronunciation": r"ph(?:_\w+)?|lx_\w*IPA", "translation": r"x[enr]|x_[a-z]{2}|xt_\w+"}


def letters(text: str) -> str:
    text = re.sub(r"\b[a-z]{2}[{:](?=\S)", "", text)  # MDF's codes for fonts
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text)))


def in_file(path: Path) -> Counts:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return _in_lift(archive.read(next(name for name in archive.namelist() if name.endswith(".lift"))))
    if path.suffix == ".lift":
        return _in_lift(path.read_bytes())
    fields = re.findall(r"^\\(\S+)(.*?)(?=^\\|\Z)", path.read_text("utf-8-sig"), re.MULTILINE | re.DOTALL)
    return {
        role: Counter(letters(text) for marker, text in fields if re.fullmatch(markers, marker))
        for role, markers in _MARKERS.items()
    }


def _in_lift(content: bytes) -> Counts:
    root = ElementTree.fromstring(content)
    return {
        role: Counter(letters("".join(text.itertext())) for text in root.iterfind(f".//{role}/form/text"))
        for role in _MARKERS
    }


def on_pages(path: Path) -> Counts:
    lexicon = edition(Project(path, method="graph")).lexicon
    articles, counts = Articles(lexicon, Library(None)), {role: Counter[str]() for role in _MARKERS}
    for entry in lexicon.senses.entries():
        page = html.fromstring(written(articles.whole(entry), lambda attributes: None))
        for role, found in counts.items():
            found.update(letters(each.text_content()) for each in page.find_class(role))
    return counts


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        shown = on_pages(path)
        for role, counts in in_file(path).items():
            del counts[""]
            if total := counts.total():
                reached, lost = (counts & shown[role]).total(), list(counts - shown[role])[:LISTED]
                print(f"{path.name}: {role}s {reached:,} of {total:,} ({reached / total:.1%}); lost: {lost}")


if __name__ == "__main__":
    main()

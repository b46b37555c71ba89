"""A page for each entry and each letter, which can be read without JavaScript."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

from dictemb.dictionaries.entry import Sense
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.search.neighbours import best
from dictemb.web import views
from dictemb.web.alphabet import Alphabet, sort_key
from dictemb.web.pages import templates

NEAREST = 10


def page_name(word: str) -> str:
    """Safe on any file system and in any address, and the same in every publication."""
    slug = "-".join(re.findall("[a-z0-9]+", sort_key(word)[:40]))
    return f"{slug}-{hashlib.sha256(word.encode(errors='surrogatepass')).hexdigest()[:12]}".lstrip("-")


def plain_pages(lexicon: Lexicon, alphabet: Alphabet, masthead: dict[str, str]) -> Iterator[tuple[str, str]]:
    words, about = lexicon.headwords, lexicon.about
    shared: dict[str, Any] = {
        **masthead,
        "pages": {word: page_name(word) for word in words},
        "language": about.language or "",
        "definition_language": about.text_language or "",
    }
    template = templates.get_template("site/letter.html")
    for number, (name, rows) in enumerate(alphabet.rows.items(), 1):
        listed = [words[row] for row in rows]
        yield (
            f"letters/{number}.html",
            template.render(shared, name=name, letters=alphabet.rows, words=listed),
        )
    template = templates.get_template("site/entry.html")
    for entry, nearest in zip(lexicon.stored.entries(), _nearest(lexicon), strict=True):
        homographs: dict[int | None, list[Sense]] = {}
        for sense in entry.senses:
            homographs.setdefault(sense.homograph, []).append(sense)
        own = {"name": entry.word, "homographs": homographs, "forms": entry.forms, "nearest": nearest}
        page = template.render(shared, **own, links=views.links(lexicon, entry), related=views.related)
        yield f"entries/{shared['pages'][entry.word]}.html", page


def _nearest(lexicon: Lexicon, block: int = 256) -> Iterator[list[str]]:
    count = len(lexicon.headwords)
    for start in range(0, count, block):
        cosines = lexicon.neighbours.cosines(lexicon.vectors[start : min(start + block, count)])
        for own, scores in enumerate(cosines, start):
            rows = [row for row in best(scores, NEAREST + 1) if row != own and scores[row] > 0]
            yield [lexicon.words[row] for row in rows[:NEAREST]]

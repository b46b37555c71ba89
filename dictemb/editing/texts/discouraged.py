"""Where the texts use a term that the dictionary deprecates or forbids."""

import re
from collections.abc import Iterator

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.discouraged import DiscouragedTerms
from dictemb.editing.records import Finding
from dictemb.editing.texts.corpus import Corpus


def discouraged_in_texts(checked: CheckContext) -> Iterator[Finding]:
    known, corpus = checked.once(DiscouragedTerms), checked.once(Corpus.of)
    for text in corpus.texts if known.terms else ():
        prose = text.without_code()
        for start, end in text.sentences():
            for term in known.uses(prose[start:end]):
                # An inflection seldom changes the first letters.
                stem = re.compile(re.escape(term.text[: max(3, len(term.text) - 2)]), re.IGNORECASE)
                at = found.start() if (found := stem.search(prose, start, end)) else start
                sentence = text.prose[start:end]
                yield Finding(
                    "discouraged",
                    (term.text,),
                    term.score,
                    f'{term.advice} It is used here: "{sentence}"',
                    (checked.refs[term.row],),
                    sentence,  # so that a baseline hides this use, and not the next
                    str(text.path),
                    text.line_at(at),
                )

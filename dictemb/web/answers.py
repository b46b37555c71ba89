"""What the explorer and MCP answer from, kept in step with the dictionary's files."""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from dictemb.lexicon.lexicon import Lexicon
from dictemb.project.edition import edition, owners_lexicon
from dictemb.project.following import Following
from dictemb.project.project import Project
from dictemb.text.lemmas import lemma

# A reader's message may quote the file, so it goes to the owner alone.
UNREADABLE = "The dictionary cannot be shown just now. Its owner is told why, where dictemb was started."


class Answers:
    def __init__(self, project: Project, lexicon: Lexicon, withholds: bool) -> None:
        """With `withholds`, the project has entries or parts of them that `lexicon` lacks."""
        self.lexicon, self.withholds = lexicon, withholds
        # A query keeps every core busy anyway, and a sentence encoder's tokeniser cannot be shared.
        self.turn = Lock()
        lexicon.warm_up()
        lemma("a", lexicon.about.language)  # A language's first look-up can unpack millions of forms.


Kind = TypeVar("Kind", bound=Answers)
Maker = Callable[[Project, Lexicon, bool], Kind]


def for_readers(project: Project, kind: Maker[Kind]) -> Following[Kind]:
    """If the dictionary withholds anything, the save that broke its file may have withheld more."""

    def public(now: Project) -> Kind:
        found = edition(now, latest=True)
        return kind(now, found.lexicon, found.withholds)

    return Following(project, public, lasts=lambda answers: not answers.withholds)


def for_owner(project: Project, kind: Maker[Kind]) -> Following[Kind]:
    return Following(project, lambda now: kind(now, owners_lexicon(now), False), lasts=lambda _: True)

"""What the explorer and MCP answer from, kept in step with the dictionary's files."""

from dataclasses import dataclass, field
from threading import Lock

from dictemb.lexicon.lexicon import Lexicon
from dictemb.project.edition import edition, owners_lexicon
from dictemb.project.following import Following
from dictemb.project.project import Project
from dictemb.text.lemmas import lemma
from dictemb.web.display import Display

# A reader's message may quote the file, so it goes to the owner alone.
UNREADABLE = "The dictionary cannot be shown just now. Its owner is told why, where dictemb was started."


@dataclass(frozen=True)
class Answers:
    lexicon: Lexicon
    display: Display
    withholds: bool = False  # whether the project holds entries or parts of them that `lexicon` lacks
    # A query keeps every core busy anyway, and a sentence encoder's tokeniser cannot be shared.
    turn: Lock = field(default_factory=Lock)

    def __post_init__(self) -> None:
        self.lexicon.warm_up()
        lemma("a", self.lexicon.about.language)  # A language's first look-up can unpack millions of forms.


def for_readers(project: Project) -> Following[Answers]:
    """If the dictionary withholds anything, the save that broke its file may have withheld more."""

    def public(now: Project) -> Answers:
        found = edition(now)
        return Answers(found.lexicon, Display(now, found.lexicon), found.withholds)

    return Following(project, public, lasts=lambda answers: not answers.withholds)


def for_owner(project: Project) -> Following[Answers]:
    def whole(now: Project) -> Answers:
        lexicon = owners_lexicon(now)
        return Answers(lexicon, Display(now, lexicon))

    return Following(project, whole, lasts=lambda _: True)

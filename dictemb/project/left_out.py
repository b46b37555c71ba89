"""What an edition leaves out of its dictionary, in words for the owner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.project.public import Audience, optional_fields, same_name, targets_of
from dictemb.text.folding import fold
from dictemb.text.tokens import split

NAMED = 5  # entries in one sentence


@dataclass(frozen=True)
class LeftOut:
    entries: int = 0  # whole headwords
    senses: int = 0  # of the other headwords
    examples: int = 0  # of the other senses, as the next two are
    details: int = 0  # pronunciations, variants, sounds and pictures
    links: int = 0
    fields: tuple[str, ...] = ()  # that the option `fields` could make public
    absent: tuple[str, ...] = ()  # that the option `fields` names, and the dictionary lacks
    mentions: tuple[str, ...] = ()  # the public headwords whose text holds a withheld one

    def sentences(self) -> list[str]:
        counts = {
            ("headword", "headwords"): self.entries,
            ("sense", "senses"): self.senses,
            ("example", "examples"): self.examples,
            ("form, sound or picture", "forms, sounds or pictures"): self.details,
            ("link", "links"): self.links,
        }
        lines = []
        if parts := [f"{count:,} {nouns[count > 1]}" for nouns, count in counts.items() if count]:
            lines.append(f"Left out, as the dictionary withholds them: {', '.join(parts)}.")
        if self.mentions:
            more = f" and {len(self.mentions) - NAMED:,} more" if len(self.mentions) > NAMED else ""
            named = ", ".join(self.mentions[:NAMED])
            lines.append(
                f"A withheld headword is still written in the public text of {named}{more}. "
                "If it must not be seen, withhold that sense or example too."
            )
        if self.fields:
            lines.append(
                f"Kept private: {', '.join(self.fields)}. To publish one, name it with --field, "
                "or under fields in dictemb.toml."
            )
        if self.absent:
            lines.append(
                f"The dictionary has no private field {', '.join(map(repr, self.absent))} to publish."
            )
        return lines


def left_out(entries: Sequence[Entry], public: Sequence[Entry], audience: Audience) -> LeftOut:
    whole = {entry.word: entry for entry in entries}
    senses = examples = details = links = 0
    for entry in public:
        before = whole.pop(entry.word).senses
        senses += len(before) - len(entry.senses)
        kept = {(sense.entry_id, sense.id, sense.definition) for sense in entry.senses}
        before = tuple(
            sense
            for sense in before
            if (sense.entry_id, sense.id, sense.definition) in kept
            and not audience.is_denied(sense.all_withheld)
        )
        for sign, group in ((1, before), (-1, entry.senses)):
            examples += sign * sum(len(sense.examples) for sense in group)
            details += sign * len(_details(group))
            links += sign * sum(len(targets_of(sense)) for sense in group)
    optional = optional_fields(entries)
    return LeftOut(
        len(whole),
        senses,
        examples,
        details,
        links,
        fields=tuple(name for name in optional if not audience.sees(name)),
        absent=tuple(name for name in audience.fields if not any(same_name(name, own) for own in optional)),
        mentions=tuple(_mentioning(public, whole)),
    )


def _details(senses: Iterable[Sense]) -> set[str]:
    """Senses share their heading, so each is counted by its text or its file."""
    found: set[str] = set()
    for sense in senses:
        spoken = sense.heading.pronunciations if sense.heading else ()
        found.update(each.text for each in spoken)
        found.update(each.text for each in (sense.heading.variants if sense.heading else ()))
        found.update(sound.path for each in spoken for sound in each.sounds)
        found.update(sound.path for each in sense.example_details for sound in each.sounds)
        found.update(picture.path for picture in sense.pictures)
    return found - {""}


def _mentioning(public: Sequence[Entry], withheld: Iterable[str]) -> list[str]:
    """The text is the owner's own and unmarked, so it is published as it stands."""
    shown = {fold(entry.word) for entry in public}
    hidden = {tuple(split(word, None)) for word in withheld if fold(word) not in shown} - {()}
    sizes = set(map(len, hidden))

    def holds(text: str) -> bool:
        words = tuple(split(text, None))
        return any(words[at : at + size] in hidden for size in sizes for at in range(len(words)))

    def texts(sense: Sense) -> list[str]:
        etymology = sense.heading and sense.heading.etymology
        return [sense.definition, *sense.examples, *(text for _, text in sense.glosses), etymology or ""]

    if not hidden:
        return []
    return [entry.word for entry in public if any(holds(text) for one in entry.senses for text in texts(one))]

"""How much a dictionary has of each part of an entry, and how much of that it withholds."""

from collections import Counter
from dataclasses import dataclass, field

from dictemb.dictionaries.entry import Entry


@dataclass
class Contents:
    parts: Counter[str] = field(default_factory=Counter)  # besides definitions, examples and tags
    withheld: Counter[str] = field(default_factory=Counter)  # each part once, with all that it holds

    def add(self, entry: Entry) -> None:
        """For an entry as it is read, before equal headwords are merged."""
        heading, parts, withheld = entry.senses[0].heading, Counter[str](), Counter[str]()
        if heading:
            parts["pronunciations"] += sum(bool(each.text) for each in heading.pronunciations)
            parts["sounds"] += sum(len(each.sounds) for each in heading.pronunciations)
            parts["etymologies"] += bool(heading.etymology)
            parts["subentries"] += bool(heading.parent)
            parts["notes"] += len(heading.notes)
            withheld["pronunciations"] += sum(bool(each.withheld) for each in heading.pronunciations)
            withheld["variants"] += sum(bool(each.withheld) for each in heading.variants)
        for sense in entry.senses:
            for name, found in (
                ("pictures", sense.pictures),
                ("reversals", sense.reversals),
                ("usage labels", sense.labels),
                ("notes", sense.notes),
            ):
                if found:
                    parts[name] += len(found)
            if sense.scientific_name:
                parts["scientific names"] += 1
            for example in sense.example_details:
                parts["translations of examples"] += len(example.translations)
                parts["sounds"] += len(example.sounds)
            if sense.withheld:
                withheld["senses"] += 1
            elif sense.example_details or sense.pictures:
                withheld["examples"] += sum(bool(each.withheld) for each in sense.example_details)
                withheld["pictures"] += sum(bool(each.withheld) for each in sense.pictures)
        if entry.forms:
            parts["other forms"] += len(entry.forms)
        self.parts.update(parts)
        self.withheld.update(
            {"entries": 1} if all(sense.all_withheld for sense in entry.senses) else withheld
        )

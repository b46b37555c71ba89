"""A few texts whose cosines tell which encoder read them, and on what scale it works."""

import numpy as np

from dictemb.vectors import Vector, Vectors

# A definition, the same in other words, that of a sister term, and the first in another language.
_GROUPS = (
    ("a metal pot for boiling water", "kettle", "a flat pan for frying", "una olla para hervir agua"),
    ("to move quickly on foot", "to run", "to move slowly on hands and knees", "courir vite à pied"),
    ("feeling pleasure", "glad; happy", "feeling sorrow", "froh und zufrieden"),
    ("a young dog", "puppy", "a young cat", "молодая собака"),
    ("the brother of one's mother", "maternal uncle", "the sister of one's father", "irmão da mãe"),
    ("a tool for driving nails", "hammer", "a tool for cutting wood", "alat untuk memukul paku"),
    ("water that falls from clouds", "rain, shower", "frozen water on a lake", "从云中落下的水"),
    ("to give goods for money", "to sell", "to take goods without paying", "dare merci per denaro"),
    ("having little weight", "light, not heavy", "having little height", "que pesa poco"),
    ("a person who treats the sick", "physician", "a person who teaches", "personne qui soigne les malades"),
    ("to close the eyes and rest", "to sleep", "to open the mouth wide", "die Augen schließen und ruhen"),
    ("a court's order to pay money", "a fine set by a judge", "a court's order to appear", "судебный штраф"),
    (
        "A program that copies itself to other computers.",
        "Software which spreads over a network on its own.",
        "A program that records each key that is pressed.",
        "Um programa que se copia para outros computadores.",
    ),
    (
        "A star that has used up its fuel and collapsed.",
        "The dense remnant of a burnt-out sun.",
        "A planet that is made mostly of gas.",
        "Bintang yang kehabisan bahan bakar dan runtuh.",
    ),
    (
        "Food made from flour and water, and baked.",
        "A loaf of dough that is cooked in an oven.",
        "A drink made from barley and water, and fermented.",
        "用面粉和水烤成的食物。",
    ),
    (
        "The right to vote in an election.",
        "Being entitled to cast a ballot.",
        "The right to remain silent in a trial.",
        "Il diritto di votare alle elezioni.",
    ),
)
TEXTS = [text for group in _GROUPS for text in group]
IN_ENGLISH = np.arange(len(TEXTS)) % 4 != 3


def cosines(vectors: Vectors) -> Vector:
    """[4, groups], from the vectors of TEXTS: with a paraphrase, a sister, a translation and a stranger."""
    first, *others = vectors.reshape(len(_GROUPS), 4, -1).swapaxes(0, 1)
    return np.stack([(first * other).sum(1) for other in (*others, np.roll(first, 1, 0))])

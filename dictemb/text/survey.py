"""What a dictionary holds, and which model suits it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from dictemb.dictionaries.detection import detect
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import Languages, short_code
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import Tokenizer, fold

# With fewer headwords than this, most words occur in too few definitions to learn from the dictionary alone.
SMALL = 10_000
# Where fewer of the definitions' words than this have an entry, the definitions hardly link the headwords.
LINKED_SHARE = 0.2
# Words are counted in an even sample of one to two times this many definitions.
SAMPLE = 10_000
# Those that the default multilingual encoder was trained on.
ENCODER_LANGUAGES = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb "
    "nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
)


@dataclass(frozen=True)
class Survey:
    headwords: int
    senses: int
    examples: int
    tags: int
    distinct_tags: int
    language: str | None
    definition_language: str | None
    guessed_language: str | None  # of the definitions, if none is stated
    definitions_sampled: int
    definition_words: int  # distinct, in those definitions
    defined_words: int  # those of them that have an entry, as they are or by their lemma
    defined_share: float  # of the running text

    @property
    def bilingual(self) -> bool:
        return Languages(self.language, self.definition_language).bilingual


def survey(entries: Iterable[Entry]) -> Survey:
    """One pass, in memory that follows the number of headwords."""
    headwords: dict[str, None] = {}
    tags = Counter[str]()
    sample: list[str] = []
    senses, examples, stride = 0, 0, 1
    language, spoken = None, Counter[str | None]()
    for entry in entries:
        headwords[entry.word] = None
        language = language or entry.language
        for sense in entry.senses:
            if senses % stride == 0:
                sample.append(sense.definition)
            if len(sample) == 2 * SAMPLE:
                sample, stride = sample[::2], 2 * stride
            senses += 1
            examples += len(sense.examples)
            if sense.tags:
                tags.update(sense.tags)
            spoken[sense.language] += 1
    definition_language = max(filter(None, spoken), key=spoken.__getitem__, default=None)
    # Across two languages, a word that is spelled like a headword is another word.
    apart = Languages(language, definition_language).bilingual
    words, defined = _defined(sample, () if apart else headwords.keys(), definition_language)
    return Survey(
        headwords=len(headwords),
        senses=senses,
        examples=examples,
        tags=tags.total(),
        distinct_tags=len(tags),
        language=language,
        definition_language=definition_language,
        guessed_language=None if language or definition_language else detect(sample[:2000]),
        definitions_sampled=len(sample),
        definition_words=len(words),
        defined_words=len(defined),
        defined_share=sum(words[word] for word in defined) / max(words.total(), 1),
    )


def recommend(survey: Survey) -> tuple[str, str]:
    """The model's name, and the reason."""
    stated = Languages(survey.language, survey.definition_language)
    languages = stated if stated.text else Languages(survey.guessed_language)
    return choose(survey.headwords, languages, survey.defined_share)


def choose(headwords: int, languages: Languages, defined_share: float) -> tuple[str, str]:
    if languages.bilingual:
        return "transformer", (
            "the definitions are in another language than the headwords, "
            "so only an encoder that already knows that language can relate them"
        )
    if headwords < SMALL:
        return "transformer", (
            f"{headwords:,} headwords are too few to learn a language from, "
            "so a pretrained encoder reads the definitions"
        )
    if defined_share < LINKED_SHARE:
        return "transformer", (
            f"only {defined_share:.0%} of the definitions' text has entries of its own, "
            "as in a bilingual dictionary, so a pretrained encoder reads the definitions"
        )
    if encoder_knows(languages.text):
        return "transformer", (
            f"a pretrained encoder knows the language '{languages.text}', "
            f"and adds to the links by which the {headwords:,} headwords define each other"
        )
    return "graph", (
        f"{headwords:,} headwords define each other ({defined_share:.0%} of the text "
        "has entries of its own), so the links between them are enough to learn from"
    )


def encoder_knows(language: str | None) -> bool:
    return short_code(language) in ENCODER_LANGUAGES.split()


def _defined(
    texts: list[str], headwords: Iterable[str], language: str | None
) -> tuple[Counter[str], list[str]]:
    keys = dict.fromkeys(fold(word, language) for word in headwords)
    tokenizer = Tokenizer(language, keys)
    words = Counter(token for text in texts for token in tokenizer(text))
    return words, [word for word in words if word in keys or lemma(word, language) in keys] if keys else []

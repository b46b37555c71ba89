"""How often the language of a few short glosses is guessed wrongly: `python -m benchmarks.languages`."""

import random
from collections import defaultdict

from dictemb.dictionaries.detection import detect, likeliest
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source
from dictemb.storage.cache import data_folder

# Each file states the languages of its glosses. The first set is for choosing settings.
SETS = {
    "dev": ["domains/SILCAWL.lift.gz"],
    "test": [
        "samples/lift/Sena.lift",
        "domains/Lotud.zip",
        "samples/tei/kha-eng.tei",
        "samples/mdf/sidaama.sfm",
    ],
}
SIZES, DRAWS, MAX_WORDS, MIN_GLOSSES = (5, 10, 30, 100), 50, 3, 300


def short_glosses(name):
    found = defaultdict(set)
    for entry in read(Source(data_folder() / name), Report()):
        for sense in entry.senses:
            for language, text in sense.glosses or [(sense.language, sense.definition)]:
                if len(text.split()) <= MAX_WORDS:
                    found[language].add(text)
    return [(language, sorted(texts)) for language, texts in found.items() if len(texts) >= MIN_GLOSSES]


def main():
    for name, files in SETS.items():
        lists = [each for file in files for each in short_glosses(file)]
        print(name, *(language for language, _ in lists))
        for size in SIZES:
            draws = [
                (language, random.Random(seed).sample(texts, size))
                for language, texts in lists
                for seed in range(DRAWS)
            ]
            for guess in (likeliest, detect):
                answers = [(guess(texts), language) for language, texts in draws]
                wrong = sum(found not in (None, language) for found, language in answers) / len(answers)
                unsure = sum(found is None for found, _ in answers) / len(answers)
                print(f"{size:5} glosses  {guess.__name__:10} wrong {wrong:6.1%}  no answer {unsure:6.1%}")


if __name__ == "__main__":
    main()

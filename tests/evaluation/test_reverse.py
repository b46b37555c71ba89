import pytest

import dictemb
from dictemb.evaluation.reverse import score_descriptions
from tests.lexicon.tiny import VERSION_1, words_of

ROWS = [
    ("Motorway", "a wide road for fast cars"),
    ("coin", "metal money"),
    ("loan", "metal money"),
    ("cat", "qq zz"),
    ("zebra", "a striped animal"),
]


@pytest.mark.parametrize(
    ("name", "header", "separator", "encoding"),
    [
        ("d.tsv", "", "\t", "utf-8"),
        ("d.txt", "", "\t", "utf-16"),
        ("d.csv", "Word;Description\n", ";", "utf-8-sig"),
    ],
)
def test_ranks_are_those_of_search_and_a_miss_ranks_last(tmp_path, name, header, separator, encoding):
    (tmp_path / name).write_text(header + "\n".join(map(separator.join, ROWS)), encoding)
    lexicon = dictemb.load(VERSION_1)
    assert score_descriptions(lexicon, tmp_path / name) == {
        "descriptions": 5,
        "median_rank": 1 + words_of(lexicon.search("metal money")).index("loan"),
        "top1": 0.4,
        "top10": 0.6,
        "top100": 0.6,
        "coverage": 0.8,
    }

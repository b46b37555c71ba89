import pytest

import dictemb
from tests.lexicon.tiny import ENTRIES, save_bilingual, save_tiny


@pytest.mark.parametrize("senses", [False, True])
def test_each_entry_is_in_one_topic_with_its_kind(tmp_path, senses):
    found = dictemb.topics(save_tiny(tmp_path / "model", senses), 7)
    groups = [set(topic.words) for topic in found]
    assert sorted(word for topic in found for word in topic.words) == sorted(entry.word for entry in ENTRIES)
    assert {"cat", "dog", "goose", "geese"} in groups
    assert {"motorway", "street", "car", "drive"} in groups
    assert list(map(len, groups)) == sorted(map(len, groups), reverse=True)
    assert all(topic.name.split(" · ") == list(topic.words[:3]) for topic in found)
    ((topic, bank),) = [(topic, each) for topic in found for each in topic.senses if each.word == "bank"]
    assert ("river" in topic.words) == (bank.definition == "the land beside a river")


def test_a_bilingual_topic_shows_its_glosses(tmp_path):
    lexicon = dictemb.load(save_bilingual(tmp_path / "model"))
    assert any("gato ‘cat’" in topic.name for topic in dictemb.topics(lexicon))
    assert len(dictemb.topics(lexicon, 100)) == 6

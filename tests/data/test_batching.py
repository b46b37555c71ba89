import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dictemb.data.ragged import Ragged
from dictemb.models.batches import EpochSampler, bucketed, find_twins, shuffled

TEXTS = st.lists(st.lists(st.integers(0, 2), max_size=4), min_size=1, max_size=40)


@given(TEXTS, st.data())
def test_take_equals_indexing_a_list(texts, data):
    rows = data.draw(st.lists(st.integers(0, len(texts) - 1)))
    taken = Ragged.of(texts).take(np.array(rows, np.int64))
    assert [row.tolist() for row in taken] == [texts[row] for row in rows]


@given(TEXTS, st.integers(1, 8), st.integers(0, 99))
def test_buckets_hold_each_headword_once_with_its_twins(texts, size, seed):
    ragged = Ragged.of(texts)
    batches = bucketed(
        np.arange(len(texts)), size, np.random.default_rng(seed), ragged.lengths, find_twins(ragged)
    )
    assert sorted(np.concatenate(batches)) == list(range(len(texts)))
    distinct = [{tuple(texts[row]) for row in batch} for batch in batches]
    assert sum(map(len, distinct)) == len({tuple(text) for text in texts})
    assert all(1 <= len(each) <= size for each in distinct)
    spans = sorted((min(map(len, each)), max(map(len, each))) for each in distinct)
    assert all(spans[at][1] <= spans[at + 1][0] for at in range(len(spans) - 1))


@given(st.integers(1, 50), st.integers(1, 8), st.integers(1, 5))
def test_ranks_take_as_many_steps_and_cover_every_headword(count, size, ranks):
    shards = [
        list(EpochSampler(lambda rng: shuffled(np.arange(count), size, rng), 0, at, ranks))
        for at in range(ranks)
    ]
    seen = [row for shard in shards for batch in shard for row in batch]
    assert len({len(shard) for shard in shards}) == 1
    assert set(seen) == set(range(count))
    assert len(seen) <= count + (ranks - 1) * size


def test_the_order_depends_on_the_seed_and_the_epoch_alone():
    def order(seed, *epochs):
        sampler = EpochSampler(lambda rng: shuffled(np.arange(30), 4, rng), seed)
        for epoch in epochs:
            sampler.set_epoch(epoch)
        return np.concatenate(list(sampler)).tolist()

    assert order(0, 1, 2) == order(0, 2)
    assert order(0, 1) != order(0, 2) != order(1, 2)

import math
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from dictemb.errors import DictembError
from dictemb.evaluation import bootstrap
from dictemb.evaluation.benchmarks import Benchmark
from dictemb.evaluation.scoring import MEAN10, POLICIES, Space, mean10, rows_for, score
from tests.evaluation.made_up import WORDS, benchmark, noisy


def by_hand(pairs, table, missing):
    """Spearman's rho in plain Python, from its definition."""

    def cosine(a, b):
        lengths = math.hypot(*a) * math.hypot(*b)
        return round(sum(x * y for x, y in zip(a, b, strict=True)) / lengths, 9) if lengths else 0.0

    def ranks(values):
        return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]

    mean = [statistics.fmean(column) for column in zip(*table.values(), strict=True)]
    filler = mean if missing == "mean" else [0.0] * len(mean)
    rated = [
        (cosine(table.get(a, filler), table.get(b, filler)), rating)
        for (a, b), rating in zip(pairs.pairs, pairs.ratings.tolist(), strict=True)
        if missing != "skip" or (a in table and b in table)
    ]
    return 100 * statistics.correlation(*(ranks(list(column)) for column in zip(*rated, strict=True)))


@given(st.integers(0, 1000), st.integers(0, 25), st.sampled_from(POLICIES))
def test_score_equals_an_independent_computation(seed, absent, missing):
    pairs, vectors = benchmark("any", 60, seed), noisy(1.0, seed)[absent:]
    vectors[0] = 0
    table = dict(zip(WORDS[absent:], vectors.tolist(), strict=True))
    result = score(pairs, Space(list(table), vectors), missing)
    assert result.rho == pytest.approx(by_hand(pairs, table, missing))
    assert result.coverage == pytest.approx(sum(a in table and b in table for a, b in pairs.pairs) / 60)


def test_a_word_is_looked_up_as_written_and_then_without_case():
    index = {"us": 0, "US": 1, "Paris": 2, "new_york": 3, "straße": 4}
    wanted = ["US", "Us", "paris", "New York", "STRASSE", "rome"]
    assert rows_for(wanted, index).tolist() == [1, 0, 2, 3, 4, -1]


def test_composed_words_are_scored_but_not_counted_as_covered():
    pairs, vectors = benchmark("any"), noisy(0.3)
    whole = score(pairs, Space(WORDS, vectors))
    plain = score(pairs, Space(WORDS[20:], vectors[20:]))
    composed = score(pairs, Space(WORDS[20:], vectors[20:], lambda word: vectors[WORDS.index(word)]), "skip")
    assert composed.rho == pytest.approx(whole.rho)
    assert composed.coverage == plain.coverage < 1


@pytest.mark.parametrize("missing", POLICIES)
def test_a_set_with_no_known_word_has_no_score(missing):
    result = score(benchmark("any"), Space(["x", "y"], noisy(1)[:2]), missing)
    assert (result.rho, result.coverage) == (None, 0)


def test_an_unknown_policy_is_refused():
    with pytest.raises(DictembError, match="'drop' is not a policy"):
        score(benchmark("any"), Space(WORDS, noisy(1)), "drop")


def test_mean10_needs_all_ten_and_ignores_the_rest():
    scores = {key: float(place) for place, key in enumerate(MEAN10)}
    assert mean10(scores | {"men_dev": 99.0}) == 4.5
    assert mean10(scores | {"rw": None}) is None


def test_a_resample_equals_spearman_on_the_repeated_pairs():
    pairs = benchmark("any", 200)
    cosines = score(pairs, Space(WORDS[9:], noisy(1)[9:]), "skip").cosines
    draws = bootstrap.resample(pairs, cosines)
    counts = bootstrap.counts(bootstrap.pair_hashes(pairs), np.arange(bootstrap.RESAMPLES))
    assert (counts.mean(), counts.var()) == pytest.approx((1, 1), abs=0.02)
    for number in (0, 1, 700, 999):
        drawn = np.repeat(np.arange(200), counts[number].astype(int))
        expected = stats.spearmanr(cosines[drawn], pairs.ratings[drawn], nan_policy="omit").statistic
        assert draws[number] == pytest.approx(100 * expected)


def test_the_interval_agrees_with_scipys_classical_bootstrap():
    pairs = benchmark("any", 200)
    cosines = score(pairs, Space(WORDS, noisy(0.7))).cosines

    def rho(x, y, axis):
        return 100 * stats.pearsonr(stats.rankdata(x, axis=axis), stats.rankdata(y, axis=axis), axis=axis)[0]

    data = (cosines, pairs.ratings)
    classical = stats.bootstrap(data, rho, n_resamples=2000, paired=True, method="percentile", random_state=0)
    ours = bootstrap.interval(bootstrap.resample(pairs, cosines))
    assert ours == pytest.approx(tuple(classical.confidence_interval), abs=2)


def test_resamples_follow_the_pair_and_never_change():
    """Stored results can be paired with later ones only while these hold."""
    pairs = Benchmark("any", [("cat", "dog"), ("sun", "moon")], np.array([7.0, 3.5]))
    counts = bootstrap.counts(bootstrap.pair_hashes(pairs), np.arange(12))
    assert counts.T.tolist() == [[1, 1, 0, 1, 0, 2, 0, 2, 0, 1, 0, 0], [1, 0, 0, 3, 3, 2, 1, 3, 1, 1, 0, 1]]
    assert (
        bootstrap.counts(bootstrap.pair_hashes(pairs.subset([False, True])), np.arange(12)) == counts[:, 1:]
    ).all()


def test_p_is_small_only_when_the_resamples_agree():
    assert bootstrap.p_value(np.ones(999)) == 0.002
    assert bootstrap.p_value(np.zeros(999)) == 1
    assert bootstrap.p_value(np.arange(999) - 48.5) == pytest.approx(0.1)

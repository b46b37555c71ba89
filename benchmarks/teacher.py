"""A bilingual dictionary's model without and with a teacher, on the rated pairs that it covers.

python -m benchmarks.teacher DICTIONARY PAIRS [TEACHER]

TEACHER is a model's folder. Without it, the English table teaches.
"""

import sys

import dictemb
from dictemb.building.defaults import TEACHER_SHARE
from dictemb.evaluation.benchmarks import read_pairs
from dictemb.evaluation.bootstrap import interval, resample
from dictemb.evaluation.scoring import Space, score


def main(dictionary, pairs, teacher=None):
    ratings, scores, draws = read_pairs(pairs), [], []
    for options in ({"teacher_share": 0}, {"teacher": teacher, "teacher_share": TEACHER_SHARE}):
        lexicon = dictemb.load(dictionary, **options)
        space = Space(lexicon.headwords, lexicon.vectors)
        covered = ratings.subset(space.covers(ratings))
        scores.append(score(covered, space))
        draws.append(resample(covered, scores[-1].cosines))
    (plain, taught), (low, high) = (each.rho for each in scores), interval(draws[1] - draws[0])
    print(
        f"{len(lexicon.headwords):,} headwords, {len(covered.pairs):,} pairs: untaught {plain:.1f}, "
        f"taught {taught:.1f}, gain {taught - plain:+.1f} (95% interval {low:.1f} to {high:.1f})"
    )


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])

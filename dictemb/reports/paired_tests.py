"""Paired tests between the rows of a report."""

from collections.abc import Iterator

from dictemb.evaluation.bootstrap import RESAMPLES, Draws, p_value
from dictemb.evaluation.published import on_sample
from dictemb.evaluation.tables import Table, number
from dictemb.reports.sections import Row, Section
from dictemb.reports.views import SAMPLE_NOTE, bounds

PAIRED_NOTE = (
    f"Interval and p come from {RESAMPLES:,} resamples of the pairs, the same for both sides. "
    "They leave out the noise of training, which only more seeds can show."
)
# What each question compares a row with: the row that has these values in place of the row's own.
_QUESTIONS = (
    ("structure", {"structure": "true"}, {"structure": "false"}),
    ("consistency", {"model": "cpae"}, {"model": "ae"}),
    ("consistency", {"model": "cpae_p"}, {"model": "ae_p"}),
    ("over skip-gram", {"model": "cpae_p"}, {"model": "sgns", "structure": "false"}),
)
_IDENTITY = ("dictionary", "model", "structure", "pretrained_on")


def paired(section: Section, row: Row, baseline: Row) -> Table:
    """`row` minus `baseline` on each set."""
    lines = [
        [
            section.heading(key),
            number(row.score(key)),
            number(baseline.score(key)),
            *_test(row, baseline, key),
        ]
        for key in section.keys
        if row.values(key) and baseline.values(key)
    ]
    header = ["set", "A", "B", "A - B", "95% interval", "p"]
    return Table(f"Paired test: A is {row.name}, B is {baseline.name}", header, lines, notes=[PAIRED_NOTE])


def effects(section: Section) -> Table:
    """The papers' questions: what structure and consistency add, and whether skip-gram wins."""
    lines: list[list[str]] = []
    breaks, notes = set(), [PAIRED_NOTE]
    for question, row, baseline in _contrasts(section):
        if lines and lines[-1][0] != question:
            breaks.add(len(lines))
        theirs = _minus(row.published("mean"), baseline.published("mean"))
        names = [question, row.dictionary, row.label, baseline.label]
        lines.append([*names, *_test(row, baseline, "mean"), _seed_error(row, baseline), number(theirs, "+")])
        if on_sample(row.metrics):
            notes = [SAMPLE_NOTE, PAIRED_NOTE]
    header = ["effect", "dictionary", "A", "B", "A - B", "95% interval", "p", "seed error", "paper"]
    notes.append("Seed error is the standard error of the difference over seeds.")
    return Table(
        f"{section.title}: differences in {section.heading('mean')}", header, lines, 4, breaks, notes
    )


def difference_cells(difference: float | None, draws: Draws | None) -> list[str]:
    p = "-" if draws is None else f"{p_value(draws):.3f}"
    return [number(difference, "+"), bounds(draws, "+"), p]


def _contrasts(section: Section) -> Iterator[tuple[str, Row, Row]]:
    known = [
        (row, {key: paper.identity[key] for key in _IDENTITY if key in paper.identity})
        for row in section.rows
        if (paper := row.paper) and row.values("mean")
    ]
    for question, own, changed in _QUESTIONS:
        for row, identity in known:
            wanted = {key: changed.get(key, value) for key, value in identity.items()}
            for other, its in known:
                if own.items() <= identity.items() and its == wanted and _alike(row, other):
                    yield question, row, other


def _alike(row: Row, other: Row) -> bool:
    return row.runs[0].overrides == other.runs[0].overrides and row.dictionary == other.dictionary


def _test(row: Row, baseline: Row, key: str) -> list[str]:
    ours, theirs = row.draws(key), baseline.draws(key)
    pairs = {tuple(map(run.metrics.benchmarks.get, row.sets(key))) for run in row.runs + baseline.runs}
    # Scores on different pairs, such as gensim's copy of a set, have no resamples in common.
    draws = None if ours is None or theirs is None or len(pairs) > 1 else ours - theirs
    return difference_cells(_minus(row.score(key), baseline.score(key)), draws)


def _seed_error(*rows: Row) -> str:
    variances = [spread**2 / len(row.runs) for row in rows if (spread := row.spread("mean")) is not None]
    return f"{sum(variances) ** 0.5:.2f}" if len(variances) == len(rows) else "-"


def _minus(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first - second
